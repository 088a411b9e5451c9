"""Read the condition that a stem sets, where more than one answer can meet it.

Every doubt is settled towards a wider condition, which only costs distractors. A reading is
trusted only if the key meets it.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from misstep.maths import algebra_clauses, asking
from misstep.maths.answers import Answer, Quantity, Relation, Several, Words
from misstep.maths.claims import is_true_claim
from misstep.maths.clauses import MAX_ITEMS, Wording, quantity_of
from misstep.maths.combining import (
    NEGATION,
    Condition,
    applies,
    combined,
    phrase_clauses,
    relation_clauses,
    without,
)
from misstep.maths.extremes import EXTREME, estimate, extreme
from misstep.maths.solving import assignments
from misstep.maths.tree import MathsError, num
from misstep.maths.unfixed import is_unfixed, tied_mode
from misstep.maths.values import variables
from misstep.maths.writing import show


class Reading(NamedTuple):
    condition: Condition | None
    open_ended: bool


_ONE_ANSWER = re.compile(
    r"how (?:many|much)|\ball (?:of )?the (?!following)|\bnext\b|#\d+(?:st|nd|rd|th) |\bfirst #"
    r"|half ?way|midpoint|\b(?:the|of) (?:sum|product|mean|median|total) of (?:the|all)"
    r"|product of (?:its )?prime|\bstep\b|\bwho\b(?! am)|\bprobability (?:of|that) (?!an event)"
    r"|between (?:which|what)\b|\bwh\w+ (?:\w+ ){1,4}(?:does|must|is) #\d+ (?:\w+ )?between"
    rf"|{asking.COUNTEREXAMPLE}"
)
"""Wording in which "prime" or "multiple of 3" is no condition on the answer."""
_EVERY = re.compile(r"\b(?:which|what) (?:integers|integer values|whole numbers)\b")
_MODAL = re.compile(r"\b(?:could|might|can be)\b")
_ABOUT_LETTER = re.compile(r"\b[b-z] is (?:an? )?(?:odd|even|negative|prime)\b")
_INDIRECT = re.compile(
    r"\b(?:than|twice|double|half|(?:sum|product|difference) of|(?<!the )digits?|number of|times)\b"
    r"|  (?:of|off|from|on) #"
)
"""Words outside the clauses that change their meaning, as "from £80" does after "over 25%"."""
_SOLVE = re.compile(
    r"\bsolv|\bsolution|\broots?\b|\bsatisf|\bvalue (?:of|for)|\btrue\b|\bfind\b|what is [a-z]\b"
    r"|\bwhere does|x[- ]intercept|\bwhen is\b|\b[a-z] =\W*$"
)
_DESCRIBE = re.compile(r"what (?:type|kind|sort)|\bwhy\b|how do you know|in common")
_TRUTH = re.compile(
    r"\b(?:true|statement|correct(?:ly)?|right|false|incorrect|wrong|solution|symbol|sign|satisfied|identity)"
)


def read_condition(wording: Wording) -> Reading:
    text = wording.text
    is_open = asking.admits_several(wording)
    is_choice = is_open or asking.asks_for_a_fit(wording)
    if len(wording.maths) > MAX_ITEMS:
        return Reading(None, is_open)
    if isinstance(wording.key, Several) and _EVERY.search(text) and not is_open:
        return Reading(None, False)
    if special := _missing_digit(wording) or tied_mode(wording):
        return Reading(special, False)
    if _asks_about_letter(wording) or (is_open and re.search(r"\bnext (?:term|number)", text)):
        return Reading(None, True)
    asks_for_value = (is_choice or _SOLVE.search(text)) and "the other" not in text
    clauses = list(relation_clauses(wording)) if asks_for_value else []
    if (is_choice or clauses or re.search(r"x[- ](?:intercept|axis)", text)) and (
        not _ONE_ANSWER.search(text) or _MODAL.search(text)
    ):
        clauses = phrase_clauses(wording, clauses)
    condition = combined(wording, clauses) or (
        _truth(wording) if is_choice or _DESCRIBE.search(text) else None
    )
    if condition and re.search(rf"\b(?:which|what) {re.escape(condition.description)} ", text):
        condition = None  # "Which integer ...?" names the kind of answer, and the rest is unread
    unread = without(text, clauses if condition else [])
    if best := estimate(wording) or (is_choice and extreme(wording, condition, unread)):
        return Reading(best, False)
    if EXTREME.search(unread) or re.search(r"(?:est|least) common|\b(?:hcf|lcm|gcf)\b", unread):
        return Reading(None, asking.asks_for_property(wording) or is_unfixed(wording))
    if condition is None:
        is_loose = is_open or asking.leaves_it_to_the_options(wording) or is_unfixed(wording)
        return Reading(None, is_loose)
    # Numbers and arithmetic that no clause accounts for may be part of the condition.
    spare = [m for m in wording.answers(unread) if not isinstance(m, Relation)]
    rounded = bool(re.search("nearest|decimal|significant", condition.description))
    has_spare = len(spare) > rounded and bool(re.search("could|might|possible", text))
    is_indirect = bool(_INDIRECT.search(unread.rpartition("which")[2]))
    return Reading(condition, (is_open and has_spare) or (is_choice and is_indirect))


def _asks_about_letter(stem: Wording) -> bool:
    """In "n is odd. Which is even?", the clauses would be tested on every n, odd or not."""
    has_letters = isinstance(stem.key, Quantity) and variables(stem.key.expr)
    return bool(has_letters and _ABOUT_LETTER.search(stem.text) and "which" in stem.text)


def _missing_digit(stem: Wording) -> Condition | None:
    """In "Make 4□2 divisible by 3", the condition is on the numeral that a digit completes."""
    gaps = re.findall(r"(?<![\d.])\d[\d.]*□\d*|□\.?\d+", stem.plain)
    if len(gaps) != 1 or len(gaps[0]) > 20:
        return None

    def completed(answer: Answer) -> Answer:
        if not re.fullmatch(r"\d", digit := show(quantity_of(answer).expr)):
            raise MathsError("The answer is not a digit.")
        return Quantity(num(gaps[0].replace("□", digit)))

    with suppress(MathsError):
        whole = Wording(stem.plain.replace(gaps[0], "□"), completed(stem.key))
        if not EXTREME.search(whole.text) and (
            met := combined(whole, phrase_clauses(whole, list(relation_clauses(whole))))
        ):
            return Condition(met.description, lambda answer: met.test(completed(answer)))
    return None


def _truth(stem: Wording) -> Condition | None:
    """Where the options are statements and nothing else is asked, any true one is right."""
    is_sign = isinstance(stem.key, Words)
    is_bare = not stem.has_picture and all(assignments(m) for m in stem.maths)
    test = algebra_clauses.is_true(stem)
    if applies(sign := algebra_clauses.completes(stem), stem.key):
        test = sign
    elif applies(claim := is_true_claim(stem), stem.key):
        test = claim
    elif not _TRUTH.search(stem.text) and not (is_sign and "□" in stem.text):
        return None
    if not (is_sign or is_bare or "compar" in stem.text) or not applies(test, stem.key):
        return None
    if test(stem.key):
        return Condition("a true statement", test)
    if NEGATION.search(stem.text):
        return Condition("a false statement", lambda answer: not test(answer))
    return None
