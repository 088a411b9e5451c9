"""What can go wrong with any formula."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import PI, Op, is_literal, num, show, unit_of, variables, walk
from misstep.mistakes.rules import mistake
from misstep.tasks import Formula, Slip

_MEASURED = {"": "a length", "2": "an area", "3": "a volume"}


@mistake(
    "Gives the answer in the wrong kind of unit",
    "Lengths are in plain units, areas in square units and volumes in cubic units.",
    id="formula_use.wrong_dimension",
    prior=0.1,
    example=("Find the area of a square with sides of 7 cm.", "49 cm"),
)
def wrong_dimension(task: Formula) -> Iterator[Slip]:
    base, _, power = task.unit.partition("^")
    if power and (known := unit_of(base)) and known.dimension == "length":
        other = base if power == "2" else f"{base}^2"
        yield Slip(None, task.expr, f"Gives {_MEASURED[power]} in {other}", unit=other)


@mistake(
    "Calculates with measurements that are in different units",
    "Change the measurements so that their units match each other and the answer's.",
    id="formula_use.mixes_units",
    prior=0.75,
    example=("A rectangle is 2 m long and 30 cm wide. Find its area in cm^2.", "60 cm^2"),
)
def mixes_units(task: Formula) -> Iterator[Slip]:
    if task.units:
        yield Slip(None, task.unconverted(), "Does not convert")


@mistake(
    "Stops part of the way through a formula",
    "That is only a step on the way. Check what the question asks for, and finish the calculation.",
    id="formula_use.stops_early",
    prior=0.36,
    variants={"earlier": 0.35},
    example=("A square has an area of 81 m^2. What is its perimeter?", "9 m"),
)
def stops_early(task: Formula) -> Iterator[Slip]:
    for place, node in walk(task.expr) if not variables(task.expr) and task.find != "t" else ():
        is_step = isinstance(node, Op) and node.op in ("+", "-", "*", "÷", "^", "root")
        if (
            0 < len(place) <= 2
            and is_step
            and not is_literal(node)
            and all(part != PI for _, part in walk(node))
        ):
            variant = "earlier" * (len(place) > 1)
            yield Slip(calculation=node, variant=variant)


@mistake(
    "Uses a number that is given in place of one that has to be worked out",
    "That number is not the one that the formula needs. Work the right one out first.",
    id="formula_use.skips_a_step",
    prior=0.5,
    variants={"length-other": 0.6},
    example=("A square has a perimeter of 12 m. What is its area?", "144 m^2"),
)
def skips_a_step(task: Formula) -> Iterator[Slip]:
    for letter, value in task.values.items():
        if isinstance(value, Op) and value.op in ("+", "-", "÷") and not variables(value):
            parts = value.args[:1] if value.op == "÷" else value.args[value.args[0] == num(1) :]
            for part, variant in zip(parts, ("length", "length-other"), strict=False):
                wrong = replace(task, values=task.values | {letter: part})
                yield Slip(None, wrong.expr, f"Uses {show(part)} for {show(value)}", variant)
