"""Speed, density and pressure, and graphs of speed."""

from collections.abc import Iterator

from misstep.maths import num, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Formula, Slip, exact

mistake(
    "compound_measures.wrong_way_round",
    "speed, density, pressure -> a*t | t ÷ a",
    misconception="Uses the formula for a rate the wrong way round",
    feedback="The rate's units show its formula: the first amount is divided by the second.",
    prior=0.6,
    variants={"2": 0.7},
    example=("A cyclist rides 48 km in 3 hours. Find her average speed.", "144 km/h"),
)
mistake(
    "compound_measures.combines_speeds",
    "two_stage_speed -> (u + v) ÷ 2 | u + v | a ÷ u + b ÷ v",
    misconception="Does not find an average speed from the total distance and the total time",
    feedback="The stages take different times. Add the distances, add the times, and divide.",
    prior=0.8,
    variants={"2": 0.6, "3": 0.5},
    example=(
        "Jo goes 90 km at 60 km/h, then 35 km at 70 km/h. Find her average speed.",
        "62.5",
        "65",
    ),
)
mistake(
    "compound_measures.subtracts",
    "speed, density, pressure -> a - t",
    misconception="Adds or subtracts the amounts in a rate",
    feedback="A rate says how much there is for each one, so it needs multiplying or dividing.",
    prior=0.3,
    example=("A cyclist rides 48 km in 3 hours. Find her average speed.", "45 km/h"),
)


@mistake(
    "Treats minutes as hundredths of an hour",
    "An hour has 60 minutes, so divide the minutes by 60 to write them in hours.",
    id="compound_measures.minutes_as_decimal",
    prior=0.65,
    variants={"dropped": 0.6},
    example=("A van goes 91 km in 1 hour 45 minutes. Find its average speed.", "62.76 km/h"),
)
def minutes_as_decimal(task: Formula) -> Iterator[Slip]:
    is_hourly = any(
        unit.endswith(("/h", "mph")) for unit in (task.unit, *dict(task.units).values())
    )
    if task.find == "t" and task.unit == "h" and (time := exact(task.expr)) and time * 100 % 1 == 0:
        if 0 < (rest := time % 1 * 100) < 60:
            note = f"Reads {show(num(time))} hours as {time // 1} h {rest} min"
            yield Slip(time // 1 + rest / 60, note=note)
    elif is_hourly and ("t", "min") in task.units and (total := exact(task.values["t"])):
        hours, minutes = divmod(total, 60)
        wrong = num(hours + minutes / 100)
        yield Slip(
            None, task.using(task.known.text, t=wrong), f"Writes {minutes} minutes as a decimal"
        )
        if hours:
            yield Slip(
                None,
                task.using(task.known.text, t=num(hours)),
                "Leaves out the minutes",
                "dropped",
                "Uses only the whole hours",
            )


mistake(
    "compound_measures.wrong_feature",
    "from_rest -> v*t | v ÷ t | v; steady_change -> v*t | (u + v) ÷ 2 | u*t;"
    "acceleration -> v ÷ t | v - u | (v - u)*t",
    misconception="Uses the wrong feature of a graph of speed against time",
    feedback="The area under the graph is the distance, and its gradient is the acceleration.",
    prior=0.65,
    variants={"2": 0.8, "3": 0.6},
    example=("A speed-time graph is a line from (0, 0) to (6, 14). Find the distance.", "42", "84"),
)
