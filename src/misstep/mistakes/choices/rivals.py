"""For one clause of a condition, the clauses that students test in its place."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import (
    Answer,
    Expr,
    Point,
    Quantity,
    Ratio,
    Relation,
    Var,
    Words,
    num,
    substitute,
    variables,
)
from misstep.maths.solving import TURNED, unknowns
from misstep.tasks.clause import Clause
from misstep.tasks.measuring import expr_of, line_of, size_of, unit_in

Instead = Callable[[Clause], Iterable[Clause]]


def taken_as(**tests: str) -> Instead:
    """Each named test is taken for another, with the same arguments."""
    return lambda clause: [replace(clause, test=t) for t in tests.get(clause.test, "").split()]


def taken_for(test: str, other: str, *args: int, measure: str = "") -> Instead:
    numbers = tuple(Quantity(num(arg)) for arg in args)
    return lambda c: [replace(c, test=other, args=numbers, measure=measure)] * (c.test == test)


def _like(value: Fraction | float, model: Answer) -> Quantity:
    return Quantity(num(Fraction(value)), unit_in(model))


def by_last_digit(clause: Clause) -> Iterator[Clause]:
    if clause.test == "multiple" and not clause.measure and size_of(clause.args[0]) < 10:
        yield replace(clause, test="equal", measure="last_digit")


def by_a_factor(clause: Clause) -> Iterator[Clause]:
    if clause.test == "multiple" and (whole := size_of(clause.args[0])) > 3:
        for factor in [k for k in (5, 3, 2) if whole % k == 0 and k < whole][:1]:
            yield replace(clause, args=(Quantity(num(factor)),))


def at_the_boundary(clause: Clause) -> Iterator[Clause]:
    ends = {"acute": (90,), "obtuse": (90, 180), "reflex": (180, 360), "positive": (0,)}
    if clause.test in ("greater", "less", "between"):
        yield from (replace(clause, test="equal", args=(arg,)) for arg in clause.args)
    for end in ends.get(clause.test, ()):
        yield replace(clause, test="equal", args=(Quantity(num(end)),))
    match clause.test, clause.args:
        case "satisfies", (Relation(_, signs) as statement,) if set(signs) & set("<>"):
            loose = tuple(sign.translate(str.maketrans("<>", "≤≥")) for sign in signs)
            yield replace(clause, args=(replace(statement, signs=loose),))


def the_other_way(clause: Clause) -> Iterator[Clause]:
    yield from taken_as(greater="less", less="greater", at_least="less", at_most="greater")(clause)
    yield from taken_as(ascending="descending", descending="ascending")(clause)
    match clause.test, clause.args:
        case "satisfies", (Relation(_, (sign,)) as statement,) if sign != "=":
            yield replace(clause, args=(replace(statement, signs=(sign.translate(TURNED),)),))


def without_its_sign(clause: Clause) -> Iterator[Clause]:
    is_size = clause.test in ("greater", "less", "between") and not clause.measure
    if is_size and any(size_of(arg) < 0 for arg in clause.args):
        sizes = tuple(_like(abs(Fraction(size_of(arg))), arg) for arg in clause.args)
        yield replace(clause, args=sizes, measure="absolute")


def in_its_letters(change: Callable[[list[str]], dict[str, Expr]]) -> Instead:
    def instead(clause: Clause) -> Iterator[Clause]:
        match clause.test, clause.args:
            case "satisfies", (Relation(sides) as statement,):
                if values := change(sorted(unknowns(statement))):
                    sides = tuple(substitute(side, values) for side in sides)
                    yield replace(clause, args=(replace(statement, sides=sides),))

    return instead


def swapped(clause: Clause) -> Iterator[Clause]:
    yield from in_its_letters(
        lambda ls: {ls[0]: Var(ls[1]), ls[1]: Var(ls[0])} if len(ls) == 2 else {}
    )(clause)
    match clause.test, clause.args:
        case "solved_by", (Point(coords),):
            yield replace(clause, args=(Point(coords[::-1]),))


def rounded_one_way(clause: Clause) -> Iterator[Clause]:
    if clause.test == "rounds":
        result = clause.args[0]
        value, step = size_of(result), size_of(clause.args[1], unit_in(result))
        for end in (value + step, value - step):
            ends = sorted((value, end))
            yield replace(clause, test="between", args=tuple(_like(e, result) for e in ends))


def next_column(clause: Clause) -> Iterator[Clause]:
    if clause.test == "digit":
        place = Fraction(size_of(clause.args[1]))
        for other in dict.fromkeys((1 / place, place * 10, place / 10)):
            yield replace(clause, args=(clause.args[0], Quantity(num(other))))


def same_intercept(clause: Clause) -> Iterator[Clause]:
    if clause.test in ("parallel", "perpendicular"):
        _, b, c = line_of(clause.args[0])
        yield replace(clause, test="equal", args=(Quantity(num(-c / b)),), measure="intercept")


def half_turned(clause: Clause) -> Iterator[Clause]:
    if clause.test in ("parallel", "perpendicular"):
        a, b, _ = line_of(clause.args[0])
        for gradient in (a / b, -b / a):
            yield replace(clause, test="equal", args=(Quantity(num(gradient)),), measure="gradient")


def reversed_ratio(clause: Clause) -> Iterator[Clause]:
    match clause.test, clause.args:
        case "equivalent", (Ratio(parts),):
            yield replace(clause, args=(Ratio(parts[::-1]),))


def multiple_of_the_step(clause: Clause) -> Iterator[Clause]:
    if clause.test == "listed_term":
        a, b, c = map(size_of, clause.args[:3])
        if b - a == c - b:
            yield replace(
                clause, test="multiple", args=(_like(abs(Fraction(b - a)), clause.args[0]),)
            )
    elif clause.test == "term" and variables(rule := expr_of(clause.args[0])) == {"n"}:
        a, b, c = (size_of(Quantity(substitute(rule, {"n": n}))) for n in (1, 2, 3))
        if b - a == c - b:
            yield replace(clause, test="multiple", args=(Quantity(num(abs(Fraction(b - a)))),))


def other_dimension(clause: Clause) -> Iterator[Clause]:
    units = [(Words(unit),) for unit in ("metre", "square metre", "litre")]
    if clause.test == "unit_like" and clause.args in units:
        yield from (replace(clause, args=unit) for unit in units if unit != clause.args)


def roots_as_written(clause: Clause) -> Iterator[Clause]:
    match clause.test, clause.args:
        case "solved_by", (Point((x, y)),) if y == num(0):
            yield replace(clause, args=(Point((-x, y)),))


def other_count(clause: Clause) -> Iterator[Clause]:
    if (clause.test, clause.measure) == ("equal", "solutions") and not clause.negated:
        counts = [(Quantity(num(count)),) for count in (2, 2, 1, 0)]
        yield from (replace(clause, args=count) for count in counts if count != clause.args)


def any_common(clause: Clause) -> Iterator[Clause]:
    if clause.test == "equal" and clause.measure in ("hcf", "lcm"):
        yield replace(clause, test="multiple" if clause.measure == "hcf" else "factor")


def without_the_carry(clause: Clause) -> Iterator[Clause]:
    if (clause.test, clause.measure) == ("equal", "sum"):
        total = Fraction(size_of(clause.args[0]))
        if total in (1, 10, 100, 1000):
            yield replace(clause, args=(_like(total * Fraction(11, 10), clause.args[0]),))


def other_measure(clause: Clause) -> Iterator[Clause]:
    others = {"sum": "product", "product": "sum", "mean": "median", "median": "mean"}
    others |= {"hcf": "lcm", "lcm": "hcf", "gradient": "intercept", "intercept": "gradient"}
    others |= {"faces": "vertices", "vertices": "faces", "edges": "vertices"}
    if other := others.get(clause.measure):
        yield replace(clause, measure=other)
