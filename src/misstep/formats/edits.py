"""Noticing that a generated option was changed in a spreadsheet while its explanation was not."""

import re
from collections.abc import Mapping
from zlib import crc32

from misstep.formats.files import xml_safe
from misstep.formats.lines import PEOPLE, Line
from misstep.maths import option_key

DETAILS = ("feedback", "misconception", "working", "source", "score", "share")


_SETTLED_LATEX = re.compile(r"\\(?:[()%]|(?:frac|times|div|sqrt|mathrm)(?![a-z]))")
_UNSETTLED = re.compile(
    r"\\|sin|cos|tan|sec|csc|cot|log|ln|(?i:inf)|theta|sqrt|radian|;|\*\*|[^\x00-\x7f£€×÷−°²³]"
)


def checksum(option: Mapping[str, object]) -> str:
    """Marks for the text in any notation, for each detail, and for the text as it was written."""
    text, *details = (_spaced(option[name]) for name in ("text", *DETAILS))
    return " ".join(map(_mark, (option_key(text), *details, text)))


def _spaced(cell: object) -> str:
    return "" if cell is None else " ".join(xml_safe(str(cell)).split())


def _mark(text: str) -> str:
    """It starts with a letter, so as to stay text in a spreadsheet."""
    return f"c{crc32(text.encode()):x}"


def is_unchanged(text: str, written: str) -> bool:
    if not (marks := written.split()):
        return False
    text, exact = _spaced(text), marks[1 + len(DETAILS) :]
    if exact == [_mark(text)] or marks[0] == _mark(option_key(text)):
        return True
    # Sheets from 0.1.0 have no mark for the text as written, and `option_key` has learnt more
    # notation since. In such notation, a different mark does not show an edit.
    return not exact and bool(_UNSETTLED.search(_SETTLED_LATEX.sub("", text)))


def without_stale_details(option: Line, written: str) -> Line:
    """A new option keeps only the details that were changed with it."""
    before, now = written.split(), checksum(option).split()
    if len(before) <= len(DETAILS) or is_unchanged(option["text"], written):
        return option
    option = option | {"proof": None}
    if option["source"] and option["source"] in PEOPLE:
        return option  # A teacher's own feedback is theirs to keep in step.
    same = zip(DETAILS, before[1:], now[1:], strict=False)
    return option | {name: None for name, old, new in same if old == new}
