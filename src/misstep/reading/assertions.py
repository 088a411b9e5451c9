"""Turn what one person says, in its setting, into a task and a proposed answer to it."""

import re
from contextlib import suppress
from dataclasses import replace

from misstep.maths import (
    Answer,
    MathsError,
    Op,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    equivalent,
    is_literal,
    parse,
    read_answer,
    show,
    substitute,
    variables,
)
from misstep.maths.solving import assignments, relations, unknowns
from misstep.reading.accuracy import accuracies
from misstep.reading.asking import asking
from misstep.reading.descriptions import Description
from misstep.reading.machines import ends_in, step_named
from misstep.reading.setting import NO_SETTING, Setting, sure_task
from misstep.reading.stem import Stem
from misstep.tasks import Calculation
from misstep.tasks.claims import Claim, Statement
from misstep.tasks.clause import Clause
from misstep.tasks.machine import through
from misstep.tasks.next_line import NextLine
from misstep.tasks.select import UNKNOWN, Select

MAX_CLAIM = 160
"""The most characters in a claim that is evaluated."""

_IDLE = re.compile(
    r"(?i)^(?:[\s:,\"]|that\b|this is(?=:)|this(?=:)|the \w+(?: \w+)? to (?:write|get)"
    r"|(?:you|we) (?:can|could)(?: (?:write|do|get)(?: (?:it|this)(?: as)?)?)?\b"
    r"|do(?= \d)|it is the same as"
    r"|like this|(?:an?|the) (?:correct |possible )?(?:next|first) (?:line|step)(?: of working)?"
    r" (?:could be|is)|(?:the (?:answer|result|shares)|it) (?:is|are|will be|equals)"
    r"(?=\W+(?:\d|[b-z]\b)))+"
)
_OWNED = re.compile(
    r"(?i)(?:\bits|\btheir|^the(?! answer| result| \w+ (?:step|line)| \w*\W?solution))"
    r" ((?:(?!of )[a-z-]+ ){0,2}?[a-z-]+)(?= (?:is|are)\b)"
)
_TYPED = re.compile(r" into (?:his|her|their|a|the) calculator")
_VERB = re.compile(
    r"(.+?) ((?:is|are|has|have|lies|passes|divides|goes|rounds|can|could be|would produce)\b.*)"
)
_SHOWN = re.compile(r"(?i)this (is [^:]+):\s*(.+)")
_ALSO = re.compile(
    r"(?i)(?:an?|one) (?:solution|root) is:? (.+)|[a-z] (?:could|can) be (.+)|(.+) is a solution"
)
_SIGNS = {
    r"is equivalent to|is (?:the same as|equal to|identical to)|equals|can be written as"
    r"|(?:simplifies|expands|factorises|cancels)(?: down)? to(?: give)?": "≡",
    r"is (?:greater|bigger|larger|more) than": ">",
    r"is (?:less|smaller) than": "<",
    r"is negative$": "< 0",
    r"is positive$": "> 0",
    r"is|must be": "=",
}
_HEDGES = "it|not?|only|could|can|might|may|always|never|about|than|same|both|two|or|is (?:an?|one)"
_IN_FULL = r"fully|completely|simplest|lowest terms|standard form"
_ROUGH_UNITS = r"|(?:mi|mile|in|ft|yd|lb|oz|pt|gal|st|month|year)s?"
"""Those that are converted only roughly, and none at all beside a side that has one."""
_ONLY_SOLVING = re.compile(
    r"\b(?:th(?:e|is|ese|at)|an|to|of|and|i[sf]|when|for|first|next|step|sol[uv]\w+|equations?"
    r"|inequality|formula|rearrang\w+|ma[kd]e|subject|[a-z]|quadratic|look|at|given|following"
    r"|statements|can|be|about|on|right)\b|\W"
)
"""With other words, an equation may be no step from the given one, but a line parallel to it."""
_RESULT = r" (?:(?:to|from) )?(?:it|that|(?:the|his|her|their|your) (?:answer|result))\b"


def claim_of(said: str, setting: Setting) -> Claim | None:
    """The first reading that settles it. A true claim may yet have a bad reason, or a bad form."""
    said = re.sub(r"(?i)^(?:that )?it\b", lambda _: setting.subject, " ".join(said.split()))
    owned = _OWNED.sub(lambda its: f"the {its[1]} of {setting.subject}", said)
    tried = dict.fromkeys([said] if setting.subject == "it" else [said, owned])
    return next(filter(None, (_settled(each, setting) for each in tried)), None)


def _settled(said: str, setting: Setting) -> Claim | None:
    text, *reason = re.split(",? because ", _TYPED.sub("", _IDLE.sub("", said)).strip(' ."'))
    if not text or len(text) > MAX_CLAIM or "]" in text or setting.says(r"\bscales?\b|\bmap"):
        return None
    if " round" in text and not accuracies(Stem(text)):
        text += "".join(f" to {each.accuracy}" for each in accuracies(setting))
    ways = (_as_an_example, _of_an_equation, _as_an_answer, _as_a_method, stated, _in_signs)
    for read in (*ways, _as_a_question):
        with suppress(MathsError, ArithmeticError):
            if (claim := read(text, setting)) and claim.verdict != UNKNOWN:
                is_loose = claim.by_value or claim.task.context == "select.true"
                is_partial = reason or (is_loose and setting.says(_IN_FULL))
                return None if is_partial and claim.verdict.status == "right" else claim
    return None


def _with_signs(text: str) -> Answer:
    for words, sign in _SIGNS.items():
        text = re.sub(rf" (?:{words})(?!\w):?", f" {sign}", text)
    return read_answer(text)


def _agreed(claim: Claim, other: Claim) -> Claim | None:
    """Where words could mean either of two things, both must lead to one verdict."""
    return claim if claim.verdict.status == other.verdict.status else None


def _passes(says: Answer, test: str, *args: Answer) -> Claim:
    return Claim("", Select(((Clause(test, args),),)), says)


def _next_line(start: Relation, says: Relation) -> Claim | None:
    """Where the equation is solved by steps, a mistake in one of those may explain the claim."""
    claim = _passes(says, "equivalent", start)
    # Squaring both sides is a right step that adds solutions, and taking a root may lose some.
    if claim.verdict.status != "right" and re.search(r"[√∛|^]", show(start)):
        return _following(says, [start]) if "√" in show(start) else None
    return _agreed(Claim("", NextLine(start), says), claim) or claim


def _of_an_equation(text: str, setting: Setting) -> Claim | None:
    """A solution of what is given, a next line of working, or something that follows from it."""
    given = setting.given
    if follows := re.fullmatch(r"(.+) (?:gives|means|becomes) (.+)", text):
        given, text, setting = [read_answer(follows[1])], follows[2], NO_SETTING
    known = [relation for each in given for relation in relations(each) if unknowns(each)]
    if not known or len(known) < len(given) or _ONLY_SOLVING.sub("", setting.outline):
        return None
    if (value := _ALSO.fullmatch(text)) and len(known) == 1:
        return _passes(read_answer(value[value.lastindex or 1]), "satisfies", *known)
    text, is_always = re.subn(r"^this (?:is always|must be) true:? ", "", text)
    says = _with_signs(text)
    if not isinstance(says, Relation) or not set() < unknowns(says) <= unknowns(Several((*known,))):
        return None
    start, *more = known
    is_like = unknowns(says) == unknowns(start) and ("=" in says.signs) == ("=" in start.signs)
    is_step = is_like and not (more or is_always or assignments(start) or "≡" in says.signs)
    return _next_line(start, says) if is_step else _following(says, known)


def _following(says: Relation, known: list[Relation]) -> Claim | None:
    """Each equation that is known gives a letter its value, in the claim and in the others."""
    while known:
        last = known.pop()
        letter, value, *_ = sorted(last.sides, key=lambda side: not isinstance(side, Var))
        if last.signs != ("=",) or not isinstance(letter, Var) or letter.name in variables(value):
            return None
        says, *known = (
            replace(each, sides=tuple(substitute(s, {letter.name: value}) for s in each.sides))
            for each in (says, *known)
        )
    if unknowns(says):
        return Claim("", Statement(says, "how_often"), Words("always"))
    return _in_symbols(says)


def _as_an_example(text: str, setting: Setting) -> Claim | None:
    return stated(f"{text} is {setting.sought}", NO_SETTING) if setting.sought else None


def _as_an_answer(text: str, setting: Setting) -> Claim | None:
    """An answer to what both were set, or a calculation that would give it."""
    lead = re.match(r"(?:the (only )?solution(s)? (?:is|are):?|there (?:is|are)(?= no sol)) ", text)
    says = read_answer(text[lead.end() if lead else 0 :])
    is_working = isinstance(says, Relation) and not any(isinstance(s, Var) for s in says.sides)
    if is_working or (isinstance(says, Words) and not lead) or not (task := setting.task):
        return None
    claim = Claim("", task, says)
    if task.kind == "solve" and not (lead and (lead[1] or lead[2])) and assignments(says):
        return _agreed(claim, _passes(says, "satisfies", *setting.given))
    if task.kind == "rewrite" and not setting.says(_IN_FULL):
        return _agreed(claim, replace(claim, by_value=True))
    is_sum = task.kind == "calculate"
    return None if is_sum and isinstance(says, Several) else replace(claim, by_value=is_sum)


def _as_a_method(text: str, setting: Setting) -> Claim | None:
    """Steps such as "double 14 and then add 3" are run, and judged by what they come to."""
    text = re.sub(rf"^(?:the function|it) (?:could be|is) \"?|{_RESULT}", "", text.lower())
    first, *later = re.split(r",? (?:and )?then |,? and |, ", text)
    starts, own = [], re.fullmatch(r"(\w+) (\d[\d.]*)((?: by .+)?)", first)
    if own and step_named(own[1] + own[3]):
        starts, first = [parse(own[2])], own[1] + own[3]
    elif " then " in text and not step_named(first):
        starts, (first, *later) = [parse(first)], later
    steps = [step for part in (first, *later) if (step := step_named(part))]
    if len(steps) <= len(later):
        return None
    if setting.says("machine") and setting.says("empty|blank|missing|not labelled|□|\\?"):
        ends, rest = ends_in(setting.wording)
        if len(ends) < 2 or starts or re.search(r"\d(?! rectangles| boxes)|two|second", rest):
            return None
        return _in_symbols(Relation((through(steps, ends[False][0]), ends[True][0]), ("≡",)))
    if not (task := setting.task):
        return None
    if not starts and isinstance(task, Calculation) and isinstance(whole := task.expr, Op):
        # With nothing named to start from, the steps must be a whole method on one number.
        starts = [n for n in whole.args if equivalent(through(steps, n), whole)]
        is_whole = whole.op == "of" and bool(later) and show(whole.args[-1]) not in text
        starts = starts or [whole.args[-1]] * is_whole
    return Claim("", task, Quantity(through(steps, starts[0])), by_value=True) if starts else None


def stated(text: str, setting: Setting) -> Claim | None:
    """A statement in symbols, or one that says that something meets a condition."""
    if isinstance(says := read_answer(text), Relation):
        return _in_signs(text, setting)
    if shown := _SHOWN.fullmatch(text):
        subject, predicate = shown[2].strip(" ,…"), shown[1]
    elif found := _VERB.fullmatch(text):
        subject, predicate = re.sub("(?i)^the (?:number|point|line) ", "", found[1]), found[2]
    else:
        return None
    says = read_answer(subject)
    if isinstance(says, Several) and re.fullmatch("are (?:parallel|perpendicular)", predicate):
        predicate = f"is {predicate[4:]} to {show(says.items[-1])}"
        says = says.items[0]
    if isinstance(says, Words) and not re.search("unit of|sides|faces|symmetry", predicate):
        return None
    is_limited = setting.has_letters or setting.says("even|odd") or re.match("can|could", predicate)
    if is_limited and isinstance(says, Quantity) and variables(says.expr):
        return None
    if re.search(r"(?:the|this) (?:sequence|line|curve|graph)$", predicate):
        predicate += f" {', '.join(map(show, setting.given))}"
    question = f"Which {predicate.replace('would produce', 'is').replace(' this ', ' the ')}?"
    with suppress(MathsError):
        match Description(asking(Stem(question))).select():
            case (task, True) if not task.best:
                return Claim("", task, says)
    return None


def _in_signs(text: str, setting: Setting) -> Claim | None:
    """A relation that stands by itself, whatever the setting."""
    never = re.fullmatch(r"there is no value of \w that (?:can )?makes? (.+?) ([a-z]{4}.*)", text)
    says = _with_signs(f"{never[1]} is {never[2]}" if never else text)
    if not isinstance(says, Relation) or any(re.fullmatch(_ROUGH_UNITS, u) for u in says.units):
        return None
    if unknowns(says):
        if not setting.is_topic and setting.subject != show(says.sides[0]):
            return None
        if never and not setting.says("integer|whole|positive|negative"):
            return Claim("", Statement(says, "how_often"), Words("never"))
        is_alike = len(set(map(variables, says.sides))) == 1
        signs = "≡" + "=" * (is_alike and not setting.says("equation|sol[uv]"))
        return _in_symbols(says) if set(says.signs) <= set(signs) and not never else None
    claim = _in_symbols(says)
    # In "10% is 4", the setting says of what. A true sum may not be the one that a picture shows.
    spare = {abs(n.value) for n in Stem(text).givens} - {abs(n.value) for n in setting.givens}
    if claim.verdict.status == "right":
        return None if setting.has_picture and spare else claim
    is_bare = is_literal(says.sides[0]) and says.signs[0] in "=≡" and not setting.is_topic
    is_vague = is_bare and setting.subject != show(says.sides[0])
    return None if is_vague or accuracies(setting) or setting.says("round") else claim


def _in_symbols(says: Relation) -> Claim:
    left, right = says.sides[0], says.sides[-1]
    if says.signs in (("=",), ("≡",)) and not says.units:
        if not unknowns(says) and not is_literal(left):
            return Claim("", Calculation(left), Quantity(right), by_value=True)
        is_product = variables(right) and isinstance(right, Op) and right.op in "·^"
        if is_product and (task := sure_task(f"Expand and simplify {show(right)}")):
            return Claim("", task, Quantity(left), by_value=True)
        if unknowns(says) and (task := sure_task(f"Simplify {show(left)}")):
            return Claim("", task, Quantity(right), by_value=True)
    return _passes(says, "true")


_QUESTIONS = (
    (r"(?P<x>.+) has an? (?P<y>[-a-z ]+) of (?P<says>.+)", "What is the {y} of {x}?"),
    (r"(?P<x>.+) has (?P<says>\w+) (?P<y>[a-z ]+)", "How many {y} does {x} have?"),
    (r"(?P<x>.+) is (?:the same as|equal to) (?P<says>.+\d (?P<y>\w+))", "What is {x} in {y}?"),
    (
        r"(?P<x>.+?) (?:is|equals|is equal to|gives|comes to|(?:will|would|must) be):? "
        r"(?P<says>.+?)(?P<y>(?: (?:to|as|in|when|correct) [^:]+)?)",
        "What is {x}{y}?",
    ),
    (r"(?P<says>.+?) is (?P<x>(?:the |half |\d\S* of ).+)", "What is {x}?"),
)


def _as_a_question(text: str, setting: Setting) -> Claim | None:
    """In "X is 5", X is a question whose answer is claimed to be 5."""
    for pattern, question in _QUESTIONS:
        found = re.fullmatch(pattern, re.sub(r"(?i)^its ", "the ", text))
        if found and not isinstance(says := read_answer(found["says"]), Words):
            asked = question.format(**found.groupdict())
            if not re.search(rf"\b(?:{_HEDGES})\b|n't", asked) and (task := setting.asked(asked)):
                return Claim("", task, says)
    return None
