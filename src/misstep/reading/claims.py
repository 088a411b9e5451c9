"""Read questions that ask for a verdict: on two claims, or on a statement."""

import re
from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Quantity, Relation, Words, read_answer, show
from misstep.maths.solving import unknowns
from misstep.reading.asking import asking
from misstep.reading.assertions import MAX_CLAIM, claim_of, stated
from misstep.reading.conditions import BOX
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.setting import NO_SETTING, Setting
from misstep.reading.speakers import SPEAKS, speakers
from misstep.reading.stem import Stem
from misstep.tasks.claims import Claim, Claims, Statement
from misstep.tasks.select import Select

_ASKS_WHO = re.compile(
    r"(?i)(?:without [^?]*, )?\b(?:who(?:se)?|which (?:of them|student|child|person|one))\b"
    r"[^?.\n]*\??"
)
_WHO_IS_RIGHT = (
    r"\b(?:who(?:se)?|which)\b(?![^?]*(?:\b(?:not|wrong|incorrect|mistake|if|when)\b|\d))"
    r"[^?]*\b(?:correct|right|agree|works?\b|fully)"
)
_TIES = r"\b(?:on|of|in|by|with|from|to|than|has|have) (?:\w+ ){0,3}#|# (?:has|have|lies|goes)"


@reader
def two_claims(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"\bwho(?:se)?\b|which (?:of them|student|child|person|one)|\bsays\b"):
        return
    if len(names := speakers(stem)) != 2:
        return
    text = _ASKS_WHO.sub(" ", stem.text)
    shared, *said = re.split(rf"\b({names[0]}|{names[1]}) {SPEAKS}\b", text)
    if len(said) != 4 or said[0] == said[2]:
        return
    if "[picture" not in said[1]:
        said[3], mark, picture = said[3].partition("[picture")
        shared += mark + picture
    setting = Setting(shared)
    first, second = (
        replace(claim_of(words, setting) or Claim("", Select(), Words("…")), name=name)
        for name, words in (said[:2], said[2:])
    )
    if (task := Claims((first, second))).settled:
        # Words after the second claim may bear on the first. An estimate is not judged by value.
        runs_on = second not in task.settled and re.search(r"[.\n]\s*\w.*[a-z]", said[3])
        is_asked = stem.says(_WHO_IS_RIGHT) or (text == stem.text and task.solution)
        yield sure(task, is_asked and not runs_on and not stem.says("estimat|approxim"))


@reader
def statement(stem: Stem) -> Iterator[Proposal]:
    is_how_often = stem.says(r"sometimes|(?:statement|relationship)\b[^?]*(?:…|\.\.\.)$")
    if not (is_how_often or stem.says(r"□|\btrue\b|compare")) or "[picture" in stem.text:
        return
    pieces, asked = [piece.answer for piece in stem.maths], asking(stem)
    is_bare = not re.search(
        r"#.*#|\b(?:if|when|where|positive|negative|integer|whole|different)\b", asked.text
    )
    # Words in its own sentence may tie the letters down, as "a point on the line" does.
    sentence = next((s for s in re.split(r"[.?:\n]", asked.text) if "#" in s), "")
    is_bare = is_bare and not re.search(_TIES, sentence)
    match pieces:
        case [Relation() as relation] if unknowns(relation) and is_how_often:
            task = Statement(relation, "how_often")
            # No limit on its letters can spoil an identity.
            is_always = task.check(Words("always")).status == "right"
            yield sure(task, is_bare or (is_always and not asked.says(r"\b(?:if|when)\b")))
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
    if not re.search(r"\d", text) or "because" in text or len(text) > MAX_CLAIM:
        return None
    return stated(re.sub(r" is (?:equivalent|equal) to ", " ≡ ", text), NO_SETTING)
