"""Whether a claim in words is true: "7 is a factor of 21", "It is not prime"."""

import re

from misstep.maths.answers import Answer, Quantity, Words
from misstep.maths.clauses import Test, Wording
from misstep.maths.combining import NEGATION, phrase_clauses, without
from misstep.maths.paraphrases import MAX_PARAPHRASED
from misstep.maths.reading import read_answer
from misstep.maths.tree import MathsError

_CLAIM = re.compile(r"(?:The number )?(.+?) ((?:is|are|has|have|divides|goes|rounds|can)\b.*)")
_IDLE = re.compile(r"\b(?:is|are|an?|the|and|both|also|numbers?|angle|common|not|can|be)\b|\W")


def is_true_claim(stem: Wording) -> Test:
    """The test of an answer that says one thing about some numbers, or about the stem's."""

    def passes(answer: Answer) -> bool:
        if not isinstance(answer, Words) or len(answer.text) > MAX_PARAPHRASED:
            raise MathsError("The answer is not a sentence.")
        # A bare "square number" or "factor of 12" is said of the stem's number.
        if not (claim := _CLAIM.fullmatch(answer.text) or _CLAIM.fullmatch(f"it is {answer.text}")):
            raise MathsError("The answer makes no claim.")
        if re.fullmatch(r"(?i)it|they(?: both)?|both", claim[1]):
            subjects = stem.maths
        else:
            subjects = [read_answer(part) for part in re.split(r",? and |, ", claim[1])]
        if not subjects or not all(isinstance(subject, Quantity) for subject in subjects):
            raise MathsError("The claim is not about numbers.")
        return all(_holds(claim[2], subject) for subject in subjects)

    return passes


def _holds(predicate: str, subject: Answer) -> bool:
    wording = Wording(predicate, subject)
    clauses = phrase_clauses(wording, [])
    unread = without(wording.text, clauses)
    is_denied = bool(NEGATION.search(unread))
    if not clauses or _IDLE.sub("", unread) or (is_denied and len(clauses) > 1):
        raise MathsError("The claim is not understood.")
    return all(clause.test(subject) for clause in clauses) != is_denied
