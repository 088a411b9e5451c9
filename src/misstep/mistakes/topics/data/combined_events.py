"""Complements, pairs of events, and counting outcomes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from misstep.maths import (
    Expr,
    Num,
    Op,
    evaluate,
    fraction,
    is_literal,
    num,
    show,
    unbracketed,
)
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import givens, top_and_bottom
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied, as_measurements
from misstep.mistakes.topics.measures._measures import LESS_USUAL

_TWICE = r"both|twice|two |second|then|at least|three |and a |together|same|replac|each"
_TWO_THROWS = (
    r"both|twice|two (?:fair )?(?:dice|coins|spin)|(?:coin|spin|\bdi).* and .*(?:coin|\bdi|cube)"
)
_KIT = {r"\bdi(?:c?e)\b|number cube": 6, "coin": 2, r"deck|pack of|playing card": 52, "week": 7}
_SPINNER = re.compile(r"(?:1 (?:-|to) |\b(?=\d+.(?:sided|equal)))([1-9]\d?)")
_COUNTING = r"choice|choose|outcomes|combinations|outfits|expect|probabilit|different.*possible"


@dataclass(frozen=True)
class Events(Applied):
    """Probabilities `p` and `q`, or counts `a` and `b` of two kinds of thing, combined."""

    formulae: ClassVar = {
        "not": Formula("1-p"),
        "rest": Formula("1-(p+q)"),
        "rest_of_three": Formula("1-(p+q+r)"),
        "twice": Formula("p×p", _TWICE),
        "both": Formula("p×q"),
        "either": Formula("p+q", r"\bor\b"),
        "neither": Formula("(1-p)×(1-q)"),
        "never": Formula("(1-p)×(1-p)", _TWICE),
        "one_only": Formula("p×(1-q)"),
        "at_least_one": Formula("1-(1-p)×(1-q)"),
    }

    def finish(self, slip: Slip) -> Slip | None:
        """Keep a product's denominator where the key has not been cancelled either."""
        done, key = super().finish(slip), top_and_bottom(self.problem.expr)
        parts = _uncancelled(done.calculation) if done and done.calculation else None
        if done and parts and parts[1] > 1 and key and _uncancelled(self.expr) == key:
            return replace(done, answer=fraction(*parts))
        return done

    def filled(self, text: str, **changes: Expr) -> Expr:
        """With each draw as one fraction, as it stands on a tree diagram."""
        return _as_fractions(super().filled(text, **changes))


class Draws(Events):
    """Two things are taken from `a` of one kind and `b` of the rest."""

    formulae: ClassVar = {
        "both": Formula("a÷(a+b)×((a-1)÷(a+b-1))", _TWICE),
        "both_replaced": Formula("a÷(a+b)×(a÷(a+b))", _TWICE),
        "in_order": Formula("a÷(a+b)×(b÷(a+b-1))", _TWICE),
        "in_order_replaced": Formula("a÷(a+b)×(b÷(a+b))", _TWICE),
        "one_of_each": Formula("2×(a÷(a+b))×(b÷(a+b-1))", _TWICE),
        "at_least_one": Formula("1-b÷(a+b)×((b-1)÷(a+b-1))", "at least"),
        "second_same": Formula("(a-1)÷(a+b-1)", "second|next|another|again"),
        "second_other": Formula("a÷(a+b-1)", "second|next|another|again"),
    }


class Outcomes(Applied):
    """A count: of the outcomes of several choices, or of the times that an event is expected."""

    formulae: ClassVar = {
        "expected": Formula("p×c", "expect|estimate|predict"),
        "expected_of_sides": Formula("c÷a", "expect|estimate|predict"),
        "three_draws": Formula("(a+b)×(a+b-1)×(a+b-2)", "denominator"),
        "two_draws": Formula("(a+b)×(a+b-1)", "denominator"),
        "three_choices": Formula("a×b×c", "outcomes|combinations|different|ways|possible"),
        "two_choices": Formula("a×b", "outcomes|combinations|different|ways|possible"),
    }


def _as_fractions(expr: Expr) -> Expr:
    match unbracketed(expr):
        case Op("÷" | "/", (top, bottom)) if "/" not in show(top) and "÷" not in show(top):
            return fraction(evaluate(top), evaluate(bottom))
        case Op(op, args) if not is_literal(expr):
            return Op(op, tuple(map(_as_fractions, args)))
    return expr


def _uncancelled(expr: Expr) -> tuple[int, int] | None:
    """The numerator and denominator that a student gets by working with no cancelling."""
    if isinstance(expr, Op) and expr.op == "()":
        return _uncancelled(expr.args[0])
    if not isinstance(expr, Op):
        return (int(expr.value), 1) if isinstance(expr, Num) and not expr.places else None
    left, right = _uncancelled(expr.args[0]), _uncancelled(expr.args[-1])
    if not left or not right or expr.op not in ("+", "-", "*", "÷", "/"):
        return None
    (a, b), (c, d) = left, right[:: -1 if expr.op in "÷/" else 1]
    if expr.op not in "+-":
        return a * c, b * d
    c = -c if expr.op == "-" else c
    return (a + c, b) if b == d else (a * d + c * b, b * d)


def group_sizes(problem: Problem) -> list[int]:
    """The sizes of the groups, each once though the alt text repeats them."""
    if problem.says("letter") and (word := re.search(r"\b[A-Z]{4,20}\b", problem.text)):
        return list(Counter(word[0]).values())
    stated = [g for g in givens(problem) if g.value.denominator == 1 and g.value > 0 and g.noun]
    stated = [g for g in stated if not problem.lower[g.start].isalpha()] or stated
    return [int(value) for value, _ in dict.fromkeys((g.value, g.noun) for g in stated)][:6]


def _throws(problem: Problem) -> list[int]:
    """The sizes of the dice, coins and spinners, twice over if there could be two alike."""
    sizes = kit_sizes(problem) + [int(size) for size in _SPINNER.findall(problem.lower)]
    return sizes * 2 if len(sizes) == 1 else sizes[:3]


def kit_sizes(problem: Problem) -> list[int]:
    return [size for cue, size in _KIT.items() if problem.says(cue)]


def combined(problem: Problem) -> Iterator[Events]:
    """The ways in which the key follows from other probabilities, or from two draws."""
    chances = [g.expr for g in givens(problem) if 0 < g.value < 1]
    if not chances and problem.says(_TWO_THROWS):
        chances = [fraction(1, size) for size in _throws(problem)]
    if chances:
        yield from applied(Events, problem, as_measurements(chances))
    counts = group_sizes(problem) if problem.says("replac|two|second|both|another") else []
    for count in counts if len(counts) > 1 else ():
        yield from applied(Draws, problem, as_measurements(map(num, (count, sum(counts) - count))))


@reader
def outcomes(problem: Problem) -> Iterator[Outcomes]:
    if (problem.value or 0) > 1 and problem.says(_COUNTING):
        numbers = [*map(num, _throws(problem)), *(g.expr for g in reversed(givens(problem)))]
        if numbers:
            yield from applied(Outcomes, problem, as_measurements(numbers))


@mistake(
    "Adds probabilities that should be multiplied, or the other way round",
    "For one event and then another, multiply. For one outcome or another, add.",
    prior=0.65,
    variants=LESS_USUAL,
    example=("P(A) = 0.3 and P(B) = 0.6, independently. Find P(A and B).", "0.18", "0.9"),
)
def adds_for_and(task: Events) -> Iterator[Slip]:
    if isinstance(task, Draws):
        if task.name.startswith(("both", "in_order")):
            yield Slip(None, task.filled(task.formula.text.replace("×", "+")), variant="second")
        return
    yield from task.instead(
        both="p+q",
        either="p×q",
        twice="p+p",
        neither="(1-p)+(1-q); 1-p×q; p×q",
        never="(1-p)+(1-p); 1-p×p",
        one_only="p+(1-q); p×q",
        at_least_one="p+q; p×q",
    )
    first, last = (top_and_bottom(task.values[at][1].expr) for at in (0, -1))
    if task.name in ("both", "twice") and first and last:
        for top, variant in (first[0] + last[0], "second"), (first[0] * last[0], "third"):
            yield Slip(fraction(top, first[1] + last[1]), None, "Adds the denominators", variant)


@mistake(
    "Does not take all the other probabilities from 1",
    "The probabilities of all the outcomes add up to 1.",
    prior=0.55,
    variants=LESS_USUAL,
    example=("The probability of rain is 0.35. Find the probability of no rain.", "0.65", "0.35"),
)
def misses_the_complement(task: Events) -> Iterator[Slip]:
    if isinstance(task, Draws):
        return
    yield from task.instead(
        rest="p+q; 1-p; 1-q", rest_of_three="p+q+r; 1-(p+q); 1-(q+r)", either="1-(p+q); p; q"
    )
    if task.name == "not":
        yield Slip(None, task.filled("p"), "Gives the probability that it does happen")
        if isinstance(p := task.filled("p"), Num) and p.places == 2:
            yield Slip(None, num("1.1") - p, "Makes both digits up to 10", "second")
        half = fraction(1, 2) if "/" in task.problem.text else Fraction(1, 2)
        yield Slip(half, None, "Takes it to be evens", "third")


@mistake(
    "Does not follow what happens to the first thing that is taken",
    "If it is put back, nothing changes. If not, there is one fewer of its kind and in all.",
    prior=0.65,
    variants=LESS_USUAL,
    example=(
        "A bag has 3 red and 4 blue beads. Two are taken. Find the probability that both are red.",
        "6/42",
        "9/49",
    ),
)
def wrong_replacement(task: Draws) -> Iterator[Slip]:
    return task.instead(
        both="a÷(a+b)×(a÷(a+b)); a÷(a+b)×((a-1)÷(a+b)); a÷(a+b)×(a÷(a+b-1))",
        both_replaced="a÷(a+b)×((a-1)÷(a+b-1)); a÷(a+b)",
        in_order="a÷(a+b)×(b÷(a+b)); a÷(a+b)×((b-1)÷(a+b-1))",
        in_order_replaced="a÷(a+b)×(b÷(a+b-1))",
        one_of_each="2×(a÷(a+b))×(b÷(a+b))",
        at_least_one="1-b÷(a+b)×(b÷(a+b))",
        second_same="a÷(a+b); (a-1)÷(a+b); a÷(a+b-1)",
        second_other="a÷(a+b); (a-1)÷(a+b-1); (a-1)÷(a+b)",
    )


@mistake(
    "Uses the wrong branches of a tree diagram",
    "List every pair of results that fits the question, and add their probabilities.",
    prior=0.55,
    variants=LESS_USUAL,
    example=(
        "A bag has 3 red and 4 blue beads. Two are taken. Find the probability of one of each.",
        "24/42",
        "12/42",
    ),
)
def wrong_branches(task: Draws) -> Iterator[Slip]:
    one_way = "a÷(a+b)×(b÷(a+b-1))"
    return task.instead(
        one_of_each=one_way,
        in_order=f"2×({one_way})",
        at_least_one=f"2×({one_way}); a÷(a+b)×((a-1)÷(a+b-1)); b÷(a+b)×((b-1)÷(a+b-1))",
    )


@mistake(
    "Does not multiply the right numbers of choices",
    "Count the choices that there are at each stage, and multiply them together.",
    prior=0.75,
    variants=LESS_USUAL,
    example=("How many different outfits come from a choice of 4 hats and 6 coats?", "24", "10"),
)
def adds_choices(task: Outcomes) -> Iterator[Slip]:
    return task.instead(
        two_choices="a+b; a; b",
        three_choices="a+b+c; a×b+c; a×b",
        three_draws="(a+b)^3; (a+b)+(a+b-1)+(a+b-2); a+b",
        two_draws="(a+b)^2; (a+b)+(a+b-1); a+b",
    )


@mistake(
    "Does not find the right share of the trials",
    "Multiply the probability of the event by the number of trials.",
    prior=0.45,
    variants=LESS_USUAL,
    example=("The chance of a win is 0.2. How many wins are expected in 60 games?", "12", "48"),
)
def wrong_expectation(task: Outcomes) -> Iterator[Slip]:
    return task.instead(expected="(1-p)×c; c÷2; c÷p", expected_of_sides="c÷2; a; c-c÷a")


@mistake(
    "Gives the probability of only one of the two events",
    "Both things have to happen, so multiply their probabilities.",
    prior=0.35,
    example=("A coin is flipped twice. Find the probability of two tails.", "1/4", "1/2"),
)
def one_event(task: Events) -> Iterator[Slip]:
    if not isinstance(task, Draws):
        yield from task.instead(twice="p", both="p; q", never="1-p")
