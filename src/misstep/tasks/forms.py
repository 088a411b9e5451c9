"""The forms that an answer can be required to have. One with the right value may break them."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Clock,
    Expr,
    Num,
    Op,
    Quantity,
    Ratio,
    Relation,
    Several,
    Var,
    equivalent,
    is_literal,
    num,
    shapes,
    unit_of,
    variables,
    walk,
)
from misstep.maths.integers import is_prime
from misstep.maths.shapes import has_operator, numerals, operator, unsigned
from misstep.maths.solving import relations
from misstep.maths.values import samples

FormName: TypeAlias = Literal[
    "simplest", "mixed", "improper", "fraction", "decimal", "percentage", "standard",
    "expanded", "factorised", "fully_factorised", "prime_product", "index", "single_power",
    "rational_denominator", "exact", "one_to_n", "n_to_one", "solved", "words", "figures",
    "24_hour", "12_hour", "calculation", "step", "accuracy", "denominator", "unit",
    "completed_square",
]  # fmt: skip


@dataclass(frozen=True)
class Form:
    """A required way of writing the answer. `detail` is the denominator, or the unit's symbol."""

    name: FormName
    detail: str = ""

    def holds(self, option: Answer, right: Answer | None = None, text: str = "") -> bool:
        """Whether `option`, typed as `text`, has this form.

        An accuracy, a step and a full factorisation are measured against the `right` answer.
        """
        own, model = expressions(option), next(iter(expressions(right or option)), None)
        if self.name in _OF_EXPRESSIONS and not isinstance(option, Ratio):
            return all(map(_OF_EXPRESSIONS[self.name], own))
        match self.name, option:
            case "simplest", Ratio(parts) if all(map(is_literal, parts)):
                whole = [int(p.value) for p in parts if isinstance(p, Num) and not p.places]
                return len(whole) == len(parts) and math.gcd(*whole) == 1
            case "one_to_n" | "n_to_one", Ratio(parts):
                return parts[0 if self.name == "one_to_n" else -1] == num(1)
            case "12_hour" | "24_hour", Clock(suffix=suffix):
                return bool(suffix) == (self.name == "12_hour")
            case "words" | "figures", _ if text:
                return bool(re.search(r"\d", text)) == (self.name == "figures")
            case "solved", _:
                return all(map(_has_a_subject, relations(option)))
            case "denominator", _:
                bottom = num(self.detail)
                return all(operator(e) == "/" and shapes.parts(e, "/")[-1] == bottom for e in own)
            case "unit", _ if not any(samples(e) == samples(model or e) for e in own):
                unit = option.unit if isinstance(option, Quantity) else ""
                is_other = bool(unit_of(unit)) and unit != self.detail
                return not (is_other or isinstance(option, Several))
        like = _BESIDE_THE_ANSWER.get(self.name)
        return not (like and model) or all(like(expr, model) for expr in own)

    @property
    def wanted(self) -> str:
        """The words that follow "it is not"."""
        return _WANTED[self.name].format(self.detail)


def expressions(answer: Answer) -> list[Expr]:
    """The numbers or expressions that it gives, less any units or `x =`."""
    match answer:
        case Quantity(expr) | Relation((Var() | Op("call"), expr), ("=",)):
            return [expr]
        case Several(items):
            return [expr for item in items for expr in expressions(item)]
    return []


def _is_mixed(expr: Expr) -> bool:
    match unsigned(expr):
        case Op("mixed", (_, Num(top), Num(bottom))):
            return top < bottom
    return False


def _uses_indices(expr: Expr) -> bool:
    bases = shapes.bases(expr)
    return len(set(bases)) == len(bases) and has_operator(expr, "^")


def _has_rational_denominator(expr: Expr) -> bool:
    bottoms = (n.args[1] for _, n in walk(expr) if isinstance(n, Op) and n.op == "/")
    return not any(has_operator(bottom, "root") for bottom in bottoms)


def _has_a_subject(relation: Relation) -> bool:
    """Whether a letter is alone on one side, and on no other."""
    sides = [s.args[0] if isinstance(s, Op) and s.op == "abs" else s for s in relation.sides]
    return any(
        isinstance(side, Var) and sum(side.name in variables(s) for s in sides) == 1
        for side in sides
    )


def _has_places(expr: Expr, model: Expr) -> bool:
    """A fraction with the right answer's exact value gets the benefit of the doubt."""
    expr, model = unsigned(expr), unsigned(model)
    if not isinstance(model, Num):
        return True
    if isinstance(expr, Num):
        return (expr.places, expr.recurring) == (model.places, model.recurring)
    return samples(expr)[0] == model.value


def _is_exact(expr: Expr, model: Expr) -> bool:
    """1.25π is as exact as 5π/4, and 3.927 is not."""
    ends = any(n.places > 0 and not n.recurring for n in numerals(expr))
    return not ends or equivalent(expr, model)


_OF_EXPRESSIONS: dict[FormName, Callable[[Expr], bool]] = {
    "simplest": shapes.is_simplified,
    "mixed": _is_mixed,
    "improper": lambda e: operator(e) == "/",
    "fraction": lambda e: operator(e) in ("/", "mixed"),
    "decimal": lambda e: isinstance(unsigned(e), Num),
    "percentage": lambda e: operator(e) == "%",
    "standard": shapes.is_standard_form,
    "expanded": shapes.is_expanded,
    "factorised": shapes.is_product,
    "completed_square": lambda e: sum(isinstance(node, Var) for _, node in walk(e)) == 1,
    "prime_product": lambda e: all(
        isinstance(base, Num) and is_prime(base.value) for base in shapes.bases(e)
    ),
    "index": _uses_indices,
    "single_power": lambda e: operator(e) == "^",
    "rational_denominator": _has_rational_denominator,
    "calculation": lambda e: not isinstance(unsigned(e), Num),
}
_BESIDE_THE_ANSWER: dict[FormName, Callable[[Expr, Expr], bool]] = {
    "fully_factorised": lambda e, right: (
        shapes.bracket_count(e) >= max(shapes.bracket_count(right), 0)
    ),
    "step": lambda e, right: is_literal(right) or numerals(e) == numerals(right),
    "accuracy": _has_places,
    "exact": _is_exact,
}
_WANTED: dict[FormName, str] = {
    "simplest": "in its simplest form",
    "mixed": "a mixed number",
    "improper": "an improper fraction",
    "fraction": "a fraction",
    "decimal": "written out as an ordinary number or decimal",
    "percentage": "a percentage",
    "standard": "in standard form",
    "expanded": "expanded",
    "factorised": "factorised",
    "fully_factorised": "fully factorised",
    "completed_square": "in completed square form",
    "prime_product": "a product of primes",
    "index": "in index form",
    "single_power": "a single power",
    "rational_denominator": "rationalised",
    "exact": "exact",
    "one_to_n": "in the form 1 : n",
    "n_to_one": "in the form n : 1",
    "solved": "solved for one letter",
    "words": "in words",
    "figures": "in figures",
    "24_hour": "in 24-hour time",
    "12_hour": "in 12-hour time",
    "calculation": "a calculation",
    "step": "the step that is asked for",
    "accuracy": "to the accuracy that is asked for",
    "denominator": "a fraction with denominator {}",
    "unit": "in {}",
}
