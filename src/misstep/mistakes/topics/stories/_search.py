"""Search for the calculation that a word problem asks for.

Enough arithmetic on a few numbers reaches almost anything, so each calculation has a cost, roughly
in bits: how surprising it would be, given the story's words and units. The cheapest one that gives
the answer is believed only if it costs little more than it would to guess the answer's digits.
"""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from misstep.maths import Expr, Num, Op, Operator, Words, is_literal
from misstep.mistakes import Problem
from misstep.mistakes.givens import MONEY, Given, givens
from misstep.mistakes.topics.stories._story_numbers import FACTOR, Term

MAX_TERMS = 6
"""The most numbers in a calculation."""
MAX_TRIALS = 2500
"""The most partial calculations that one search tries."""
BENEFIT_OF_DOUBT = 3.5
_MOST_SURPRISE = 6.0
"""The most that a calculation may cost beyond its length, however unlikely a guess would be."""
_ALIKE = 0.4
"""What is saved by adding or subtracting things of one kind."""
_CUED, _UNCUED = 1.2, 3.0
"""The cost of an operation that the story's words hint at, and of one that they do not."""

_CUES: dict[Operator, str] = {
    "+": r"total|in all|together|combined|\bsum\b|\bmore\b|both|\badd|plus|another|\bnow\b|increas"
    r"|\band\b|at first|start|begin|extra|older|taller|longer|before",
    "-": r"left|remain|\bmore\b|fewer|\bless|differen|change|\brest\b|other|still|\bnot\b|g[ai]ve"
    r"|spen[dt]|sold|sells|\bate\b|\buse[sd]|los[te]|er than|minus|subtract|decreas|\boff\b|away"
    r"|need|profit|discount|after|\bnow\b|sav|how (?:much|many \w+) \w+er\b",
    "*": r"each|\bper\b|every|times|twice|double|triple|product|\bof\b|\ban? (?:day|week|hour|month"
    r"|year|minute|pound)|area|dozen|multipl|\brate|\bone\b|\b1 |holds?|costs?",
    "÷": r"each|\bper\b|every|equal|shar|divid|split|evenly|same|average|quotient|times as|half"
    r"|groups|\bcut|\bone\b|\b1 |\brate|holds?|how (?:many|long)|twice",
}
_CALLED_FOR: dict[Operator, str] = {
    "-": r"how (?:many|much) (?:\w+ )?(?:more|fewer|less|f[au]rther)|\bleft\b|remain|change",
    "÷": r"\b(?:does|did|will|should|in|on|of) each\b(?! of)",
}
"""Questions that can hardly be answered without a certain operation."""
_CONVERTED = "converted"
_ALGEBRA = r"\d[a-z]\b ?[-+=)^]|\b[a-z] ?[-+=<>^×÷] |[=<>] ?-?[\d./]*[a-z]\b|\(-?\d+, ?-?\d+\)"
_OTHER_TOPICS = (
    r"median|\bmod(?:e|al)\b|\bmean\b|sequence|probabilit|angle\b(?<!rectangle)|graph|equation"
    r"|symmetr|compo\w+ shape|factor|function|not needed|pattern"
)


class Way(NamedTuple):
    """One way to reach a value."""

    cost: float
    value: float
    label: str
    tree: "Expr | tuple[Operator, Way, Way]"
    scales: bool = False
    is_measure: bool = False
    priced: str = ""

    @property
    def expr(self) -> Expr:
        if not isinstance(self.tree, tuple):
            return self.tree
        op, left, right = self.tree
        return Op(op, (left.expr, right.expr))

    def uses(self, sign: Operator) -> bool:
        if not isinstance(self.tree, tuple):
            return False
        op, left, right = self.tree
        return op == sign or left.uses(sign) or right.uses(sign)


def is_story(problem: Problem) -> bool:
    """Whether the stem is prose about numbers, with no algebra in it, and the key one number."""
    is_sentence = isinstance(problem.answer, Words) and len(problem.answer.text.split()) > 3
    if problem.expr is None or not is_literal(problem.expr) or is_sentence:
        return False
    if problem.lower.count(" ") < 5 or problem.says(_ALGEBRA):
        return False
    return not problem.judge.open_ended or bool(problem.says("how (?:many|much)"))


def suspicion(problem: Problem) -> float:
    """What is added to every cost where a calculation is more likely to be a coincidence."""
    stated = givens(problem)
    signs = (
        problem.says(_OTHER_TOPICS),
        problem.says(r"\[picture"),
        any(given.value == problem.value for given in stated),
        any(given.value <= 0 for given in stated),
    )
    return 2.5 * sum(map(bool, signs))


def worth(answer: Fraction) -> float:
    """The most that a calculation may cost and still be believed."""
    digits = str(answer.numerator)
    zeros = len(digits) - len(digits.rstrip("0"))
    bits = math.log2(answer.numerator + 1) - 1.2 * zeros + math.log2(answer.denominator) / 2
    return min(bits, 10) + BENEFIT_OF_DOUBT


class Search:
    """The calculations over some terms, built from the smallest up and kept for reuse."""

    def __init__(self, problem: Problem, terms: Sequence[Term]) -> None:
        self.terms = terms
        self.price = {op: _CUED if problem.says(cue) else _UNCUED for op, cue in _CUES.items()}
        values = [term.given.value for term in terms] + [problem.value or Fraction(0)]
        self.grain = math.lcm(*(value.denominator for value in values))
        """Along the way, values are whole multiples of one over this."""
        if any(term.given.unit in MONEY for term in terms):
            self.grain = math.lcm(self.grain, 100)
        self.wants_money = problem.style.unit in MONEY
        self.question = re.split(r"(?<=[.!?]) ", problem.lower.strip())[-1]
        self.called_for = [op for op, cue in _CALLED_FOR.items() if self.asks(cue)]
        self.suspicion = suspicion(problem)
        self.trials = 0
        self._ways: dict[tuple[int, ...], dict[float, Way]] = {}

    @property
    def stated(self) -> tuple[Given, ...]:
        """The story's own numbers, less its dates and its "two"s."""
        return tuple(term.given for term in self.terms if term.given.end and not term.is_aside)

    def asks(self, cue: str) -> bool:
        """Whether the story's last sentence has these words."""
        return bool(re.search(cue, self.question))

    def cheapest(self, answer: Fraction) -> tuple[Expr | None, float]:
        """The likeliest believable calculation of `answer`, and the cost that a rival must beat."""
        best, limit = None, worth(answer)
        for cost, chosen in self.choices(limit):
            if cost + _CUED * (len(chosen) - 1) >= limit or self.trials > MAX_TRIALS:
                break
            most = min(limit, _CUED * (len(chosen) - 1) + _MOST_SURPRISE)
            if way := self._reach(chosen, float(answer), most - cost):
                total = cost + way.cost + 2 * (self.wants_money and way.label != "$")
                total += 3 * sum(not way.uses(op) for op in self.called_for)
                if total < most:
                    best, limit = way.expr, total
        return best, limit

    def divisions(self, limit: float) -> list[tuple[float, Expr, Expr]]:
        """Things to divide and what to divide them by, each after its cost, likeliest first."""
        found = []
        largest = max((term.given.value for term in self.terms), default=0)
        for cost, chosen in self.choices(limit, most=3)[:8]:
            for at, index in enumerate(chosen):
                size = self.terms[index].given
                is_too_large = size.value == largest and not self.terms[index].scales
                for way in self.ways(chosen[:at] + chosen[at + 1 :]).values():
                    total = cost + way.cost + self.price["÷"] + 2 * is_too_large
                    if way.value > size.value != 1 and total < limit:
                        found.append((total, way.expr, size.expr))
        return sorted(found, key=lambda row: row[0])

    def choices(self, limit: float, most: int = MAX_TERMS) -> list[tuple[float, tuple[int, ...]]]:
        """Which terms to use, and the cost of choosing them, likeliest first."""
        count = len(self.terms)
        none = self.suspicion + sum(term.to_skip for term in self.terms)
        each = [term.to_use - term.to_skip for term in self.terms]
        priced = [
            (cost + _CUED * size, cost, chosen)
            for size in range(2, min(most, MAX_TERMS if count <= 8 else 3) + 1)
            for chosen in combinations(range(count), size)
            if (cost := none + sum(each[index] for index in chosen)) + _CUED * (size - 1) < limit
        ]
        return [(cost, chosen) for _, cost, chosen in sorted(priced)]

    def ways(self, chosen: tuple[int, ...]) -> dict[float, Way]:
        """Every value that these few terms reach."""
        if chosen not in self._ways:
            found = self._ways.setdefault(chosen, {})
            for way in self._built(chosen):
                value = round(way.value, 9)
                if self._is_neat(value) and (value not in found or way.cost < found[value].cost):
                    found[value] = way
        return self._ways[chosen]

    def _built(self, chosen: tuple[int, ...]) -> Iterator[Way]:
        if len(chosen) == 1:
            term = self.terms[chosen[0]]
            given = term.given
            is_share = given.value < 1 and not (given.unit and isinstance(given.expr, Num))
            label = "$" if given.unit in MONEY else "%" if is_share else given.label
            is_measure = given.unit not in ("", "%", FACTOR, *MONEY)
            yield Way(
                0, float(given.value), label, given.expr, term.scales, is_measure, term.priced
            )
        for first, second, cost in _splits(chosen):
            for a in self.ways(first).values():
                for b in self.ways(second).values():
                    self.trials += 1
                    yield self._joined("+", a, b, a.value + b.value, cost)
                    yield self._joined("*", a, b, a.value * b.value, cost)
                    for x, y in (a, b), (b, a):
                        if x.value > y.value:
                            yield self._joined("-", x, y, x.value - y.value, cost)
                        if self._is_neat(x.value / y.value):
                            yield self._joined("÷", x, y, x.value / y.value, cost)

    def _reach(self, chosen: tuple[int, ...], goal: float, limit: float) -> Way | None:
        """The cheapest way to `goal`, working back from it where there are too many to list."""
        if len(chosen) <= 2 or chosen in self._ways:
            return self.ways(chosen).get(round(goal, 9))
        best = None
        for first, second, cost in _splits(chosen):
            few, many = sorted((first, second), key=len)
            for a in self.ways(few).values():
                self.trials += 1
                spare = limit - cost - a.cost
                for op, needed, leads in _undone(goal, a.value):
                    left = spare - (_CUED if a.label == FACTOR else self.price[op])
                    left += _ALIKE * (op in "+-")
                    if left <= _CUED * (len(many) - 1) or not self._is_neat(needed):
                        continue
                    if self.trials <= MAX_TRIALS and (b := self._reach(many, needed, left)):
                        in_order = few is first if leads is None else leads
                        way = self._joined(op, *((a, b) if in_order else (b, a)), goal, cost)
                        if way.cost < limit:
                            best, limit = way, way.cost
        return best

    def _is_neat(self, value: float) -> bool:
        scaled = value * self.grain
        return 1e-6 < value < 1e12 and abs(scaled - round(scaled)) < 1e-6

    def _joined(self, op: Operator, a: Way, b: Way, value: float, cost: float) -> Way:
        """Adding unlike things, or multiplying like ones, makes a calculation less likely."""
        has_money = "$" in (a.label, b.label)
        alike = a.label == b.label != "" or (
            _CONVERTED in (a.label, b.label) and op in "+-" and not has_money
        )
        if op in "*÷" and 1 in (a.value, b.value) and not {FACTOR, "$"} & {a.label, b.label}:
            cost += 3
        if op == "÷" and a.value == b.value:
            cost += 3
        if FACTOR in (a.label, b.label):
            label = "$" if has_money else _CONVERTED
            cost += 6 if op in "+-" or (op, a.label) == ("÷", FACTOR) else _CUED - self.price[op]
            cost -= a.is_measure or b.is_measure
        elif op in "+-":
            label = a.label if alike else "$" if has_money else ""
            clash = has_money or "%" in (a.label, b.label)
            is_mismatch = (a.is_measure or b.is_measure) and a.label and b.label
            cost += -_ALIKE if alike else 5 if clash else 2.5 if is_mismatch else 0.5
            cost += 3.5 * (a.scales != b.scales)
        elif op == "*":
            label = "$" if has_money else "%" if alike and a.label == "%" else ""
            if not label and a.scales != b.scales:
                label = (a.label if a.scales else b.label).strip("%")
            price, count = (a, b) if a.label == "$" else (b, a)
            is_its_price = len(count.label) > 2 and count.label[:4] in price.priced
            cost += 0.8 * (has_money and not is_its_price and not price.scales)
            cost += (6 if has_money else 1.5 * (label != "%")) * alike
        else:
            label = a.label if a.label == "$" and not alike else ""
            cost += 3 * (b.label == "$" and not alike) + (value < 1) + (b.label == "%") / 2
        return Way(a.cost + b.cost + cost + self.price[op], value, label, (op, a, b))


def _splits(chosen: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], tuple[int, ...], float]]:
    """Two groups of the terms. Numbers that stand together in a story tend to go together."""
    for at in range(1, len(chosen)):
        yield chosen[:at], chosen[at:], 0.1 * (at < len(chosen) - 1)
    for size in (1, 2) if len(chosen) <= 4 else ():
        for inner in combinations(chosen[1:], size):
            if inner != chosen[-size:]:
                yield tuple(index for index in chosen if index not in inner), inner, 0.8


def _undone(goal: float, known: float) -> tuple[tuple[Operator, float, bool | None], ...]:
    """Each operation, what its other operand must be, and whether the known one comes first."""
    return (
        ("+", goal - known, None),
        ("*", goal / known, None),
        ("-", known - goal, True),
        ("-", goal + known, False),
        ("÷", known / goal, True),
        ("÷", goal * known, False),
    )
