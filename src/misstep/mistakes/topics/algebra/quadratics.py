"""Quadratic equations and their solutions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from misstep import maths
from misstep.maths import Expr, Op, Point, Relation, Several, Var, num, root, show
from misstep.maths.shapes import is_expanded
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.topics.algebra._algebra import (
    equations,
    expressions,
    figure,
    filled,
    items_of,
    letters,
    pair_of,
    sides_of,
)
from misstep.mistakes.topics.algebra._balance import neat
from misstep.mistakes.topics.algebra._terms import coefficients, factor_pairs, factors


@dataclass(frozen=True)
class Quadratic:
    """left = right, which rearranges to ax^2 + bx + c = 0."""

    letter: str
    left: Expr
    right: Expr
    a: Fraction
    b: Fraction
    c: Fraction

    @property
    def roots(self) -> list[Fraction]:
        """Its rational solutions."""
        if (size := exact(root(self.b**2 - 4 * self.a * self.c))) is None:
            return []
        return sorted({(-self.b + sign * size) / (2 * self.a) for sign in (1, -1)})


def quadratics_in(problem: Problem) -> Iterator[Quadratic]:
    """Each quadratic equation, counting a curve as the equation for where it meets the x-axis."""
    stated = [
        (b, num(0)) if isinstance(a, Var) and a.name not in letters(b) else (a, b)
        for a, b in equations(problem)
    ]
    for left, right in stated or [(expr, num(0)) for expr in expressions(problem)]:
        letter = min(letters(left, right), default="x")
        if (sizes := coefficients(left - right, letter, 2)) and sizes[0]:
            sign = 1 if sizes[0] > 0 or right == num(0) else -1
            yield Quadratic(letter, left, right, *(sign * size for size in sizes))


def solutions_in(problem: Problem) -> list[Fraction]:
    """The key's values in order, with ± written out and a point on the x-axis taken as its x."""
    values = []
    for item in items_of(problem.answer):
        if pair := pair_of(item):
            values += [pair[0]] * (not pair[1])
        elif (sides := sides_of(item)) and getattr(item, "signs", ("=",)) == ("=",):
            values += [v for side in maths.branches(sides[-1]) if (v := exact(side)) is not None]
    return values


@dataclass(frozen=True)
class Roots(Checked):
    equation: Quadratic
    roots: Sequence[Fraction]
    """Those that the key gives, in its order."""

    def gives(self, values: Sequence[Fraction], how: str, variant: str = "") -> Iterator[Slip]:
        values = list(dict.fromkeys(values))
        is_part = len(self.roots) < len(self.equation.roots)
        if set(values) == set(self.roots) or (is_part and set(values) <= set(self.equation.roots)):
            return
        yield Slip(self._written(values), None, f"{how}: {' and '.join(map(str, values))}", variant)

    def _written(self, values: Sequence[Fraction]) -> Several | Relation | Point | Expr | str:
        first = items_of(self.problem.answer)[0]
        numbers = [figure(value, self.problem) for value in values]
        if len(values) == len(self.problem.style.numbers) == len(self.roots):
            return filled(self.problem, *values)
        if "±" in show(first) and len(values) == 2 and not sum(values):
            numbers = [Op("±", (figure(abs(values[0]), self.problem),))]
        if isinstance(first, Point):
            items: list[Point | Relation] = [Point((x, num(0))) for x in numbers]
        elif isinstance(first, Relation) or len(numbers) > 1:
            items = [Relation((Var(self.equation.letter), x)) for x in numbers]
        else:
            return numbers[0]
        if len(items) == 1:
            return items[0]
        if isinstance(key := self.problem.answer, Several):
            return replace(key, items=tuple(items))
        return Several(tuple(items), "and" if isinstance(first, Point) else "or")


_NOT_ROOTS = r"table|symmetry|turning|≡|in the form|y[ -](?:axis|intercept)|formula.*replace"


@reader
def quadratic(problem: Problem) -> Iterator[Task]:
    if not problem.style.numbers or not problem.says(r"\^2|\) ?\(|[a-z]\("):
        return
    if problem.says(_NOT_ROOTS) or not (found := solutions_in(problem)):
        return
    for equation in list(quadratics_in(problem))[:2]:
        if set(found) <= set(equation.roots):
            yield Roots(problem, equation, found)


@mistake(
    "Reads the solutions from the brackets without changing their signs",
    "Each solution makes one bracket zero, so it has the opposite sign to the number in it.",
    prior=0.8,
    variants={"one": 0.55},
    example=("Solve x^2 + 2x - 15 = 0", "x = -5 or x = 3", "x = 5 or x = -3"),
)
def signs_unchanged(task: Roots) -> Iterator[Slip]:
    yield from task.gives([-x for x in task.roots], "The sign of each solution is reversed")
    if len(task.roots) == 2:
        p, q = task.roots
        for values in (p, -q), (-p, q):
            yield from task.gives(values, "The sign of one solution is reversed", "one")


@mistake(
    "Finds only one of the two solutions",
    "A square root can be positive or negative, and dividing by the letter loses the solution 0.",
    prior=0.8,
    variants={"other": 0.2, "negative": 0.35},
    example=("Solve x^2 = 49", "x = 7 or x = -7", "x = 7"),
)
def one_solution(task: Roots) -> Iterator[Slip]:
    if len(task.roots) == 2:
        kept = max(task.roots, key=lambda x: (x != 0, x))
        is_usual = not task.equation.c or not task.equation.b or ")^2" in show(task.equation.left)
        yield from task.gives([kept], "One solution is lost", "other" * (not is_usual))
        if not task.equation.c:
            yield from task.gives([-kept], "Zero is lost and the sign is wrong", "negative")


@mistake(
    "Halves, or does nothing, instead of taking a square root",
    "The inverse of squaring is taking the square root.",
    prior=0.45,
    variants={"positive": 0.7, "left": 0.4},
    example=("Solve x^2 = 36", "x = 6 or x = -6", "x = 18 or x = -18"),
)
def no_square_root(task: Roots) -> Iterator[Slip]:
    if not task.equation.b:
        halves = [x * abs(x) / 2 for x in task.roots]
        yield from task.gives(halves, "The square is halved")
        yield from task.gives([max(halves)], "The square is halved", "positive")
        yield from task.gives([2 * half for half in halves], "No root is taken", "left")


@mistake(
    "Gives a solution with both signs where that does not apply",
    "Plus or minus comes only from square rooting. Factorise, and check each value.",
    prior=0.4,
    example=("Solve x^2 - 9x = 0", "x = 0 or x = 9", "x = 3 or x = -3"),
)
def needless_plus_minus(task: Roots) -> Iterator[Slip]:
    if len(task.equation.roots) == 1 or not task.equation.c:
        size = max(map(abs, task.roots))
        yield from task.gives([-size, size], "Both signs are given")
        if not task.equation.c and (side := exact(root(size))):
            yield from task.gives([side, -side], f"{size} is square rooted")


@mistake(
    "Ignores the number in front of the letter in a bracket",
    "Set each bracket equal to zero and solve it fully, dividing by the number in front.",
    prior=0.55,
    variants={"inverted": 0.55, "signs": 0.7},
    example=("Solve (2x - 3)(x + 4) = 0", "x = 3/2 or x = -4", "x = 3 or x = -4"),
)
def ignores_coefficient(task: Roots) -> Iterator[Slip]:
    if any(x.denominator > 1 for x in task.roots):
        tops = [Fraction(x.numerator) for x in task.roots]
        yield from task.gives(tops, "Nothing is divided")
        yield from task.gives([-x for x in tops], "The numbers are copied", "signs")
        turned = [1 / x if x.denominator > 1 else x for x in task.roots]
        yield from task.gives(turned, "The division is the wrong way round", "inverted")


@mistake(
    "Solves from the wrong pair of factors",
    "The numbers in the brackets must add to the middle number and multiply to the last.",
    prior=0.25,
    variants={"copied": 0.6},
    example=("Solve x^2 - 8x + 12 = 0", "x = 2 or x = 6", "x = 3 or x = 4"),
)
def wrong_factors(task: Roots) -> Iterator[Slip]:
    e = task.equation
    if len(task.roots) == 2 and e.a == 1 and e.b and e.c and is_expanded(e.left):
        p, q = task.roots
        for pair in [pair for pair in factor_pairs(e.c) if abs(p) not in pair][-2:]:
            r, s = pair if abs(p) <= abs(q) else pair[::-1]
            yield from task.gives(
                [r * p / abs(p), s * q / abs(q)], f"The factors {r} and {s} are used"
            )
        yield from task.gives([e.b, e.c], "The coefficients are copied", "copied")


@mistake(
    "Sets each bracket equal to a number other than zero",
    "Brackets can be solved one at a time only when their product is zero. Rearrange first.",
    prior=0.5,
    example=("Solve (x - 1)(x + 2) = 10", "x = 3 or x = -4", "x = 11 or x = 8"),
)
def not_equal_to_zero(task: Roots) -> Iterator[Slip]:
    e = task.equation
    brackets = [coefficients(factor, e.letter, 1) for factor in factors(e.left)]
    linear = [sizes for sizes in brackets if sizes and sizes[0]]
    if (value := exact(e.right)) and len(linear) == 2:
        for target in value, 0:
            how = f"Each bracket is set equal to {target}"
            yield from task.gives([(target - c) / b for b, c in linear], how)


@mistake(
    "Puts the roots of a curve on the wrong axis",
    "Where a curve meets the x-axis, y is 0, so the 0 is the second coordinate.",
    prior=0.4,
    example=(
        "Where does y = (x - 1)(x - 6) cross the x-axis?",
        "(1, 0) and (6, 0)",
        "(0, 1) and (0, 6)",
    ),
)
def wrong_axis(task: Roots) -> Iterator[Slip]:
    if pair_of(items_of(task.problem.answer)[0]):
        swapped = [value for x in task.roots for value in (Fraction(0), x)]
        yield Slip(filled(task.problem, *swapped), None, "The coordinates are swapped")
        yield Slip(Point((num(0), num(task.equation.c))), None, "The y-intercept is given")


@dataclass(frozen=True)
class NoRoots(Checked):
    letter: str
    size: Fraction
    """The square would have to be minus this."""


@reader
def unsolvable(problem: Problem) -> Iterator[NoRoots]:
    if re.search(r"(?i)\bno (?:real |possible )?solution", problem.key):
        for e in quadratics_in(problem):
            if not e.b and e.c / e.a > 0:
                yield NoRoots(problem, e.letter, e.c / e.a)


@mistake(
    "Takes the square root of a negative number",
    "No number squared is negative, so this equation has no real solutions.",
    prior=0.7,
    example=("Solve x^2 + 25 = 0", "No real solutions", "x = -5"),
)
def roots_a_negative(task: NoRoots) -> Iterator[Slip]:
    size, x = neat(root(task.size)), Var(task.letter)
    plus, minus = Relation((x, size)), Relation((x, -size))
    for wrong in minus, Several((plus, minus), "or"), plus:
        yield Slip(wrong, None, f"The root of -{task.size} is taken")
