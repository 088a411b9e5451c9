"""The inverses of a number: its reciprocal and its opposite."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import (
    Expr,
    Num,
    Op,
    fraction,
    is_literal,
    lowest_terms,
    mixed,
    num,
    show,
    unbracketed,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics.arithmetic.calculations import stated


@dataclass(frozen=True)
class Reciprocal(Task):
    number: Expr

    def solve(self) -> Expr:
        return fraction(1, self.number)


@reader
def reciprocal(problem: Problem) -> Iterator[Reciprocal]:
    if problem.says("reciprocal|multiplicative inverse"):
        yield from (Reciprocal(problem, r.expr) for r in stated(problem) if is_literal(r.expr))


@mistake(
    "Changes the sign when finding a reciprocal",
    "A number times its reciprocal is 1, so the reciprocal has the same sign as the number.",
    prior=0.55,
    variants={"and-inverted": 0.8},
    example=("What is the reciprocal of 2/9?", "9/2", "-2/9"),
)
def reciprocal_negated(task: Reciprocal) -> Iterator[Slip]:
    value, name = exact(task.number) or Fraction(0), show(task.number)
    size = unbracketed(task.number)
    opposite = size.args[0] if isinstance(size, Op) and size.op == "neg" else -size
    yield Slip(opposite, note=f"Negates {name}")
    yield Slip(-1 / value, note=f"Turns {name} over and negates it", variant="and-inverted")


@mistake(
    "Turns over only part of a number, or none of it, to find its reciprocal",
    "Write the whole number as one fraction first, and then turn that fraction over.",
    prior=0.5,
    variants={"unit": 0.5},
    example=("What is the reciprocal of 2 3/4?", "4/11", "2 4/3"),
)
def reciprocal_half_done(task: Reciprocal) -> Iterator[Slip]:
    name, value = show(task.number), exact(task.number) or Fraction(0)
    match task.number:
        case Op("mixed", (whole, top, bottom)):
            yield Slip(mixed(whole, bottom, top), note=f"Turns over only the fraction in {name}")
        case Op("/", (top, bottom)) if top != num(1):
            yield Slip(fraction(1, bottom), note=f"Puts 1 on top of {name}", variant="unit")
        case Num(_, 0):
            yield Slip(num(f"0.{name}"), note=f"Puts {name} after a point", variant="point")
        case Num(_, places) if value < 1:
            digits = value * 10**places
            yield Slip(
                fraction(1, digits), note=f"Puts 1 over the digits of {name}", variant="digits"
            )
    if abs(value) != 1:
        yield Slip(lowest_terms(value), note=f"Leaves {name} the same way up", variant="same")


@mistake(
    "Confuses the opposite of a number with its reciprocal or with the number itself",
    "A number and its opposite add to 0. They are the same distance from 0, on different sides.",
    prior=0.6,
    variants={"both": 0.6, "zero": 0.6},
    example=("What is the additive inverse of -8?", "8", "-1/8"),
)
def opposite_muddled(problem: Problem) -> Iterator[Slip]:
    key = problem.value
    if key and problem.says("opposite of|additive inverse") and len(problem.numbers) == 1:
        given = problem.numbers[0].expr
        if exact(given) == -key:
            yield Slip(given, note=f"Leaves {show(given)} as it is", variant="same")
            yield Slip(lowest_terms(-1 / key), note=f"Turns {show(given)} over")
            yield Slip(lowest_terms(1 / key), note="Turns the opposite over", variant="both")
            yield Slip(calculation=given + key, variant="zero")
