"""Phrases that state a condition on a pair or a list of numbers."""

import math
import re
from collections.abc import Callable
from functools import partial

from misstep.maths import shapes
from misstep.maths.answers import Answer, Several
from misstep.maths.clauses import ITEM, Phrase, Test, Wording, phrase, quantity_of
from misstep.maths.tree import MathsError
from misstep.maths.values import Value, close, value_of

PHRASES: list[Phrase] = []
_phrase = partial(phrase, table=PHRASES)
_Match = re.Match[str]


@_phrase(
    rf"factor pairs? (?:of|for) {ITEM}"
    rf"|(?:product (?:of|is)|multipl\w+ (?:together )?to(?: make| give)?) {ITEM}(?! and #)"
)
def _product(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda values: close(math.prod(values), stem.values(match[0])[0]))


@_phrase(
    rf"(?:(?:sum|total) (?:of|is|to)|adds? (?:up |together )?to(?: make| give)?) {ITEM}(?! and #)"
)
def _sum(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda values: close(sum(values), stem.values(match[0])[0]))


@_phrase(rf"(?:difference (?:of|is)|differ by) {ITEM}(?! and #)")
def _difference(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda v: close(max(v) - min(v), stem.values(match[0])[0]))


@_phrase(
    rf"(hcf|gcf|gcd|(?:highest|greatest) common \w+|lcm|(?:lowest|least) common \w+) "
    rf"(?:of|is) {ITEM}(?!,| and #)"
)
def _common(match: _Match, stem: Wording) -> Test:
    combine = math.lcm if match[1][0] == "l" else math.gcd
    return _of_list(stem, lambda v: combine(*map(int, v)) == stem.values(match[0])[0])


@_phrase(rf"\b(mean|median|range|average) (?:of|is) {ITEM}(?!,| and #)")
def _statistic(match: _Match, stem: Wording) -> Test:
    def statistic(values: list[Value]) -> Value:
        ordered, middle = sorted(values), len(values) // 2
        if match[1] == "median":
            return (ordered[middle] + ordered[~middle]) / 2
        return ordered[-1] - ordered[0] if match[1] == "range" else sum(values) / len(values)

    return _of_list(stem, lambda values: close(statistic(values), stem.values(match[0])[0]))


@_phrase(rf"\bmode (?:of|is) {ITEM}(?!\d|,| and #)")
def _mode(match: _Match, stem: Wording) -> Test:
    (mode,) = stem.values(match[0])
    return _of_list(stem, lambda v: 1 < v.count(mode) == max(map(v.count, v)))


@_phrase(rf"{ITEM} (?:lies?|falls?|is|be) between(?! #)|between (?:which|what)[^#]{{0,200}}{ITEM}")
def _brackets(match: _Match, stem: Wording) -> Test:
    (inside,) = stem.values(match[0])
    gap = 1 if "consecutive" in stem.text else math.inf
    return _of_list(stem, lambda v: min(v) < inside < max(v) and max(v) - min(v) <= gap)


@_phrase(
    r"(?P<up>ascending|increasing|(?:smallest|least|lowest) to \w+|starting with the smallest)"
    r"|descending|decreasing|(?:largest|greatest|biggest|highest) to \w+"
)
def _order(match: _Match, stem: Wording) -> Test:
    if stem.maths or stem.has_picture:
        raise MathsError("The stem gives the values to put in order.")
    return _of_list(stem, lambda values: values == sorted(values, reverse=not match["up"]))


@_phrase(r"complementary|supplementary")
def _angle_pair(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda values: sum(values) == (90 if match[0][0] == "c" else 180))


def _of_list(stem: Wording, test: Callable[[list[Value]], bool]) -> Test:
    def passes(answer: Answer) -> bool:
        if isinstance(answer, Several):
            return test([stem.value(item) for item in answer.items])
        if len(factors := shapes.parts(quantity_of(answer).expr, "*")) == 2:
            return test([value_of(factor) for factor in factors])
        raise MathsError("The answer is not a list.")

    return passes
