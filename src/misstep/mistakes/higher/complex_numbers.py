"""Arithmetic with i."""

from collections.abc import Iterator
from contextlib import suppress

from misstep.maths import (
    IMAGINARY,
    Expr,
    MathsError,
    Op,
    complex_value,
    num,
    root,
    show,
    unbracketed,
)
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.exact_value import Exact
from misstep.tasks.tidying import rectangular, swapped, using


def _pairs(task: Exact, *signs: str) -> Iterator[tuple[Op, complex, complex]]:
    """Each operation of these kinds on a number with i in it, with its two values."""
    for node in using(task.expr, *signs)[:2] if task.is_complex else ():
        with suppress(MathsError):
            z, w = map(complex_value, node.args)
            if unbracketed(node.args[1]) != IMAGINARY or z.imag:
                yield from [(node, z, w)] * bool(z.imag or w.imag)


def _taking(task: Exact, node: Op, value: complex, how: str, variant: str = "") -> Slip:
    return Slip(None, swapped(task.expr, node, rectangular(value)), f"{how}, giving", variant)


def _with_positive_square(z: complex, w: complex) -> complex:
    return complex(z.real * w.real + z.imag * w.imag, z.real * w.imag + z.imag * w.real)


@mistake(
    "Takes i² to be 1",
    "i² is -1, so multiplying two imaginary terms changes the sign.",
    id="complex_numbers.square_is_one",
    prior=0.85,
    example=("Simplify (2 + 3i)(4 + i)", "11 + 14i"),
)
def square_is_one(task: Exact) -> Iterator[Slip]:
    how = "Replaces i² with 1"
    for node, z, w in _pairs(task, "*", "·", "^"):
        if node.op != "^" or w == 2:
            yield _taking(task, node, _with_positive_square(z, z if node.op == "^" else w), how)
    for node, z, w in _pairs(task, "/", "÷"):
        if w.imag and (under := w.real**2 - w.imag**2):
            yield _taking(task, node, _with_positive_square(z, w.conjugate()) / under, how)


@mistake(
    "Works on the real parts and the imaginary parts separately",
    "Only sums go part by part. Multiply every term by every term, and divide by using the "
    "conjugate.",
    id="complex_numbers.part_by_part",
    prior=0.7,
    variants={"squared": 0.8},
    example=("Simplify (2 + 3i)(4 + i)", "8 + 3i"),
)
def part_by_part(task: Exact) -> Iterator[Slip]:
    how = "Pairs real with real and imaginary with imaginary"
    for node, z, other in _pairs(task, "*", "·", "/", "÷", "^"):
        w = z if node.op == "^" and other == 2 else other
        if z.real and z.imag and w.real and w.imag:
            if node.op in "/÷":
                yield _taking(task, node, complex(z.real / w.real, z.imag / w.imag), how)
            else:
                yield _taking(task, node, complex(z.real * w.real, z.imag * w.imag), how)
                yield _taking(task, node, z.real * w.real - z.imag * w.imag + 0j, how, "squared")


@mistake(
    "Applies a sign or a multiplier to one part of a complex number only",
    "What stands before a bracket applies to both the real and the imaginary part.",
    id="complex_numbers.one_part_only",
    prior=0.8,
    example=("Simplify (7 + 2i) - (3 + 5i)", "4 + 7i"),
)
def one_part_only(task: Exact) -> Iterator[Slip]:
    for node, z, w in _pairs(task, "-", "*", "·"):
        if w.real and w.imag and (node.op == "-" or not (z.imag and z.real)):
            value = z - w.conjugate() if node.op == "-" else z * w.real + w.imag * 1j
            yield _taking(task, node, value, "Leaves the bracket's imaginary part as it is")


@mistake(
    "Combines real and imaginary terms wrongly",
    "Collect the real terms and the terms in i separately, each with its own sign.",
    id="complex_numbers.collects_wrongly",
    prior=0.5,
    variants={"sign": 0.9, "real": 0.6},
    example=("Simplify (7 + 2i) + (3 + 5i)", "17i"),
)
def collects_wrongly(task: Exact) -> Iterator[Slip]:
    if task.is_complex and task.form == "simplest" and isinstance(whole := task.expr, Op):
        z = complex_value(whole)
        if z.real and z.imag:
            yield _taking(task, whole, z.conjugate(), "Slips on the sign of the terms in i", "sign")
            yield _taking(
                task, whole, -z.conjugate(), "Slips on the sign of the real terms", "real"
            )
        if z.real and z.imag and whole.op in "+-":
            yield _taking(task, whole, (z.real + z.imag) * 1j, "Adds all the numbers as terms in i")


@mistake(
    "Loses its place in the cycle of powers of i",
    "The powers go i, -1, -i, 1 and repeat. Use the remainder when the exponent is divided by 4.",
    id="complex_numbers.cycle_of_powers",
    prior=0.7,
    example=("Simplify i^23", "i"),
)
def cycle_of_powers(task: Exact) -> Iterator[Slip]:
    for node in using(task.expr, "^")[:1]:
        if node.args[0] == IMAGINARY and (power := exact(node.args[1])) and power > 2:
            for step in 2, 1, 3:
                rest = int(power + step) % 4
                yield _taking(task, node, 1j**rest, f"Takes {show(node)} as i^{rest}", str(step))


@mistake(
    "Mishandles the square root of a negative number",
    "Write √(-a) as i√a before doing anything else with it.",
    id="complex_numbers.negative_root",
    prior=0.7,
    variants={"unrooted": 0.6, "lost": 0.8},
    example=("Simplify √(-49)", "7i", "-7"),
)
def negative_root(task: Exact) -> Iterator[Slip]:
    radicals = {n: -size for n in using(task.expr, "root") if (size := exact(n.args[0]) or 0) < 0}
    for variant in ("", "lost", "unrooted") if task.is_complex and radicals else ():
        wrong: Expr = task.expr
        for node, size in radicals.items():
            taken = {"": -root(size), "lost": root(size), "unrooted": num(size) * IMAGINARY}
            wrong = swapped(wrong, node, taken[variant])
        yield Slip(None, wrong, variant=variant)


@mistake(
    "Finds a modulus without Pythagoras' theorem in full",
    "|a + bi| is √(a² + b²): square both parts, add them, and take the square root.",
    id="complex_numbers.modulus",
    prior=0.7,
    variants={"sum": 0.9, "difference": 0.7},
    example=("Find the modulus of 6 + 8i", "100"),
)
def modulus(task: Exact) -> Iterator[Slip]:
    for node in using(task.expr, "abs")[:1] if task.is_complex else ():
        z = complex_value(node.args[0])
        a, b = (rectangular(complex(abs(part))) for part in (z.real, z.imag))
        large, small = (a, b) if abs(z.real) > abs(z.imag) else (b, a)
        forms = {"": a**2 + b**2, "sum": a + b, "difference": root(large**2 - small**2)}
        for variant, wrong in forms.items():
            yield Slip(None, swapped(task.expr, node, wrong), variant=variant)


@mistake(
    "Changes the wrong part for a conjugate",
    "The conjugate keeps the real part and changes the sign of the imaginary part.",
    id="complex_numbers.wrong_conjugate",
    prior=0.75,
    variants={"both": 0.9, "swapped": 0.6},
    example=("What is the conjugate of 5 - 2i?", "-5 - 2i"),
)
def wrong_conjugate(task: Exact) -> Iterator[Slip]:
    if task.form == "conjugate":
        z = complex_value(task.expr)
        yield Slip(rectangular(-z.conjugate()), note="Changes the sign of the real part")
        yield Slip(rectangular(-z), note="Changes both signs", variant="both")
        yield Slip(rectangular(complex(z.imag, z.real)), note="Swaps the parts", variant="swapped")
