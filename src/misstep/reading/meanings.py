"""Read "what does the 12 represent?", where a story gives a model."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from misstep.maths import Op, Quantity, Relation, Var, substitute, variables
from misstep.reading.plane import NUMBER, value
from misstep.reading.readers import Proposal, reader
from misstep.reading.stem import Stem
from misstep.tasks.line import Line
from misstep.tasks.meaning import Meaning
from misstep.tasks.plane import X, Y

_ASKS = r"represent|interpret|meaning|\bmean\b|stand for|tell|indicate|describes"
_PER_UNIT = r"(?:what is|how m)[^.?]*(?:increase|change|grow)[^.?]*\b(?:each|per|every)\b"
_OUTPUTS = (
    r"\b((?:total )?(?:cost|charge|price|fee|fare|bill|pay|earnings|profit|value|balance|height|"
    r"depth|length|distance|mass|weight|volume|temperature|population|speed|pressure)|"
    r"(?:amount|number) of (?!{unit})[a-z]+)\b",
    r"(?:models|gives|estimates|predicts|represents) the ([a-z]+(?: of [a-z]+)?)\b",
)
_COUNTED = (
    r"\b@,? (?:is|represents) (?:the )?(?:number of |[a-z ]{3,30},? in )([a-z]+)s\b|"
    r"\b@ (?!is\b|gives|models|represents)([a-z]{3,})s\b|"
    r"number of ([a-z]+)s,? @\b|\b@,? in ([a-z]+)s\b"
)
_PARTS: dict[Literal["start", "rate", "zero"], str] = {
    "rate": "gradient|rate of change",
    "zero": r"\b(?:@|x|horizontal).intercept|\bzero\b",
    "start": "intercept",
}


@reader
def meaning(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(f"{_ASKS}|{_PER_UNIT}") or not (
        "=" in stem.text or "expression" in stem.lower
    ):
        return
    question = re.split(r"[.] ", stem.question)[-1]
    for piece in stem.maths:
        match piece.answer:
            case Relation((Var() | Op("call"), rule), ("=",)) | Quantity(Op("+" | "-") as rule) if (
                len(variables(rule)) == 1
            ):
                (letter,) = variables(rule)
            case _:
                continue
        if stem.says(_PER_UNIT):
            yield Line("gradient", Relation((Y, substitute(rule, {letter: X}))))
        name = re.escape(letter.lower())
        counted = stem.says(_COUNTED.replace("@", name))
        unit = counted[counted.lastindex or 0] if counted else "unit"
        outputs = (stem.says(pattern.replace("{unit}", unit)) for pattern in _OUTPUTS)
        if not (output := next(filter(None, outputs), None)) and not counted:
            continue
        named = output[1] if output else "total"
        task = Meaning(substitute(rule, {letter: X}), Fraction(0), named, unit)
        asked = question.replace(stem.lower[piece.start : piece.end], " ")
        sizes = [value(number) for number in re.findall(NUMBER, asked.replace(",", ""))]
        if len(sizes) == 1 and sizes[0]:
            yield replace(task, number=sizes[0])
        parts = (p for p, cue in _PARTS.items() if re.search(cue.replace("@", name), asked))
        if part := next(parts, None):
            yield replace(task, part=part)
