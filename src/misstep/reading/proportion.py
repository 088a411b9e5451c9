"""Read direct and inverse proportion: in stories, rates, equivalent fractions and letters."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from misstep.maths import CURRENCIES, convert, unit_of
from misstep.reading.percentages import quantity
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.sketch import Sketch, sketch
from misstep.reading.stem import Given, Stem, dimension_of
from misstep.tasks.ratio import Proportion

_IN_STEP = r"(?:same|this|that|constant) (?:rate|speed|price)|recipe|proportion"
_PRICED = (
    r"^(?:if )?#(?: [a-z]+){0,4} (?:cost|weigh)s? #[.,]? "
    r"(?:how much|what|find|calculate)[^.]*#[^.]*\W$"
)
_WORKERS = (
    r"\b(?:peoples?|mens?|taps?|pumps?|machines?|pipes?|(?:work|build|paint|print|clean)ers?)\b"
)
_HOW_LONG = r"how (?:long|many \w+) (?:would|will|does|do) (?:it take )?#(?: \w+)? (?:take|to|need)"
_TAKES = r"takes # \w+ # to .*how long (?:would|will) it take #(?: \w+)?(?:\?| to\b)"
_MADE = r"\bto (?:make|read|print|type|travel|walk|run|bake|produce) \d[^.]*\..*\bto \w+ \d"
"""What is counted is then the work done, so the time grows with it."""
_RECIPE = "recipe|ingredients|serves|makes"
_MORE_TO_IT = (
    r"\b(?:more|less|left|change|extra|another|total|altogether|each|says?|not|picture|has)\b"
)
_POWERS = {"square root": "1/2", "√": "1/2", "cube root": "1/3", "∛": "1/3"}
_POWERS |= {"square": "2", "^2": "2", "cube": "3", "^3": "3"}
_VARIES = re.compile(
    r"\b([a-z]) (?:is |varies |∝ ?)(?:(inversely|indirectly|1/)|directly)? ?(?:proportional )?"
    r"(?:to |as |with )?(?:the )?((?:square|cube)(?: root)?|[√∛])?(?: of )?\(?([a-z])\b"
    r"(\^[23]| square| cube)?"
)


@reader
def unitary(stem: Stem) -> Iterator[Proposal]:
    """Two amounts go together, and a third is of the same kind as one of them."""
    if not 3 <= len(stem.numbers) <= 8 or stem.says(r"\bratio\b|%|[=^]"):
        return
    told = sketch(stem)
    is_all = len(told.amounts) == 3
    for x, y, at in permutations(told.amounts, 3) if is_all or stem.says(_RECIPE) else ():
        if not is_all and (at.unit or told.mark(at) not in told.asking):
            continue
        size = _in_terms_of(at, x)
        if is_asked_first := at.start < x.start and is_all:
            # As in "the price of ten, if they are £6 for four".
            is_paired = y.unit and abs(x.start - y.start) < y.start - at.start
            size = size or (at.value if not at.unit and _in_terms_of(x, at) else None)
            size = size if is_paired and told.mark(at) in told.asking else None
        if not size or _in_terms_of(y, x) or min(x.value, y.value) <= 0:
            continue
        unit = quantity(y).unit
        is_timed = dimension_of(unit) == "time"
        if not is_timed and dimension_of(x.unit) == "time" and re.search("how long", told.asking):
            continue  # The answer is of the same kind as `y`.
        may_be_inverse: object = stem.says("inverse") or (is_timed and not stem.says(_MADE))
        may_be_inverse = may_be_inverse or (stem.says(_WORKERS) and stem.says(r"\b(?:days|hours)"))
        is_clear = told.search(_PRICED) or (stem.says(_IN_STEP) and at.start > y.start)
        is_clear = is_clear and told.is_brief and not may_be_inverse and not stem.says(_MORE_TO_IT)
        is_clear = is_clear and is_all and not is_asked_first
        if may_be_inverse:
            is_job: object = (
                is_timed and re.match(_WORKERS, f"{x.noun}s") and told.search(_HOW_LONG)
            )
            is_job = is_job or (is_timed and told.search(_TAKES) and not x.unit)
            is_job = is_job and told.is_brief and not is_asked_first and not stem.says(_MORE_TO_IT)
            yield sure(Proportion(x.value, y.value, size, inverse=True, unit=unit), is_job)
            if is_job:
                return
        if 1 not in (x.value, size) or is_clear:
            yield sure(Proportion(x.value, y.value, size, unit=unit), is_clear)


def _in_terms_of(given: Given, other: Given) -> Fraction | None:
    """Its value in the other's unit, if they measure or count the same thing."""
    own, theirs = unit_of(given.unit), unit_of(other.unit)
    if own and theirs:
        is_like = own.dimension == theirs.dimension
        return convert(given.value, given.unit, other.unit) if is_like else None
    is_like = not own and not theirs and given.noun[:4] == other.noun[:4] != ""
    return given.value if is_like or (not own and not theirs and given.noun in _NO_NOUN) else None


_NO_NOUN = ("", "cost", "take", "them", "these")


@reader
def rates(stem: Stem) -> Iterator[Proposal]:
    """£1 = €1.17, or 1 cm represents 5 km."""
    if not stem.says(r"[£$€¥₹].*=|exchange|represents|\bscale\b|\bbuys\b|is worth|euros|dollars"):
        return
    told = sketch(stem)
    pairs = list(_pairs(told))
    rest = [given for given in told.amounts if not any(given in pair for pair in pairs)]
    for pair in pairs if len(rest) == 1 else ():
        for x, y in permutations(pair):
            if (size := _in_terms_of(rest[0], x)) and x.value > 0 and y.value > 0:
                task = Proportion(x.value, y.value, size, unit=quantity(y).unit, setting="rate")
                is_money = x.unit != y.unit and {x.unit, y.unit} <= {*CURRENCIES}
                is_clear = (
                    len(pairs) == 1
                    and is_money
                    and not stem.says(_MORE_TO_IT.replace("change|", ""))
                )
                yield sure(task, is_clear)


def _pairs(told: Sketch) -> Iterator[list[Given]]:
    text = told.text
    link = r"#(?: [a-z]+){0,3} ?(?:=|≈|:|is|buys|is worth|represents|to|for) ?(?:about )?#"
    while match := told.search(link, text):
        yield told.marked(match[0])
        text = text[match.end() :]


@reader
def equivalent_ratios(stem: Stem) -> Iterator[Proposal]:
    """2:7 = 6:□."""
    if "=" not in stem.lower or len(stem.numbers) > 4:
        return
    told = sketch(stem)
    for pattern, step in (r"# ?: ?# = # ?: ?[□?a-z]", 1), (r"# ?: ?# = [□?a-z] ?: ?#", -1):
        if len(givens := told.find(pattern)) == 3 and all(given.value for given in givens):
            a, b = givens[:2][::step]
            yield sure(Proportion(a.value, b.value, givens[2].value), len(told.givens) == 3)


@reader
def variation(stem: Stem) -> Iterator[Proposal]:
    found = stem.says("proportional|varies|∝") and _VARIES.search(stem.wording)
    if not found or stem.says(r"jointly|and (?:inversely|directly)"):
        return
    y, inverse, x = found[1], bool(found[2]), found[4]
    power = Fraction(_POWERS.get((found[3] or found[5] or "").strip(), 1))
    told = sketch(stem)
    xs, ys = (
        [
            g.value
            for g in told.amounts
            if told.search(rf"\b{n} (?:=|is|equals) ?$", told.around(g)[0])
        ]
        for n in (x, y)
    )
    if not xs and not ys and len(told.amounts) == 3:
        for a, b, at in permutations(given.value for given in told.amounts):
            yield Proportion(a, b, at, inverse, power, setting="algebra")
    elif not xs and not ys:
        one = Fraction(1)
        yield Proportion(one, one, one, inverse, power, "form", "", "algebra", x + y)
    if not xs or not ys or min(xs + ys) <= 0:
        return
    is_clear = not stem.says(r"says?|\bnot\b|double|halve") and len(told.amounts) <= len(
        xs + ys
    ) + (power != 1)
    if len(xs) + len(ys) == 3:
        a, b, at, exponent = (
            (xs[0], ys[0], xs[1], power) if xs[1:] else (ys[0], xs[0], ys[1], 1 / power)
        )
        if xs[1:] or power == 1:
            yield sure(Proportion(a, b, at, inverse, exponent, setting="algebra"), is_clear)
        else:
            yield Proportion(a, b, at, inverse, exponent, setting="algebra")
    for asks in ("constant", "equation") if len(xs) == len(ys) == 1 else ():
        task = Proportion(xs[0], ys[0], Fraction(1), inverse, power, asks, "", "algebra", x + y)
        cues = {"constant": r"constant|value of k", "equation": r"equation|formula|in terms of"}
        yield sure(task, is_clear and [name for name in cues if stem.says(cues[name])] == [asks])
