"""Putting given numbers in order, or picking the largest or smallest of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from misstep.maths import Expr, Num, Op, Point, Quantity, Ratio, evaluate, numbers_in, show
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked, Given, givens, top_and_bottom
from misstep.mistakes.wording import cased_like

_LARGEST = r"\b(?:largest|greatest|biggest|highest|warmest|hottest|longest|heaviest)\b"
_SMALLEST = r"\b(?:smallest|(?<!at )least|lowest|coldest|shortest|lightest)\b"
_OTHER_DEMANDS = (
    r"common|round|possible|could|can |median|range|mode|differen|factor|multiple|picture|prime"
    r"|square|cube|even|odd|digit|standard|absolute|closest|\bnot\b|second|third"
)
_ORDER = r"order|ascending|descending|(?:est|least) to\b|arrange|sort|(?:est|least) first"
_LIMIT = r"(?:which|who)[^.?]*\b(?:than|over|under|above|below|at least|at most) (?=[-£$€]?\d)"
_NO_LABELS = {"and", "who", "which", "what", "the", "a", "an", "in", "of", "but", "while"}

Size = Callable[[Expr], Any]


@dataclass(frozen=True)
class Ranking(Checked):
    """Numbers that are compared, in the key's order. The key is all of them, or the first."""

    items: tuple[Expr, ...]
    falling: bool
    whole_list: bool

    def by(self, size: Size, note: str, variant: str = "") -> Iterator[Slip]:
        """The answer of a student who judges numbers by `size`."""
        yield from self.slip(sorted(self.items, key=size, reverse=self.falling), note, variant)

    def slip(self, items: Sequence[Expr], note: str, variant: str = "") -> Iterator[Slip]:
        count = len(items) if self.whole_list else 1
        if list(map(evaluate, items[:count])) != list(map(evaluate, self.items[:count])):
            answer = self.problem.style.fill(*items) if self.whole_list else items[0]
            yield Slip(answer, note=note, variant=variant)

    def has(self, pattern: str) -> bool:
        return any(pattern in show(item) for item in self.items)

    @property
    def kind(self) -> str:
        return "Ranking.list" if self.whole_list else "Ranking.one"


@dataclass(frozen=True)
class Choice(Checked):
    """The key is one of the stem's numbers, or the label of one."""

    rivals: tuple[tuple[str | Expr, Expr], ...]
    """The other options, each with its number."""


@reader
def ranking(problem: Problem) -> Iterator[Ranking | Choice]:
    items, stated = problem.style.numbers, givens(problem)
    if problem.says(_ORDER) and 3 <= len(items) <= 8:
        units = {number.unit for number in numbers_in(problem.key)}
        is_list = not isinstance(problem.answer, Ratio | Point | Quantity) and len(units) == 1
        for falling in (False, True) if is_list else ():
            if list(items) == sorted(items, key=evaluate, reverse=falling):
                yield Ranking(problem, items, falling, True)
    elif len(stated) >= 3 and problem.says(
        r"order.*(?:second|third|middle|2nd|3rd)|(?:second|third) \w+est"
    ):
        if any(given.value == problem.value for given in stated) and not problem.says("median"):
            yield Choice(problem, tuple((given.expr, given.expr) for given in stated))
    elif len(stated) >= 3 and (sign := direction(problem)):
        ranked = sorted(stated, key=lambda given: -sign * given.value)
        if ranked[0].value == problem.value:
            yield Ranking(problem, tuple(given.expr for given in ranked), sign > 0, False)


def direction(problem: Problem) -> int:
    """1 if the stem asks only for the largest number, -1 for the smallest, and otherwise 0."""
    if problem.value is None or problem.says(_OTHER_DEMANDS):
        return 0
    return bool(problem.says(_LARGEST)) - bool(problem.says(_SMALLEST))


@reader
def labelled(problem: Problem) -> Iterator[Choice]:
    """The key names whoever or whatever has the largest or smallest number, or passes a limit."""
    label = problem.key.strip(" .").lower()
    stated_limit = problem.says(_LIMIT)
    is_compared = stated_limit or problem.says(r"(?:which|who).*(?:est\b|most|least|more|better)")
    if not is_compared or problem.says(r"than [a-z]+\?") or not label.isalpha() or len(label) < 3:
        return
    stated = givens(problem)
    limit = next((g for g in stated if stated_limit and g.start >= stated_limit.end()), None)
    stated = tuple(given for given in stated if given is not limit)
    for labels in _labellings(problem, stated):
        if label in labels and len(set(labels) - _NO_LABELS) == len(stated) > 1:
            own = stated[labels.index(label)]
            rivals = [
                (cased_like(problem.key, name), given.expr)
                for name, given in zip(labels, stated, strict=True)
                if _loses(given, own, limit)
            ]
            yield Choice(problem, tuple(rivals))
            return


def _labellings(problem: Problem, stated: Sequence[Given]) -> Iterator[list[str]]:
    """The words that stand equally far from each number: first among names, then among all."""
    for word in r"\b[A-Z][a-z]+", r"[A-Za-z]+":
        before = [re.findall(word, problem.text[: given.start])[:-9:-1] for given in stated]
        after = [re.findall(word, problem.text[given.end :])[:8] for given in stated]
        for gap, words in product(range(8), (before, after)):
            yield [near[gap].lower() for near in words if gap < len(near)]


def _loses(rival: Given, own: Given, limit: Given | None) -> bool:
    """Whether it neither ties with the key's number nor passes the limit as that does."""
    if limit is None:
        return (rival.value, rival.unit) != (own.value, own.unit)
    return rival.unit == own.unit and (rival.value - limit.value) * (own.value - limit.value) < 0


def _digits(expr: Expr) -> str:
    return "".join(character for character in show(expr) if character.isdigit())


def _after_point(expr: Expr) -> tuple[int, int]:
    places = expr.places if isinstance(expr, Num) else 0
    return int(evaluate(expr)), int(evaluate(expr) % 1 * 10**places)


@mistake(
    "Orders numbers the wrong way round",
    "Check which end the question asks for: the smallest or the largest.",
    prior=0.7,
    example=("Put these in ascending order: 31, 13, 30", "13, 30, 31", "31, 30, 13"),
)
def reverses(task: Ranking) -> Iterator[Slip]:
    yield from task.slip(task.items[::-1], "Starts from the other end")


@mistake(
    "Judges a decimal by how many digits it has",
    "Compare the tenths first, then the hundredths. The number of digits tells you nothing.",
    prior=0.6,
    example=(
        "Order from least to greatest: 0.4, 0.25, 0.125",
        "0.125, 0.25, 0.4",
        "0.4, 0.25, 0.125",
    ),
)
def longer_is_larger(task: Ranking) -> Iterator[Slip]:
    if all(isinstance(item, Num) for item in task.items) and task.has("."):
        yield from task.by(_after_point, "Reads what follows the point as a whole number")
        yield from task.by(lambda n: int(_digits(n)), "Ignores the point", "no-point")
        note = "Takes fewer places to mean larger"
        yield from task.by(
            lambda n: (int(evaluate(n)), -len(show(n)), evaluate(n)), note, "shorter"
        )


@mistake(
    "Compares fractions by one of their numbers",
    "The top and the bottom both matter. Write the fractions over a common denominator first.",
    prior=0.55,
    example=("Put in ascending order: 2/3, 1/2, 3/8", "3/8, 1/2, 2/3", "1/2, 2/3, 3/8"),
)
def by_one_number(task: Ranking) -> Iterator[Slip]:
    written = {item: pair for item in task.items if (pair := top_and_bottom(item))}
    if len(written) == len(task.items):
        yield from task.by(written.get, "Compares the numerators", "numerators")
        yield from task.by(lambda n: written[n][::-1], "Compares the denominators", "denominators")
        yield from task.by(lambda n: -written[n][1], "Compares the size of the parts", "parts")


@mistake(
    "Ignores the minus signs when comparing",
    "On a number line, the further a negative number is from zero, the smaller it is.",
    prior=0.6,
    example=("Put in ascending order: 3, -5, -1", "-5, -1, 3", "-1, 3, -5"),
)
def ignores_signs(task: Ranking) -> Iterator[Slip]:
    if task.has("-"):
        yield from task.by(lambda n: abs(evaluate(n)), "Compares the sizes alone")
        note = "Orders the negatives by size"
        yield from task.by(lambda n: (evaluate(n) >= 0, abs(evaluate(n))), note, "negatives")


@mistake(
    "Compares digits without regard to their place",
    "Write the numbers in the same form, line up their columns, and compare from the left.",
    prior=0.4,
    example=("Order from smallest: 902, 1040, 87", "87, 902, 1040", "1040, 87, 902"),
)
def by_digits(task: Ranking) -> Iterator[Slip]:
    if len({item.op if isinstance(item, Op) else "" for item in task.items} - {"neg"}) > 1:
        yield from task.by(lambda n: int(_digits(n)), "Compares the digits as they stand", "forms")
        yield from task.by(_face_value, "Compares without converting", "unconverted")
    elif not task.has("/") and not task.has("-"):
        yield from task.by(lambda n: _digits(n).lstrip("0"), "Compares the first digits", "first")
        yield from task.by(lambda n: _digits(n)[::-1], "Compares the last digits", "last")


def _face_value(expr: Expr) -> Fraction:
    return evaluate(expr.args[0] if isinstance(expr, Op) and expr.op != "neg" else expr)


@mistake(
    "Mixes up two numbers that are close in size",
    "When two numbers are close, write them in the same form and compare them digit by digit.",
    prior=0.3,
    variants={"other": 2.8, "closest": 1.4},
    example=("Put in ascending order: 4.51, 4.15, 5.4", "4.15, 4.51, 5.4", "4.51, 4.15, 5.4"),
)
def swaps_neighbours(task: Ranking) -> Iterator[Slip]:
    gaps = [abs(evaluate(a - b)) for a, b in pairwise(task.items)]
    for at, gap in enumerate(gaps):
        items = list(task.items)
        a, b = items[at : at + 2]
        if task.whole_list:
            items[at : at + 2] = b, a
            yield from task.slip(
                items, f"Swaps {show(a)} and {show(b)}", "closest" * (gap == min(gaps))
            )
        else:
            yield from task.slip([b], f"Misjudges {show(b)} against {show(items[0])}", "other")


@mistake(
    "Compares amounts as they look, not by their size",
    "Write all the amounts in the same form before you compare them.",
    prior=0.7,
    example=(
        "Ada ran 2/3 km, Bruno ran 3/5 km and Cleo ran 5/8 km. Who ran furthest?",
        "Ada",
        "Cleo",
    ),
)
def picks_another(task: Choice) -> Iterator[Slip]:
    for option, number in task.rivals:
        yield Slip(option, note=f"Picks {show(number)}")
