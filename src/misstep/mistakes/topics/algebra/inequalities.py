"""Inequalities that are read from words or a diagram, have two ends, or are quadratic."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import Relation, Several, Var, show
from misstep.maths.solving import TURNED, holds
from misstep.maths.solving import relations as relations_in
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, Checked
from misstep.mistakes.rules import last_resort
from misstep.mistakes.topics.algebra._algebra import (
    STRICTNESS,
    figure,
    filled,
    key_values,
    letters,
    relations,
)
from misstep.mistakes.topics.algebra._balance import Line, solution
from misstep.mistakes.topics.algebra._terms import coefficients
from misstep.mistakes.topics.algebra.writing_expressions import Writing

_SIGNS = set("<>≤≥")
_WRITTEN = re.compile(r"\\[lg]eq?(?:slant)?(?![a-z])|[<>]=?|[≤≥]")


@dataclass(frozen=True)
class Stated(Checked):
    """An inequality, or two, to be written down."""

    pieces: Sequence[Relation]

    def signed(self, signs: Sequence[str], how: str, variant: str = "") -> Slip:
        """The key with other signs in it."""
        latex = {"≤": r"\leq ", "≥": r"\geq "} if "\\" in self.problem.key else {}
        new = iter(signs)
        text = _WRITTEN.sub(lambda _: latex.get(sign := next(new, "="), sign), self.problem.key)
        return Slip(text, None, how, variant)

    def parts(self) -> Iterator[Writing]:
        first = self.pieces[0]
        if type(self) is Stated and not relations(self.problem) and len(self.signs) == 1:
            yield Writing(self.problem, first)

    @property
    def signs(self) -> list[str]:
        return [sign for relation in self.pieces for sign in relation.signs]


class QuadraticInequality(Stated):
    """Its solution lies between two critical values, or outside them."""


@dataclass(frozen=True)
class TwoEnded(Stated):
    """low < ax + b < high."""

    ends: tuple[Fraction, Fraction]
    a: Fraction
    b: Fraction

    def solve(self) -> str:
        return filled(self.problem, *sorted((end - self.b) / self.a for end in self.ends))


@dataclass(frozen=True)
class Integers(Checked):
    """The whole numbers between two ends, or the one that is nearest to an end."""

    values: Sequence[Fraction]

    def listing(
        self, values: Sequence[Fraction | int], how: str, variant: str = ""
    ) -> Iterator[Slip]:
        key = self.problem.key
        numbers = list(re.finditer(r"-? ?\d+", key))
        if values and list(values) != list(self.values) and key.count(r"\(") < 2:
            listed = (", " if ", " in key else ",").join(map(str, values))
            text = key[: numbers[0].start()] + listed + key[numbers[-1].end() :]
            yield Slip(text, None, how, variant)


def _inequalities(problem: Problem) -> list[Relation]:
    return [relation for relation in relations(problem) if relation.signs[-1] in _SIGNS]


def _key(problem: Problem) -> tuple[Relation, ...]:
    parts = relations_in(problem.answer)
    is_inequality = all(set(r.signs) <= _SIGNS and letters(*r.sides) for r in parts)
    return parts if is_inequality else ()


@reader
def to_solve(problem: Problem) -> Iterator[Task]:
    for stated in _inequalities(problem)[:3]:
        *_, left, right = stated.sides
        letter = min(letters(*stated.sides))
        if key := _key(problem):
            ends = exact(stated.sides[0]), exact(right)
            if len(stated.sides) == 3 and ends[0] is not None and ends[1] is not None:
                if (sizes := coefficients(left, letter, 1)) and sizes[0]:
                    yield TwoEnded(problem, key, (ends[0], ends[1]), *sizes)
            elif len(key_values(problem)) == 2 and any(
                (coefficients(left - right, letter, 2) or [])[:1]
            ):
                yield QuadraticInequality(problem, key)
        elif problem.says("integer|whole number") and not problem.says(NEGATED):
            yield from _integers(problem, stated, letter)


def _integers(problem: Problem, stated: Relation, letter: str) -> Iterator[Integers]:
    values = key_values(problem)
    if not values or len(letters(*stated.sides)) > 1 or any(v.denominator > 1 for v in values):
        return
    if max(values) - min(values) >= len(values):
        return  # The key picks out some of them, and does not list them all.
    outside = [holds(stated, {letter: v}) for v in (min(values) - 1, max(values) + 1)]
    is_asked = len(values) > 1 or problem.says("largest|smallest|greatest|least|lowest|highest")
    if is_asked and all(holds(stated, {letter: v}) for v in values) and not all(outside):
        yield Integers(problem, values)


@last_resort
def to_write(problem: Problem) -> Iterator[Stated]:
    if not (key := _key(problem)) or problem.judge.open_ended:
        return
    if not problem.says(NEGATED + "|true|correct statement|error interval|bound|round"):
        yield Stated(problem, key)


@mistake(
    "Confuses the signs for less than and greater than",
    "The wide end of the sign is next to the larger amount.",
    prior=0.75,
    variants={"and strictness": 0.75, "two": 0.35},
    example=("Write 'w is at least 12' as an inequality", "w ≥ 12", "w ≤ 12"),
)
def wrong_direction(task: Stated) -> Iterator[Slip]:
    turned = [sign.translate(TURNED) for sign in task.signs]
    is_pair = len(turned) > 1 and not isinstance(task, QuadraticInequality)
    yield task.signed(turned, "The direction is reversed", "two" * is_pair)
    if len(turned) == 1:
        both = [turned[0].translate(STRICTNESS)]
        yield task.signed(both, "The direction and the end point are both wrong", "and strictness")


@mistake(
    "Confuses including an end value with leaving it out",
    "A line under the sign, like a filled circle, means that the end value is included.",
    prior=0.7,
    variants={"one": 0.8, "solved": 0.25},
    example=("Write 'w is at least 12' as an inequality", "w ≥ 12", "w > 12"),
)
def wrong_strictness(task: Stated) -> Iterator[Slip]:
    solved = "solved" * (type(task) is not Stated)
    other = [sign.translate(STRICTNESS) for sign in task.signs]
    yield task.signed(other, "Including and excluding are swapped", solved)
    if len(other) == 2 and not solved:
        for signs in (other[0], task.signs[1]), (task.signs[0], other[1]):
            yield task.signed(signs, "One end is the wrong kind", "one")


@mistake(
    "Writes an equals sign for an inequality",
    "Many values are possible here, so an inequality sign is needed.",
    prior=0.25,
    example=("Write 'w is more than 12' as an inequality", "w > 12", "w = 12"),
)
def equals_sign(task: Stated) -> Iterator[Slip]:
    if len(task.signs) == 1:
        yield task.signed("=", "Only the end value is given")


@mistake(
    "Does not do the same to all three parts of an inequality",
    "Whatever you do to the middle, do to both ends, using inverse operations in the right order.",
    prior=0.45,
    variants={"same": 0.9, "order": 0.6, "stopped": 0.7},
    example=("Solve 5 < 2x + 3 < 11", "1 < x < 4", "5 < x < 4"),
)
def uneven_ends(task: TwoEnded) -> Iterator[Slip]:
    a, b, (low, high) = task.a, task.b, task.ends
    for ends, how, variant in (
        ([low, (high - b) / a], "The left end is left alone", ""),
        ([low / a, (high - b) / a], f"{b} is taken from the right end only", ""),
        ([(low + b) / a, (high + b) / a], f"{b} is added, not taken away", "same"),
        ([low / a - b, high / a - b], "The dividing is done first", "order"),
        ([low - b, high - b], f"Nothing is divided by {a}", "stopped"),
        ([low * a + b, high * a + b], "No inverses are used", "order"),
    ):
        if ends != key_values(task.problem):
            yield Slip(filled(task.problem, *ends), None, how, variant)


@mistake(
    "Chooses the wrong region for a quadratic inequality",
    "Sketch the curve. It is below the axis between the critical values and above it outside them.",
    prior=0.8,
    variants={"one": 0.6, "signs": 0.45},
    example=("Solve x^2 < 25", "-5 < x < 5", "x < -5 or x > 5"),
)
def wrong_region(task: QuadraticInequality) -> Iterator[Slip]:
    problem = task.problem
    values = sorted(key_values(problem))
    low, high = (figure(value, problem) for value in values)
    x = Var(min(letters(*task.pieces[0].sides)))
    less, more = ("<", ">") if task.signs[0] in "<>" else ("≤", "≥")
    is_between = len(task.pieces) == 1
    outside = Several((Relation((x, low), (less,)), Relation((x, high), (more,))), "or")
    other = outside if is_between else Relation((low, x, high), (less, less))
    text = problem.style.write(other)
    if r"\{" in problem.key:
        sets = (rf"\{{{show(part, latex=True)}\}}" for part in relations_in(other))
        text = r"\( " + r" \cup ".join(sets) + r" \)"
    yield Slip(text, None, "The other region is chosen")
    half = Relation((x, high), (less if is_between else more,))
    yield Slip(half, None, "The lower critical value is forgotten", "one")
    if sum(values):
        mirrored = [-value for value in reversed(key_values(problem))]
        yield Slip(
            filled(problem, *mirrored), None, "The critical values have the wrong signs", "signs"
        )


@mistake(
    "Includes or leaves out the wrong end when listing integers",
    "Check each end. It is included only when its sign has a line underneath.",
    prior=0.6,
    variants={"both": 0.8, "zero": 0.25},
    example=("List the integers that satisfy -1 < n ≤ 3", "0, 1, 2, 3", "-1, 0, 1, 2, 3"),
)
def wrong_ends(task: Integers) -> Iterator[Slip]:
    values = sorted(task.values)
    stated = _inequalities(task.problem)[0]
    if len(values) == 1:
        for step in 1, -1:
            yield Slip(values[0] + step, None, "The end value is misjudged")
    elif len(values) < 20 and len(stated.signs) == 2:
        start, stop = int(values[0]), int(values[-1]) + 1
        down, up = (1 if sign in "<>" else -1 for sign in stated.signs)
        yield from task.listing(range(start - down, stop), "The lower end is misread")
        yield from task.listing(range(start, stop + up), "The upper end is misread")
        yield from task.listing(range(start - down, stop + up), "Both ends are misread", "both")
        yield from task.listing([v for v in values if v], "Zero is left out", "zero")


@dataclass(frozen=True)
class Satisfying(Checked):
    """The key is one of the many values that satisfy an inequality."""

    line: Line


@reader
def one_value(problem: Problem) -> Iterator[Satisfying]:
    if problem.value is not None and problem.says("which") and not problem.says(NEGATED):
        for stated in _inequalities(problem)[:1]:
            names = letters(*stated.sides)
            if len(names) == len(stated.signs) == 1 and holds(stated, {min(names): problem.value}):
                yield Satisfying(
                    problem, Line(stated.sides[0], stated.sides[1], min(names), stated.signs[0])
                )


@mistake(
    "Accepts a value at, or on the wrong side of, the end of an inequality",
    "Put the value into the inequality and check it. Negatives further from zero are smaller.",
    prior=0.45,
    variants={"end": 1.8},
    example=("Which value satisfies x > -6?", "-5", "-6"),
)
def wrong_side(task: Satisfying) -> Iterator[Slip]:
    if (end := solution(task.line)) and (edge := exact(end.right)) is not None:
        for value in (edge + step for step in (0, 1, -1, 2, -2)):
            if not holds(task.line.relation, {end.letter: value}):
                note = f"{value} is accepted although {show(end.neat().relation)}"
                yield Slip(value, None, note, "end" * (value == edge))


@mistake(
    "Confuses the letters for a region beside a horizontal or a vertical line",
    "Above or below a horizontal line, compare y. Left or right of a vertical line, compare x.",
    prior=0.6,
    example=("Which inequality describes the region above the line y = 3?", "y > 3", "x > 3"),
)
def wrong_letter(task: Stated) -> Iterator[Slip]:
    match task.pieces:
        case [Relation((Var("x" | "y" as name), edge), signs)] if task.problem.says("region|shad"):
            if exact(edge) is not None:
                other = Var("y" if name == "x" else "x")
                yield Slip(Relation((other, edge), signs), None, "The letters are swapped")
