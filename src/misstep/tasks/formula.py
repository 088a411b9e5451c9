"""Put numbers into a formula that the student is expected to know."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from misstep.maths import Expr, MathsError, variables
from misstep.tasks.calculation import Calculation
from misstep.tasks.patterns import filled, template
from misstep.tasks.task import Part, Task, Worked


@dataclass(frozen=True, slots=True)
class Known:
    """A formula, in the notation of `patterns`, and what it and its letters mean."""

    text: str
    meaning: str

    @property
    def letters(self) -> frozenset[str]:
        return variables(template(self.text))


FORMULAS: dict[str, Known] = {}


def formula(name: str, text: str, meaning: str) -> None:
    """Make a formula known: `formula("triangle_area", "b*h ÷ 2", "area from base and height")`."""
    FORMULAS[name] = Known(text, meaning)


@dataclass(frozen=True)
class Formula(Task, kind="formula"):
    """Use the known formula `name`, with `values` for its letters. `spare` holds numbers that are
    given and not needed, such as a sloping side."""

    name: str
    values: dict[str, Expr]
    spare: tuple[Expr, ...] = ()

    @cached_property
    def expr(self) -> Expr:
        known = FORMULAS.get(self.name)
        if known is None or not known.letters <= self.values.keys():
            raise MathsError(f"No known formula {self.name!r} has just those letters.")
        return self.using(known.text)

    def using(self, text: str, **changes: Expr) -> Expr:
        """Another formula, with this question's numbers in it."""
        return filled(template(text), self.values | changes)

    def solve(self) -> Worked:
        return Worked(calculation=self.expr)

    def parts(self) -> Iterator[Part]:
        if not variables(self.expr):
            yield Part(Calculation(self.expr, drilled=False))

    @property
    def context(self) -> str:
        return f"{self.kind}.{self.name}"
