"""One thread for each loaded model, which decodes every waiting request in one running batch.

Rows join as they arrive and leave as they finish. Each has its own temperature, limit, stop
strings and random generator, so only the adapter must be the same across a batch.
"""

import atexit
import re
from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf
from threading import Condition, Thread
from typing import Any

import torch

from misstep.core.cpu import lay_out, restore
from misstep.core.errors import MisstepError, ModelError
from misstep.core.secrets import first_line
from misstep.plugins.checkpoint import Checkpoint
from misstep.plugins.draft import Draft
from misstep.plugins.packed import Unpacked, pack, shared
from misstep.plugins.weights import free_memory, loading

_PROMPT_TOKENS_PER_STEP = 1024
_WORTH_WAITING = 8
"""A prompt waits one step if a neighbour is about to compute this many more of its tokens."""
_ROWS_PER_TURN = 256
"""After this many rows, an adapter gives way to another that has waited longer."""
_OUT_OF_MEMORY = re.compile("out of memory|allocate memory")
_LINGER = 2.0
"""Seconds that an idle worker keeps its thread and its keys and values."""


@dataclass(eq=False)
class _Row:
    checkpoint: Checkpoint
    draft: Draft
    batch_size: int
    done: Future[None] = field(default_factory=Future)


class Worker:
    """Owns a base model and the adapters that have been asked of it."""

    def __init__(self, model: Any) -> None:
        self.model = model.eval()
        self._new_slots = pack(model)
        self._slots = self._new_slots(model)
        self._peft: Any = None
        self._adapters: set[str] = set()
        self._adapter: str | None = None
        self._turn = 0
        self._token_budget = 0
        self._most_rows = inf
        self._waiting: list[_Row] = []
        self._active: list[_Row] = []
        self._changed = Condition()
        self._thread: Thread | None = None
        self._closing = False

    @property
    def idle(self) -> bool:
        return not (self._waiting or self._active)

    def complete(self, checkpoint: Checkpoint, draft: Draft, batch_size: int) -> None:
        """Advance the draft until it is over."""
        row = _Row(checkpoint, draft, batch_size)
        with self._changed:
            self._waiting.append(row)
            self._changed.notify()
            if self._thread is None:
                self._thread = Thread(target=self._serve, name="misstep-decoder", daemon=True)
                self._thread.start()
                # Python aborts if it exits while a daemon thread is inside torch.
                atexit.register(self.close)
        row.done.result()

    def close(self) -> None:
        """Stop after the current step. Rows that have not finished fail."""
        with self._changed:
            self._closing, thread = True, self._thread
            self._changed.notify()
        if thread:
            thread.join()
        self._closing = False

    @torch.inference_mode()
    def _serve(self) -> None:
        while self._has_work():
            try:
                self._admit()
                if self._active:
                    self._step()
            except Exception as error:
                self._recover(error)

    def _has_work(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._closing or not self.idle, _LINGER)
            if not (self._closing or self.idle):
                return True
            self._fail(self._active + self._waiting, ModelError("The model was closed."))
            self._active, self._waiting, self._thread = [], [], None
            self._slots, self._most_rows = self._new_slots(self.model), inf
            atexit.unregister(self.close)
            return False

    def _admit(self) -> None:
        with self._changed:
            waiting = list(self._waiting)
        if not waiting:
            return
        if waiting[0].checkpoint.adapter_version != self._adapter:
            if not self._active:
                self._switch(waiting[0])
            elif self._turn >= _ROWS_PER_TURN:
                return
        if not self._slots.held:
            self._token_budget = self._affordable_tokens()
        fresh: list[list[int]] = []
        budget = _PROMPT_TOKENS_PER_STEP
        for row in waiting:
            if row.checkpoint.adapter_version != self._adapter:
                continue
            if budget <= 0 or not self._has_room_for(row):
                break
            tokens = row.draft.tokens
            known, source = self._slots.best_source(tokens)
            if any(shared(tokens, other) > known + _WORTH_WAITING for other in fresh):
                continue
            with self._changed:
                self._waiting.remove(row)
                self._active.append(row)
            self._turn += 1
            self._slots.fill(len(self._active) - 1, source, known)
            budget -= len(tokens) - known
            fresh.append(tokens)

    def _has_room_for(self, row: _Row) -> bool:
        rows = [*self._active, row]
        fits = len(rows) * max(r.draft.limit for r in rows) <= self._token_budget
        return len(rows) == 1 or (len(rows) <= min(row.batch_size, self._most_rows) and fits)

    def _affordable_tokens(self) -> int:
        """Linux kills a process that overdraws main memory, so an error cannot be waited for."""
        if self._new_slots is Unpacked:
            return 0
        config = self.model.config
        heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
        channels = (
            getattr(config, "head_dim", 0) or config.hidden_size // config.num_attention_heads
        )
        per_token: int = 2 * config.num_hidden_layers * heads * channels * self.model.dtype.itemsize
        return free_memory(str(self.model.device)) // 2 // per_token

    def _step(self) -> None:
        logits = self._slots.step([row.draft.tokens for row in self._active])
        # From the end, so that the row moved into a freed slot has had its turn.
        for slot, row in reversed(list(enumerate(self._active))):
            row.draft.advance(logits[slot])
            if row.draft.finish_reason:
                last = len(self._active) - 1
                self._active[slot] = self._active[last]
                self._active.pop()
                row.done.set_result(None)
                self._slots.fill(slot, last, len(self._slots.held[last]))

    def _switch(self, row: _Row) -> None:
        """Make the row's adapter the one in use."""
        name, folder = row.checkpoint.adapter_version, row.checkpoint.adapter
        self._slots, self._turn, self._adapter = self._new_slots(self.model), 0, None
        if folder:
            with loading(folder):
                self._use_adapter(name, str(folder))
        elif self._peft:
            self._peft.base_model.disable_adapter_layers()
        # DoRA reads its base's weights at every step, and so may an architecture we do not know.
        adapters = self._peft.peft_config.values() if self._peft else ()
        if self._new_slots is not Unpacked and not any(each.use_dora for each in adapters):
            lay_out(self.model)
        self._adapter = name

    def _use_adapter(self, name: str, folder: str) -> None:
        from peft import PeftConfig, PeftModel

        if name not in self._adapters:
            restore(self.model)
            # In two steps: if the weights are damaged, we still hold the handle to turn them off.
            if self._peft is None:
                self._peft = PeftModel(self.model, PeftConfig.from_pretrained(folder), name)
            self._peft.load_adapter(folder, adapter_name=name)
            self._adapters.add(name)
        self._peft.base_model.enable_adapter_layers()
        self._peft.set_adapter(name)
        self._peft.eval()

    def _recover(self, error: Exception) -> None:
        """Out of memory halves the batch, and its rows carry on later. Other errors fail them."""
        crowded = len(self._slots.held) > 1 or len(self._active) > 1
        self._slots = self._new_slots(self.model)
        memory = isinstance(error, MemoryError) or _OUT_OF_MEMORY.search(str(error))
        with self._changed:
            # With no batch yet, it was the next row's adapter that failed.
            rows, self._active = self._active or [self._waiting.pop(0)], []
            if memory and crowded:
                self._most_rows = len(rows) // 2 or self._most_rows
                self._waiting[:0] = rows
                return
        if memory and not isinstance(error, MisstepError):
            error = ModelError(f"Even this prompt alone is too big: {first_line(error)}.")
        self._fail(rows, error)

    @staticmethod
    def _fail(rows: list[_Row], error: Exception) -> None:
        for row in rows:
            row.done.set_exception(error)
