"""Choosing a calculation: another way to write one, its first step, its brackets or its check."""

from collections.abc import Iterator
from itertools import permutations

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operator,
    Quantity,
    Relation,
    Words,
    evaluate,
    fraction,
    is_literal,
    lowest_terms,
    num,
    replace,
    show,
    unbracketed,
    walk,
)
from misstep.mistakes import mistake
from misstep.mistakes.arithmetic.fractions import parts_of
from misstep.tasks import Formula, Slip, exact
from misstep.tasks.calculation import is_tidy
from misstep.tasks.chains import chain
from misstep.tasks.method import Method
from misstep.tasks.patterns import filled, matches, template


def _chosen(task: Method, option: Expr, variant: str = "") -> Slip:
    return Slip(option, note=f"{show(task.expr)} taken as {show(option)}", variant=variant)


def _rewritten(task: Method, pattern: str, results: str) -> Iterator[Slip]:
    """As a row would, but each result is the option, with nothing worked out."""
    for bound in matches(template(pattern), task.expr, {}, False) if task.asks == "same" else ():
        for index, result in enumerate(results.split("|")):
            yield _chosen(task, filled(template(result), bound), str(index + 1) if index else "")


@mistake(
    "Starts with the wrong part of a calculation",
    "Do brackets first, then powers, then × and ÷, and last of all + and -.",
    prior=0.85,
    id="first_steps.wrong_first_step",
    example=("Which part of 9 - 2 × 3 + 5 is worked out first?", "2 × 3", "9 - 2"),
)
def wrong_first_step(task: Method) -> Iterator[Slip]:
    for step, whole in task.openings if task.asks == "first" else ():
        if task.check(Quantity(step)).status == "wrong":
            yield Slip(step, note=f"Working it out as {show(whole)}")


@mistake(
    "Works out the wrong part of a calculation first",
    "Do brackets first, then powers, then × and ÷, and last of all + and -.",
    prior=0.8,
    id="first_steps.wrong_next_line",
    example=("What is the next line of 30 - 2 × 5 + 1?", "30 - 10 + 1", "28 × 5 + 1"),
)
def wrong_next_line(task: Method) -> Iterator[Slip]:
    for step, whole in task.openings if task.asks == "next" else ():
        place = next(place for place, node in walk(whole) if unbracketed(node) is step)
        if (value := exact(step)) is not None:
            yield Slip(replace(whole, place, num(value)), note=f"Starting with {show(step)}")


@mistake(
    "Thinks that the order of the operations makes no difference",
    "Try it both ways: the answers differ. That is why there is an agreed order.",
    prior=0.6,
    id="first_steps.any_order",
    example=(
        "Which part of 9 - 2 × 3 is worked out first?",
        "2 × 3",
        "It doesn't matter: you get the same answer",
    ),
)
def any_order(task: Method) -> Iterator[Slip]:
    if task.asks == "first" and task.order_matters:
        yield Slip(
            Words("It doesn't matter: you get the same answer"),
            note="Taking every order to give the same answer",
        )


@mistake(
    "Puts the brackets round the wrong part of a calculation",
    "Work out your version, brackets first, and compare it with the target.",
    prior=0.8,
    variants={"none": 0.8, "idle": 0.5, "both": 0.7},
    id="number_sentences.wrong_brackets",
    example=("Put brackets in 2 + 3 × 4 + 1 to make 21.", "(2 + 3) × 4 + 1", "2 + 3 × (4 + 1)"),
)
def wrong_brackets(task: Method) -> Iterator[Slip]:
    if task.asks == "brackets":
        for option in task.bracketings:
            yield Slip(option, option, variant="idle" * (exact(option) == exact(task.expr)))
        if (value := exact(task.expr)) is not None:
            note = f"As it stands, {show(task.expr)} = {show(num(value))}"
            yield Slip(Words("No brackets are needed"), note=note, variant="none")
        terms, signs = chain(task.expr)
        if len(signs) == 3:
            ends = (Op("()", (Op(signs[at], (terms[at], terms[at + 1])),)) for at in (0, 2))
            yield Slip(both := Op(signs[1], tuple(ends)), both, variant="both")


@mistake(
    "Uses the numbers of a fact in the wrong places, or with the wrong operation",
    "Start from the result and use the inverse operation. You should get back to the start.",
    prior=0.6,
    variants={"same": 0.7},
    id="number_sentences.checks_wrongly",
    example=("Which calculation checks that 83 - 47 = 36?", "36 + 47", "83 + 47"),
)
def checks_wrongly(task: Method) -> Iterator[Slip]:
    match task.expr:
        case Op(op, (a, b)) if task.asks in ("inverse", "fact") and op in _INVERSE:
            for x, y, z in permutations((a, b, num(exact(task.expr) or 0))):
                is_turned = (exact(x) or 0) < (exact(y) or 0)
                for sign in (s for s in (_INVERSE[op], op) if s in "-÷" or not is_turned):
                    line = Op(sign, (x, y))
                    option = Relation((line, z)) if task.asks == "fact" else line
                    is_odd = sign == op or (is_turned and task.asks == "inverse")
                    note = f"{show(task.expr)} rearranged as {show(option)}"
                    yield Slip(option, note=note, variant="same" * is_odd)


_INVERSE: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "÷", "÷": "*"}


@mistake(
    "Confuses repeated multiplication with other operations on the index",
    "The index says how many times the base appears in a multiplication.",
    prior=0.8,
    variants={"3": 0.7},
    id="rewritings.repeats_wrongly",
    example=("Which calculation is the same as 6^3?", "6 × 6 × 6", "6 + 6 + 6"),
)
def repeats_wrongly(task: Method) -> Iterator[Slip]:
    yield from _rewritten(task, "a^k", "a*k | a + k | a ÷ k")
    match task.expr:
        case Op("^", (base, Num(count, 0))) if task.asks == "same" and 2 < count < 7:
            yield _chosen(task, sum([base] * (int(count) - 1), base))


@mistake(
    "Reads a fraction as the wrong calculation",
    "The bar of a fraction means the top divided by the bottom.",
    prior=0.8,
    variants={"2": 0.6, "3": 0.6, "4": 0.4},
    id="rewritings.misreads_bar",
    example=("Which calculation is the same as 2/9?", "2 ÷ 9", "9 ÷ 2"),
)
def misreads_bar(task: Method) -> Iterator[Slip]:
    return _rewritten(task, "m/n", "n ÷ m | m - n | n - m | m*n")


@mistake(
    "Writes a subtraction or a division the wrong way round",
    "The order matters. Start with the number that is being divided, or taken from.",
    prior=0.65,
    variants={"inner": 0.7},
    id="rewritings.turns_round",
    example=("Which calculation is the same as 700 - 284?", "699 - 283", "284 - 700"),
)
def turns_round(task: Method) -> Iterator[Slip]:
    for sign in "-÷" if task.asks == "same" else ():
        for place, node in task.sites.get(sign, ())[:2]:
            turned = replace(task.expr, place, Op(node.op, node.args[::-1]))
            yield _chosen(task, turned, "inner" * bool(place))


@mistake(
    "Turns over the wrong fraction, or none, when rewriting a division",
    "Keep the first number, and multiply it by the reciprocal of the second.",
    prior=0.9,
    variants={"4": 0.6},
    id="rewritings.inverts_wrongly",
    example=("Which calculation is the same as 2/5 ÷ 3/7?", "2/5 × 7/3", "5/2 × 3/7"),
)
def inverts_wrongly(task: Method) -> Iterator[Slip]:
    yield from _rewritten(task, "k/m ÷ (p/q)", "m/k*(p/q) | k/m*(p/q) | m/k*(q/p) | k/m ÷ (q/p)")
    yield from _rewritten(task, "k/m ÷ p", "k/m*p | m/k*p | m/k*(1/p) | k/m ÷ (1/p)")
    yield from _rewritten(task, "k ÷ (p/q)", "k*(p/q) | 1/k*(p/q) | 1/k*(q/p) | k ÷ (q/p)")
    yield from _rewritten(task, "k/m*(p/q)", "k/m ÷ (p/q) | k/m*(q/p)")


@mistake(
    "Splits a multiplication but does not multiply both parts",
    "Each part of the split number is multiplied, and then the products are added.",
    prior=0.7,
    variants={"2": 0.8, "3": 0.7, "4": 0.6},
    id="rewritings.distributes_wrongly",
    example=("Which calculation is the same as 6 × 47?", "6 × 40 + 6 × 7", "6 × 40 + 7"),
)
def distributes_wrongly(task: Method) -> Iterator[Slip]:
    for sign in "+-":
        results = f"a*b {sign} c | a + b {sign} c | a*b*c | (a {sign} b)*(a {sign} c)"
        yield from _rewritten(task, f"a*(b {sign} c)", results)
    match task.expr:
        case Op("*", (Num(a, 0), Num(b, 0))) if task.asks == "same":
            other, long = (a, b) if b > 10 and b % 10 else (b, a)
            if long > 10 and (ones := long % 10):
                k, tens = num(other), long - ones
                wrong = (k * tens + ones, k * (tens / 10) + k * ones, k * tens * ones)
                for variant, option in zip(("", "2", "3"), wrong, strict=True):
                    yield _chosen(task, option, variant)


@mistake(
    "Splits a number by place value where it has to be split into factors",
    "To multiply or divide in two steps, use two numbers whose product is the one you need.",
    prior=0.7,
    variants={"apart": 0.8, "other": 0.7},
    id="rewritings.parts_for_factors",
    example=("Which calculation is the same as 540 ÷ 18?", "540 ÷ 9 ÷ 2", "540 ÷ 10 ÷ 8"),
)
def parts_for_factors(task: Method) -> Iterator[Slip]:
    match task.expr, task.target:
        case Op("*" | "÷" as op, (a, Num(b, 0))), Op(last, (Op(first, (c, d)), e)) if a == c:
            if task.asks == "same" and op == first == last and b > 10 and (ones := b % 10):
                tens = Op(op, (a, num(b - ones)))
                yield _chosen(task, Op(op, (tens, num(ones))))
                yield _chosen(task, Op(op, (a, d)) + Op(op, (a, e)), "apart")
                yield _chosen(task, Op(_INVERSE[op], (Op(op, (a, d)), e)), "other")


@mistake(
    "Changes one part of a calculation without making up for it in the other",
    "Whatever you do to one number, decide what must happen to the other to keep the answer.",
    prior=0.7,
    variants={"kept": 0.8, "sign": 0.7},
    id="rewritings.does_not_compensate",
    example=("Which calculation has the same answer as 3.6 ÷ 0.04?", "360 ÷ 4", "3.6 ÷ 4"),
)
def does_not_compensate(task: Method) -> Iterator[Slip]:
    match task.expr, task.target:
        case Op(was, (_, _) as old), Op(op, (_, _) as new) as target if task.asks == "same":
            if was != op and not is_literal(task.expr):
                yield _chosen(task, Op(was, new), "sign")
            for at, (a, b) in enumerate(zip(map(unbracketed, old), new, strict=True)):
                if a == b or not is_literal(a) or not is_literal(b):
                    continue
                if exact(a) != exact(b):
                    yield _chosen(task, replace(target, (at,), old[at]), "kept")
                if isinstance(a, Num) and isinstance(b, Num) and b.value:
                    back = 2 * a.value - b.value if op in "+-" else a.value**2 / b.value
                    if back > 0 and is_tidy(back, 4):
                        yield _chosen(task, replace(target, (at,), num(back)))


@mistake(
    "Rewrites the fractions in a calculation wrongly",
    "Each fraction must keep its value. Check the new numerators before you go on.",
    prior=0.75,
    variants={"added": 0.6, "other": 0.6},
    id="rewritings.rewrites_wrongly",
    example=("Which calculation is the same as 1/4 + 2/3?", "3/12 + 8/12", "1/12 + 2/12"),
)
def rewrites_wrongly(task: Method) -> Iterator[Slip]:
    match task.expr, task.target:
        case Op(_, (_, _) as old), Op(op, (Op("/"), Op("/")) as new) if task.asks == "same":
            pairs = [(parts_of(a), parts_of(b)) for a, b in zip(old, new, strict=True)]
            ways: dict[str, list[Expr]] = {"": [], "added": [], "other": []}
            for x, y in ((x, y) for x, y in pairs if x and y and x.bottom != y.top):
                ways[""].append(fraction(x.whole + x.top, y.bottom))
                ways["added"].append(fraction(x.improper + y.bottom - x.bottom, y.bottom))
                ways["other"].append(fraction(x.top * (x.whole or x.bottom), y.bottom))
            yield from (_chosen(task, Op(op, tuple(w)), v) for v, w in ways.items() if w[1:])


mistake(
    "reciprocals.reciprocal_negated",
    "reciprocal -> [-a] | [-1/a]",
    misconception="Changes the sign when finding a reciprocal",
    feedback="A number times its reciprocal makes 1, so they have the same sign.",
    prior=0.6,
    variants={"2": 0.8},
    example=("What is the reciprocal of 2/9?", "-2/9"),
)
mistake(
    "reciprocals.opposite_muddled",
    "opposite -> 1/a | -(1/a) | a*1",
    misconception="Confuses the opposite of a number with its reciprocal or with the number itself",
    feedback="A number and its opposite add to 0. Only the sign changes.",
    prior=0.7,
    example=("What is the additive inverse of -8?", "8", "-1/8"),
)


@mistake(
    "Turns over only part of a number, or none of it, to find its reciprocal",
    "Write the number as a single fraction, and then turn all of that over.",
    prior=0.7,
    variants={"same": 0.5},
    id="reciprocals.reciprocal_half_done",
    example=("What is the reciprocal of 2 3/4?", "4/11", "2 4/3"),
)
def reciprocal_half_done(task: Formula) -> Iterator[Slip]:
    match task.name == "reciprocal" and task.values.get("a"):
        case Op("mixed", (whole, top, bottom)):
            yield Slip(Op("mixed", (whole, bottom, top)), note="Turning over just the fraction")
            yield Slip(
                lowest_terms(evaluate(task.values["a"])), note="Stopping at the improper fraction"
            )
        case Num(size, 1) if size < 1:
            yield Slip(fraction(1, size * 10), note="Putting 1 over the digit")
            yield Slip(size * 10, note="Swapping the digits round the point")
        case Op("/", (_, bottom)):
            yield Slip(fraction(1, bottom), note="Putting 1 over the denominator")
    if task.name == "reciprocal" and is_literal(same := task.values["a"]):
        yield Slip(exact(same), note="Leaving the number as it is", variant="same")
