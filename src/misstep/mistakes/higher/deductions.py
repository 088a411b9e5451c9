"""Mistakes in finding one thing from several facts."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice

from misstep import maths
from misstep.maths import Expr, MathsError, Op, Point, Relation, Var, show, variables, walk
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.deduce import Deduce, Follows
from misstep.tasks.terms import addends
from misstep.tasks.tidying import linear, tidy

_STEM = "If g(x) = kx^2 - 3 and g(2) = 17, what is the value of g(3)?"
_MOST = 4


def _values(task: Deduce, exprs: dict[Expr, str]) -> Iterator[Slip]:
    for expr, variant in islice(exprs.items(), 2 * _MOST):
        with suppress(MathsError, ArithmeticError):
            slip = task.giving(expr, task.cases[0], f"Gives {show(expr)}, from", variant)
            if isinstance(slip.answer, Fraction) != bool(task.keep):
                yield slip


@mistake(
    "Gives a value that was found on the way, and not the one that is asked for",
    "Read the question again once the letters are known, and work out what it asks for.",
    id="deductions.stops_early",
    prior=0.6,
    variants={"part": 0.75, "side": 0.4},
    example=(_STEM, "42", "5"),
)
def stops_early(task: Deduce) -> Iterator[Outcome]:
    found: dict[Expr, str] = dict.fromkeys(map(Var, task.cases[0]), "")
    for part in task.asks.args if isinstance(task.asks, Op) and not task.keep else ():
        found.setdefault(part, "part")
    for fact in task.facts if not task.keep else ():
        found |= {part: "side" for part in addends(fact.sides[0]) if part not in found}
    return _values(task, {expr: how for expr, how in found.items() if variables(expr)})


@mistake(
    "Loses a sign, or divides the wrong way round, in the last step",
    "Put your value back into the facts that are given. Each of them has to be true.",
    id="deductions.last_step",
    prior=0.4,
    variants={"inverted": 0.8},
    example=(_STEM, "42", "-42"),
)
def last_step(task: Deduce) -> Iterator[Outcome]:
    is_ratio = "/" in show(task.asks) + show(task.answers[0])
    wrongs: dict[Expr, str] = {-task.asks: ""}
    if is_ratio:
        wrongs[1 / task.asks] = "inverted"
    return _values(task, {} if task.keep else wrongs)


@mistake(
    "Puts a value in place of the wrong letter, or with the wrong sign",
    "Write down what each letter is, sign included, before putting the values in.",
    id="deductions.wrong_values",
    prior=0.45,
    example=("f is a linear function, f(1) = 7 and f(3) = 11. What is f(4)?", "13", "22"),
)
def wrong_values(task: Deduce) -> Iterator[Outcome]:
    case = task.cases[0]
    is_worked = isinstance(task.asks, Op) and not task.keep
    used = sorted(variables(task.asks) & case.keys()) if is_worked else []
    changes = [({a: case[b], b: case[a]}, "") for a, b in combinations(used, 2)]
    for change, variant in changes + [({a: tidy(-case[a])}, "sign") for a in used]:
        with suppress(MathsError, ArithmeticError):
            yield task.giving(task.asks, case | change, "Takes", variant)


def _resigned(lines: tuple[Relation, ...]) -> Iterator[tuple[str, tuple[Relation, ...]]]:
    for at, line in enumerate(lines):
        whole = Op("()", line.sides)
        for place, node in walk(whole):
            if isinstance(node, Op) and node.op in ("+", "-") and len(place) < 3:
                flipped = Op("+" if node.op == "-" else "-", node.args)
                sides = maths.replace(whole, place, flipped)
                wrong = replace(line, sides=sides.args if isinstance(sides, Op) else ())
                yield f"Works as if {show(wrong)}", (*lines[:at], wrong, *lines[at + 1 :])


@mistake(
    "Makes a sign error in rearranging one of the equations",
    "A term changes sign when it moves to the other side. Check your value in each equation.",
    id="deductions.wrong_sign",
    prior=0.3,
    example=(_STEM, "42", "28.5"),
)
def wrong_sign(task: Deduce) -> Iterator[Outcome]:
    for note, facts in islice(_resigned(task.facts), _MOST):
        yield Slip(note=note, rest=replace(task, facts=facts))
    for note, graphs in islice(_resigned(task.graphs), 0 if task.keep else 2):
        yield Slip(note=note, rest=replace(task, graphs=graphs))


@mistake(
    "Puts the wrong number in for x",
    "An input goes in for x and its output for y. A factor x - a is zero when x = a.",
    id="deductions.wrong_input",
    prior=0.45,
    example=("x - 2 is a factor of p(x) = x^2 + kx + 6. What is the value of k?", "-5", "5"),
)
def wrong_input(task: Deduce) -> Iterator[Outcome]:
    pairs = [point.coords for point in task.points]
    wrongs = {"": [(y, x) for x, y in pairs], "sign": [(tidy(-x), y) for x, y in pairs]}
    for variant, coords in wrongs.items() if pairs and not task.keep else ():
        points = tuple(map(Point, coords))
        note = f"Uses {' and '.join(map(show, points))}"
        yield Slip(note=note, variant=variant, rest=replace(task, points=points))


@mistake(
    "Does to a power what is done to its exponent",
    "A multiple of the exponent raises the power again, and adding to the exponent multiplies it.",
    id="deductions.exponent_as_value",
    prior=0.65,
    example=("If 3^n = k, which is equal to 3^(2n + 1) in terms of k?", "3k^2", "k^2 + 1"),
)
def exponent_as_value(task: Follows) -> Iterator[Outcome]:
    match task.facts, task.expr:
        case [Relation((Op("^", (base, Var(n))), k))], Op("^", (same, index)) if base == same:
            for p, q in filter(None, [linear(index, n)]):
                for wrong in k**p + q, base**q * p * k, p * k + base**q:
                    yield Slip(tidy(wrong), note=f"Writes {show(same**index)} as {show(wrong)}")
