"""What the headings of a sheet of responses name: students, versions, questions or answers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from unicodedata import normalize

from misstep.core.records import Question
from misstep.maths import option_key

Report = Callable[[str], object]

_PERSON = "(?:student|pupil|learner|child|candidate|participant|player|user)s?"
# A heading is tried against each of these in turn, so the earlier is the better column.
STUDENT = (
    rf"(?:{_PERSON}|full|your)?names?|{_PERSON}",
    rf"{_PERSON}(?:id|number|no)|email(?:address)?",
)
NAME_PARTS = ("(?:first|given|fore)name", "(?:last|family|sur)name")
QUESTION = (
    "(?:question|item|problem|qn?)(?:id|number|no)",
    "(?:question|item|problem|qn?)s?|stem",
)
ANSWER = (rf"(?:{_PERSON}|given)(?:answer|response)|response", "answer(?:given)?|choice|chosen")
VERSION = ("(?:paper|test|quiz)?version(?:number|no)?",)
_NUMBERED = re.compile(r"(q|qn|question|item|problem|response|answer)?(\d+[a-z]?)")


def bare(heading: str) -> str:
    return re.sub(r"\([^()]{2,}\)|[\W_]", "", normalize("NFKC", heading).casefold())


def column_of(header: Sequence[str], patterns: Iterable[str]) -> int | None:
    names = list(map(bare, header))
    return next(
        (i for p in patterns for i, name in enumerate(names) if re.fullmatch(p, name)), None
    )


class Labels:
    """Which question a heading or a cell names."""

    def __init__(self, questions: Sequence[Question], by_place: bool, by_id: bool = True) -> None:
        """Without `by_id`, a number is always a place."""
        stems = Counter(option_key(q.stem) for q in questions)
        self._stems = {key: q for q in questions if stems[key := option_key(q.stem)] == 1}
        self._ids = {q.id: q for q in questions}
        numbers = Counter(self._number(q.id) for q in questions)
        self._numbers = {n: q for q in questions if (n := self._number(q.id)) and numbers[n] == 1}
        self._places = {str(at): q for at, q in enumerate(questions, 1) if by_place}
        if not by_id:
            self._ids = {name: q for name, q in self._ids.items() if not self._number(name)}
            self._numbers = self._places

    def _number(self, label: str) -> str:
        if re.search(r"\d\W+\d", label := label.removesuffix(".0")):
            return ""  # 1/2 and 1.2 are not question 12.
        match = _NUMBERED.fullmatch(bare(label))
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
        if column_of(row, QUESTION) == 0 or is_long(row):
            return True
        named = sum(map(self.may_name, row))
        if column_of(row, (*STUDENT, *NAME_PARTS)) is not None:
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


def is_long(header: Sequence[str]) -> bool:
    return None not in (column_of(header, QUESTION), column_of(header, ANSWER)) and (
        column_of(header, (*STUDENT, *NAME_PARTS, "id")) is not None
    )
