"""Probabilities that come from counting: bags, dice, spinners, cards, tables and Venn diagrams."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from math import isqrt, prod
from typing import Literal

from misstep.maths import evaluate, fraction, num
from misstep.reading.charts import limit_in, named_in
from misstep.reading.displays import lists, mentioned, series
from misstep.reading.measurements import SPELLED, value_in
from misstep.reading.plainness import asks_directly
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks import Formula, formulae_data  # noqa: F401
from misstep.tasks.chance import Chance, Draws
from misstep.tasks.chart import SIGNS

_ASKED = re.compile(
    r"(?:probability|chance|what fraction|\bp(?=\())(?!.*(?:probability|chance))([^?\[]*)"
)
_COUNT = rf"\d{{1,4}}|{SPELLED}"
_GROUP = re.compile(
    rf"(?<![\w./])({_COUNT}) (?:of (?:the \w+|them|these|which) )?(?:are |is |"
    rf"were )?([a-z]{{3,}})(?![a-z])"
)
_NOT_A_GROUP = re.compile(
    r"times|more|coloure?d|colored|sided|equal|decimal|sections|random|after|without|"
    r"with|and|the|from|out|drawn|chosen|picked|taken|selected|"
    r"(?:third|fifth|sixth|seventh|eighth|ninth|tenth|fourth)s?|half|halves"
)
_PICKS = re.compile(
    r"\b(two|three|four|[2-4]) (?:\w+ ){0,2}(?:are|is) (?:\w+ )?(?:draw|pick|chos|"
    r"tak|select|remov|dealt)|"
    r"(?:pick|draw|tak|choos|select|remov|toss|flip|roll|throw)\w* (?:out )?(two|"
    r"three|four|[2-4])\b|"
    r"\b(twice|both|and then|second|another)\b|\b(two|three|four|[2-4]) (?:times|(?:fair )?coins)"
)
_UNSETTLED = re.compile(
    r"shar|added|adds|more|times as|some|several|among|half|twice as|(?:and|,) (?:an?|"
    r"one) [a-z]+ [a-z]+\.|"
    r"\b(?:is|are|was|were) (?:lost|eaten|broken|given|sold|missing)"
)
"""Signs that the bag holds more, or less, than its numbers say."""
_NOT = r"\bnot\b|neither|other than|\bno\b|\bnon-"
_TESTS: dict[str, Callable[[int], bool]] = {
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
    "prime": lambda n: n > 1 and all(n % k for k in range(2, isqrt(n) + 1)),
    "square": lambda n: n >= 0 and isqrt(n) ** 2 == n,
}
_SUITS = {"heart": "red", "diamond": "red", "club": "black", "spade": "black"}
_RANKS = ("ace", "jack", "queen", "king", *map(str, range(2, 11)))


def _whole(text: str) -> int:
    return int(evaluate(value_in(text)))


def _picks(stem: Stem) -> int:
    match = _PICKS.search(stem.question)
    return 1 if not match else 2 if match[3] else _whole(match[1] or match[2] or match[4])


@reader
def counted_chance(stem: Stem) -> Iterator[Proposal]:
    if not (asked := _ASKED.search(stem.question)):
        return
    event, is_plain = asked[1].partition(". ")[0], asks_directly(stem, events=True)
    if stem.says(r"\||table|bar (?:chart|graph)") and (cells := series(stem)):
        yield from _from_a_table(stem, {label: int(n) for label, n in cells.items()}, event)
    elif stem.says(r"\b(?:deck|pack) of|playing cards|standard deck"):
        yield from _cards(stem, event, is_plain)
    elif (
        stem.says(r"\bcoins?\b")
        and (side := re.search("head|tail", event))
        and not re.search(r"\d\.\d|\d/\d|%|bias|\bdic?e\b", stem.wording)
    ):
        yield from _several(
            {"head": 1, "tail": 1},
            event,
            _picks(stem),
            True,
            is_plain and _picks(stem) > 1 and not stem.says(r"given|\bif\b|next|row"),
            side[0],
        )
    elif groups := _bag(stem, stem.question[: asked.start()]):
        yield from _from_a_bag(stem, groups, event, is_plain)
    elif word := re.search(r"\bword\W+([a-z]+)", stem.wording):
        letters = re.findall(r"\b[b-z]\b|(?<=letter )a\b", event) or (
            "aeiou" if "vowel" in event else ""
        )
        groups = dict(Counter(word[1]))
        yield Chance(groups, tuple(letter for letter in groups if letter in letters))
    else:
        yield from _numbered(stem, event, is_plain)


def _bag(stem: Stem, story: str) -> dict[str, int]:
    """How many there are of each kind. A total, if it is given, finds the rest."""
    story = _PICKS.sub(
        lambda m: m[0] if _GROUP.match(m[0]) and not re.search("are|is", m[0]) else "", story
    )
    found = [
        (name, _whole(n))
        for n, name in _GROUP.findall(story)
        if not _NOT_A_GROUP.fullmatch(name) or name.startswith("colo")
    ]
    found = [
        (name, n)
        for name, n in found
        if n > 1 or not stem.says(rf"one {name} (?:is|at|from|out|and then)")
    ]
    rest = re.search(r"(?:rest|remain\w+|others?)\b[\w ]*? (?:are|is) ([a-z]+)", story)
    if (
        len(found) < 2
        or len(dict(found)) < len(found)
        or stem.says(r"\bdic?e\b|numbered|labell?ed")
    ):
        return {}
    (whole, total), *parts = found
    is_part = f"{parts[0][0]} {whole}" in story
    left = total - sum(n for _, n in parts)
    is_total = (
        rest
        or is_part
        or re.search(
            r"of (?:the \w+|them|these|which) (?:are|is)|"
            rf"\b{total} \w+[:,.] (?:\d+ \w+,? (?:and )?)+",
            story,
        )
    )
    if is_total and left >= 0 and (rest or not left or len(parts) == 1):
        return dict(parts) | ({rest[1] if rest else "other": left} if left else {})
    return dict(found)


def _from_a_bag(
    stem: Stem, groups: dict[str, int], event: str, is_plain: bool
) -> Iterator[Proposal]:
    named = sorted((m.start(), name) for name in groups if (m := mentioned(name, event)))
    wanted = tuple(name for _, name in named)
    picks, is_replaced = (
        _picks(stem),
        bool(stem.says(r"(?<!not )(?<!without )(?:replac|puts? (?:it )?back|returned)")),
    )
    numbers = {n for given in stem.givens if not given.pictured for n in [given.value] if n > 4}
    is_plain = (
        is_plain
        and numbers <= {*groups.values(), sum(groups.values())}
        and not _UNSETTLED.search(stem.question)
        # A count of some of the others is no further group.
        and (sum(groups.values()) in numbers or not stem.says(r"\bof (?:the )?\d|\d of th"))
    )
    first = stem.says(
        r"(?:pick|tak|draw|remov|eat|choos)\w* (?:out )?(?:an?|"
        rf"one) ({'|'.join(groups)})\b(?=.*(?:probab|chance))|first \w+ (?:\w+ )?(?:is|"
        rf"was) ({'|'.join(groups)})\b(?=.*second)(?<!and the)|"
        rf"\b(?:one|an?) ({'|'.join(groups)}) (?:\w+ )?(?:is|was) "
        r"(?:eaten|removed|taken|picked|lost)"
    )
    if first and re.search("second|next", event) and "and" not in event:
        yield sure(
            Chance(
                groups, wanted[-1:], taken=() if is_replaced else (first[first.lastindex or 0],)
            ),
            is_plain and len(wanted) == 1 and stem.says("replac"),
        )
    elif picks > 1 and stem.says("denominator"):
        yield Formula("permutations", {"n": num(sum(groups.values())), "k": num(picks)})
    elif picks > 1:
        is_said = stem.says("replac|same time|at once|back")
        yield from _several(groups, event, picks, is_replaced, is_plain and is_said, *wanted)
    elif wanted:
        is_simple = len(wanted) == 1 or not re.search(r"\band\b|\bthen\b|given|\bif\b", event)
        if re.search(_NOT, event):
            wanted = tuple(name for name in groups if name not in wanted)
        yield sure(
            Chance(groups, wanted),
            is_plain and is_simple and not stem.says("replac|remov|given|eats|taken out"),
        )


def _several(
    groups: dict[str, int], event: str, picks: int, replace: bool, is_sure: object, *named: str
) -> Iterator[Proposal]:
    kind: Literal["in order", "any order", "at least one", "same", "different"] = "in order"
    wanted = named
    if len(named) == 1:
        other = "not " + named[0]
        groups = (
            groups
            if len(groups) == 2
            else {named[0]: groups[named[0]], other: sum(groups.values()) - groups[named[0]]}
        )
        other = next(name for name in groups if name != named[0])
        count = re.search(rf"exactly ({_COUNT})|only (one)", event)
        hits = (
            _whole(count[1] or count[2])
            if count
            else 0
            if re.search(rf"{_NOT}|none", event)
            else picks
        )
        wanted = (named * hits + (other,) * picks)[:picks]
        kind = "at least one" if "at least one" in event else "any order" if count else kind
        is_sure = (
            is_sure
            and (count or re.search(r"at least one|\bboth\b|\ball\b|neither|none", event))
            and " not " not in event
        )
    elif not named:
        kind = "same" if "same" in event else "different"
        wanted, is_sure = (
            (next(iter(groups)),) * picks,
            is_sure and re.search("same|different", event),
        )
    elif not re.search("then|first|second|followed|that order", event):
        kind, is_sure = "any order", is_sure and re.search("one of each|any order|one is", event)
    yield sure(
        Draws(groups, wanted, kind, replace),
        is_sure and len(wanted) == picks and " or " not in event,
    )
    if not is_sure:
        yield Draws(groups, wanted, kind, not replace)
        yield from [Draws(groups, wanted, "in order", replace)] * (kind == "any order")


def _from_a_table(stem: Stem, cells: dict[str, int], event: str) -> Iterator[Proposal]:
    """Each name in the event picks a row or a column, and so does one in a condition."""
    names = list(dict.fromkeys(name for label in cells for name in label.split(" / ")))
    event, _, condition = re.sub(r"\b(?:if|knowing that)\b", "given", event).partition("given")
    before = re.findall(
        r"(?:\bif|given|of th(?:e|ose)|among)\b[^.?|]*(?=what is|find)", stem.question
    )
    wanted, known = named_in(names, event), named_in(names, condition or " ".join(before[-1:]))

    def having(chosen: list[str], test: Callable[..., bool] = all) -> tuple[str, ...]:
        return tuple(c for c in cells if chosen and test(n in c.split(" / ") for n in chosen))

    if wanted:
        found = having(wanted, any if " or " in event else all)
        if re.search(_NOT, event) and not any(re.search(_NOT, name) for name in wanted):
            found = tuple(cell for cell in cells if cell not in found)
        yield Chance(cells, found, having(known))
    for one, other in (wanted, wanted[::-1]) if len(wanted) == 2 and not known else ():
        yield Chance(cells, having([one]), having([other]))


def _cards(stem: Stem, event: str, is_plain: bool) -> Iterator[Proposal]:
    cards = [
        {rank, suit, colour, "face" if rank in _RANKS[1:4] else ""}
        for rank in _RANKS
        for suit, colour in _SUITS.items()
    ]
    words = set().union(*cards) - {""}
    sorts = [
        {word for word in words if mentioned(word, part)}
        for part in event.replace("picture", "face").split(" or ")
    ]
    if not all(sorts):
        return
    groups = Counter(
        "+".join(" ".join(sorted(s)) for s in sorts if s <= card) or "other" for card in cards
    )
    wanted = tuple(name for name in groups if (name == "other") == bool(re.search(_NOT, event)))
    if (picks := _picks(stem)) == 1:
        is_sure = (
            is_plain
            and not stem.says("given|remov|joker|second")
            and " and " not in event
            and stem.says("52|standard")
        )
        yield sure(Chance(dict(groups), wanted), is_sure)
    else:
        yield from _several(
            dict(groups), event, picks, bool(stem.says("with replac")), False, *wanted[:1]
        )


def _faces(stem: Stem) -> list[list[int]]:
    """The numbers on each die or spinner, or in the one set of tickets."""
    story = stem.wording
    spans = re.findall(
        r"(?:number(?:s|ed)?|from|labell?ed|between)(?: from)? (\d{1,3}) ?(?:to|"
        r"through|-|and) ?(\d{1,3})\b(?!,)",
        story,
    )
    found = [list(range(int(low), int(high) + 1)) for low, high in spans]
    listed = sorted(lists(stem), key=lambda one: one.start)
    found = found or [[int(evaluate(value)) for value in one.values] for one in listed]
    if not found and stem.says(r"\bdic?e\b|number cube"):
        sides = stem.says(rf"\b({_COUNT})[ -]sided")
        found = [list(range(1, min(_whole(sides[1]) if sides else 6, 100) + 1))]
    is_twice = stem.says(
        r"\b(?:two|2|pair of) (?:\S+ ){0,3}(?:dice|spinners|cubes)|twice|two times"
    )
    return found * 2 if is_twice and len(found) == 1 else found


def _test(event: str) -> Callable[[int], bool] | None:
    """What a number must be, for an event with no "or" in it."""
    tests = [test for word, test in _TESTS.items() if re.search(rf"\b{word}\b", event)]
    if related := re.search(r"(multiple of|divisible by|factor of) ([1-9]\d{0,3})", event):
        k = int(related[2])
        tests.append(lambda n: n > 0 and k % n == 0 if "factor" in related[1] else n % k == 0)
    elif limit := limit_in(event):
        tests.append(lambda n: bool(SIGNS[limit[0]](n, limit[1])))
    elif not tests and len(numbers := re.findall(r"\b\d{1,4}\b|\b(?:six|five|four)\b", event)) == 1:
        tests.append(lambda n: n == _whole(numbers[0]))
    return (lambda n: all(test(n) for test in tests)) if tests else None


def _numbered(stem: Stem, event: str, is_plain: bool) -> Iterator[Proposal]:
    faces = _faces(stem)
    parts = re.split(r" or (?!more|less|fewer|greater|higher|lower)", event)
    tests = [test for part in parts if (test := _test(part))]
    if not 0 < len(faces) <= 2 or len(tests) < len(parts) or not 0 < prod(map(len, faces)) <= 1000:
        return

    def fits(n: int) -> bool:
        return any(test(n) for test in tests) != bool(re.search(r"\bnot\b", event))

    if len(faces) == 2 and not re.search(r"\bsum|total|add|product", event):
        hits = [sum(map(fits, one)) for one in faces]
        if all(hits) and "at least" not in event:
            chances = {
                letter: fraction(hit, len(one))
                for letter, hit, one in zip("pq", hits, faces, strict=True)
            }
            yield Formula("both", chances)
        return
    scores = [prod(roll) if "product" in event else sum(roll) for roll in product(*faces)]
    groups = {str(score): n for score, n in Counter(scores).items()}
    if len(groups) > 20:
        groups = dict(Counter("wanted" if fits(score) else "other" for score in scores))
    wanted = tuple(
        name for name in groups if name == "wanted" or (name != "other" and fits(int(name)))
    )
    is_plain = (
        is_plain
        and bool(stem.says(r"\bfair\b|random|equal"))
        and not stem.says(r"unfair|bias|given|times|twice|coin|between|three|\bif\b|expect")
    )
    is_simple = len(re.findall(r"\d+", event)) <= len(parts) and (
        len(faces) == 2 or _picks(stem) == 1
    )
    yield sure(
        Chance(groups, wanted), is_plain and is_simple and not re.search(r"\band\b|neither", event)
    )
