"""The base model of a fine-tune, and its lessons as tokens."""

import os
from itertools import chain
from statistics import fmean
from typing import Any

from transformers import AutoConfig, PreTrainedModel, PreTrainedTokenizerBase

from misstep.core.errors import InputError
from misstep.plugins.checkpoint import locate
from misstep.plugins.packed import shared
from misstep.plugins.pairwise import labelled
from misstep.plugins.prefix_tree import Example
from misstep.plugins.weights import load_model, load_tokenizer, loading, pick_device, prompt_ids
from misstep.training.recipe import Recipe
from misstep.training.tasks import Lesson, Lessons

Examples = list[list[Example]]
"""Grouped by question."""


def tokenised(
    task: str, recipe: Recipe, *parts: Lessons, spaced: bool = True
) -> tuple[PreTrainedTokenizerBase, list[Examples]]:
    """The base's tokenizer, and each part without the questions that are too long."""
    window = getattr(_config(recipe.base), "max_position_embeddings", None)
    most = min(recipe.max_tokens, window or recipe.max_tokens)
    tokenizer = load_tokenizer(recipe.base)

    def example(lesson: Lesson) -> Example:
        if task == "ranker":
            return labelled(tokenizer, lesson.request, lesson.reply)
        return completed(tokenizer, lesson, spaced=spaced)

    def short(lessons: Lessons) -> Examples:
        groups = ([example(lesson) for lesson in group] for group in lessons)
        kept = [group for group in groups if max(map(_length, group)) <= most]
        if lessons and not kept:
            raise InputError(
                f"No question fits in {most} tokens, the limit of max_tokens or the model."
            )
        return kept

    return tokenizer, [short(part) for part in parts]


def completed(
    tokenizer: PreTrainedTokenizerBase, lesson: Lesson, *, spaced: bool = True
) -> Example:
    """The tokens that inference would send, then the reply's, then the one that stops the model."""
    prompt, whole = (
        prompt_ids(tokenizer, lesson.request.model_copy(update={"opening": opening}), spaced=spaced)
        for opening in ("", lesson.reply)
    )
    # The reply's first token may have absorbed the prompt's last, a space or a line break.
    start = shared(prompt, whole)
    return Example(whole[:start], [*whole[start:], tokenizer.eos_token_id])


def load_base(recipe: Recipe, examples: Examples) -> PreTrainedModel:
    """Load the frozen model, unless it and a batch cannot fit in this process's memory."""
    device = pick_device()
    on_gpu = device.startswith("cuda")
    model: PreTrainedModel = load_model(
        recipe.base,
        device=f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if on_gpu else device,
        dtype=recipe.dtype,
        int8=recipe.eight_bit and on_gpu,
        extra_bytes=_working_bytes(recipe, examples, checkpointed=device != "cpu"),
    )
    return model


def _working_bytes(recipe: Recipe, examples: Examples, *, checkpointed: bool) -> int:
    """A low estimate, so that nothing which would fit is refused, of what training adds."""
    config = _config(recipe.base)
    width = config.hidden_size * config.num_hidden_layers
    # Weights, gradients and AdamW's two moments, for two matrices on each of four projections.
    adapter = 4 * 4 * (2 * 4 * recipe.rank * width)
    lengths = [_length(example) for example in chain(*examples)]
    # Half of a batch's tokens may be shared.
    tokens = min(recipe.batch_size, len(lengths)) * fmean(lengths) / 2
    return int(adapter + tokens * width * (2 if checkpointed else 40))


def _config(base: str) -> Any:
    found = locate(base)
    if found.adapter:
        raise InputError(f"{base} is an adapter. Give a whole model as the base.")
    with loading(base):
        config = AutoConfig.from_pretrained(
            found.base, revision=found.revision, trust_remote_code=False
        )
    return config.get_text_config()


def _length(example: Example) -> int:
    return len(example.prompt) + len(example.completion)
