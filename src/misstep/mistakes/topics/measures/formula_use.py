"""Mistakes that can be made with any formula for a length, an area or a volume."""

import re
from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Num, Op, Quantity, is_literal, show, unit_of, walk
from misstep.mistakes import Slip, mistake
from misstep.mistakes.topics.measures._formulae import Applied, key_power
from misstep.mistakes.topics.measures._measures import is_calculation

_MEASURED = ("a length", "an area", "a volume")
_TRIPLES = Slip(
    misconception="Multiplies a measurement by 3 in place of cubing it",
    feedback="To cube a number, multiply three of it together. That is not the same as 3 times it.",
)


@mistake(
    "Gives the answer in the wrong kind of unit",
    "A length is in plain units, an area in square units and a volume in cubic units.",
    prior=0.1,
    variants={"volume": 0.3},
    example=("Find the area of a rectangle 3 cm by 7 cm.", "21 cm^2", "21 cm"),
)
def wrong_dimension(task: Applied) -> Iterator[Slip]:
    problem, power = task.problem, key_power(task.problem)
    base = unit_of(problem.style.unit.partition("^")[0])
    if base and base.dimension == "length" and problem.expr and not is_calculation(problem.expr):
        others = {2: (1, 3), 3: (2, 1)}.get(power, (2,) if problem.says("perim|circumf") else ())
        for other in others:
            unit = base.symbol + f"^{other}" * (other > 1)
            note = f"Gives {_MEASURED[power - 1]} in {unit}"
            yield Slip(Quantity(problem.expr, unit), None, note, "volume" * (other == 3))


@mistake(
    "Calculates with measurements that are in different units",
    "Write every measurement in the same unit before you calculate.",
    prior=0.7,
    example=("Find the area of a rectangle 40 mm by 7 cm.", "28 cm^2", "280 cm^2"),
)
def mixes_units(task: Applied) -> Iterator[Slip]:
    if written := {letter: m.written for letter, m in task.values if m.written != m.expr}:
        yield Slip(None, task.filled(task.formula.text, **written), "Does not convert")


@mistake(
    "Stops part of the way through a formula",
    "That is one step of the working. Check what is still left to do.",
    prior=0.2,
    variants={"earlier": 0.4},
    example=("Find the area of a triangle of base 7 cm and height 6 cm.", "21 cm^2", "42 cm^2"),
)
def stops_early(task: Applied) -> Iterator[Slip]:
    for place, node in () if is_calculation(task.problem.expr) else walk(task.expr):
        is_step = isinstance(node, Op) and node.op not in ("()", "°", "sin", "cos", "tan")
        if 0 < len(place) <= 3 and is_step and not is_literal(node) and "π" not in show(node):
            yield Slip(calculation=node, variant="earlier" * (len(place) > 1))


@mistake(
    "Doubles a measurement in place of squaring it",
    "Squaring a number means multiplying it by itself, which is not the same as doubling it.",
    prior=0.25,
    example=("Find the area of a square of side 7 cm.", "49 cm^2", "14 cm^2"),
)
def doubles_for_square(task: Applied) -> Iterator[Slip]:
    text = task.formula.text
    if "^" in text and all(isinstance(m.expr, Num) for _, m in task.values):
        # A power that divides needs brackets once it is a product.
        wrong = task.filled(re.sub(r"(?<=÷)\w\^\d", r"(\g<0>)", text).replace("^", "×"))
        yield Slip(calculation=wrong) if "^2" in text else replace(_TRIPLES, calculation=wrong)
