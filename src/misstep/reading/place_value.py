"""Read questions about a number's digits, and about the order of numbers."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Literal

from misstep.maths import (
    Answer,
    Found,
    Num,
    Quantity,
    Relation,
    Several,
    Words,
    magnitude,
    num,
    numbers_in,
    place_value,
    unit_of,
    variables,
)
from misstep.reading.accuracy import accuracies
from misstep.reading.readers import Proposal, cued_search, reader, sure
from misstep.reading.stem import Stem, compiled
from misstep.tasks import exact
from misstep.tasks.arranging import MAX_CARDS, Arrange
from misstep.tasks.order import Order
from misstep.tasks.place_value import COLUMNS, Digit

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
ORDINAL = rf"{'|'.join(ORDINALS)}|tenth|\d\d?(?:st|nd|rd|th)"

_COLUMN = r"(?:(?:ten|hundred)[ -])?(?:thousand|million|billion|hundred|ten|one|unit)(?:th)?s"
_COMPARES = r"\b(?:times|more|less|greater|than|not|sum|difference|says?|round\w*|if|after|when)\b"

_LOW = r"least|lowest|shortest|lightest|coldest|fewest|cheapest|slowest|youngest"
_HIGH = r"greatest|highest|longest|tallest|heaviest|hottest|warmest|most|furthest|farthest|oldest"
_FROM = r"\b(?:{0})(?: \w+)? (?:to|first)|(?:(?:start|begin)\w* with|order from)(?: the)? (?:{0})"
_RISING = f"ascending|increasing (?:order|size)|{_FROM.format(_LOW)}"
_FALLING = f"descending|decreasing (?:order|size)|{_FROM.format(_HIGH)}"
_PICKS = rf"\b(?:({_LOW}|smaller|less|lower|fewer|colder)|{_HIGH}|greater|more|higher|further)\b"
_NARROWS = (
    r"decimal|point|place|column|multiple|divisible|prime|negative|second|next|repeat|some|any|"
    r"between|over|under|above|below|start|begin|\bend|must|product|\b(?:two|three) of|picture"
)
_NAME = re.compile(r"\b[A-Z][a-z]*(?: [A-Z0-9]\b)?")


def position(ordinal: str) -> int:
    return int(ordinal[:-2]) if ordinal[0].isdigit() else (*ORDINALS, "tenth").index(ordinal) + 1


@reader
def digits(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"digit|value|worth|represent|stand for|place|column|significant|how many"):
        return
    written = (n for n in stem.numbers if n.unit != "th" and not stem.text[n.start].isalpha())
    numbers = [n.expr for n in written if isinstance(n.expr, Num)]
    numbers = [n for n in dict.fromkeys(numbers) if not n.recurring and n.places < -COLUMNS.start]
    long = [n for n in numbers if 10 <= n.value < 10**COLUMNS.stop or n.places]
    single = [int(n.value) for n in numbers if n.value < 10 and not n.places]
    if not long or len(numbers) > 4:
        return
    is_plain = len(long) == 1 and not stem.says(f"{_COMPARES}|[+×÷=^/]")
    if stem.says(r"(?:which|what) digit") and (named := accuracies(stem)) and stem.says("round"):
        for number in long[:2]:
            column = magnitude(named[0].accuracy.step(number.value))
            yield from (Digit(number, "digit", column - 1), Digit(number, "digit", column))
    for number in long[:2]:
        yield from (sure(task, is_plain and not single) for task in _by_column(stem, number))
        yield from _by_digit(stem, number, single, is_plain)


def _by_column(stem: Stem, number: Num) -> Iterator[Digit]:
    if named := stem.says(rf"\b({_COLUMN})(?:'| )*(?:place|column|digit|position)"):
        if (size := place_value(named[1])) and stem.says(
            r"(?:what|which)(?: is the \S+)? (?:digit|number)"
        ):
            yield Digit(number, "digit", magnitude(size))
    elif named := stem.says(rf"how many ({_COLUMN}) (?:are|make|go|is)"):
        size = place_value(named[1])
        # "How many tens are in 460?" is 46 to some teachers, and 6 to others.
        if size and not number.value % size and stem.says("make|altogether|total|equal|same"):
            yield Digit(number, "how_many", magnitude(size))
    elif nth := stem.says(rf"(?<!to the )\b({ORDINAL}) significant figure"):
        yield Digit(number, "figure", magnitude(number.value) + 1 - position(nth[1]))
    elif counted := stem.says(r"how many (?:(significant figures)|decimal places)"):
        yield Digit(number, "figures" if counted[1] else "places")


def _by_digit(stem: Stem, number: Num, single: list[int], is_plain: bool) -> Iterator[Proposal]:
    if named := stem.says(rf"how many ({_COLUMN}) "):
        if size := place_value(named[1]):
            yield Digit(number, "how_many", magnitude(size))
            yield Digit(number, "digit", magnitude(size))
        return
    is_marked = stem.says(
        r"underlined|highlighted|circled|bold|\bred\b|arrow|(?:s|')(?: digit| place)"
    )
    named_digit = next(
        stem.find(r"(?:digit|the|number|of) # (?:in|represent|stand|worth|have|is)|digit #"), None
    )
    if not (named_digit and single) and not (is_marked and stem.says("digit|place|column")):
        return
    probe = Digit(number, "digit")
    columns = [c for c in probe.written if probe.at(c) in (single or range(1, 10))]
    is_clear = is_plain and len(single) == len(columns) == 1
    wants_place = stem.says(r"(?:which|what) (?:place|column|position)")
    wants_value = stem.says(r"value of|worth|represent|stand for")
    for column in columns:
        yield sure(Digit(number, "value", column), is_clear and wants_value and not wants_place)
        yield sure(Digit(number, "place", column), is_clear and wants_place)
        yield sure(Digit(number, "named", column), is_clear and wants_value and not wants_place)
        if column < 0:
            yield Digit(number, "fraction", column)


@reader
def arranging(stem: Stem) -> Iterator[Proposal]:
    asked = stem.says(rf"\b(?:({_LOW})|{_HIGH}) ((?:[\w-]+,? ){{0,3}}?)number")
    if not asked or not stem.says(r"digits|cards|tiles|numerals"):
        return
    lengths = [n for n in stem.numbers if compiled(r"[ -]digit\b").match(stem.lower, n.end)]
    listed = [n for n in stem.numbers if stem.text[n.start].isdigit() and n not in lengths]
    listed = [
        n for n in listed if not compiled(r" (?:digits|cards|tiles)").match(stem.lower, n.end)
    ]
    cards = [exact(n.expr) for n in listed]
    if 2 <= len(cards) <= MAX_CARDS and all(card in range(10) for card in cards):
        parity: Literal["", "odd", "even"] = "even" if "even" in asked[2] else ""
        task = Arrange(
            tuple(int(card or 0) for card in cards),
            least=bool(asked[1]),
            parity="odd" if "odd" in asked[2] else parity,
            length=int(exact(lengths[0].expr) or 0) if lengths else 0,
        )
        is_plain = not re.sub(r"odd|even|possible|whole|\w+[ -]digit|\W", "", asked[2])
        is_plain = is_plain and not stem.says(f"{_COMPARES}|{_NARROWS}")
        yield sure(task, is_plain and stem.says(r"\bonce\b|cards|tiles|arrang|\ball\b"))


@reader
def ordering(stem: Stem) -> Iterator[Proposal]:
    if not 2 <= len(stem.pieces) <= 9:
        return
    ways = [way for way, cue in ((False, _RISING), (True, _FALLING)) if stem.says(cue)]
    is_ordered = ways or stem.says(r"\b(?:in order|order the|arrange|sort)\b(?! to\b)")
    pick = (
        None if is_ordered else stem.says(rf"\b(?:which|who|what is the)\b[^.?]*?{_PICKS}(?! than)")
    )
    if not is_ordered and not pick:
        return
    found = [p for p in stem.pieces if _is_item(p, stem)]
    items = tuple(_item(piece.answer) for piece in found)
    if len(items) < 2 + bool(is_ordered):
        return
    if pick:
        ways, picks = [not pick[1]], [1]
    elif nth := stem.says(
        rf"(?:come|comes|be|is|go|the) (?:in the |the )?({ORDINAL}|last|middle)\b"
    ):
        places = {"last": len(items), "middle": (len(items) + 1) // 2}
        picks = [places.get(nth[1]) or position(nth[1]), 0]
    else:
        picks = [0]
    is_clear = len(ways) == len(picks) == 1 and len(found) == len(stem.pieces)
    is_clear = is_clear and not stem.says(r"\bnot\b|says?|picture|median|absolute|wrong|mistake")
    is_clear = is_clear and bool(stem.says(_BARE_PICK if pick else _PUT_IN_ORDER))
    for descending, place in product(ways or (False, True), picks):
        yield sure(Order(items, descending, place), is_clear)
        for labels in _labels(stem, found):
            yield Order(items, descending, place, labels)


_PUT_IN_ORDER = (
    r"\b(?:put|arranged?|sort|lists?|listed|rank|shows?|(?:order|write|place) the)|^order"
)
_BARE_PICK = r"^which (?:of these |one )?(?:(?:number|fraction|decimal)s? )?is (?:the )?\w+[:,?]"


def _is_item(piece: Found, stem: Stem) -> bool:
    is_ordinal = stem.lower.startswith(("st", "nd", "rd", "th"), piece.end)
    is_count = stem.text[piece.start].isalpha() or is_ordinal
    return isinstance(piece.answer, Quantity) and not variables(piece.answer.expr) and not is_count


def _item(answer: Answer) -> Quantity:
    assert isinstance(answer, Quantity)
    return answer if unit_of(answer.unit) else Quantity(answer.expr)


def _labels(stem: Stem, found: list[Found]) -> Iterator[tuple[str, ...]]:
    """The name before each number, or else the word that ends its clause."""
    edges = [0, *(at for piece in found for at in (piece.start, piece.end)), len(stem.text)]
    gaps = [stem.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    before = [_NAME.findall(gap)[-1:] for gap in gaps[:-1]]
    clauses = (compiled(r"[,.?\n]| and ").split(gap)[0].split() for gap in gaps[1:])
    for names in (before, [clause[-1:] for clause in clauses]):
        labels = tuple(name for one in names for name in one)
        if len(set(labels)) == len(found):
            yield labels


@cued_search
def listed_in_order(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Where the numbers are only in the options, each of which lists the same ones."""
    if not stem.says(rf"\border\b|{_RISING}|{_FALLING}") or stem.says(r"\bnot\b"):
        return
    if len(stem.maths) > 1:
        return
    items: list[Answer] = []
    match answer:
        case Several(listed):
            items = list(listed)
        case Relation(sides):
            items = [Quantity(side) for side in sides]
        case Words(text):
            items = [Quantity(number.expr) for number in numbers_in(text)]
    if 3 <= len(items) <= 9 and all(isinstance(item, Quantity) for item in items):
        for descending in (False, True):
            if not stem.says(_RISING if descending else _FALLING):
                yield sure(Order(tuple(map(_item, items)), descending), False)


@reader
def best_value(stem: Stem) -> Iterator[Proposal]:
    """Offers are put in order of their prices for one."""
    if stem.says(r"(?:best|better) (?:value|buy|deal)"):
        prices = [g for g in stem.givens if g.unit in ("£", "$", "€", "p")]
        sizes = [g for g in stem.givens if g not in prices and stem.text[g.start].isdigit()]
        if len(prices) == len(sizes) > 1 and len({size.unit for size in sizes}) == 1:
            offers = list(zip(prices, sizes, strict=True))
            items = tuple(
                Quantity(num(p.value / 100 ** (p.unit == "p")) / n.expr) for p, n in offers
            )
            starts = (min(p.start, n.start) for p, n in offers)
            labels = tuple(name for at in starts for name in _NAME.findall(stem.text[:at])[-1:])
            spans = (slice(min(p.start, n.start), max(p.end, n.end)) for p, n in offers)
            for names in (labels, tuple(stem.text[span] for span in spans)):
                if len(set(names)) == len(items):
                    yield Order(items, pick=1, labels=names)
