"""Run readers and rules, a user's own included, so that one that fails stops no other."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import ParamSpec, TypeVar

from misstep.maths import MathsError

MAX_YIELDS = 60
"""The most that is taken from one call of a reader or a rule."""

P = ParamSpec("P")
T = TypeVar("T")


class Faults(list[str]):
    """What went wrong in the code that was run through `collect`."""

    def collect(
        self, name: str, function: Callable[P, Iterable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> list[T]:
        """What a function yields until it ends. Dividing by zero means that it does not apply."""
        kept: list[T] = []
        try:
            kept.extend(islice(function(*args, **kwargs), MAX_YIELDS))
        except (MathsError, ArithmeticError):
            pass
        except Exception as error:
            self.append(f"The rule {name} failed: {type(error).__name__}: {error}")
        return kept
