"""Simplifying surds and calculating with them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, lcm

from misstep.maths import (
    Expr,
    MathsError,
    Num,
    Op,
    Operand,
    Place,
    beside,
    equivalent,
    evaluate,
    fraction,
    num,
    replace,
    root,
    show,
    unbracketed,
    walk,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics.calculations import stated

MAX_RADICAND = 10**6

Terms = dict[int, Fraction]
"""A sum of surds: the coefficient of each square-free radicand, with 1 for the rational part."""


def _square_factors(number: int) -> list[int]:
    """The numbers whose squares divide it, the largest first."""
    if not 0 < number <= MAX_RADICAND:
        raise MathsError("The radicand is out of range.")
    return [k for k in range(isqrt(number), 0, -1) if number % (k * k) == 0]


def _collected(terms: Iterator[tuple[int, Fraction]]) -> Terms:
    total: Terms = defaultdict(Fraction)
    for radicand, coefficient in terms:
        outside = _square_factors(radicand)[0]
        total[radicand // outside**2] += coefficient * outside
    if len(total) > 8:
        raise MathsError("There are too many different surds.")
    return {radicand: k for radicand, k in total.items() if k}


def _product(a: Terms, b: Terms) -> Terms:
    return _collected((m * n, j * k) for m, j in a.items() for n, k in b.items())


def _terms(expr: Expr) -> Terms:
    match unbracketed(expr):
        case Op("root", (inner, Num(degree))) if degree == 2:
            value = evaluate(inner)
            return _collected(
                iter([(value.numerator * value.denominator, Fraction(1, value.denominator))])
            )
        case Op("neg", (inner,)):
            return _product(_terms(inner), {1: Fraction(-1)})
        case Op("+" | "-" as op, (a, b)):
            return _collected(iter([*_terms(a).items(), *_terms(b if op == "+" else -b).items()]))
        case Op("*" | "·", (a, b)):
            return _product(_terms(a), _terms(b))
        case Op("^", (a, Num(index, 0))) if 1 < index < 7:
            base = power = _terms(a)
            for _ in range(int(index) - 1):
                power = _product(power, base)
            return power
        case Op("÷" | "/", (a, b)):
            bottom = _terms(b)
            conjugate = {n: -k if n == max(bottom) else k for n, k in bottom.items()}
            if (norm := _product(bottom, conjugate)).keys() == {1}:
                return _product(_product(_terms(a), conjugate), {1: 1 / norm[1]})
    return {1: evaluate(expr)}


def surd(coefficient: Operand, radicand: Operand) -> Expr:
    """k√n as it is written, with no coefficient of 1."""
    if isinstance(coefficient, Fraction | int) and coefficient < 0:
        return -surd(-coefficient, radicand)
    if radicand == 1:
        return num(coefficient)
    return root(radicand) if coefficient == 1 else beside(coefficient, root(radicand))


def simplest(expr: Expr) -> Expr:
    """A calculation with square roots, in simplified surd form."""
    terms = _terms(expr)
    bottom = lcm(*(k.denominator for k in terms.values()))
    total: Expr | None = None
    for radicand, k in terms.items():
        term = surd(abs(k) * bottom, radicand)
        total = surd(k * bottom, radicand) if not total else total + term if k > 0 else total - term
    return num(0) if not total else total if bottom == 1 else fraction(total, bottom)


def _single(expr: Expr) -> tuple[Fraction, int] | None:
    """The k and n of k√n as written. A rational number has n = 1."""
    match unbracketed(expr):
        case Op("root", (Num(n, 0), Num(degree))) if degree == 2:
            return Fraction(1), int(n)
        case Op("·", (Num(k), Op("root") as inner)) if term := _single(inner):
            return k, term[1]
        case Num(k):
            return k, 1
    return None


@dataclass(frozen=True)
class Surds(Task):
    expr: Expr

    def solve(self) -> Expr | str:
        is_simplest = self.problem.expr is None and len(_terms(self.expr)) > 1
        return self.problem.key if is_simplest else self.expr

    def parts(self) -> Iterator["Surds"]:
        """A single bracket is multiplied out, and its products can then go wrong."""
        match self.expr:
            case Op("*" | "·", (outside, Op("()", (Op("+" | "-" as op, (a, b)),)))):
                yield Surds(self.problem, Op(op, (outside * a, outside * b)))

    def pairs(self, *ops: str) -> Iterator[tuple[Place, Op, Fraction, int, Fraction, int]]:
        """Each of `ops` that joins j√m and k√n, where at least one is a surd."""
        for place, node in walk(self.expr):
            if isinstance(node, Op) and node.op in ops and not _single(node):
                a, b = map(_single, node.args)
                if a and b and a[1] * b[1] > 1:
                    yield place, node, *a, *b

    def gives(self, place: Place, wrong: Expr, variant: str = "") -> Iterator[Slip]:
        """The result with `wrong` at `place`. A lone term is offered as it stands, too."""
        calculation = replace(self.expr, place, wrong)
        if not equivalent(calculation, self.expr):
            part = next(node for at, node in walk(self.expr) if at == place)
            note = f"Takes {show(part)} to be {show(wrong)}"
            if not place and (term := _single(wrong)):
                yield Slip(surd(*term), None, note, variant)
                if simplest(wrong) != surd(*term) and not _single(self.expr):
                    yield Slip(simplest(wrong), wrong, note, "simplified")
            else:
                yield Slip(simplest(calculation), calculation, note, variant)


@reader
def surds(problem: Problem) -> Iterator[Surds]:
    is_rounded = isinstance(problem.expr, Num) and problem.expr.places
    if "√" not in problem.text or is_rounded:
        return
    if problem.expr is not None or problem.says("simplif"):
        for reading in stated(problem):
            nodes = (node for _, node in walk(reading.expr) if isinstance(node, Op))
            if any(node.op == "root" and exact(node) is None for node in nodes):
                yield Surds(problem, reading.expr)


def _reducible(task: Surds) -> Iterator[tuple[Place, Fraction, int, list[int]]]:
    """Each k√n that has a square factor, with the roots of those factors."""
    inside: set[Place] = set()
    for place, node in walk(task.expr):
        if (term := _single(node)) and place[:-1] not in inside - {place}:
            inside.add(place)
            if len(factors := _square_factors(term[1])) > 1 and factors[0] ** 2 != term[1]:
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
    if (term := _single(task.expr)) and term[0] > 1 and len(_square_factors(term[1])) == 1:
        k, n = term
        for wrong, variant in ((k * n, ""), (2 * k * n, "doubles"), (k * n * n, "wrong-square")):
            yield from task.gives((), root(wrong), variant)


@mistake(
    "Adds or subtracts the numbers under the root signs",
    "Roots cannot be combined by adding what is inside. Only like surds can be collected.",
    prior=0.7,
    variants={"product": 0.55, "simplified": 0.3},
    example=("Simplify √8 + √18", "5√2", "√26"),
)
def adds_radicands(task: Surds) -> Iterator[Slip]:
    for place, node, j, m, k, n in task.pairs("+", "-", "*", "÷", "/"):
        sign = 1 if node.op in ("+", "*") else -1
        if 1 in (m, n):
            outside, inside = Fraction(1), j * m + sign * k * n
        elif node.op in ("+", "-"):
            outside, inside = j + sign * k if (j, k) != (1, 1) else j, Fraction(m + sign * n)
        else:
            outside, inside = j * k**sign, Fraction(m + sign * n)
        if inside > 0 and outside:
            yield from task.gives(
                place, surd(outside, inside), "" if node.op in "+-" else "product"
            )


@mistake(
    "Multiplies when collecting surds",
    "Collect like surds as you would like terms: add or subtract only the numbers in front.",
    prior=0.35,
    variants={"simplified": 0.3},
    example=("Simplify 2√7 + 3√7", "5√7", "6√7"),
)
def multiplies_to_collect(task: Surds) -> Iterator[Slip]:
    for place, node, j, m, k, n in task.pairs("+", "-"):
        if node.op == "+":
            yield from task.gives(place, surd(j * k, m if m == n else m * n))
        if m == n:
            total = j + k if node.op == "+" else j - k
            yield from task.gives(
                place, surd(total, m * n) if node.op == "+" else num(total), "roots"
            )
            if node.op == "-":
                yield from task.gives(place, surd(j + k, m), "adds")
        elif j == k == 1 and node.op == "+":
            yield from task.gives(place, surd(m, n), "side-by-side")


@mistake(
    "Loses the root sign when multiplying or dividing surds",
    "Multiplying or dividing two roots gives the root of the result, so the root sign stays.",
    prior=0.45,
    example=("Simplify √2 × √7", "√14", "14"),
)
def loses_root(task: Surds) -> Iterator[Slip]:
    for place, node, j, m, k, n in task.pairs("*", "·", "÷", "/"):
        value = j * m * k * n if node.op in "*·" else j * m / (k * n)
        if value.denominator == 1:
            yield from task.gives(place, num(value))


@mistake(
    "Adds in place of multiplying with surds",
    "Multiply the numbers in front together, and multiply the numbers under the roots together.",
    prior=0.4,
    variants={"simplified": 0.4, "both": 0.7},
    example=("Simplify 2√5 × 4√3", "8√15", "6√15"),
)
def adds_to_multiply(task: Surds) -> Iterator[Slip]:
    for place, _, j, m, k, n in task.pairs("*", "·"):
        if m == n:
            yield from task.gives(place, surd(j + k, m), "collects")
            yield from task.gives(place, surd(j * k, m), "one-root")
        if 1 not in (j, k):
            yield from task.gives(place, surd(j + k, m * n))
            if 1 not in (m, n):
                yield from task.gives(place, surd(j + k, m + n), "both")


@mistake(
    "Squares only part of a surd",
    "Square both the number in front and the root. Squaring a square root removes the root sign.",
    prior=0.55,
    example=("Work out (3√5)^2", "45", "15"),
)
def squares_one_part(task: Surds) -> Iterator[Slip]:
    for place, node in walk(task.expr):
        match node:
            case Op("^", (base, Num(index))) if index == 2 and (term := _single(base)):
                k, n = term
                yield from task.gives(place, num(k * n))
                yield from task.gives(place, surd(k * k, n), "front")
                yield from task.gives(place, num(k * k * n * n), "no-root")
                yield from task.gives(place, surd(2 * k, n), "doubles")


@mistake(
    "Misses out products when expanding brackets with surds",
    "Multiply every term in the bracket by every term outside it, or in the other bracket.",
    prior=0.65,
    variants={"sign": 0.5, "one-middle": 0.6},
    example=("Expand (3 + √2)^2", "11 + 6√2", "11"),
)
def misses_products(task: Surds) -> Iterator[Slip]:
    for place, node in walk(task.expr):
        match node:
            case Op("^", (base, Num(index))) if index == 2:
                factors = [unbracketed(base)] * 2
            case Op("*" | "·", args):
                factors = [unbracketed(arg) for arg in args]
            case _:
                continue
        match factors:
            case Op("+" | "-" as p, (a, b)), Op("+" | "-" as q, (c, d)):
                ends = a * c + b * d if p == q else a * c - b * d
                yield from task.gives(place, ends)
                yield from task.gives(place, a * c - b * d if p == q else a * c + b * d, "sign")
                yield from task.gives(place, Op(q, (ends, a * d)), "one-middle")
            case outside, Op("+" | "-" as p, (a, b)):
                yield from task.gives(place, Op(p, (outside * a, b)), "first-only")


@mistake(
    "Does not multiply the top and the bottom by the same thing when rationalising",
    "Multiply the top and the bottom by the same number, chosen to make the bottom rational.",
    prior=0.5,
    variants={"turned": 0.6},
    example=("Rationalise the denominator of 2/√7", "2√7/7", "2/7"),
)
def rationalises_wrongly(task: Surds) -> Iterator[Slip]:
    match task.expr:
        case Op("/", (top, Op("+" | "-" as op, (a, b)))):
            conjugate = a - b if op == "+" else a + b
            yield from task.gives((), fraction(top, Op(op, (a, b)) * conjugate))
            yield from task.gives((), fraction(top * Op(op, (a, b)), a**2 - b**2), "same-sign")
            yield from task.gives((), fraction(top * conjugate, a**2 + b**2), "sum")
        case Op("/", (top, bottom)) if (term := _single(bottom)) and term[1] > 1:
            k, n = term
            yield from task.gives((), fraction(top, k * n))
            yield from task.gives((), top * root(n), "top-only")
            yield from task.gives((), fraction(top * root(n), k * n * n), "squared")
            yield from task.gives((), fraction(bottom, top), "turned")
