"""Putting words into symbols."""

from collections.abc import Iterator
from functools import reduce

from misstep.maths import (
    Expr,
    Num,
    Op,
    Var,
    is_literal,
    num,
    replace,
    show,
    substitute,
    variables,
    walk,
)
from misstep.mistakes import Slip, mistake
from misstep.tasks.express import Express
from misstep.tasks.machine import inverse, steps_of, through
from misstep.tasks.plane import X
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.terms import is_sum, term_of, terms_of

mistake(
    "writing_expressions.no_brackets",
    "A*(B ± C) -> A*B ± C | B ± C*A; (B ± C)/A -> B/A ± C | B ± C ÷ A; A/(B ± C) -> A/B ± C;"
    "(A ± B)^k -> A ± B^k; (A*B)^k -> A*B^k",
    misconception="Leaves out the brackets that make an operation apply to a whole expression",
    feedback="What is done first needs brackets, or a long fraction bar, to keep it together.",
    on=Express,
    prior=0.75,
    variants={"2": 0.9},
    example=("Write an expression for: add 7 to w, then multiply by 4", "4w + 7"),
)
mistake(
    "writing_expressions.needless_brackets",
    "A*B ± c -> A*(B ± c); c + A*B -> A*(B + c); c - A*B -> A*(c - B); B/A ± C -> (B ± C)/A;"
    "A*B^k -> (A*B)^k; A^k ± B -> (A ± B)^k",
    misconception="Does the operations in the wrong order when writing an expression",
    feedback="Brackets would change what is done first. Follow the order that the words give.",
    on=Express,
    prior=0.58,
    example=("Write an expression for: multiply w by 4, then add 7", "4(w + 7)"),
)
mistake(
    "writing_expressions.wrong_way_round",
    "A - B -> B - A; A/B -> B/A",
    misconception="Writes a subtraction or a division the wrong way round",
    feedback="The order matters here. Ask which amount you start with, and write that first.",
    on=Express,
    prior=0.6,
    example=("Write an expression for 6 less than w", "6 - w"),
)
mistake(
    "writing_expressions.inverse_operation",
    "A ± B -> A ∓ B; A/B -> B*A; a*x -> x/a",
    misconception="Uses the inverse of the operation that the words describe",
    feedback="Write what the words say happens, and not what you would do to undo it.",
    on=Express,
    prior=0.33,
    example=("Write an expression for 6 less than w", "w + 6"),
)
mistake(
    "writing_expressions.adding_for_multiplying",
    "a*x -> x + a; A*y -> A + y; x + a -> a*x; a + x -> a*x; x + y -> x*y; x/a -> x - a;"
    "x - a -> -(a*x); A*x^k -> A*x + k; x*y + a -> a*x*y",
    misconception="Confuses adding with multiplying, or subtracting with dividing",
    feedback="Try the words with a number in place of the letter, and see which operation you use.",
    on=Express,
    prior=0.34,
    example=("Write an expression for the product of 8 and w", "w + 8"),
)
mistake(
    "writing_expressions.power_for_multiple",
    "A*x^k -> k*A*x; A^k -> k*A; k*x -> x^k; k*A*x -> A*x^k",
    misconception="Confuses a power with a multiple",
    feedback="A multiple is repeated adding, and a power is repeated multiplying.",
    on=Express,
    prior=0.42,
    when=lambda k: k < 7,
    example=("Write an expression for the square of w", "2w"),
)


@mistake(
    "Attaches the numbers to the wrong parts of an expression",
    "Ask which number goes with the letter each time, and which is there only once.",
    id="writing_expressions.numbers_swapped",
    prior=0.45,
    example=(
        "A taxi costs £4 plus £3 per mile. Write an expression for w miles.",
        "3w + 4",
        "4w + 3",
    ),
)
def numbers_swapped(task: Express) -> Iterator[Slip]:
    indices = {(*place, 1) for place, _ in task.sites.get("^", ())}
    sites = [(at, node) for at, node in walk(task.expr) if is_literal(node) and at not in indices]
    sites = [
        (place, node) for place, node in sites if all(place[:-1] != other for other, _ in sites)
    ]
    if len(sites) == 2:
        (here, a), (there, b) = sites
        yield Slip(calculation=replace(replace(task.expr, here, b), there, a))


@mistake(
    "Joins unlike terms when writing an expression",
    "A number and a term with a letter, or terms with different letters, cannot be made into one.",
    id="writing_expressions.joins_terms",
    prior=0.25,
    example=("Write an expression for the sum of 3p and 4q", "7pq"),
)
def joins_terms(task: Express) -> Iterator[Slip]:
    match terms_of(task.expr) if is_sum(task.expr) and task.other is None else ():
        case (a, b) if a.size + b.size > 1 and 1 not in (a.size, b.size):
            yield Slip(calculation=(a * b).sized(a.size + b.size).expr())


@mistake(
    "Writes a whole equation with the steps that would solve it",
    "Write down what is done to the number. The inverse steps are for solving it afterwards.",
    id="writing_expressions.writes_the_inverse",
    prior=0.3,
    example=(
        "I think of a number, add 7 and multiply by 3 to get 36. Write an equation.",
        "n/3 - 7 = 36",
    ),
)
def writes_the_inverse(task: Express) -> Iterator[Slip]:
    if task.other is not None and len(letters := variables(task.expr)) == 1:
        letter = Var(min(letters))
        if len(steps := steps_of(substitute(task.expr, {letter.name: X}))) == 2:
            yield Slip(calculation=through(map(inverse, steps[::-1]), letter))


@mistake(
    "Does not follow the conventions for writing algebra",
    "Leave out times signs, put numbers before letters, and use powers and fraction bars.",
    id="writing_expressions.unconventional",
    prior=0.6,
    example=("Write w multiplied by 6 using algebraic convention", "6 × w"),
)
def unconventional(task: Express) -> Iterator[Slip]:
    if task.conventional and (signed := _with_signs(task.expr)) != task.expr:
        yield Slip(signed, note="The signs for multiplying and dividing are written in")
    match task.expr:
        case Op("^", (Var() as letter, Num(power))) if task.conventional and power in (2, 3, 4):
            yield Slip(
                reduce(Op.__mul__, [letter] * (int(power) - 2), letter * letter),
                note="The power is written out",
            )


@mistake(
    "Misreads an index when writing a product out in full",
    "An index says how many times to use the one letter that it is attached to.",
    id="writing_expressions.writes_out_wrongly",
    prior=0.55,
    example=("Which of these means the same as pq^3?", "p × q × q × q", "3 × p × q"),
)
def writes_out_wrongly(task: Rewrite) -> Iterator[Slip]:
    term = term_of(task.expr) if task.form == "any" else None
    if not term or len(show(task.expr)) > 5 or "×" in show(task.expr):
        return
    parts: list[Expr] = [num(term.size)] * (term.size != 1) + [Var(x) for x, _ in term.letters]
    indices = [1] * (term.size != 1) + [int(n) for _, n in term.letters if n in (1, 2, 3, 4)]
    if len(parts) == len(indices) == 2 and min(indices) == 1 < (index := max(indices)):
        moved = [part for part, n in zip(parts, indices[::-1], strict=True) for _ in range(n)]
        for variant, factors, note in (
            ("", [num(index), *parts], f"Multiplies by the {index}"),
            ("all", parts * index, "Applies the index to both factors"),
            ("other", moved, "Applies the index to the other factor"),
        ):
            yield Slip(reduce(lambda a, b: Op("*", (a, b)), factors), None, note, variant)


def _with_signs(expr: Expr) -> Expr:
    if not isinstance(expr, Op):
        return expr
    op = "*" if expr.op == "·" else "÷" if expr.op == "/" else expr.op
    return Op(op, tuple(map(_with_signs, expr.args)))
