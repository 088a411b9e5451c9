"""One thread for each loaded model, which decodes every waiting request in one running batch.

Rows join as they arrive and leave as they finish. Each has its own temperature, limit, stop
strings and random generator, so only the adapter must be the same across a batch.
"""

import atexit
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Condition, Thread
from typing import Any

import torch

from misstep.core.errors import ModelError
from misstep.plugins.checkpoint import Checkpoint, UnusableModelError, first_line
from misstep.plugins.draft import Draft
from misstep.plugins.packed import Unpacked, pack, shared
from misstep.plugins.weights import free_memory, loading

PROMPT_TOKENS_PER_STEP = 1024
_WORTH_WAITING = 8
"""A prompt waits one step if a neighbour is about to compute this many more of its tokens."""
_ROWS_PER_TURN = 256
"""After this many rows, an adapter gives way to another that has waited longer."""
_LINGER = 2.0
"""Seconds that an idle worker keeps its thread and its keys and values."""


@dataclass(eq=False)
class _Row:
    checkpoint: Checkpoint
    draft: Draft
    done: Future[None] = field(default_factory=Future)


class Worker:
    """Owns a base model and the adapters that have been asked of it."""

    def __init__(self, model: Any, batch_size: int) -> None:
        self.model = model.eval()
        self._new_slots = pack(model)
        self.batch_size = 1 if self._new_slots is Unpacked else batch_size
        self._slots = self._new_slots(model)
        self._peft: Any = None
        self._adapters: set[str] = set()
        self._adapter: str | None = ""
        self._turn = 0
        self._token_budget = 0
        self._waiting: list[_Row] = []
        self._active: list[_Row] = []
        self._changed = Condition()
        self._thread: Thread | None = None
        self._closing = False

    @property
    def idle(self) -> bool:
        return not (self._waiting or self._active)

    def complete(self, checkpoint: Checkpoint, draft: Draft) -> None:
        """Advance the draft until it is over."""
        row = _Row(checkpoint, draft)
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
        self._token_budget = self._affordable_tokens()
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
            self._slots = self._new_slots(self.model)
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
        fresh: list[list[int]] = []
        budget = PROMPT_TOKENS_PER_STEP
        for row in waiting:
            if row.checkpoint.adapter_version != self._adapter:
                continue
            if budget <= 0 or not self._has_room_for(row):
                break
            tokens = row.draft.tokens
            known, source = self._slots.best_source(tokens)
            if any(shared(tokens, other) > known + _WORTH_WAITING for other in fresh):
                continue
            self._start(row)
            self._slots.fill(len(self._active) - 1, source, known)
            budget -= len(tokens) - known
            fresh.append(tokens)

    def _start(self, row: _Row) -> None:
        with self._changed:
            self._waiting.remove(row)
            self._active.append(row)
        self._turn += 1

    def _has_room_for(self, row: _Row) -> bool:
        rows = [*self._active, row]
        fits = len(rows) * max(r.draft.limit for r in rows) <= self._token_budget
        return len(rows) == 1 or (len(rows) <= self.batch_size and fits)

    def _affordable_tokens(self) -> int:
        """Linux kills a process that overdraws main memory, so an error cannot be waited for."""
        if self.batch_size == 1:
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
        """Make the row's adapter the one in use. If it cannot load, the row takes the blame."""
        name, folder = row.checkpoint.adapter_version, row.checkpoint.adapter
        self._slots, self._turn, self._adapter = self._new_slots(self.model), 0, None
        try:
            with loading(folder or row.checkpoint.base):
                if folder:
                    self._use_adapter(name, str(folder))
                elif self._peft:
                    self._peft.base_model.disable_adapter_layers()
        except UnusableModelError:
            self._start(row)
            raise
        self._adapter = name

    def _use_adapter(self, name: str, folder: str) -> None:
        from peft import PeftConfig, PeftModel

        # In two steps: if the weights are damaged, we still hold the handle that turns them off.
        if self._peft is None:
            self._peft = PeftModel(self.model, PeftConfig.from_pretrained(folder), name)
        if name not in self._adapters:
            self._peft.load_adapter(folder, adapter_name=name)
            self._adapters.add(name)
        self._peft.base_model.enable_adapter_layers()
        self._peft.set_adapter(name)
        self._peft.eval()

    def _recover(self, error: Exception) -> None:
        """Out of memory halves the batch, and its rows carry on later. Other errors fail them."""
        self._slots = self._new_slots(self.model)
        memory = isinstance(error, torch.OutOfMemoryError | MemoryError)
        memory = memory or "allocate memory" in str(error) or "out of memory" in str(error)
        with self._changed:
            rows, self._active = self._active, []
            if memory and len(rows) > 1:
                self.batch_size = len(rows) // 2
                self._waiting[:0] = rows
                return
        if memory:
            error = ModelError(f"Even this prompt alone is too big: {first_line(error)}.")
        self._fail(rows, error)

    @staticmethod
    def _fail(rows: list[_Row], error: Exception) -> None:
        for row in rows:
            row.done.set_exception(error)
