"""What calls cost, at prices that the user gives. Misstep knows none: they change too often."""

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any, TypeAlias

from misstep.core.errors import InputError
from misstep.core.records import Call
from misstep.plugins.rules import Heard

_CHARACTERS_A_TOKEN = 3.5
"""Maths takes more tokens than the four characters a token of English prose."""

Prices = dict[str, tuple[float, float]]
"""For a million input and a million output tokens, by model. "" stands for any other model."""
PricesLike: TypeAlias = Sequence[float] | Mapping[str, Sequence[float]] | None


def as_prices(given: PricesLike) -> Prices:
    """From one pair for every model, or a pair for each."""
    named = given if isinstance(given, Mapping) else {"": given} if given else {}
    return {model: _pair(pair) for model, pair in named.items()}


def parse_prices(flags: Iterable[str] | None) -> Prices:
    """From `--price [MODEL=]IN,OUT`."""
    parts = (flag.rpartition("=") for flag in flags or ())
    return {model: _pair(pair.split(",")) for model, _, pair in parts}


def _pair(given: Any) -> tuple[float, float]:
    try:
        inward, outward = map(float, [] if isinstance(given, str) else given)
        if all(isfinite(price) and price >= 0 for price in (inward, outward)):
            return inward, outward
    except (TypeError, ValueError):
        pass
    raise InputError(
        "A price is two numbers, for a million input and a million output tokens, such as "
        f"0.4,1.6. {given!r:.40} is not."
    )


def cost_of(calls: Iterable[Call], prices: Prices) -> float:
    """A model that has no price is an error."""
    return sum(_cost(c.model, c.input_tokens, c.output_tokens, prices) for c in calls)


def estimate(requests: Iterable[Heard], prices: Prices) -> tuple[float, float]:
    """Roughly what the prompts would cost, and with them replies that all reach their limit."""
    least = most = 0.0
    for model, request in requests:
        tokens = sum(len(text) for _, text in request.turns) / _CHARACTERS_A_TOKEN
        least += _cost(model, tokens, 0, prices)
        most += _cost(model, tokens, request.max_tokens, prices)
    return least, most


def _cost(model: str, input_tokens: float, output_tokens: float, prices: Prices) -> float:
    """A model is named by its spec, with or without the provider."""
    for name in (model, model.partition(":")[2], ""):
        if price := prices.get(name):
            return (input_tokens * price[0] + output_tokens * price[1]) / 1e6
    raise InputError(f"{model} has no price, so no cost is given. Add --price {model}=IN,OUT.")
