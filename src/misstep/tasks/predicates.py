"""What a condition can ask of an option. Each raises MathsError where it does not apply."""

import math
from collections.abc import Callable
from fractions import Fraction

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Point,
    Polynomial,
    Quantity,
    Ratio,
    Relation,
    Sameness,
    Several,
    Unit,
    Var,
    equivalent,
    provably_differ,
    shapes,
    show,
    unit_of,
    walk,
)
from misstep.maths.differing import KINDRED
from misstep.maths.integers import is_whole
from misstep.maths.solving import assignments, holds, relations, roots, unknowns
from misstep.maths.tree import ZeroDivisorError
from misstep.maths.values import Value, close, value_of
from misstep.maths.views import components
from misstep.tasks.calculation import scientific
from misstep.tasks.function_predicates import OF_FUNCTIONS, coordinates
from misstep.tasks.measuring import (
    as_argument,
    expr_of,
    line_of,
    rule_of,
    size_of,
    unit_in,
    values_of,
)
from misstep.tasks.sorts import has_chance, is_of_sort
from misstep.tasks.value_predicates import OF_VALUES, Predicate, is_sequence

_SAME = Sameness("")
_METRIC = ("metre", "meter", "gram", "litre", "liter", "tonne", "hectare")
_QUADRANTS = {(1, 1): 1, (-1, 1): 2, (-1, -1): 3, (1, -1): 4}


def _is_factor(option: Answer, whole: Answer) -> bool:
    part, total = Polynomial.of(expr_of(option)), Polynomial.of(expr_of(whole))
    if len(part.terms) > 1:
        if len(part.variables) > 1 or len(zeros := roots(expr_of(option), *part.variables)) == 0:
            raise MathsError("Only a factor in one letter, with real roots, is tested.")
        return all(close(value_of(expr_of(whole), {part.variables[0]: z}), 0.0) for z in zeros)
    if not part or not all(map(is_whole, part.terms.values())):
        return False
    quotient = (total / part).terms.items()
    return all(is_whole(size) and all(n > 0 for _, n in monomial) for monomial, size in quotient)


def _is_rational(option: Answer) -> bool:
    value = value_of(expr_of(option))
    return isinstance(value, Fraction) or close(value, Fraction(value).limit_denominator(1000))


def _is_fraction(test: Callable[[Fraction, Fraction], bool]) -> Callable[[Answer], bool]:
    def passes(option: Answer) -> bool:
        match shapes.unsigned(expr_of(option)):
            case Op("/", (Num(top), Num(bottom))):
                return test(top, bottom)
        return False

    return passes


def _is_equivalent(option: Answer, other: Answer) -> bool:
    if isinstance(option, Several) and isinstance(other, Ratio):
        option = Ratio(tuple(map(expr_of, option.items)))
    if _SAME(other, option):
        return True
    if not provably_differ(other, option, _SAME):
        raise MathsError("They cannot be compared.")
    return False


def _is_term(option: Answer, sequence: Answer) -> bool:
    value, rule = value_of(expr_of(option)), rule_of(sequence)
    try:
        return any(n >= 1 and is_whole(n) for n in roots(rule - Fraction(value), "n"))
    except MathsError:
        terms = [value_of(rule, {"n": Fraction(n)}) for n in range(1, 60)]
        if not min(terms) <= value <= max(terms):
            raise
        return any(close(term, value) for term in terms)


def _named(values: Answer, statement: Relation) -> dict[str, Value]:
    """The value that a number, a point or `x = 2, y = 3` gives each letter of the statement."""
    letters = sorted(unknowns(statement))
    if isinstance(values, Point):
        letters = ["x", "y"] if set(letters) <= {"x", "y"} else letters
        return dict(zip(letters, map(value_of, values.coords), strict=False))
    if len(letters) > 1:
        return assignments(values) or dict(zip(letters, values_of(values), strict=False))
    if not letters or unknowns(values) - set(letters):
        raise MathsError("It gives no value to the statement's letter.")
    return {letters[0]: value_of(as_argument(values, *statement.sides))}


def _satisfies(values: Answer, statement: Answer) -> bool:
    if not isinstance(statement, Relation):
        raise MathsError("There is no statement to satisfy.")
    if shapes.operator(statement.sides[0]) == "call" and statement.signs == ("=",):
        if not isinstance(values, Point):
            raise MathsError("A function's rule is satisfied only by a point.")
        statement = Relation((Var("y"), statement.sides[1]))
    named = _named(values, statement)
    try:
        return holds(statement, named)
    except ZeroDivisorError:
        return False


def is_true(option: Answer) -> bool:
    """Whether a statement in symbols holds. An equation in letters must hold for all of them."""
    if not (statements := relations(option)):
        raise MathsError("It is not a statement.")
    return all(map(_is_true, statements))


def _is_true(statement: Relation) -> bool:
    sides = statement.sides
    if unknowns(statement):
        if set(statement.signs) - set("=≡") or any(isinstance(side, Var) for side in sides):
            raise MathsError("The statement depends on its letters.")
        return all(equivalent(sides[0], side, positive=True) for side in sides[1:])
    if len(set(statement.units) - {""}) > 1:
        units = [unit for name in statement.units if (unit := unit_of(name))]
        if len(units) < len(sides) or len({unit.dimension for unit in units}) > 1:
            raise MathsError("The sides are of different kinds.")
        sides = tuple(side * unit.size for side, unit in zip(sides, units, strict=True))
    if "≈" in statement.signs:
        raise MathsError("How near is near enough is not said.")
    return holds(Relation(sides, statement.signs), {})


def _is_related_fact(option: Answer, fact: Answer) -> bool:
    def numbers(answer: Answer) -> set[Expr]:
        sides = (side for relation in relations(answer) for side in relation.sides)
        return {node for side in sides for _, node in walk(side) if isinstance(node, Num)}

    return is_true(option) and numbers(option) == numbers(fact)


def _components(vector: Answer) -> list[Value]:
    return coordinates(Point(components(vector, 2)) if isinstance(vector, Quantity) else vector)


def _cross(option: Answer, other: Answer, turned: bool = False) -> Value:
    is_vector = not isinstance(option, Relation) and not isinstance(other, Relation)
    read = _components if is_vector else line_of
    (a, b, *_), (c, d, *_) = read(option), read(other)
    return a * c + b * d if turned else a * d - b * c


def _is_like_term(option: Answer, term: Answer) -> bool:
    return Polynomial.of(expr_of(option)).terms.keys() == Polynomial.of(expr_of(term)).terms.keys()


def _is_in_quadrant(option: Answer, quadrant: Answer) -> bool:
    x, y = ((c > 0) - (c < 0) for c in coordinates(option))
    return _QUADRANTS.get((x, y)) == value_of(expr_of(quadrant))


def _is_triangle(option: Answer, *known: Answer) -> bool:
    sides = values_of(Several((*known, *getattr(option, "items", [option]))), 3)
    return min(sides) > 0 and 2 * max(sides) < sum(sides)


def _is_right_angled(option: Answer) -> bool:
    a, b, c = sorted(values_of(option, 3))
    return a > 0 and close(a * a + b * b, c * c)


def _unit(option: Answer) -> Unit:
    name = show(option)
    if not (unit := unit_of(name) or unit_of(name.lower())):
        raise MathsError("It is no unit.")
    return unit


def _measures(option: Answer, like: Answer) -> bool:
    kinds = {_unit(option).dimension, _unit(like).dimension}
    return len(kinds) == 1 or any(kinds <= family for family in KINDRED)


def _is_sequence(kind: str) -> Callable[[Answer], bool]:
    """The option is a list of terms, or an nth term."""

    def passes(option: Answer) -> bool:
        if isinstance(option, Several):
            terms = values_of(option)
        else:
            rule = rule_of(option)
            terms = [value_of(rule, {"n": Fraction(n)}) for n in range(1, 7)]
        if len(terms) < (4 if kind == "quadratic" else 3) or float in map(type, terms):
            raise MathsError("There are too few terms to tell, or they are not exact.")
        return is_sequence(kind, [Fraction(term) for term in terms])

    return passes


def _is_alike(option: Answer) -> bool:
    if not isinstance(option, Several):
        raise MathsError("It is not a pair.")
    return all(_is_equivalent(item, option.items[0]) for item in option.items[1:])


def _is_in_proportion(option: Answer, *others: Answer) -> bool:
    """In any order, since the sides of a shape have none."""
    own, given = sorted(values_of(option, len(others))), sorted(size_of(o) for o in others)
    orders = (given, given[::-1]) if len(given) == 2 else (given,)
    return any(
        all(close(a * order[0], b * own[0]) for a, b in zip(own, order, strict=True))
        for order in orders
    )


def _is_weighted(option: Answer, first: Answer, second: Answer, total: Answer) -> bool:
    a, b = values_of(option, 2)
    unit = unit_in(total)
    return close(a * size_of(first, unit) + b * size_of(second, unit), size_of(total))


def _is_coterminal(option: Answer, angle: Answer) -> bool:
    """A number with no unit is in radians if it has π in it."""

    def turns(each: Answer) -> Value:
        is_radian = unit_in(each) != "°" and ("π" in show(each) or unit_in(each) == "rad")
        return value_of(expr_of(each)) / (math.tau if is_radian else 360)

    gap = float(turns(option) - turns(angle))
    return abs(gap - round(gap)) < 1e-9


def _is_subset(option: Answer, whole: Answer) -> bool:
    return set(values_of(option)) <= set(values_of(whole))


def _surrounds(option: Answer, inside: Answer) -> bool:
    low, high = sorted(values_of(option, 2))
    return low < value_of(expr_of(inside)) < high


OF_ITEMS: dict[str, Predicate] = {
    "factor": Predicate("a factor of {}", _is_factor),
    "rational": Predicate("rational", _is_rational),
    "irrational": Predicate("irrational", lambda option: not _is_rational(option)),
    "improper": Predicate("an improper fraction", _is_fraction(lambda top, under: top >= under)),
    "proper": Predicate("a proper fraction", _is_fraction(lambda top, under: top < under)),
    "unit_fraction": Predicate("a unit fraction", _is_fraction(lambda top, _: top == 1)),
    "mixed": Predicate("a mixed number", lambda o: shapes.operator(expr_of(o)) == "mixed"),
    "simplest": Predicate("in its simplest form", lambda o: shapes.is_simplified(expr_of(o))),
    "standard": Predicate("in standard form", lambda o: shapes.is_standard_form(expr_of(o))),
    "scaled": Predicate("a number times a power of 10", lambda o: bool(scientific(expr_of(o)))),
    "term": Predicate("a term of the sequence {}", _is_term),
    "like_term": Predicate("a like term of {}", _is_like_term),
}
"""Each takes the option and its arguments as written. A list must pass item by item."""

OF_WHOLES: dict[str, Predicate] = {
    "equivalent": Predicate("equivalent to {}", _is_equivalent),
    "satisfies": Predicate("a solution of {}", _satisfies),
    "solved_by": Predicate("satisfied by {}", lambda option, values: _satisfies(values, option)),
    "true": Predicate("true", is_true),
    "related_fact": Predicate("in the fact family of {}", _is_related_fact),
    "parallel": Predicate("parallel to {}", lambda a, b: _cross(a, b) == 0),
    "perpendicular": Predicate("perpendicular to {}", lambda a, b: _cross(a, b, True) == 0),
    **{
        f"{kind}_sequence": Predicate(f"a {kind} sequence", _is_sequence(kind))
        for kind in ("linear", "geometric", "quadratic", "fibonacci")
    },
    "quadrant": Predicate("in quadrant {}", _is_in_quadrant),
    "distant": Predicate(
        "{} units from {}",
        lambda o, gap, centre: close(
            math.dist(coordinates(o), coordinates(centre)), value_of(expr_of(gap))
        ),
    ),
    "triangle": Predicate("possible for the sides of a triangle", _is_triangle),
    "right_angled": Predicate("a Pythagorean triple", _is_right_angled),
    "ascending": Predicate("in ascending order", lambda o: values_of(o) == sorted(values_of(o))),
    "descending": Predicate(
        "in descending order", lambda o: values_of(o) == sorted(values_of(o), reverse=True)
    ),
    "alike": Predicate("a set of equivalent values", _is_alike),
    "proportional": Predicate("in proportion to {} and {}", _is_in_proportion),
    "weighted": Predicate("a number of {} and a number of {} that make {}", _is_weighted),
    "coterminal": Predicate("coterminal with {}", _is_coterminal),
    "sort": Predicate("{}", is_of_sort),
    "chance": Predicate("an event with probability {} on a dice with {} faces", has_chance),
    "has_factor": Predicate("divisible by {}", lambda option, part: _is_factor(part, option)),
    "subset": Predicate("a subset of {}", _is_subset),
    "surrounds": Predicate("either side of {}", _surrounds),
    "unit_like": Predicate("a unit of the same kind as {}", _measures),
    "metric": Predicate("metric", lambda o: any(m in _unit(o).singular for m in _METRIC)),
}
"""Each takes the whole option, be it a number, a list, a point or a statement."""

PREDICATES = OF_VALUES | OF_ITEMS | OF_WHOLES | OF_FUNCTIONS
