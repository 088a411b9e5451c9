"""Read claims, by asking the other readers what each one is about."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from misstep.maths import (
    Answer,
    MathsError,
    Op,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    is_literal,
    read_answer,
    show,
    variables,
    walk,
)
from misstep.maths.solving import assignments, unknowns
from misstep.reading.asking import asking
from misstep.reading.conditions import BOX
from misstep.reading.descriptions import Description
from misstep.reading.readers import Proposal, Reading, Trust, reader, readers, sure
from misstep.reading.speakers import SPEAKS, speakers
from misstep.reading.stem import Stem
from misstep.tasks import Calculation, Task
from misstep.tasks.claims import Claim, Claims, Statement
from misstep.tasks.next_line import NextLine
from misstep.tasks.select import Clause, Select

MAX_CLAIM = 160
"""The most characters in a claim that is evaluated."""

_ASKS_WHO = re.compile(
    r"(?i)(?:without [^?]*, )?\b(?:who|which (?:of them|student|child|person|one)\b)[^?.\n]*\??"
)
_WHO_IS_RIGHT = (
    r"\b(?:who|which)\b(?![^?]*\b(?:not|wrong|incorrect|mistake))[^?]*\b(?:correct|right|agree)"
)
_IDLE = re.compile(
    r"(?i)^(?:[\s:,\"]|that\b|this is(?=:)|this(?=:)|you (?:can|could) (?:write|do|get)"
    r"(?: (?:it|this) (?:as|like this))?|(?:a|the) (?:correct )?(?:next|first) (?:line|step)"
    r"(?: of working)? (?:could be|is)|the equation to write|the answer is|it is(?= \W*\d))+"
)
_VERB = re.compile(
    r"(.+?) ((?:is|are|has|have|lies|divides|goes|rounds|can|could be|would produce)\b.*)"
)
_SHOWN = re.compile(r"(?i)this (is [^:]+):\s*(.+)")
_ALSO = re.compile(r"(?i)(?:an?|one) (?:solution|root) is:? (.+)|[a-z] (?:could|can) be (.+)")
_VALUE = re.compile(r"(.+) (?:is|equals|is equal to|gives|comes to) (.+)")
_TRUE = Select(((Clause("true"),),))


@reader
def two_claims(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"\bwho\b|which (?:of them|student|child|person|one)|\bsays\b"):
        return
    names = speakers(stem)
    if len(names) != 2 or "[picture" in stem.text:
        return
    text = _ASKS_WHO.sub(" ", stem.text)
    context, *said = re.split(rf"\b({names[0]}|{names[1]}) {SPEAKS}\b", text)
    if len(said) != 4 or said[0] == said[2]:
        return
    first, second = (_claim(said[at], said[at + 1], context) for at in (0, 2))
    if first and second and (task := Claims((first, second))).solution:
        # "Rounds to 100.0" and "estimates" turn on more than a value.
        is_exact = not stem.says("estimat|approxim")
        yield sure(task, stem.says(_WHO_IS_RIGHT) and is_exact)


@reader
def statement(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"□|\btrue\b|sometimes|compare") or "[picture" in stem.text:
        return
    pieces, asked = [piece.answer for piece in stem.maths], asking(stem)
    is_bare = not re.search(
        r"#.*#|\b(?:if|when|where|positive|negative|integer|whole)\b", asked.text
    )
    match pieces:
        case [Relation() as relation] if unknowns(relation) and stem.says("sometimes|relationship"):
            yield sure(Statement(relation, "how_often"), is_bare and stem.says("sometimes"))
        case [Relation() as relation] if not unknowns(relation) and stem.says(r"true\b.*\bfalse"):
            yield sure(Statement(relation), is_bare)
    if stem.says(r"symbol|\bsign\b|compare|<.*>|>.*<") and stem.text.count("□") == 1:
        line = next(line for line in re.split(r"\n|[?:]\s|\.\s", stem.text) if "□" in line)
        box = BOX.search(stem.text)
        for text in (line, box[0] if box else ""):
            sides = read_answer(text.strip(" .").replace("□", " = "))
            if isinstance(sides, Relation) and len(sides.sides) == 2 and not unknowns(sides):
                yield sure(Statement(sides, "sign"), text is line)
                return


def claim_in(text: str, stem: Stem) -> Claim | None:
    """The claim that an option makes. "It" and a bare "a square number" are the stem's number."""
    own = [piece.answer for piece in stem.maths]
    text = " ".join(text.split()).strip(' ."')
    if len(own) == 1 and isinstance(own[0], Quantity):
        text = re.sub(r"(?i)^(?:it |(?=an? \w+ number$))", f"{show(own[0])} ", text)
        text = re.sub(r"(?i) (?=an? \w+ number$)(?<!is )(?<!not )", " is ", text)
    if not re.search(r"\d", text) or "because" in text:
        return None
    return _stated("", text, "")


def _claim(name: str, said: str, context: str) -> Claim | None:
    text = _IDLE.sub("", " ".join(said.split())).strip(' ."')
    if not text or len(text) > MAX_CLAIM:
        return None
    with suppress(MathsError, ArithmeticError):
        claim = _in_context(name, text, context) or _stated(name, text, context)
        return claim or _by_other_readers(name, text, context)
    return None


def _in_context(name: str, text: str, context: str) -> Claim | None:
    """A next line of working, a solution, or another way to do the one calculation."""
    given = [piece.answer for piece in Stem(context).maths]
    if follows := re.fullmatch(r"(.+) (?:gives|means|becomes) (.+)", text):
        given, text = [read_answer(follows[1])], follows[2]
    if len(given) != 1:
        return None
    (start,), says = given, read_answer(text)
    if isinstance(start, Relation) and unknowns(start):
        if value := _ALSO.fullmatch(text):
            return Claim(
                name, Select(((Clause("satisfies", (start,)),),)), read_answer(value[1] or value[2])
            )
        nodes = (node for side in start.sides for _, node in walk(side))
        # Squaring both sides is a right step that adds solutions.
        is_plain = not any(isinstance(n, Op) and n.op in ("root", "abs", "^") for n in nodes)
        if isinstance(says, Relation) and unknowns(says) == unknowns(start) and is_plain:
            is_step = "≡" not in says.signs and not re.search(r"(?i)always|statement", context)
            return _next_line(name, start, says) if is_step else None
    is_sum = (
        isinstance(start, Quantity) and not is_literal(start.expr) and not variables(start.expr)
    )
    if is_sum and isinstance(start, Quantity) and isinstance(says, Quantity):
        is_asked = re.search(r"(?i)calculat|work|answer", context) and "equal" not in context
        return Claim(name, Calculation(start.expr), says, by_value=True) if is_asked else None
    return None


def _next_line(name: str, start: Relation, says: Relation) -> Claim:
    """Where the equation is solved by steps, a mistake in one of those may explain the claim."""
    claim = Claim(name, Select(((Clause("equivalent", (start,)),),)), says)
    stepped = Claim(name, NextLine(start), says)
    return stepped if stepped.verdict.status == claim.verdict.status else claim


@lru_cache(maxsize=512)
def _stated(name: str, text: str, context: str) -> Claim | None:
    """A statement in symbols, or one that says that something meets a condition."""
    if len(text) > MAX_CLAIM:
        return None
    says = read_answer(re.sub(r" is (?:equivalent|equal) to ", " ≡ ", text))
    if isinstance(says, Relation):
        return _in_symbols(name, says, context)
    if shown := _SHOWN.fullmatch(text):
        subject, predicate = shown[2].strip(" ,…"), shown[1]
    elif found := _VERB.fullmatch(text):
        subject, predicate = re.sub("(?i)^the number ", "", found[1]), found[2]
    else:
        return None
    says = read_answer(subject)
    if isinstance(says, Several) and re.fullmatch("are (?:parallel|perpendicular)", predicate):
        predicate = f"is {predicate[4:]} to {show(says.items[-1])}"
        says = says.items[0]
    if isinstance(says, Words) and not re.search("unit of|sides|faces|symmetry", predicate):
        return None
    about = [piece.answer for piece in Stem(context).maths] if "the sequence" in predicate else []
    question = f"Which {predicate.replace('would produce', 'is')} {' '.join(map(show, about))}?"
    with suppress(MathsError):
        match Description(asking(Stem(question))).select():
            case (task, True) if not task.best:
                return Claim(name, task, says)
    return None


def _in_symbols(name: str, says: Relation, context: str) -> Claim | None:
    left, right = says.sides[0], says.sides[-1]
    if unknowns(says):
        if says.signs != ("≡",) or any(isinstance(side, Var) for side in says.sides):
            return None
        task = _sure_task(f"Expand and simplify {show(right)}")
        if isinstance(right, Op) and right.op in "·^" and task:
            return Claim(name, task, Quantity(left), by_value=True)
        task = _sure_task(f"Simplify {show(left)}")
        return (
            Claim(name, task, Quantity(right), by_value=True) if task else Claim(name, _TRUE, says)
        )
    if says.signs == ("=",) and not says.units and not is_literal(left) and not assignments(says):
        return Claim(name, Calculation(left), Quantity(right), by_value=True)
    return Claim(name, _TRUE, says)


def _by_other_readers(name: str, text: str, context: str) -> Claim | None:
    """In "X is 5", X is a question whose answer is claimed to be 5."""
    found = _VALUE.fullmatch(text)
    says: Answer = read_answer(found[2] if found else text)
    if not found or isinstance(says, Words):
        return None
    setting = (
        "" if re.search(r"\d", found[1]) else re.sub(r".*\b(?:discussing|about)\b", "", context)
    )
    task = _sure_task(f"{setting.strip()}\nWhat is {found[1]}?".strip())
    return Claim(name, task, says) if task else None


def _sure_task(question: str) -> Task | None:
    """What the built-in readers are sure that a question asks."""
    stem, registry = Stem(question), readers()
    for read in registry.readers.values():
        if read.__module__.startswith("misstep.") and read not in (two_claims, statement):
            with suppress(MathsError, ArithmeticError):
                for found in read(stem):
                    if isinstance(found, Reading) and found.trust == Trust.SURE:
                        refiners = registry.refiners.values()
                        is_whole = not any(any(True for _ in r(stem, found.task)) for r in refiners)
                        if found.task.solution and is_whole:
                            return found.task
    return None
