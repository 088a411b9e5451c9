"""Find the two people, or the two labelled things, that a question asks a verdict on."""

import re
from collections.abc import Iterator

from misstep.reading.stem import PICTURE, Stem
from misstep.reading.word_classes import (
    AUXILIARIES,
    CONDITIONALS,
    DEFINITE,
    INDEFINITE,
    OPERATE,
    PICK,
    PREPOSITIONS,
    RELATIVES,
    SUBJECTS,
    TELL,
)

NAME = r"[A-Z][a-zà-ÿ]+"
SPEAKS = (
    r"(?:says|said|thinks|thought|writes|wrote|claims|believes|suggests|states|does|did|uses|used"
    r"|chooses|chose|picks|lists|types|tries|works out|calculates"
    r"|gets|got|draws|drew|argues|reckons|(?=(?:multipli|divid|doubl|halv)es |adds |subtracts ))"
)
_FOLLOWING = {"1": ("2", "3"), "A": ("B", "C"), "P": ("Q", "R"), "I": ("II", "III")}
_NOT_NAMES = {"who", "what", "why", "only", "neither", "here", "there", "according", "since"}
_NOT_NAMES |= (
    SUBJECTS | RELATIVES | DEFINITE | INDEFINITE | PREPOSITIONS | AUXILIARIES - {"will", "may"}
)
_NOT_NAMES |= CONDITIONALS | OPERATE | PICK | TELL
_ACTS = re.compile(rf"\b({NAME})(?=['’]s |: | (?!is |as )[a-z]+(?:s|ed)\b)|(?<=[a-z,] )({NAME})\b")
"""A name is a subject or an owner, or has its capital in the middle of a sentence."""


def speakers(stem: Stem) -> list[str]:
    """Those who say or do something, in order."""
    found = dict.fromkeys(re.findall(rf"\b({NAME}) {SPEAKS}\b", stem.text))
    return [name for name in found if name.lower() not in _NOT_NAMES]


def pairs(stem: Stem, verdict: str = "") -> Iterator[tuple[str, str]]:
    """The likeliest first. A `verdict` such as "Only Pair 1" may name them too."""
    if len(people := speakers(stem)) > 2:
        return
    if both := re.match(rf"(?:Both|Neither) ({NAME}|[A-Z]) (?:and|nor) ({NAME}|[A-Z])\b", verdict):
        yield both[1], both[2]
    for together in re.finditer(rf"\b({NAME}) and ({NAME})\b", stem.text):
        if not people or set(people) <= set(together.groups()):
            yield together[1], together[2]
    if len(people) == 2:
        yield people[0], people[1]
    for noun, label in re.findall(r"\b([A-Za-z]{4,}) (1|A|P|I)\b", f"{verdict}\n{stem.text}"):
        second, third = (f"{noun} {following}" for following in _FOLLOWING[label])
        if second.lower() in stem.lower and third.lower() not in stem.lower:
            yield f"{noun} {label}", second
    if numbered := re.match(r"(?:Only|Both|Neither) ([A-Za-z]+) [12]\b", verdict):
        yield f"{numbered[1]} 1", f"{numbered[1]} 2"
    named = dict.fromkeys(a or b for a, b in _ACTS.findall(PICTURE.sub("", stem.text)))
    if len(people := [name for name in named if name.lower() not in _NOT_NAMES]) == 2:
        yield people[0], people[1]
