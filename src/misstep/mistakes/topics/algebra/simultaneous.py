"""A pair of linear equations in two letters: solving them, combining them and scaling them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, compress, product
from typing import NamedTuple

from misstep.maths import Expr, Relation, Several, convert, evaluate, num, show
from misstep.maths.solving import relations as relations_in
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import MONEY, Checked
from misstep.mistakes.topics.algebra._algebra import Pair, equations, filled, key_values, letters
from misstep.mistakes.topics.algebra._terms import Term, collected, row, terms_in
from misstep.mistakes.wording import cased_like, edited


class Linear(NamedTuple):
    """ax + by = c."""

    a: Fraction
    b: Fraction
    c: Fraction

    def times(self, k: Fraction | int) -> "Linear":
        return Linear(self.a * k, self.b * k, self.c * k)

    def plus(self, other: "Linear") -> "Linear":
        return Linear(self.a + other.a, self.b + other.b, self.c + other.c)

    def relation(self, names: list[str]) -> Relation:
        x, y = (Term.of(1, {name: 1}) for name in names)
        return Relation((row([x.sized(self.a), y.sized(self.b)]), num(self.c)))


def linear(left: Expr, right: Expr, names: list[str]) -> Linear | None:
    terms = terms_in(left - right)
    sizes = {term.letters: term.size for term in collected(terms)}
    kinds = [Term.of(1, {name: 1}).letters for name in names]
    a, b, c = (sizes.pop(kind, Fraction(0)) for kind in (*kinds, ()))
    return Linear(a, b, -c) if terms and not sizes and (a or b) else None


@dataclass(frozen=True)
class System(Checked):
    names: list[str]
    first: Linear
    second: Linear

    @property
    def pair(self) -> Pair:
        """The values that fit both equations."""
        (a, b, c), (d, e, f) = self.first, self.second
        return (c * e - b * f) / (a * e - b * d), (a * f - c * d) / (a * e - b * d)


@dataclass(frozen=True)
class Solutions(System):
    wanted: tuple[int, ...]
    """Which of the two letters the key gives, in its order."""

    def gives(self, pair: Pair, how: str, variant: str = "") -> Iterator[Slip]:
        values = [pair[at] for at in self.wanted]
        if values != key_values(self.problem) and all(is_tidy(value, 2) for value in values):
            found = ", ".join(
                f"{name} = {show(num(v))}" for name, v in zip(self.names, pair, strict=True)
            )
            yield Slip(filled(self.problem, *values), None, f"{how}: {found}", variant)

    def completing(self, at: int, value: Fraction) -> Pair:
        """Both letters, with the other one found from the first equation."""
        a, b, c = self.first
        return (value, (c - a * value) / b) if at == 0 else ((c - b * value) / a, value)


@dataclass(frozen=True)
class Combining(System):
    """The key is the first equation plus `sign` times the second."""

    sign: int

    def gives(self, wrong: Linear, how: str, variant: str = "") -> Iterator[Slip]:
        right = self.first.plus(self.second.times(self.sign))
        x, y = self.pair
        # Asked only which equation follows, any true one is right.
        follows = self.problem.judge.open_ended and wrong.a * x + wrong.b * y == wrong.c
        if (wrong.a or wrong.b) and wrong not in (right, right.times(-1)) and not follows:
            yield Slip(wrong.relation(self.names), None, how, variant)


@dataclass(frozen=True)
class Scaling(System):
    scales: tuple[Fraction, Fraction]


@dataclass(frozen=True)
class AddOrSubtract(Checked):
    sites: tuple[re.Match[str], ...]


@reader
def pair_of_equations(problem: Problem) -> Iterator[Task]:
    if len(stated := equations(problem)) < 2:
        return
    if problem.says("eliminat") and (
        sites := tuple(re.finditer(r"(?i)\b(?:add|subtract)\b", problem.key))
    ):
        yield AddOrSubtract(problem, sites[:2])
    for one, other in combinations(stated[:4], 2):
        names = sorted(letters(*one, *other))
        if len(names) == 2 and (first := linear(*one, names)) and (second := linear(*other, names)):
            ad, bc = first.a * second.b, first.b * second.a
            if ad and bc and ad != bc:
                yield from _tasks(System(problem, names, first, second))


def _tasks(system: System) -> Iterator[System]:
    problem, names, first, second = system.problem, system.names, system.first, system.second
    shared = (problem, names, first, second)
    keyed = [linear(r.sides[0], r.sides[1], names) for r in relations_in(problem.answer)]
    for one, other, sign in (first, second, 1), (first, second, -1), (second, first, -1):
        if keyed == [one.plus(other.times(sign))] and not problem.says(r"value of|solution"):
            yield Combining(problem, names, one, other, sign)
            return
    match keyed:
        case [Linear() as top, Linear() as bottom] if top.a and bottom.a:
            scales = top.a / first.a, bottom.a / second.a
            if (top, bottom) == (first.times(scales[0]), second.times(scales[1])):
                yield Scaling(*shared, scales)
    for wanted in (0, 1), (1, 0), (0,), (1,):
        task = Solutions(*shared, wanted)
        if [task.pair[at] for at in wanted] == key_values(problem):
            yield task
            return


@mistake(
    "Swaps the values of the two letters",
    "Keep track of which letter you found first, and check both values in both equations.",
    prior=0.5,
    example=("Solve x + y = 9 and x - y = 3", "x = 6, y = 3", "x = 3, y = 6"),
)
def swaps_letters(task: Solutions) -> Iterator[Slip]:
    yield from task.gives(task.pair[::-1], "The values are swapped")


@mistake(
    "Finds values that fit only one of the equations",
    "A solution must fit both equations at once. Check your values in the other one.",
    prior=0.2,
    example=("Solve x + y = 9 and x - y = 3", "x = 6, y = 3", "x = 7, y = 2"),
)
def fits_one(task: Solutions) -> Iterator[Slip]:
    x, y = task.pair
    for a, b, _ in (task.first, task.second) if len(task.wanted) == 2 else ():
        ratio = a / b
        for way in 1, -1:
            pair = x + way * ratio.denominator, y - way * ratio.numerator
            if min(pair) >= 0 or min(x, y) < 0:
                yield from task.gives(pair, "Only one equation is checked")


@mistake(
    "Makes a sign error when eliminating or substituting back",
    "Do the same to both sides when you combine the equations, and keep each sign with its term.",
    prior=0.35,
    variants={"negative": 1.4, "undivided": 0.6},
    example=("Solve 3x + y = 14 and x + y = 6", "x = 4, y = 2", "x = 10, y = -16"),
)
def slips_in_elimination(task: Solutions) -> Iterator[Slip]:
    (a, b, c), (d, e, f), (x, y) = task.first, task.second, task.pair
    yield from task.gives(
        task.completing(0, (c * e + b * f) / (a * e - b * d)),
        "The right sides are combined the other way",
    )
    if abs(b) == abs(e):
        yield from task.gives(
            task.completing(0, c - f * b / e), "The last division is missed", "undivided"
        )
    if min(x, y, b, e) < 0:
        yield from task.gives((x, -y), "A sign is lost in substituting back", "negative")
    if x < 0:
        yield from task.gives((-x, y), "A sign is lost in dividing", "negative")


@mistake(
    "Adds some terms and subtracts others when combining equations",
    "Do the same thing to every column. Subtracting a negative is the same as adding.",
    prior=0.5,
    variants={"vanished": 0.8, "all": 0.7},
    example=("Subtract 2x - y = 1 from 2x + 3y = 13", "4y = 12", "2y = 12"),
)
def mixes_operations(task: Combining) -> Iterator[Slip]:
    right, other = (task.first.plus(task.second.times(s * task.sign)) for s in (1, -1))
    # A letter that is meant to be eliminated is eliminated.
    kept = [at for at in range(3) if right[at] or at == 2]
    for flips in product((False, True), repeat=len(kept)):
        flipped = set(compress(kept, flips))
        sizes = [(other if at in flipped else right)[at] for at in range(3)]
        variant = "vanished" if all(right[:2]) > all(sizes[:2]) else "all" * all(flips)
        yield from task.gives(Linear(*sizes), "Not every column is treated alike", variant)
    yield from task.gives(other, "The other operation is used throughout", "all")


@mistake(
    "Multiplies only part of an equation",
    "Multiply every term, on both sides of the equation, by the same number.",
    prior=0.7,
    example=(
        "Match the x terms: 2x + y = 7 and 3x + 2y = 12",
        "6x + 3y = 21, 6x + 4y = 24",
        "6x + 3y = 7, 6x + 4y = 12",
    ),
)
def scales_a_part(task: Scaling) -> Iterator[Slip]:
    pairs = list(zip((task.first, task.second), task.scales, strict=True))
    matched = int(abs(task.first.a * task.scales[0]) != abs(task.second.a * task.scales[1]))
    for columns, how in (
        ((0, 1), "The right sides"),
        ((matched,), "The other terms"),
        ((matched, 2), "The other letters"),
    ):
        lines = (
            Linear(*(n * k if at in columns else n for at, n in enumerate(line)))
            for line, k in pairs
        )
        wrong = Several(tuple(line.relation(task.names) for line in lines))
        yield Slip(wrong, None, f"{how} are not multiplied")


@mistake(
    "Confuses when to add equations and when to subtract them",
    "To eliminate a letter, subtract when its terms have the same sign and add when they differ.",
    prior=0.9,
    example=("How do you eliminate y from 3x + y = 9 and x - y = 1?", "Add them", "Subtract them"),
)
def add_or_subtract(task: AddOrSubtract) -> Iterator[Slip]:
    for count in 1, 2:
        for sites in combinations(task.sites, count):
            words = {s: cased_like(s[0], "add" if len(s[0]) > 3 else "subtract") for s in sites}
            yield Slip(edited(task.problem.key, words), None, "The signs are not compared")


@dataclass(frozen=True)
class TwoBills(Task):
    """Two totals that differ only in how many of one thing were bought."""

    counts: Pair
    totals: Pair

    def solve(self) -> Expr:
        return (num(self.totals[1]) - self.totals[0]) / (num(self.counts[1]) - self.counts[0])


@reader
def two_bills(problem: Problem) -> Iterator[TwoBills]:
    if problem.value is not None and problem.style.unit in MONEY and len(problem.numbers) <= 8:
        amounts = [n for n in problem.numbers if n.unit in MONEY]
        counts = [value for n in problem.numbers if not n.unit and (value := exact(n.expr)) != 1]
        if len(amounts) == 2 and len(counts) >= 2 and None not in counts:
            first, second = sorted(
                convert(evaluate(n.expr), n.unit, problem.style.unit) for n in amounts
            )
            for few, many in combinations(sorted(filter(None, counts)), 2):
                yield TwoBills(problem, (few, many), (first, second))


@mistake(
    "Does not find the price of one item from the difference between two bills",
    "The extra cost pays for the extra items. Divide it by how many extra there are.",
    prior=0.6,
    variants={"other": 0.7},
    example=(
        "2 pens and a pad cost £7. 5 pens and a pad cost £13. Find the cost of a pen.",
        "£2",
        "£6",
    ),
)
def misuses_bills(task: TwoBills) -> Iterator[Slip]:
    (few, many), (small, large) = task.counts, task.totals
    yield Slip(calculation=num(large) - small)
    yield Slip(calculation=num(large) / many, note="The other item is ignored")
    yield Slip(None, small - few * task.solve(), "The other item's price is found", "other")
