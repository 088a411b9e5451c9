"""Equivalent fractions, mixed numbers and standard form."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import (
    Expr,
    Num,
    Op,
    Words,
    decimal_places,
    fraction,
    magnitude,
    mixed,
    num,
    show,
    to_words,
)
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.calculation import scientific
from misstep.tasks.notation import WriteAs, digits_of, over
from misstep.tasks.rounding import TEN


def _to_rescale(task: WriteAs) -> Iterator[tuple[int, int, int]]:
    """The numerator and denominator, and the factor that they share."""
    for top, bottom in over(task.expr) if task.form in ("simplest", "equivalent") else ():
        yield top, bottom, bottom // task.value.denominator


def _made(task: WriteAs, answer: Expr, how: str, variant: str = "") -> Slip:
    return Slip(answer, note=f"{show(task.expr)}, {how}, gives {show(answer)}", variant=variant)


@mistake(
    "Adds or subtracts to make an equivalent fraction",
    "A fraction keeps its value when both numbers are multiplied or divided by the same number.",
    id="rewriting.scales_by_adding",
    prior=0.5,
    variants={"one": 0.7, "simplifying": 0.6},
    example=("Simplify 10/25.", "5/20"),
)
def scales_by_adding(task: WriteAs) -> Iterator[Slip]:
    for top, bottom, common in _to_rescale(task):
        changes = {"": 2, "one": 1} if common == 1 else {"simplifying": -common, "one": 1 - top}
        for variant, change in changes.items():
            if min(top, bottom) + change > 0:
                how = (
                    f"with {abs(change)} {'added to' if change > 0 else 'taken from'} both numbers"
                )
                yield _made(task, fraction(top + change, bottom + change), how, variant)


@mistake(
    "Scales the numerator and the denominator differently",
    "Whatever you multiply or divide the top by, do exactly the same to the bottom.",
    id="rewriting.scales_unevenly",
    prior=0.42,
    variants={"bottom": 0.7, "each": 1.0},
    example=("Simplify 10/25.", "2/25"),
)
def scales_unevenly(task: WriteAs) -> Iterator[Slip]:
    for top, bottom, common in _to_rescale(task):
        factor, done = (Fraction(1, common), "divided") if common > 1 else (2, "multiplied")
        by = f"{done} by {max(common, 2)}"
        yield _made(task, fraction(top * factor, bottom), f"with only the top {by}")
        if bottom * factor > 1:
            yield _made(
                task, fraction(top, bottom * factor), f"with only the bottom {by}", "bottom"
            )
        for other in [n for n in range(2, 11) if bottom % n == 0 and common != n < bottom][:2]:
            how = f"with the top {by} and the bottom by {other}"
            scaled = bottom // other if common > 1 else bottom * other
            if scaled != top * factor:
                yield _made(task, fraction(top * factor, scaled), how, "each")


@mistake(
    "Misreads a fraction when saying it",
    "Say the top number first. The bottom number names the parts: thirds, quarters, fifths.",
    id="numerals.misreads_fraction",
    prior=0.6,
    example=("How do you say 2/7?", "Two sevenths", "Two sevens"),
)
def misreads_fraction(task: WriteAs) -> Iterator[Slip]:
    for top, bottom in over(task.expr) if task.says_a_fraction else ():
        count, size = to_words(top), to_words(bottom)
        plural = size + ("es" if size.endswith("x") else "s") * (top > 1)
        yield Slip(Words(f"{count} {plural}"), note=f"Says {bottom} as a whole number")
        yield Slip(Words(f"{count} point {size}"), note="Says the bar as a decimal point")
        if top > 1:
            yield Slip(Words(to_words(fraction(bottom, top))), note="Says the bottom number first")


def _to_improper(task: WriteAs) -> Iterator[tuple[int, ...]]:
    if (
        isinstance(task.expr, Op)
        and task.expr.op == "mixed"
        and task.form in ("improper", "fraction")
    ):
        yield tuple(int(part.value) for part in task.expr.args if isinstance(part, Num))


@mistake(
    "Combines the numbers of a mixed number wrongly",
    "Multiply the whole number by the denominator, add the numerator, and keep the denominator.",
    id="rewriting.miscounts_parts",
    prior=0.55,
    variants={"added": 0.9, "multiplied": 0.9, "joined": 0.8, "crossed": 0.6, "bottom": 0.45},
    example=("Write 2 3/7 as an improper fraction.", "6/7"),
)
def miscounts_parts(task: WriteAs) -> Iterator[Slip]:
    for whole, top, bottom in _to_improper(task):
        k = num(whole)
        ways = {
            "added": (k + top, whole + top, bottom),
            "multiplied": (k * top, whole * top, bottom),
            "lost": (k * bottom, whole * bottom, bottom),
            "crossed": (k * top + bottom, whole * top + bottom, bottom),
            "bottom": (k * bottom + top, whole * bottom + top, whole * bottom),
        }
        for variant, (working, above, below) in ways.items():
            yield Slip(fraction(above, below), fraction(working, below), variant=variant)
        joined = fraction(int(f"{whole}{top}"), bottom)
        yield _made(task, joined, "with the whole number written before the numerator", "joined")


@mistake(
    "Misplaces the quotient or the remainder in a mixed number",
    "The quotient is the whole number. The remainder goes on top, over the same denominator.",
    id="rewriting.misplaces_the_remainder",
    prior=0.58,
    variants={"numerator": 0.8, "short": 0.45, "tens": 0.75, "quotient": 0.5, "up": 0.4},
    example=("Write 17/5 as a mixed number.", "2 3/5"),
)
def misplaces_the_remainder(task: WriteAs) -> Iterator[Slip]:
    for top, bottom in over(task.expr) if task.form == "mixed" else ():
        whole, left = divmod(top, bottom)
        ways = {
            "swapped": (left, whole, bottom, "with the quotient and remainder swapped"),
            "numerator": (whole, left, top, "with the remainder over the old numerator"),
            "short": (whole, bottom - left, bottom, "with what the next whole lacks on top"),
            "tens": (top // 10, top % 10, bottom, "with its tens taken as wholes"),
            "quotient": (bottom, left, whole, "with the quotient and denominator swapped"),
            "up": (whole + 1, left, bottom, "with one whole too many"),
        }
        for variant, (k, above, below, how) in ways.items():
            if left and k and 0 < above < below + 2 and above != below > 1:
                yield _made(task, mixed(k, above, below), how, variant)


def _to_standard(task: WriteAs) -> Iterator[tuple[Fraction, int]]:
    if task.form == "standard_form" and task.value:
        power = magnitude(task.value)
        yield task.value / TEN**power, power


def _times_ten(size: Fraction, power: int) -> Expr:
    return num(size) * num(10) ** power


@mistake(
    "Finds the wrong power of ten for standard form",
    "Count how many places the digits move, not how many zeros or digits there are.",
    id="rewriting.wrong_power",
    prior=0.6,
    variants={"fewer": 0.8, "zeros": 0.9},
    example=("Write 47,000 in standard form.", "4.7 × 10^4", "4.7 × 10^5"),
)
def wrong_power(task: WriteAs) -> Iterator[Slip]:
    for size, power in _to_standard(task):
        sign, given = (-1 if power < 0 else 1), scientific(task.expr)
        ways = {
            "more": (power + sign, "one place too many"),
            "fewer": (power - sign, "one too few"),
        }
        if given:
            ways["more"] = 2 * given[1] - power, "the move the wrong way"
        elif power > 0 and (zeros := digits_of(task.value)[-1][1]) > 0:
            ways["zeros"] = zeros, "only the zeros"
        for variant, (wrong, how) in ways.items():
            yield _made(task, _times_ten(size, wrong), f"counting {how}", variant)


@mistake(
    "Mixes up positive and negative powers of ten",
    "A positive power makes a large number, and a negative power a small one.",
    id="rewriting.wrong_sign_of_power",
    prior=0.65,
    variants={"positive": 0.45, "negative": 0.5},
    example=("Write 0.0052 in standard form.", "5.2 × 10^-3", "5.2 × 10^3"),
)
def wrong_sign_of_power(task: WriteAs) -> Iterator[Slip]:
    how = "with the sign of the power changed"
    for size, power in _to_standard(task):
        yield _made(task, _times_ten(size, -power), how, "positive" * (power > 0))
    if task.form in ("figures", "decimal") and (given := scientific(task.expr)):
        yield _made(task, num(given[0] / TEN ** given[1]), how, "positive" * (given[1] > 0))
        if given[1] < 0:
            how = "with the minus sign moved to the number"
            yield _made(task, num(-given[0] / TEN ** given[1]), how, "negative")


@mistake(
    "Does not make the first number of standard form lie between 1 and 10",
    "In standard form the first number is at least 1, and less than 10.",
    id="rewriting.not_between_one_and_ten",
    prior=0.65,
    variants={"small": 0.5, "unmoved": 0.45},
    example=("Write 47,000 in standard form.", "4.7 × 10^4", "47 × 10^3"),
)
def not_between_one_and_ten(task: WriteAs) -> Iterator[Slip]:
    for size, power in _to_standard(task):
        moves = decimal_places(size) or 1
        whole = size * 10**moves
        yield _made(task, _times_ten(whole, power - moves), "with a whole number in front")
        yield _made(task, _times_ten(size / 10, power + 1), "with the point in front", "small")
        yield _made(task, _times_ten(whole, power), "with its point left out", "unmoved")


@mistake(
    "Leaves out a zero between other digits in standard form",
    "A zero between other digits holds a place, so it has to stay.",
    id="rewriting.drops_inner_zeros",
    prior=0.7,
    example=("Write 40,500 in standard form.", "4.05 × 10^4", "4.5 × 10^4"),
)
def drops_inner_zeros(task: WriteAs) -> Iterator[Slip]:
    for size, power in _to_standard(task):
        closed = Fraction(show(num(size)).replace("0", ""))
        yield _made(task, _times_ten(closed, power), "without its inner zeros")


@mistake(
    "Takes a power of ten to be the number of zeros to write",
    "The power says how many places the digits move. Some of those places already hold digits.",
    id="rewriting.power_as_zeros",
    prior=0.7,
    variants={"short": 0.65, "times": 0.25},
    example=("Write 3.6 × 10^4 as an ordinary number.", "360,000"),
)
def power_as_zeros(task: WriteAs) -> Iterator[Slip]:
    if task.form in ("figures", "decimal") and (given := scientific(task.expr)):
        size, power = given
        extra = (decimal_places(size) or 1) if power > 0 else -1
        yield _made(task, num(task.value * TEN**extra), "with a zero for each place of the power")
        short = task.value * TEN ** (-1 if power > 0 else 1)
        yield _made(task, num(short), "with the digits moved one place too few", "short")
        yield Slip(None, num(size) * 10 * power, "Multiplies by the power", "times")
