"""The order of operations. A wrong order is the same symbols, grouped by other rules."""

from collections.abc import Iterator, Mapping

from misstep.maths import Expr, Op, Operator, equivalent, is_literal, unbracketed, walk
from misstep.mistakes import Calculation, Slip, exact, mistake
from misstep.mistakes.calculation import is_tidy, scientific

Ranks = Mapping[Operator, int]
RIGHT: Ranks = {"+": 0, "-": 0, "*": 1, "÷": 1, "of": 1}
_LEVEL: Ranks = dict.fromkeys(RIGHT, 0)
_SUMS_FIRST: Ranks = {op: 1 - rank for op, rank in RIGHT.items()}


def chain(expr: Expr, through_brackets: bool = False) -> tuple[list[Expr], list[Operator]]:
    """The terms of `expr` as they are written in a line, and the signs between them."""
    if through_brackets and not is_literal(expr):
        expr = unbracketed(expr)
    match expr:
        case Op("neg", (Op("·", (size, rest)),)):
            expr = Op("·", (-size, rest))
    if not isinstance(expr, Op) or scientific(expr):
        return [expr], []
    is_bracketed = isinstance(last := expr.args[-1], Op) and last.op == "()"
    op = "*" if expr.op == "·" and (through_brackets or is_bracketed) else expr.op
    if op not in RIGHT:
        return [expr], []
    (left, before), (right, after) = (chain(arg, through_brackets) for arg in expr.args)
    return left + right, [*before, op, *after]


def grouped(
    terms: list[Expr], signs: list[Operator], ranks: Ranks, backwards: bool = False
) -> Expr:
    """The tree that a line makes when signs of higher rank are done first."""
    if not signs:
        return terms[0]
    last = min(range(len(signs)), key=lambda i: (ranks[signs[i]], i if backwards else -i))
    left = grouped(terms[: last + 1], signs[:last], ranks, backwards)
    right = grouped(terms[last + 1 :], signs[last + 1 :], ranks, backwards)
    return Op(signs[last], (left, right))


def _regrouped(expr: Expr, ranks: Ranks, backwards: bool = False) -> Expr:
    terms, signs = chain(expr)
    inner = [
        Op(term.op, tuple(_regrouped(arg, ranks, backwards) for arg in term.args))
        if isinstance(term, Op) and not scientific(term)
        else term
        for term in terms
    ]
    return grouped(inner, signs, ranks, backwards)


def _is_written(task: Calculation) -> bool:
    """The order can be misread only where the student sees the symbols."""
    return len(task.operations) > 1 and task.origin in ("shown", "substitution")


def _if_new(task: Calculation, wrong: Expr, variant: str = "") -> Iterator[Slip]:
    """Teachers pick numbers that make the wrong orders they have in mind come out neatly."""
    value, right = exact(wrong), exact(task.expr)
    has_fractions = any(isinstance(n, Op) and n.op in ("/", "mixed") for _, n in walk(task.expr))
    is_rounded = not has_fractions and not is_tidy(right, 6) and not equivalent(wrong, task.expr)
    if is_rounded or (value is not None and value != right and (is_tidy(value) or has_fractions)):
        yield Slip(calculation=wrong, variant=variant)


@mistake(
    "Works from left to right, whatever the operations",
    "Multiplication and division come before addition and subtraction, wherever they are written.",
    prior=0.8,
    example=("Work out 5 + 3 × 4", "17", "32"),
)
def left_to_right(task: Calculation) -> Iterator[Slip]:
    if _is_written(task):
        yield from _if_new(task, _regrouped(task.expr, _LEVEL))


@mistake(
    "Adds and subtracts before multiplying and dividing",
    "Unless there are brackets, multiply and divide first, and then add and subtract.",
    prior=0.5,
    example=("Work out 5 × 3 + 4", "19", "35"),
)
def sums_first(task: Calculation) -> Iterator[Slip]:
    if _is_written(task):
        yield from _if_new(task, _regrouped(task.expr, _SUMS_FIRST))


@mistake(
    "Thinks that addition always comes before subtraction",
    "Addition and subtraction have equal priority, so work through them from left to right.",
    prior=0.6,
    example=("Work out 20 - 6 + 3", "17", "11"),
)
def addition_first(task: Calculation) -> Iterator[Slip]:
    if _is_written(task):
        yield from _if_new(task, _regrouped(task.expr, {**RIGHT, "-": -1}))


@mistake(
    "Thinks that multiplication always comes before division",
    "Multiplication and division have equal priority, so work through them from left to right.",
    prior=0.6,
    example=("Work out 36 ÷ 3 × 2", "24", "6"),
)
def multiplication_first(task: Calculation) -> Iterator[Slip]:
    if _is_written(task):
        yield from _if_new(task, _regrouped(task.expr, {**RIGHT, "*": 2}))


@mistake(
    "Works from right to left",
    "Follow the order of operations. Steps of equal priority are done from left to right.",
    prior=0.3,
    example=("Work out 20 - 6 - 3", "11", "17"),
)
def right_to_left(task: Calculation) -> Iterator[Slip]:
    if _is_written(task):
        yield from _if_new(task, _regrouped(task.expr, _LEVEL, backwards=True))


@mistake(
    "Does one operation before its turn",
    "Do brackets first, then powers, then × and ÷, and last of all + and -.",
    prior=0.25,
    example=("Work out 2 + 3 × 4 + 5", "19", "29"),
)
def one_out_of_turn(task: Calculation) -> Iterator[Slip]:
    terms, signs = chain(unbracketed(task.expr))
    for at, sign in enumerate(signs if _is_written(task) and 2 < len(signs) < 6 else ()):
        early = Op(sign, (terms[at], terms[at + 1]))
        rest = [*terms[:at], early, *terms[at + 2 :]]
        yield from _if_new(task, grouped(rest, signs[:at] + signs[at + 1 :], RIGHT))


@mistake(
    "Ignores the brackets",
    "Brackets come first. Work out what is inside them before you do anything else.",
    prior=0.6,
    variants={"left-to-right": 0.6},
    example=("Work out 4 × (7 - 2)", "20", "26"),
)
def ignores_brackets(task: Calculation) -> Iterator[Slip]:
    if len(task.operations) > 1 and task.origin not in ("searched", "missing"):
        terms, signs = chain(task.expr, through_brackets=True)
        yield from _if_new(task, grouped(terms, signs, RIGHT))
        if _is_written(task) and len(terms) > len(chain(task.expr)[0]):
            yield from _if_new(task, grouped(terms, signs, _LEVEL), "left-to-right")


@mistake(
    "Forgets that a fraction bar groups what is above it and what is below it",
    "A fraction bar acts like brackets. Work out the whole top and the whole bottom, then divide.",
    prior=0.4,
    variants={"first-term": 0.7},
    example=(r"Work out \( \frac{12+8}{4} \)", "5", "14"),
)
def ignores_fraction_bar(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations:
        if node.op == "/":
            (top, above), (bottom, below) = map(chain, node.args)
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
    prior=0.6,
    example=("Work out 5 × 2^3", "40", "1000"),
)
def power_last(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations:
        match node:
            case Op("+" | "-" | "*" | "·" | "÷" as op, (left, Op("^", (base, index)))):
                if not (isinstance(left, Op) and left.op == "^"):
                    sign: Operator = "*" if op == "·" else op
                    yield from _if_new(task, task.having(place, Op(sign, (left, base)) ** index))


@mistake(
    "Applies a power or a root to only one number in the bracket",
    "Work out everything inside first. The power or root then applies to that whole result.",
    prior=0.35,
    example=("Work out (3 + 4)^2", "49", "19"),
)
def power_of_one_term(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations:
        match node.op, unbracketed(node.args[0]):
            case "^", Op("+" | "-" | "*" | "÷" as op, (a, b)):
                yield from _if_new(task, task.having(place, Op(op, (a, b ** node.args[1]))))
            case "root", Op("+" | "-" | "*" | "÷" as op, (a, b)):
                first = Op("root", (a, node.args[1]))
                yield from _if_new(task, task.having(place, Op(op, (first, b))))


@mistake(
    "Applies a power or a root to each term of a sum separately",
    "Powers and roots cannot be split over + or -. Work out the inside first.",
    prior=0.55,
    example=("Work out (3 + 4)^2", "49", "25"),
)
def power_of_each_term(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations:
        match node.op, unbracketed(node.args[0]):
            case "^" | "root", Op("+" | "-" as op, terms):
                apart = Op(op, tuple(Op(node.op, (term, node.args[1])) for term in terms))
                yield from _if_new(task, task.having(place, apart))


@mistake(
    "Combines the numbers first and applies their shared power or root afterwards",
    "Work out each power or root on its own, and only then add or subtract.",
    prior=0.5,
    example=("Work out 5^2 + 2^2", "29", "49"),
)
def shared_power(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations:
        match node:
            case Op("+" | "-" as op, (Op("^" | "root" as kind, (a, m)), Op(other, (b, n)))):
                if (kind, m) == (other, n):
                    yield from _if_new(task, task.having(place, Op(kind, (Op(op, (a, b)), m))))


@mistake(
    "Takes a root of more than the root sign covers",
    "The root applies only to what is under its bar. Work that out before you go on.",
    prior=0.35,
    example=("Work out √16 + 9", "13", "5"),
)
def root_covers_too_much(task: Calculation) -> Iterator[Slip]:
    for place, node in task.operations if _is_written(task) else ():
        match node:
            case Op("+" | "-" | "*" | "÷" | "/" as op, (Op("root", (inner, degree)), rest)) if (
                is_literal(rest)
            ):
                wrong = Op("root", (Op(op, (inner, rest)), degree))
                yield from _if_new(task, task.having(place, wrong))
