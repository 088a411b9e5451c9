"""Noticing that a generated option was changed in a spreadsheet while its explanation was not."""

from collections.abc import Mapping
from zlib import crc32

from misstep.formats.files import xml_safe
from misstep.formats.lines import PEOPLE, Line
from misstep.maths import option_key

DETAILS = ("feedback", "misconception", "working", "source", "score", "share")


def checksum(option: Mapping[str, object]) -> str:
    """A mark for the text and for each detail. It starts with a letter, so as to stay text."""
    cells = ["" if option[name] is None else str(option[name]) for name in ("text", *DETAILS)]
    text, *details = (" ".join(xml_safe(cell).split()) for cell in cells)
    return " ".join(f"c{crc32(cell.encode()):x}" for cell in (option_key(text), *details))


def is_unchanged(text: str, written: str) -> bool:
    blank = dict.fromkeys(DETAILS)
    return bool(written) and written.split()[0] == checksum(blank | {"text": text}).split()[0]


def without_stale_details(option: Line, written: str) -> Line:
    """A new option keeps only the details that were changed with it."""
    before, now = written.split(), checksum(option).split()
    if len(before) != len(now) or before[0] == now[0]:
        return option
    option = option | {"proof": None}
    if option["source"] and option["source"] in PEOPLE:
        return option  # A teacher's own feedback is theirs to keep in step.
    same = zip(DETAILS, before[1:], now[1:], strict=True)
    return option | {name: None for name, old, new in same if old == new}
