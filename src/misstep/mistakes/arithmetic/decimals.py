"""Place value in calculations: the decimal point, zeros and powers of ten."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Num, Op, decimal_places, magnitude, num, show, unbracketed
from misstep.mistakes import mistake
from misstep.mistakes.arithmetic.products import figures
from misstep.tasks import Slip, Step, exact
from misstep.tasks.calculation import Product, Sum, is_tidy

_TEN = Fraction(10)


def _places(number: Expr) -> int:
    match unbracketed(number):
        case Num(_, places):
            return places
        case Op("neg", (inner,)):
            return _places(inner)
    return 0


def _split(number: Expr) -> tuple[int, int]:
    """The whole numbers that are written on each side of the point."""
    whole, _, part = show(number).partition(".")
    return int(whole), int(part or 0)


def _has_decimals(step: Step) -> bool:
    return bool(_places(step.left) or _places(step.right))


def _by_ten(step: Step) -> tuple[Expr, Fraction, int] | None:
    """The number that is scaled by a power of ten, its value, and how many places it grows by."""
    orders = [(step.left, step.a, step.b), (step.right, step.b, step.a)]
    for number, value, scale in orders[: {"*": 2, "÷": 1}.get(step.op, 0) * step.last]:
        is_round = step.in_figures and (scale.numerator == 1 or scale.numerator % 10 == 0)
        if is_round and value and (power := magnitude(scale)) and scale == _TEN**power:
            return number, value, power if step.op == "*" else -power
    return None


def _places_point(step: Step) -> bool:
    """Whether the digits are found first, and the point is put in afterwards."""
    is_product = step.op in ("*", "÷", "^", "root") and _has_decimals(step)
    return is_product and not _by_ten(step) and is_tidy(step.result, 12)


def _is_long(step: Step) -> bool:
    """Whether it is a long multiplication, where pupils place the point by its look."""
    return step.op == "*" and min(map(figures, step.expr.args)) > 9


def _moved(step: Step, places: int, how: str, variant: str = "") -> Slip:
    return step.gives(step.result * _TEN**places, how, variant)


def _bare(number: Expr) -> int:
    return int(show(number).replace(".", ""))


def _right_aligned(step: Sum, places: int) -> Expr:
    """The sum of the bare digits, with that many of them after the point."""
    digits = sorted(map(_bare, step.expr.args), reverse=True)
    a, b = digits if step.op == "-" else map(_bare, step.expr.args)
    return step.on(a / _TEN**places, b / _TEN**places)


@mistake(
    "Lines up decimals by their last digits",
    "Line up the decimal points, so that tenths are under tenths. Fill any gaps with zeros.",
    id="decimals.aligns_last_digits",
    prior=0.8,
    variants={"fewer": 0.25, "no-point": 0.06, "turned": 0.3},
    example=("Work out 0.47 + 0.2", "0.49"),
)
def aligns_last_digits(step: Sum) -> Iterator[Slip]:
    few, most = sorted(map(_places, step.expr.args))
    if step.in_figures and few < most:
        is_turned = step.op == "-" and step.a > step.b and _bare(step.left) < _bare(step.right)
        ways = {0: "no-point", few: "fewer" if few else "no-point", most: "turned" * is_turned}
        for kept, variant in ways.items():
            yield Slip(None, _right_aligned(step, kept), "Lined up on the right", variant)


@mistake(
    "Lines up a whole number and a decimal by their first digits",
    "A whole number has its decimal point at the end. Put that under the other point.",
    id="decimals.aligns_first_digits",
    prior=0.35,
    example=("Work out 4.15 + 32", "7.35"),
)
def aligns_first_digits(step: Sum) -> Iterator[Slip]:
    whole, other = sorted(step.expr.args, key=_places)
    if step.alone and step.in_figures and not _places(whole) and _places(other):
        size, rest = (step.a, step.b) if whole is step.left else (step.b, step.a)
        moved = num(size * _TEN ** (magnitude(rest) - magnitude(size)))
        wrong = Op(step.op, (moved, other) if whole is step.left else (other, moved))
        if size and (exact(wrong) or 0) > 0:
            yield Slip(None, wrong, "Lined up on the left")


@mistake(
    "Counts up the decimal places in a sum, as in a multiplication",
    "In a sum or a difference the point stays in line with the points above it.",
    id="decimals.counts_places_in_sum",
    prior=0.45,
    variants={"lined-up": 0.4},
    example=("Work out 13.2 + 4.5", "1.77"),
)
def counts_places_in_sum(step: Sum) -> Iterator[Slip]:
    few, most = sorted(map(_places, step.expr.args))
    if step.alone and step.drilled and step.in_figures and few:
        how = f"with {few} + {most} decimal places"
        yield Slip(None, _right_aligned(step, few + most), how.capitalize())
        if few < most:
            yield _moved(step, -few, how, "lined-up")


@mistake(
    "Treats the two sides of the decimal point as separate whole numbers",
    "A decimal is one number. Ten tenths make a whole one, and the point does not stop a carry.",
    id="decimals.sides_apart",
    prior=0.55,
    variants={"product": 0.8, "difference": 0.5, "uneven": 0.6},
    example=("Work out 2.7 + 1.6", "3.13"),
)
def sides_apart(step: Step) -> Iterator[Slip]:
    if not step.alone or not step.in_figures or not _has_decimals(step):
        return
    (a, c), (b, d) = _split(step.left), _split(step.right)
    if step.op in ("*", "÷", "^"):
        c, d = c if _places(step.left) else a, d if _places(step.right) else b
    match step.op:
        case "+":
            whole, part = a + b, c + d
        case "-":
            whole, part = abs(a - b), abs(c - d)
        case "*":
            whole, part = a * b, c * d
        case "^" if 1 < step.b == b < 4:
            whole, part = a**b, c**b
        case "÷" if step.b == b and a % b == c % b == 0:
            whole, part = a // b, c // b
        case _:
            return
    zeros = "0" * (step.op == "+" and max(step.a % 1, step.b % 1) < Fraction(1, 10))
    how = "working on each side of the point separately"
    is_uneven = _places(step.left) != _places(step.right) and max(c, d) > 9 and c + d < 100
    variant = {"+": "uneven" * is_uneven, "-": "difference"}.get(step.op, "product")
    yield step.gives(Fraction(f"{whole}.{zeros}{part}"), how, variant)


@mistake(
    "Brings down the extra decimal digits instead of subtracting them",
    "Fill the empty places in the first number with zeros, then exchange so that you can subtract.",
    id="decimals.brings_digits_down",
    prior=0.7,
    example=("Work out 6.5 - 2.13", "4.43"),
)
def brings_digits_down(step: Sum) -> Iterator[Slip]:
    is_set_out = step.op == "-" and step.in_figures and step.a > step.b
    if is_set_out and (extra := step.b % _TEN ** -_places(step.left)):
        yield step.gives(step.result + 2 * extra, "copying the digits with nothing above them")


@mistake(
    "Multiplies or divides only the whole-number part of a decimal",
    "The digits after the point are part of the number, so do the same to them too.",
    id="decimals.whole_part_only",
    prior=0.3,
    example=("Work out 4.2 × 3", "12.2"),
)
def whole_part_only(step: Step) -> Iterator[Expr]:
    if step.op in ("*", "÷") and step.alone and step.in_figures:
        a, b = (step.b, step.a) if step.op == "*" and step.b % 1 else (step.a, step.b)
        if a > 1 and a % 1 and not b % 1 and (step.op == "*" or a // 1 % b == 0):
            yield step.on(a // 1, b) + a % 1


@mistake(
    "Brings the decimal point straight down in a product, as in an addition",
    "Count the decimal places in both numbers. The product has that many altogether.",
    id="decimals.brings_point_down",
    prior=0.72,
    example=("Work out 1.3 × 2.4", "31.2"),
)
def brings_point_down(step: Product) -> Iterator[Slip]:
    if _places_point(step):
        few, most = sorted(map(_places, step.expr.args))
        if few:
            yield _moved(step, few, f"with only {most} of the digits after the point")


@mistake(
    "Puts too few decimal places in the answer",
    "Work with whole numbers first, then use an estimate to decide where the point belongs.",
    id="decimals.too_few_places",
    prior=0.6,
    variants={"two": 0.6, "none": 0.4, "long": 0.7},
    example=("Work out 0.3 × 12", "36"),
)
def too_few_places(step: Step) -> Iterator[Slip]:
    if _places_point(step):
        places = (decimal_places(step.result) or 0) * (step.alone and step.drilled)
        is_long = _is_long(step) and places > 1
        yield _moved(
            step, 1, "with the point one place too far right", "long" * (is_long and places == 2)
        )
        if places > 1:
            yield _moved(
                step, 2, "with the point two places too far right", "" if is_long else "two"
            )
        if places > 2:
            yield _moved(step, places, "with the point left out", "none")


@mistake(
    "Puts too many decimal places in the answer",
    "Work with whole numbers first, then use an estimate to decide where the point belongs.",
    id="decimals.too_many_places",
    prior=0.55,
    variants={"two": 0.8, "long": 0.5},
    example=("Work out 4.8 ÷ 0.6", "0.8"),
)
def too_many_places(step: Step) -> Iterator[Slip]:
    if _places_point(step):
        is_long = step.op == "^" or (_is_long(step) and all(map(_places, step.expr.args)))
        yield _moved(step, -1, "with the point one place too far left", "long" * is_long)
        if step.alone and step.drilled and step.op == "÷" and _places(step.right):
            yield _moved(step, -2, "with the point two places too far left", "two")


@mistake(
    "Moves the digits the wrong way when multiplying or dividing by a power of ten",
    "Decide first whether the answer should be bigger or smaller than the number you start with.",
    id="decimals.shifts_wrong_way",
    prior=0.5,
    example=("Work out 4.7 ÷ 100", "470"),
)
def shifts_wrong_way(step: Step) -> Iterator[Slip]:
    if scaled := _by_ten(step):
        yield _moved(step, -2 * scaled[2], "moving the digits the wrong way")


@mistake(
    "Moves the digits by the wrong number of places",
    "Each factor of ten moves the digits one place. Count how many there are.",
    id="decimals.shifts_wrong_distance",
    prior=0.55,
    variants={"too-many": 0.65},
    example=("Work out 4.7 × 100", "47"),
)
def shifts_wrong_distance(step: Step) -> Iterator[Slip]:
    if scaled := _by_ten(step):
        onwards = 1 if scaled[2] > 0 else -1
        if abs(scaled[2]) > 1:
            yield _moved(step, -onwards, "moving the digits one place too few")
        yield _moved(step, onwards, "moving the digits one place too many", "too-many")


@mistake(
    "Multiplies or divides a decimal by a power of ten by writing in zeros",
    "Writing in zeros does not scale a decimal. Every digit has to move to a new column.",
    id="decimals.writes_zeros",
    prior=0.4,
    example=("Work out 4.7 × 100", "4.700"),
)
def writes_zeros(step: Step) -> Iterator[Slip]:
    if step.alone and step.drilled and (scaled := _by_ten(step)) and _places(scaled[0]):
        number, value, power = scaled
        whole, part = show(number).split(".")
        zeros = "0" * abs(power)
        if power > 0 and step.op == "*":
            yield step.gives(num(f"{whole}.{part}{zeros}"), "putting zeros on the end", "end")
        ways = {True: f"{whole}{zeros}.{part}", False: f"{whole}.{zeros}{part}"}
        for grows in sorted({power > 0, step.op == "*"}) if value > 1 else ():
            yield step.gives(num(ways[grows]), "putting zeros beside the point")


@mistake(
    "Loses a zero from the middle of a number when moving its digits",
    "A zero between other digits holds a place, so it has to move along with them.",
    id="decimals.loses_inner_zero",
    prior=0.48,
    example=("Work out 2.05 × 10", "25"),
)
def loses_inner_zero(step: Step) -> Iterator[Slip]:
    if step.alone and _by_ten(step):
        digits = show(num(step.result)).replace(".", "").strip("0")
        if "0" in digits:
            kept = digits.replace("0", "")
            result = int(kept) * _TEN ** (magnitude(step.result) - len(kept) + 1)
            yield step.gives(result, "dropping the zero between the digits")


@mistake(
    "Miscounts the zeros when multiplying or dividing multiples of ten",
    "Use the basic fact first, then deal with each factor of ten in turn. Estimate to check.",
    id="decimals.miscounts_zeros",
    prior=0.6,
    variants={"too-many": 0.7},
    example=("Work out 40 × 50", "200"),
)
def miscounts_zeros(step: Step) -> Iterator[Slip]:
    if step.op in ("*", "÷") and step.last and step.in_figures and not _has_decimals(step):
        is_round = step.a % 10 == 0 or step.b % 10 == 0
        is_scaled = step.result % 10 == 0 or (step.op == "÷" and step.b % 10 == 0)
        if is_round and is_scaled and is_tidy(step.result) and not _by_ten(step):
            if step.result % 10 == 0:
                yield _moved(step, -1, "with one zero too few")
            yield _moved(step, 1, "with one zero too many", "too-many")


@mistake(
    "Misplaces the point and also gets the sign wrong",
    "Settle the digits, the place of the point and the sign one at a time.",
    id="decimals.point_and_sign",
    prior=0.55,
    example=("Work out -0.3 × 0.2", "0.6"),
)
def point_and_sign(step: Step) -> Iterator[Slip]:
    if step.last and _places_point(step) and min(step.a, step.b) < 0:
        scale = Fraction(1, 10) if step.op == "÷" else 10
        yield step.gives(-step.result * scale, "with the point and the sign both wrong")


@mistake(
    "Writes the digits of one decimal on the end of the other",
    "Each digit has a place value. Combine tenths with tenths, and hundredths with hundredths.",
    id="decimals.appends_digits",
    prior=0.33,
    variants={"other": 0.6},
    example=("Work out 0.47 + 0.2", "0.472"),
)
def appends_digits(step: Step) -> Iterator[Slip]:
    is_short = _places(step.right) == 1 and step.b < 1 and _places(step.left) in (1, 2)
    if is_short and step.op in ("+", "-", "*") and step.alone and step.drilled and step.in_figures:
        wrong = num(show(step.left) + show(step.right)[-1])
        yield step.gives(wrong, "with the digits side by side", "other" * (step.op != "+"))
