"""Scale factors, and the lengths, areas and volumes of similar shapes."""

from collections.abc import Iterator
from typing import ClassVar

from misstep.maths import lowest_terms
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.topics.measures._formulae import Applied, Formula, applied
from misstep.mistakes.topics.measures._measures import LESS_USUAL, is_calculation


class Similar(Applied):
    """A length `a` on one shape matches `b` on the other, and `k` is a stated scale factor."""

    formulae: ClassVar = {
        "volume_factor": Formula("(b÷a)^3", "volume.*factor|factor.*volume"),
        "area_factor": Formula("(b÷a)^2", "area.*factor|factor.*area"),
        "factor": Formula("b÷a", r"(?:what|which|find|work|calc)[^.?]*(?:factor|constant|multipl)"),
        "volume": Formula("V×(b÷a)^3", "volume", 3),
        "area": Formula("A×(b÷a)^2", "area", 2),
        "scaled_volume": Formula("V×k^3", "volume.*factor|factor.*volume", 3),
        "scaled_area": Formula("A×k^2", "area.*factor|factor.*area", 2),
        "scaled": Formula("a×k", r"factor (?:of |is )?\d", 1),
        "length": Formula("c×(b÷a)", "", 1),
    }


@reader
def similar(problem: Problem) -> Iterator[Similar]:
    if problem.says(r"similar|enlarg|scale factor|dilat") and problem.style.unit != "°":
        yield from applied(Similar, problem)


@mistake(
    "Adds the same amount to each side, in place of multiplying",
    "In an enlargement, every length is multiplied by the same scale factor.",
    prior=0.7,
    example=(
        "Similar flags are 4 m and 12 m long. The first is 3 m high. And the other?",
        "9 m",
        "11 m",
    ),
)
def adds_the_difference(task: Similar) -> Iterator[Slip]:
    yield from task.instead(length="c+(b-a)", factor="b-a", scaled="a+k")
    yield from task.instead(factor="a-b")


@mistake(
    "Scales the wrong way",
    "The scale factor is the new length divided by the old one. Should the answer be larger?",
    prior=0.5,
    variants=LESS_USUAL,
    example=("A 4 cm side is enlarged to 12 cm. What is the scale factor?", "3", "1/3"),
)
def inverts_the_factor(task: Similar) -> Iterator[Slip]:
    if task.name == "factor" and task.problem.value and not is_calculation(task.problem.expr):
        yield Slip(lowest_terms(1 / task.problem.value), task.filled("a÷b"))
    yield from task.instead(factor="a÷b; a×b", length="c×(a÷b); b×(a÷c)", scaled="a÷k")


@mistake(
    "Scales an area or a volume as if it were a length",
    "If lengths are multiplied by k, areas are multiplied by k² and volumes by k³.",
    prior=0.8,
    variants=LESS_USUAL,
    example=(
        "A shape of area 5 m^2 is enlarged by scale factor 3. Find the area.",
        "45 m^2",
        "15 m^2",
    ),
)
def wrong_power(task: Similar) -> Iterator[Slip]:
    return task.instead(
        volume_factor="b÷a; (b÷a)^2; b÷a×2",
        area_factor="b÷a; (b÷a)^3; b-a",
        volume="V×(b÷a); V×(b÷a)^2",
        area="A×(b÷a); A×(b÷a)^3; A+(b-a)",
        scaled_volume="V×k; V×k^2",
        scaled_area="A×k; A×k^3; A+k",
    )
