"""Finding the questions in a worksheet: where each starts and ends, and which answer is its own."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT
from misstep.formats.documents import answer_list
from misstep.formats.documents.written import (
    FIELD,
    Written,
    has_words,
    is_instruction,
    read_written,
)
from misstep.formats.files import warn
from misstep.formats.lines import Entry
from misstep.formats.rich_text import tabular

MAX_ROWS = 100_000

_NUMBER = re.compile(
    r"(?P<indent>\s*)(?P<open>(?i:q|qu|question|problem)\.? ?|#|\(?)(?P<number>\d{1,4})"
    r"(?P<close>\.?\)|\.(?=\s|$|[A-Z][a-z])|\t"
    # After a word such as "Question", the number needs no stop.
    r"|(?:(?<=[^\d\s(]\d)|(?<=[^\d\s(]\d\d)|(?<=n \d)|(?<=n \d\d))"
    r"(?::|(?=\s|$))|(?= +[A-Z][a-z]))\s*"
)
_COLUMN_GAP = re.compile(r"(?<=[^\s.)])[.)]?(?:\t| {3})\s*(?=\(?\d{1,3}[.)]\s+\S)")
_MARKS = re.compile(r"[(\[](?:total:? )?\d+ (?:marks?|points?|pts?)[)\]]", re.I)
_RULED = re.compile(r"[-_.…=*\s]*")
_SECTION = re.compile(
    r"\s*(?:(?:section|part|exercise|page|version) (?:\d+|[A-Z]|[IVX]+)\b(?: ?[-–—:.(].*| of \d+)?"
    r"|(?:name|class|date) ?:?\s*(?:[_.…]{3}.*)?|end of \w+( \w+)?\.?|total\b.*\bmarks.*)\s*",
    re.I,
)
_OPTION = re.compile(r"\s*\*?(?:\(?[A-Ha-h][.)]\s|[A-H]\t|\\begin|\\\[|!\[)")
_SUM = re.compile(r"\d ?[-−+×x÷*/^=<>] ?[-\d(a-z]|\\[(\[]|[?²³√%]")


class Row(NamedTuple):
    place: str
    text: str


def fault(cause: str) -> str:
    """Stands in a row for what could not be read, so that its question is reported."""
    return f"\0{cause}\0"


@dataclass
class _Block:
    """A question, or text between questions."""

    rows: list[Row]
    number: str = ""
    is_question: bool = True
    answers: dict[str, str] = field(default_factory=dict)
    """From the list at the end, by the letter of the part, if any."""

    @property
    def is_bare(self) -> bool:
        """Whether it is a question with no words to say what to do."""
        first = next((row.text for row in self.rows if row.text), "")
        return self.is_question and bool(first) and not has_words(first)


def worksheet_entries(rows: list[Row], name: str, skip: Callable[[str], object]) -> Iterator[Entry]:
    if len(rows) > MAX_ROWS:
        raise InputError(f"{name} is over the limit of {MAX_ROWS:,} lines. Split it into parts.")

    def pass_over(row: Row, why: str = "it is part of no question") -> None:
        text = re.sub("\0.*\0", "…", row.text).strip()
        skip(f"{name}, {row.place}: {text[:60]!r} is left out, as {why}.")

    rows = _with_short_labels([_tidied(row) for row in rows])
    rows, answers = _without_answer_list(rows)
    rows = list(_with_tables(rows))
    blocks = _numbered(rows, name) or _unnumbered(rows, name)
    _give_answers([block for block in blocks if block.is_question], answers, pass_over)
    instruction = ""
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        filled = [row for row in block.rows if row.text]
        if not block.is_question:
            is_needed = following is not None and following.is_bare
            is_given = is_needed and filled and is_instruction(filled[-1].text)
            instruction = filled.pop().text.strip() if is_given else ""
            for row in filled:
                pass_over(row, "it is no question of its own")
            continue
        place = f"{name}, {block.rows[0].place}"
        text = "\n".join(row.text for row in filled).strip()
        if instruction and block.is_bare:
            warn(f"{place}: {instruction[:60]!r} is put before this question.")
            text = f"{instruction}\n{text}"
        yield from read_written(Written(place, block.number, text, block.answers), skip)


def _tidied(row: Row) -> Row:
    if len(row.text) > MAX_TEXT:
        return row._replace(
            text=row.text[:10] + fault(f"it is over the limit of {MAX_TEXT:,} characters")
        )
    text = re.sub("[\u200b\ufeff\xad]", "", re.sub("[\xa0\u2002-\u200a\u202f\f\v]", " ", row.text))
    text = re.sub(r"\s{9,}", "\t", _MARKS.sub("", text).rstrip())
    return row._replace(text="" if _RULED.fullmatch(text) else text)


def _with_tables(rows: list[Row]) -> Iterator[Row]:
    """A pasted table is lines of short cells under a question, between bars or tabs."""
    has_begun = False
    for width, group in groupby(rows, key=lambda row: len(_cells(row.text))):
        lines = list(group)
        table = [_cells(row.text) for row in lines if not re.fullmatch(r"[-|: ]+", row.text)]
        if has_begun and width > 1 and len(table) > 1 and not re.match(r"\d", table[0][0]):
            yield Row(lines[0].place, tabular([[(cell, "1") for cell in row] for row in table]))
        else:
            # Where a bare number and a tab start a question, a table's rows would look like some.
            marks = (_NUMBER.match(row.text) for row in lines)
            has_begun = has_begun or any(mark and mark["close"] != "\t" for mark in marks)
            yield from lines


def _cells(text: str) -> list[str]:
    if text.startswith(("| ", "|-", "|:")) and text.endswith((" |", "-|", ":|")):
        return [cell.strip() for cell in text.strip("|").split("|")]
    cells = [cell.strip() for cell in text.split("\t")]
    is_label = re.match(r"\s*\(?\w{1,3}[.)]\s", text) or _OPTION.match(text) or FIELD.match(text)
    is_data = all(len(cell.split()) < 6 and not _SUM.search(cell.rstrip("%")) for cell in cells)
    return cells if is_data and all(cells[1:]) and not is_label and any(cells[:-1]) else []


def _with_short_labels(rows: list[Row]) -> list[Row]:
    """ "A:" is short for "Answer:", unless a "B:" shows that it labels an option."""
    if any(re.search(r"(?:^|\s)B:\s", row.text) for row in rows):
        return rows
    return [row._replace(text=re.sub(r"^\s*A:\s", "Answer: ", row.text)) for row in rows]


def _without_answer_list(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    first = next(
        (
            at
            for at, row in enumerate(rows)
            if _NUMBER.match(row.text) or _SUM.search(row.text) or is_instruction(row.text)
        ),
        0,
    )
    for at, row in enumerate(rows[first + 1 :], first + 1):
        if heading := answer_list.HEADING.fullmatch(row.text.strip()):
            rest = [Row(row.place, heading["rest"] or ""), *rows[at + 1 :]]
            return rows[:at], [r._replace(text=r.text.strip()) for r in rest if r.text]
    return rows, []


def _give_answers(
    questions: list[_Block], rows: list[Row], pass_over: Callable[[Row, str], None]
) -> None:
    """Where sections repeat a number, its answers go to its questions in order."""
    owners: dict[str, list[_Block]] = defaultdict(list)
    for place, question in enumerate(questions):
        owners[question.number or str(place + 1)].append(question)
        owners[f"#{place}"].append(question)
    given: dict[str, list[Row]] = defaultdict(list)
    last: list[Row] = []
    found = answer_list.listed([row.text for row in rows], len(questions))
    for row, answers in zip(rows, found, strict=True):
        for label, text in answers:
            (last := given[label]).append(Row(row.place, text))
        if not answers and last and (FIELD.match(row.text) or _OPTION.match(row.text)):
            last[-1] = last[-1]._replace(text=f"{last[-1].text}\n{row.text}")
        elif not answers and not answer_list.HEADING.fullmatch(row.text):
            pass_over(row, "it is among the answers and has no question's number")
    for label, listed in given.items():
        number = label.rstrip("abcdefgh")
        if len(listed) == len(owners[number]):
            for question, row in zip(owners[number], listed, strict=True):
                question.answers[label.removeprefix(number)] = row.text
        else:
            counts = f"{len(listed)} answer(s) and {len(owners[number])} question(s)"
            for row in listed:
                pass_over(row, f"{counts} have the number {number}")


def _numbered(rows: list[Row], name: str) -> list[_Block]:
    """Nothing, if the questions have no numbers."""
    rows = [cell for row in rows for cell in _columns(row)]
    starts = _starts(rows)
    blocks, expected = [_Block([], is_question=False)], 0
    for at, row in enumerate(rows if starts else []):
        if mark := starts.get(at):
            number, text = int(mark["number"]), row.text[mark.end() :]
            if expected and number != expected:
                warn(f"{name}, {row.place}: question {number} follows question {expected - 1}.")
            expected = number + 1
            filled = [earlier for earlier in blocks[-1].rows if earlier.text]
            if (
                blocks[-1].is_question
                and len(filled) > 1
                and _leads_on(blocks[-1].rows, filled[-1], text)
            ):
                blocks[-1].rows.remove(filled[-1])
                blocks.append(_Block(filled[-1:], is_question=False))
            blocks.append(_Block([Row(row.place, text)], str(number)))
        elif _SECTION.fullmatch(row.text):
            blocks.append(_Block([row], is_question=False))
        else:
            blocks[-1].rows.append(row)
    return blocks if starts else []


def _leads_on(rows: list[Row], last: Row, following: str) -> bool:
    """Whether a question's last line is really a heading or an instruction for the next ones."""
    is_apart = not rows[rows.index(last) - 1].text
    if is_instruction(last.text) and following and not has_words(following):
        return is_apart or last.text.endswith(":") or not has_words(rows[0].text)
    return is_apart and _is_title(last.text) and not re.search(r"\d|[.:]$", last.text)


def _columns(row: Row) -> list[Row]:
    """Short questions may stand side by side."""
    if not (mark := _NUMBER.match(row.text)):
        return [row]
    cuts = [0, *(gap.end() for gap in _COLUMN_GAP.finditer(row.text, mark.end())), len(row.text)]
    return [Row(row.place, row.text[a:b].rstrip()) for a, b in pairwise(cuts)]


def _starts(rows: list[Row]) -> dict[int, re.Match[str]]:
    """The numbers that start questions, and not a list inside one or a sentence."""
    marks = [(at, mark) for at, row in enumerate(rows) if (mark := _NUMBER.match(row.text))]
    plain = [(at, mark) for at, mark in marks if mark["close"] or mark["open"].strip("(")]
    if not plain:
        # "3 Friends share" is a sentence, unless the numbers count up from 1.
        for at, mark in marks:
            if int(mark["number"]) == len(plain) + 1 and not mark["open"]:
                plain.append((at, mark))
        return dict(plain) if len(plain) > 1 else {}
    runs: list[list[tuple[int, re.Match[str]]]] = []
    for at, mark in plain:
        if not runs or not _follows(mark, runs[-1][-1][1]):
            runs.append([])
        runs[-1].append((at, mark))
    kept = runs[0]
    for run, after in zip(runs[1:], [*runs[2:], []], strict=False):
        first, last = run[0][1], kept[-1][1]
        is_resumed = bool(after) and _follows(after[0][1], last)
        is_inside = is_resumed or (
            _style(first) != _style(last) and len(run) > 1 and not _is_new(rows, run[0][0])
        )
        if not (first["number"] == "1" and is_inside):
            kept += run
    return dict(kept)


def _is_new(rows: list[Row], at: int) -> bool:
    return any(_SECTION.fullmatch(row.text) for row in rows[max(0, at - 3) : at])


def _style(mark: re.Match[str]) -> tuple[str, str, bool]:
    return mark["open"], mark["close"], bool(mark["indent"]) and len(mark["number"]) == 1


def _follows(mark: re.Match[str], last: re.Match[str]) -> bool:
    is_next = int(mark["number"]) == int(last["number"]) + 1
    return is_next and _style(mark) == _style(last)


def _unnumbered(rows: list[Row], name: str) -> list[_Block]:
    """A question ends at a blank line, or at its answer."""
    blocks: list[_Block] = []
    for is_filled, group in groupby(rows, key=lambda row: bool(row.text)):
        lines = [
            row._replace(text=re.sub(r"^\s*(?:•\s*|Q(?:uestion)?[:.]\s+)", "", row.text))
            for row in group
        ]
        while (
            is_filled
            and len(lines) > 1
            and _is_title(lines[0].text)
            and not blocks
            and _is_whole(lines[1].text)
        ):
            blocks.append(_Block([lines.pop(0)], is_question=False))
        asked = [row.text for row in lines if not FIELD.match(row.text)]
        is_list = all(map(_is_whole, asked))
        for at, row in enumerate(lines if is_filled else []):
            last = blocks[-1].rows[-1].text if blocks and blocks[-1].is_question else None
            if last and (
                FIELD.match(row.text) or _OPTION.match(row.text) or not FIELD.sub("", last)
            ):
                blocks[-1].rows.append(row)
            elif not last or not at or is_list or _is_after_answer(last, row.text):
                blocks.append(_Block([row]))
            else:
                blocks[-1].rows.append(row)
    for block in blocks:
        lines = [
            row for row in block.rows if not (FIELD.match(row.text) or _OPTION.match(row.text))
        ]
        if len(block.rows) == len(lines) and all(_is_title(row.text) for row in lines):
            block.is_question = False
        elif len(lines) > 1 and (len(blocks) == 1 or sum(_is_whole(row.text) for row in lines) > 1):
            warn(
                f"{name}, {lines[0].place}: {len(lines)} lines are read as one question. "
                "If they are several, number them or put blank lines between them."
            )
    return blocks


def _is_after_answer(last: str, text: str) -> bool:
    is_question = has_words(text) or _is_whole(text)
    return is_question and bool(FIELD.match(last)) and not last.lower().startswith("the ")


def _is_whole(text: str) -> bool:
    """Whether a line is plainly a question by itself."""
    if not has_words(text):
        return bool(_SUM.search(text)) and not re.search(r"[=<>≤≥]\s*[^\s?_]", text)
    return bool(re.search(r"\d", text)) and (is_instruction(text) or text.endswith("?"))


def _is_title(text: str) -> bool:
    if _SECTION.fullmatch(text):
        return True
    is_other = _SUM.search(text) or FIELD.match(text) or _OPTION.match(text) or "\0" in text
    is_short = (
        len(text.split()) < 9
        and not text.endswith(".")
        and not re.search(r"\d.*\d.*\d.*\d.*\d", text)
    )
    return not is_other and is_short and has_words(text) and not is_instruction(text)
