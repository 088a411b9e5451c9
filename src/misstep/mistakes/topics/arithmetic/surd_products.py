"""Multiplying and dividing surds, expanding brackets and rationalising."""

from collections.abc import Iterator

from misstep.maths import Num, Op, fraction, num, root, show, unbracketed, walk
from misstep.mistakes import Problem, Slip, exact, mistake
from misstep.mistakes.topics.arithmetic._surd_form import single, surd
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.surds import Surds


@mistake(
    "Loses the root sign when multiplying or dividing surds",
    "Multiplying or dividing two roots gives the root of the result, so the root sign stays.",
    prior=0.45,
    example=("Simplify √2 × √7", "√14", "14"),
)
def loses_root(task: Surds) -> Iterator[Slip]:
    for place, node, j, m, k, n in task.pairs("*", "·", "÷", "/"):
        value = j * m * k * n if node.op in "*·" else j * m / (k * n)
        if value.denominator == 1:
            yield from task.gives(place, num(value))


@mistake(
    "Adds in place of multiplying with surds",
    "Multiply the numbers in front together, and multiply the numbers under the roots together.",
    prior=0.4,
    variants={"simplified": 0.4, "both": 0.7},
    example=("Simplify 2√5 × 4√3", "8√15", "6√15"),
)
def adds_to_multiply(task: Surds) -> Iterator[Slip]:
    for place, _, j, m, k, n in task.pairs("*", "·"):
        if m == n:
            yield from task.gives(place, surd(j + k, m), "collects")
            yield from task.gives(place, surd(j * k, m), "one-root")
        if 1 not in (j, k):
            yield from task.gives(place, surd(j + k, m * n))
            if 1 not in (m, n):
                yield from task.gives(place, surd(j + k, m + n), "both")


@mistake(
    "Squares only part of a surd",
    "Square both the number in front and the root. Squaring a square root removes the root sign.",
    prior=0.55,
    example=("Work out (3√5)^2", "45", "15"),
)
def squares_one_part(task: Surds) -> Iterator[Slip]:
    for place, node in walk(task.expr):
        match node:
            case Op("^", (base, Num(index))) if index == 2 and (term := single(base)):
                k, n = term
                yield from task.gives(place, num(k * n))
                yield from task.gives(place, surd(k * k, n), "front")
                yield from task.gives(place, num(k * k * n * n), "no-root")
                yield from task.gives(place, surd(2 * k, n), "doubles")


@mistake(
    "Misses out products when expanding brackets with surds",
    "Multiply every term in the bracket by every term outside it, or in the other bracket.",
    prior=0.65,
    variants={"sign": 0.7, "one-middle": 0.5, "no-root": 0.5},
    example=("Expand (3 + √2)^2", "11 + 6√2", "11"),
)
def misses_products(task: Surds) -> Iterator[Slip]:
    for place, node in walk(task.expr):
        match node:
            case Op("^", (base, Num(index))) if index == 2:
                factors = [unbracketed(base)] * 2
            case Op("*" | "·", args):
                factors = [unbracketed(arg) for arg in args]
            case _:
                continue
        match factors:
            case Op("+" | "-" as p, (a, b)), Op("+" | "-" as q, (c, d)):
                ends = a * c + b * d if p == q else a * c - b * d
                yield from task.gives(place, ends)
                yield from task.gives(place, a * c - b * d if p == q else a * c + b * d, "sign")
                yield from task.gives(place, Op(q, (ends, a * d)), "one-middle")
                if b == d and (term := single(b)):
                    unrooted = Op("+" if p == q else "-", (a * c, num(term[0] * term[1]) ** 2))
                    yield from task.gives(place, unrooted, "no-root")
            case outside, Op("+" | "-" as p, (a, b)):
                yield from task.gives(place, Op(p, (outside * a, b)), "first-only")


@mistake(
    "Does not multiply the top and the bottom by the same thing when rationalising",
    "Multiply the top and the bottom by the same number, chosen to make the bottom rational.",
    prior=0.5,
    variants={"turned": 0.6},
    example=("Rationalise the denominator of 2/√7", "2√7/7", "2/7"),
)
def rationalises_wrongly(task: Surds) -> Iterator[Slip]:
    match task.expr:
        case Op("/", (top, Op("+" | "-" as op, (a, b)))):
            conjugate = a - b if op == "+" else a + b
            yield from task.gives((), fraction(top, Op(op, (a, b)) * conjugate))
            yield from task.gives((), fraction(top * Op(op, (a, b)), a**2 - b**2), "same-sign")
            yield from task.gives((), fraction(top * conjugate, a**2 + b**2), "sum")
        case Op("/", (top, bottom)) if (
            (term := single(bottom))
            and term[1] > 1
            and (exact(top) or task.problem.says("rationali"))
        ):
            k, n = term
            yield from task.gives((), fraction(top, k * n))
            yield from task.gives((), top * root(n), "top-only")
            yield from task.gives((), fraction(top * root(n), k * n * n), "squared")
            yield from task.gives((), fraction(bottom, top), "turned")


@mistake(
    "Does not use the conjugate to rationalise a denominator",
    "Multiply the top and the bottom by the denominator with its middle sign changed.",
    prior=0.55,
    example=("What do you multiply 4/(5 + √3) by to rationalise it?", "5 - √3", "5 + √3"),
)
def wrong_multiplier(problem: Problem) -> Iterator[Slip]:
    is_asked = problem.says("rationali") and problem.says("multipl")
    for reading in stated(problem) if is_asked else ():
        match reading.expr, problem.expr:
            case Op("/", (_, Op("+" | "-", terms) as bottom)), Op("+" | "-"):
                for wrong in (bottom, *(term for term in terms if exact(term) is None)):
                    yield Slip(wrong, note=f"{show(bottom * wrong)} still has a surd in it")
