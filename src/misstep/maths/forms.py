"""The forms that a stem can ask for. An answer with the key's value is wrong if it breaks one.

A form counts only where the wording is an instruction and the key itself obeys it.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from misstep.maths import shapes
from misstep.maths.answers import Answer, Clock, Quantity, Ratio, Relation, Several
from misstep.maths.integers import is_prime
from misstep.maths.shapes import operator, unsigned
from misstep.maths.solving import relations
from misstep.maths.tree import Expr, Num, Op, Var, is_literal, num, walk
from misstep.maths.units import UNIT, unit_of
from misstep.maths.values import samples, variables


class Written(NamedTuple):
    """An option as it was read, and its plain text."""

    answer: Answer
    text: str


Form: TypeAlias = Callable[[Written], bool]


def _expressions(answer: Answer) -> list[Expr]:
    match answer:
        case Quantity(expr) | Relation((Var(), expr), ("=",)):
            return [expr]
        case Several(items):
            return [expr for item in items for expr in _expressions(item)]
    return []


def _each(test: Callable[[Expr], bool]) -> Form:
    return lambda option: all(map(test, _expressions(option.answer)))


def _is_simplest(option: Written) -> bool:
    if isinstance(option.answer, Ratio) and all(map(is_literal, option.answer.parts)):
        whole = [int(p.value) for p in option.answer.parts if isinstance(p, Num) and not p.places]
        return len(whole) == len(option.answer.parts) and math.gcd(*whole) == 1
    return _each(shapes.is_simplified)(option)


def _is_mixed(expr: Expr) -> bool:
    match unsigned(expr):
        case Op("mixed", (_, Num(top), Num(bottom))):
            return top < bottom
    return False


def _is_prime_product(expr: Expr) -> bool:
    return all(isinstance(base, Num) and is_prime(base.value) for base in shapes.bases(expr))


def _uses_indices(expr: Expr) -> bool:
    bases = shapes.bases(expr)
    return len(set(bases)) == len(bases) and _has(expr, "^")


def _has(expr: Expr, op: str) -> bool:
    return any(isinstance(node, Op) and node.op == op for _, node in walk(expr))


def _has_rational_denominator(expr: Expr) -> bool:
    return not any(
        isinstance(node, Op) and node.op == "/" and _has(node.args[1], "root")
        for _, node in walk(expr)
    )


def _is_exact(expr: Expr) -> bool:
    return not any(isinstance(n, Num) and n.places > 0 and not n.recurring for _, n in walk(expr))


def _is_solved(option: Written) -> bool:
    """Whether each relation has a letter alone on one side, and on no other."""

    def is_subject(side: Expr, relation: Relation) -> bool:
        letter = side.args[0] if isinstance(side, Op) and side.op == "abs" else side
        return (
            isinstance(letter, Var)
            and sum(letter.name in variables(s) for s in relation.sides) == 1
        )

    return all(any(is_subject(side, r) for side in r.sides) for r in relations(option.answer))


def _ratio_part_is_one(index: int) -> Form:
    return lambda o: not isinstance(o.answer, Ratio) or o.answer.parts[index] == num(1)


def _clock_has_suffix(wanted: bool) -> Form:
    return lambda o: not isinstance(o.answer, Clock) or bool(o.answer.suffix) == wanted


def _as(name: str) -> str:
    """Asks for a kind of number, and offers no other: "as a decimal", not "as a decimal or..."."""
    return (
        rf"(?:\b(?:as|to|into|in) (?:an? |its |the )?(?:single |equivalent |simplified )?"
        rf"(?:{name})s?"
        rf"(?! (?:place|point|of (?:the|a) (?:way|second)))|\b(?:{name}) (?:form|equivalent)"
        rf"|\b(?:which|what) (?:{name}) is (?:equal|equivalent|the same))\b(?!,? or )"
    )


_SIMPLEST = (
    r"simplest|lowest terms|simplif(?:y|ied|ication)|as simply as|"
    r"\breduced? (?:the|this|form|\d+/)|"
    r"cancel (?:down|fully)|collect\w* (?:the )?like terms|combin\w* like terms|"
    r"algebraic (?:convention|notation)|using algebra\b"
)
_STEP = r"\b(?:do|done|out) (?:first|second|third|next|last)\b"
_FACTORISE = (
    r"factori[sz](?:e|ed|ation)\b|\bfactored\b|(?:^|[.:\n] ?)(?:fully |completely )?factor\b"
)

_FORMS: list[tuple[str, Form]] = [
    (_SIMPLEST, _is_simplest),
    (_as("mixed (?:number|fraction|numeral)") + r"|wh\w+ mixed number", _each(_is_mixed)),
    (
        _as("(?:improper|top[- ]heavy) fraction") + r"|(?:wh\w+|is an) improper fraction",
        _each(lambda e: operator(e) == "/"),
    ),
    (_as("fraction"), _each(lambda e: operator(e) in ("/", "mixed"))),
    (_as("decimal(?: number)?|ordinary number"), _each(lambda e: isinstance(unsigned(e), Num))),
    (_as("percent(?:age)?"), _each(lambda e: operator(e) == "%")),
    (
        r"\b(?:in|to|into|using) (?:standard (?:index )?form|scientific notation)",
        _each(shapes.is_standard_form),
    ),
    (r"\b(?:in|to) standard (?:form|notation)", _each(lambda e: isinstance(unsigned(e), Num))),
    (
        r"\bexpand\b|\bexpansion|multiply out|remove the (?:brackets|parenth)",
        _each(shapes.is_expanded),
    ),
    (_FACTORISE, _each(shapes.is_product)),
    (
        r"product of (?:its )?prime|prime factor(?:i[sz]ation| decomposition)",
        _each(_is_prime_product),
    ),
    (
        r"(?:in|using) (?:index|exponent(?:ial)?) (?:form|notation)|using (?:indices|exponents)",
        _each(_uses_indices),
    ),
    (
        r"as a (?:single )?power|single (?:power|exponent|index)",
        _each(lambda e: operator(e) == "^"),
    ),
    (r"rationali[sz]e", _each(_has_rational_denominator)),
    (
        r"\bexact (?:value|answer|form)|in terms of π|surd form|as a surd|recurring",
        _each(_is_exact),
    ),
    (r"form 1 ?: ?[a-z]\b", _ratio_part_is_one(0)),
    (r"form [a-z] ?: ?1\b", _ratio_part_is_one(-1)),
    (r"(?:^|[.:\n] ?)solve\b(?!.{0,200}\bstep)|the subject|form y = ", _is_solved),
    (r"\bin (?:words|word form)", lambda o: not re.search(r"\d", o.text)),
    (r"\b(?:in|using) (?:figures|digits|numerals)", lambda o: bool(re.search(r"\d", o.text))),
    (r"\b(?:in|to|using) (?:the )?24[- ]hour", _clock_has_suffix(False)),
    (r"\b(?:in|to|using) (?:the )?12[- ]hour", _clock_has_suffix(True)),
    (
        r"which (?:of \w+ (?:following )?)?calculation",
        _each(lambda e: not isinstance(unsigned(e), Num)),
    ),
]
_COMPILED = [(re.compile(pattern), form) for pattern, form in _FORMS]

_INSTRUCTION = re.compile(
    r"(?:^|, |then |and |fully )(?:write|give|express|convert|change|simplify|reduce|round|expand|"
    r"factori?[sz]?e?|find|work|calculate|compute|evaluate|solve|leave|state|rewrite|make|multiply|"
    r"add|subtract|divide|rationali[sz]e|select|choose|put|show|use|cancel|collect|combine|rename|"
    r"rearrange|determine|turn|what|which|how)\b|your answer"
)
_WAIVED = re.compile(
    r"(?:\bnot|n't|\bno need|\bwithout)(?: \w+){0,4} (?:simplif|reduc|cancel|round|expand|factori)"
    r"[^.?\n]*|\bor (?:as )?(?:an? )?(?:decimal|fraction|percent\w*|mixed number|improper fraction)"
)
_ACCURACY = re.compile(
    r"decimal places?|\bd\.? ?p\b|significant|\bs\.? ?f\b|\bsig\.? fig|the nearest"
)
_STATED_UNIT = re.compile(
    rf"(?:\b(?:in|into|to|how many) |□ ?)({UNIT.pattern})(?!,? (?:or|and) )", re.IGNORECASE
)


def forms_asked(question: str, key: Written) -> list[Form]:
    """The forms that `question`, a stem in plain text, requires of an answer."""
    sentences = re.split(r"(?<=[.?!])\s+|\n", question.lower())
    text = _WAIVED.sub("or ", "\n".join(s for s in sentences if not _is_narrative(s)))
    forms = [form for pattern, form in _COMPILED if pattern.search(text)]
    forms += _forms_set_by_key(text, key)
    return [form for form in forms if form(key)]


def _is_narrative(sentence: str) -> bool:
    """Whether it asks for nothing, as in "Mia wrote it as a fraction"."""
    return sentence.endswith(".") and not _INSTRUCTION.search(sentence)


def _forms_set_by_key(text: str, key: Written) -> Iterator[Form]:
    expr = next(iter(_expressions(key.answer)), None)
    if expr is None:
        return
    if re.search(_FACTORISE, text) and re.search("fully|complete", text):
        count = shapes.bracket_count(expr)
        yield _each(lambda e: shapes.bracket_count(e) >= max(count, 0))
    if re.search(_STEP, text) and not is_literal(expr):
        yield _each(lambda e: _numbers(e) == _numbers(expr))
    number = unsigned(expr)
    if _ACCURACY.search(text) and "estimat" not in text and isinstance(number, Num):
        yield _each(lambda e: _has_places(unsigned(e), number))
    if (match := re.search(r"denominator (?:of |is )?(\d{1,9})\b", text)) and not variables(expr):
        bottom = num(match[1])
        yield _each(lambda e: operator(e) == "/" and shapes.parts(e, "/")[-1] == bottom)
    stated = {unit.symbol for m in _STATED_UNIT.finditer(text) if (unit := unit_of(m[1]))}
    if stated and isinstance(key.answer, Quantity) and key.answer.unit in {*stated, ""}:
        yield _in_units({key.answer.unit} if key.answer.unit else stated, expr)


def _numbers(expr: Expr) -> set[Expr]:
    return {node for _, node in walk(expr) if isinstance(node, Num)}


def _has_places(expr: Expr, model: Num) -> bool:
    """A fraction with the key's exact value gets the benefit of the doubt."""
    if isinstance(expr, Num):
        return (expr.places, expr.recurring) == (model.places, model.recurring)
    return samples(expr)[0] == model.value


def _in_units(units: set[str], key: Expr) -> Form:
    """An answer with no unit passes, and so does one with the key's own number."""

    def passes(option: Written) -> bool:
        answer = option.answer
        if any(samples(expr) == samples(key) for expr in _expressions(answer)):
            return True
        if isinstance(answer, Quantity):
            return answer.unit in units or not unit_of(answer.unit)
        return not isinstance(answer, Several)

    return passes
