"""The order of operations. A wrong order is the same symbols, grouped by other rules."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, Operator, show, unbracketed
from misstep.mistakes import mistake
from misstep.tasks import Calculation, Slip, exact
from misstep.tasks.calculation import fraction_forms, is_tidy
from misstep.tasks.chains import RIGHT, Ranks, chain, grouped, regrouped

_LEVEL: Ranks = dict.fromkeys(RIGHT, 0)


def _if_new(task: Calculation, wrong: Expr, variant: str = "") -> Iterator[Slip]:
    """Teachers pick numbers that make the wrong orders they have in mind come out neatly."""
    value = exact(wrong)
    if task.value is None or value is None:
        yield from [Slip(calculation=wrong, variant=variant)] * (value != task.value)
    elif value != task.value and (
        is_tidy(value) or not is_tidy(task.value) or fraction_forms(task.expr)
    ):
        yield Slip(calculation=wrong, variant=variant)


def _reordered(task: Calculation, ranks: Ranks, backwards: bool = False) -> Iterator[Slip]:
    """The order can be misread only where the student sees the symbols."""
    if len(task.operations) > 1 and not task.worded:
        yield from _if_new(task, regrouped(task.expr, ranks, backwards))


@mistake(
    "Works from left to right, whatever the operations",
    "Multiplication and division come before addition and subtraction, wherever they are written.",
    id="precedence.left_to_right",
    prior=0.8,
    example=("Work out 5 + 3 × 4", "32"),
)
def left_to_right(task: Calculation) -> Iterator[Slip]:
    return _reordered(task, _LEVEL)


@mistake(
    "Adds and subtracts before multiplying and dividing",
    "Unless there are brackets, multiply and divide first, and then add and subtract.",
    id="precedence.sums_first",
    prior=0.45,
    example=("Work out 5 × 3 + 4", "35"),
)
def sums_first(task: Calculation) -> Iterator[Slip]:
    return _reordered(task, {op: 1 - rank for op, rank in RIGHT.items()})


@mistake(
    "Thinks that addition always comes before subtraction",
    "Addition and subtraction have equal priority, so work through them from left to right.",
    id="precedence.addition_first",
    prior=0.6,
    example=("Work out 20 - 6 + 3", "11"),
)
def addition_first(task: Calculation) -> Iterator[Slip]:
    return _reordered(task, {**RIGHT, "-": -1})


@mistake(
    "Thinks that multiplication always comes before division",
    "Multiplication and division have equal priority, so work through them from left to right.",
    id="precedence.multiplication_first",
    prior=0.6,
    example=("Work out 36 ÷ 3 × 2", "6"),
)
def multiplication_first(task: Calculation) -> Iterator[Slip]:
    return _reordered(task, {**RIGHT, "*": 2})


@mistake(
    "Works from right to left",
    "Follow the order of operations. Steps of equal priority are done from left to right.",
    id="precedence.right_to_left",
    prior=0.3,
    example=("Work out 20 - 6 - 3", "17"),
)
def right_to_left(task: Calculation) -> Iterator[Slip]:
    return _reordered(task, _LEVEL, backwards=True) if task.drilled else iter(())


@mistake(
    "Ignores the brackets",
    "Brackets come first. Work out what is inside them before you do anything else.",
    id="precedence.ignores_brackets",
    prior=0.6,
    variants={"left-to-right": 0.6, "unwritten": 0.8},
    example=("Work out 4 × (7 - 2)", "26"),
)
def ignores_brackets(task: Calculation) -> Iterator[Slip]:
    terms, signs = chain(task.expr, through_brackets=True)
    if len(signs) < 2:
        return
    if len(terms) == len(chain(task.expr)[0]) or (task.drilled and not task.worded):
        yield from _if_new(task, grouped(terms, signs, RIGHT))
        if len(terms) > len(chain(task.expr)[0]):
            yield from _if_new(task, grouped(terms, signs, _LEVEL), "left-to-right")
        return
    for slip in _if_new(task, grouped(terms, signs, RIGHT)):
        yield Slip(
            calculation=slip.calculation,
            variant="unwritten",
            misconception="Writes the steps in a line and leaves out the brackets",
            feedback="A step that has to be done first needs brackets round it.",
        )


@mistake(
    "Forgets that a fraction bar groups what is above it and what is below it",
    "A fraction bar acts like brackets. Work out the whole top and the whole bottom, then divide.",
    id="precedence.ignores_fraction_bar",
    prior=0.45,
    variants={"first-term": 0.7, "termwise": 0.7},
    example=(r"Work out \( \frac{12+8}{4} \)", "14"),
)
def ignores_fraction_bar(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations:
        if node.op == "/":
            (top, above), (bottom, below) = (chain(unbracketed(part)) for part in node.args)
            line = grouped(top + bottom, [*above, "÷", *below], RIGHT)
            yield from _if_new(task, task.having(place, line))
            if above and len(above) == len(below):
                apart = grouped([a / b for a, b in zip(top, bottom, strict=True)], above, RIGHT)
                yield from _if_new(task, task.having(place, apart), "termwise")
            if above and not below:
                first = grouped([top[0] / bottom[0], *top[1:]], above, RIGHT)
                yield from _if_new(task, task.having(place, first), "first-term")


@mistake(
    "Does another operation before the power",
    "A power belongs only to the number that it is written on, and is worked out before the rest.",
    id="precedence.power_last",
    prior=0.7,
    example=("Work out 5 × 2^3", "1000"),
)
def power_last(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations:
        match node:
            case Op("+" | "-" | "*" | "·" | "÷" as op, (left, Op("^", (base, index)))):
                if "^" not in show(left):
                    sign: Operator = "*" if op == "·" else op
                    yield from _if_new(task, task.having(place, Op(sign, (left, base)) ** index))


mistake(
    "precedence.power_of_one_term",
    "(A ± B)^k -> A ± B^k; (A*B)^k -> A * B^k; sqrt(A ± B) -> sqrt(A) ± B",
    misconception="Applies a power or a root to only one number in the bracket",
    feedback="Work out everything inside first. The power or root applies to that whole result.",
    prior=0.35,
    example=("Work out (3 + 4)^2", "19"),
)
mistake(
    "precedence.power_of_each_term",
    "(A ± B)^k -> A^k ± B^k; root(A ± B, k) -> root(A, k) ± root(B, k)",
    misconception="Applies a power or a root to each term of a sum separately",
    feedback="Powers and roots cannot be split over + or -. Work out the inside first.",
    prior=0.6,
    example=("Work out (3 + 4)^2", "25"),
)
mistake(
    "precedence.shared_power",
    "a^k ± b^k -> (a ± b)^k; root(a, k) ± root(b, k) -> root(a ± b, k)",
    misconception="Combines the numbers first and applies their shared power or root afterwards",
    feedback="Work out each power or root on its own, and only then add or subtract.",
    prior=0.5,
    example=("Work out 5^2 + 2^2", "49"),
)
mistake(
    "precedence.root_covers_too_much",
    "root(a, k) ± b -> root(a ± b, k); root(a, k)*b -> root(a*b, k)",
    misconception="Takes a root of more than the root sign covers",
    feedback="The root applies only to what is under its bar. Work that out before you go on.",
    prior=0.35,
    example=("Work out √16 + 9", "5"),
)
