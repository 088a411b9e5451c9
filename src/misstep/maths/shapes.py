"""How far an expression has been simplified, expanded or factorised."""

import math
from contextlib import suppress
from fractions import Fraction

from misstep.maths.polynomial import Polynomial
from misstep.maths.solving import roots
from misstep.maths.tree import Expr, MathsError, Num, Op, Var, is_literal, unbracketed, walk
from misstep.maths.values import close, samples, value_of, variables


def unsigned(expr: Expr) -> Expr:
    while isinstance(expr, Op) and expr.op in ("neg", "()"):
        expr = expr.args[0]
    return expr


def operator(expr: Expr) -> str:
    """The outermost operator, signs and brackets aside; empty for a number or a letter."""
    inner = unsigned(expr)
    return inner.op if isinstance(inner, Op) else ""


def has_operator(expr: Expr, op: str) -> bool:
    """Whether it is used anywhere in the expression."""
    return isinstance(expr, Op) and (expr.op == op or any(has_operator(a, op) for a in expr.args))


def numerals(expr: Expr) -> set[Num]:
    return {node for _, node in walk(expr) if isinstance(node, Num)}


def parts(expr: Expr, *ops: str) -> list[Expr]:
    """The operands of a chain of `ops`, without their signs."""
    inner = unsigned(expr)
    if isinstance(inner, Op) and inner.op in ops:
        return [part for arg in inner.args for part in parts(arg, *ops)]
    return [inner]


def base_and_power(expr: Expr) -> tuple[Expr, int]:
    match expr:
        case Op("^", (base, Num(power, 0))):
            return unbracketed(base), int(power)
    return expr, 1


def bases(expr: Expr) -> list[Expr]:
    """The factors of a product, without their powers."""
    return [base_and_power(factor)[0] for factor in parts(expr, "*", "·")]


def is_standard_form(expr: Expr) -> bool:
    match expr:
        case Op("*", (size, Op("^", (Num(base), power)))) if base == 10:
            digits, index = unsigned(size), unsigned(power)
            is_whole = isinstance(index, Num) and not index.places
            return isinstance(digits, Num) and 1 <= digits.value < 10 and is_whole
    return False


def is_expanded(expr: Expr) -> bool:
    factors = (base for term in parts(expr, "+", "-") for base in bases(term))
    return not any(operator(factor) in ("+", "-") for factor in factors)


def is_product(expr: Expr) -> bool:
    return operator(expr) in ("*", "·", "^")


def bracket_count(expr: Expr) -> int:
    """How many of its factors are sums, or -1 if one of them still has a common factor."""
    count = 0
    for base, power in map(base_and_power, parts(expr, "*", "·")):
        if operator(base) in ("+", "-"):
            with suppress(MathsError):
                if _common_factor(Polynomial.of(base)):
                    return -1
            count += power
    return count


def is_simplified(expr: Expr) -> bool:
    """Whether nothing is left to cancel, collect or work out. Brackets may stay."""
    return is_standard_form(expr) or not any(_has_work_left(node) for _, node in walk(expr))


def _has_work_left(node: Expr) -> bool:
    match node:
        case Op("mixed", (_, Num(top), Num(bottom))):
            return top >= bottom or math.gcd(int(top), int(bottom)) > 1
        case Op("/", (top, bottom)):
            return _cancels(unsigned(top), unsigned(bottom))
        case Op("+" | "-"):
            return _has_like_terms(parts(node, "+", "-"))
        case Op("*" | "·" | "÷"):
            return _is_untidy_product(parts(node, "*", "·", "÷"), has_sign=node.op != "·")
        case Op("root", (Num(size, 0), Num(degree, 0))) if 1 < degree < 10:
            return any(size % factor**degree == 0 for factor in range(2, 32))
        case Op("^", (base, power)):
            return operator(base) in ("^", "·") or (not variables(power) and not is_literal(power))
    return False


def _is_untidy_product(factors: list[Expr], has_sign: bool) -> bool:
    """Whether it is like 2 × 3a, a × a, 0a, a × b or a3. `has_sign` is false for 3a."""
    simple = [base_and_power(f)[0] for f in factors if operator(f) not in ("+", "-")]
    numbers = [factor for factor in factors if is_literal(factor)]
    is_misplaced = bool(numbers) and (has_sign or factors[0] != numbers[0])
    return (
        len(numbers) > 1
        or len(set(simple)) < len(simple)
        or Num(Fraction(0)) in numbers
        or (has_sign and all(isinstance(base, Var) for base in simple))
        or (is_misplaced and any(isinstance(base, Var) for base in simple))
    )


def _has_like_terms(terms: list[Expr]) -> bool:
    """Two terms are alike if they differ only in the number in front."""
    kinds = []
    for term in terms:
        if term == Num(Fraction(0)):
            return True
        factors = [factor for factor in parts(term, "*", "·") if not is_literal(factor)]
        kinds.append(frozenset(factors))
    return len(set(kinds)) < len(kinds)


def _cancels(top: Expr, bottom: Expr) -> bool:
    if any(isinstance(p, Num) and p.value.denominator > 1 for p in (top, bottom)):
        return True
    if samples(bottom)[0] == 1 or "/" in (operator(top), operator(bottom)):
        return True
    with suppress(MathsError):
        above, below = Polynomial.of(top), Polynomial.of(bottom)
        if _common_factor(above, below):
            return True
        if len(above.variables) == 1 and above.variables == below.variables:
            (letter,) = above.variables
            return any(close(value_of(top, {letter: r}), 0.0) for r in roots(bottom, letter))
    return False


def _common_factor(*polynomials: Polynomial) -> bool:
    """Whether a whole number or a letter divides every term."""
    terms = [term for polynomial in polynomials for term in polynomial.terms.items()]
    if not terms or any(size.denominator > 1 for _, size in terms):
        return False
    letters = set.intersection(*({name for name, _ in monomial} for monomial, _ in terms))
    return bool(letters) or math.gcd(*(int(size) for _, size in terms)) > 1
