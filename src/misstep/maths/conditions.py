"""Read the condition that a stem sets, where more than one answer can meet it.

Every doubt is settled towards a wider condition, which only costs distractors. A reading is
trusted only if the key meets it.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from misstep.maths import algebra_clauses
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
from misstep.maths.values import variables
from misstep.maths.writing import show


class Reading(NamedTuple):
    condition: Condition | None
    open_ended: bool


# The patterns below are matched against a Wording's text, where #3 is a piece of maths.
_REST = r"[^.?]{0,200}?"
_COUNTEREXAMPLE = r"counter-?example|disprove|(?:show|prove)s? (?:that )?\w+ is (?:wrong|false|not)"
_DONE = r"(?:\w+(?:ed|en|wn)|made|cut|bought|built|put|sold|found|done|split|paid|spent|fit)\b"
_NO_CHOICE = re.compile(
    r"(\bhow \w+\b[^.?]{0,200}?)\b(?:could|might)\b(?![^.?]{0,200}\b(?:be|have)\b(?! \w+ed\b))"
    r"|\b(?:can|could) be used to (?:find|solve|work|calculate|determine|show|represent)"
    r"|\bwhich (?=[^.?]{0,200}\bsatisf)(?=integers|integer values|whole numbers)"
    r"|\b(?:it|s?he|they|that) can\b(?! be| have)|\bis an? (?=[^.?]{0,200}\bcalled)"
)
"""Wording that only looks open: "How far could she walk?", "What is a ... called?"."""
_DIVISIBLE = re.compile(r"\b(?:evenly|equally|left over)\b(?!.{0,200}\b(?:each|used to)\b)")
_OPEN = re.compile(
    r"\b(?:could|might|couldn't)\b(?! (?:do|use|you|write|work))"
    rf"|\b(?:can|may)(?:not| not)? (?:\w+ ){{0,2}}(?:be\b(?! {_DONE})|equal|measure\W*$|have\b)"
    r"[^.?]{0,200}\??$"
    r"|\b(?:possibly|perhaps|allowed|acceptable)\b[^.?]{0,200}\??$"
    r"|\b(?:make|form|create) (?:an?|any) (?:\S+ ){0,2}(?:number|fraction)\b"
    r"|\b(?:an?|one|which|what|is|not)(?: (?!if|as|least|total|\w+est|\w+mum)\w+)? (?:im)?possible"
    r"\b(?![:.?])|\bdigit makes|(?<!for )\bexample\b|\b(?:of|is) any\b|\bis \w+ than\W*$"
    r"|\bone of these\b(?! is a correct)|odd one out|apart from|\bbut one\b"
    r"|\bone that is (?:different|not)|\bsuch as\W*$"
    rf"|\bexcept\b|{_COUNTEREXAMPLE}"
    rf"|\b(?:which\b{_REST}|what (?:\w+ )?)\b(?:is|are|be) (?:also |always |both )?an? "
    r"(?!correct|good|way|method|expression|equation|formula|estimate)"
    r"|\b(?:name|give|select|choose|pick|identify|find|state|write(?: down)?|circle|tick) "
    r"(?:an?|any|#\d+(?= numbers| fractions| factors| multiples)) "
    r"(?!correct|expression|equation|formula|ratio|estimate|rough|[∩∪]"
    r"|(?:fraction|decimal|percent\w*|number sentence) for )"
    rf"|\bwhich\b{_REST}"
    r"(?:\b(?:not|cannot|can|may|never|false|incorrect|impossible|lies?)\b|n't\b|\bsatisf)"
)
"""Wording that admits more than one answer."""
_PICK = "(?:select|choose|pick|identify|circle|tick)"
_CHOICE = re.compile(
    rf"\b(?:which|{_PICK})\b|□ is |\bis □"
    r"|\b(?:is|are|be|by|of|than|into|between|to|at|measures)[:…]?$|\b(?:box|blank|gap|space)\b"
    r"|\b(?:what|who) am i\b|\bmy number\b|\b(?:suggest|think of|provide) an? \w+ (?:of|that)"
    r"|\bwhat (?:is|was|are) (?:it|they|(?:the|his|her|\w+'s) numbers?)\?|\bat what\b"
    r"|\b(?:what|find the) (?:\w+ )?(?:number|fraction|decimal|value|integer|point)s?\b"
    r"(?! of (?:the|a)\b)"
)
"""Wording that asks for something that fits, and not for the result of a calculation."""
_ONE_ANSWER = re.compile(
    r"how (?:many|much)|\ball (?:of )?the (?!following)|\bnext\b|#\d+(?:st|nd|rd|th) |\bfirst #"
    r"|half ?way|midpoint|\b(?:the|of) (?:sum|product|mean|median|total) of (?:the|all)"
    r"|product of (?:its )?prime|\bstep\b|\bwho\b(?! am)|\bprobability (?:of|that) (?!an event)"
    r"|between (?:which|what)\b|\bwh\w+ (?:\w+ ){1,4}(?:does|must|is) #\d+ (?:\w+ )?between"
    rf"|{_COUNTEREXAMPLE}"
)
"""Wording in which "prime" or "multiple of 3" is no condition on the answer."""
_DEFINITE = re.compile(
    r"\b(?:is|are|be|was|shows?|gives?|find|calculates?|out|replaces?|completes?|lists?) "
    r"(?:the|his|her|their) "
    r"(?!following|(?:sum|product) of #\d+ [a-z]+s\b|\w+ property)"
    r"|\b(?:finds|correct|equal|equivalent|same|represent|describe|model|mean|match|should|did|step|help)"
    r"|\b(?:is|shows?|says?):? \"? ?#\d+(?! (?:more|less|times))|\bshows? (?:that|how|\"|[a-z] is)"
    r"|\banother\b|half ?way|#\d+ \w+ than #|calculation|method|formula|\bused to\b|"
    r"\bmissing\b|\bnext\b"
    r"|\b(?:names|compares|orders|completes|is left|fraction of|you do)\b"
    r"|\b(?:twice|double|half of) #"
    r"|\bdigit\b[^.?]*\b(?:place|column)\b"
)
"""Wording by which "which ...?" points at one thing."""
_THING = r"(?:shape|solid|figure|polygon|quadrilateral|triangle|unit|object|these|following)"
_BY_PROPERTY = re.compile(
    rf"\b{_THING}s? (?:\w+ ){{0,2}}(?:ha(?:s|ve)|with|measures?|can|contains?)\b"
    r"|\bwhich (?:\w+ ){1,3}(?:ha(?:s|ve)|(?:is|are|would be) (?!the|#|\w+(?:ed|wn)\b))"
)
_NAMING = re.compile(
    r"\b(?:called|name|(?!interest|west|test)\w+est|most|least|who|"
    r"first|next|sometimes|true|correct)\b"
    r"|\b(?:better|\w+er(?=\?|,|:))"
)
_EVERY = re.compile(r"\b(?:which|what) (?:integers|integer values|whole numbers)\b")
_MODAL = re.compile(r"\b(?:could|might|can be)\b")
_ABOUT_LETTER = re.compile(r"\b[b-z] is (?:an? )?(?:odd|even|negative|prime)\b")
_UNFINISHED = re.compile(r"\b(?:is|are|measures|at)[:…]?$")
_INDIRECT = re.compile(
    r"\b(?:than|twice|double|half|(?:sum|product|difference) of|(?<!the )digits?|number of|times)\b"
)
_SOLVE = re.compile(
    r"\bsolv|\bsolution|\broots?\b|\bsatisf|\bvalue (?:of|for)|\btrue\b|\bfind\b|what is [a-z]\b"
    r"|\bwhere does|x[- ]intercept|\bwhen is\b|\b[a-z] =\W*$"
)
_TRUTH = re.compile(
    r"\b(?:true|statement|correct(?:ly)?|right|false|incorrect|wrong|solution|symbol|sign|satisfied|identity)"
)


def read_condition(wording: Wording) -> Reading:
    text = wording.text
    asked = text if _DIVISIBLE.search(text) else _NO_CHOICE.sub(r"\1", text)
    is_open = bool(_OPEN.search(asked)) and not re.search(r"\bwho\b|\bstep\b", text)
    is_choice = is_open or bool(_CHOICE.search(text)) or _names_shape(wording)
    if len(wording.maths) > MAX_ITEMS:
        return Reading(None, is_open)
    if isinstance(wording.key, Several) and _EVERY.search(text) and not is_open:
        return Reading(None, False)
    if digit := _missing_digit(wording):
        return Reading(digit, False)
    if (
        is_choice
        and _ABOUT_LETTER.search(text)
        and re.search(r"\bwhich\b", text)
        and _has_letters(wording)
    ):
        return Reading(None, True)
    asks_for_value = (is_choice or _SOLVE.search(text)) and "the other" not in text
    clauses = list(relation_clauses(wording)) if asks_for_value else []
    if (is_choice or clauses or re.search(r"x[- ](?:intercept|axis)", text)) and (
        not _ONE_ANSWER.search(text) or _MODAL.search(text)
    ):
        clauses = phrase_clauses(wording, clauses)
    condition = combined(wording, clauses) or (
        _truth(wording) if is_choice or re.search(r"what (?:type|kind|sort)", text) else None
    )
    if condition and re.search(rf"\b(?:which|what) {re.escape(condition.description)} ", text):
        condition = None  # "Which integer ...?" names the kind of answer, and the rest is unread
    unread = without(text, clauses if condition else [])
    if best := estimate(wording) or (is_choice and extreme(wording, condition, unread)):
        return Reading(best, False)
    if EXTREME.search(unread) or re.search(r"(?:est|least) common|\b(?:hcf|lcm|gcf)\b", unread):
        return Reading(None, _asks_for_property(wording))
    if condition is None:
        return Reading(None, is_open or any(asks(wording) for asks in _UNREAD))
    # Numbers and arithmetic that no clause accounts for may be part of the condition.
    spare = [m for m in wording.answers(unread) if not isinstance(m, Relation)]
    rounded = bool(re.search("nearest|decimal|significant", condition.description))
    has_spare = len(spare) > rounded and bool(re.search("could|might|possible", text))
    is_indirect = bool(_INDIRECT.search(unread.rpartition("which")[2]))
    return Reading(condition, (is_open and has_spare) or (is_choice and is_indirect))


def _has_letters(stem: Wording) -> bool:
    return isinstance(stem.key, Quantity) and bool(variables(stem.key.expr))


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


def _asks_for_property(stem: Wording) -> bool:
    """Whether "which ...?" points at nothing in particular, so that only the options narrow it."""
    question = re.search(rf"\b(?:which|{_PICK} the \w+ (?:that|with))\b[^.?]{{0,200}}", stem.text)
    if not question or stem.has_picture or isinstance(stem.key, Words):
        return False
    is_listed = len(stem.maths) > 1 and stem.key in stem.maths
    is_inside = bool(re.search(r"\bin which (?:of \w+ )?number", stem.text))
    return not is_listed and (is_inside or not _DEFINITE.search(question[0]))


def _names_shape(stem: Wording) -> bool:
    return (
        isinstance(stem.key, Words) and not stem.has_picture and bool(re.search(_THING, stem.text))
    )


def _asks_for_name(stem: Wording) -> bool:
    """Whether a thing is picked out in words by a property, which others may have too."""
    if not isinstance(stem.key, Words) or stem.has_picture or _NAMING.search(stem.text):
        return False
    return bool(_BY_PROPERTY.search(_last_sentence(stem)))


def _last_sentence(stem: Wording) -> str:
    return re.split(r"[.?!] ", stem.text)[-1]


def _trails_off(stem: Wording) -> bool:
    """Whether the options complete a sentence about no particular thing: "An acute angle is"."""
    sentence = _last_sentence(stem)
    if stem.has_picture or isinstance(stem.key, Words) or not _UNFINISHED.search(sentence):
        return False
    if re.search(r"\bhas an? [\w-]+ at\W*$", sentence):
        return True
    is_vague = (
        len(stem.maths) < 2
        if re.match("an? ", sentence) or isinstance(stem.key, Several)
        else not stem.maths
    )
    is_definite = sentence == stem.text and re.match(r"the |there |how |what ", sentence)
    return is_vague and not is_definite


def _asks_for_fact(stem: Wording) -> bool:
    """Whether "Which is true?" is all that there is, so that any true sentence would do."""
    is_bare = not stem.has_picture and len(stem.text) < 60 and not stem.maths
    return is_bare and bool(
        re.search(r"\bstatement|\btrue\b", stem.text) and _CHOICE.search(stem.text)
    )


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


_UNREAD = (_asks_for_property, _asks_for_name, _asks_for_fact, _trails_off)
