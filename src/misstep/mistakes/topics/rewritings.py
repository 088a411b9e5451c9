"""Choosing the calculation that has the same value as a given one."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from misstep.maths import (
    Expr,
    Num,
    Op,
    fraction,
    is_literal,
    lowest_terms,
    num,
    replace,
    unbracketed,
    walk,
)
from misstep.mistakes import Slip, exact, mistake
from misstep.mistakes.calculation import is_tidy, terms_of
from misstep.mistakes.topics.columns import figures
from misstep.mistakes.topics.fractions import Parts, parts_of
from misstep.mistakes.topics.number_sentences import INVERSE, Sentence
from misstep.mistakes.topics.precedence import RIGHT, chain, grouped

_NUMERATORS: dict[str, Callable[[Parts, int], int]] = {
    "kept": lambda old, bottom: old.top,
    "added": lambda old, bottom: old.top + bottom - old.bottom,
    "sum": lambda old, bottom: old.whole + old.top,
    "product": lambda old, bottom: old.whole * old.bottom,
}
"""Wrong numerators for a fraction that is given a new denominator, or is made improper."""


@mistake(
    "Splits a multiplication but does not multiply both parts",
    "When a number is split, each of its parts is multiplied, and the results are then combined.",
    prior=0.5,
    variants={"adds": 0.5, "swapped": 0.7, "digit": 0.8},
    example=("Which is the same as 6 × 47?", "6 × 40 + 6 × 7", "6 × 40 + 7"),
)
def distributes_wrongly(task: Sentence) -> Iterator[Slip]:
    match task.expr:
        case Op("*" | "·" as op, (Num() as k, Op("()", (Op("+" | "-" as sign, (a, b)),)))):
            x, y = (num(exact(k * part) or 0) for part in (a, b))
            for pair in ((a, y), (x, b)) if task.given else ():
                wrong = Op(op, (k, Op("()", (Op(sign, pair),))))
                yield from task.gives(wrong, "taking the factor out of one part", "factor")
    if not isinstance(whole := task.expr, Op) or whole.op not in ("+", "-"):
        return
    match [unbracketed(arg) for arg in whole.args]:
        case Op("*", (a, b)), Op("*", (c, d)) if {a, b} & {c, d}:
            rest = d if c in (a, b) else c
            yield from task.gives(Op(whole.op, (whole.args[0], rest)), "multiplying one part")
            swapped = Op("()", (a + b,)) * Op("()", (c + d,))
            yield from task.gives(swapped, "swapping × and +", "swapped")
            added = Op(whole.op, (Op("()", (a + b,)), Op("()", (c + d,))))
            yield from task.gives(added, "adding throughout", "adds")
            for place, node in walk(whole):
                if isinstance(node, Num) and node.value % 10 == 0 < node.value and whole.op == "+":
                    wrong = replace(whole, place, num(node.value / 10))
                    yield from task.gives(wrong, "ignoring place value", "digit")


@mistake(
    "Confuses repeated multiplication with multiplication or repeated addition",
    "A power repeats a multiplication. A multiplication repeats an addition.",
    prior=0.6,
    example=("Which calculation is the same as 6^3?", "6 × 6 × 6", "6 × 3"),
)
def repeats_wrongly(task: Sentence) -> Iterator[Slip]:
    terms, signs = chain(task.expr)
    count, base = len(terms), terms[0]
    if len(set(terms)) == 1 and set(signs) == {"*"}:
        yield from task.gives(base * count, "multiplying by the index")
        yield from task.gives(grouped(terms, ["+"] * len(signs), RIGHT), "adding", "adds")
        yield from task.gives(base + count, "adding the index", "index")
        if count == 2:
            yield from task.gives(base / 2, "halving", "halves")
        if isinstance(base, Num) and not base.places and 1 < base.value < 9:
            swapped = grouped([num(count)] * int(base.value), ["*"] * int(base.value - 1), RIGHT)
            yield from task.gives(swapped, "swapping base and index", "swapped")
    elif task.given and len(same := terms_of(task.given, "+")) > 2 and len(set(same)) == 1:
        product = grouped(same, ["*"] * (len(same) - 1), RIGHT)
        yield from task.gives(product, "multiplying at every step", "multiplies")
        yield from task.gives(same[0] * same[0], "using the number twice", "twice")
    elif len(set(terms)) == 1 and set(signs) == {"+"}:
        yield from task.gives(
            grouped(terms, ["*"] * len(signs), RIGHT), "multiplying", "multiplies"
        )
        yield from task.gives(base + count, "adding the count", "count")


@mistake(
    "Turns over the wrong fraction when rewriting a division",
    "Keep the first number, change ÷ to ×, and turn over only the number you divide by.",
    prior=0.6,
    example=("Which calculation is the same as 2/5 ÷ 3/7?", "2/5 × 7/3", "5/2 × 3/7"),
)
def inverts_wrongly(task: Sentence) -> Iterator[Slip]:
    def turned(number: Expr) -> Expr:
        if isinstance(number, Op) and number.op == "/":
            top, bottom = number.args
            return bottom if top == num(1) else fraction(bottom, top)
        return fraction(1, number)

    match task.expr:
        case Op("*", (a, b)) if is_literal(a) and is_literal(b) and task.problem.says(r"/.*÷|÷.*/"):
            yield from task.gives(a * turned(b), "turning nothing over", "neither")
            yield from task.gives(turned(a) * turned(b), "turning over the first number")
            yield from task.gives(turned(a) * b, "turning over both numbers", "both")


@mistake(
    "Changes one number in a calculation without making up for it in the other",
    "If you change one number, the other has to change in the right way to keep the same answer.",
    prior=0.45,
    variants={"scale": 0.7},
    example=("Which has the same answer as 3.6 ÷ 0.04?", "360 ÷ 4", "3.6 ÷ 4"),
)
def does_not_compensate(task: Sentence) -> Iterator[Slip]:
    match task.given, task.expr:
        case Op(op, (Num(a), Num(b))), Op(same, (Num(c), Num(d))) if op == same and op in INVERSE:
            change = {"+": a - c, "-": c - a, "*": a / c, "÷": c / a}[op]
            backwards = b - change if op in "+-" else b / change
            for x, y in ((a, d), (c, b), (c, backwards)) if {a, b} != {c, d} else ():
                if y > 0 and is_tidy(y, 5):
                    yield from task.gives(Op(op, (num(x), num(y))), "changing them unequally")
            for scale in (10, Fraction(1, 10)) if figures(num(a)) == figures(num(c)) else ():
                wrong = Op(op, (num(c * scale), num(d)))
                yield from task.gives(wrong, "scaling them unequally", "scale")


@mistake(
    "Loses or adds a minus sign when rewriting a calculation",
    "The first number keeps its sign. Subtracting a number is the same as adding its opposite.",
    prior=0.45,
    example=("Which is the same as 8 - (-3)?", "8 + 3", "-8 + 3"),
)
def moves_a_sign(task: Sentence) -> Iterator[Slip]:
    match task.expr:
        case Op("+" | "-" as op, (a, b)) if (
            is_literal(a) and is_literal(b) and task.problem.says(r"-\d")
        ):
            opposite = (
                lowest_terms(-value) if (value := exact(a)) and value.denominator == 1 else -a
            )
            for sign in (op, INVERSE[op]):
                yield from task.gives(Op(sign, (opposite, b)), "changing the first sign")


@mistake(
    "Uses the wrong power of ten in a calculation",
    "Count the places that the digits need to move, and use one factor of ten for each.",
    prior=0.5,
    variants={"more": 0.8, "two-fewer": 0.6},
    example=("Which is the same as 0.3 × 0.06?", "3 × 6 ÷ 1000", "3 × 6 ÷ 100"),
)
def wrong_power_of_ten(task: Sentence) -> Iterator[Slip]:
    for place, node in task.steps():
        scale = node.args[1]
        if node.op in "*÷" and isinstance(scale, Num) and figures(scale) == 1 != scale.value:
            for variant, by in {
                "fewer": Fraction(1, 10),
                "more": 10,
                "two-fewer": Fraction(1, 100),
            }.items():
                if scale.value * by > 1 or (scale.value < 1 and by != Fraction(1, 100)):
                    wrong = replace(task.expr, (*place, 1), num(scale.value * by))
                    yield from task.gives(wrong, "miscounting the tens", variant)


@mistake(
    "Rewrites the fractions in a calculation wrongly",
    "Each fraction must keep its value when it is rewritten. Check them one at a time.",
    prior=0.5,
    example=("Which is the same as 1/4 + 2/3?", "3/12 + 8/12", "1/12 + 2/12"),
)
def rewrites_wrongly(task: Sentence) -> Iterator[Slip]:
    if not isinstance(task.given, Op) or not isinstance(task.expr, Op) or len(task.steps()) > 1:
        return
    olds, news = ([p for p in map(parts_of, e.args) if p] for e in (task.given, task.expr))
    if (
        len(olds) == len(news) == 2
        and task.given.op == task.expr.op
        and all(p.top > 0 for p in olds)
    ):
        for variant, top in _NUMERATORS.items():
            parts = (
                fraction(top(old, new.bottom), new.bottom) if old != new else new.expr
                for old, new in zip(olds, news, strict=True)
            )
            if all(
                bool(old.whole) == (variant in ("sum", "product")) or old == new
                for old, new in zip(olds, news, strict=True)
            ):
                yield from task.gives(
                    Op(task.expr.op, tuple(parts)), "with the wrong numerators", variant
                )
