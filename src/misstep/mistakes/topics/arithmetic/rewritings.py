"""Choosing the calculation that has the same value as a given one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import (
    Expr,
    Num,
    Op,
    Quantity,
    Relation,
    evaluate,
    fraction,
    is_literal,
    lowest_terms,
    num,
    replace,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy, terms_of
from misstep.mistakes.givens import NEGATED, TEN, WHICH_IS_NOT, Checked, Conclusive
from misstep.mistakes.topics.arithmetic.columns import figures
from misstep.mistakes.topics.arithmetic.fractions import Parts, parts_of
from misstep.mistakes.topics.arithmetic.number_sentences import INVERSE, Sentence
from misstep.mistakes.topics.arithmetic.precedence import RIGHT, chain, grouped
from misstep.mistakes.wording import cased_like, edited

_OTHER = {"multiply": "divide", "multiplying": "dividing", "×": "÷", r"\times": r"\div"}
_OTHER |= {b: a for a, b in _OTHER.items()}
_SCALES = re.compile(rf"(?i)(?:{'|'.join(map(re.escape, _OTHER))})(?![a-z])")
_NUMERATORS: dict[str, Callable[[Parts, int], int]] = {
    "kept": lambda old, bottom: old.top,
    "added": lambda old, bottom: old.top + bottom - old.bottom,
    "sum": lambda old, bottom: old.whole + old.top,
    "product": lambda old, bottom: old.whole * old.bottom,
}
"""Wrong numerators for a fraction that is given a new denominator, or is made improper."""


@dataclass(frozen=True)
class OddOneOut(Checked, Conclusive):
    """The key is the calculation that is not `given`, so every distractor has to equal it."""

    given: Op
    result: Expr | None
    """Where the options are whole facts, the result of `given`."""


@dataclass(frozen=True)
class Operation(Checked):
    """The key is one operation, such as "divide by 100", that scales a number by `factor`."""

    word: re.Match[str]
    factor: Fraction


@reader
def odd_one_out(problem: Problem) -> Iterator[OddOneOut]:
    if not problem.says(WHICH_IS_NOT):
        return
    for found in problem.maths[:4]:
        match found.answer, problem.answer:
            case (
                Relation((Op(_, (Num(), Num())) as given, Num() as result), ("=",)),
                Relation((a, b), ("=",)),
            ):
                is_fact = given.op in INVERSE and exact(given) == result.value
                if is_fact and exact(a) not in (None, exact(b)):
                    yield OddOneOut(problem, given, result)
            case Quantity(Op(_, (a, b)) as given), Quantity(key) if is_literal(a) and is_literal(b):
                are_calculations = not is_literal(given) and not is_literal(key)
                if are_calculations and exact(key) not in (None, exact(given)):
                    yield OddOneOut(problem, given, None)


@reader
def operation(problem: Problem) -> Iterator[Operation]:
    word = _SCALES.search(problem.key) if len(problem.style.numbers) == 1 else None
    if not word or (problem.expr and variables(problem.expr)):
        return
    if 0 < len(problem.numbers) < 3 and (size := exact(problem.style.numbers[0])):
        factor = 1 / size if "div" in word[0].lower() or word[0] == "÷" else size
        a, b = (evaluate(problem.numbers[at].expr) for at in (0, -1))
        if factor in ((b / a,) if a != b else (a, 1 / a)) and not problem.says(NEGATED):
            yield Operation(problem, word, factor)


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
                wrong: Expr = Op(op, (k, Op("()", (Op(sign, pair),))))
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
    prior=0.7,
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
    prior=0.55,
    variants={"scale": 0.8},
    example=("Which has the same answer as 3.6 ÷ 0.04?", "360 ÷ 4", "3.6 ÷ 4"),
)
def does_not_compensate(task: Sentence) -> Iterator[Slip]:
    match task.given, task.expr:
        case Op(op, (Num(a), Num(b))), Op(same, (Num(c), Num(d))) if op == same and op in INVERSE:
            change = {"+": a - c, "-": c - a, "*": a / c, "÷": c / a}[op]
            pairs = [(a, d), (c, b)]
            if op in "+-":
                pairs += [(c, b - change), (2 * a - c, d)]
            else:
                pairs += [(c, b / change), (a * a / c, d)]
            for x, y in pairs if {a, b} != {c, d} else ():
                if min(x, y) > 0 and is_tidy(y, 5):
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
            for variant, by in ("fewer", 1 / TEN), ("more", TEN), ("two-fewer", TEN**-2):
                if scale.value * by > 1 or (scale.value < 1 and variant != "two-fewer"):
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
    if not len(olds) == len(news) == 2 or task.given.op != task.expr.op:
        return
    pairs = list(zip(olds, news, strict=True))
    for variant, top in _NUMERATORS.items() if all(old.top > 0 for old in olds) else ():
        is_for_mixed = variant in ("sum", "product")
        if all(bool(old.whole) == is_for_mixed or old == new for old, new in pairs):
            args = tuple(
                new.expr if old == new else fraction(top(old, new.bottom), new.bottom)
                for old, new in pairs
            )
            yield from task.gives(Op(task.expr.op, args), "with the wrong numerators", variant)


@mistake(
    "Does not recognise another form of the same calculation",
    "This one does match. Work it out and compare, then look for the one that does not.",
    prior=0.45,
    example=("Which does not give the answer to 14 × 6?", "10 × 6 + 4", "6 × 14"),
)
def rejects_an_equal_form(task: OddOneOut) -> Iterator[Slip]:
    op, (a, b) = task.given.op, task.given.args
    if c := task.result:
        whole, part, other = (c, a, b) if op in "+*" else (a, b, c)
        join, split = (op, INVERSE[op]) if op in "+*" else (INVERSE[op], op)
        facts = [(Op(split, (whole, part)), other), (Op(split, (whole, other)), part)]
        facts += [(Op(join, (other, part)), whole), (Op(join, (part, other)), whole)]
        for fact in facts:
            # Nothing follows by dividing by 0.
            if fact[0] != task.given and exact(fact[0]) is not None:
                yield Slip(Relation(fact), note=f"Follows from {show(task.given)} = {show(c)}")
    else:
        for form in _equal_forms(op, a, b):
            yield Slip(form, note=f"{show(form)} = {show(task.given)}")


def _equal_forms(op: str, a: Expr, b: Expr) -> list[Expr]:
    x, y = evaluate(a), evaluate(b)
    match op, a, b:
        case "of" | "*", Op("/", (top, bottom)), _:
            return [b / bottom * top, b * top / bottom, b * a if op == "*" else a * b]
        case "of", Op("%", (rate,)), _:
            return [num(x) * b, b / 100 * rate, fraction(rate, 100) * b]
        case "*", Num(_, 0), Num(_, 0):
            forms: list[Expr] = [b * a]
            forms += [num(x - x % 10) * b + num(x % 10) * b] if x > 10 and x % 10 else []
            forms += [a * (y - y % 10) + a * (y % 10)] if y > 10 and y % 10 else []
            return forms + ([num(x / 2) * (y * 2)] if x % 2 == 0 else [])
        case "+" | "-", Num(_, 0), Num(_, 0) if y > 10 and y % 10:
            gap = -y % 10
            if op == "+":
                return [b + a, a + (y + gap) - gap, a + (y - y % 10) + y % 10]
            return [num(x + gap) - (y + gap), a - (y + gap) + gap, a - (y - y % 10) - y % 10]
    return []


@mistake(
    "Chooses the wrong operation, or the wrong number, to scale by",
    "Try it on an easy number. Should the result be bigger or smaller, and how many times over?",
    prior=0.55,
    variants={"both": 0.5, "tens": 0.8},
    example=("Dividing by 0.1 has the same effect as...", "Multiplying by 10", "Dividing by 10"),
)
def scales_wrongly(task: Operation) -> Iterator[Slip]:
    problem, word = task.problem, task.word[0]
    size = evaluate(problem.style.numbers[0])
    numbers = [problem.style.numbers[0]]
    if len(problem.numbers) == 1:
        numbers.append(problem.numbers[0].expr)
    others = [(n.args[0] if isinstance(n, Op) and n.op == "%" else n, "") for n in numbers]
    if figures(num(size)) == 1:
        others += [(num(size * by), "tens") for by in (TEN, 1 / TEN) if size * by != 1]
    for number, variant in others:
        text, value = problem.style.fill(number), evaluate(number)
        factor = value if task.factor == size else 1 / value
        if factor != task.factor:
            yield Slip(text, None, f"Scales by {factor}, not by {task.factor}", variant)
        if 1 / factor != task.factor and (sign := _SCALES.search(text)):
            swapped = edited(text, {sign: cased_like(word, _OTHER[word.lower()])})
            note = f"Scales by {1 / factor}, not by {task.factor}"
            yield Slip(swapped, None, note, variant and "both")


@mistake(
    "Splits a multiplier or a divisor into tens and ones as if they were its factors",
    "You can multiply or divide by two factors in turn, but not by two parts that add up.",
    prior=0.45,
    example=("Which is a way to work out 540 ÷ 18?", "540 ÷ 9 ÷ 2", "540 ÷ 10 ÷ 8"),
)
def parts_for_factors(task: Sentence) -> Iterator[Slip]:
    match task.given:
        case Op("*" | "÷" as op, (a, Num(b, 0))) if (
            10 < b < 100 and b % 10 and len(task.steps()) > 1
        ):
            tens, ones = Op(op, (a, num(b - b % 10))), num(b % 10)
            yield from task.gives(Op(op, (tens, ones)), "using the tens and then the ones")
            if op == "÷":
                yield from task.gives(tens + a / ones, "splitting the divisor", "sum")
