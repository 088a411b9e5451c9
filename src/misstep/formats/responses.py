"""A class's answers in a sheet: students by questions, either way round, or one row an answer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.formats import damage
from misstep.formats.cells import Clock, Inexact, Rows, Unreadable, address
from misstep.formats.files import StrPath
from misstep.formats.tables import HEAD, AfterComma, all_sheets
from misstep.formats.workbook import is_workbook
from misstep.maths import option_key

Report = Callable[[str], object]

_PERSON = "(?:student|pupil|learner|child|candidate|participant|player|user)s?"
# A heading is tried against each of these in turn, so the earlier is the better column.
_STUDENT = (
    rf"(?:{_PERSON}|full|your)?names?|{_PERSON}",
    rf"{_PERSON}(?:id|number|no)|email(?:address)?",
)
_NAME_PARTS = ("(?:first|given|fore)name", "(?:last|family|sur)name")
_QUESTION = (
    "(?:question|item|problem|qn?)(?:id|number|no)",
    "(?:question|item|problem|qn?)s?|stem",
)
_ANSWER = (rf"(?:{_PERSON}|given)(?:answer|response)|response", "answer(?:given)?|choice|chosen")
_NUMBERED = re.compile(r"(q|qn|question|item|problem|response|answer)?(\d+[a-z]?)")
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


def read_responses(
    path: StrPath, questions: Sequence[Question], report: Report, *, by_place: bool = True
) -> list[Response]:
    """`report` hears of what is left out. With `by_place`, `Q3` may mean the third question."""
    path, labels = Path(path), _Labels(questions, by_place)
    sheets = [s for s in all_sheets(path, labels.is_header) if any(map(any, s.rows))]
    cells: list[_Cell] = []
    seen: Counter[str] = Counter()
    for title, rows, _ in sheets:
        place = f"{path}, sheet {title!r}" if len(sheets) > 1 else str(path)
        above = next((at for at, row in enumerate(rows[:HEAD]) if labels.is_header(row)), None)
        if above is not None:
            cells += _Table(rows, above, place, report).cells(labels, seen)
        elif len(sheets) > 1:
            report(f"{place} is left out, as no row of it is a header.")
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
    for student, label, answer, place in cells:
        if question := named.get(label):
            if cause := _damage(answer, question.stem, is_typed):
                report(f"{place} is left out: {cause}.")
            else:
                text = "" if _UNANSWERED.fullmatch(answer) else str(answer)
                found.append(Response(student, question.id, text))
    return _with_points(found, questions, report)


def _bare(heading: str) -> str:
    return re.sub(r"\([^()]{2,}\)|[\W_]", "", normalize("NFKC", heading).casefold())


def _column(header: Sequence[str], patterns: Iterable[str]) -> int | None:
    names = list(map(_bare, header))
    return next(
        (i for p in patterns for i, name in enumerate(names) if re.fullmatch(p, name)), None
    )


class _Labels:
    """Which question a heading or a cell names."""

    def __init__(self, questions: Sequence[Question], by_place: bool) -> None:
        stems = Counter(option_key(q.stem) for q in questions)
        self._stems = {key: q for q in questions if stems[key := option_key(q.stem)] == 1}
        self._ids = {q.id: q for q in questions}
        numbers = Counter(self._number(q.id) for q in questions)
        self._numbers = {n: q for q in questions if (n := self._number(q.id)) and numbers[n] == 1}
        self._places = {str(at): q for at, q in enumerate(questions, 1) if by_place}

    def _number(self, label: str) -> str:
        if re.search(r"\d\W+\d", label := label.removesuffix(".0")):
            return ""  # 1/2 and 1.2 are not question 12.
        match = _NUMBERED.fullmatch(_bare(label))
        return match[2].lstrip("0") if match else ""

    def _by_name(self, label: str) -> Question | None:
        unnumbered = re.sub(r"^\w{0,8} ?\d+[.):] ", "", label)
        return (
            self._ids.get(label)
            or self._stems.get(option_key(label))
            or self._stems.get(option_key(unnumbered))
            or self._numbers.get(self._number(label))
        )

    def may_name(self, label: str) -> bool:
        return bool(label and (self._number(label) or self._by_name(label)))

    def is_header(self, row: list[str]) -> bool:
        if sum(map(bool, row)) < 2:
            return False
        if _column(row, _QUESTION) == 0 or _is_long(row):
            return True
        named = sum(map(self.may_name, row))
        if _column(row, (*_STUDENT, *_NAME_PARTS)) is not None:
            return named > 0
        # Bare numbers beside a name are a student's answers.
        worded = any(self.may_name(cell) and not cell.isdigit() for cell in row)
        return (worded or not row[0]) and 2 * named >= sum(map(bool, row))

    def settle(self, labels: set[str], report: Report) -> dict[str, Question]:
        """A whole file counts its questions in one way: by id, unless places fit more of it."""
        named = {label: q for label in labels if label and (q := self._by_name(label))}
        placed = {label: q for label in labels if (q := self._places.get(self._number(label)))}
        if len(placed) > len(named):
            report("The questions are matched by their order, as the sheet does not use their ids.")
            return placed
        return named


def _is_long(header: Sequence[str]) -> bool:
    return None not in (_column(header, _QUESTION), _column(header, _ANSWER)) and (
        _column(header, (*_STUDENT, *_NAME_PARTS, "id")) is not None
    )


class _Table:
    """One sheet, from its header down."""

    def __init__(self, rows: Rows, above: int, place: str, report: Report) -> None:
        self._header, self._place, self._report = rows[above], place, report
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

    def cells(self, labels: _Labels, seen: Counter[str]) -> Iterator[_Cell]:
        """`seen` counts the names so far, since two students may share one."""
        header = self._header
        if _is_long(header):
            question, answer = _column(header, _QUESTION) or 0, _column(header, _ANSWER) or 0
            for number, row, name in self._students(_column(header, ["id"])):
                yield _Cell(name, row[question], row[answer], self._at(number, answer))
        elif _column(header, _QUESTION) == 0:
            for at, heading in enumerate(header):
                if _column([heading], (*_QUESTION, _NOT_A_STUDENT.pattern, "")) is None:
                    name = self._distinct(heading, seen)
                    for number, row in self._rows.items():
                        yield _Cell(name, row[0], row[at], self._at(number, at))
        else:
            columns = self._answer_columns(labels)
            spare = next((at for at in range(len(header)) if at not in columns), None)
            for number, row, name in self._students(spare):
                name = self._distinct(name, seen)
                for at in columns:
                    yield _Cell(name, header[at], row[at], self._at(number, at))

    def _answer_columns(self, labels: _Labels) -> list[int]:
        header = self._header
        columns = [at for at, heading in enumerate(header) if labels.may_name(heading)]
        # Moodle's report has the question's text in "Question 1", and the answer in "Response 1".
        answers = [at for at in columns if _bare(header[at]).startswith("response")]
        answers = answers or [at for at in columns if _bare(header[at]).startswith("answer")]
        for heading, count in Counter(header[at] for at in answers or columns).items():
            if count > 1:
                raise InputError(f"{self._place}: two columns are headed {heading[:60]!r}.")
        naming = self._naming(None)
        if others := [h[:40] for i, h in enumerate(header) if h and i not in {*columns, *naming}]:
            self._report(f"{self._place}: these columns are not read as answers: {others[:20]}.")
        return answers or columns

    def _naming(self, spare: int | None) -> list[int]:
        parts = [at for part in _NAME_PARTS if (at := _column(self._header, [part])) is not None]
        whole = _column(self._header, _STUDENT)
        if len(parts) == 2 or (parts and whole is None):
            return parts
        return [at for at in (whole, spare) if at is not None][:1]

    def _students(self, spare: int | None) -> Iterator[tuple[int, list[str], str]]:
        naming = self._naming(spare)
        for number, row in self._rows.items():
            name = " ".join(" ".join(row[at] for at in naming).split())
            if _NOT_A_STUDENT.fullmatch(_bare(name)):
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
