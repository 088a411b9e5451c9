"""A sheet's cells by column name, however the header spells it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from misstep.core.errors import InputError
from misstep.formats import damage
from misstep.formats.cells import Clock, Inexact, Unreadable, address, letters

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
    "choices": "options",
}
# These stand in, the first that is present, only where the column has none of its usual names.
_STAND_INS = {
    "stem": "questions questionstem problem problems problemtext q qn prompt exercise "
    "calculation task sum",
    "key": "answers correctanswers answerkey correctoption correctchoice answerindex correctindex "
    "finalanswer answertext ans correct solution solutions",
    "id": "questionnumber",
    "explanation": "workedsolution solution",
}
_NUMBERING = re.compile(r"(?:question|problem|qn?)[\W_]*(?:#|№|no|nr|num|number)\W*")
_OPTION = re.compile(
    r"(?:option|opt|answer|choice|answerchoice|answeroption)([a-h0-8])(?:text)?|([a-h])(?:text)?"
)
_DISTRACTOR = re.compile(r"^(?:distracter|(?:wrong|incorrect)(?:answer|option|(?=\d)))")
_LETTERED = re.compile(r"distractor[a-h]")
_NUMBER_FIRST = re.compile(r"^distractor(\d+)(\D+)$")


def column_name(heading: str) -> str:
    """`Distractor 1`, `wrong_answer_1` and `distractor1` are one column."""
    heading = heading.casefold()
    if _NUMBERING.fullmatch(heading):
        return "questionnumber"
    name = re.sub(r"\([^()\d]{2,}\)|\(s\)|[\W_]", "", heading)
    if option := _OPTION.fullmatch(name):
        return f"option{option[1] or option[2]}"
    name = _NUMBER_FIRST.sub(r"\2\1", _DISTRACTOR.sub("distractor", name))
    return _ALIASES.get(name, name)


@lru_cache(maxsize=64)
def column_names(header: tuple[str, ...]) -> tuple[str, ...]:
    """What each heading means beside the others: `Solution` is the key unless one is `Answer`."""
    names = list(map(column_name, header))
    for meaning, stand_ins in _STAND_INS.items():
        choices = stand_ins.split()
        if meaning == "key" and "optionb" not in names:
            choices.append("optiona")  # Q and A
        if "optionb" not in names and "option2" not in names and "options" not in names:
            choices = [name for name in choices if name != "correctoption"]  # The paper's own
        if meaning not in names and (found := next((n for n in choices if n in names), None)):
            names[names.index(found)] = meaning
    return tuple(names)


class AmbiguousHeader(InputError):
    """Two columns claim one meaning, so no row of the sheet can be trusted."""


class Columns:
    """The header. A repeated name is an error only if that column is used."""

    def __init__(self, header: Sequence[str], place: str) -> None:
        if sum(map(bool, header)) > MAX_COLUMNS:
            raise InputError(f"{place}: the header is over the limit of {MAX_COLUMNS:,} columns.")
        self.names = column_names(tuple(header))
        self.present = frozenset(self.names)
        self._header = header
        self._place = place
        self._indexes: dict[str, list[int]] = defaultdict(list)
        self._numbers: dict[str, list[str]] = defaultdict(list)
        for index, name in enumerate(self.names):
            self._indexes[name].append(index)
        for name in sorted(self._indexes, key=lambda name: (len(name), name)):
            prefix = "distractor" if _LETTERED.fullmatch(name) else name.rstrip("0123456789")
            self._numbers[prefix].append(name[len(prefix) :])
        self.options = [name[-1] for name in sorted(self._indexes) if name[:-1] == "option"]
        """The letters or numbers of the options' columns."""

    def __contains__(self, name: str) -> bool:
        return name in self.present

    def numbers(self, prefix: str) -> list[str]:
        """The endings of the columns `prefix`, `prefix1`, `prefix2` and so on, in order."""
        return self._numbers.get(prefix, [])

    def index(self, name: str) -> int | None:
        indexes = self._indexes.get(name, [])
        if len(indexes) > 1:
            both = " and ".join(f"{letters(i)} ({self._header[i]!r})" for i in indexes[:2])
            raise AmbiguousHeader(
                f"{self._place}: columns {both} mean the same. Rename or remove one."
            )
        return indexes[0] if indexes else None


class Row:
    """One row. Damage counts only in a cell that is asked for."""

    def __init__(self, columns: Columns, cells: list[str], number: int, typed: bool) -> None:
        """`typed` says that the file tells text from dates and numbers, as a workbook does."""
        self.columns = columns
        self.cells = cells
        self.number = number
        self._typed = typed

    def __getitem__(self, name: str) -> str:
        if name not in self.columns.present:  # Most of the columns that are asked for.
            return ""
        cell = self.raw(name)
        if isinstance(cell, Unreadable):
            raise InputError(cell.cause)
        if cell and (cause := damage.lost(cell)):
            raise self._damaged(name, cause)
        return cell

    def maths(self, name: str) -> str:
        """A stem, a key or an option, in which every character matters."""
        if not (cell := self[name]):
            return ""
        stem = "" if name == "stem" else self.raw("stem")
        if isinstance(cell, Inexact) or (
            isinstance(cell, Clock) and not damage.is_about_time(stem)
        ):
            raise InputError(cell.cause)
        if cause := damage.garbled(cell) or ("" if self._typed else damage.converted(cell, stem)):
            raise self._damaged(name, cause)
        return str(cell)

    def raw(self, name: str) -> str:
        index = self.columns.index(name)
        return "" if index is None or index >= len(self.cells) else self.cells[index]

    def where(self, name: str) -> str:
        index = self.columns.index(name)
        return f"the {name}" if index is None else f"cell {address(self.number, index)}"

    def _damaged(self, name: str, cause: str) -> InputError:
        return InputError(f"{self.where(name)} reads {self.raw(name)[:60]}: {cause}")
