"""`hf:MODEL_OR_FOLDER`: a transformers model on this machine."""

import gc
from dataclasses import replace
from functools import cached_property
from threading import RLock
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import Field

from misstep.core.errors import ModelError
from misstep.core.extras import require_local
from misstep.core.llm import Request
from misstep.core.records import Call
from misstep.plugins.base import Model
from misstep.plugins.checkpoint import SPACED, Checkpoint, locate

if TYPE_CHECKING:
    from misstep.plugins.worker import Worker

Mode = Literal["auto", "chat", "plain"]
Precision = Literal["auto", "float32", "bfloat16", "float16"]
Count = Annotated[int, Field(gt=0)]
BATCH_SIZE = 32

_workers: dict[tuple[object, ...], "Worker"] = {}
_loading = RLock()


class LocalModel(Model):
    """Hands requests to the worker that it shares with every model on the same base."""

    repeats_itself: ClassVar[bool] = True

    source: str
    """A name on the Hub, or a folder."""
    revision: str | None = None
    mode: Mode = "auto"
    device: str = "auto"
    dtype: Precision = "auto"
    int8: bool = False
    batch_size: int = BATCH_SIZE
    max_tokens: int | None = None

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return locate(self.source, self.revision)

    @cached_property
    def hardware(self) -> dict[str, Any]:
        """The device and precision in use."""
        from misstep.plugins.weights import pick_device, pick_dtype

        device = pick_device(self.device)
        dtype = str(pick_dtype(device, self.dtype)).removeprefix("torch.")
        return {"device": device, "dtype": dtype, "int8": self._in_8_bits(device)}

    def _in_8_bits(self, device: str) -> bool:
        return self.int8

    def settings(self) -> dict[str, Any]:
        hardware, found = self.hardware, self.checkpoint
        optional = {
            "adapter_version": found.adapter_version,
            "max_tokens": self.max_tokens,
            **found.training,
        }
        known = {name: value for name, value in optional.items() if value}
        return {"base": found.base, "version": found.version, "mode": self.mode} | hardware | known

    def identity(self) -> dict[str, Any]:
        return self.settings() | ({SPACED: True} if self.checkpoint.spaced else {})

    def reply(self, request: Request) -> Call:
        from misstep.plugins.draft import Draft
        from misstep.plugins.weights import prompt_ids

        if self.mode != "auto":
            request = request.model_copy(update={"continuation": self.mode == "plain"})
        with _loading:
            worker, tokenizer = self._worker(), self._tokenizer
            prompt = prompt_ids(tokenizer, request, spaced=self.checkpoint.spaced)
        start = len(prompt)
        limit = start + (self.max_tokens or request.max_tokens)
        window = getattr(worker.model.config.get_text_config(), "max_position_embeddings", None)
        if window and start >= window:
            raise ModelError(
                f"The prompt has {start} tokens, and {self.source} reads at most {window}. "
                "Use fewer examples or errors, or a model with a longer context."
            )
        eos = worker.model.generation_config.eos_token_id
        ends = {tokenizer.eos_token_id, *(eos if isinstance(eos, list) else [eos])}
        draft = Draft(request, prompt, min(limit, window or limit), tokenizer, ends)
        worker.complete(self.checkpoint, draft, self.batch_size)
        return Call(
            prompt=request.prompt,
            reply=draft.text,
            finish_reason=draft.finish_reason,
            input_tokens=start,
            output_tokens=len(draft.tokens) - start,
        )

    @cached_property
    def _tokenizer(self) -> Any:
        from misstep.plugins.weights import load_tokenizer

        return load_tokenizer(self.checkpoint)

    def _worker(self) -> "Worker":
        from misstep.plugins.weights import TooBigError, load_model
        from misstep.plugins.worker import Worker

        hardware = self.hardware
        base = replace(self.checkpoint, adapter=None, adapter_version="")
        key = (base, *hardware.values())
        if key not in _workers:
            try:
                model = load_model(base, **hardware)
            except TooBigError:
                # A sweep's earlier models may be what is in the way.
                unload_idle()
                model = load_model(base, **hardware)
            _workers[key] = Worker(model)
        return _workers[key]


def any_loaded() -> bool:
    """Whether this process holds a model's weights."""
    return bool(_workers)


def unload_idle() -> None:
    """Free the models that have no request. They load again when next asked."""
    with _loading:
        for key in [key for key, worker in _workers.items() if worker.idle]:
            _workers.pop(key).close()
        gc.collect()


def hf(
    model: str,
    *,
    revision: str | None = None,
    mode: Mode = "auto",
    device: str = "auto",
    dtype: Precision = "auto",
    int8: bool = False,
    batch_size: Count = BATCH_SIZE,
    max_tokens: Count | None = None,
) -> LocalModel:
    """A local transformers model, by Hub name or folder. A LoRA adapter loads with its base."""
    require_local("A local model")
    return LocalModel(
        source=model,
        revision=revision,
        mode=mode,
        device=device,
        dtype=dtype,
        int8=int8,
        batch_size=batch_size,
        concurrency=batch_size,
        max_tokens=max_tokens,
    )
