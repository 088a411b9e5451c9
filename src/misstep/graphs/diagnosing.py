"""Explain one student's answer."""

from typing import Unpack

from misstep.choosing.diagnosis import Diagnosis, diagnose_answer
from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT, Question
from misstep.engine.terms import Terms
from misstep.graphs.questions import Fields, whole_question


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
