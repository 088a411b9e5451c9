"""A spreadsheet's cell as the text that its author saw."""

import re
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Self

Rows = list[list[str]]

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_TOKEN = re.compile(rf"({_LITERAL})|(General|[#0?][#0?,.]*(?:E[+-]0+| ?[#?]*/[#?\d]+)?)|(.)", re.I)
_SECTION = re.compile(rf"(?:^|;)((?:{_LITERAL}|[^;])*)")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


class Unreadable(str):
    """A cell whose typed text is lost. It spoils its row only where its column is used."""

    cause: str

    def __new__(cls, text: str, cause: str) -> Self:
        cell = super().__new__(cls, text)
        cell.cause = cause
        return cell


def displayed(value: object, number_format: str, address: str) -> str:
    """What a spreadsheet shows for a stored value: `50%` for 0.5 in the format `0%`."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        text = str(value).removesuffix(" 00:00:00")
        return Unreadable(
            text,
            f"cell {address} holds a date or time ({text}), which is what a spreadsheet makes of "
            "3/4 or 2:3. Format the cell as text and type it again",
        )
    if isinstance(value, int | float):
        # Spreadsheets keep 15 digits, which hides the binary error in 0.1 + 0.2.
        return _number(
            Decimal(f"{value:.15g}" if isinstance(value, float) else value), number_format
        )
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").strip()


def _number(number: Decimal, number_format: str) -> str:
    positive, *others = _SECTION.findall(number_format)
    own_sign = number < 0 and others
    section = others[0] if own_sign else positive
    tokens = _TOKEN.findall(section.replace("\\ ", " "))  # Excel escapes the space in "# ?/?".
    if sum(bool(digits) for _, digits, _ in tokens) != 1 or not number.is_finite():
        return f"{number:f}"
    size = abs(number).scaleb(2) if ("", "", "%") in tokens else abs(number)
    text = "".join(
        _digits(size, digits) if digits else other or _literal(literal)
        for literal, digits, other in tokens
    )
    return ("-" if number < 0 and not own_sign else "") + text.strip()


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
