"""Diagnose each different answer of a class once, and gather who shows what."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from misstep.choosing.class_report import Asked, ClassDiagnosis, Given, Mark, Misconception, Student
from misstep.choosing.diagnosis import diagnose_answer
from misstep.core.records import Distractor, Result
from misstep.engine import judge_of
from misstep.engine.analysis import ALSO
from misstep.engine.us_terms import Terms
from misstep.maths import option_key, read_answer

Answers = Mapping[str, Mapping[str, str]]
"""For each student, the answer to each question by its id."""


def diagnose_answers(
    results: Sequence[Result], answers: Answers, terms: Terms, notes: Sequence[str]
) -> ClassDiagnosis:
    """Every question must have its key."""
    questions = [_asked(result, answers, terms) for result in results]
    given = {
        (name, asked.question.id): answer
        for asked in questions
        for answer in asked.answers
        for name in answer.students
    }
    order = [asked.question.id for asked in questions]
    students = [
        _student(name, [(q, own[q], given.get((name, q))) for q in order if q in own])
        for name, own in answers.items()
    ]
    return ClassDiagnosis(
        misconceptions=tuple(_misconceptions(students, order)),
        students=tuple(students),
        questions=tuple(questions),
        notes=tuple(notes),
    )


def _asked(result: Result, answers: Answers, terms: Terms) -> Asked:
    question = result.question
    options = {d.text: d for d in result.distractors}
    written = {name: text for name, own in answers.items() if (text := own.get(question.id))}
    spellings = {option_key(text): text for text in (*options, question.key)}
    standard = {
        text: spellings.setdefault(option_key(text), _option_worth(text, result) or text)
        for text in dict.fromkeys(written.values())
    }
    groups: dict[str, list[str]] = {text: [] for text in (question.key, *options)}
    for name, text in written.items():
        groups.setdefault(standard[text], []).append(name)
    found, notes = [], list(result.notes)
    for text, names in sorted(groups.items(), key=lambda group: -len(group[1])):
        diagnosis, option = diagnose_answer(question, text, terms), options.get(text)
        verdict, mistakes = diagnosis.verdict, diagnosis.mistakes
        notes += diagnosis.notes if names else ()
        if option and verdict == "right":
            notes.append(f"The option {text} is marked as right: {diagnosis.reason}.")
        elif option:
            # What the question's author says of an option outranks the engine's guess.
            verdict = "wrong"
            if option.misconception:
                mistakes = (option.model_copy(update={"score": 1.0}),)
        found.append(
            Given(
                text=text,
                verdict=verdict,
                is_option=bool(option) or text == question.key,
                students=tuple(names),
                share=round(len(names) / max(len(written), 1), 4),
                mistakes=mistakes,
            )
        )
    return Asked(
        question=question,
        options=result.distractors,
        answers=tuple(found),
        right=sum(len(given.students) for given in found if given.verdict == "right"),
        answered=len(written),
        notes=tuple(dict.fromkeys(notes)),
    )


def _option_worth(text: str, result: Result) -> str | None:
    """The one distractor with the value of a written answer, such as 2/5 for 4/10."""
    judge, stem = judge_of(result.question), result.question.stem
    if judge.verdict(text).status == "right":
        return None
    same, answer = judge.understanding.same, read_answer(text, stem)
    equal = [d.text for d in result.distractors if same(read_answer(d.text, stem), answer)]
    return equal[0] if len(equal) == 1 and judge.verdict(equal[0]).status != "right" else None


def _student(name: str, answers: Sequence[tuple[str, str, Given | None]]) -> Student:
    """Of several mistakes that give one answer, take that which explains most of the others."""
    support: dict[str, float] = defaultdict(float)
    for _, _, given in answers:
        for mistake in given.mistakes if given else ():
            support[mistake.misconception] += mistake.score or 0
    marks = []
    for question, text, given in answers:
        mistake = max(
            given.mistakes if given else (),
            key=lambda mistake: support[mistake.misconception],
            default=Distractor(text=text),
        )
        marks.append(
            Mark(
                question=question,
                answer=text,
                verdict=given.verdict if given else "blank",
                **mistake.model_dump(include={"misconception", "working", "feedback"}),
            )
        )
    shown = Counter(name for mark in marks for name in _each(mark))
    return Student(
        name=name,
        marks=tuple(marks),
        right=sum(mark.verdict == "right" for mark in marks),
        answered=sum(mark.verdict != "blank" for mark in marks),
        misconceptions=dict(shown.most_common()),
    )


def _each(mark: Mark) -> list[str]:
    """An answer that takes two mistakes shows both misconceptions."""
    return [name[0].upper() + name[1:] for name in mark.misconception.split(ALSO) if name]


def _misconceptions(students: Sequence[Student], order: Sequence[str]) -> list[Misconception]:
    held: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for student in students:
        for name in student.misconceptions:
            held[name][student.name] = tuple(
                mark.question for mark in student.marks if name in _each(mark)
            )
    found = []
    for name, holders in held.items():
        where = set().union(*holders.values())
        questions = tuple(question for question in order if question in where)
        found.append(Misconception(name=name, students=holders, questions=questions))
    return sorted(found, key=lambda m: (-len(m.students), -sum(map(len, m.students.values()))))
