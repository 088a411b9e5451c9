"""The numbers that a word problem states or implies, and how likely each is to be needed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from misstep.maths import UNIT, Op, evaluate, num, unit_of
from misstep.mistakes import Problem
from misstep.mistakes.givens import MONEY, Given, givens, in_unit

_IMPLIED = {
    "twice": 2,
    "doubl": 2,
    "tripl": 3,
    "dozen": 12,
    "round trip": 2,
    "and back": 2,
    "evenly with": 2,
    "equally with": 2,
}
_COINS = {"quarter": 25, "dime": 10, "nickel": 5, "penn": 1}
_COINS |= {"one-dollar": 100, "five-dollar": 500, "ten-dollar": 1000, "twenty-dollar": 2000}
_COIN = re.compile("|".join(_COINS))
_THE_REST = r"left|remain|\brest\b|\bnot\b|n't|other"
_USED_TWICE = (
    r"(?:than|fewer|\d more|times as|twice|%|percent|\d/\d|half|third|quarter).*"
    rf"(?:total|in all|together|combined|both|the two|more|now|new|pay|er is|{_THE_REST})"
)
_ONE_OFF = r"\bcuts\b|posts|between|apart|inclu|through"
_COMPANIONS = re.compile(r" (?:of \w+ )?(?:friends|other|classmates|cousins|sisters|brothers)")
_SCALES_AFTER = re.compile(
    r" (?:times|equal|identical|bills|(?!and )\w+ (?:share|split))"
    r"|(?: (?!and )[a-z]+){0,3} (?:per|each|every|apiece|an? (?:day|week|month|year|hour|minute))\b"
)
_SCALES_BEFORE = re.compile(
    r"(?:among|(?:equally|evenly|shared|divided) (?:by|between|into)|each (?!of |and )\w+(?: \w+)?"
    r"|\d \w+ (?:of|that \w+)|in(?:to)? \w+s of|holds?) \W?$"
)
_BREAK = re.compile(r"[,.;:?](?!\d)|\n| and ")
_IDLE = set(re.findall(r"\w+", "the is are of in on to he she it has had was for many how much"))
_DATING = ("in", "since", "by", "from", "to", "until", "and", "year")
FACTOR = "conversion factor"
_NOT_A_UNIT = re.compile(r"in|[a-z]|second")


@dataclass(frozen=True, slots=True)
class Term:
    """A number that a calculation may use, and what it costs to use it or to leave it out."""

    given: Given
    to_use: float = 0.0
    to_skip: float = 0.0
    scales: bool = False
    """Whether its words make it a rate or a number of shares, to multiply or divide by."""
    priced: str = ""
    """For an amount of money, the words that lead up to it."""

    @property
    def is_aside(self) -> bool:
        return self.to_use > 1 or (self.to_use == 1 and self.to_skip > 0.5)


def story_terms(problem: Problem) -> list[Term]:
    """The stem's numbers, then those that its words and units imply."""
    stated = [_as_money(g, problem) for g in givens(problem) if g.value > 0]
    unasked = _unasked(stated, problem)
    terms = [Term(g, 1, 0.2) if g in unasked else _priced(g, stated, problem) for g in stated]
    terms = [option for term in terms for option in _with_oneself(term, problem)]
    needed = [term for term in terms if term.to_skip > 1]
    terms = sorted([*terms, *_implied(problem)], key=lambda term: term.given.start)
    terms += [
        Term(Given(num(factor), factor, FACTOR), 0.5, to_skip=1.0 * is_due)
        for factor, is_due in conversions(problem).items()
    ]
    if 0 < len(needed) <= 3 and len(terms) <= 4:
        if problem.says(_USED_TWICE):
            terms += [replace(t, to_use=1.5, to_skip=0) for t in needed if t.given.value > 1]
        if all(term.given.value < 1 for term in needed) and problem.says(_THE_REST):
            terms.insert(0, Term(Given(num(1), Fraction(1), "%")))
        elif problem.says(_ONE_OFF):
            terms.append(Term(Given(num(1), Fraction(1)), 2.5))
    return terms[:14]


def _unasked(stated: list[Given], problem: Problem) -> list[Given]:
    """In a list or a table, the entries that the rest of the stem does not name."""
    text = problem.text.lower()
    cuts = [0, *(match.end() for match in _BREAK.finditer(text)), len(text)]
    clauses = [(a, b, set(re.findall(r"[a-z]{2,}", text[a:b]))) for a, b in pairwise(cuts)]
    entries = {g: words for g in stated for a, b, words in clauses if a <= g.start < b}
    uses = Counter(word for words in entries.values() for word in words)
    prose = {word for *_, words in clauses if words not in entries.values() for word in words}
    named = [g for g in entries if any(uses[word] == 1 for word in entries[g] & prose - _IDLE)]
    labels = {given.label for given in named}
    return [g for g in stated if g not in named and g.label in labels] if len(named) > 1 else []


def _priced(given: Given, stated: list[Given], problem: Problem) -> Term:
    """A story seldom has a number to spare, unless it is a date or a repeat."""
    is_spelled = problem.lower[given.start].isalpha()
    words = re.findall(r"[a-z]+", problem.lower[: given.start])
    before = words[-1] if words else ""
    is_one = given.value == 1 and given.unit not in MONEY
    if is_one or (1800 < given.value < 2100 and not given.unit and before in _DATING):
        return Term(given, to_use=3)
    scales = bool(
        problem.lower.find(" per ", given.start, given.end) > 0
        or _SCALES_AFTER.match(problem.lower, given.end)
        or _SCALES_BEFORE.search(problem.lower[: given.start][-40:])
    )
    earlier = {(g.value, g.label) for g in stated if g.start < given.start}
    if (given.value, given.label) in earlier:
        return Term(given, 0, 0.5, scales)
    if is_spelled and given.value == 2:
        return Term(given, 3 if before == "the" else 1, 0.6, scales)
    priced = _BREAK.split(problem.lower[: given.start])[-1] if given.unit in MONEY else ""
    return Term(given, 0, 1.5 if is_spelled else 3, scales, priced)


def _with_oneself(term: Term, problem: Problem) -> list[Term]:
    """In "Kay and 3 friends" there may be 4 people to count."""
    given = term.given
    is_joined = re.search(r"(?:and|with) (?:his |her )?$", problem.lower[: given.start][-10:])
    if not is_joined or not _COMPANIONS.match(problem.lower, given.end):
        return [term]
    everyone = replace(given, expr=given.expr + 1, value=given.value + 1, end=0)
    return [replace(term, to_skip=0.5), Term(everyone, to_skip=0.5, scales=True)]


def _implied(problem: Problem) -> Iterator[Term]:
    for word, value in _IMPLIED.items():
        if (at := problem.lower.find(word)) >= 0:
            yield Term(Given(num(value), Fraction(value), start=at), to_skip=2, scales=True)


def _as_money(given: Given, problem: Problem) -> Given:
    """Amounts in one currency unit, and "3 dimes" as what they are worth."""
    if (price := given.unit.partition("/")[0]) in MONEY:
        given = replace(given, unit=price)
    named = [problem.style.unit, *(g.unit for g in givens(problem)), given.unit]
    units = [unit for unit in named if unit in MONEY]
    next_word = problem.lower[given.end : given.end + 20].lstrip().partition(" ")[0]
    coin = _COIN.search(f"{problem.lower[given.start : given.end]} {next_word}")
    if coin and units and problem.says(r"dime|nickel|coin|money|bills"):
        # "Three quarters" has been read as a fraction.
        count = given.expr.args[0] if isinstance(given.expr, Op) else given.expr
        each = in_unit(Given(num(_COINS[coin[0]]), Fraction(_COINS[coin[0]]), "¢"), units[0])
        worth = count * each.expr
        return replace(given, expr=worth, value=evaluate(worth), unit=units[0])
    return in_unit(given, units[0]) if given.unit in MONEY else given


def conversions(problem: Problem) -> dict[Fraction, bool]:
    """The factors between the units that are named, likeliest first, and whether each is due."""
    text = problem.lower.replace("annual", "year")
    text = re.sub(r"daily|\bnight", "day", text).replace("ly ", " ")
    names = {m[0] for m in UNIT.finditer(text) if not text[m.start() - 1 : m.start()].isalpha()}
    names = {part for name in names for part in name.split(" per ")}
    names = {name for name in names if not _NOT_A_UNIT.fullmatch(name)}
    names |= {problem.style.unit, *(given.unit for given in givens(problem))}
    units = {unit for name in names if (unit := unit_of(name)) and unit.symbol not in MONEY}
    asked = problem.says(r"(?:how many|in) (\w+)[^.]*$")
    wanted = unit_of(problem.style.unit) or unit_of(asked[1] if asked else "")
    measured = {wanted, *(unit_of(given.unit) for given in givens(problem))}
    factors = [
        (wanted not in (a, b), not {a, b} <= measured, a.size / b.size)
        for a in units
        for b in units
        if a.dimension == b.dimension and a.size > b.size and a.size % b.size == 0
    ]
    symbols = {unit.symbol for unit in units}
    for size, symbol in (52, "week"), (365, "day"):
        factors += [(False, False, Fraction(size))] * ({symbol, "year"} <= symbols)
    due = {factor for _, is_aside, factor in factors if not is_aside}
    likeliest = list(dict.fromkeys(factor for *_, factor in sorted(factors)))[:3]
    return {factor: due == {factor} for factor in likeliest}
