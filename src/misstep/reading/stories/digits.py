"""Read clues to a number's digits, and statements about what its digits are worth."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from misstep.maths import (
    Answer,
    Expr,
    Num,
    Op,
    Quantity,
    magnitude,
    num,
    place_value,
    show,
    to_words,
)
from misstep.reading.readers import Proposal, Reading, cued_search, reader
from misstep.reading.stem import Stem
from misstep.reading.stories.wordings import NEGATED, Blanked, blanked, is_false_wanted, tests
from misstep.tasks.clause import Clause
from misstep.tasks.place_value import COLUMNS, Digit, column_name
from misstep.tasks.select import Select
from misstep.tasks.statements import Statements, Wording, number_in

_PLACE = r"(?:(?:ten|hundred|one)[ -])?(?:thousand|million|billion|hundred|ten|one)(?:th)?s"
_FIGURES = r"\d+(?:\.\d+)?"
_ALONE = r"(?<![\d.])(?P<digit>\d)(?![.,]?\d)"
_WORTH = rf"(?:\(?\d × (?P<size>{_FIGURES})\)?|(?P<worth>{_FIGURES})(?! times| ?[×/]))"
_CLUES = (
    rf"(?:digit (?P<way>less|greater) than )?{_ALONE} (?:is )?in (?:the|its) (?P<place>{_PLACE})",
    rf"(?P<place>{_PLACE}) (?:place|digit) is (?:an? |(?P<way>less|greater) than )?{_ALONE}"
    r"(?! (?:times|more|less))",
    rf"(?:{_ALONE}|{_PLACE} place) (?:has a value of|is worth|represents) {_WORTH}",
    rf"value of the (?:digit )?{_ALONE} is {_WORTH}",
)
_ABOUT_A_DIGIT = re.compile(
    rf"(?i)(?:\b(?:the|digit|has|a|an|value|of|is|in|place|there|worth|represents|number|so|times|"
    rf"equals|it|its|and|can|be|represented|by|as|expressed|{_PLACE})\b|\{{\w\}}|[ ().,×=])+"
)


@reader
def clues(stem: Stem) -> Iterator[Proposal]:
    """Whatever else is asked, a number that fails one clue is no answer."""
    if not stem.says(r"(?:place|digit)\b.*\b(?:which|what)|\bwhich.*\bplace\b.*\bplace"):
        return
    if stem.says(rf"{NEGATED}|\bor\b|\bround|\bif\b|picture|statement|\b(?:moved|changed|switch)"):
        return
    needs = [group for clue in _CLUES for m in re.finditer(clue, stem.lower) if (group := _clue(m))]
    for way, limit in re.findall(rf"(?:number|it) is (less|greater) than ({_FIGURES})", stem.lower):
        needs.append((Clause("less" if way == "less" else "greater", (Quantity(num(limit)),)),))
    if len(groups := tuple(dict.fromkeys(needs))) > 1:
        yield Select(groups, partial=True)


def _clue(match: re.Match[str]) -> tuple[Clause, ...]:
    said = match.groupdict()
    digit, place = int(said["digit"] or 0), place_value(said.get("place") or "")
    if said.get("size"):
        place = Fraction(said["size"])
    elif said.get("worth") and (worth := Fraction(said["worth"])):
        place = Fraction(10) ** magnitude(worth)
        digit = int(worth / place) if worth % place == 0 else -1
    ways = {"less": range(digit), "greater": range(digit + 1, 10)}
    digits = ways.get(said.get("way") or "", range(digit, digit + 1)) if digit >= 0 else ()
    return tuple(Clause("digit", (Quantity(num(d)), Quantity(num(place)))) for d in digits if place)


@cued_search
def digit_statements(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    numbers = {n.expr for n in stem.numbers if isinstance(n.expr, Num) and len(show(n.expr)) > 1}
    if isinstance(answer, Quantity) and not isinstance(answer.expr, Op):
        return
    if not stem.says(r"\bwhich\b|\bplace\b|\bdigit") or not (key := blanked(answer)):
        return
    yield from map(Reading, _places_compared(stem, key))
    match list(numbers):
        case [Num() as number] if number.places < 6 and 0 < number.value < 10**12:
            yield from map(Reading, _about_its_digits(stem, key, number))
            if is_false_wanted(stem) and stem.says("describe|represent|equivalent|equal|same|way"):
                yield from map(Reading, _regroupings(answer, number))


def _about_its_digits(stem: Stem, key: Blanked, number: Num) -> Iterator[Statements]:
    """A claim of what one digit is worth, given as a product."""
    places = re.findall(_PLACE, key.text)
    if not _ABOUT_A_DIGIT.fullmatch(key.text) or len(places) > 1 or not key.numbers:
        return
    probe, text = Digit(number, "digit"), re.sub(_PLACE, "{P}", key.text)
    roles = {"P": "P = y"} if places else {}
    for gap, value in zip("abcdefghijkl", key.numbers, strict=False):
        before = text.partition(f"{{{gap}}}")[0]
        is_digit = value == key.numbers[0] and value < 10
        role = "y" if re.search(r"\} (?:×|times) $", before) else "x" if is_digit else "x × y"
        role = show(number) if value == number.value else role
        roles[gap] = f"{gap} = {role}"
    if len(roles) > 1 and all(column in COLUMNS for column in probe.written):
        columns = [column for column in reversed(probe.written) if probe.at(column)]
        rows = tuple((num(probe.at(c)), num(Fraction(10) ** c)) for c in columns)
        names: dict[str, Expr] = {column_name(c): num(Fraction(10) ** c) for c in probe.written}
        names |= {p: num(place_value(p) or 0) for p in places if p.replace("-", " ") in names}
        wording = Wording(text, tests(*roles.values()))
        yield Statements((wording,), "digit", names, rows, is_false_wanted(stem))


def _places_compared(stem: Stem, key: Blanked) -> Iterator[Statements]:
    """As in "it is 10 times the value of the digit in the tens place"."""
    text = key.text.lower()
    link = re.search(r"\{(\w)\}(?= (?:times|of the|the value|as ))", text)
    named = (re.findall(rf"({_PLACE}) (?:place|column)", each) for each in (text, stem.lower))
    places = next((found for found in named if len(found) == 2), None)
    if not link or not places or is_false_wanted(stem) or re.search(NEGATED, text):
        return
    gaps = dict(zip("abcdefghijkl", (show(num(n)) for n in key.numbers), strict=False))
    wording = key.text.format(**gaps | {link[1]: "{a}"})
    a, b = (show(num(place_value(place) or 1)) for place in places)
    for ratio in f"{a} ÷ {b}", f"{b} ÷ {a}":
        yield Statements((Wording(wording, tests(f"a = {ratio}")),), "place", spelled=key.spelled)


def _regroupings(answer: Answer, number: Num) -> Iterator[Statements]:
    """Other ways to make a whole number, where the key is the one that does not."""
    text, total = show(answer), int(number.value)
    parts = re.findall(rf"(?!of |and )\b([\w-]+) ({_PLACE}?)\b", text)
    counts = [(number_in(n), place_value(p)) for n, p in parts]
    is_worded = len(parts) > 1
    if number.places or not (is_worded or re.fullmatch(r"\d+(?: \+ \d+)+", text)):
        return
    own = " + ".join(f"{count} × {size}" for count, size in counts) if is_worded else text
    if "None" in own:
        return
    sizes = [10**at for at in reversed(range(len(str(total))))]
    wordings = [Wording(text, tests(f"{own} = {total}"))]
    for units in [sizes, *combinations(sizes, 2), *combinations(sizes, 3)]:
        terms: list[tuple[int, int]] = []
        left = total
        for size in units:
            terms, left = [*terms, *[(left // size, size)] * (left >= size)], left % size
        if not left and len(terms) > 1 and (not is_worded or all(n < 100 for n, _ in terms)):
            told = " + ".join(str(count * size) for count, size in terms)
            if is_worded:
                opening = text.partition(parts[0][0])[0]
                told = opening + _listed(terms, in_figures=parts[0][0].isdigit())
            made = " + ".join(f"{count} × {size}" for count, size in terms)
            wordings.append(Wording(told, tests(f"{made} = {total}")))
    yield Statements(tuple(dict.fromkeys(wordings))[:8], "numbers", negated=True)


def _listed(terms: list[tuple[int, int]], in_figures: bool) -> str:
    *others, last = (
        f"{count if in_figures else to_words(count)} "
        + column_name(len(str(size)) - 1).removesuffix("s" * (count == 1))
        for count, size in terms
    )
    return f"{', '.join(others)}{',' * (len(others) > 1)} and {last}"
