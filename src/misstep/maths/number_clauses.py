"""Phrases that state a condition on a number."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise

from misstep.maths import shapes
from misstep.maths.answers import Answer, Several
from misstep.maths.clauses import ITEM, ITEMS, Phrase, Test, Wording, phrase, quantity_of
from misstep.maths.integers import divides, factor_count, is_power, is_power_of, is_prime, is_whole
from misstep.maths.numbers import round_figures, round_to
from misstep.maths.polynomial import Polynomial
from misstep.maths.solving import compare, roots
from misstep.maths.tree import Expr, MathsError, Num, Op, decimal_places
from misstep.maths.units import unit_of
from misstep.maths.values import Value, close, samples, value_of, variables
from misstep.maths.words import place_value

PHRASES: list[Phrase] = []
_phrase = partial(phrase, table=PHRASES)
_Match = re.Match[str]

_EXACTLY = r"(?: exactly| evenly| equally)?"
_PLACE = r"(?:(?:ten|hundred|one)[- ])?(?:whole number|integer|unit|one|ten|hundred|thousand|million)(?:th)?s?"
_ACCURACY = (
    rf"nearest (?P<nearest>{ITEM}|{_PLACE}\b|(?!to\b)[a-z]+)"
    rf"|(?P<count>{ITEM}) ?(?:(?P<places>decimal places?|d\.? ?p\b)|significant|sig\b|s\.? ?f\b)"
)


def _joined(words: str) -> Callable[[list[bool]], bool]:
    return any if re.search(r"\bn?or\b", words) else all


@_phrase(
    rf"factor pairs? (?:of|for) {ITEM}|(?:product (?:of|is)|multipl\w+ (?:together )?to(?: make| give)?) {ITEM}(?! and #)"
)
def _product(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda values: close(math.prod(values), stem.values(match[0])[0]))


@_phrase(
    rf"(?:(?:sum|total) (?:of|is|to)|adds? (?:up |together )?to(?: make| give)?) {ITEM}(?! and #)"
)
def _sum(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda values: close(sum(values), stem.values(match[0])[0]))


@_phrase(rf"(?:difference (?:of|is)|differ by) {ITEM}(?! and #)")
def _difference(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda v: close(max(v) - min(v), stem.values(match[0])[0]))


@_phrase(
    rf"(hcf|gcf|gcd|(?:highest|greatest) common \w+|lcm|(?:lowest|least) common \w+) (?:of|is) {ITEM}(?!,| and #)"
)
def _common(match: _Match, stem: Wording) -> Test:
    combine = math.lcm if match[1][0] == "l" else math.gcd
    return _of_list(stem, lambda v: combine(*map(int, v)) == stem.values(match[0])[0])


@_phrase(rf"\b(mean|median|range|average) (?:of|is) {ITEM}(?!,| and #)")
def _statistic(match: _Match, stem: Wording) -> Test:
    def statistic(values: list[Value]) -> Value:
        ordered, middle = sorted(values), len(values) // 2
        if match[1] == "median":
            return (ordered[middle] + ordered[~middle]) / 2
        return ordered[-1] - ordered[0] if match[1] == "range" else sum(values) / len(values)

    return _of_list(stem, lambda values: close(statistic(values), stem.values(match[0])[0]))


@_phrase(rf"{ITEM} (?:lies?|falls?|is|be) between(?! #)|between which[^#]*{ITEM}")
def _brackets(match: _Match, stem: Wording) -> Test:
    (inside,) = stem.values(match[0])
    gap = 1 if "consecutive" in stem.text else math.inf
    return _of_list(stem, lambda v: min(v) < inside < max(v) and max(v) - min(v) <= gap)


@_phrase(
    r"(?P<up>ascending|increasing|(?:smallest|least|lowest) to \w+|starting with the smallest)"
    r"|descending|decreasing|(?:largest|greatest|biggest|highest) to \w+"
)
def _order(match: _Match, stem: Wording) -> Test:
    if stem.maths or stem.has_picture:
        raise MathsError("The stem gives the values to put in order.")
    return _of_list(stem, lambda values: values == sorted(values, reverse=not match["up"]))


@_phrase(r"complementary|supplementary")
def _angle_pair(match: _Match, stem: Wording) -> Test:
    return _of_list(stem, lambda values: sum(values) == (90 if match[0][0] == "c" else 180))


def _of_list(stem: Wording, test: Callable[[list[Value]], bool]) -> Test:
    def passes(answer: Answer) -> bool:
        if isinstance(answer, Several):
            return test([stem.value(item) for item in answer.items])
        if len(factors := shapes.parts(quantity_of(answer).expr, "*")) == 2:
            return test([value_of(factor) for factor in factors])
        raise MathsError("The answer is not a list.")

    return passes


@_phrase(
    rf"remainder (?:of |is )?(?P<left>{ITEM}) when[^#]*divid\w+(?: it)? by (?P<by>{ITEM})"
    rf"|(?:divid|shar|split|put|pack)\w+[^#.]* (?P<into>{ITEM})[^#.]*"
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
    rf"{ITEMS} (?:is an?|are|as an?|as)(?: common)? (?:factor|divisor)s?(?! of #)"
    rf"|(?:has|have|with) (?:a |the )?factors? (?:of )?{ITEMS}"
    rf"|multiples? (?:common )?(?:of|to) {ITEMS}|{ITEMS} times[- ]?tables?"
    rf"|(?:divisible|divided|divides?){_EXACTLY} by {ITEMS}"
    rf"|{ITEMS} (?:goes|go|divides?){_EXACTLY} into(?! #)|count\w* (?:up )?(?:by|in) {ITEM}"
    rf"|common denominator (?:of|for) {ITEMS}"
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
    rf"(?:factor|divisor)s? (?:common )?(?:of|to):? {ITEMS}|(?:goes|go|divides?){_EXACTLY}(?: into)? {ITEMS}"
    rf"|{ITEMS} (?:is|are|be)(?: not)?(?: an?)? (?:multiples? of|(?:divisible|divided){_EXACTLY} by)(?! #)"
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


@_phrase(rf"\ba square root of {ITEM}")
def _square_root(match: _Match, stem: Wording) -> Test:
    return stem.on_values(lambda value: close(value * value, stem.values(match[0])[0]))


@_phrase(
    rf"(?:{_ACCURACY})|\bround(?:s|ed)?(?: up| down| off)? to {ITEM}(?! ?(?:dec|d\.? ?p|sig|s\.? ?f))"
)
def _rounding(match: _Match, stem: Wording) -> Test:
    """The result is the stem's one other number; with no accuracy given, its last figure shows it."""
    accuracies = list(re.finditer(_ACCURACY, stem.text))
    roundings = [_rounder(accuracy, stem) for accuracy in accuracies]
    results = stem.answers(re.sub(_ACCURACY, "", stem.text))
    if len(roundings) == 2 and "same" in stem.text:
        return stem.on_values(lambda value: roundings[0](value) == roundings[1](value))
    named = re.findall(
        rf"(?:round\w*(?: up| down| off)? to|giv\w+|is|as|equals?(?: to)?|gets?|becomes?|was) ({ITEM})(?! ?(?:dec|d\.? ?p|sig|s\.? ?f))",
        stem.text,
    )
    results = stem.answers(" ".join(named)) or results
    if not roundings and len(results) == 1:
        written = shapes.unsigned(quantity_of(results[0]).expr)
        if not isinstance(written, Num):
            raise MathsError("Nothing rounds to that.")
        zeros = len(str(written.value)) - len(str(written.value).rstrip("0"))
        step = Fraction(10) ** (-written.places or zeros)
        roundings = [lambda value: round_to(value, step)]
    pairs = [
        (rounding, stem.value(result))
        for rounding, result in zip(
            roundings,
            results[-len(roundings) :] if len(results) < len(roundings) else results,
            strict=False,
        )
    ]
    if not pairs or re.search(r"bound|^round |what is #\d+ (?:rounded|to)", stem.text):
        raise MathsError("The stem asks for a rounded value.")
    return stem.on_values(lambda value: all(close(f(value), result) for f, result in pairs))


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
        is_convertible = unit and own and unit.dimension == own.dimension
        step = unit.size / own.size if unit and own and is_convertible else Fraction(1)
    if step <= 0:
        raise MathsError("That is no accuracy.")
    return lambda value: round_to(value, step)


@_phrase(
    rf"(?<!halfway )(?<!way )(?<!difference )between {ITEM} and {ITEM}|(?:from|range) {ITEM} to {ITEM}"
)
def _between(match: _Match, stem: Wording) -> Test:
    low, high = sorted(stem.values(match[0]))
    sign = "≤" if "inclusive" in stem.text or " to " in match[0] else "<"
    return stem.on_values(lambda value: compare(low, sign, value) and compare(value, sign, high))


_MORE = "greater|more|larger|bigger|higher|longer|heavier|taller|warmer|hotter|faster|older|further"
_LESS = "less|fewer|smaller|lower|shorter|lighter|colder|cooler|slower|younger|cheaper"


@_phrase(
    rf"(?<!\d )(?<!times )(?<!much )(?<!many )(?:(?P<more>(?:{_MORE}) than|above|over|exceeds?|at least)"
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
    rf"|(?P<same>{ITEM}) (?:is |has |have |with |that is )?(?:worth|represents?|(?:a|the) value of|stands? for) (?P<worth>{ITEM})"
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


@_phrase(rf"{ITEM}[- ]digit")
def _length(match: _Match, stem: Wording) -> Test:
    (length,) = stem.values(match[0])
    return stem.on_values(lambda value: is_whole(value) and len(str(abs(int(value)))) == length)


@_phrase(
    rf"(?:sequence|pattern|series)[^#]*{ITEM}(?:, {ITEM}){{2,}}|{ITEM}(?:, {ITEM}){{2,}}(?=.*(?:sequence|pattern))"
)
def _listed_term(match: _Match, stem: Wording) -> Test:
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


def _is_rational(expr: Expr) -> bool:
    value = value_of(expr)
    return isinstance(value, Fraction) or close(value, Fraction(value).limit_denominator(1000))


def _is_fraction(test: Callable[[Fraction, Fraction], bool]) -> Callable[[Expr], bool]:
    def passes(expr: Expr) -> bool:
        match shapes.unsigned(expr):
            case Op("/", (Num(top), Num(bottom))):
                return test(top, bottom)
        return False

    return passes


_OF_VALUES: dict[str, Callable[[Value], bool]] = {
    r"prime(?! factori)": is_prime,
    r"composite(?! shape| func| fig)": lambda v: is_whole(v) and v > 3 and not is_prime(v),
    r"square numbers?|perfect squares?|(?<=is a )square(?=[?.]|$| and)|square(?= and a? ?cube)": lambda v: (
        is_power(v, 2)
    ),
    r"cube numbers?|perfect cubes?|(?<= a )cube(?=[?.]|$| and)": lambda v: is_power(v, 3),
    r"triang(?:le|ular) numbers?": lambda v: is_whole(v) and is_power(8 * v + 1, 2),
    r"fibonacci": lambda v: is_power(5 * v * v + 4, 2) or is_power(5 * v * v - 4, 2),
    r"odd(?! one| number of)": lambda v: v % 2 == 1,
    r"even(?! number of| chance| if| though)": lambda v: v % 2 == 0,
    r"integers?": is_whole,
    r"(?:whole|natural|counting) numbers?": lambda v: is_whole(v) and v >= 0,
    r"negative": lambda v: v < 0,
    r"positive": lambda v: v > 0,
    r"acute": lambda v: 0 < v < 90,
    r"obtuse": lambda v: 90 < v < 180,
    r"reflex": lambda v: 180 < v < 360,
    r"(?<=be a )probability|(?<=be the )probability of an event": lambda v: 0 <= v <= 1,
    r"terminat\w+": lambda v: isinstance(v, Fraction) and decimal_places(v) is not None,
    r"recurring|repeating": lambda v: isinstance(v, Fraction) and decimal_places(v) is None,
    r"leap years?": lambda v: v % 4 == 0 and (v % 100 != 0 or v % 400 == 0),
}
_OF_FORMS: dict[str, Callable[[Expr], bool]] = {
    r"irrational|surds?": lambda expr: not _is_rational(expr),
    r"rational": _is_rational,
    r"improper|top[- ]heavy": _is_fraction(lambda top, bottom: top >= bottom),
    r"proper fractions?": _is_fraction(lambda top, bottom: top < bottom),
    r"unit fractions?": _is_fraction(lambda top, _: top == 1),
    r"mixed numbers?": lambda expr: shapes.operator(expr) == "mixed",
    r"(?:simplest|lowest) (?:form|terms)|fully simplified": shapes.is_simplified,
    r"be (?:simplified|reduced|cancell?ed)": lambda expr: not shapes.is_simplified(expr),
    r"standard form|scientific notation": shapes.is_standard_form,
}


def _add_property(words: str, read: Callable[[Wording], Test]) -> None:
    _phrase(rf"\b(?:{words})\b")(lambda _, stem: read(stem))


def _of_value(test: Callable[[Value], bool], stem: Wording) -> Test:
    def passes(answer: Answer) -> bool:
        # An expression in n has the property if it has it for every whole n.
        expr = quantity_of(answer).expr
        if letters := variables(expr) - set(stem.env):
            return all(
                test(value_of(expr, dict.fromkeys(letters, Fraction(n)))) for n in range(1, 7)
            )
        return test(stem.value(answer))

    return stem.on_items(passes)


def _of_form(test: Callable[[Expr], bool], stem: Wording) -> Test:
    # "Which is 3/2 as a mixed number?" asks for one value in a form, not for any mixed number.
    if stem.has_picture or (stem.maths and re.search(r"\b(?:as|in|into)\b", stem.text)):
        raise MathsError("The stem asks for a form.")
    return stem.on_expressions(test)


for _words, _value_test in _OF_VALUES.items():
    _add_property(_words, partial(_of_value, _value_test))
for _words, _form_test in _OF_FORMS.items():
    _add_property(_words, partial(_of_form, _form_test))
