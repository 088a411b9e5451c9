"""The settings of a fine-tune: the paper's, then a recipe file's, then the caller's."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import (
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
)

from misstep.core.errors import InputError, unknown
from misstep.core.prompts import Show
from misstep.core.records import Record
from misstep.plugins.hf import Precision

Fraction = Annotated[float, Field(ge=0, lt=1)]

Progress = Callable[[dict[str, float], int, int], None]
"""Receives the latest losses, the step, and the number of steps planned."""


class Recipe(Record, allow_inf_nan=False):
    """The defaults are those of the paper's Appendix B, apart from 8-bit weights."""

    base: str = ""
    """A causal language model: its name on the Hugging Face Hub, or its folder."""
    eight_bit: bool = False
    """Hold the frozen weights in 8 bits where there is a GPU."""
    dtype: Precision = "auto"
    """Of the frozen weights: 16 bits on a GPU, or on a processor that has bfloat16."""
    prompt: Show = "all"
    """For `distractors`: `key` leaves out explanations and feedback, and `none` the key too."""

    rank: PositiveInt = 32
    alpha: PositiveInt = 16
    dropout: Fraction = 0.05
    target_modules: tuple[str, ...] = ()
    """By default the q, k, v and o projections, or every linear layer of a model without them."""

    epochs: PositiveInt = 8
    learning_rate: PositiveFloat = 8e-5
    batch_size: PositiveInt = 16
    """Examples in each forward pass of each process."""
    accumulate: PositiveInt = 4
    """Batches in each optimiser step."""
    warmup_steps: Annotated[int, Field(ge=0)] = 0
    weight_decay: NonNegativeFloat = 0.0
    gradient_clip: PositiveFloat = 1.0

    validation: Fraction = 0.2
    """The share of questions held back to choose the best epoch. With none, the last is kept."""
    patience: PositiveInt | None = None
    """Stop after this many epochs without a better validation loss."""
    limit: PositiveInt | None = None
    """Use at most this many questions, drawn by `seed`, validation included."""
    max_tokens: PositiveInt = 2048
    """A question with a longer example is left out, since a cut one would teach a cut answer."""
    checkpoint_steps: PositiveInt = 20
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0

    @field_validator("base")
    @classmethod
    def _without_provider(cls, base: str) -> str:
        return base.removeprefix("hf:")

    @field_validator("target_modules", mode="before")
    @classmethod
    def _from_command_line(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value


def make_recipe(settings: dict[str, Any]) -> Recipe:
    """Check the settings, which may be strings from the command line."""
    for name in settings.keys() - Recipe.model_fields:
        raise unknown("training setting", name, Recipe.model_fields)
    try:
        return Recipe(**settings)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"The setting {first['loc'][0]} cannot be {first['input']!r}. {first['msg']}."
        ) from error
