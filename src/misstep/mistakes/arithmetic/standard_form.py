"""Calculating with numbers in standard form."""

from collections.abc import Iterator
from fractions import Fraction

from misstep.maths import Expr, magnitude, num, show
from misstep.mistakes import mistake
from misstep.tasks import Slip, Step, exact
from misstep.tasks.calculation import Power, Sum, is_tidy, scientific


def _parts(step: Step) -> tuple[Fraction, int, Fraction, int] | None:
    x, y = scientific(step.left), scientific(step.right)
    return (*x, *y) if x and y else None


def _form(size: Expr | Fraction, index: Expr | int) -> Expr:
    return num(size) * num(10) ** index


@mistake(
    "Uses the wrong law for the powers of ten",
    "Add the indices to multiply, and subtract them to divide, keeping their signs.",
    prior=0.7,
    variants={"swapped": 0.6, "sign": 0.9},
    id="standard_form.wrong_index_law",
    example=("Work out (2 × 10^3) × (4 × 10^5)", "8 × 10^8", "8 × 10^15"),
)
def wrong_index_law(step: Step) -> Iterator[Slip]:
    if step.op in ("*", "÷") and (parts := _parts(step)):
        a, m, b, n = parts
        size, same = step.on(a, b), step.on(m, n)
        if is_tidy(exact(same), 0):
            yield Slip(None, _form(size, same))
        if step.op == "÷" or n < 0:
            wrong = num(m) + n if step.op == "÷" else num(m) - n
            yield Slip(None, _form(size, wrong), variant="sign" if n < 0 else "swapped")


mistake(
    "standard_form.adds_sizes",
    "(a*10^b)*(c*10^d) -> (a + c)*10^[b + d];(a*10^b) ÷ (c*10^d) -> (a - c)*10^[b - d]",
    on=Step,
    misconception="Adds or subtracts the first numbers along with the indices",
    feedback="Multiply or divide the first numbers in the usual way. Only the indices are not.",
    prior=0.38,
    example=("Work out (2 × 10^3) × (4 × 10^5)", "8 × 10^8", "6 × 10^8"),
)


@mistake(
    "Does not put a result back into standard form correctly",
    "The first number must be from 1 up to 10. When it gets smaller, the power gets bigger.",
    prior=0.68,
    variants={"backwards": 0.9, "left": 1.1},
    id="standard_form.result_not_adjusted",
    example=("Work out (6 × 10^3) × (4 × 10^5)", "2.4 × 10^9", "2.4 × 10^8"),
)
def result_not_adjusted(step: Step) -> Iterator[Slip]:
    if not step.last or not (parts := _parts(step)) or (step.op in "+-" and parts[1] != parts[3]):
        return
    a, m, b, n = parts
    size, index = exact(step.on(a, b)), {"*": m + n, "÷": m - n}.get(step.op, m)
    if size and is_tidy(size) and (shift := magnitude(size)):
        raw, fitted = _form(size, index), size / Fraction(10) ** shift
        note = f"{show(step.expr)} = {show(raw)}"
        yield Slip(raw, note=f"{note}, left as it is", variant="left")
        for variant, power in (("", index), ("backwards", index - shift)):
            wrong = _form(fitted, power)
            yield Slip(wrong, note=f"{note}, rewritten as {show(wrong)}", variant=variant)


@mistake(
    "Adds or subtracts in standard form without matching the powers of ten",
    "Write both numbers with the same power of ten, or in full, and keep that power.",
    prior=0.7,
    variants={"larger": 0.9, "smaller": 0.4},
    id="standard_form.unmatched_powers",
    example=("Work out (2 × 10^3) + (4 × 10^5)", "4.02 × 10^5", "6 × 10^8"),
)
def unmatched_powers(step: Sum) -> Iterator[Slip]:
    if parts := _parts(step):
        a, m, b, n = parts
        both = step.on(m, n)
        for variant, index in (("", both), ("larger", num(max(m, n))), ("smaller", num(min(m, n)))):
            yield Slip(None, _form(step.on(a, b), index), variant=variant)


mistake(
    "standard_form.power_of_one_part",
    "(a*10^b)^k -> a*k*10^(b*k) | a*10^(b*k) | a^k*10^(b + k) | a^k*10^b",
    on=Power,
    misconception="Does not raise both parts of a number in standard form to the power",
    feedback="Raise the first number to the power, and multiply the index of ten by it.",
    prior=0.9,
    example=("Work out (2 × 10^5)^3", "8 × 10^15", "6 × 10^15"),
)
