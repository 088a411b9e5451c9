"""Writing a number as a power, and saying what an index means."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep.maths import (
    Expr,
    Op,
    equivalent,
    fraction,
    is_literal,
    lowest_terms,
    num,
    root,
    show,
    unbracketed,
)
from misstep.mistakes import Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.precedence import chain


@dataclass(frozen=True)
class AsPower(Task):
    """A number, a root or a repeated product, to be written as a power."""

    expr: Expr
    base: Expr
    index: Fraction

    def solve(self) -> Expr:
        return self.expr

    def gives(self, wrong: Expr, how: str, variant: str = "") -> Iterator[Slip]:
        if not equivalent(wrong, self.expr):
            yield Slip(wrong, None, f"{show(self.expr)}, {how}, gives {show(wrong)}", variant)


@dataclass(frozen=True)
class Meaning(Task):
    """A negative or fractional index, to be written with a fraction bar or a root sign."""

    base: Expr
    index: Fraction

    def solve(self) -> Expr:
        return self.base ** lowest_terms(self.index)


@reader
def meaning(problem: Problem) -> Iterator[Meaning]:
    key = problem.expr
    if "^" not in problem.text or not isinstance(key, Op) or is_literal(key):
        return
    if key.op in ("/", "root", "^") and not as_power(key):
        for reading in stated(problem):
            if (power := as_power(reading.expr)) and (power[1] < 0 or power[1].denominator > 1):
                yield Meaning(problem, *power)


@mistake(
    "Swaps the base and the index, or writes a product for a power",
    "The base is the number that is repeated. The index, written small, counts how many there are.",
    prior=0.55,
    example=("Write 6 × 6 × 6 × 6 as a power.", "6^4", "4^6"),
)
def misplaces_index(task: AsPower) -> Iterator[Slip]:
    if task.index.denominator == 1 and task.index > 1:
        yield from task.gives(num(task.index) ** task.base, "swapping base and index")
        if task.expr == task.base**task.index or len(chain(task.expr)[0]) > 1:
            yield from task.gives(task.base * task.index, "counting the factors", "product")


@mistake(
    "Miscounts the factors in a power",
    "The index counts every copy of the base, not the multiplication signs between them.",
    prior=0.3,
    example=("Write 6 × 6 × 6 × 6 as a power.", "6^4", "6^3"),
)
def miscounts_index(task: AsPower) -> Iterator[Slip]:
    if task.index.denominator == 1:
        onwards = 1 if task.index > 0 else -1
        yield from task.gives(task.base ** (task.index - onwards), "one factor short", "fewer")
        yield from task.gives(task.base ** (task.index + onwards), "one factor over", "more")


@mistake(
    "Finds an index by dividing by the base",
    "The index is how many times the base is multiplied by itself, not how many times it fits.",
    prior=0.5,
    example=("Write 81 as a power of 3.", "3^4", "3^27"),
)
def divides_by_base(task: AsPower) -> Iterator[Slip]:
    value, base = exact(task.expr), exact(task.base)
    if value and base and is_literal(task.expr) and task.index:
        times = value / base if task.index > 0 else -1 / value / base
        if times.denominator == 1 and abs(times) <= 1000:
            yield from task.gives(task.base**times, f"dividing by {show(task.base)}")


@mistake(
    "Changes the base of a power without scaling its index",
    "Write the old base as a power of the new one, and then multiply the two indices.",
    prior=0.5,
    example=("Write 9^4 as a power of 3.", "3^8", "3^6"),
)
def new_base(task: AsPower) -> Iterator[Slip]:
    if (old := as_power(task.expr)) and (ratio := exact(old[0] / task.base)) and ratio != 1:
        yield from task.gives(task.base ** old[1], "keeping the index", "same")
        yield from task.gives(task.base ** (old[1] + task.index / old[1]), "adding the indices")
        yield from task.gives(task.base ** (old[1] * ratio), "scaling like the base", "ratio")


@mistake(
    "Confuses negative and fractional indices",
    "A negative index means 'one over'. A fractional index means a root, given by its denominator.",
    prior=0.55,
    variants={"both": 0.6, "negated": 0.8},
    example=("Write 1/32 as a power of 2.", "2^-5", "2^(1/5)"),
)
def wrong_kind_of_index(task: AsPower) -> Iterator[Slip]:
    if task.index < 0 or task.index.denominator > 1:
        index = task.index
        yield from task.gives(task.base ** lowest_terms(-index), "with the wrong sign", "sign")
        yield from task.gives(task.base ** lowest_terms(1 / index), "turning the index over")
        both = task.base ** lowest_terms(-1 / index)
        yield from task.gives(both, "mixing up roots and reciprocals", "both")
        if index < 0:
            negated = -(task.base ** lowest_terms(-index))
            yield from task.gives(negated, "with the minus in front", "negated")


@mistake(
    "Misreads what a negative or fractional index means",
    "A minus in the index means 'one over'. Its denominator is a root and its numerator a power.",
    prior=0.5,
    example=("Which is the same as 6^-4?", "1/6^4", "-6^4"),
)
def misreads_index(task: Meaning) -> Iterator[Slip]:
    base, top, bottom = task.base, abs(task.index.numerator), task.index.denominator
    power = base**top if top > 1 else base
    ways: dict[str, Expr]
    if bottom == 1:
        ways = {"negates": -power, "both": -fraction(1, power), "root": root(base, top)}
        ways["product"] = fraction(1, base * top)
    else:
        ways = {"divides": fraction(power, bottom), "inverts": fraction(1, base**bottom)}
        ways["swaps"] = root(base**bottom, top) if top > 1 else base**bottom
        if task.index < 0:
            ways["negates"] = -root(power, bottom)
    for variant, wrong in ways.items():
        if top * bottom > 1 and not equivalent(wrong, task.solve()):
            yield Slip(wrong, None, f"Reads {show(task.solve())} as {show(wrong)}", variant)


def as_power(expr: Expr | None) -> tuple[Expr, Fraction] | None:
    match expr:
        case Op("^", (base, index)) if is_literal(base) and (value := exact(index)) is not None:
            return unbracketed(base), value
    return None
