"""Read questions that write a ratio, or share in one."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations, product
from typing import Literal, TypeAlias

from misstep.maths import Quantity, num
from misstep.reading.percentages import quantity
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.sketch import ODD_ONE_OUT, Sketch, sketch
from misstep.reading.stem import Given, Stem
from misstep.tasks.ratio import Share, WriteRatio

Weights: TypeAlias = tuple[int, ...]
Names: TypeAlias = list[set[str]]
"""For each part, the words that name it and no other."""

_RATIO = r"#(?: ?: ?#)+|(?:ratio (?:of )?|is )#(?: to #)+|#(?: to #)+ as a ratio"
_NAME = r"[a-z']+(?: (?!to\b|is\b|in\b|at\b|on\b|are\b|was\b|and\b|as\b|that\b)[a-z']+){0,3}"
_LISTS = (
    rf"ratio (?:of|for|between) ({_NAME})(?: to | ?: ?| and |, )({_NAME})"
    rf"(?:(?: to | ?: ?)({_NAME}))?",
    r"\b([a-z]+) ?: ?([a-z]+)(?: ?: ?([a-z]+))? (?:=|is)",
    r"(?:\b([a-z]+), )?\b([a-z]+),? and ([a-z]+) (?:share|split|divide)",
    r"\b([a-z]+) (?:shares?|splits?) [^.]*?with (?:his |her )?([a-z]+)",
    r"(?:\b([a-z]+), )?\b([a-z]+),? and ([a-z]+)(?: [a-z]+){0,3} in (?:the|a) ratio",
    r"(?:between|among) (?:([a-z]+), )?([a-z]+),? and ([a-z]+)",
)
_TOTAL = r"\b(?:total|altogether|in all|together|both|between them|whole|entire)\b"
_GAP = r"\b(?:more|fewer|less|difference|longer|older)\b"
_CHANGED = r"\b(?:not|says?|new|now|then|after|gives|gave|adds?|left|spends?|enough|most|angles?)\b"
_FORMS: dict[str, Literal["one_to_n", "n_to_one", "simplest", "equivalent"]] = {
    r"form 1 ?: ?[a-z]\b|unit ratio": "one_to_n",
    r"form [a-z] ?: ?1\b": "n_to_one",
    r"simplest|simplif|as simply|\breduce": "simplest",
    r"equivalent|same as|equal to": "equivalent",
}


@reader
def ratios(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"\bratios?\b|\d(?: ?[a-z]{1,2})? ?: ?[£$]?\d|for every") or stem.says(
        r"common ratio|\b[ap]\.?m\b"
    ):
        return
    told = sketch(stem)
    if told.search(r"# ?: ?# = \S+ ?:") or stem.says(ODD_ONE_OUT):
        return
    pairs = told.find(r"# ?: ?#[^:]*(?::[^:]*)?# ?: ?#")
    if len(pairs) == len(told.givens) == 4:
        for joins in ("all", "ends"):
            yield WriteRatio(tuple(map(quantity, pairs)), "any", joins=joins)
    unit_form = told.find(r"form (?:# ?: ?[a-z]|[a-z] ?: ?#)")
    parts = told.find(_RATIO) or told.find(r"for every #[^.]*?#|#(?: \w+){1,3} for every #")
    others = [given for given in told.givens if given not in (*parts, *unit_form)]
    form = next((form for cue, form in _FORMS.items() if stem.says(cue)), None)
    if parts and all(part.value > 0 for part in parts) and len(parts) <= 4:
        if not others and (form or stem.says(r"\bratio")):
            is_clear = form not in (None, "equivalent") and not stem.says(
                f"{_CHANGED}|fraction|picture"
            )
            is_clear = is_clear and (not _names(told, len(parts)) or "ratio of" not in told.asking)
            yield sure(WriteRatio(tuple(map(quantity, parts)), form or "any"), is_clear)
            if is_clear:
                return
        if len(others) <= 2:
            yield from _shares(stem, told, parts, others)
    if stem.says(r"\bratio") and not (parts and others):
        yield from _written(stem, told, parts or others, form or "any")


def _names(told: Sketch, count: int, text: str | None = None) -> Names:
    for pattern in _LISTS:
        if match := told.search(pattern, text):
            words = [set(_words(name)) for name in match.groups() if name][-count:]
            names = [own.difference(*(w for w in words if w is not own)) for own in words]
            if len(names) == count and all(names):
                return [name - _IDLE or name for name in names]
    return []


_IDLE = frozenset(("the", "of", "number", "a", "hi", "her", "their"))


def _words(text: str) -> list[str]:
    return [word.removesuffix("'s").removesuffix("s") for word in re.findall(r"[a-z']+", text)]


def _weights(told: Sketch, text: str, names: Names, parts: list[Fraction]) -> Weights | None:
    """What some words speak of: a share, the total or a difference."""
    words, count = set(_words(text)), len(parts)
    named = [index for index, name in enumerate(names) if name & words]
    if end := told.search(r"\b(?:(greater|greatest|longe\w+)|smaller|least|shorte\w+) \w+", text):
        named = named or [parts.index(max(parts) if end[1] else min(parts))]
    elif told.search(_GAP, text):
        pair = named if len(named) == 2 else [0, 1] if count == 2 else []
        return _unit(count, *pair) if pair else None
    if told.search(_TOTAL, text) and len(named) != 1:
        return tuple(int(index in named or not named) for index in range(count))
    return _unit(count, named[0]) if len(named) == 1 else None


def _unit(count: int, plus: int, minus: int = -1) -> Weights:
    return tuple((index == plus) - (index == minus) for index in range(count))


def _shares(
    stem: Stem, told: Sketch, ratio: list[Given], others: list[Given]
) -> Iterator[Proposal]:
    parts, count = [part.value for part in ratio], len(ratio)
    names, total = _names(told, count), (1,) * count
    singles = [_unit(count, index) for index in range(count)]
    every = [total, *singles, *(_unit(count, *pair) for pair in combinations(range(count), 2))]
    is_plain = told.is_brief and not stem.says(f"{_CHANGED}|picture")
    wanted = _weights(told, told.asking, names, parts)
    if not others and stem.says("angles"):
        for turn, one in product((180, 360), singles):
            yield Share(tuple(parts), total, one, Fraction(turn), "°")
    if not others and stem.says(r"fraction|proportion|percent|□|times as"):
        is_of_whole = told.search(r"^what fraction of the ", told.asking)
        if is_plain and is_of_whole and wanted and wanted in singles:
            yield sure(Share(tuple(parts), total, wanted))
            return
        for top, bottom in permutations([total, *singles], 2):
            yield from [Share(tuple(parts), bottom, top)] * (top != total)
    for given in others:
        known = _known(told, given, ratio, names, parts)
        is_whole = known == total and not told.asking and told.search(r"^(?:share|divide|split) #")
        is_clear = is_plain and len(others) == 1 and not stem.says("fraction|percent|cost")
        amount, unit = given.value, quantity(given).unit
        if is_clear and known and (is_whole or (wanted and wanted != known)):
            yield sure(Share(tuple(parts), known, wanted or (), amount, unit))
            return
        for one in dict.fromkeys([known or total, *every[: 1 + count + (count == 2)]]):
            for other in dict.fromkeys([wanted or (), (), *every[: 1 + count + (count == 2)]]):
                if one != other and (other or one == (known or total)):
                    yield Share(tuple(parts), one, other, amount, unit)


def _known(
    told: Sketch, given: Given, ratio: list[Given], names: Names, parts: list[Fraction]
) -> Weights | None:
    before, after = told.around(given)
    if told.search(r"(?:shar|divid|split)\w* (?:a \w+ of )?$", before) or told.search(
        r"^(?: \w+)? (?:is|are|was|were) (?:shared|divided|split)", after
    ):
        return (1,) * len(parts)
    if not names:
        return None
    before = re.split(f", |{told.mark(ratio[-1])}", before)[-1]
    return _weights(told, before + re.split(r",| how | what ", after)[0], names, parts)


def _written(
    stem: Stem,
    told: Sketch,
    givens: list[Given],
    form: Literal["any", "equivalent", "simplest", "one_to_n", "n_to_one"],
) -> Iterator[Proposal]:
    """The ratio of some of the amounts, or of one to the total or to the rest."""
    givens = [given for given in givens if given.value > 0]
    if not 0 < len(givens) <= 4:
        return

    def task(*chosen: Given) -> WriteRatio:
        rest = tuple(given.value for given in givens if given not in chosen)
        return WriteRatio(tuple(map(quantity, chosen)), form, rest)

    names = _names(told, 3, told.asking) or _names(told, 2, told.asking)
    nouns = {
        given: set(_words(re.split(r",| and ", told.around(given)[1])[0])[:3]) for given in givens
    }
    named = [[given for given in givens if name & nouns[given]] for name in names]
    if named and all(len(found) == 1 for found in named):
        is_clear = not stem.says(
            rf"{_CHANGED}|{_TOTAL}|{_GAP}|\ball\b|times|each|of (?:them|these)"
        )
        yield sure(
            task(*(found[0] for found in named)), is_clear and len({f[0] for f in named}) > 1
        )
        if is_clear:
            return
    for size in range(2, min(len(givens), 3) + 1):
        yield from (
            task(*chosen)
            for chosen in permutations(givens, size)
            if size == len(givens) or size == 2
        )
    total = sum(given.value for given in givens)
    is_share = len(givens) == 1 and total < 1
    for given in givens:
        whole = Fraction(1) if is_share else max(other.value for other in givens)
        for other in {whole - given.value, total} - {Fraction(0), given.value}:
            pair = Quantity(given.expr), Quantity(num(other))
            rest = (total - given.value,) * (other == total)
            yield from (WriteRatio(pair, form, rest), WriteRatio(pair[::-1], form))
