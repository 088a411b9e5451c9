"""Picking the calculation, or the pair of numbers, whose signs give a certain result."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from misstep.maths import (
    Expr,
    Op,
    Operator,
    Quantity,
    Several,
    evaluate,
    is_literal,
    magnitude,
    num,
    show,
)
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.givens import NEGATED, TEN, Checked, givens, said
from misstep.mistakes.topics.number.factors import MAX_FACTORISED, factors_of

_FAILS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    r"(?:larg|great|bigg|high)est": lambda value, key: value < key,
    r"smallest|least|lowest": lambda value, key: value > key,
    r"(?:posi|nega)tive (?:answer|result|value|number\?)|is (?:posi|nega)tive": (
        lambda value, key: value * key < 0
    ),
    r"equal|same|answer (?:of|as)|gives? -?\d": lambda value, key: value != key,
}
"""By what the stem asks for, the test that shows a value to be no answer."""


@dataclass(frozen=True)
class RivalCalculations(Checked):
    """The key is the operation on two numbers that gives the `wanted` kind of answer."""

    key: Op
    wanted: str

    def offer(self, wrong: Op, variant: str = "") -> Iterator[Slip]:
        if _FAILS[self.wanted](value := evaluate(wrong), evaluate(self.key)):
            yield Slip(wrong, None, f"Misjudges {show(wrong)}, which is {said(value)}", variant)


@dataclass(frozen=True)
class SignedCalculation(RivalCalculations):
    """At least one of the two numbers is negative."""


@dataclass(frozen=True)
class Jump(Checked):
    """The key says what an arrow on a number line shows: `start`, then `op` and `size`."""

    start: Fraction
    op: Operator
    size: Fraction

    def slip(self, start: Fraction, size: Fraction, end: Fraction, note: str) -> Slip:
        numbers = (start, size, end)[: len(self.problem.style.numbers)]
        return Slip(self.problem.style.fill(*map(num, numbers)), note=note)


@dataclass(frozen=True)
class SumAndProduct(Checked):
    """The key is two integers that have a given sum and a given product."""

    a: int
    b: int


@reader
def signed_calculation(problem: Problem) -> Iterator[Checked]:
    key = problem.answer.expr if isinstance(problem.answer, Quantity) else None
    if not isinstance(key, Op) or key.op not in ("+", "-", "*", "÷"):
        return
    is_asked = problem.says("which") and not problem.says(NEGATED + "|estimat")
    if is_asked and problem.value and all(map(is_literal, key.args)):
        is_signed = re.search(r"(?:^|\()-", show(key))
        for cue in [cue for cue in _FAILS if problem.says(cue)][:1]:
            if is_signed:
                yield SignedCalculation(problem, key, cue)
            elif "est" in cue and not givens(problem):
                yield RivalCalculations(problem, key, cue)


@reader
def jump(problem: Problem) -> Iterator[Jump]:
    if problem.says(r"number[ -]?line|thermometer") and not problem.says(NEGATED):
        match getattr(problem.answer, "sides", (problem.expr,))[0]:
            case Op("+" | "-" as op, (a, b)) if is_literal(a) and is_literal(b) and evaluate(b) > 0:
                yield Jump(problem, evaluate(a), op, evaluate(b))


@reader
def sum_and_product(problem: Problem) -> Iterator[SumAndProduct]:
    if isinstance(problem.answer, Several) and problem.says("product|multipl"):
        pair = [int(v) for n in problem.style.numbers if (v := exact(n)) and v.denominator == 1]
        if len(pair) == len(problem.answer.items) == 2:
            a, b = pair
            if {a + b, a * b} <= {g.value for g in givens(problem)} and abs(a * b) < MAX_FACTORISED:
                yield SumAndProduct(problem, a, b)


def _signed(number: Expr, bracketed: bool) -> tuple[Expr, Expr]:
    """The number as it is, and its opposite."""
    value = evaluate(number)
    opposite = num(-value)
    return number, Op("()", (opposite,)) if bracketed and value > 0 else opposite


@mistake(
    "Misjudges what the signs in a calculation do to its answer",
    "Work each one out with its signs. Subtracting a negative adds, and like signs multiply to +.",
    prior=0.5,
    variants={"both": 0.7, "operation": 0.8},
    example=("Which has a negative answer?", "(-7) × 2", "(-7) × (-2)"),
)
def misjudges_signs(task: SignedCalculation) -> Iterator[Slip]:
    (a, b), op = task.key.args, task.key.op
    is_sum = op in ("+", "-")
    ops: tuple[Operator, ...] = ("+", "-") if is_sum else (op,)
    lefts = _signed(a, not is_sum or show(a)[0] == "(")
    for sign, left, right in product(ops, lefts, _signed(b, True)):
        changes = (sign != op) + (left != a) + (right != b)
        variant = "both" if changes > 1 else "operation" * (sign != op)
        yield from task.offer(Op(sign, (left, right)), variant)


@mistake(
    "Judges a calculation by its operation alone",
    "Multiplying need not make a number bigger, nor dividing make it smaller. Work each one out.",
    prior=0.6,
    variants={"signed": 0.4},
    example=("Which has the largest answer?", "8 ÷ 0.2", "8 × 0.2"),
)
def judges_by_operation(task: RivalCalculations) -> Iterator[Slip]:
    for op in ("*", "÷", "+", "-"):
        yield from task.offer(Op(op, task.key.args), "signed" * isinstance(task, SignedCalculation))


@mistake(
    "Mixes up the start, the jump and the end on a number line",
    "Begin with the number where the arrow starts. Its length is what you add or subtract.",
    prior=0.6,
    example=(
        "An arrow on a number line goes from -2 to 5. What does it show?",
        "-2 + 7 = 5",
        "5 + 7 = -2",
    ),
)
def misreads_jump(task: Jump) -> Iterator[Slip]:
    start, size = task.start, task.size
    end = evaluate(Op(task.op, (num(start), num(size))))
    yield task.slip(end, size, start, f"Starts from {said(end)}, where the arrow ends")
    if end and abs(end) != size:
        jumped = size if task.op == "+" else -size
        yield task.slip(start, abs(end), jumped, f"Takes {said(abs(end))} to be the jump")
    if (
        start * end < 0
        and len(task.problem.style.numbers) == 3
        and not task.problem.says("true|correct")
    ):
        sizes = (-start, end, size) if task.op == "+" else (size, start, -end)
        yield task.slip(*sizes, "Uses the distances on each side of zero")


@mistake(
    "Checks the sum or the product of a pair, but not both",
    "The pair has to pass both tests. Multiply the numbers and add them, keeping their signs.",
    prior=0.5,
    variants={"signs": 1.6, "sum": 0.5, "far": 0.5},
    example=("Which two numbers have a product of -20 and a sum of 1?", "5 and -4", "-5 and 4"),
)
def passes_one_test(task: SumAndProduct) -> Iterator[Slip]:
    a, b = task.a, task.b
    size = abs(a * b)
    pairs = [("signs", -a, -b), ("sum", a + 1, b - 1)]
    pairs += [("one-sign", -a, b), ("one-sign", a, -b)] * (min(a, b) < 0)
    lows = [n for n in factors_of(size)[::-1] if n * n <= size and n != min(abs(a), abs(b))]
    for variant, low in zip(("product", "far"), lows, strict=False):
        x, y = (low, size // low) if abs(a) < abs(b) else (size // low, low)
        pairs.append((variant, x * a // abs(a), y * b // abs(b)))
    for variant, x, y in pairs:
        if {x, y} != {a, b} and x * y:
            note = f"{x} and {y} have a sum of {x + y} and a product of {x * y}"
            yield Slip(task.problem.style.fill(num(x), num(y)), None, note, variant)


@mistake(
    "Forgets the ten that is carried in a number bond",
    "The ones make a ten, so the tens have to make one less than you might expect.",
    prior=0.6,
    example=("Which pair adds up to 100?", "42 and 58", "42 and 68"),
)
def forgets_the_carry(problem: Problem) -> Iterator[Slip]:
    pair = problem.style.numbers if isinstance(problem.answer, Several) else ()
    if len(pair) == 2 and problem.says(r"\badd|\bsum|total|bond") and not problem.says(NEGATED):
        a, b = map(evaluate, pair)
        carry = TEN ** (magnitude(a + b) - 1)
        if [g.value for g in givens(problem)][-1:] == [a + b] and a % carry and min(a, b) > 0:
            for x, y in (a, b + carry), (a + carry, b):
                note = f"{said(x)} and {said(y)} make {said(x + y)}"
                yield Slip(problem.style.fill(num(x), num(y)), note=note)
