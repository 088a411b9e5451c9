"""`mistral`: the paper's local model."""

from functools import cached_property
from typing import Any

from misstep.core.registry import check_options
from misstep.plugins.checkpoint import Checkpoint, UnusableModelError, locate
from misstep.plugins.hf import LocalModel, any_loaded, hf

MISTRAL = "mistralai/Mistral-7B-Instruct-v0.2"
PARAMETERS = 7_241_732_096


class Mistral(LocalModel):
    """Its size is known, so a machine that is too small is told so before any download."""

    def _in_8_bits(self, device: str) -> bool:
        return self.int8 and device.startswith("cuda")

    @cached_property
    def checkpoint(self) -> Checkpoint:
        from misstep.plugins.weights import check_fits, pick_dtype

        # Once this process holds a model, its memory is either shared or can be freed.
        if not any_loaded():
            device, dtype, int8 = self.hardware.values()
            check_fits(MISTRAL, PARAMETERS, device, pick_dtype(device, dtype), int8)
        found = locate(self.source, self.revision)
        if found.base != MISTRAL:
            raise UnusableModelError(
                f"{self.source} is not an adapter for {MISTRAL}. Load it with hf:{self.source}."
            )
        return found


def mistral(adapter: str = "", **options: Any) -> Mistral:
    """The paper's Mistral-7B-Instruct-v0.2, 8-bit on a GPU. `mistral:FOLDER` adds an adapter.

    It takes the options of `hf`.
    """
    chosen = check_options(hf, {"mode": "chat", "int8": True} | options, "mistral", ["model"])
    return Mistral(**dict(hf(adapter or MISTRAL, **chosen)))
