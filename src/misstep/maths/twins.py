"""Recognise a question in a bank, whatever its id or notation there."""

from typing import TYPE_CHECKING

from misstep.maths.options import option_key, same_option
from misstep.maths.reading import read_answer
from misstep.maths.sameness import Sameness

if TYPE_CHECKING:  # The records need pydantic, which takes longer to import than all of this.
    from misstep.core.records import Question


def same_question(question: "Question", other: "Question") -> bool:
    """Whether `other` has the same stem, and a key of the same value.

    One stem, such as "Which is the largest?", can head many different questions.
    """
    if option_key(question.stem) != option_key(other.stem):
        return False
    if same_option(question.key, other.key):
        return True
    return Sameness("")(read_answer(question.key), read_answer(other.key))
