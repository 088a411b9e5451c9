"""Recognising, simplifying and collecting surds."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

from misstep.maths import Expr, Num, Op, Place, equivalent, num, replace, root, show, walk
from misstep.maths.integers import is_power
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Conclusive
from misstep.mistakes.topics.arithmetic._surd_form import (
    MAX_RADICAND,
    collected,
    simplest,
    single,
    square_factors,
    surd,
)
from misstep.mistakes.topics.arithmetic.calculations import stated


@dataclass(frozen=True)
class Surds(Task, Conclusive):
    expr: Expr

    def solve(self) -> Expr | str:
        is_simplest = self.problem.expr is None and len(collected(self.expr)) > 1
        return self.problem.key if is_simplest else self.expr

    def parts(self) -> Iterator["Surds"]:
        """A single bracket is multiplied out, and its products can then go wrong."""
        match self.expr:
            case Op("*" | "·", (outside, Op("()", (Op("+" | "-" as op, (a, b)),)))):
                yield Surds(self.problem, Op(op, (outside * a, outside * b)))

    def pairs(self, *ops: str) -> Iterator[tuple[Place, Op, Fraction, int, Fraction, int]]:
        """Each of `ops` that joins j√m and k√n, where at least one is a surd."""
        for place, node in walk(self.expr):
            if isinstance(node, Op) and node.op in ops and not single(node):
                a, b = map(single, node.args)
                if a and b and a[1] * b[1] > 1:
                    yield place, node, *a, *b

    def gives(self, place: Place, wrong: Expr, variant: str = "") -> Iterator[Slip]:
        """The result with `wrong` at `place`. A lone term is offered as it stands, too."""
        calculation = replace(self.expr, place, wrong)
        if not equivalent(calculation, self.expr):
            part = next(node for at, node in walk(self.expr) if at == place)
            note = f"Takes {show(part)} to be {show(wrong)}"
            if not place and (term := single(wrong)):
                yield Slip(surd(*term), None, note, variant)
                if simplest(wrong) != surd(*term) and not single(self.expr):
                    yield Slip(simplest(wrong), wrong, note, "simplified")
            else:
                yield Slip(simplest(calculation), calculation, note, variant)


@reader
def surds(problem: Problem) -> Iterator[Surds]:
    is_rounded = isinstance(problem.expr, Num) and problem.expr.places
    if "√" not in problem.text or is_rounded:
        return
    if (problem.expr is not None or problem.says("simplif")) and not problem.says(NEGATED):
        for reading in stated(problem):
            nodes = (node for _, node in walk(reading.expr) if isinstance(node, Op))
            if any(node.op == "root" and exact(node) is None for node in nodes):
                yield Surds(problem, reading.expr)


def _reducible(task: Surds) -> Iterator[tuple[Place, Fraction, int, list[int]]]:
    """Each k√n that has a square factor, with the roots of those factors."""
    inside: set[Place] = set()
    for place, node in walk(task.expr):
        if (term := single(node)) and place[:-1] not in inside - {place}:
            inside.add(place)
            if len(factors := square_factors(term[1])) > 1 and factors[0] ** 2 != term[1]:
                yield place, *term, factors[:-1]


@mistake(
    "Takes a square factor out of a surd without rooting it",
    "When a square factor comes out from under the root sign, it becomes its square root.",
    prior=0.65,
    variants={"smaller": 0.4},
    example=("Simplify √50", "5√2", "25√2"),
)
def factor_not_rooted(task: Surds) -> Iterator[Slip]:
    for place, k, n, factors in _reducible(task):
        for factor in factors[:2]:
            wrong = surd(k * factor**2, n // factor**2)
            yield from task.gives(place, wrong, "" if factor == factors[0] else "smaller")
    every = task.expr
    for place, k, n, (factor, *_) in _reducible(task):
        every = replace(every, place, surd(k * factor**2, n // factor**2))
    yield from task.gives((), every)


@mistake(
    "Puts the wrong factor outside the root",
    "The root of the square factor goes outside. The factor that is not square stays inside.",
    prior=0.45,
    variants={"square": 0.5},
    example=("Simplify √50", "5√2", "2√5"),
)
def swaps_factors(task: Surds) -> Iterator[Slip]:
    for place, k, n, (factor, *_) in _reducible(task):
        yield from task.gives(place, surd(k * (n // factor**2), factor))
        if not place:
            yield from task.gives(place, surd(k * (n // factor**2), factor**2), "square")


@mistake(
    "Does not take out the largest square factor",
    "The number under the root still has a square factor, so the surd can be simplified further.",
    prior=0.6,
    example=("Simplify √72 fully.", "6√2", "3√8"),
)
def partly_simplified(task: Surds) -> Iterator[Slip]:
    if not task.problem.says("simpl"):
        return
    for place, k, n, factors in _reducible(task):
        for factor in factors[1:3] if not place else ():
            yield Slip(surd(k * factor, n // factor**2), task.expr)


@mistake(
    "Adds, or forgets, the number in front when simplifying a surd",
    "The number that comes out of the root multiplies the number that was already in front.",
    prior=0.45,
    example=("Simplify 3√50", "15√2", "8√2"),
)
def coefficient_added(task: Surds) -> Iterator[Slip]:
    for place, k, n, (factor, *_) in _reducible(task):
        if k != 1:
            yield from task.gives(place, surd(k + factor, n // factor**2))
            yield from task.gives(place, surd(factor, n // factor**2), "forgotten")


@mistake(
    "Moves a number under the root sign without squaring it",
    "A number outside a square root has to be squared to go inside it.",
    prior=0.55,
    variants={"simplified": 0.3, "doubles": 0.6, "wrong-square": 0.6},
    example=("Simplify 5 × √2", "5√2", "√10"),
)
def moves_inside(task: Surds) -> Iterator[Slip]:
    for place, node, j, m, k, n in task.pairs("*", "÷", "/"):
        inside = (j * m) * (k * n) if node.op == "*" else (j * m) / (k * n)
        if 1 in (m, n) and inside.denominator == 1:
            yield from task.gives(place, root(inside))
    if (term := single(task.expr)) and term[0] > 1 and len(square_factors(term[1])) == 1:
        k, n = term
        for wrong, variant in ((k * n, ""), (2 * k * n, "doubles"), (k * n * n, "wrong-square")):
            yield from task.gives((), root(wrong), variant)


@mistake(
    "Adds or subtracts the numbers under the root signs",
    "Roots cannot be combined by adding what is inside. Only like surds can be collected.",
    prior=0.7,
    variants={"product": 0.55, "simplified": 0.3, "both": 0.5},
    example=("Simplify √8 + √18", "5√2", "√26"),
)
def adds_radicands(task: Surds) -> Iterator[Slip]:
    for place, node, j, m, k, n in task.pairs("+", "-", "*", "÷", "/"):
        sign = 1 if node.op in ("+", "*") else -1
        if 1 in (m, n) and (place or node.op not in "+-"):
            continue
        if 1 in (m, n):
            outside, inside = Fraction(1), j * m + sign * k * n
        elif node.op in ("+", "-"):
            outside, inside = j + sign * k if j * k != 1 else j, Fraction(m + sign * n)
        else:
            outside, inside = j * k**sign, Fraction(m + sign * n)
        if node.op in "÷/" and j > k > 1 and inside > 0:
            yield from task.gives(place, surd(j - k, inside), "both")
        if inside > 0 and outside:
            yield from task.gives(
                place, surd(outside, inside), "" if node.op in "+-" else "product"
            )


@mistake(
    "Uses the wrong operation when collecting surds",
    "Collect like surds as you would like terms: add or subtract only the numbers in front.",
    prior=0.35,
    variants={"simplified": 0.3},
    example=("Simplify 2√7 + 3√7", "5√7", "6√7"),
)
def multiplies_to_collect(task: Surds) -> Iterator[Slip]:
    for place, node, j, m, k, n in task.pairs("+", "-"):
        if 1 in (m, n) and place:
            continue
        if node.op == "+":
            yield from task.gives(place, surd(j * k, m if m == n else m * n))
        if node.op == "-":
            yield from task.gives(place, Op("+", node.args), "adds")
        if m == n:
            total = j + k if node.op == "+" else j - k
            wrong = num(total) if node.op == "-" else num(j * k * m)
            yield from task.gives(place, wrong, "roots")
        elif j == k == 1 and node.op == "+":
            yield from task.gives(place, surd(m, n), "side-by-side")


@mistake(
    "Splits a root over a sum, or into factors that are not square",
    "A root can be split over a product but not over a sum. Look for a square factor.",
    prior=0.45,
    example=("Which is a way to split up √18?", "√9 × √2", "√9 + √9"),
)
def splits_over_sum(task: Surds) -> Iterator[Slip]:
    match task.expr, task.problem.expr:
        case (
            Op("root", (Num(n), _)),
            Op("*" | "·", (Op("root", (Num(a), _)), Op("root", (Num(b), _)))),
        ):
            sums = [(max(a, b), n - max(a, b)), (n - min(a, b), min(a, b)), (a, b)]
            for wrong in (*(root(x) + root(y) for x, y in sums), surd(max(a, b), min(a, b))):
                yield Slip(wrong, note=f"Takes {show(task.expr)} to be {show(wrong)}")


@mistake(
    "Does not check whether a root comes out exactly",
    "A surd is a root that is not a whole number or a fraction. Check for a square number.",
    prior=0.35,
    example=("Which of these is a surd?", "√11", "√9"),
)
def misjudges_surd(problem: Problem) -> Iterator[Slip]:
    key = single(problem.expr) if problem.expr and not problem.numbers else None
    if key and 1 < key[1] < MAX_RADICAND and problem.says(r"which.*(?:surd|rational)"):
        n, near = key[1], isqrt(key[1])
        is_exact = is_power(n, 2)
        squares = near**2, (near + 1) ** 2, (near + 2) ** 2
        for other in (n + 2, n - 2, n - 4, n + 1) if is_exact else squares:
            if other > 0 and is_power(other, 2) != is_exact:
                kind = "not a square" if is_exact else f"{isqrt(other)} squared"
                yield Slip(root(other), note=f"{other} is {kind}")
