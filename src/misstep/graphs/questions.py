"""Make a whole question of what a caller gives."""

from collections.abc import Iterable
from typing import Any, TypedDict

from pydantic import ValidationError

from misstep.core.errors import InputError
from misstep.core.records import Question


class Fields(TypedDict, total=False):
    """A question as keyword arguments."""

    stem: str
    key: str
    explanation: str
    topics: Iterable[str]
    task: dict[str, Any] | None
    calculation: str


def whole_question(question: Question | None, fields: dict[str, Any]) -> tuple[Question, list[str]]:
    """The question with its key worked out if that was blank, and a note to say so."""
    from misstep.engine.keys import WORKED_OUT, key_for

    question = _question(question, fields)
    if question.key.strip():
        return question, []
    return question.model_copy(update={"key": key_for(question)}), [WORKED_OUT]


def _question(question: Question | None, fields: dict[str, Any]) -> Question:
    if question is not None:
        if fields or not isinstance(question, Question):
            raise InputError("Give either a Question, or stem= and key=.")
        return question
    if isinstance(topic := fields.get("topics"), str):
        fields["topics"] = [topic]
    try:
        return Question(**{name: value for name, value in fields.items() if value is not None})
    except ValidationError as error:
        from misstep.formats.lines import cause_of

        raise InputError(f"Cannot use the question: {cause_of(error)}.") from None
