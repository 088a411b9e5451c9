"""The data that a stem shows: in a list, in a table, or in a chart's alt text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from misstep.maths import Expr, MathsError, evaluate, num, parse, show
from misstep.reading.measurements import NUMBER, SPELLED, UNITS, unit_named, value_in
from misstep.reading.stem import Stem, compiled

MAX_VALUES = 60

_ITEM = rf"-?[£$€]?(?:{NUMBER})(?: ?(?:%|{UNITS}))?"
_LIST = re.compile(
    rf"(?<![\w./^(-]){_ITEM}(?:(?:, and |, ?| and |; | \| | ){_ITEM}){{2,}}(?![\w/]|\.\d)"
)
_VALUE = re.compile(rf"(-?)([£$€]?)({NUMBER})(?: ?(%|{UNITS}))?")
_CLASS = re.compile(rf"({NUMBER}) ?(?:[<≤] ?[a-z]+ ?[<≤]|-|to) ?({NUMBER})(?: \w+)?")
_PICTURE = re.compile(r"\[picture: ([^\]]*)")
_SYMBOL = r"(?:symbol|face|circle|picture|icon|square|star|\b(?:each|one|1|every)(?: [a-z]+){1,2}?)"
_WORTH = re.compile(
    rf"{_SYMBOL}s? (?:=|represents?|is worth|stands for|means|equals|shows) ({NUMBER})"
)
_PARTS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "three": Fraction(3, 4)}
_SYMBOLS = re.compile(
    rf"\b({NUMBER}|{SPELLED})\b(?![ -]quarter)((?: [a-z]+){{0,3}}? and (?:an? |one )?"
    r"(half|quarter|three)\b)?"
)
_HALFWAY = re.compile(rf"(?:half ?way|midway) between ({NUMBER}) and ({NUMBER})")
_FIGURE = re.compile(rf"(?<![\w:.])-?(?:{NUMBER})(?![\d:]| ?[ap]m\b| noon|[a-z]{{2}}\b)")
_FILLER = re.compile(
    r"\b(?:an?|the|is|are|was|were|has|have|had|with|of|at|for|to|it|and|shows?|showing|reach\w*|"
    r"goes|up|bars?|sectors?|parts?|angles?|points?|rows?|height|frequency|values?|labell?ed|"
    r"chart|graph|pictogram|degrees|about|approximately|then|represent\w*)\b|[,:=()]| - "
)
_NO_DATA = re.compile(r"\bax[ie]s|scale|steps|tick|\bbox|\bkey\b")
_ROW = re.compile(
    r"([a-z][a-z ()]{0,40}): ((?:[^,:;]{1,14}?(?::\d\d)?, )+[^,;]{1,14}?)(?:[.;] |\.?$)"
)
_PLOTTED = re.compile(rf"\(([\w:.]+), (-?(?:{NUMBER}))\)")
_STEP = re.compile(r"(?:steps of|intervals of|(?:up|increas\w+|counts?) (?:in|by)) (\d{1,9})")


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


def pairs(stem: Stem) -> list[Listed]:
    """Two numbers are too few to be sure of as a list."""
    found = compiled(rf"(?<![\w./])({NUMBER}) and ({NUMBER})(?![\w/]|\.\d)").finditer(stem.wording)
    return [Listed((value_in(m[1]), value_in(m[2])), "", *m.span(), False) for m in found][:1]


def leaves(stem: Stem) -> Iterator[tuple[Expr, ...]]:
    """The values in a stem-and-leaf diagram, whose leaves are ones or else tenths."""
    rows = re.findall(
        r"(\d{1,2}) ?(?:\||(?:has|with) lea[fves]+:?)((?:[ ,|]+\d\b(?! ?\| ?\d+ \d))+)",
        re.split(r"\bkey\b", stem.text.lower())[0],
    )
    values = [int(tens + leaf) for tens, row in rows for leaf in re.findall(r"\d", row)]
    for by in (1, 10) if 2 < len(values) <= MAX_VALUES else ():
        yield tuple(num(Fraction(value, by)) for value in values)


@lru_cache(maxsize=64)
def table(stem: Stem) -> list[list[str]]:
    """The cells of its table, in lower case, with every row as long as the longest."""
    lines = [
        line for line in stem.text.lower().split("\n") if "|" in line and re.search(r"\w", line)
    ]
    if not lines:
        return _described_table(" ".join(_PICTURE.findall(stem.wording)))
    is_framed = all(line.strip().startswith("|") for line in lines)
    rows = []
    for line in lines[:MAX_VALUES]:
        inside = line.rpartition("[picture: ")[2].partition("]")[0].strip()
        rows.append([cell.strip() for cell in inside[is_framed:].split("|")])
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell), default=0)
    return [(row + [""] * width)[:width] for row in rows] if len(rows) > 1 else []


def _described_table(text: str) -> list[list[str]]:
    """Rows such as "Goals: 0, 1, 2. Frequency: 4, 6, 3", in a picture's alt text."""
    rows = [[name.strip(), *re.split(", | and ", cells)] for name, cells in _ROW.findall(text)]
    is_table = len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) <= MAX_VALUES
    return rows if is_table and all(map(cell_value, rows[-1][1:])) else []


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
    if not (rows := table(stem)):
        # A bar for each number, or class, is a frequency table too.
        counts = [(re.sub(" [a-z]+$", "", label), num(n)) for label, n in series(stem).items()]
        is_counted = stem.says("frequenc|bar (?:chart|graph)|dot plot|line plot") and counts
        if is_counted and all(cell_value(label) for label, _ in counts):
            return ["", "frequency" if stem.says("frequenc") else "count"], counts
    for lines in (rows, [*map(list, zip(*rows, strict=True))]):
        if len(lines) > 2 and len(lines[0]) > 1 and cell_value(lines[0][1]) is None:
            pairs = [(line[0], cell_value(line[1])) for line in lines[1:] if line[0] != "total"]
            if all(value is not None for _, value in pairs):
                return lines[0], [(label, value) for label, value in pairs if value is not None]
    return [], []


def symbol_worth(stem: Stem) -> Fraction | None:
    """What one symbol of a pictogram stands for."""
    match = _WORTH.search(stem.wording) if stem.says("picto|picture graph|symbol|key") else None
    return _number(match[1]) if match else None


def scale_step(stem: Stem) -> Fraction | None:
    steps = _STEP.findall(stem.wording)
    return Fraction(steps[-1]) if steps else None


def _number(text: str) -> Fraction:
    with suppress(MathsError, ArithmeticError):
        return evaluate(value_in(text))
    return Fraction(0)


def _in_figures(amount: re.Match[str]) -> str:
    """So many symbols and a part of one, as one number."""
    return show(num(_number(amount[1]) + _PARTS.get(amount[3], 0)))


def _labelled(clause: str) -> tuple[str, Fraction] | None:
    """A clause's last number, and the last words before it that are no filler, or else the next."""
    if not (figures := list(_FIGURE.finditer(clause))):
        return None
    before, after = (
        [run for words in _FILLER.split(side) if (run := re.sub(r"\b[oi]n\b", "", words).split())]
        for side in (
            re.sub(r"(?<=\d):(?=\d)", "∶", clause[: figures[-1].start()]),
            clause[figures[-1].end() :],
        )
    )
    # In "at 9 am the depth is 4", the label is what has a number.
    words = [*(run for run in before if re.search(r"\d", "".join(run))), *before[::-1], *after]
    return (" ".join(words[0]).replace("∶", ":"), _number(figures[-1][0])) if words else None


@lru_cache(maxsize=64)
def series(stem: Stem) -> dict[str, Fraction]:
    """Each label's value. Where there are several sets of values, a label has both names."""
    text = " ".join(_PICTURE.findall(stem.wording))
    if len(points := _PLOTTED.findall(text)) > 2:
        is_unique = len(dict(points)) == len(points)
        return {x if is_unique else f"{x}{at}": _number(y) for at, (x, y) in enumerate(points)}
    if rows := table(stem):
        return _from_table(rows, stem)
    if symbol_worth(stem):
        sentences = re.split(r"(?<=[.?]) ", text or stem.wording)
        text = _SYMBOLS.sub(_in_figures, " ".join(s for s in sentences if not _WORTH.search(s)))
    text = _HALFWAY.sub(lambda ends: show(num((_number(ends[1]) + _number(ends[2])) / 2)), text)
    found: dict[str, Fraction] = {}
    for sentence in (part for part in re.split(r"[.;] ", text) if not _NO_DATA.search(part)):
        group = re.match(r"([a-z][\w ]{0,14}): (?=[a-z]|\d+ [a-z]+,)", sentence)
        clauses = re.split(
            r",? and |, (?!-?[\d.]+(?:$|,))", sentence[group.end() if group else 0 :]
        )
        for label, value in filter(None, map(_labelled, clauses)):
            found.setdefault(f"{label} / {group[1]}" if group else label, value)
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
    return compiled(rf"(?<![\w.:]){stem}(?:e?s)?(?!\w|[.:]\d)").search(text) if name else None
