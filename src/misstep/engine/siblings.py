"""Where the key picks out one of several like things in the stem, the others."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from misstep.engine.problem import Problem
from misstep.engine.wording import cased_like, edited
from misstep.maths import plain, to_words
from misstep.reading.displays import series

_RUNS = ("ABCDE", "FGHJ", "KLMN", "PQRST", "WXYZ")
_CYCLES = (
    "monday tuesday wednesday thursday friday saturday sunday",
    "january february march april may june july august september october november december",
)
_TIME = re.compile(r"(?i)\b\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m| noon)\b")
_HOURS = [to_words(hour) for hour in range(1, 13)]
_MINUTES = r"(?:a )?(?:quarter|half|five|ten|twenty(?:.five)?)|[\w-]+ minutes"
_TOLD = re.compile(rf"(?i)({_MINUTES}) (past|to) ({'|'.join(_HOURS)}|1?\d)")
_COUNTED_ON = r"^(?!.*(?:could|might|\bnot\b|\bha[sd]\b))(?=.*\d).*what (?:day|month)"
_VARIANTS = ("near", "near", "next", "far", "far", "far")


def labels(problem: Problem) -> dict[str, str]:
    """Each with how it was found. None can be right as well, if the question has one answer."""
    key = " ".join(plain(problem.key).split())
    for find in (_lettered, _parts, _pairs, _orders, _times, _told_times, _categories):
        if found := dict(find(problem, key)):
            return {text: how for text, how in found.items() if text != problem.key}
    return {}


def _ranked(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    return zip(dict.fromkeys(texts), _VARIANTS, strict=False)


def _nearest(items: list[str], own: int) -> list[int]:
    return sorted((at for at in range(len(items)) if at != own), key=lambda at: abs(at - own - 0.1))


def _lettered(problem: Problem, key: str) -> Iterator[tuple[str, str]]:
    if re.fullmatch("[a-h]", key) and problem.says(r"which (?:line|side|angle|length).*\[picture"):
        letter = [*re.finditer(rf"\b{key}\b", problem.key)][-1]
        yield from _ranked(edited(problem.key, {letter: n}) for n in "abcd" if n != key)
    named = re.fullmatch(r"(?:[A-Z][a-z]+ )?([A-Z])", key)
    is_itself = problem.says(r"roman|\bletters?\b") and not problem.says(r"\[picture")
    if not named or is_itself or not (site := re.search(rf"\b{named[1]}\b", problem.key)):
        return
    run = next((run for run in _RUNS if named[1] in run), "")
    shown = set(re.findall(rf"\b[{run or named[1]}]\b", problem.text))
    how = "shown" if len(shown) > 1 else "usual"
    for other in sorted((shown if how == "shown" else set(run[:4])) - {named[1]}):
        yield edited(problem.key, {site: other}), how


def _parts(problem: Problem, key: str) -> Iterator[tuple[str, str]]:
    """An angle with another vertex, or a side with another end."""
    site = re.search(r"\b[A-Z](?: ?[A-Z]){1,2}\b", problem.key)
    a, b, *c = list(site[0].replace(" ", "") if site else "  ")
    if not site or len(key.split()) > 2 or not problem.says("angle" if c else "side|line"):
        return
    names = sorted(
        re.findall(r"\b[A-Z]{1,6}\b(?! [a-z]{5})", problem.text), key=lambda n: not {a, b} < {*n}
    )
    others = [letter for letter in dict.fromkeys("".join(names)) if letter not in site[0]]
    if not c:
        sides = ("".join(sorted(end + other)) for other in others for end in (a, b))
        is_shared = re.search("equal|same|parallel|perpendicular", problem.question)
        is_shared = None if problem.says("congruent|similar") else is_shared
        yield from _ranked(edited(problem.key, {site: side}) for side in sides if not is_shared)
    elif not problem.says("congruen|similar|which (?:of these )?triangle|equal|same"):
        angles = [a + c[0] + b, b + a + c[0], *(a + other + c[0] for other in others[:1])]
        yield from ((edited(problem.key, {site: angle}), "vertex") for angle in angles)


def _pairs(problem: Problem, key: str) -> Iterator[tuple[str, str]]:
    """Beside "P and S", each of those with another of the letters in the picture."""
    pair = re.fullmatch(r"(?:[A-Za-z]+ ){0,3}?([A-Za-z]) and ([A-Za-z])", key)
    if pair and problem.says(r"which two (?!angles.*(?:lines|cross|parallel)).*\[picture"):
        letters = "".join(
            re.findall(
                r"\b[A-Z]+\b(?! [a-z]{6})" if pair[1].isupper() else r"\b[b-z]\b", problem.text
            )
        )
        others = [letter for letter in dict.fromkeys(letters) if letter not in pair.groups()]
        first, second = ([*re.finditer(rf"\b{n}\b", problem.key)][-1] for n in pair.groups())
        for own, other in product(pair.groups(), others[:2]):
            changes = dict(zip((first, second), sorted((own, other)), strict=True))
            yield edited(problem.key, changes), "pair"


def _orders(problem: Problem, key: str) -> Iterator[tuple[str, str]]:
    sites = list(re.finditer(r"\b[A-Z]\b", problem.key))
    if len(sites) > 2 and re.fullmatch(r"[A-Z](?:\W+[A-Z])+", key) and problem.says(r"\border"):
        a, b, c, *rest = own = [site[0] for site in sites]
        orders = (own[::-1], sorted(own), [a, c, b, *rest], [b, a, c, *rest])
        changes = (dict(zip(sites, order, strict=True)) for order in orders if order != own)
        yield from _ranked(edited(problem.key, change) for change in changes)


def _times(problem: Problem, key: str) -> Iterator[tuple[str, str]]:
    """Another of the times in a timetable, or another of the periods on a graph."""
    sites, shown = list(_TIME.finditer(problem.key)), _TIME.findall(problem.text)
    own = tuple(site[0] for site in sites)
    spans = list(dict.fromkeys(pairwise(shown) if own[1:] else zip(shown)))
    if len(spans) > 2 and own in spans:
        near = (spans[at] for at in _nearest(shown[: len(spans)], spans.index(own)))
        yield from _ranked(edited(problem.key, dict(zip(sites, s, strict=True))) for s in near)


def _told_times(problem: Problem, key: str) -> Iterator[tuple[str, str]]:
    """Beside "twenty to five": the hour before or after, and "past" for "to"."""
    if (told := _TOLD.fullmatch(problem.key)) and problem.says("time|clock"):
        minutes, way, hour = told.groups()
        hours = [*map(str, range(1, 13))] if hour.isdigit() else _HOURS
        if hour.lower() in hours:
            at, step = hours.index(hour.lower()), -1 if way == "to" else 1
            near, far = hours[(at + step) % 12], hours[(at - step) % 12]
            other = way if "half" in minutes.lower() else "past" if way == "to" else "to"
            said = [(way, near), (other, hour), (other, near), (way, far)]
            wrong = [f"{minutes} {w} {h}" for w, h in said if (w, h) != (way, hour)]
            yield from _ranked([*wrong, f"{near.title()} o'clock"])


def dates(problem: Problem, key: str) -> Iterator[str]:
    """Counting on or back from a day or a month reaches just one."""
    for names in (cycle.split() for cycle in _CYCLES):
        is_named = any(name in problem.lower for name in names)
        if key.lower() in names and is_named and problem.says(_COUNTED_ON) and not series(problem):
            at = names.index(key.lower())
            given = [name for name in names if name in problem.lower and name != names[at]]
            near = [names[at - 1], names[(at + 1) % len(names)], *given, names[at - 2]]
            yield from (cased_like(key, name) for name in dict.fromkeys(near))


def _categories(problem: Problem, key: str) -> Iterator[tuple[str, str]]:
    """The key is a chart's label, or says that one is the most or the least of them all."""
    values = {n: value for n, value in series(problem).items() if n.replace(" ", "").isalpha()}
    for name in values:
        site = re.search(rf"(?i)\b{name}\b", problem.key)
        if site and (site[0] == key or re.search(r"\bthe (?:most|least|\w+est)\b", key)):
            others = [other for other in values if values[other] != values[name]]
            others = [other for other in others if other not in key.lower()]
            yield from _ranked(edited(problem.key, {site: cased_like(site[0], o)}) for o in others)
            return
