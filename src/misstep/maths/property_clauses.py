"""Words that name a kind of number: prime, odd, acute, irrational and so on."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from misstep.maths import shapes
from misstep.maths.answers import Answer
from misstep.maths.clauses import Phrase, Test, Wording, quantity_of
from misstep.maths.integers import is_power, is_prime, is_whole
from misstep.maths.tree import Expr, MathsError, Num, Op, decimal_places
from misstep.maths.values import Value, close, value_of, variables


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
    r"square numbers?|perfect squares?|(?<= a )square(?=[?.]|$| and)": lambda v: is_power(v, 2),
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
    r"unlikely": lambda v: 0 < 2 * v < 1,
    r"(?<!more )(?<!less )(?<!most )(?<!least )(?<!equally )likely": lambda v: 1 < 2 * v < 2,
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


def _property(words: str, read: Callable[[Wording], Test]) -> Phrase:
    return Phrase(re.compile(rf"\b(?:{words})\b"), lambda _, stem: read(stem))


PHRASES = [
    *(_property(words, partial(_of_value, test)) for words, test in _OF_VALUES.items()),
    *(_property(words, partial(_of_form, test)) for words, test in _OF_FORMS.items()),
]
