"""The data that a stem shows: in a list, in a table, or in a chart's alt text."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from misstep.maths import Expr, MathsError, evaluate, num, parse
from misstep.reading.measurements import NUMBER, UNITS, unit_named
from misstep.reading.stem import Stem

MAX_VALUES = 60

_ITEM = rf"-?[£$€]?(?:{NUMBER})(?: ?(?:%|{UNITS}))?"
_LIST = re.compile(
    rf"(?<![\w./^(-]){_ITEM}(?:(?:, and |, ?| and |; | \| | ){_ITEM}){{2,}}(?![\w/]|\.\d)"
)
_VALUE = re.compile(rf"(-?)([£$€]?)({NUMBER})(?: ?(%|{UNITS}))?")
_CLASS = re.compile(rf"({NUMBER}) ?(?:[<≤] ?[a-z]+ ?[<≤]|-|to) ?({NUMBER})(?: \w+)?")
_PICTURE = re.compile(r"\[picture: ([^\]]*)")
_SYMBOL = r"\b(?:\w+ )?(?:symbols?|faces?|circles?|pictures?|icons?|squares?|stars?)"
_WORTH = re.compile(rf"{_SYMBOL} (?:=|represents|is worth|stands for|means|equals) ({NUMBER})")
_PARTS = {"a half": Fraction(1, 2), "a quarter": Fraction(1, 4), "three-quarter": Fraction(3, 4)}
_SYMBOLS = re.compile(
    rf"\b([a-z][a-z ]{{0,30}}?(?: \d)?):? (?:has |shows |is )?({NUMBER})"
    rf"(?: and (a half|a quarter|three[ -]quarter)s?)? {_SYMBOL}"
)
_LABELLED = re.compile(
    r"\b([a-z][a-z' ]{0,40}?(?: \d+(?=[:,]| is| has))?)(?:,|:| is| has| had| =|"
    rf" -)? (-?(?:{NUMBER}))(?![\d:])(?: ?(°|degrees|%))?"
)
_PLOTTED = re.compile(rf"\(([\w:.]+), (-?(?:{NUMBER}))\)")
_STEP = re.compile(r"steps of (\d{1,9})")


@dataclass(frozen=True)
class Listed:
    """Numbers one after another, at `stem.wording[start:end]`. Their `unit` is shared, or empty."""

    values: tuple[Expr, ...]
    unit: str
    start: int
    end: int
    is_uniform: bool
    """Whether none has a different unit from another."""


def lists(stem: Stem) -> list[Listed]:
    """The longest first."""
    found = []
    for match in _LIST.finditer(stem.wording):
        items = _VALUE.findall(match[0])
        units = {sign or unit_named(unit) for _, sign, _, unit in items} - {""}
        with suppress(MathsError):
            values = tuple(
                parse(minus + size + "%" * (unit == "%")) for minus, _, size, unit in items
            )
            found.append(Listed(values, min(units, default=""), *match.span(), len(units) < 2))
    return sorted((f for f in found if len(f.values) <= MAX_VALUES), key=lambda f: -len(f.values))


@lru_cache(maxsize=64)
def table(stem: Stem) -> list[list[str]]:
    """The cells of its table, in lower case, with every row as long as the longest."""
    lines = [
        line for line in stem.text.lower().split("\n") if "|" in line and re.search(r"\w", line)
    ]
    is_framed = all(line.strip().startswith("|") for line in lines)
    rows = []
    for line in lines[:MAX_VALUES]:
        inside = line.rpartition("[picture: ")[2].partition("]")[0].strip()
        rows.append([cell.strip() for cell in inside[is_framed:].split("|")])
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell), default=0)
    return [(row + [""] * width)[:width] for row in rows] if len(rows) > 1 else []


def cell_value(cell: str) -> Expr | None:
    """Its number, or the midpoint of its class."""
    with suppress(MathsError, ArithmeticError):
        if match := _VALUE.fullmatch(cell):
            found = parse(match[1] + match[3] + "%" * (match[4] == "%"))
            evaluate(found)
            return found
        if match := _CLASS.fullmatch(cell):
            return num(evaluate((parse(match[1]) + parse(match[2])) / 2))
    return None


def is_class(cell: str) -> bool:
    return bool(_CLASS.fullmatch(cell))


def columns(stem: Stem) -> tuple[list[str], list[tuple[str, Expr]]]:
    """The headings of a table's first two columns or rows, and each label with its number."""
    rows = table(stem)
    for lines in (rows, [*map(list, zip(*rows, strict=True))]):
        if len(lines) > 2 and len(lines[0]) > 1 and cell_value(lines[0][1]) is None:
            pairs = [(line[0], cell_value(line[1])) for line in lines[1:] if line[0] != "total"]
            if all(value is not None for _, value in pairs):
                return lines[0], [(label, value) for label, value in pairs if value is not None]
    return [], []


def symbol_worth(stem: Stem) -> Fraction | None:
    """What one symbol of a pictogram stands for."""
    match = _WORTH.search(stem.wording)
    return _number(match[1]) if match else None


def scale_step(stem: Stem) -> Fraction | None:
    steps = _STEP.findall(stem.wording)
    return Fraction(steps[-1]) if steps else None


def _number(text: str) -> Fraction:
    with suppress(MathsError, ArithmeticError):
        return evaluate(parse(text))
    return Fraction(0)


def _label(text: str) -> str:
    return re.sub(
        r"^(?:(?:and|the|on|at|in|part|bar|angle|sector|for|of|with) )+", "", text.strip()
    )


@lru_cache(maxsize=64)
def series(stem: Stem) -> dict[str, Fraction]:
    """Each label's value. Where there are several sets of values, a label has both names."""
    text = " ".join(_PICTURE.findall(stem.wording))
    if symbol_worth(stem):
        counts = _SYMBOLS.findall(stem.wording)
        return {
            _label(label): _number(whole) + _PARTS.get(part.replace("e q", "e-q"), 0)
            for label, whole, part in counts
        }
    if len(points := _PLOTTED.findall(text)) > 2:
        is_unique = len(dict(points)) == len(points)
        return {x if is_unique else f"{x}{at}": _number(y) for at, (x, y) in enumerate(points)}
    if (rows := table(stem)) and not (text and "|" not in text):
        return _from_table(rows, stem)
    found: dict[str, Fraction] = {}
    for part in re.split(r"[.;] ", text):
        if re.search(r"axis|scale|steps|tick|box", part):
            continue
        group, _, rest = part.rpartition(": ")
        for label, value, _ in _LABELLED.findall(rest):
            name = _label(label) + f" / {group}" * (0 < len(group) < 16)
            found[name] = _number(value)
    return found if 1 < len(found) <= MAX_VALUES else {}


def _from_table(rows: list[list[str]], stem: Stem) -> dict[str, Fraction]:
    if min(len(rows), len(rows[0])) == 2:
        return {label: evaluate(value) for label, value in columns(stem)[1]}
    cells = {
        f"{row[0]} / {heading}": cell_value(cell)
        for row in rows[1:]
        for heading, cell in zip(rows[0][1:], row[1:], strict=True)
        if "total" not in row[0] + heading
    }
    found = {label: evaluate(value) for label, value in cells.items() if value is not None}
    return found if len(found) == len(cells) <= MAX_VALUES else {}


def mentioned(name: str, text: str) -> re.Match[str] | None:
    """Where a label is named, in the singular or the plural."""
    stem = re.escape(name.removesuffix("s") if len(name) > 3 else name)
    return re.search(rf"(?<![\w.:]){stem}(?:e?s)?(?!\w|[.:]\d)", text) if name else None
