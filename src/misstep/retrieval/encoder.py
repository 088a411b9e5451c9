"""The sentence encoder. Importing its libraries takes seconds, so it waits until it is needed."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from misstep.core.errors import FatalError
from misstep.core.quiet import quietly
from misstep.core.secrets import first_line

Encoder = Callable[[list[str]], list[list[float]]]


def load_encoder(name: str) -> Encoder:
    """A sentence-transformers model, by its name on the Hugging Face Hub or its folder."""
    with quietly():
        # Asking the Hub whether a downloaded model has changed costs a request for every file.
        with suppress(Exception):
            return _load(name, local_files_only=True)
        try:
            return _load(name)
        except Exception as error:
            raise FatalError(f"Cannot load the encoder {name}: {first_line(error)}.") from error


def _load(name: str, **source: Any) -> Encoder:
    import torch
    from langchain_huggingface import HuggingFaceEmbeddings

    on_cpu = not torch.accelerator.is_available()
    features = torch.cpu.get_capabilities() if on_cpu else {}
    # bfloat16 doubles the speed where the processor has it, and is far slower where it does not.
    fast = features.get("avx512_bf16") or features.get("amx_bf16")
    # With kernels, transformers fetches code from the Hub on a GPU, and fails without it.
    weights = {"dtype": "bfloat16" if fast else "float32", "use_kernels": False}
    return HuggingFaceEmbeddings(
        model_name=name,
        model_kwargs={"model_kwargs": weights, **source},
        # A CPU gains nothing from a large batch, and pays for its padding.
        encode_kwargs={"batch_size": 4 if on_cpu else 32},
    ).embed_documents
