"""Read a number line from the words that describe it, and the number halfway between two."""

import re
from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, evaluate, from_words, is_literal, num
from misstep.reading.place_value import ORDINAL, position
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.place_value import Scale

_MARKS = r"(?:dash|tick|mark|notch|line)(?:e?s)?\b"
_COUNT = re.compile(
    r"\b(\d\d?|[a-z]+) (?:(?:vertical|horizontal|equal|equally|evenly|spaced|tick),? )*"
    r"(?:(dashes|ticks|marks|notches)|parts|intervals|sections|divisions|steps|spaces)"
)
_PLACE = re.compile(
    rf"\b({ORDINAL}|last|final|(?:left|right)[ -]?most|top|bottom|middle)\b"
    rf"(?= (?:and (?:the )?\w+ )?(?:tick )?{_MARKS})"
)
_ASKS = r"what (?:number|is the value|decimal)|which of these numbers"
_NUMBER = re.compile(r"(?<![\w.])-?\d{1,9}(?:[./]\d{1,9})?(?![\w/]|\.\d)")
_POINTER = re.compile(
    r"arrow|point(?:er)? [a-z]\b|\bstar\b|\bcross\b|\bdot\b|liquid|mercury|"
    r"(?<=\. )wh(?:at|ich) \w+ (?:is|goes|belongs) (?:at|on)(?= the \w+ (?:tick|mark|dash))"
)
_NAMED_PARTS = re.compile(r"(?:into|in) (halves|quarters|[a-z]+(?:th|rd)s)\b")
_FROM_A_LABEL = re.compile(
    rf"\b({ORDINAL}|\d\d?|[a-z]+) (?:small |tick )?(?:(?:{_MARKS}|steps?|intervals?) )?(?:to the )?"
    r"(?:(below|before|left)|above|after|right|past|beyond)\b\D{1,12}?(-?\d{1,9}(?:\.\d{1,9})?)"
    r"(?![\w/])"
)


@reader
def halfway(stem: Stem) -> Iterator[Proposal]:
    if stem.says(r"half ?-?way|midway|middle") and not stem.says("protractor"):
        ends = sorted((g for g in stem.givens if g.pictured), key=lambda given: given.value)
        ends = [given for given in ends if not stem.text[given.start].isalpha()]
        if len(ends) == 2 and stem.says("number ?line"):
            yield Scale(ends[0].expr, ends[1].expr, 2, Fraction(1))
        for low, high in stem.find_exprs(r"(?:way|middle) (?:between|of) # and #"):
            if is_literal(low) and is_literal(high):
                is_all = len(stem.maths) == 2 and stem.says(r"^(?:what|which|find|calculate)")
                yield sure(Scale(low, high, 2, Fraction(1)), is_all and not stem.says(r"\bnot\b"))


@reader
def number_line(stem: Stem) -> Iterator[Proposal]:
    pointer = stem.says(r"number[ -]?line|scale|dashes|thermometer") and _POINTER.search(
        stem.lower, _start(stem)
    )
    if not pointer or "protractor" in stem.lower:
        return
    line, aim = stem.lower[_start(stem) : pointer.start()], stem.lower[pointer.start() :]
    aim = re.split(r"\]|\. ", aim)[0]
    counted = next((m for m in _COUNT.finditer(line) if _count(m[1])), None)
    marks = _count(counted[1]) + (not counted[2]) if counted else 0
    line = line.replace(counted[0], "") if counted else line
    places, labels = _places(line, marks), [num(text) for text in _NUMBER.findall(line)]
    if len(labels) < 2:
        return
    named = _NAMED_PARTS.search(line)
    if named and (part := from_words(f"two {named[1]}")):
        marks = int(2 * (evaluate(labels[-1]) - evaluate(labels[0])) / evaluate(part)) + 1
    aim = re.sub(r"the (\w+) (?:just|immediately|directly) ", r"one \1 ", aim)
    if (moved := _FROM_A_LABEL.search(aim)) and (count := _count(moved[1])):
        if len(labels) > 2 and stem.says(r"between (?:\w+ ){0,3}label|each"):
            start = next((at for at, n in enumerate(labels) if n == num(moved[3])), 0)
            labels = labels[max(start - bool(moved[2]), 0) :][:2]
        if len(labels) == 2 and marks > 2:
            low, high = labels
            step = Scale(low, high, marks - 1, Fraction(0)).step
            steps = (Fraction(moved[3]) - evaluate(low)) / step + (-count if moved[2] else count)
            is_asked = stem.says(_ASKS) and not stem.says("half|about|near")
            yield sure(Scale(low, high, marks - 1, steps), is_asked and num(moved[3]) in labels)
        return
    if len(places) != len(labels):
        places = [Fraction(1), Fraction(marks or 11)] if len(labels) == 2 else []
    if not places or places[-1] <= places[0]:
        return
    low, high, parts = labels[0], labels[-1], int(places[-1] - places[0])
    if at := _places(aim, marks):
        is_exact = len(at) == 1 + ("halfway" in aim) and not stem.says("between(?! the)|about|near")
        is_asked = stem.says(_ASKS) and not re.search("after|before|from|of the", aim[-24:])
        task = Scale(low, high, parts, sum(at, Fraction(0)) / len(at) - places[0])
        yield sure(task, is_exact and is_asked and marks and ("between" in aim) == (len(at) > 1))
    else:
        yield from _by_value(aim, low, high, parts)


def _count(word: str) -> int:
    if re.fullmatch(ORDINAL, word):
        return position(word)
    return int(word) if word.isdigit() else int(evaluate(from_words(word) or num(0)))


def _start(stem: Stem) -> int:
    return max(stem.lower.find("[picture:"), 0)


def _places(text: str, marks: int) -> list[Fraction]:
    """The marks that are named, counted from 1."""
    ends = {"left": 1, "bott": 1, "last": marks, "fina": marks, "righ": marks, "top": marks}
    return [
        Fraction(marks + 1, 2)
        if name == "middle"
        else Fraction(ends.get(name[:4]) or position(name))
        for name in _PLACE.findall(text)
        if marks or re.fullmatch(ORDINAL, name)
    ]


def _by_value(aim: str, low: Expr, high: Expr, parts: int) -> Iterator[Scale]:
    """The words give the number itself."""
    step = Scale(low, high, parts, Fraction(0)).step
    for text in _NUMBER.findall(aim)[:2]:
        if (at := (evaluate(num(text)) - evaluate(low)) / step).denominator <= 2:
            yield Scale(low, high, parts, at)
