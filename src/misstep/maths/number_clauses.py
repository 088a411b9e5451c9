"""Phrases that state a condition on a number."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise

from misstep.maths import shapes
from misstep.maths.algebra_clauses import satisfies
from misstep.maths.answers import Answer, Relation
from misstep.maths.clauses import ITEM, ITEMS, Phrase, Test, Wording, phrase, quantity_of
from misstep.maths.integers import divides, factor_count, is_power_of, is_whole
from misstep.maths.numbers import round_figures, round_to
from misstep.maths.polynomial import Polynomial
from misstep.maths.solving import compare, roots
from misstep.maths.tree import Expr, MathsError, Num
from misstep.maths.units import unit_of
from misstep.maths.values import Value, close, value_of, variables
from misstep.maths.words import place_value

PHRASES: list[Phrase] = []
_phrase = partial(phrase, table=PHRASES)
_Match = re.Match[str]

_EXACTLY = r"(?: exactly| evenly| equally)?"
_PLACE = (
    r"(?:(?:ten|hundred|one)[- ])?"
    r"(?:whole number|integer|unit|one|ten|hundred|thousand|million)(?:th)?s?"
)
_ROUNDS_TO = r"\bround(?:s|ed)?(?: up| down| off)? to"
_RESULT = rf"{ITEM}(?!\d| ?(?:dec|d\.? ?p|sig|s\.? ?f))"
_ACCURACY = (
    rf"nearest (?P<nearest>{ITEM}|{_PLACE}\b|(?!to\b)[a-z]+)"
    rf"|(?P<count>{ITEM}) ?(?:(?P<places>decimal places?|d\.? ?p\b)|significant|sig\b|s\.? ?f\b)"
)


def _joined(words: str) -> Callable[[list[bool]], bool]:
    return any if re.search(r"\bn?or\b", words) else all


@_phrase(
    rf"remainder (?:of |is )?(?P<left>{ITEM}) when[^#]{{0,200}}divid\w+(?: it)? by (?P<by>{ITEM})"
    rf"|(?:divid|shar|split|put|pack)\w+[^#.]{{0,200}} (?P<into>{ITEM})[^#.]{{0,200}}"
    rf"(?:remainder (?:of |is )?(?P<rest>{ITEM})|(?P<over>{ITEM})(?: \w+){{0,2}} left)"
)
def _remainder(match: _Match, stem: Wording) -> Test:
    (divisor,) = stem.values(match["by"] or match["into"])
    (left,) = stem.values(match["left"] or match["rest"] or match["over"])
    return stem.on_values(lambda value: divides(divisor, Fraction(value) - Fraction(left)))


@_phrase(rf"(?:exactly|only|just|has|have|with) {ITEM} (?:factors|divisors)")
def _factor_count(match: _Match, stem: Wording) -> Test:
    return stem.on_values(lambda value: factor_count(value) == stem.values(match[0])[0])


@_phrase(
    rf"{ITEMS} (?:is an?|are|as an?|as|(?:is|as) one of its)(?: common)? "
    r"(?:factor|divisor)s?(?! of #)"
    rf"|(?:has|have|with) (?:a |the )?factors? (?:of )?{ITEMS}"
    rf"|multiples? (?:common )?(?:of|to) {ITEMS}|{ITEMS} times[- ]?tables?"
    rf"|(?:divisible|divided|divides?){_EXACTLY} by {ITEMS}(?!\d|,? (?:gives|is|equals) #)"
    rf"|{ITEMS} (?:goes|go|divides?){_EXACTLY} into(?! #)|count\w* (?:up )?(?:by|in) {ITEM}"
    rf"|(?:evenly|equally) (?:among|between) {ITEMS}(?=.{{0,200}}\b(?:could|might)\b)"
    rf"|common denominator (?:of|for) {ITEMS}"
    rf"|denominator (?:\w+ ){{1,4}}to (?:add|subtract|compare) {ITEMS}"
    rf"|(?:teams|groups|boxes|packs|packets|rows|bags) of {ITEM}"
    r"(?=.{0,200}(?:no\w* (?:\w+ )?left|full |could be the total))"
)
def _multiple(match: _Match, stem: Wording) -> Test:
    factors, joined = stem.values(match[0]), _joined(match[0])
    if "denominator" in match[0]:
        factors = [Fraction(Fraction(factor).denominator) for factor in factors]

    def passes(expr: Expr) -> bool:
        # An expression in n is a multiple if it is one for every whole n.
        envs = [dict.fromkeys(variables(expr), Fraction(n)) | stem.env for n in range(1, 7)]
        values = {value_of(expr, env) for env in envs}
        return joined([all(divides(factor, value) for value in values) for factor in factors])

    return stem.on_expressions(passes)


@_phrase(
    rf"(?:factor|divisor)s? (?:common )?(?:of|to):? {ITEMS}"
    rf"|(?:goes|go|divides?){_EXACTLY}(?: into)? {ITEMS}"
    rf"|{ITEMS} (?:is|are|(?:can )?be)(?: not| both| all)?(?: an?)? "
    rf"(?:multiples? of|(?:divisible|divided){_EXACTLY} by)(?! #)"
    rf"|{ITEMS} (?:is|are)(?: both| all)? in (?:which|what|the) times[- ]?table"
    rf"|(?<=is ){ITEM} (?:a multiple of|divisible by)(?! #)"
)
def _factor(match: _Match, stem: Wording) -> Test:
    wholes = [quantity_of(answer).expr for answer in stem.answers(match[0])]
    return stem.on_expressions(lambda e: _joined(match[0])([_is_factor(e, w) for w in wholes]))


def _is_factor(factor: Expr, whole: Expr) -> bool:
    part, total = Polynomial.of(factor), Polynomial.of(whole)
    if len(part.terms) > 1:
        if len(part.variables) > 1:
            raise MathsError("Only a factor in one letter is tested.")
        (letter,) = part.variables
        zeros = roots(factor, letter)
        return bool(zeros) and all(close(value_of(whole, {letter: z}), 0.0) for z in zeros)
    if not part or not all(map(is_whole, part.terms.values())):
        return False
    quotient = (total / part).terms.items()
    return all(is_whole(size) and all(n > 0 for _, n in monomial) for monomial, size in quotient)


@_phrase(rf"powers? of {ITEM}")
def _power(match: _Match, stem: Wording) -> Test:
    return stem.on_values(lambda value: is_power_of(value, stem.values(match[0])[0]))


@_phrase(rf"absolute value (?:of (?:an? |the )?\w+ )?(?:is|of) {ITEM}(?!\d|\?)")
def _absolute(match: _Match, stem: Wording) -> Test:
    if re.search(rf"(?:what is|find) the absolute value of {ITEM}", stem.text):
        raise MathsError("The stem asks for an absolute value.")
    return stem.on_values(lambda value: close(max(value, -value), stem.values(match[0])[0]))


@_phrase(rf"difference between (?:\w+ number and {ITEM}|{ITEM} and \w+ number) is {ITEM}")
def _gap(match: _Match, stem: Wording) -> Test:
    other, gap = stem.values(match[0])
    return stem.on_values(lambda value: close(max(value - other, other - value), gap))


@_phrase(
    rf"(?:\ba square root of|square of \w+ number is|number(?: is)? squared (?:is|gives)) {ITEM}"
)
def _square_root(match: _Match, stem: Wording) -> Test:
    return stem.on_values(lambda value: close(value * value, stem.values(match[0])[0]))


@_phrase(rf"{_ACCURACY}|{_ROUNDS_TO} {_RESULT}")
def _rounding(_: _Match, stem: Wording) -> Test:
    """The accuracy and the result can stand anywhere in the stem, so all of it is read."""
    if re.search(rf"bound|^round |what is {ITEM} (?:rounded|to)", stem.text):
        raise MathsError("The stem asks for one rounded value.")
    roundings = [_rounder(accuracy, stem) for accuracy in re.finditer(_ACCURACY, stem.text)]
    if len(roundings) == 2 and "same" in stem.text:
        return stem.on_values(lambda value: roundings[0](value) == roundings[1](value))
    verb = rf"{_ROUNDS_TO}|giv\w+|is|as|equals?(?: to)?|gets?|becomes?|was"
    named = " ".join(re.findall(rf"(?:{verb}) {_RESULT}", stem.text))
    results = stem.answers(named or re.sub(_ACCURACY, "", stem.text))
    if not results:
        raise MathsError("The stem gives no rounded value.")
    roundings = roundings or [partial(round_to, step=_last_place(results[0]))]
    pairs = list(zip(roundings, map(stem.value, results), strict=False))
    return stem.on_values(lambda value: all(close(f(value), result) for f, result in pairs))


def _last_place(result: Answer) -> Fraction:
    """The accuracy that a number suggests by itself: 100 for 400, and 0.1 for 8.3."""
    written = shapes.unsigned(quantity_of(result).expr)
    if not isinstance(written, Num):
        raise MathsError("Nothing rounds to that.")
    digits = str(written.value)
    return Fraction(10) ** (-written.places or len(digits) - len(digits.rstrip("0")))


def _rounder(accuracy: _Match, stem: Wording) -> Callable[[Value], Fraction]:
    if accuracy["count"]:
        count = int(stem.values(accuracy["count"])[0])
        if not 0 <= count < 30:
            raise MathsError("That is no accuracy.")
        if accuracy["places"]:
            return lambda value: round_to(value, Fraction(1, 10**count))
        return lambda value: round_figures(value, count)
    name = accuracy["nearest"]
    if name[0] == "#":
        step = Fraction(stem.values(name)[0])
    elif size := place_value(name):
        step = size
    else:
        unit, own = unit_of(name), unit_of(getattr(stem.key, "unit", ""))
        step = Fraction(1)
        if unit and own and unit.dimension == own.dimension:
            step = unit.size / own.size
    if step <= 0:
        raise MathsError("That is no accuracy.")
    return lambda value: round_to(value, step)


@_phrase(
    rf"(?<!way )(?<!difference )between {ITEM} and {ITEM}"
    rf"|(?<!line )(?:from|range) {ITEM} to {ITEM}"
)
def _between(match: _Match, stem: Wording) -> Test:
    low, high = sorted(stem.values(match[0]))
    sign = "≤" if "inclusive" in stem.text or " to " in match[0] else "<"
    return stem.on_values(lambda value: compare(low, sign, value) and compare(value, sign, high))


_MORE = (
    "greater|more|larger|bigger|higher|longer|heavier|taller|warmer|hotter|faster|older|further|"
    "later"
)
_LESS = "less|fewer|smaller|lower|shorter|lighter|colder|cooler|slower|younger|cheaper|earlier"


@_phrase(
    rf"{ITEM} (?:is|must be) (?:(?P<more>{_MORE})|{_LESS}) than(?P<equal> or equal to)? {ITEM}"
)
def _worded_inequality(match: _Match, stem: Wording) -> Test:
    left, right = (quantity_of(answer).expr for answer in stem.answers(match[0]))
    sign = (">≥" if match["more"] else "<≤")[bool(match["equal"])]
    return satisfies(Relation((left, right), (sign,)), stem)


@_phrase(
    rf"(?<!\d )(?<!times )(?<!much )(?<!many )"
    rf"(?:(?P<more>(?:{_MORE}) than|above|over|exceeds?|at least)"
    rf"|(?:{_LESS}) than|below|under|at most)(?P<equal> or equal to)? (?:{ITEM}|zero)"
)
def _comparison(match: _Match, stem: Wording) -> Test:
    (limit,) = stem.values(match[0]) or [Fraction(0)]
    signs = ">≥" if match["more"] else "<≤"
    sign = signs[bool(match["equal"] or match[0].startswith("at "))]
    return stem.on_values(lambda value: compare(value, sign, limit))


@_phrase(
    rf"(?P<digit>{ITEM}) (?:is )?in (?:the|its) (?P<place>{_PLACE}) (?:place|column|position)"
    rf"|(?P<column>{_PLACE}) digit (?:of|is) (?P<is>{ITEM})"
    rf"|(?P<same>{ITEM}) (?:is |has |have |with |that is )?"
    rf"(?:worth|represents?|(?:a|the) value of|stands? for) (?P<worth>{ITEM})"
)
def _digit(match: _Match, stem: Wording) -> Test:
    (digit,) = stem.values(match["digit"] or match["is"] or match["same"])
    size: Fraction | None
    if match["worth"]:
        size = Fraction(stem.values(match["worth"])[0]) / Fraction(digit or 1)
    else:
        size = place_value(match["place"] or match["column"])
    return _has_digit(stem, digit, size)


def _has_digit(stem: Wording, digit: Value, size: Fraction | None) -> Test:
    if not size:
        raise MathsError("That is no column.")
    return stem.on_values(lambda value: abs(Fraction(value)) // size % 10 == digit)


@_phrase(rf"(?<=has )(?P<digit>{ITEM}) (?P<place>{_PLACE})\b")
def _digit_by_name(match: _Match, stem: Wording) -> Test:
    return _has_digit(stem, stem.values(match["digit"])[0], place_value(match["place"]))


@_phrase(rf"{ITEM}[- ]digit(?!s? (?:add|sum))")
def _length(match: _Match, stem: Wording) -> Test:
    (length,) = stem.values(match[0])
    return stem.on_values(lambda value: is_whole(value) and len(str(abs(int(value)))) == length)


@_phrase(
    rf"(?:sequence|pattern|series)[^#]{{0,200}}{ITEM}(?:, {ITEM}){{2,}}"
    rf"|{ITEM}(?:, {ITEM}){{2,}}(?=.{{0,200}}(?:sequence|pattern))"
)
def _listed_term(match: _Match, stem: Wording) -> Test:
    if "□" in stem.text or "missing" in stem.text:
        raise MathsError("The stem asks for one term.")
    terms = [Fraction(value) for value in stem.values(match[0])]
    steps = [b - a for a, b in pairwise(terms)]
    if len(set(steps)) == 1 and steps[0]:
        return stem.on_values(
            lambda v: (n := (Fraction(v) - terms[0]) / steps[0]) >= 0 and is_whole(n)
        )
    is_geometric = all(terms) and len({b / a for a, b in pairwise(terms)}) == 1
    is_quadratic = len({b - a for a, b in pairwise(steps)}) == 1
    is_fibonacci = steps[1:] == terms[:-2]
    if not (is_geometric or is_quadratic or is_fibonacci):
        raise MathsError("The rule of the sequence is not known.")
    for _ in range(60 if is_geometric else 500):
        a, b, c = terms[-3:]
        terms.append(c * c / b if is_geometric else 3 * (c - b) + a if is_quadratic else b + c)
    return stem.on_values(set(terms).__contains__)
