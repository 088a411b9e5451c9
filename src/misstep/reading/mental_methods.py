"""Read changes and gaps across zero, counting in steps, and mental methods."""

import re
from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Answer, Num, Op, Words, from_words, num
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.readers import cued_search
from misstep.reading.sketch import ODD_ONE_OUT
from misstep.reading.stem import compiled
from misstep.tasks import Calculation, Formula
from misstep.tasks import formulae_arithmetic as formulae_arithmetic
from misstep.tasks.mental_methods import Gap, Partition
from misstep.tasks.shortcut import Move, Shortcut, Sign, manner_of, moves_in

_UP = r"\b(?:ris\w+|rose|increas\w+|(?:goes|went|gone|moves?) up|warm\w*|climb\w*|ascend\w*|higher)"
_DOWN = r"\b(?:f[ae]ll|drop|decreas|(?:goes|went|gone|moves?) down|co[lo][dl]er|descend|lower|dive)"
_GAP = r"difference|how (?:much|many|far)\b|\brange\b|the (?:rise|fall|drop|increase|decrease)"
_DOES: dict[Sign, str] = {
    "+": r"(?:\badd\w*|\+) ?$",
    "-": r"(?:subtract\w*|tak\w+ away|\d ?-) ?$",
    "*": r"(?:multipl\w+ (?:\S+ ){0,3}by|×) ?$",
    "÷": r"(?:divi\w+ (?:\S+ ){0,3}by|÷) ?$",
}
_COUNTS = r"\bcount\w* (up|on|forwards?|down|back\w*)? ?(?:in|by) (?:steps of )?([\w.]+)"


@reader
def across_zero(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"temperature|°[cf]|\bfloors?\b|\blevel\b|elevation|depth|thermometer"):
        return
    givens = [given for given in stem.givens if not given.pictured] or stem.givens
    if len(givens) != 2 or not (stem.says("temperature") or min(g.value for g in givens) < 0):
        return
    first, second = givens
    low, high = sorted(givens, key=lambda given: given.value)
    is_plain = not stem.says(
        r"below|above|each|every|per\b|twice|half|times|before|was it|start|°f.*°c|°c.*°f"
    )
    if stem.says("statement|sentence") and low.unit:
        yield Gap(high.value, low.value, low.unit)
    changes = [g for g in givens if re.search(r"\bby $", stem.lower[: g.start])]
    if not changes and stem.says(_GAP):
        is_asked = stem.says(r"difference|how many (?:degrees|floors)|how much \w+er")
        is_gap = is_asked and low.value < 0 and not stem.says(r"than .* than|now|then")
        yield sure(
            Calculation(high.expr - low.expr, worded=True, unit=low.unit),
            is_plain
            and is_gap
            and not re.search(r"\d\W*\w* (?:warmer|colder|higher|lower)", stem.lower),
        )
    start, change = (second, first) if changes == [first] else (first, second)
    is_up, is_down = stem.says(_UP), stem.says(_DOWN)
    is_asked = stem.says(r"(?:new|final) temperature|temperature (?:now|then|after)|now\?")
    for sign in ("+", "-") if is_up or is_down else ():
        is_said = (is_up and not is_down) if sign == "+" else (is_down and not is_up)
        task = Calculation(Op(sign, (start.expr, change.expr)), worded=True, unit=low.unit)
        yield sure(task, is_plain and is_said and is_asked and changes == [second])


@reader
def by_parts(stem: Stem) -> Iterator[Proposal]:
    if stem.says("same method|same way|this method"):
        for (task,) in stem.find_exprs(r"(?:same|this) (?:method|way) \D*?#"):
            match task:
                case Op("+", (Num(a), Num(b))):
                    yield from (Partition(a, b), Partition(a, b, "second"))


@reader
def counting(stem: Stem) -> Iterator[Proposal]:
    way = stem.says(_COUNTS)
    if not way or not (
        start := next(stem.find_exprs(r"(?:from|at|on|with) (?:the number )?#"), None)
    ):
        return
    size = re.sub(r"(?<=x)es$|s?\.?$", "", way[2])
    step = num(size) if re.fullmatch(r"\d{1,9}(?:\.\d{1,9})?", size) else from_words(size)
    place = stem.says(r"(\d{1,4})(?:st|nd|rd|th) number|next number")
    if step and place:
        name = "count_down" if way[1] and way[1].startswith(("down", "back")) else "count_up"
        values = {"a": start[0], "d": step, "n": num(place[1] or "2")}
        yield sure(
            Formula(name, values), stem.says(r"(?:th|nd|rd|next) number \w+ (?:will )?says?\W*$")
        )


@cued_search
def shortcut(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The options are steps, and the stem names the one operation that they should come to."""
    if not isinstance(answer, Words) or not (moves := moves_in(answer.text)):
        return
    if len(stem.givens) > 4 or stem.says(r"inverse|opposite|undo|machine|equation|step|\d[a-z]\b"):
        return
    wanted: list[Move] = []
    for given in stem.givens:
        before = stem.lower[: given.start]
        if given.unit == "%" and stem.lower.startswith(" of", given.end):
            wanted.append(("%", given.value * 100))
        elif given.value < 1 and stem.lower.startswith(" of", given.end):
            wanted.append(("*", given.value))
        wanted += [(s, given.value) for s, cue in _DOES.items() if compiled(cue).search(before)]
    if converts := stem.says(r"(?:(decimal)|percentage) (?:in)?to a (?(1)percentage|decimal)"):
        wanted.append(("*" if converts[1] else "÷", Fraction(100)))
    fails = bool(stem.says(ODD_ONE_OUT))
    for sign, size in wanted if len(wanted) == 1 or not fails else ():
        if size > 0 and (moves != [(sign, size)] or converts):
            yield sure(Shortcut(sign, size, manner_of(answer.text), fails=fails), False)
