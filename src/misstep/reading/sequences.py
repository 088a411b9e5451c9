"""Read sequences, from their terms, their nth term or their term-to-term rule."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import get_args

from misstep.maths import Answer, Expr, MathsError, Quantity, Relation, Several, parse, variables
from misstep.reading.machines import is_only_steps, steps_in
from misstep.reading.plane import NUMBER, plane, value
from misstep.reading.readers import Proposal, reader, search, sure
from misstep.reading.stem import Stem
from misstep.tasks.machine import through
from misstep.tasks.plane import X, number_in, pair
from misstep.tasks.sequence import Family, N, Sequence

MAX_TRIED = 30
"""The most terms that are tried as the first to pass some number."""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_PLACES = {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {
    "fifteenth": 15,
    "twentieth": 20,
    "fiftieth": 50,
    "hundredth": 100,
}
_COUNTS = {word: n for n, word in enumerate(["two", "three", "four", "five", "six"], 2)}
_PLACE = rf"(?:\b(\d+) ?\^?\(?(?:st|nd|rd|th)\)?|\b({'|'.join(_PLACES)}))"
_TERM = (
    rf"(?:{_PLACE}(?: (?:term|number|pattern|place|position)\b|(?= is -?\d))|\b[a-z]_\(?(\d+)\)?|"
    r"\b(?:term|pattern|figure|diagram)(?: number)? (\d+)\b)"
)
_KNOWN = re.compile(
    rf"{_TERM}(?: (?:of|in) [a-z ]+?)? (?:is|=|of|has|uses)(?: [a-z]_1 =)? ({NUMBER})"
    r"(?![\w(]| (?:by|×|rows?|col))"
)
_COUNT = rf"(\d|{'|'.join(_COUNTS)}) (?:terms|numbers)"
_ITEM = rf"(?:{NUMBER}|□|\?|_+|(?:an? )?(?:star|blank|question mark|empty box))"
_RUN = re.compile(rf"(?<![\w/^.]){_ITEM}(?:(?:, ?\|? ?| ?\| ?|; |,? and ){_ITEM}(?![\w/^])){{1,}}")
_CONSTANT = (
    rf"(?:common|constant) (difference|ratio)[a-z ,]{{0,12}}?(?:is|of|=)? "
    rf"(?:[dr] = )?({NUMBER})|\b([dr]) = ({NUMBER})"
)
_RECURRENCE = re.compile(r"\b([a-z])_(n|\(n \+ 1\)) = ((?:[-+×/^()\d. ]|\1_\(n - 1\)|\1_n)+)")
_LISTED = r"term.to.term|start|begin|first (?:term|number)"
_COUNTING = re.compile(
    r"\bcount(?:s|ing)?(?: on| up| forwards?|( back\w*| down))? (?:in|by) (\d+)(?:'?s)?\b"
)
_FIRST_TO_PASS = r"first (?:negative|positive|(?:term|number) (?:\w+ ){0,6}(?:than|over|below))"
_FAMILIES = {"arithmetic": "linear", "constant difference": "linear", "triang": "quadratic"}
_FAMILIES |= dict.fromkeys(("sum of the two", "previous two", "two previous"), "fibonacci")
_ASIDE = (
    r"\b(?:not|who|says?|sum|total|series|product|between|how many terms|greater|less|negative|"
    r"exceed\w*|both|another|true|statement|could|recursive|conclu\w+|mistake|even|odd|prime)\b"
)


@reader
def sequence(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(
        r"sequence|progression|\bnth\b|pattern|next (?:\w+ )?(?:term|number)|comes next|to.term|"
        r"common (?:ratio|difference)|(?:comes?|number) after|(?:st|nd|rd|th) (?:term|number)\b|"
        r"\b([a-z])_n = .*\b\1_\(?\d|\d, \d.*(?:st|nd|rd|th) (?:place|position)|"
        r"\d, ?□, ?-?\d.*,|\d,.*\d, ?□|"
        rf"(?:start|begin|first (?:term|number))(?=.*(?:{_COUNT}|\brule\b))|\brule\b.*\bstart|"
        r"\[picture.*\b(?:one|1)\b.*\btwo\b.*\bthree\b"
    ):
        return
    task, text = _described(stem)
    if "[picture" in stem.text and not task.rule and not task.run:
        for counts in dict.fromkeys(_counted(stem)):
            pattern = Sequence("term", terms=counts)
            pattern = pattern if pattern.nth else replace(pattern, family="quadratic")
            yield from (asked for asked, _ in _asked(pattern, stem.question))
            for at in {given.value for given in stem.givens if not given.pictured}:
                yield from (replace(pattern, asks=asks, at=at) for asks in ("term", "position"))
    if task.nth and stem.says(_FIRST_TO_PASS):
        terms = tuple(map(task.term, range(1, MAX_TRIED)))
        yield from (Sequence("term", Fraction(n + 1), terms[:n]) for n in range(3, MAX_TRIED))
    if found := stem.says(rf"second differences? [a-z ]*?({NUMBER})") if not task.terms else None:
        terms = tuple((value(found[1]) or 0) * Fraction(n * n, 2) for n in range(1, 5))
        yield from (Sequence(asks, Fraction(2), terms) for asks in ("rule", "coefficient"))
    if not (task.terms or task.rule):
        return
    for asked, rest in _asked(task, re.sub(r"\[picture[^]<]*\]", " ", text)):
        with suppress(MathsError, ArithmeticError):
            if asked.solution:
                is_plain = not re.search(_ASIDE, stem.question) and rest is not None
                is_whole = not re.search(
                    r"\d", re.sub(rf"{_COUNT}|n = 1|\[picture[^<]*?\]", "", rest or "")
                )
                is_told = not any(map(_KNOWN.search, re.findall(r"\[picture[^]]*", stem.wording)))
                yield sure(asked, is_plain and is_whole and is_told and _is_settled(asked))


@search
def from_any_start(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A list is as long as the answer, and starts where that does if only the step is given."""
    if isinstance(answer, Several) and len(answer.items) > 2 and stem.says(_LISTED):
        task, first = _described(stem)[0], number_in(answer.items[0])
        is_started = len(task.terms) == 1 or (not task.terms and stem.says("term.to.term"))
        if task.step and is_started and first is not None:
            at = Fraction(len(answer.items))
            yield sure(replace(task, asks="terms", at=at, terms=task.terms or (first,)), False)


def _counted(stem: Stem) -> Iterator[tuple[Fraction, ...]]:
    """The counts of one thing, from the alt text of a row of patterns."""
    plotted = [pair(place) for place in plane(stem).points]
    if len(plotted) > 2 and all(x == at for at, (x, _) in enumerate(plotted, 1)):
        yield tuple(y for _, y in plotted)
    if len(sides := re.findall(r"\b(\d{1,2}) (?:by|×) (\d{1,2})\b", stem.wording)) > 2:
        yield tuple(Fraction(int(a) * int(b)) for a, b in sides)
    counts: dict[str, list[Fraction]] = {}
    for size, words in re.findall(r"\b(\d{1,3})(?=((?: [a-z]+){1,3}))", stem.wording):
        for noun in re.findall(r"([a-z]{3,}?)s?\b", words):
            counts.setdefault(noun, []).append(Fraction(size))
    for sizes in counts.values() if "[picture" in stem.text else ():
        rising = tuple(dict.fromkeys(sizes[:12]))
        runs = [run for run in combinations(rising, 3) if run[2] - run[1] == run[1] - run[0] > 0]
        yield from [rising] * (len(rising) > 2) + runs[:2]


def _is_settled(task: Sequence) -> bool:
    """A few terms can go on in more than one way, unless they are evenly spaced."""
    if task.rule or task.step or task.linear:
        return True
    has_sign_choice = task.geometric and not task.is_run
    needed = 2 if task.family else 4 if task.geometric else 5
    return len(task.terms) >= needed and not has_sign_choice


def _described(stem: Stem) -> tuple[Sequence, str]:
    """The sequence, and the stem without the words that gave it."""
    text = _COUNTING.sub(lambda by: f"{'subtract' if by[1] else 'add'} {by[2]}", stem.wording)
    known = {}
    # A table's row of positions is no run of terms.
    text = re.sub(r"\b(?:position|pattern(?: number)?|term number|n) \| 1(?: \| \d+)+", " ", text)
    runs = [run for run in _RUN.finditer(text) if len(re.findall(NUMBER, run[0])) > 1]
    if run := max(runs, key=lambda run: len(run[0]), default=None):
        items = re.findall(_ITEM, run[0])
        known = {n: size for n, item in enumerate(items, 1) if (size := value(item)) is not None}
        gaps = [
            n
            for n, item in enumerate(items, 1)
            if n not in known and (item != "?" or n < len(items))
        ]
        text = text.replace(run[0], "".join(f" <gap {gap}> " for gap in gaps) or " ")
    for found in _KNOWN.finditer(text):
        if (size := value(found[5])) is not None:
            known[_place(found)] = size
    text = _KNOWN.sub(" ", text)
    if start := re.search(
        rf"(?:starts?|begins?|starting)(?: number is| number:| with| at| from| on) ({NUMBER})", text
    ):
        known.setdefault(1, value(start[1]) or Fraction(0))
        text = text.replace(start[0], " ")
    rule, step, text = _rule(stem, text, len(known))
    named = (name for name in (*_FAMILIES, *get_args(Family)[1:]) if name in stem.wording)
    family = _FAMILIES.get(name := next(named, ""), name)
    if stem.says("triang[a-z]+ numbers") and len(known) == 2:
        known[3] = 2 * known[2] - known[1] + 1
        known = {
            n - 1: size for n, size in ({0: 2 * known[1] - known[2] + 1} | known).items() if n < 3
        }
    places = tuple(known) if list(known) != list(range(1, len(known) + 1)) else ()
    task = Sequence("term", terms=tuple(known.values()), positions=places, rule=rule, step=step)
    return replace(task, family=family if family in get_args(Family) else ""), text  # type: ignore[arg-type]


def _rule(stem: Stem, text: str, known: int) -> tuple[Expr | None, Expr | None, str]:
    """The nth term or the step from term to term, and the text without it."""
    if found := _RECURRENCE.search(text):
        before = f"{found[1]}_(n - 1)" if found[2] == "n" else f"{found[1]}_n"
        if before in found[3]:
            with suppress(MathsError):
                step = parse(found[3].replace(before, "x").strip(" ."))
                return None, step if variables(step) == {"x"} else None, text.replace(found[0], " ")
    if known == 1 and (found := re.search(_CONSTANT, text)):
        size = value(found[2] or found[4]) or Fraction(0)
        if (found[1] or found[3])[0] == "r":
            return None, X * size, text.replace(found[0], " ")
        falls = size < 0 or stem.says("descend|decreas")
        return None, X - abs(size) if falls else X + size, text.replace(found[0], " ")
    for piece in stem.maths if not known else ():
        match piece.answer:
            case Quantity(rule) | Relation((_, rule), ("=",)) if (
                variables(rule) == {"n"} and rule != N
            ):
                return rule, None, text.replace(stem.lower[piece.start : piece.end], " ")
    bare = re.sub(rf"{_TERM}|term.to.term", " ", text)
    if known < 2 and (steps := steps_in(bare)):
        kept = " ".join(
            found[0] for found in re.finditer(rf"{_TERM}|(?:first |next )?{_COUNT}|next term", text)
        )
        rest = kept if is_only_steps(re.sub(_COUNT, "", bare)) else text
        if not known and stem.says("position"):
            return through(steps, N), None, rest
        return None, through(steps, X), rest
    return None, None, text


def _place(found: re.Match[str]) -> int:
    name = next(filter(None, found.groups()[:4]))
    return _PLACES.get(name) or int(name)


def _asked(task: Sequence, text: str) -> Iterator[tuple[Sequence, str | None]]:
    """Each with the text that is left, or with None if the words do not single it out."""
    last = max(task.positions, default=len(task.terms))
    is_listed = len(task.terms) > 1
    if found := re.search(
        rf"(?:position|wh(?:ich|at) (?:term|pattern)|term number)\b\D*?({NUMBER})(?!\w)", text
    ):
        yield (
            replace(task, asks="position", at=value(found[1]) or Fraction(0)),
            text.replace(found[1], ""),
        )
    elif found := re.search(rf"next {_COUNT}" if is_listed else rf"(?:next )?{_COUNT}", text):
        start = last + 1 if found[0].startswith("next") else 1
        end = start + (_COUNTS.get(found[1]) or int(found[1])) - 1
        is_placed = re.search(rf"(?:first|next) {_COUNT}", text)
        yield (
            replace(task, asks="terms", start=start, at=Fraction(end)),
            text if is_placed else None,
        )
    elif task.rule and re.search(r"which (?:of these )?(?:sequence|list)|is the sequence", text):
        yield from ((replace(task, asks="terms", at=Fraction(n)), None) for n in range(3, 7))
    elif found := next(reversed(list(re.finditer(_TERM, text))), None):
        yield replace(task, at=Fraction(_place(found))), text.replace(found[0], "", 1)
    elif re.search(r"\bnext\b|(?:comes?|number|term) after", text) and "rule" not in text:
        yield replace(task, at=Fraction(last + 1)), text
    elif gaps := re.findall(r"<gap (\d+)>", text):
        for gap in gaps:
            yield replace(task, at=Fraction(gap)), text.replace(f"<gap {gap}>", "")
    elif re.search("replace|coefficient|value of [a-d]\\b", text):
        for power in (2, 1, 0) if is_listed else ():
            yield replace(task, asks="coefficient", at=Fraction(power)), None
        for place in range(1, 7) if not is_listed else ():
            yield replace(task, at=Fraction(place)), None
    elif found := re.search("term.to.term|common (?:difference|ratio)|what is the rule", text):
        is_number = found[0].startswith("common")
        is_apt = not is_number or found[0].endswith("ratio") == bool(task.geometric)
        yield replace(task, asks="step"), text if is_number and is_apt else None
        yield replace(task, asks="words"), text if found[0].startswith("term") else None
    if not task.rule and re.search(r"nth|\bn ?\^?\(?th|general term|formula|expression|rule", text):
        is_all = not re.search(rf"{_TERM}|replace|next|term.to.term|value|coefficient|n = 0", text)
        yield replace(task, asks="rule"), text if is_all else None
