"""Equations and inequalities with moduli, roots, exponents, logarithms and waves."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import (
    EULER,
    IMAGINARY,
    PI,
    Expr,
    Interval,
    Op,
    Var,
    apply,
    approximate,
    complex_value,
    num,
    show,
    substitute,
    unbracketed,
    variables,
)
from misstep.maths.regions import complement, union
from misstep.maths.tree import CIRCULAR
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.invert import Invert
from misstep.tasks.logarithms import base_of, joined, like, log_terms
from misstep.tasks.terms import addends, total
from misstep.tasks.tidying import closed, linear, rectangular, swapped, tidy, using
from misstep.tasks.zeros import functions_in


def _alone(task: Invert, *names: str) -> Iterator[tuple[Op, Expr, Expr, str]]:
    """The function if it is one of these, what is inside it, its value, and the sign between."""
    left, right = task.relation.sides[0], task.relation.sides[-1]
    if "log" in names and not variables(right) and (logs := log_terms(left)) and logs[1][1:]:
        inside = joined(logs[1])
        yield like(logs[0], inside), inside, right, task.relation.signs[0]
    elif task.isolated and task.isolated[0].op in names:
        function, value, sign = task.isolated
        inside = next(arg for arg in function.args if variables(arg))
        yield function, unbracketed(inside), value, sign


@mistake(
    "Solves only one case of an absolute value",
    "What is inside the bars can be positive or negative, so there are two cases to solve.",
    id="inverting.one_case",
    prior=0.75,
    example=("Solve |x - 3| = 8", "x = 11"),
)
def one_case(task: Invert) -> Iterator[Slip]:
    for _, inside, value, sign in _alone(task, "abs"):
        yield task.instead(inside, value, "Drops the bars", sign=sign)


@mistake(
    "Takes the second solution to be the negative of the first",
    "Put the minus sign on the other side of the equation before solving, not on the solution.",
    id="inverting.mirrors_solution",
    prior=0.65,
    example=("Solve |x - 3| = 8", "x = -11 or x = 11"),
)
def mirrors_solution(task: Invert) -> Iterator[Slip]:
    if task.is_equation and using(task.gap, "abs") and len(task.roots) == 2:
        first = task.roots[-1]
        yield task.giving([closed(-first), first], "Solves one case and puts ± on it")


@mistake(
    "Moves a number across with the wrong sign",
    "Undo adding by subtracting, and subtracting by adding, on both sides.",
    id="inverting.wrong_inverse",
    prior=0.6,
    variants={"outside": 0.85},
    example=("Solve √(x + 5) = 4", "x = 21"),
)
def wrong_inverse(task: Invert) -> Iterator[Slip]:
    for function, inside, value, sign in _alone(task, "abs", "root", "^", "ln", "log", "exp"):
        if (line := linear(inside, task.letter)) and line[1] != num(0):
            wrong = swapped(function, inside, tidy(inside - 2 * line[1]))
            yield task.instead(
                wrong, value, f"Undoes {show(line[1])} with the wrong sign", sign=sign
            )
    left, right = task.relation.sides[0], task.relation.sides[-1]
    loose = [part for part in addends(left) if not variables(part)]
    if task.isolated and len(loose) == 1 and variables(left) and not task.is_wave:
        how = f"Moves {show(loose[0])} across without changing its sign"
        yield task.instead(tidy(left - loose[0]), tidy(right + loose[0]), how, "outside")


@mistake(
    "Takes the wrong side of the boundaries of an inequality",
    "Test a number from your answer in the original inequality to see which side works.",
    id="inverting.other_side",
    prior=0.8,
    example=("Solve |x + 1| < 4", "x < -5 or x > 3"),
)
def other_side(task: Invert) -> Iterator[Slip]:
    if not task.is_equation:
        is_closed = task.relation.signs[0] in "≤≥"
        other = union(replace(i, closed=(is_closed, is_closed)) for i in complement(task.region))
        yield Slip(task.from_region(other).answer, note="Takes the numbers on the other side")


@mistake(
    "Mixes up strict and inclusive inequalities",
    "With < or > the boundary is left out. With ≤ or ≥ it is included.",
    id="inverting.boundaries",
    prior=0.5,
    example=("Solve |x + 1| < 4", "-5 ≤ x ≤ 3"),
)
def boundaries(task: Invert) -> Iterator[Slip]:
    if not task.is_equation and task.region:
        ends = (task.relation.signs[0] in "<>",) * 2
        wrong = union(Interval(i.low, i.high, ends) for i in task.region)
        how = f"{'Includes' if ends[0] else 'Leaves out'} the boundaries"
        yield Slip(task.from_region(wrong).answer, note=how)


@mistake(
    "Keeps an extraneous solution",
    "Squaring, dropping bars and combining logarithms can add false solutions. Check each one.",
    id="inverting.extraneous",
    prior=0.85,
    variants={"only": 0.7},
    example=("Solve √(x + 6) = x", "x = -2 or x = 3"),
)
def extraneous(task: Invert) -> Iterator[Slip]:
    is_checked = task.is_equation and not (task.is_wave or task.imaginary)
    if is_checked and (false := [x for x in task.candidates if x not in task.roots]):
        yield task.giving(task.candidates, "Does not check the solutions")
        yield task.giving(false, "Rejects the wrong solution", "only")


@mistake(
    "Undoes an exponent by dividing, or with the wrong logarithm",
    "If b^x = y, then x is the logarithm of y to base b: the power of b that makes y.",
    id="inverting.exponent_not_undone",
    prior=0.7,
    variants={"swapped": 0.7, "dropped": 0.7, "raised": 0.5},
    example=("Solve 3^x = 81", "x = 27"),
)
def exponent_not_undone(task: Invert) -> Iterator[Slip]:
    for power, inside, value, _ in _alone(task, "^"):
        if variables(base := power.args[0]) or variables(value) or not task.is_equation:
            continue
        yield task.instead(inside, closed(value / base), f"Divides by {show(base)}")
        yield task.instead(inside, value, "Drops the base", "dropped")
        if base == EULER:
            yield task.instead(inside, base**value, "Raises e to the power", "raised")
            yield task.instead(inside, apply("log", value), "Takes log to base 10", "swapped")
        else:
            how = "Swaps the base and the number of the logarithm"
            yield task.instead(inside, closed(apply("log", base, value)), how, "swapped")


@mistake(
    "Equates exponents before the bases are the same",
    "Write both sides as powers of one base first, and multiply the whole exponent as you do.",
    id="inverting.unlike_bases",
    prior=0.75,
    example=("Solve 4^(x+2) = 2^(3x)", "x = 1"),
)
def unlike_bases(task: Invert) -> Iterator[Slip]:
    match [*map(unbracketed, task.relation.sides)]:
        case [Op("^", (a, left)), Op("^", (b, right))] if a != b and not variables(a + b):
            yield task.instead(left, right, "Sets the exponents equal as they stand")
            for base, exponent, other in (a, left, right), (b, right, left):
                scale = closed(apply("log", base, b if base == a else a))
                first, *rest = addends(unbracketed(exponent))
                if rest and approximate(scale) > 1 and not using(scale, "log"):
                    how = "Multiplies only the first term of the exponent"
                    yield task.instead(tidy(total([scale * first, *rest])), other, how, "partly")


@mistake(
    "Undoes a logarithm by multiplying, or with base and exponent swapped",
    "If the logarithm of y to base b is x, then y is b to the power x.",
    id="inverting.log_not_undone",
    prior=0.75,
    variants={"swapped": 0.9, "dropped": 0.6, "ten": 0.6},
    example=("Solve log_2(x) = 5", "x = 10"),
)
def log_not_undone(task: Invert) -> Iterator[Slip]:
    for log, inside, value, sign in _alone(task, "ln", "log"):
        if not variables(base := base_of(log)) and not variables(value):
            yield task.instead(
                inside, closed(value * base), f"Multiplies by {show(base)}", sign=sign
            )
            how = f"Raises {show(value)} to the power {show(base)}"
            yield task.instead(inside, value**base, how, "swapped", sign)
            yield task.instead(inside, value, "Drops the logarithm", "dropped", sign)
            if base == EULER:
                yield task.instead(inside, closed(10**value), "Uses base 10", "ten", sign)


@mistake(
    "Combines logarithms by the wrong law",
    "Adding logarithms multiplies their numbers, and subtracting divides them.",
    id="inverting.logs_added",
    prior=0.65,
    example=("Solve log_2(x) + log_2(x - 2) = 3", "x = 5"),
)
def logs_added(task: Invert) -> Iterator[Slip]:
    left, right = task.relation.sides[0], task.relation.sides[-1]
    if (found := log_terms(left)) and found[1][1:]:
        wrongs = {"": tidy(total(k * u for k, u in found[1]))}
        wrongs["law"] = joined([*found[1][:-1], (-found[1][-1][0], found[1][-1][1])])
        for variant, inside in wrongs.items():
            wrong = like(found[0], inside)
            yield task.instead(wrong, right, f"Takes {show(left)} as {show(wrong)}", variant)


@mistake(
    "Misses some of the solutions",
    "An equation can have several solutions. Look for them all, across the whole interval.",
    id="inverting.misses_solutions",
    prior=0.7,
    variants={"first": 0.6, "second": 0.5, "divides": 1.1},
    example=("Solve 2sin x = 1 for 0 ≤ x < 2π", "x = π/6"),
)
def misses_solutions(task: Invert) -> Iterator[Slip]:
    roots = task.roots if task.is_equation and not using(task.gap, "abs") else []
    if roots[1:]:
        half = (len(roots) + 1) // 2
        yield task.giving(roots[:half] if task.is_wave else roots[half:], "Stops early")
        yield task.giving(roots[half:] if task.is_wave else roots[:half], "Finds only", "second")
    if task.is_wave and roots[2:]:
        yield task.giving([roots[0], roots[-1]], "Takes only the first and last quadrants", "first")
        unit = num(180) if task.in_degrees else PI
        kept = [x for x in roots if round(approximate(x / unit), 9) % 1]
        if kept:
            yield task.giving(kept, "Divides by a function that can be zero", "divides")


@mistake(
    "Finds the angles in the wrong quadrants",
    "Use the sign of the value to choose the quadrants, then place the reference angle in each.",
    id="inverting.wrong_quadrants",
    prior=0.7,
    variants={"next": 0.7},
    example=("Solve 2sin x = 1 for 0 ≤ x < 2π", "x = 7π/6 or x = 11π/6"),
)
def wrong_quadrants(task: Invert) -> Iterator[Slip]:
    waves = functions_in(task.gap) if task.is_wave else []
    if len(waves) == 1:
        left, right = (swapped(side, waves[0], -waves[0]) for side in task.relation.sides)
        yield task.instead(left, right, f"Gives {show(waves[0])} the opposite sign")
    if waves and len(task.roots) == 2:
        half, first = num(180) if task.in_degrees else PI, task.roots[0]
        for other in half - first, half + first, 2 * half - first:
            if 0 < approximate(other / half) < 2:
                pair = sorted([first, closed(other)], key=approximate)
                yield task.giving(pair, "Places the second angle in another quadrant", "next")


@mistake(
    "Does not divide by the multiple of the angle",
    "Solve for the whole angle first, then divide every solution by its multiplier.",
    id="inverting.ignores_multiple",
    prior=0.6,
    example=("Solve sin(2x) = 1 for 0 ≤ x < 2π", "x = π/2"),
)
def ignores_multiple(task: Invert) -> Iterator[Slip]:
    for wave, inside, value, _ in _alone(task, *CIRCULAR):
        if (line := linear(inside, task.letter)) and line[0] != num(1):
            plain = swapped(wave, inside, tidy(Var(task.letter) + line[1]))
            yield task.instead(plain, value, f"Takes {show(wave)} as {show(plain)}")


@mistake(
    "Slips on a sign or loses i in the roots of a polynomial",
    "In the quadratic formula the real part is -b/(2a), and a negative discriminant brings in i.",
    id="inverting.complex_roots",
    prior=0.7,
    variants={"real": 0.85, "doubled": 0.7},
    example=("Find the complex solutions of x^2 - 4x + 13 = 0", "x = -2 + 3i or x = -2 - 3i"),
)
def complex_roots(task: Invert) -> Iterator[Slip]:
    if task.imaginary:
        values = [*map(complex_value, task.roots)]
        yield task.giving(
            [rectangular(-z.conjugate()) for z in values], "Changes the real parts' signs"
        )
        real = [closed(substitute(x, {IMAGINARY.name: 1})) for x in task.roots]
        yield task.giving(real, "Ignores the minus sign under the root", "real")
        doubled = [rectangular(2 * z if z.imag else z) for z in values]
        yield task.giving(doubled, "Does not divide by 2", "doubled")
