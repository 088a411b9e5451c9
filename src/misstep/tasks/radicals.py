"""Simplify the root of one term with letters, or restate it with a fractional exponent."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Quantity,
    apply,
    beside,
    distinct,
    equivalent,
    num,
    root,
    show,
    unbracketed,
)
from misstep.tasks.calculation import exact
from misstep.tasks.task import Slip, Task, Verdict, Worked
from misstep.tasks.terms import ONE, Term, term_of

MAX_RADICAND = 10**7


@dataclass(frozen=True)
class Radical(Task, kind="radical"):
    """Write the root of `radicand`, one term, of this `degree` in a `form`:
    `simplified`, with as little as possible under the root, or as a `power` with no root sign.
    Its letters are positive unless `signed`."""

    radicand: Expr
    degree: int = 2
    form: Literal["simplified", "power"] = "simplified"
    signed: bool = False

    @cached_property
    def term(self) -> Term:
        term = term_of(self.radicand)
        sizes = [term.size, *term.powers.values()] if term else []
        if not term or not all(0 < n <= MAX_RADICAND and n.denominator == 1 for n in sizes):
            raise MathsError("The radicand must be one term, with whole numbers only.")
        if not 1 < self.degree < 20:
            raise MathsError("The degree must be from 2 to 19.")
        return term

    @cached_property
    def outside(self) -> Term:
        """The largest term whose power divides the radicand."""
        size = int(self.term.size)
        tries = range(round(size ** (1 / self.degree)) + 1, 0, -1)
        whole = next(n for n in tries if size % n**self.degree == 0)
        return Term.of(whole, {x: n // self.degree for x, n in self.term.letters})

    @property
    def inside(self) -> Term:
        return self.term / self.outside**self.degree

    @property
    def needs_bars(self) -> bool:
        """Whether it is an even root that leaves odd powers of letters and nothing under it."""
        powers = self.outside.powers.values()
        return self.degree % 2 == 0 and self.inside == ONE and any(n % 2 for n in powers)

    def giving(self, outside: Term, inside: Term, how: str, variant: str = "") -> Slip:
        answer: Expr = root(inside.expr(), self.degree)
        if inside == ONE:
            answer = outside.expr()
        elif outside != ONE:
            answer = beside(outside.expr(), answer)
        return Slip(answer, note=f"{how}: {show(answer)}", variant=variant)

    def powered(self, scale: Fraction) -> Expr:
        """With each exponent multiplied by this."""
        size = exact(num(self.term.size) ** Fraction(1, self.degree))
        if size is None:
            raise MathsError("The number has no whole root.")
        return Term.of(size, {x: n * scale for x, n in self.term.letters}).expr()

    def solve(self) -> Worked:
        if self.form == "power":
            note = f"Each exponent is divided by {self.degree}"
            return Worked(self.powered(Fraction(1, self.degree)), note=note)
        if self.signed and self.needs_bars:
            letters = apply("abs", self.outside.sized(1).expr())
            answer = letters if self.outside.size == 1 else beside(self.outside.size, letters)
            return Worked(answer, note=f"An even root is never negative: {show(answer)}")
        taken = show((self.outside**self.degree).expr())
        return self.giving(self.outside, self.inside, f"Takes the root of {taken} outside")

    def check(self, option: Answer) -> Verdict | None:
        whole = root(self.radicand, self.degree)
        if not self.signed or not isinstance(option, Quantity):
            return None
        if distinct(option.expr, whole) and equivalent(option.expr, whole, positive=True):
            return Verdict("wrong", "it has another value when a letter is negative")
        return None


def radical_of(expr: Expr) -> tuple[Expr, int] | None:
    """The radicand and the degree of √(x^3), or of x^(3/2)."""
    match unbracketed(expr):
        case Op("root", (radicand, index)) if (n := exact(index)) and n.denominator == 1:
            return radicand, int(n)
        case Op("^", (base, index)) if (n := exact(index)) and n > 0 and n.denominator > 1:
            return (base if n.numerator == 1 else base**n.numerator), n.denominator
    return None
