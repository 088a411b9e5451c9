"""The highest common factor, or the lowest common multiple, of terms with letters."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Literal

from misstep.maths import Expr, MathsError
from misstep.tasks.task import Task, Worked
from misstep.tasks.terms import Term, common_factor, term_of


@dataclass(frozen=True)
class CommonTerm(Task, kind="common_term"):
    """Find the `hcf` or the `lcm` of `exprs`, each of which is one term, such as 12x^2y."""

    exprs: tuple[Expr, ...]
    asks: Literal["hcf", "lcm"] = "hcf"

    @cached_property
    def terms(self) -> list[Term]:
        terms = [abs(term) for expr in self.exprs if (term := term_of(expr)) and term.size]
        parts = (n for term in terms for n in (term.size, *term.powers.values()))
        if not 1 < len(terms) == len(self.exprs) or any(n < 0 or n.denominator > 1 for n in parts):
            raise MathsError("It takes two or more terms, with whole numbers and indices.")
        return terms

    @property
    def hcf(self) -> Term:
        return common_factor(self.terms)

    @property
    def lcm(self) -> Term:
        return reduce(lambda a, b: a * b / common_factor([a, b]), self.terms)

    def solve(self) -> Worked:
        found, end = (self.hcf, "lowest") if self.asks == "hcf" else (self.lcm, "highest")
        note = f"Take the {self.asks.upper()} of the numbers, and each letter's {end} power"
        return Worked(found.expr(), note=note)
