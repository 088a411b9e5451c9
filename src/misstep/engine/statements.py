"""Sets of stock statements about a diagram, of which no two can answer one question."""

import re
from collections.abc import Iterator

from misstep.engine.problem import Problem

_WHICH_FAULT = (
    r"what (?:is (?:the|his|her|their) )?(?:mistake|error)|what (?:is|has \w+ done) wrong"
)

# What the stem must ask, and each statement with the words by which a key is known to make it.
# The statements that students reach for most come first.
_SETS: dict[str, dict[str, str]] = {
    r"^(?=.*\[picture).*(?:reason|\bwhy\b|\bfact\b|\brule\b|because|justif)": {
        "Corresponding angles are equal": "corresponding",
        "Alternate angles are equal": "alternate",
        "Vertically opposite angles are equal": "vertical",
        "Angles on a straight line add up to 180°": "straight line",
        "Co-interior angles add up to 180°": "co-?interior|allied",
        "Angles around a point add up to 360°": r"a point",
        "Angles in a triangle add up to 180°": r"in a triangle",
        "Base angles of an isosceles triangle are equal": "isosceles",
    },
    r"circle.*(?:theorem|reason)|(?:theorem|reason).*circle": {
        "The angle at the centre is twice the angle at the circumference": "twice|double|half",
        "Angles in the same segment are equal": "same segment|same arc",
        "The angle in a semicircle is 90°": "semi-?circle",
        "Opposite angles of a cyclic quadrilateral add up to 180°": "cyclic",
        "A tangent meets a radius at 90°": "tangent.*radius|radius.*tangent",
        "The alternate segment theorem": "alternate segment",
    },
    r"^(?!.*(?:right.angle|90)).*(?:relationship|say|true|know) [^?]*\bangles\b.*\[picture": {
        "They are equal": r"^they are (?:equal|the same)",
        "They add together to make 180°": r"^they.*180",
        "They add together to make 360°": r"^they.*360",
        "They add together to make 90°": r"^they.*90",
    },
    r"(?:arrow|dash|mark|tick)e?s (?:\w+ ){0,4}(?:tell|mean|show|indicate)": {
        "They are parallel": "parallel",
        "They are the same length": "same length|equal",
        "They are perpendicular": "perpendicular|right angle",
        "They are horizontal": "horizontal",
    },
    rf"(?=.*protractor).*(?:{_WHICH_FAULT})": {
        "They have read the wrong scale": "scale",
        "They have not put the centre on the vertex": "cent(?:re|er)|vertex",
        "They have not lined up an arm with zero": r"zero|\b0\b|lined?\b",
        "They have not made a mistake": r"no mistake|nothing|correct$",
    },
    rf"(?=.*rotat).*(?:{_WHICH_FAULT})": {
        "They have used the wrong centre": "cent(?:re|er)",
        "They have turned it the wrong way": "clockwise|direction|way",
        "They have turned it through the wrong angle": "angle|180",
        "They have not made a mistake": r"no mistake|nothing|correct$",
    },
    rf"(?=.*reflect).*(?:{_WHICH_FAULT})": {
        "The image is the wrong distance from the mirror line": "far|close|distance",
        "The image is facing the wrong way": "translat|facing|flip|slid",
        "The image is the wrong size": "size|small|large|big",
        "Nothing, it is correct": r"no mistake|nothing|correct$",
    },
}
_SHADINGS = ("{a} ∩ {b}", "{a} ∪ {b}", "{a} ∩ {b}'", "{a}' ∩ {b}", "{a}'", "{b}'", "{a} ∪ {b}'")
"""Each is a different part of a Venn diagram of two overlapping sets."""


def statements(problem: Problem, key: str) -> Iterator[str]:
    """The rest of the set that the key belongs to, with the key's own subject."""
    if problem.says(r"\b(?:not|false|incorrect|cannot)\b[^.\[\]]*\?"):
        return
    for asks, members in _SETS.items() if len(key.split()) < 16 else ():
        own = [text for text, words in members.items() if re.search(words, key.lower())]
        if len(own) == 1 and problem.says(asks) and len(key.split()) > 2:
            subject = re.match(r"(\w+) has\b", key)
            for text in [text for text in members if text not in own][:4]:
                yield text.replace("They have", subject[0]) if subject else text
            return


def regions(problem: Problem, key: str) -> Iterator[str]:
    """Beside one region of a Venn diagram in set notation, others."""
    sets = re.fullmatch(r"([A-Z])'? [∩∪] ([A-Z])'?", key)
    is_two = sets and {*re.findall(r"\b[B-Z]\b", problem.text)} <= {*sets.groups()}
    if sets and is_two and problem.says("venn") and problem.says("shaded"):
        for text in (each.format(a=sets[1], b=sets[2]) for each in _SHADINGS):
            typeset = text.replace("∩", r"\cap").replace("∪", r"\cup")
            yield from [rf"\( {typeset} \)" if "\\" in problem.key else text] * (text != key)
