"""A spreadsheet's cell as the text that its author meant."""

import re
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from string import ascii_uppercase
from typing import Self

Rows = list[list[str]]

RETYPE = "Format the cell as text and type it again"

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_TOKEN = re.compile(rf"({_LITERAL})|(General|[#0?][#0?,.]*(?:E[+-]0+| ?[#?]*/[#?\d]+)?)|(.)", re.I)
_FIRST_SECTION = re.compile(rf"(?:{_LITERAL}|[^;])*")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)
_KEPT_DIGITS = 15
_TYPED_DIGITS = 13
"""A number with more digits than this was worked out by the spreadsheet, or cut short by it."""
_DAY_ZERO = date(1899, 12, 30)
_RECENT_DAYS = range(43_831, 51_136)  # 2020 to 2039


class Marked(str):
    """A cell's text, and why it may not be what was typed."""

    cause: str

    def __new__(cls, text: str, cause: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.cause = cause
        return cell


class Unreadable(Marked):
    """A cell whose typed text is lost. It spoils its row only where its column is used."""


class Inexact(Marked):
    """A number that may not be the one meant. It will do for a share, but not for an option."""


class Clock(Marked):
    """A time of day, which is also what a spreadsheet makes of a ratio."""


def address(row: int, column: int) -> str:
    """`B3` for the row numbered 3 and the column whose index is 1."""
    return f"{letters(column)}{row}"


def letters(index: int) -> str:
    return (letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def displayed(value: object, number_format: str, cell: str) -> str:
    """What a spreadsheet shows for a stored value: `50%` for 0.5 in the format `0%`."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return _moment(value, number_format, cell)
    if isinstance(value, int | float):
        # Spreadsheets keep 15 digits, which hides the binary error in 0.1 + 0.2.
        number = Decimal(f"{value:.{_KEPT_DIGITS}g}" if isinstance(value, float) else value)
        if number_format == "@" and number in _RECENT_DAYS:
            # What is typed into a text cell is stored as text, so the format came afterwards.
            day = _DAY_ZERO + timedelta(int(number))
            cause = f"cell {cell} reads {number}, as the date {day} does in a cell made text later"
            return Inexact(str(number), f"{cause}. Type it again")
        return checked_number(_number(number, number_format), number, cell)
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").strip()


def _moment(value: date | time | timedelta, number_format: str, cell: str) -> str:
    text = str(value).removesuffix(" 00:00:00")
    cause = (
        f"cell {cell} holds a date or time ({text}), which is what a spreadsheet makes of "
        f"3/4 or 2:3. {RETYPE}"
    )
    if not isinstance(value, time):
        return Unreadable(text, cause)
    pattern = number_format.lower()
    half = (" am" if value.hour < 12 else " pm") if "am/pm" in pattern else ""
    hour = (value.hour % 12 or 12) if half else value.hour
    seconds = f":{value.second:02}" if value.second else ""
    return Clock(f"{hour:0{2 if 'hh' in pattern else 1}}:{value.minute:02}{seconds}{half}", cause)


def checked_number(shown: str, number: Decimal, cell: str) -> str:
    """`shown` with the sign that colour or brackets stood for, marked if it is not `number`."""
    if number < 0 and not re.search(r"^[^\d]*[-−]", shown):
        shown = "-" + shown.removeprefix("(").removesuffix(")")
    is_long = len(number.normalize().as_tuple().digits) > _TYPED_DIGITS
    if fraction := re.search(r"(?:(\d+) +)?(\d+)/([1-9]\d*)", shown):
        size = int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3])
        is_meant = abs(size - float(abs(number))) < 1e-9
    else:
        digits = re.sub(r"\D", "", re.sub(r"(?<=\d)E[+-]\d+|(?<=[a-z])[23]\b", "", shown))
        is_whole = digits.strip("0") == "".join(map(str, number.as_tuple().digits)).strip("0")
        if is_long and is_whole and (number != number.to_integral() or abs(number) >= 10**15):
            cause = f"cell {cell} reads {shown}, cut short from a fraction or a longer number"
            return Inexact(shown, f"{cause}. {RETYPE}")
        # Rounding what a formula gave is the point of a format. Rounding what was typed hides it.
        is_meant = is_whole or (is_long and number != number.to_integral())
    if is_meant:
        return shown
    return Inexact(shown, f"cell {cell} shows {shown} but holds {number:f}. {RETYPE}")


def _number(number: Decimal, number_format: str) -> str:
    """Always in the format for positive numbers: that for negative ones may only be red."""
    section = _FIRST_SECTION.findall(number_format)[0]
    tokens = _TOKEN.findall(section.replace("\\ ", " "))  # Excel escapes the space in "# ?/?".
    patterns = [digits for _, digits, _ in tokens if digits]
    if len(patterns) != 1 or patterns[0].endswith(",") or not number.is_finite():
        return f"{number:f}"
    size = abs(number).scaleb(2) if ("", "", "%") in tokens else abs(number)
    text = "".join(
        _digits(size, digits) if digits else other or _literal(literal)
        for literal, digits, other in tokens
    ).strip()
    return "-" + text.removeprefix("+") if number < 0 else text


def _literal(token: str) -> str:
    """Quoted text and currency signs show; colours and padding do not."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")


def _digits(size: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{size:f}"
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    pattern, _, exponent = pattern.upper().partition("E")
    if exponent:
        power = size.adjusted() if size else 0
        return f"{_digits(size.scaleb(-power), pattern)}E{power:+0{len(exponent)}d}"
    whole, _, places = pattern.partition(".")
    rounded = size.quantize(Decimal(1).scaleb(-len(places)), context=_ROUNDING)
    units, _, decimals = format(rounded, ",f" if "," in whole else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return units.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")


def _fraction(size: Fraction, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    if below.isdigit() and int(below):
        denominator = int(below)
    else:
        denominator = size.limit_denominator(10 ** len(below) - 1).denominator
    numerator = round(size * denominator)
    whole, numerator = divmod(numerator, denominator) if " " in above else (0, numerator)
    part = f"{numerator}/{denominator}" if numerator else ""
    return f"{whole or ''} {part}".strip() or "0"
