"""Explain one student's answer, or a whole class's."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Unpack

from misstep.choosing.class_diagnosis import Answers, diagnose_answers
from misstep.choosing.class_report import ClassDiagnosis
from misstep.choosing.diagnosis import Diagnosis, diagnose_answer
from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT, MCQ, Question, Result
from misstep.engine.us_terms import Terms
from misstep.formats import as_questions, read_results
from misstep.formats.answer_letters import (
    Paper,
    exported_letters,
    exported_paper,
    own_letters,
    paper_responses,
    spelled_out,
)
from misstep.formats.files import StrPath
from misstep.formats.response_headings import Report
from misstep.formats.responses import Response, names_versions, read_responses
from misstep.graphs.questions import Fields, whole_question

MAX_RESPONSES = 200_000


def diagnose(
    question: Question | None = None,
    *,
    answer: str,
    terms: Terms = "auto",
    **fields: Unpack[Fields],
) -> Diagnosis:
    """The verdict on an answer, and the mistakes that lead to it, up to two combined."""
    if not isinstance(answer, str) or not answer.strip() or len(answer) > MAX_TEXT:
        raise InputError(f"The answer must be text, of up to {MAX_TEXT:,} characters.")
    question, notes = whole_question(question, dict(fields))
    found = diagnose_answer(question, answer, terms)
    return found.model_copy(update={"notes": (*notes, *found.notes)})


def diagnose_class(
    questions: StrPath | Iterable[Result | MCQ | Question],
    responses: StrPath | Iterable[tuple[str, str, str]],
    *,
    seed: int | None = None,
    version: int | None = None,
    paper: Paper | None = None,
    terms: Terms = "auto",
) -> ClassDiagnosis:
    """Who shows which misconception, from a sheet or from (student, question's id, answer).

    An answer may be a letter if the questions have lettered options, or if `seed` is that of the
    export that the students saw. If the sheet has a `version` column, or `version` is given, its
    numbers and letters are those of that version of the paper. `paper` stands in for `seed`.
    """
    notes: list[str] = []
    results = _results(questions, notes.append)
    asked = [result.question for result in results]
    if not isinstance(responses, str | PathLike):
        if version is not None or paper:
            raise InputError("A version is for a sheet of responses, by the paper's numbers.")
        given = _listed(responses, {question.id for question in asked})
        given = _with_texts(given, results, seed, notes.append)
    elif paper or version is not None or (seed is not None and names_versions(responses, asked)):
        if not paper and seed is None:
            raise InputError("A version needs the seed with which its paper was exported (--seed).")
        paper = paper or exported_paper(results, seed or 0)
        given = paper_responses(responses, results, paper, version, notes.append)
    else:
        # A question that the file has lost would move every later one up a place.
        is_whole = not notes and not any(result.error for result in results)
        given = read_responses(responses, asked, notes.append, by_place=is_whole)
        given = _with_texts(given, results, seed, notes.append)
    if len(given) > MAX_RESPONSES:
        raise InputError(f"There are over {MAX_RESPONSES:,} answers. Split them into parts.")
    notes[:] = dict.fromkeys(notes)
    keyed = []
    for result in results:
        try:
            question, said = whole_question(result.question, {})
            keyed.append(Result(question=question, distractors=result.distractors, notes=said))
        except InputError as error:
            notes.append(f"Question {result.question.id} is left out. {error}")
    found = diagnose_answers(keyed, _by_student(given, notes.append), terms, notes)
    if not any(student.answered for student in found.students):
        raise InputError(" ".join(["There is no answer to diagnose.", *notes[:5]]))
    return found


def _with_texts(
    given: list[Response], results: list[Result], seed: int | None, report: Report
) -> list[Response]:
    letters = own_letters(results) if seed is None else exported_letters(results, seed)
    if seed is not None and list(letters) != [r.question.id for r in results[: len(letters)]]:
        report(
            "The export left questions out, so a paper's numbers are not this file's. "
            "If the sheet uses the paper's, give its version (--version)."
        )
    return spelled_out(given, results, letters, report)


def _results(
    questions: StrPath | Iterable[Result | MCQ | Question], report: Report
) -> list[Result]:
    if isinstance(questions, str | PathLike):
        return read_results(questions, report, lettered=True)
    bank = as_questions(
        MCQ(question=item.question, distractors=item.distractors)
        if isinstance(item, Result)
        else item
        for item in questions
    )
    return [Result(question=mcq.question, distractors=mcq.distractors) for mcq in bank]


def _listed(responses: Iterable[tuple[str, str, str]], ids: set[str]) -> list[Response]:
    found = []
    for response in responses:
        is_triple = isinstance(response, tuple | list) and len(response) == 3
        if not (is_triple and all(isinstance(part, str) for part in response)):
            raise InputError(
                f"A response is three texts (student, question's id, answer), not {response!r:.60}."
            )
        student, question, answer = response
        if question not in ids:
            raise InputError(f"No question has the id {question[:60]!r}.")
        found.append(Response(student, question, answer.strip()))
    return found


def _by_student(responses: Sequence[Response], report: Report) -> Answers:
    answers: dict[str, dict[str, str]] = {}
    for student, question, answer in responses:
        own = answers.setdefault(student, {})
        if len(answer) > MAX_TEXT:
            report(f"{student}'s answer to question {question} is over {MAX_TEXT:,} characters.")
        elif not own.get(question):
            own[question] = answer
        elif answer and answer != own[question]:
            report(f"{student} has another answer to question {question}. Only the first counts.")
    return answers
