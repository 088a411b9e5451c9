"""Mistakes with the signs and the ends of inequalities."""

import math
from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Answer, Relation, Several, Var, lowest_terms, num, show
from misstep.maths.solving import TURNED, relations
from misstep.mistakes import Slip, mistake
from misstep.tasks import exact
from misstep.tasks.moves import Signs
from misstep.tasks.plane import number_in
from misstep.tasks.solve import Solve
from misstep.tasks.terms import coefficients, polynomial, terms_of, written

_STRICTNESS = str.maketrans("<>≤≥", "≤≥<>")
_OPPOSITE = str.maketrans("<>≤≥", "≥≤><")


def _resigned(statement: Answer, table: dict[int, int]) -> Answer:
    changed = [
        replace(one, signs=tuple(sign.translate(table) for sign in one.signs))
        for one in relations(statement)
    ]
    return (
        replace(statement, items=tuple(changed)) if isinstance(statement, Several) else changed[0]
    )


@mistake(
    "Confuses the signs for less than and greater than",
    "The wide end of the sign faces the greater side. Test a value to check it.",
    id="inequalities.wrong_direction",
    prior=0.75,
    variants={"both": 0.8, "solved": 0.4, "ends": 0.4},
    example=("Write an inequality for: w is at least 12", "w ≤ 12"),
)
def wrong_direction(step: Signs) -> Iterator[Slip]:
    if isinstance(step.statement, Relation) and len(step.statement.signs) == 1:
        yield step.gives(_resigned(step.statement, TURNED))
        yield step.gives(_resigned(step.statement, _OPPOSITE), "solved" if step.solved else "both")
    elif isinstance(step.statement, Relation) and not step.solved:
        yield step.gives(_resigned(step.statement, TURNED), "ends")


@mistake(
    "Confuses including an end value with leaving it out",
    "With ≤ and ≥ the end value is included. With < and > it is not.",
    id="inequalities.wrong_strictness",
    prior=0.62,
    variants={"one end": 0.9, "solved": 0.4},
    example=("Write an inequality for: w is at least 12", "w > 12"),
)
def wrong_strictness(step: Signs) -> Iterator[Slip]:
    statement = step.statement
    yield step.gives(_resigned(statement, _STRICTNESS), "solved" * step.solved)
    if isinstance(statement, Relation) and len(statement.signs) == 2:
        low, high = statement.signs
        for signs in (low.translate(_STRICTNESS), high), (low, high.translate(_STRICTNESS)):
            yield step.gives(
                replace(statement, signs=signs), "solved" if step.solved else "one end"
            )


@mistake(
    "Writes an equals sign for an inequality",
    "An inequality is true for a whole range of values, so it keeps its inequality sign.",
    id="inequalities.equals_sign",
    prior=0.4,
    variants={"solved": 0.4},
    example=("Write an inequality for: w is more than 12", "w = 12"),
)
def equals_sign(step: Signs) -> Iterator[Slip]:
    if isinstance(step.statement, Relation) and len(step.statement.signs) == 1:
        yield step.gives(replace(step.statement, signs=("=",)), "solved" * step.solved)


@mistake(
    "Confuses the values between two ends with those outside them",
    "Test one value between the two ends, and one outside them, in the question.",
    id="inequalities.wrong_region",
    prior=0.8,
    variants={"one end": 0.6, "inwards": 0.55, "linear": 0.15},
    example=("Solve x^2 < 25", "x < -5 or x > 5"),
)
def wrong_region(step: Signs) -> Iterator[Slip]:
    match step.statement:
        case Relation((low, Var() as x, high), (a, b)):
            below, above = Relation((x, low), (a,)), Relation((x, high), (b.translate(TURNED),))
            yield step.gives(Several((below, above), "or"), "linear" * (not step.curved))
            yield step.gives(Relation((x, high), (b,)), "one end" if step.curved else "linear")
        case Several((Relation((x, low), (a,)), Relation((_, high), (b,)) as above)) if (
            "=" not in a + b
        ):
            yield step.gives(Relation((low, x, high), (a, b.translate(TURNED))))
            yield step.gives(above, "one end")
            yield step.gives(_resigned(step.statement, TURNED), "inwards")


@mistake(
    "Finds the wrong ends for a quadratic inequality",
    "Find where the two sides are equal first: solve the equation, with care over signs and roots.",
    id="inequalities.wrong_critical_values",
    prior=0.5,
    example=("Solve x^2 - x - 6 < 0", "-3 < x < 2"),
)
def wrong_critical_values(task: Solve) -> Iterator[Slip]:
    if (q := task.quadratic) and not task.is_equation:
        sizes = (q.a, -q.b, q.c) if q.b else (q.a, q.b, -(q.c**2) / q.a / 4)
        wrong = Relation((written(polynomial(task.letter, *sizes)), num(0)), task.relation.signs)
        how = "The ends are given the wrong signs" if q.b else "The number is halved, not rooted"
        if slip := task.continuing(wrong, Slip(note=how)):
            yield slip


@mistake(
    "Does not undo the same operation correctly in all three parts of an inequality",
    "Do the same inverse operation to the left, the middle and the right.",
    id="inequalities.uneven_ends",
    prior=0.55,
    variants={"repeated": 0.9, "undivided": 0.9, "order": 0.7, "one end": 0.8},
    example=("Solve 5 < 2x + 3 < 11", "2 < x < 8"),
)
def uneven_ends(task: Solve) -> Iterator[Slip]:
    if len(task.relation.sides) != 3:
        return
    first, middle, last = task.relation.sides
    low, high, sizes = exact(first), exact(last), coefficients(terms_of(middle), task.letter, 1)
    if low is None or high is None or not sizes or not sizes[0]:
        return
    m, c = sizes
    moved, by = (f"{show(lowest_terms(abs(c)))} is", show(lowest_terms(m)))
    done, undone = ("subtracted", "added") if c > 0 else ("added", "subtracted")
    ways = {
        "one end": (low, (high - c) / m, "The left end is left as it is"),
        "one side": (low / m, (high - c) / m, f"{moved} not {done} at the left end"),
        "repeated": ((low + c) / m, (high + c) / m, f"{moved} {undone} at each end"),
        "undivided": (low - c, high - c, f"The ends are not divided by {by}"),
        "order": (low / m - c, high / m - c, f"The ends are divided by {by} before {moved} {done}"),
        "subtracted": (low - m, high - m, f"{by} is subtracted at each end"),
    }
    for variant, (a, b, how) in ways.items():
        is_turned = m < 0 and variant != "undivided"
        signs = task.relation.signs[:: -1 if is_turned else 1]
        ends = [lowest_terms(end) for end in (a, b)][:: -1 if is_turned else 1]
        is_empty = (b - a) * (high - low) * (-1 if is_turned else 1) <= 0
        if is_empty or (variant == "subtracted" and (c or m <= 1)):
            continue
        wrong = Relation((ends[0], Var(task.letter), ends[1]), signs)
        if slip := task.continuing(wrong, Slip(note=how, variant=variant)):
            yield slip


@mistake(
    "Does not count zero or the negative numbers as integers",
    "The integers are all the whole numbers: the negative ones, zero and the positive ones.",
    id="inequalities.skips_integers",
    prior=0.4,
    variants={"negative": 0.6},
    example=("List the integers for which -3 < w < 3", "-2, -1, 0, 1, 2", "-2, -1, 1, 2"),
)
def skips_integers(task: Solve) -> Iterator[Slip]:
    right = task.solution and task.solution.answer
    if task.asks == "integers" and isinstance(right, Several):
        for lost, least in ("zero", -math.inf), ("negative", 0):
            sizes = ((item, number_in(item) or 0) for item in right.items)
            kept = tuple(item for item, n in sizes if n >= least and (n or lost != "zero"))
            if len(kept) > 1:
                yield Slip(Several(kept), None, f"What is {lost} is not counted", lost)


@mistake(
    "Picks a whole number from the wrong side of an inequality's end value",
    "Solve the inequality, and then test the whole numbers on each side of its end value.",
    id="inequalities.wrong_side_of_the_end",
    prior=0.7,
    variants={"2": 0.6, "inside": 0.6},
    example=("What is the smallest integer n such that 2n + 1 > 8?", "3"),
)
def wrong_side_of_the_end(task: Solve) -> Iterator[Slip]:
    right = task.solution and task.solution.answer
    if not task.is_equation and task.asks in ("greatest", "least") and isinstance(right, int):
        out = 1 if task.asks == "greatest" else -1
        for by, variant in (out, ""), (2 * out, "2"), (-out, "inside"):
            yield Slip(right + by, None, f"The range is taken to end at {right + by}", variant)
