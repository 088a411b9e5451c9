"""Read a missing number, a missing digit, a remainder, and a cell of a written method."""

import re
from collections.abc import Iterator

from misstep.maths import (
    Expr,
    Num,
    Op,
    Quantity,
    Relation,
    Var,
    is_literal,
    num,
    substitute,
    variables,
    walk,
)
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.calculations import COLUMNS, Stated, stated
from misstep.reading.phrases import worded
from misstep.reading.stem import MARK
from misstep.tasks import Calculation, exact
from misstep.tasks.missing import BOX, Missing
from misstep.tasks.written_methods import ColumnDigit, Division

_FILLING = (
    r"\b(?:makes?|true|sentence|equation|statement|place|placed|put|be|must|will|need\w*|space|gap|"
    r"unknown|completes?|for|triangle|circle|square|symbol|rectangle|represents?|power|index|"
    r"covered|hidden|by|two|[a-z])\b|# digit"
)
_PLACES = {"ones": 0, "units": 0, "last": 0, "final": 0, "tens": 1, "hundreds": 2, "thousands": 3}
_PLACE = rf"\b({'|'.join(_PLACES)})(?:/units)? (?:digit|column|place)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_SHAPES = r"star|triangle|rectangle|circle|square|heart"
_DIGITS = r"(?:[\d□] ?){1,9}+"
_HIDDEN = re.compile(rf"(?<![\d./])({_DIGITS})([-+]) ?({_DIGITS})= ?({_DIGITS})(?![./]\d)")
_GRID = re.compile(r"(?m)^× \|([\d |.]+)\n((?:[\d.]+ \|[\d |.□]*(?:\n|$)){1,4})")


def _sentence(left: Expr, right: Expr) -> Missing | None:
    """With its one box or letter on the left. A letter counts only in an index or a surd."""
    left, right = (left, right) if variables(left) else (right, left)
    names = [node.name for _, node in walk(left) if isinstance(node, Var)]
    if len(names) != 1 or variables(right) or isinstance(left, Var):
        return None
    task = Missing(substitute(left, {names[0]: BOX}), right)
    is_fraction = isinstance(left, Op) and left.op in ("/", "mixed") and task.is_frame
    is_base = isinstance(left, Op) and left.op == "^" and not task.is_index
    return None if names[0] != "?" and (is_fraction or is_base or not task.is_frame) else task


@reader
def missing(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(
        r"[=≡]|\bof (?:a|the|some|what|which) number|of [a-z] is|\bby what|\bwhat number"
    ):
        return
    for piece in stem.maths:
        match piece.answer:
            case Relation((left, right), ("=" | "≡",), ()) if task := _sentence(left, right):
                if not _HIDDEN.search(stem.text) or not re.search(r"\d ?□|□ ?\d", stem.text):
                    rest = Stem(stem.text[: piece.start] + stem.text[piece.end :]).outline
                    yield from _its_digit(stem, task)
                    yield sure(
                        task, Stated(left, False, rest).is_all(_FILLING) and "digit" not in rest
                    )
    read = worded(stem)
    for match in re.finditer(f"({MARK}) (?:is|equals|=) ({MARK})", read.outline):
        match read.marked(match[0]):
            case [Quantity(Op("·", (Op("/") as share, Var()))), Quantity(part, "")] if is_literal(
                part
            ):
                rest = re.sub(f"{MARK}\\W*$", "", read.outline.replace(match[0], ""))
                task = Missing(Op("of", (share, BOX)), part)
                is_whole = not re.search(r" of .*(?<! value) of ", stem.wording)
                yield sure(task, is_whole and Stated(part, True, rest).is_all(r"original|whole"))


def _its_digit(stem: Stem, task: Missing) -> Iterator[Proposal]:
    value = exact(task.undoing) if stem.says("digit") and task.solution else None
    if value and (column := _column(stem, len(str(int(value))))) is not None:
        yield sure(ColumnDigit(task.undoing, column), value.denominator == 1)


def _column(stem: Stem, length: int) -> int | None:
    """The one that the stem asks about, in a number with that many digits."""
    if place := stem.says(_PLACE):
        return _PLACES[place[1]]
    if nth := stem.says(rf"\b(?:([1-9])(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})) digit"):
        count = int(nth[1]) if nth[1] else _ORDINALS.index(nth[2]) + 1
        return length - count if count <= length else None
    asked, shown = stem.says(rf"replace the ({_SHAPES})"), stem.says(r"represented by (.*)")
    shapes = re.findall(_SHAPES, shown[1]) if shown else []
    if asked and asked[1] in shapes and len(shapes) == length:
        return length - 1 - shapes.index(asked[1])
    return None


@reader
def digit(stem: Stem) -> Iterator[Proposal]:
    if not stem.says("digit|column"):
        return
    found = [s for s in stated(stem) if not is_literal(s.expr)]
    if parts := stem.says(r"dividend (?:=|is) (\d{1,12}),? (?:and )?divisor (?:=|is) (\d{1,12})"):
        found = [Stated(num(parts[1]) / num(parts[2]), True, "")]
    for one in found:
        value = exact(one.expr)
        if value and value.denominator == 1 and (at := _column(stem, len(str(value)))) is not None:
            is_all = one.is_all(rf"{_PLACE}|\b(?:will|be|final|digit)\b")
            yield sure(ColumnDigit(one.expr, at), is_all and len(found) == 1)


@reader
def hidden_digit(stem: Stem) -> Iterator[Proposal]:
    """One digit of an addition or a subtraction, set out in a line or in columns."""
    if stem.text.count("□") != 1:
        return
    text = stem.text
    if (match := COLUMNS.search(text)) and not match[2]:
        total = re.match(r"\s*\|?([\d□| ]+)", text[match.end() :])
        text = f"{match[1]}{match[3]}{match[4]}={total[1] if total else ''}".replace("|", "")
        text = text.replace(" ", "")
    if not (match := _HIDDEN.search(text)):
        return
    first, sign, second, result = (part.replace(" ", "") for part in match.groups())
    rows = [first, second, result] if sign == "+" else [result, second, first]
    hidden = next((row for row in rows if "□" in row), "")
    if len(hidden) > 1:
        a, b = (num(row) for row in rows if row != hidden)
        task = ColumnDigit(a + b if hidden == rows[2] else b - a, hidden[::-1].index("□"))
        yield sure(task, re.fullmatch(hidden.replace("□", r"\d"), str(exact(task.expr))))


@reader
def grid_cell(stem: Stem) -> Iterator[Proposal]:
    if "× |" in stem.text and (match := _GRID.search(stem.text)):
        top = match[1].replace("|", " ").split()
        for row in match[2].splitlines():
            side, *cells = (cell.strip() for cell in row.split("|"))
            if "□" in cells and cells.index("□") < len(top):
                task = Calculation(num(top[cells.index("□")]) * num(side))
                yield sure(task, stem.text.count("□") == 1 and not stem.says("total|sum|says"))


@reader
def remainder(stem: Stem) -> Iterator[Proposal]:
    if not stem.says("÷|divi|⟌|into|shar|quotient"):
        return
    if len(stem.givens) == 3 and stem.says(r"remainder|\d ?r ?\d"):
        by, times, rest = (given.expr for given in stem.givens)
        yield Calculation(by * times + rest, drilled=False)
    for found in stated(stem):
        match found.expr:
            case Op("÷", (Num(a, 0), Num(b, 0))) if a > b > 1:
                dividend, divisor = int(a), int(b)
            case _:
                continue
        is_all = found.is_all(r"remainder|when|with|any|left|over|there|will|be")
        if stem.says(r"(?:value of|as a) .{0,12}remainder|remainder as a"):
            yield Division(dividend, divisor, "share")
        elif stem.says(r"(?:what|find|calculate)(?: is| will be| would be)? the remainder"):
            yield sure(
                Division(dividend, divisor, "remainder"), is_all and not stem.says("quotient")
            )
        if dividend % divisor:
            is_named = stem.says(r"with (?:a|the|any) remainder|quotient and (?:the )?remainder")
            yield sure(Division(dividend, divisor), is_all and is_named)
            if stem.says("quotient|whole|how many"):
                yield Division(dividend, divisor, "quotient")
