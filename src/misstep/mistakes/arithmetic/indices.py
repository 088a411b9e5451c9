"""The laws of indices."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from misstep.maths import (
    Expr,
    Op,
    evaluate,
    is_literal,
    lowest_terms,
    num,
    replace,
    show,
    unbracketed,
)
from misstep.mistakes import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.calculation import is_tidy, terms_of
from misstep.tasks.indices import Indices, Powers, index_for, powers_in, written


def _laws(task: Indices) -> Iterator[tuple[tuple[int, ...], str, Expr, Expr, Expr]]:
    """Each product or quotient of powers of one base: its place, sign, base and both indices."""
    for sign in ("*", "·", "÷", "/"):
        for place, node in task.sites.get(sign, ()):
            sides = [Indices(side).solution for side in node.args]
            match [side and side.answer for side in sides]:
                case [Op("^", (base, m)), Op("^", (other, n))] if base == other and "^" in show(
                    node
                ):
                    yield place, "*" if sign in "*·" else "÷", base, m, n


def _with(task: Indices, place: tuple[int, ...], power: Expr, variant: str = "") -> Slip:
    return Slip(None, replace(task.expr, place, power), variant=variant)


@mistake(
    "Multiplies the indices when multiplying powers",
    "Write both powers out in full and count the factors. The indices add.",
    id="indices.multiplies_indices",
    prior=0.85,
    example=("Write 7^3 × 7^5 as a single power.", "7^15"),
)
def multiplies_indices(task: Indices) -> Iterator[Slip]:
    for place, sign, base, m, n in _laws(task):
        if sign == "*":
            yield _with(task, place, base ** (m * n))


@mistake(
    "Divides the indices when dividing powers",
    "Each factor underneath cancels one on top. The indices subtract.",
    id="indices.divides_indices",
    prior=0.85,
    variants={"fraction": 0.3},
    example=("Write 7^12 ÷ 7^3 as a single power.", "7^4"),
)
def divides_indices(task: Indices) -> Iterator[Slip]:
    for place, sign, base, m, n in _laws(task):
        if sign == "÷":
            yield _with(task, place, base ** (m / n), "fraction" * (not is_tidy(exact(m / n), 0)))


@mistake(
    "Swaps the laws for multiplying and dividing powers",
    "Add the indices to multiply, and subtract them to divide.",
    id="indices.swaps_laws",
    prior=0.42,
    variants={"subtracts": 0.5, "multiplies": 0.5},
    example=("Write 7^12 ÷ 7^3 as a single power.", "7^15"),
)
def swaps_laws(task: Indices) -> Iterator[Slip]:
    for place, sign, base, m, n in _laws(task):
        if sign == "÷":
            yield _with(task, place, base ** (m + n))
            yield _with(task, place, base ** (m * n), "multiplies")
        else:
            yield _with(task, place, base ** (m - n), "subtracts")


@mistake(
    "Works on the bases as well as the indices",
    "The base is the number that is repeated, and it does not change. Only the index does.",
    id="indices.changes_base",
    prior=0.6,
    variants={"adds": 0.5, "and-indices": 1.0},
    example=("Write 7^3 × 7^5 as a single power.", "49^8"),
)
def changes_base(task: Indices) -> Iterator[Slip]:
    for place, sign, base, m, n in _laws(task):
        if sign == "*" and not place:
            yield _with(task, place, num(evaluate(base * base)) ** (m + n))
            yield _with(task, place, num(evaluate(base * base)) ** (m * n), "and-indices")
            yield _with(task, place, num(evaluate(base + base)) ** (m + n), "adds")
        elif not place and (index := exact(m - n)):
            wrong = 1 ** lowest_terms(index)
            yield Slip(wrong, note=f"{show((base / base) ** (m - n))} = {show(wrong)}")


@mistake(
    "Loses a minus sign when combining indices",
    "Indices follow the rules for negative numbers. Keep them in order, with their signs.",
    id="indices.loses_sign",
    prior=0.6,
    example=("Write 7^3 ÷ 7^8 as a single power.", "7^5"),
)
def loses_sign(task: Indices) -> Iterator[Slip]:
    for place, sign, base, m, n in _laws(task):
        a, b = evaluate(m), evaluate(n)
        if min(a, b) < 0:
            yield _with(
                task, place, base ** Op("+" if sign == "*" else "-", (num(abs(a)), num(abs(b))))
            )
        if (a + b if sign == "*" else a - b) < 0:
            yield _with(task, place, base ** (-(m + n) if sign == "*" else n - m))


def _by_base(expr: Expr, sign: int = 1) -> Iterator[tuple[Fraction, Fraction, int]]:
    """Each power of a product or quotient: its base, its index, and -1 if it divides."""
    match unbracketed(expr):
        case Op("*" | "·" | "÷" | "/" as op, (left, right)):
            yield from _by_base(left, sign)
            yield from _by_base(right, sign if op in "*·" else -sign)
        case power:
            yield from ((base, index, sign) for base, index in powers_in(power).items())


@mistake(
    "Multiplies or divides the indices of each base, in place of adding or subtracting them",
    "Take one base at a time. Add its indices to multiply, and subtract them to divide.",
    id="indices.collects_wrongly",
    prior=0.8,
    variants={"bases": 0.7, "swapped": 0.6},
    example=("Simplify 2^3 × 5^2 × 2^4 × 5^3", "2^7 × 5^5", "2^12 × 5^6"),
)
def collects_wrongly(task: Indices) -> Iterator[Slip]:
    powers = list(_by_base(task.expr))
    bases = {base: [(i, s) for b, i, s in powers if b == base] for base, _, _ in powers}
    if not 1 < len(bases) < len(powers) or "^" not in task.sites or not all(p[1] for p in powers):
        return
    scaled = {base: prod((i**s for i, s in own), start=Fraction(1)) for base, own in bases.items()}
    if all(index.denominator == 1 for index in scaled.values()):
        yield _collected(task, scaled)
    summed = {base: sum((i for i, _ in own), Fraction()) for base, own in bases.items()}
    if any(sign < 0 for _, _, sign in powers):
        yield _collected(task, summed, "swapped", "Adds the indices when dividing powers")
    else:
        raised = {base ** len(bases[base]): index for base, index in summed.items()}
        yield _collected(
            task, raised, "bases", "Multiplies the bases as well as adding the indices"
        )


def _collected(task: Indices, powers: Powers, variant: str = "", misconception: str = "") -> Slip:
    answer = written(powers)
    note = f"{show(task.expr)} taken as {show(answer)}"
    return Slip(answer, note=note, variant=variant, misconception=misconception)


mistake(
    "indices.power_of_power",
    "(A^a)^b -> A^(a + b) | A^(a^b); sqrt(A^a) -> A^sqrt(a) | A^(a - 2)",
    on=Indices,
    misconception="Combines the indices wrongly in a power or a root of a power",
    feedback="For a power of a power, multiply the indices. A square root halves the index.",
    prior=0.8,
    variants={"2": 0.5},
    example=("Write (7^3)^5 as a single power.", "7^8"),
)
mistake(
    "indices.raises_base_too",
    "(a^b)^c -> [a^c]^(b*c) | [a*c]^b",
    on=Indices,
    when=lambda c: 1 < c < 5,
    misconception="Changes the base in a power of a power",
    feedback="The base stays the same. Multiply the indices.",
    prior=0.3,
    example=("Write (7^3)^2 as a single power.", "49^6"),
)
mistake(
    "indices.lone_base",
    "a^b*a -> a^(b + 0); a*a^b -> a^(0 + b); a^b ÷ a -> a^(b - 0); a^b/a -> a^(b - 0)",
    on=Indices,
    misconception="Counts a number with no index as a power of zero",
    feedback="A number on its own is that number to the power 1.",
    prior=0.7,
    example=("Write 7^3 × 7 as a single power.", "7^3"),
)
mistake(
    "indices.misapplies_laws",
    "a^c*b^d -> [a*b]^(c + d) | [a*b]^(c*d) | [a + b]^c; a^c ÷ b^d -> [a ÷ b]^(c - d)",
    on=Indices,
    when=lambda a, b: a != b,
    misconception="Combines the indices of powers whose bases differ",
    feedback="Indices add or subtract only when the bases are the same.",
    prior=0.7,
    variants={"2": 0.6, "3": 0.5},
    example=("Write 2^4 × 7^4 as a single power.", "14^8"),
)


@mistake(
    "Swaps the base and the index, or miscounts the factors",
    "The base is the number that is repeated, and the index counts how many times it appears.",
    prior=0.7,
    variants={"count": 0.5, "product": 0.8},
    id="index_notation.misplaces_index",
    example=("Write 6 × 6 × 6 × 6 as a power.", "4^6"),
)
def misplaces_index(task: Indices) -> Iterator[Slip]:
    factors = terms_of(task.expr, "*")
    if task.base is None and len(factors) > 1 and all(map(is_literal, factors)):
        powers, note = task.powers, "Counting the factors and writing them as"
        wrong = {
            "": written(dict(p[::-1] if p[1] > 1 else p for p in powers.items())),
            "count": written({base: index - 1 for base, index in powers.items()}),
        }
        if len(powers) == 1:
            wrong["product"] = factors[0] * len(factors)
        for variant, answer in wrong.items():
            yield Slip(answer, note=f"{note} {show(answer)}", variant=variant)


@mistake(
    "Finds an index by dividing by the base",
    "Count how many times the base is multiplied by itself, not how many times it fits.",
    prior=0.6,
    variants={"one-out": 0.55},
    id="index_notation.divides_by_base",
    example=("Write 81 as a power of 3.", "3^27"),
)
def divides_by_base(task: Indices) -> Iterator[Slip]:
    if (
        task.base is None
        or not is_literal(task.expr)
        or (index := task.powers[evaluate(task.base)]) < 2
    ):
        return
    if is_tidy(times := exact(task.expr / task.base), 0) and times:
        yield Slip(task.base**times, note=f"{show(task.expr / task.base)} = {times}")
    for wrong in (index - 1, index + 1):
        yield Slip(
            task.base**wrong,
            note=f"Counting {wrong} factors of {show(task.base)}",
            variant="one-out",
            misconception="Miscounts the factors in a power",
            feedback="Multiply by the base one step at a time, and count the factors as you go.",
        )


@mistake(
    "Changes the base of a power without scaling its index",
    "Write the old base as a power of the new one, and then multiply the indices.",
    prior=0.65,
    variants={"kept": 0.7},
    id="index_notation.new_base",
    example=("Write 9^4 as a power of 3.", "3^6"),
)
def new_base(task: Indices) -> Iterator[Slip]:
    for place, node in task.sites.get("^", ()) if len(task.powers) == 1 else ():
        (base,), (old, index) = task.powers, map(unbracketed, node.args)
        if (scale := index_for(exact(old) or Fraction(), base)) and scale != 1 and is_literal(old):
            yield _with(task, place, num(base) ** (lowest_terms(scale) + index))
            yield _with(task, place, num(base) ** index, "kept")
            yield _with(task, place, num(base) ** (old / base * index), "kept")


@mistake(
    "Confuses negative and fractional indices",
    "A negative index means a reciprocal, and a fractional index means a root.",
    prior=0.65,
    variants={"both": 0.6},
    id="index_notation.wrong_kind_of_index",
    example=("Write 1/32 as a power of 2.", "2^(1/5)"),
)
def wrong_kind_of_index(task: Indices) -> Iterator[Slip]:
    is_one = "root" in task.sites or (exact(task.expr) or 1) < 1
    if is_one and len(task.powers) == 1 and not any(_laws(task)):
        ((base, index),) = task.powers.items()
        for variant, wrong in (("", -1 / index), ("sign", -index), ("both", 1 / index)):
            answer = written({base: wrong})
            yield Slip(answer, note=f"{show(task.expr)} taken as {show(answer)}", variant=variant)
