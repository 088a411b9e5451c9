"""Whether a stem's wording admits several answers."""

import re

from misstep.maths.answers import Quantity, Several, Words
from misstep.maths.clauses import Wording
from misstep.maths.tree import is_literal

# The patterns below are matched against a Wording's text, where #3 is a piece of maths.
_REST = r"[^.?]{0,200}?"
COUNTEREXAMPLE = (
    r"counter-?example|disprove"
    r"|(?:show|prove)s? (?:that )?\S+ (?:is )?(?:wrong|false|not|mistaken|incorrect)"
)
PICK = "(?:select|choose|pick|identify|circle|tick|underline|ring)"
_ASK = (
    "(?:name|give|find|state|write|determine|calculate|work|suggest|tell|list|put|what's|what are)"
)
_DONE = r"(?:\w+(?:ed|en|wn)|made|cut|bought|built|put|sold|found|done|split|paid|spent|fit)\b"
_NO_CHOICE = re.compile(
    r"(\bhow \w+\b[^.?]{0,200}?)\b(?:could|might)\b(?![^.?]{0,200}\b(?:be|have)\b(?! \w+ed\b))"
    r"|\b(?:can|could) be used to (?:find|solve|work|calculate|determine|show|represent)"
    r"|\bwhich (?=[^.?]{0,200}\bsatisf)(?=integers|integer values|whole numbers)"
    r"|\b(?:it|s?he|they|that) can\b(?! be| have)|(?:\bis|'s) an? (?=[^.?]{0,200}\bcalled)"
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
    r"|\bone of these\b(?! is a correct)|odd one out|(?:not|n't) belong|apart from|\bbut one\b"
    r"|\bone that is (?:different|not)|\bsuch as\W*$"
    r"|\bhow (?:can|could|might) (?!\w+ (?:tell|find|work|write|use|check|calculate|solve))"
    r"|\bwh\w+ (?:of \w+ )?times? (?:is|comes) (?:before|after|earlier|later|in the)\b"
    rf"|\bexcept\b|{COUNTEREXAMPLE}"
    rf"|\b(?:which\b{_REST}|what (?:\w+ )?)\b(?:is|are|be) (?:also |always |both )?an? "
    r"(?!correct|good|way|method|expression|equation|formula|estimate)"
    rf"|\b(?:{PICK}|{_ASK})(?: me| down| out)? "
    r"(?:an?|any|another|some|one of"
    r"|#\d+(?= (?:numbers|fractions|factors?|multiples?|values?|ways?|possible))) "
    r"(?!when|if|is|has|correct|expression|equation|formula|ratio|estimate|rough|[∩∪]"
    r"|(?:the )?base |the equal |\w+ angle of a regular|"
    r"(?:fraction|decimal|percent\w*|number sentence) for )"
    rf"|\bwhich\b{_REST}"
    r"(?:\b(?:not|cannot|can|may|never|false|incorrect|impossible|lies?)\b|n't\b|\bsatisf)"
)
"""Wording that admits more than one answer."""
_CHOICE = re.compile(
    rf"\b(?:which|{PICK})\b|□ is |\bis □"
    r"|\b(?:is|are|be|by|of|than|into|between|to|at|measures)[:…]?$|\b(?:box|blank|gap|space)\b"
    r"|\b(?:what|who) am i\b|\bmy number\b|\b(?:suggest|think of|provide) an? \w+ (?:of|that)"
    r"|\bwhat (?:is|was|are) (?:it|they|(?:the|his|her|\w+'s) numbers?)\?|\bat what\b"
    r"|\b(?:what|find the) (?:\w+ )?(?:number|fraction|decimal|value|integer|point)s?\b"
    r"(?! of (?:the|a)\b)"
)
"""Wording that asks for something that fits, and not for the result of a calculation."""
ANY_ONE = re.compile(
    r"\b(?:equation|co-?ordinates|nth term|rule|dimensions) (?:of|for) (?:an?|any|another) "
    r"(?!circle)|\bsize of an? \w+ angle\W*$"
)
"""In "the equation of a line that ...", the rest may fit many lines."""
_WHICH = re.compile(
    rf"\b(?:which|{PICK} the (?:[\w-]+ ){{1,4}}(?:that|with|of(?! #)))\b[^.?]{{0,200}}"
)
_DEFINITE = re.compile(
    r"\b(?:is|are|be|was|shows?|gives?|find|calculates?|out|replaces?|completes?|lists?) "
    r"(?:the|his|her|their) "
    r"(?!following|(?:sum|product) of #\d+ (?:\w+ )?[a-z]+s\b|\w+ property)"
    r"|\b(?:finds|correct|equal|equivalent|same|represent|describe|model"
    r"|mean(?! of)|match|should|did|step|help)"
    r"|\b(?:is|shows?|says?):? \"? ?#\d+(?! (?:more|less|times))|\bshows? (?:that|how|\"|[a-z] is)"
    r"|\banother\b|half ?way|#\d+ \w+ than #|calculation|method|formula|\bused to\b|"
    r"\bmissing\b|\bnext\b"
    r"|\b(?:names|compares|orders|completes|is left|fraction of|you do)\b"
    r"|\b(?:twice|double|half of) #|\bdo #.* make\W*$"
    r"|\bdigit\b[^.?]*\b(?:place|column)\b"
)
"""Wording by which "which ...?" points at one thing."""
_LIKENESS = re.compile(
    r"\bsame\b(?! as| value| answer| result| amount)|\bso (?:that|the|it)\b"
    r"|\bshould be \w+ed\W*$|\b(?:represents?|shows?|describes?|to) an? (?!correct)[^#]*$"
    r"|\bis #\d+ (?:an? )?(?!\w+(?:ed|ths?)\b)[a-z]+\W*$"
)
"""Wording by which it only says what the thing is like, however definite the rest is."""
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
_AMOUNT = re.compile(r"\S*\d\S*(?: \S+){1,2}")
"""A key such as "30% off" or "5 for £3", which is read as words and edited as a number."""
_UNFINISHED = re.compile(r"\b(?:is|are|measures|at)[:…]?$")


def admits_several(stem: Wording) -> bool:
    """Whether it says as much: "could be", "give an example", "which is not"."""
    asked = stem.text if _DIVISIBLE.search(stem.text) else _NO_CHOICE.sub(r"\1", stem.text)
    return bool(_OPEN.search(asked)) and not re.search(r"\bwho\b|\bstep\b", stem.text)


def asks_for_a_fit(stem: Wording) -> bool:
    """Whether the answer is picked out by what it is like, so that a condition may be read."""
    return bool(_CHOICE.search(stem.text) or ANY_ONE.search(stem.text)) or _names_shape(stem)


def leaves_it_to_the_options(stem: Wording) -> bool:
    """Whether only the list of options narrows the answer down to one."""
    return any(f(stem) for f in (asks_for_property, _asks_for_name, _asks_for_fact, _trails_off))


def asks_for_property(stem: Wording) -> bool:
    """Whether "which ...?" points at nothing in particular, so that only the options narrow it."""
    question = _WHICH.search(stem.text)
    is_worded = isinstance(stem.key, Words) and not _AMOUNT.fullmatch(stem.key.text)
    if not question or stem.has_picture or is_worded:
        return False
    is_listed = len(stem.maths) > 1 and stem.key in stem.maths
    is_inside = bool(re.search(r"\bin which (?:of \w+ )?number", stem.text))
    is_loose = is_inside or _LIKENESS.search(question[0]) or _has_no_source(stem)
    return bool(is_loose or not (is_listed or _DEFINITE.search(question[0])))


def _has_no_source(stem: Wording) -> bool:
    """Whether the key is an example, since the stem has no maths and asks for no known fact."""
    if stem.maths or re.search(r"formula|\b[b-z]\b(?!-)", stem.text):
        return False
    is_number = isinstance(stem.key, Quantity) and is_literal(stem.key.expr)
    return not (is_number and re.search(r"\bis the\b", stem.text))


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
