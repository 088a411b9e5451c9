"""A sheet's cells by column name, however the header spells it."""

import re
from collections import defaultdict
from string import ascii_uppercase

from misstep.core.errors import InputError
from misstep.formats.cells import Unreadable

MAX_COLUMNS = 1_000

_ALIASES = {
    "question": "stem",
    "questiontext": "stem",
    "answer": "key",
    "correctanswer": "key",
    "rightanswer": "key",
    "questionid": "id",
    "topics": "topic",
    "subtopic": "topic2",
}
_OPTION = re.compile(r"(?:option|answer|choice)?([a-h])(?:text)?")
_DISTRACTOR = re.compile(r"^(?:distracter|wronganswer|incorrectanswer)")
_LETTERED = re.compile(r"distractor[a-h]")
_NUMBER_FIRST = re.compile(r"^distractor(\d+)(\D+)$")
_EATEN = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|ERROR!|SPILL!)|Err:5\d\d")
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d")
_RETYPE = "Format the cell as text and type it again"


def column_name(heading: str) -> str:
    """`Distractor 1`, `wrong_answer_1` and `distractor1` are one column."""
    name = re.sub(r"\([^()\d]{2,}\)|[\W_]", "", heading.casefold())
    if option := _OPTION.fullmatch(name):
        return f"option{option[1]}"
    name = _NUMBER_FIRST.sub(r"\2\1", _DISTRACTOR.sub("distractor", name))
    return _ALIASES.get(name, name)


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


class AmbiguousHeader(InputError):
    """Two columns claim one meaning, so no row of the sheet can be trusted."""


class Columns:
    """The header. A repeated name is an error only if that column is used."""

    def __init__(self, header: list[str], place: str) -> None:
        if sum(map(bool, header)) > MAX_COLUMNS:
            raise InputError(f"{place}: the header is over the limit of {MAX_COLUMNS:,} columns.")
        self.width = len(header)
        self._header = header
        self._place = place
        self._indexes: dict[str, list[int]] = defaultdict(list)
        self._numbers: dict[str, list[str]] = defaultdict(list)
        for index, heading in enumerate(header):
            self._indexes[column_name(heading)].append(index)
        for name in sorted(self._indexes, key=lambda name: (len(name), name)):
            prefix = "distractor" if _LETTERED.fullmatch(name) else name.rstrip("0123456789")
            self._numbers[prefix].append(name[len(prefix) :])

    def __contains__(self, name: str) -> bool:
        return name in self._indexes

    def numbers(self, prefix: str) -> list[str]:
        """The endings of the columns `prefix`, `prefix1`, `prefix2` and so on, in order."""
        return self._numbers.get(prefix, [])

    def index(self, name: str) -> int | None:
        indexes = self._indexes.get(name, [])
        if len(indexes) > 1:
            both = " and ".join(f"{_letters(i)} ({self._header[i]!r})" for i in indexes[:2])
            raise AmbiguousHeader(
                f"{self._place}: columns {both} mean the same. Rename or remove one."
            )
        return indexes[0] if indexes else None


class Row:
    """One row. Damage counts only in a cell that is asked for."""

    def __init__(self, columns: Columns, cells: list[str], number: int) -> None:
        self.columns = columns
        self.cells = cells
        self._number = number

    def __getitem__(self, name: str) -> str:
        index = self.columns.index(name)
        if index is None or index >= len(self.cells):
            return ""
        cell = self.cells[index]
        if isinstance(cell, Unreadable):
            raise InputError(cell.cause)
        if _EATEN.fullmatch(cell):
            cause = f"a spreadsheet took its text for a formula. {_RETYPE}"
        elif _DATE.fullmatch(cell) and name != "id":
            cause = f"a spreadsheet took a fraction for a date. {_RETYPE}, or spell the month out"
        else:
            return cell
        raise InputError(f"cell {_letters(index)}{self._number} reads {cell}: {cause}")
