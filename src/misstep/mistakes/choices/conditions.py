"""Choosing by the wrong test. Each mistake yields the condition that the student uses instead, and
the engine finds an option like the key that meets that one and fails the right one."""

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
from misstep.mistakes.rules import Example, mistake
from misstep.tasks import Slip
from misstep.tasks.measuring import expr_of, line_of, size_of, unit_in
from misstep.tasks.select import Clause, Select

_Instead = Callable[[Clause], Iterable[Clause]]


def _misjudged(task: Select, instead: _Instead) -> Iterator[Slip]:
    """The condition with one of its clauses replaced."""
    for at, group in enumerate(task.needs):
        for place, clause in enumerate(group):
            for other in instead(clause):
                changed = (*group[:place], other, *group[place + 1 :])
                needs = (*task.needs[:at], changed, *task.needs[at + 1 :])
                yield Slip(rest=replace(task, needs=needs), variant=clause.test)


def _confusion(
    name: str, instead: _Instead, misconception: str, feedback: str, prior: float, example: Example
) -> None:
    @mistake(misconception, feedback, id=f"conditions.{name}", prior=prior, example=example)
    def run(task: Select) -> Iterator[Slip]:
        return _misjudged(task, instead)


def _as(**tests: str) -> _Instead:
    """Each named test is taken for another, with the same arguments."""
    return lambda clause: [replace(clause, test=t) for t in tests.get(clause.test, "").split()]


def _for(test: str, other: str, *args: int, measure: str = "") -> _Instead:
    numbers = tuple(Quantity(num(arg)) for arg in args)
    return lambda c: [replace(c, test=other, args=numbers, measure=measure)] * (c.test == test)


def _like(value: Fraction | float, model: Answer) -> Quantity:
    return Quantity(num(Fraction(value)), unit_in(model))


def _by_last_digit(clause: Clause) -> Iterator[Clause]:
    if clause.test == "multiple" and not clause.measure and size_of(clause.args[0]) < 10:
        yield replace(clause, test="equal", measure="last_digit")


def _by_a_factor(clause: Clause) -> Iterator[Clause]:
    if clause.test == "multiple" and (whole := size_of(clause.args[0])) > 3:
        for factor in [k for k in (5, 3, 2) if whole % k == 0 and k < whole][:1]:
            yield replace(clause, args=(Quantity(num(factor)),))


def _at_the_boundary(clause: Clause) -> Iterator[Clause]:
    ends = {"acute": (90,), "obtuse": (90, 180), "reflex": (180, 360), "positive": (0,)}
    if clause.test in ("greater", "less", "between"):
        yield from (replace(clause, test="equal", args=(arg,)) for arg in clause.args)
    for end in ends.get(clause.test, ()):
        yield replace(clause, test="equal", args=(Quantity(num(end)),))
    match clause.test, clause.args:
        case "satisfies", (Relation(_, signs) as statement,) if set(signs) & set("<>"):
            loose = tuple(sign.translate(str.maketrans("<>", "≤≥")) for sign in signs)
            yield replace(clause, args=(replace(statement, signs=loose),))


def _the_other_way(clause: Clause) -> Iterator[Clause]:
    yield from _as(greater="less", less="greater", at_least="less", at_most="greater")(clause)
    yield from _as(ascending="descending", descending="ascending")(clause)
    match clause.test, clause.args:
        case "satisfies", (Relation(_, (sign,)) as statement,) if sign != "=":
            yield replace(clause, args=(replace(statement, signs=(sign.translate(TURNED),)),))


def _without_its_sign(clause: Clause) -> Iterator[Clause]:
    is_size = clause.test in ("greater", "less", "between") and not clause.measure
    if is_size and any(size_of(arg) < 0 for arg in clause.args):
        sizes = tuple(_like(abs(Fraction(size_of(arg))), arg) for arg in clause.args)
        yield replace(clause, args=sizes, measure="absolute")


def _in_its_letters(change: Callable[[list[str]], dict[str, Expr]]) -> _Instead:
    def instead(clause: Clause) -> Iterator[Clause]:
        match clause.test, clause.args:
            case "satisfies", (Relation(sides) as statement,):
                if values := change(sorted(unknowns(statement))):
                    sides = tuple(substitute(side, values) for side in sides)
                    yield replace(clause, args=(replace(statement, sides=sides),))

    return instead


def _swapped(clause: Clause) -> Iterator[Clause]:
    yield from _in_its_letters(
        lambda ls: {ls[0]: Var(ls[1]), ls[1]: Var(ls[0])} if len(ls) == 2 else {}
    )(clause)
    match clause.test, clause.args:
        case "solved_by", (Point(coords),):
            yield replace(clause, args=(Point(coords[::-1]),))


def _rounded_one_way(clause: Clause) -> Iterator[Clause]:
    if clause.test == "rounds":
        result = clause.args[0]
        value, step = size_of(result), size_of(clause.args[1], unit_in(result))
        for end in (value + step, value - step):
            ends = sorted((value, end))
            yield replace(clause, test="between", args=tuple(_like(e, result) for e in ends))


def _next_column(clause: Clause) -> Iterator[Clause]:
    if clause.test == "digit":
        place = Fraction(size_of(clause.args[1]))
        for other in dict.fromkeys((1 / place, place * 10, place / 10)):
            yield replace(clause, args=(clause.args[0], Quantity(num(other))))


def _same_intercept(clause: Clause) -> Iterator[Clause]:
    if clause.test in ("parallel", "perpendicular"):
        _, b, c = line_of(clause.args[0])
        yield replace(clause, test="equal", args=(Quantity(num(-c / b)),), measure="intercept")


def _half_turned(clause: Clause) -> Iterator[Clause]:
    if clause.test in ("parallel", "perpendicular"):
        a, b, _ = line_of(clause.args[0])
        for gradient in (a / b, -b / a):
            yield replace(clause, test="equal", args=(Quantity(num(gradient)),), measure="gradient")


def _reversed_ratio(clause: Clause) -> Iterator[Clause]:
    match clause.test, clause.args:
        case "equivalent", (Ratio(parts),):
            yield replace(clause, args=(Ratio(parts[::-1]),))


def _multiple_of_the_step(clause: Clause) -> Iterator[Clause]:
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


def _other_dimension(clause: Clause) -> Iterator[Clause]:
    units = [(Words(unit),) for unit in ("metre", "square metre", "litre")]
    if clause.test == "unit_like" and clause.args in units:
        yield from (replace(clause, args=unit) for unit in units if unit != clause.args)


def _roots_as_written(clause: Clause) -> Iterator[Clause]:
    match clause.test, clause.args:
        case "solved_by", (Point((x, y)),) if y == num(0):
            yield replace(clause, args=(Point((-x, y)),))


def _other_count(clause: Clause) -> Iterator[Clause]:
    if (clause.test, clause.measure) == ("equal", "solutions") and not clause.negated:
        counts = [(Quantity(num(count)),) for count in (2, 2, 1, 0)]
        yield from (replace(clause, args=count) for count in counts if count != clause.args)


def _other_measure(clause: Clause) -> Iterator[Clause]:
    rivals = {"sum": "product", "product": "sum", "mean": "median", "median": "mean"}
    rivals |= {"hcf": "lcm", "lcm": "hcf", "gradient": "intercept", "intercept": "gradient"}
    rivals |= {"faces": "vertices", "vertices": "faces", "edges": "vertices"}
    if other := rivals.get(clause.measure):
        yield replace(clause, measure=other)


_confusion(
    "factor_for_multiple",
    _as(multiple="factor", factor="multiple"),
    "Mixes up factors and multiples",
    "A factor divides into a number. A multiple is in that number's times table.",
    0.6,
    ("Which of these is a multiple of 8?", "24", "4"),
)
_confusion(
    "by_last_digit",
    _by_last_digit,
    "Takes a number that ends in a digit to be a multiple of that digit",
    "The last digit can mislead you. Divide, and look for a remainder.",
    0.4,
    ("Which of these is a multiple of 7?", "35", "37"),
)
_confusion(
    "by_a_factor",
    _by_a_factor,
    "Tests divisibility with only one factor of the divisor",
    "Dividing by a smaller factor is not enough. Divide by the number itself.",
    0.35,
    ("Which number is divisible by 9?", "54", "51"),
)
_confusion(
    "odd_for_prime",
    lambda clause: 2 * [*_as(prime="odd")(clause)],
    "Believes that odd numbers and prime numbers are the same",
    "A prime has exactly two factors. Try dividing by 3, 5 and 7. The number 1 is not prime.",
    0.55,
    ("Which of these numbers is prime?", "23", "21"),
)
_confusion(
    "double_for_square",
    lambda c: [*_for("square", "even")(c), *_for("cube", "multiple", 3)(c)],
    "Multiplies by the power, in place of multiplying a number by itself",
    "A square is a number times itself. A cube is a number times itself, and times itself again.",
    0.45,
    ("Which of these is a square number?", "49", "48"),
)
_confusion(
    "other_kind",
    _as(
        square="cube triangular",
        cube="square",
        triangular="square",
        composite="prime",
        odd="even",
        even="odd",
        acute="obtuse reflex",
        obtuse="acute reflex",
        reflex="obtuse acute",
        rational="irrational",
        irrational="rational",
        improper="proper",
        proper="improper",
        recurring="terminating",
        terminating="recurring",
        parallel="perpendicular",
        perpendicular="parallel",
        power="multiple",
    ),
    "Mixes up two related terms",
    "Check what the word in the question means, and test your answer against that.",
    0.45,
    ("Which of these angles is obtuse?", "105°", "85°"),
)
_confusion(
    "boundary",
    _at_the_boundary,
    "Counts the boundary value, which is left out",
    "The value at the boundary does not count here. It has to be strictly beyond it.",
    0.55,
    ("Which value of p satisfies p > 11?", "13", "11"),
)
_confusion(
    "other_way",
    _the_other_way,
    "Reads the comparison the wrong way round",
    "Check which has to be the larger, then test your answer.",
    0.45,
    ("Ivy says 9 is less than 4. Raj says 6 is even. Who is right?", "Both Ivy and Raj"),
)
_confusion(
    "ignores_sign",
    _without_its_sign,
    "Compares negative numbers by their digits, ignoring the sign",
    "Mark the numbers on a number line. Further to the left means smaller.",
    0.55,
    ("Which number is less than -6?", "-8", "-5"),
)
_confusion(
    "wrong_sign",
    _in_its_letters(lambda letters: {letters[-1]: -Var(letters[-1])} if letters else {}),
    "Makes a sign error when testing a value",
    "Substitute the value with its sign, and work out both sides.",
    0.4,
    ("Which is a solution of x^2 - 2x - 15 = 0?", "5", "3"),
)
_confusion(
    "swaps_coordinates",
    _swapped,
    "Puts each value in place of the other letter",
    "Match each value to its own letter. In a point, x comes first and y second.",
    0.55,
    ("Which point lies on the line y = 2x + 3?", "(1, 5)", "(5, 1)"),
)
_confusion(
    "rounds_one_way",
    _rounded_one_way,
    "Always rounds the same way, whatever the next digit is",
    "Look at the next digit: 5 or more rounds up, and 4 or less rounds down.",
    0.55,
    ("Which number rounds to 80 to the nearest ten?", "77", "74"),
)
_confusion(
    "next_column",
    _next_column,
    "Mixes up the columns of a number",
    "Name each column, working outwards from the ones.",
    0.55,
    ("Which number has a 6 in the tens place?", "462", "642"),
)
_confusion(
    "same_intercept",
    _same_intercept,
    "Compares the lines' intercepts in place of their gradients",
    "Only the gradient decides a line's direction. It is the number that multiplies x.",
    0.45,
    ("Which line is parallel to y = 5x + 2?", "y = 5x + 3", "y = 6x + 2"),
)
_confusion(
    "half_turned",
    _half_turned,
    "Takes the negative or the reciprocal of the gradient, where that is not the rule",
    "Parallel lines have equal gradients. Perpendicular gradients multiply to make -1.",
    0.45,
    ("Which line is parallel to y = 5x + 2?", "y = 5x - 3", "y = -5x - 3"),
)
_confusion(
    "reversed_ratio",
    _reversed_ratio,
    "Reads a ratio in the wrong order",
    "The parts of a ratio have to stay in the same order.",
    0.45,
    ("Which ratio is equivalent to 2 : 7?", "4 : 14", "14 : 4"),
)
_confusion(
    "multiple_of_the_step",
    _multiple_of_the_step,
    "Believes that the terms of a sequence are the multiples of its step",
    "The sequence does not start from 0. Take away the first term, then divide by the step.",
    0.5,
    ("Which number is in the sequence 2, 7, 12, 17, ...?", "47", "45"),
)
_confusion(
    "other_measure",
    _other_measure,
    "Tests a different quantity from the one that is named",
    "Check which quantity the question names, and work that one out for your answer.",
    0.45,
    ("Which line has a gradient of 3?", "y = 3x + 7", "y = 7x + 3"),
)
_confusion(
    "misjudges_count",
    _other_count,
    "Misjudges how many solutions an equation has",
    "Get the square on its own. It has two roots if positive, one if zero, and none if negative.",
    0.45,
    ("Which equation has no real solutions?", "x^2 + 9 = 0", "x^2 - 9 = 0"),
)
_confusion(
    "other_dimension",
    _other_dimension,
    "Mixes up the units of length, area and volume",
    "A length is in plain units, an area in square units and a volume in cubic units.",
    0.55,
    ("Which unit could be used for the area of a lawn?", "m^2", "cm"),
)
_confusion(
    "roots_as_written",
    _roots_as_written,
    "Gives the number in a bracket the same sign as the root",
    "A bracket such as (x + 3) is zero when x = -3. Put each root into your equation.",
    0.6,
    ("Which curve passes through (-5, 0)?", "y = (x + 5)(x - 2)", "y = (x - 5)(x + 2)"),
)


@mistake(
    "Checks only part of the condition",
    "Your answer has to pass every test in the question. Try each one in turn.",
    id="conditions.meets_only_part",
    prior=0.6,
    example=("Which number is a multiple of both 4 and 5?", "40", "36"),
)
def meets_only_part(task: Select) -> Iterator[Slip]:
    for at, group in enumerate(task.needs if len(task.needs) > 1 and not task.negated else ()):
        if group[0].test not in ("integer", "whole", "natural", "positive"):
            yield Slip(rest=replace(task, needs=task.needs[:at] + task.needs[at + 1 :]))


@mistake(
    "Picks one that has the property, when asked for one that does not",
    "You are asked for the one that does not fit. Test each option, and keep the one that fails.",
    id="conditions.overlooks_not",
    prior=0.6,
    example=("Which of these is not a factor of 18?", "4", "6"),
)
def overlooks_not(task: Select) -> Iterator[Slip]:
    if task.negated or (task.clauses and all(clause.negated for clause in task.clauses)):
        for variant in ("", "again", "thrice"):
            yield Slip(rest=replace(task, negated=not task.negated), variant=variant)
