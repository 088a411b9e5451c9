"""What a class's answers show, as plain records that a page can draw."""

from collections import Counter
from typing import Literal

from misstep.core.records import Distractor, Question, Record, Result

LEAST_STUDENTS = 2
"""A wrong answer that was not an option joins a bank if this many students gave it."""


class Mark(Record):
    """One student's answer to one question."""

    question: str
    answer: str
    verdict: Literal["right", "wrong", "unknown", "blank"]
    misconception: str = ""
    working: str = ""
    feedback: str = ""


class Student(Record):
    name: str
    marks: tuple[Mark, ...]
    right: int
    answered: int
    misconceptions: dict[str, int]
    """How many of the student's answers show each, commonest first."""


class Given(Record):
    """An option, or another answer that was given, and who gave it."""

    text: str
    verdict: Literal["right", "wrong", "unknown"]
    is_option: bool
    students: tuple[str, ...]
    share: float
    """Of those who answered the question."""
    mistakes: tuple[Distractor, ...] = ()
    """Those that lead to it, likeliest first."""


class Asked(Record):
    """One question, with its answers from the commonest down."""

    question: Question
    options: tuple[Distractor, ...]
    answers: tuple[Given, ...]
    right: int
    answered: int
    notes: tuple[str, ...] = ()


class Misconception(Record):
    name: str
    students: dict[str, tuple[str, ...]]
    """For each student who shows it, the ids of the questions in which they do."""
    questions: tuple[str, ...]


class ClassDiagnosis(Record):
    """Who shows which misconception. The most widely held comes first."""

    misconceptions: tuple[Misconception, ...]
    students: tuple[Student, ...]
    questions: tuple[Asked, ...]
    notes: tuple[str, ...] = ()
    """What was left out of the files, or assumed about them."""

    def rows(self) -> list[list[str]]:
        """A sheet with one row an answer, header first."""
        return [["student", *Mark.model_fields]] + [
            [student.name, *mark.model_dump().values()]
            for student in self.students
            for mark in student.marks
        ]

    def grid(self) -> list[list[str]]:
        """A sheet of students by misconceptions, with how many answers show each."""
        names = [misconception.name for misconception in self.misconceptions]
        return [["student", "right", "answered", *names]] + [
            [
                s.name,
                str(s.right),
                str(s.answered),
                *(str(s.misconceptions.get(n, "")) for n in names),
            ]
            for s in self.students
        ]

    def with_shares(self) -> list[Result]:
        """The questions, with the share and count of each wrong answer. No student is named."""
        return [Result(question=q.question, distractors=_counted(q)) for q in self.questions]


def _counted(asked: Asked) -> tuple[Distractor, ...]:
    if not asked.answered:
        return asked.options
    counts = Counter({given.text: len(given.students) for given in asked.answers})
    others = [
        (given.mistakes[0] if given.mistakes else Distractor(text="")).model_copy(
            update={"text": given.text, "source": "students", "score": None}
        )
        for given in asked.answers
        if given.verdict == "wrong" and not given.is_option and counts[given.text] >= LEAST_STUDENTS
    ]
    return tuple(
        d.model_copy(
            update={"count": counts[d.text], "share": round(counts[d.text] / asked.answered, 4)}
        )
        for d in (*asked.options, *others)
    )
