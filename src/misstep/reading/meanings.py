"""Read "what does the 12 represent?", where a story gives a model."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Op, Relation, Var, substitute, variables
from misstep.reading.plane import NUMBER, value
from misstep.reading.readers import Proposal, reader
from misstep.reading.stem import Stem
from misstep.tasks.meaning import Meaning
from misstep.tasks.plane import X

_ASKS = r"represent|interpret|meaning|\bmean\b|stand for|tell"
_OUTPUT = (
    r"\b((?:total )?(?:cost|charge|price|fee|fare|bill|pay|earnings|profit|value|balance|height|"
    r"depth|length|distance|mass|weight|volume|temperature|population|speed|pressure)|"
    r"(?:amount|number) of (?!{unit})[a-z]+)\b"
)


@reader
def meaning(stem: Stem) -> Iterator[Proposal]:
    if "=" not in stem.text or not stem.says(_ASKS):
        return
    question = re.split(r"[.] ", stem.question)[-1]
    for piece in stem.maths:
        match piece.answer:
            case Relation((Var() | Op("call"), rule), ("=",)) if len(variables(rule)) == 1:
                (letter,) = variables(rule)
            case _:
                continue
        name = re.escape(letter.lower())
        counted = stem.says(
            rf"\b{name},? (?:is|represents) (?:the )?(?:number of |time,? in )([a-z]+)s\b|"
            rf"\b{name} (?!is\b|gives|models|represents)([a-z]{{3,}})s\b|"
            rf"number of ([a-z]+)s,? {name}\b"
        )
        unit = counted[counted.lastindex or 0] if counted else ""
        output = stem.says(_OUTPUT.replace("{unit}", unit or "$"))
        if not unit or not output:
            continue
        task = Meaning(substitute(rule, {letter: X}), Fraction(0), output[1], unit)
        asked = question.replace(stem.lower[piece.start : piece.end], " ")
        sizes = [value(number) for number in re.findall(NUMBER, asked.replace(",", ""))]
        sizes += [task.roles.get("rate")] * bool(re.search("gradient|rate of change", asked))
        sizes += [task.roles.get("start")] * ("intercept" in asked and "x-int" not in asked)
        if len(sizes) == 1 and sizes[0]:
            yield replace(task, number=sizes[0])
