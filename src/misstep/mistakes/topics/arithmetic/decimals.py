"""Place value in calculations: the decimal point, zeros and powers of ten."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, Num, Op, decimal_places, magnitude, num, show, unbracketed
from misstep.mistakes import Slip, Step, mistake
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import TEN, said
from misstep.mistakes.topics.arithmetic.columns import addends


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
    count = {"*": 2, "÷": 1}.get(step.op, 0) if len(step.whole.operations) < 3 else 0
    for number, value, scale in orders[:count]:
        power = magnitude(scale)
        if power and scale == TEN**power and value > 0 and isinstance(number, Num):
            return number, value, power if step.op == "*" else -power
    return None


def _places_point(step: Step) -> bool:
    """Whether the digits are found first, and the point is put in afterwards."""
    is_product = step.op in ("*", "÷", "^", "root") and _has_decimals(step)
    return is_product and not _by_ten(step) and is_tidy(step.result, 12)


def _where(step: Step) -> str:
    """The point matters less where the arithmetic only serves some other topic."""
    return "" if step.drilled and not step.whole.guessed else "applied"


def _moved(step: Step, places: int, how: str, variant: str = "") -> Slip:
    return step.gives(step.result * TEN**places, how, variant)


@mistake(
    "Lines up decimals by their last digits",
    "Line up the decimal points, so that tenths are under tenths. Fill any gaps with zeros.",
    prior=0.7,
    variants={"fewer": 0.3},
    example=("Work out 0.47 + 0.2", "0.67", "0.49"),
)
def aligns_last_digits(step: Step) -> Iterator[Slip]:
    numbers = (addends(step.whole.expr) if step.last else []) or step.expr.args
    places = [_places(number) for number in numbers]
    if step.op not in ("+", "-") or not step.in_figures or len(set(places)) == 1:
        return
    digits = [int(show(number).replace(".", "")) for number in numbers]
    digits = sorted(digits, reverse=True) if step.op == "-" else digits
    for kept, variant in ((max(places), ""), (min(places), "fewer")):
        first, *rest = (num(Fraction(digit, 10**kept)) for digit in digits)
        if kept and (step.op == "+" or not variant):
            wrong = sum(rest, first) if step.op == "+" else first - rest[0]
            yield Slip(None, wrong, "With the last digits lined up", variant)


@mistake(
    "Treats the two sides of the decimal point as separate whole numbers",
    "The digits after the point are tenths and hundredths, and ten tenths make one whole.",
    prior=0.55,
    variants={"product": 0.6},
    example=("Work out 2.7 + 1.6", "4.3", "3.13"),
)
def sides_apart(step: Step) -> Iterator[Slip]:
    if not step.in_figures or not _has_decimals(step) or not step.alone:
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
    how = "working on each side of the point separately"
    zeros = "0" * (step.op == "+" and max(step.a % 1, step.b % 1) < Fraction(1, 10))
    wrong = f"{whole}.{zeros}{part}" if part else f"{whole}"
    answer = Fraction(wrong) if step.problem.style.unit or step.op != "+" else num(wrong)
    yield step.gives(answer, how, "" if step.op in "+-" else "product")


@mistake(
    "Brings down the extra decimal digits instead of subtracting them",
    "Fill the empty places in the first number with zeros, then exchange so that you can subtract.",
    prior=0.5,
    example=("Work out 6.5 - 2.13", "4.37", "4.43"),
)
def brings_digits_down(step: Step) -> Iterator[Slip]:
    if step.op == "-" and step.in_figures and step.a > step.b:
        extra = step.b % Fraction(1, 10 ** _places(step.left))
        yield step.gives(step.result + 2 * extra, "copying down the digits with nothing above them")


@mistake(
    "Multiplies or divides only the whole-number part of a decimal",
    "The digits after the point are part of the number, so do the same to them too.",
    prior=0.2,
    example=("Work out 4.2 × 3", "12.6", "12.2"),
)
def whole_part_only(step: Step) -> Iterator[Expr]:
    if step.op in ("*", "÷") and step.in_figures and step.alone:
        a, b = (step.b, step.a) if step.op == "*" and step.b % 1 else (step.a, step.b)
        if a > 1 and a % 1 and not b % 1 and (step.op == "*" or a // 1 % b == 0):
            yield Op(step.op, (num(a // 1), num(b))) + a % 1


@mistake(
    "Puts too few decimal places in the answer",
    "Work with whole numbers first, then use an estimate to decide where the point belongs.",
    prior=0.65,
    variants={"two": 0.35, "applied": 0.45},
    example=("Work out 0.3 × 0.2", "0.06", "0.6"),
)
def too_few_places(step: Step) -> Iterator[Slip]:
    if _places_point(step):
        yield _moved(step, 1, "with the point one place too far right", _where(step))
        if step.alone and not _where(step) and (decimal_places(step.result) or 0) > 1:
            yield _moved(step, 2, "with the point two places too far right", "two")


@mistake(
    "Puts too many decimal places in the answer",
    "Work with whole numbers first, then use an estimate to decide where the point belongs.",
    prior=0.5,
    variants={"two": 0.5, "applied": 0.5},
    example=("Work out 4.8 ÷ 0.6", "8", "0.8"),
)
def too_many_places(step: Step) -> Iterator[Slip]:
    if _places_point(step):
        yield _moved(step, -1, "with the point one place too far left", _where(step))
        if step.alone and not _where(step) and step.op == "÷" and _places(step.right):
            yield _moved(step, -2, "with the point two places too far left", "two")


@mistake(
    "Moves the digits the wrong way when multiplying or dividing by a power of ten",
    "Decide first whether the answer should be bigger or smaller than the number you start with.",
    prior=0.5,
    example=("Work out 4.7 ÷ 100", "0.047", "470"),
)
def shifts_wrong_way(step: Step) -> Iterator[Slip]:
    if scaled := _by_ten(step):
        yield _moved(step, -2 * scaled[2], "moving the digits the wrong way")


@mistake(
    "Moves the digits by the wrong number of places",
    "Each factor of ten moves the digits one place. Count how many there are.",
    prior=0.45,
    variants={"too-few": 1.3, "too-many": 0.8},
    example=("Work out 4.7 × 100", "470", "47"),
)
def shifts_wrong_distance(step: Step) -> Iterator[Slip]:
    if scaled := _by_ten(step):
        onwards = 1 if scaled[2] > 0 else -1
        if abs(scaled[2]) > 1:
            yield _moved(step, -onwards, "moving the digits one place too few", "too-few")
        yield _moved(step, onwards, "moving the digits one place too many", "too-many")


@mistake(
    "Multiplies or divides a decimal by a power of ten by writing in zeros",
    "Writing in zeros does not scale a decimal. Every digit has to move to a new column.",
    prior=0.35,
    example=("Work out 4.7 × 100", "470", "4.700"),
)
def writes_zeros(step: Step) -> Iterator[Slip]:
    if step.alone and (scaled := _by_ten(step)) and _places(scaled[0]):
        number, value, power = scaled
        whole, part = show(number).split(".")
        zeros = "0" * abs(power)
        if power > 0:
            yield step.gives(num(f"{whole}.{part}{zeros}"), "putting zeros on the end", "end")
        ways = {True: f"{whole}{zeros}.{part}", False: f"{whole}.{zeros}{part}"}
        for grows in {power > 0, step.op == "*"} if value > 1 else ():
            yield step.gives(num(ways[grows]), "putting zeros beside the point", "point")


@mistake(
    "Loses a zero from the middle of a number when moving its digits",
    "A zero between other digits holds a place, so it has to move along with them.",
    prior=0.35,
    example=("Work out 2.05 × 10", "20.5", "25"),
)
def loses_inner_zero(step: Step) -> Iterator[Slip]:
    if step.alone and _by_ten(step) and is_tidy(step.result, 30):
        digits = said(step.result).replace(".", "").strip("0")
        if "0" in digits:
            kept = digits.replace("0", "")
            result = int(kept) * TEN ** (magnitude(step.result) - len(kept) + 1)
            yield step.gives(result, "dropping the zero between the digits")


@mistake(
    "Miscounts the zeros when multiplying or dividing multiples of ten",
    "Use the basic fact first, then deal with each factor of ten in turn. Estimate to check.",
    prior=0.5,
    variants={"too-few": 1.2, "too-many": 0.85},
    example=("Work out 40 × 50", "2000", "200"),
)
def miscounts_zeros(step: Step) -> Iterator[Slip]:
    is_round = step.a % 10 == 0 or step.b % 10 == 0
    if step.op in ("*", "÷") and step.last and is_round and not _has_decimals(step):
        is_scaled = step.result % 10 == 0 or (step.op == "÷" and step.b % 10 == 0)
        if step.in_figures and is_scaled and is_tidy(step.result) and not _by_ten(step):
            if step.result % 10 == 0:
                yield _moved(step, -1, "with one zero too few", "too-few")
            yield _moved(step, 1, "with one zero too many", "too-many")


@mistake(
    "Misplaces the point and also gets the sign wrong",
    "Settle the digits, the place of the point and the sign one at a time.",
    prior=0.35,
    example=("Work out -0.3 × 0.2", "-0.06", "0.6"),
)
def point_and_sign(step: Step) -> Iterator[Slip]:
    if _places_point(step) and step.last and min(step.a, step.b) < 0:
        scale = Fraction(1, 10) if step.op == "÷" else 10
        yield step.gives(-step.result * scale, "with the point and the sign both wrong")


@mistake(
    "Writes the digits of one decimal on the end of the other",
    "Each digit has a place value. Combine tenths with tenths, and hundredths with hundredths.",
    prior=0.25,
    variants={"other": 0.5},
    example=("Work out 0.47 + 0.2", "0.67", "0.472"),
)
def appends_digits(step: Step) -> Iterator[Slip]:
    is_short = _places(step.right) == 1 and step.b < 1 and _places(step.left) in (1, 2)
    if step.op in ("+", "-", "*") and step.in_figures and step.alone and is_short:
        wrong = num(show(step.left) + show(step.right)[-1])
        yield step.gives(wrong, "with the digits side by side", "" if step.op == "+" else "other")
