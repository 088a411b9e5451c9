"""Questions in a document that is no sheet: a worksheet as text or Word, Moodle XML, or GIFT."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats.columns import column_names
from misstep.formats.files import read_lines
from misstep.formats.lines import Entry
from misstep.formats.tables import HEAD

_UNREAD = (".doc", ".odt", ".rtf", ".pages", ".pdf")
# In LaTeX, a brace follows a command or a script sign, as in \mathrm{~cm}.
_GIFT = re.compile(
    r"^(?:::.*::|\$CATEGORY:)|(?<![A-Za-z}^_\\])\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])", re.M
)
_NUMBER_THEN_TAB = re.compile(r"\s*(?:(?:Q\w* ?)?\(?(?:\d+[.):]|1)|\(?\w[.)]|Answer:?)? *\t")


def document_entries(path: Path, skip: Callable[[str], object]) -> Iterator[Entry] | None:
    """None if the file is no such document. `skip` hears of what is passed over."""
    from misstep.formats.documents.gift import gift_entries
    from misstep.formats.documents.worksheet import Row, worksheet_entries

    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise InputError(f"{path}: {suffix} files are not read. Save it as .docx or .txt.")
    if suffix == ".docx":
        from misstep.formats.documents.word import word_rows

        return worksheet_entries(word_rows(path, skip), str(path), skip)
    if suffix == ".xml":
        from misstep.formats.documents.moodle import moodle_entries

        return moodle_entries(path, skip)
    if suffix not in (".txt", ".gift"):
        return None
    lines = read_lines(path)
    # Moodle saves GIFT as .txt, and so does Excel a sheet.
    if suffix == ".gift" or _GIFT.search("\n".join(lines[:HEAD])):
        return gift_entries(lines, str(path), skip)
    if _is_sheet([line for line in lines[:HEAD] if line.strip()]):
        return None
    rows = [
        Row(f"line {number}", text.replace("\0", "\ufffd")) for number, text in enumerate(lines, 1)
    ]
    return worksheet_entries(rows, str(path), skip)


def _is_sheet(head: list[str]) -> bool:
    for line in head:
        cells = tuple(cell.strip('" ') for cell in re.split(r"[\t,;|]", line[:2000]))
        if {"stem", "key"} <= set(column_names(cells)) and not re.search(r"\?|: ", line):
            return True
    return bool(head) and all("\t" in line for line in head) and not _NUMBER_THEN_TAB.match(head[0])
