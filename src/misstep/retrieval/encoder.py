"""The sentence encoder. Importing its libraries takes seconds, so it waits until it is needed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from misstep.core.bands import bands
from misstep.core.errors import FatalError
from misstep.core.extras import require_local
from misstep.core.quiet import quietly
from misstep.core.secrets import first_line

Encoder = Callable[[list[str]], list[list[float]]]

_CALLS_ITS_LAYERS = {"mpnet", "bert"}
"""Architectures that call their linear layers and never read the weights. Each is tested."""
_PADDING = 8
"""A CPU encodes about this many tokens in the time that one more batch takes."""


def load_encoder(name: str) -> Encoder:
    """A sentence-transformers model, by its name on the Hugging Face Hub or its folder."""
    require_local("Searching a bank")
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
    from sentence_transformers import SentenceTransformer

    from misstep.core.cpu import has_bfloat16, lay_out

    on_cpu = not torch.accelerator.is_available()
    dtype = "bfloat16" if on_cpu and has_bfloat16() else "float32"
    # With kernels, transformers fetches code from the Hub on a GPU, and fails without it.
    options = {"model_kwargs": {"dtype": dtype, "use_kernels": False}, **source}
    if not on_cpu:
        return HuggingFaceEmbeddings(model_name=name, model_kwargs=options).embed_documents
    # LangChain keeps a model that it loads private, so one that is tuned first is given as modules.
    model = SentenceTransformer(name, **options)
    transformer = model.transformers_model
    if transformer is not None and transformer.config.model_type in _CALLS_ITS_LAYERS:
        lay_out(model, rounding=True)
    parts = {
        "modules": list(model),
        "prompts": model.prompts,
        "default_prompt_name": model.default_prompt_name,
        "truncate_dim": model.truncate_dim,
    }
    encode = HuggingFaceEmbeddings(model_name="", model_kwargs=parts).embed_documents
    return encode if transformer is None else partial(_in_bands, encode, model.tokenizer)


def _in_bands(encode: Encoder, tokenizer: Any, texts: list[str]) -> list[list[float]]:
    """A CPU pays in full for padding, and characters are a poor guide to a text's tokens."""
    lengths = dict(zip(texts, map(len, tokenizer(texts, verbose=False).input_ids), strict=True))
    ordered = sorted(lengths, key=lengths.__getitem__)
    vectors: dict[str, list[float]] = {}
    for band, _ in bands([lengths[text] for text in ordered], _PADDING):
        vectors.update(zip(ordered[band], encode(ordered[band]), strict=True))
    return [vectors[text] for text in texts]
