"""A class's answers in a sheet: students by questions, either way round, or one row an answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.formats import damage
from misstep.formats.cells import Clock, Inexact, Rows, Unreadable, address
from misstep.formats.files import StrPath
from misstep.formats.response_headings import (
    ANSWER,
    NAME_PARTS,
    QUESTION,
    STUDENT,
    VERSION,
    Labels,
    Report,
    bare,
    column_of,
    is_long,
)
from misstep.formats.tables import HEAD, AfterComma, all_sheets
from misstep.formats.workbook import is_workbook

_NOT_A_STUDENT = re.compile(
    r"(?:answer|correctanswer|rightanswer)s?(?:key)?|correct|markscheme|key"
    r"|(?:class|overall|grand)?(?:totals?|average|mean)"
)
_UNANSWERED = re.compile(r"[-–—?]*|n/a|absent|blank|skipped|no answer|not answered", re.I)
# A number whose mark cannot be one of thousands.
_DECIMAL = re.compile(r"(?<![\d.,])(?![1-9]\d{0,2}[.,]\d{3}(?!\d))(\d+)([.,])(\d+)(?![.,]?\d)")


class Response(NamedTuple):
    """One student's answer to one question."""

    student: str
    question: str
    """Its id."""
    answer: str
    """As text, or as an option's letter. It is empty where the student gave none."""


class _Cell(NamedTuple):
    student: str
    label: str
    answer: str
    place: str
    version: str


def read_responses(
    path: StrPath, questions: Sequence[Question], report: Report, *, by_place: bool = True
) -> list[Response]:
    """`report` hears of what is left out. With `by_place`, `Q3` may mean the third question."""
    path, labels = Path(path), Labels(questions, by_place)
    cells = _cells(path, labels, report)
    if any(_version_number(cell.version) not in (None, 1) for cell in cells):
        raise InputError(
            f"{path} has answers to several versions of a paper, whose orders are not known. "
            "Give the seed with which the paper was exported (--seed)."
        )
    return _responses(path, cells, labels, questions, report)


def names_versions(path: StrPath, questions: Sequence[Question]) -> bool:
    """Whether the sheet says which version of a paper its students had."""
    cells = _cells(Path(path), Labels(questions, True), lambda _: None)
    return any(cell.version for cell in cells)


def read_versions(
    path: StrPath, versions: Sequence[Sequence[Question]], usual: int | None, report: Report
) -> tuple[list[str], dict[int, list[Response]]]:
    """The students in order, and the answers to each version, by the numbers that it printed.

    Versions count from 1. `usual` is that of the students for whom the sheet gives none.
    """
    path, groups, found = Path(path), defaultdict(list), {}
    for cell in (every := _cells(path, Labels(versions[0], True), report)):
        groups[_version_number(cell.version) if cell.version else usual].append(cell)
    if list(groups) == [None] and not any(cell.version for cell in groups[None]):
        raise InputError(
            f"{path} does not say which version each student had. Add a 'version' column."
        )
    for number, cells in (groups or {1: []}).items():
        if number is None or not 1 <= number <= len(versions):
            for student, given in dict.fromkeys((c.student, c.version) for c in cells):
                cause = f"the paper has no version {given[:20]!r}" if given else "it has no version"
                report(f"{path}: the paper of {student} is left out, as {cause}.")
            continue
        questions = versions[number - 1]
        labels = Labels(questions, True, by_id=False)
        found[number] = _responses(path, cells, labels, questions, report)
    return list(dict.fromkeys(cell.student for cell in every)), found


def _version_number(text: str) -> int | None:
    match = re.fullmatch(r"(?:v|version)?\.? ?(\d{1,3})(?:[.,]0+)?", text.strip(), re.I)
    return int(match[1]) if match else None


def _cells(path: Path, labels: Labels, report: Report) -> list[_Cell]:
    sheets = [s for s in all_sheets(path, labels.is_header) if any(map(any, s.rows))]
    cells: list[_Cell] = []
    seen: Counter[str] = Counter()
    for title, rows, _ in sheets:
        place = f"{path}, sheet {title!r}" if len(sheets) > 1 else str(path)
        above = next((at for at, row in enumerate(rows[:HEAD]) if labels.is_header(row)), None)
        if above is not None:
            named = re.search(r"\bversion \d+", title, re.I)
            table = _Table(rows, above, place, named[0] if named else "", report)
            cells += table.cells(labels, seen)
        elif len(sheets) > 1:
            report(f"{place} is left out, as no row of it is a header.")
    return cells


def _responses(
    path: Path, cells: list[_Cell], labels: Labels, questions: Sequence[Question], report: Report
) -> list[Response]:
    named = labels.settle({cell.label for cell in cells}, report)
    if not named:
        ids = ", ".join(question.id for question in questions[:3])
        raise InputError(
            f"{path} holds no answer to these questions. It needs a 'student' column and either a "
            f"column for each question, headed by its id ({ids}) or its text, or a 'question' "
            "column and an 'answer' column."
        )
    for label in dict.fromkeys(cell.label for cell in cells if cell.label not in named):
        report(f"{path}: {label[:60]!r} is left out, as it names none of the questions.")
    found, is_typed = [], is_workbook(path)
    for student, label, answer, place, _ in cells:
        if question := named.get(label):
            if cause := _damage(answer, question.stem, is_typed):
                report(f"{place} is left out: {cause}.")
            else:
                text = "" if _UNANSWERED.fullmatch(answer) else str(answer)
                found.append(Response(student, question.id, text))
    return _with_points(found, questions, report)


class _Table:
    """One sheet, from its header down."""

    def __init__(self, rows: Rows, above: int, place: str, version: str, report: Report) -> None:
        self._header, self._place, self._report = rows[above], place, report
        self._version, self._version_at = version, column_of(self._header, VERSION)
        self._rows: dict[int, list[str]] = {}
        for number, row in enumerate(rows[above + 1 :], above + 2):
            if len(row) == 1 and isinstance(row[0], Unreadable):
                report(f"{place}, row {number} is left out: {row[0].cause}.")
            elif (extra := row[len(self._header) :]) and (
                any(extra) or any(isinstance(cell, AfterComma) for cell in row)
            ):
                report(
                    f"{place}, row {number} is left out: it has more cells than the header. "
                    "Put quotes around a cell that holds the separator."
                )
            elif any(row) and row != self._header:
                self._rows[number] = [
                    cell for cell, _ in zip_longest(row, rows[above], fillvalue="")
                ]

    def cells(self, labels: Labels, seen: Counter[str]) -> Iterator[_Cell]:
        """`seen` counts the names so far, since two students may share one."""
        header = self._header
        if is_long(header):
            question, answer = column_of(header, QUESTION) or 0, column_of(header, ANSWER) or 0
            for number, row, name in self._students(column_of(header, ["id"])):
                place = self._at(number, answer)
                yield _Cell(name, row[question], row[answer], place, self._version_in(row))
        elif column_of(header, QUESTION) == 0:
            versions = next((r for r in self._rows.values() if column_of(r, VERSION) == 0), None)
            for at, heading in enumerate(header):
                if column_of([heading], (*QUESTION, _NOT_A_STUDENT.pattern, "")) is None:
                    name = self._distinct(heading, seen)
                    version = (versions and versions[at]) or self._version
                    for number, row in self._rows.items():
                        if row is not versions:
                            yield _Cell(name, row[0], row[at], self._at(number, at), version)
        else:
            columns = self._answer_columns(labels)
            taken = {*columns, self._version_at}
            spare = next((at for at in range(len(header)) if at not in taken), None)
            for number, row, name in self._students(spare):
                name = self._distinct(name, seen)
                for at in columns:
                    place = self._at(number, at)
                    yield _Cell(name, header[at], row[at], place, self._version_in(row))

    def _version_in(self, row: list[str]) -> str:
        return ("" if self._version_at is None else row[self._version_at]) or self._version

    def _answer_columns(self, labels: Labels) -> list[int]:
        header = self._header
        columns = [at for at, heading in enumerate(header) if labels.may_name(heading)]
        # Moodle's report has the question's text in "Question 1", and the answer in "Response 1".
        answers = [at for at in columns if bare(header[at]).startswith("response")]
        answers = answers or [at for at in columns if bare(header[at]).startswith("answer")]
        for heading, count in Counter(header[at] for at in answers or columns).items():
            if count > 1:
                raise InputError(f"{self._place}: two columns are headed {heading[:60]!r}.")
        naming = [*self._naming(None), self._version_at]
        if others := [h[:40] for i, h in enumerate(header) if h and i not in {*columns, *naming}]:
            self._report(f"{self._place}: these columns are not read as answers: {others[:20]}.")
        return answers or columns

    def _naming(self, spare: int | None) -> list[int]:
        parts = [at for part in NAME_PARTS if (at := column_of(self._header, [part])) is not None]
        whole = column_of(self._header, STUDENT)
        if len(parts) == 2 or (parts and whole is None):
            return parts
        return [at for at in (whole, spare) if at is not None][:1]

    def _students(self, spare: int | None) -> Iterator[tuple[int, list[str], str]]:
        naming = self._naming(spare)
        for number, row in self._rows.items():
            name = " ".join(" ".join(row[at] for at in naming).split())
            if _NOT_A_STUDENT.fullmatch(bare(name)):
                self._report(f"{self._place}, row {number} is left out: {name!r} is not a student.")
            elif not name:
                if naming:
                    self._report(f"{self._place}, row {number} has no student's name.")
                yield number, row, f"Row {number}"
            elif sum(map(bool, row)) > 1:
                yield number, row, name
            else:
                self._report(f"{self._place}, row {number}: {name[:60]!r} has no answers.")

    def _distinct(self, name: str, seen: Counter[str]) -> str:
        seen[name] += 1
        if seen[name] == 1:
            return name
        other = self._distinct(f"{name} ({seen[name]})", seen)
        self._report(f"{self._place}: {name!r} appears again, and is listed as {other!r}.")
        return other

    def _at(self, row: int, column: int) -> str:
        return f"{self._place}, cell {address(row, column)}"


def _damage(cell: str, stem: str, is_typed: bool) -> str:
    """Why the cell may not be what the student wrote, or nothing."""
    if isinstance(cell, Unreadable | Inexact) or (
        isinstance(cell, Clock) and not damage.is_about_time(stem)
    ):
        return cell.cause
    cause = damage.lost(cell) or damage.garbled(cell)
    cause = cause or ("" if is_typed else damage.converted(cell, stem))
    return cause and f"it reads {cell[:60]}, as {cause}"


def _with_points(
    responses: list[Response], questions: Sequence[Question], report: Report
) -> list[Response]:
    """A comma is a decimal mark unless the key is a list. The other answers settle 1,250."""
    keys = {
        q.id: q.key for q in questions if not re.search(r",(?!\d{3})|;|\b(or|and)\b|\(.*,", q.key)
    }
    answers = [r.answer for r in responses if r.question in keys]
    marks = Counter(match[2] for a in answers for match in _DECIMAL.finditer(a))
    if not marks[","]:
        return responses
    report("Some answers have decimal commas, which are read as points: 2,5 as 2.5.")

    def rewritten(answer: str, key: str) -> str:
        is_key = answer.replace(",", "") == key.replace(",", "")
        if marks[","] > marks["."] and not is_key and not _has_decimal_point(answer):
            return re.sub(r"(?<=\d)[.,](?=\d)", lambda m: "." if m[0] == "," else "", answer)
        return _DECIMAL.sub(r"\1.\3", answer)

    return [
        r._replace(answer=rewritten(r.answer, keys[r.question])) if r.question in keys else r
        for r in responses
    ]


def _has_decimal_point(answer: str) -> bool:
    return any(match[2] == "." for match in _DECIMAL.finditer(answer))
