"""Word problems in which a division does not come out exactly."""

from collections.abc import Iterator

from misstep.maths import Op, evaluate, num, show
from misstep.mistakes import mistake
from misstep.tasks import Slip
from misstep.tasks.story import Story, divided

_VANS = "A van holds 8 people. How many vans are needed for 44 people?"


@mistake(
    "Rounds a quotient the wrong way for the story",
    "Think about what is left over. Does it need a group of its own, or is it too few for one?",
    id="leftovers.rounds_quotient_wrongly",
    prior=0.8,
    example=(_VANS, "6", "5"),
)
def rounds_quotient_wrongly(task: Story) -> Iterator[Slip]:
    if task.leftover in ("down", "up") and task.solution:
        groups, rest, told = divided(task.expr)
        way = "up" if task.leftover == "down" else "down"
        if rest:
            yield Slip(groups + (way == "up"), note=f"{told}, rounded {way}")


@mistake(
    "Mixes up the number of groups and what is left over",
    "A division gives a number of groups and a remainder. Which one does the question ask for?",
    id="leftovers.gives_other_part_of_division",
    prior=0.5,
    variants={"groups": 1.3},
    example=(_VANS, "6", "4"),
)
def gives_other_part_of_division(task: Story) -> Iterator[Slip]:
    if not task.leftover or not task.solution or not isinstance(task.expr, Op):
        return
    groups, rest, told = divided(task.expr)
    if task.leftover == "remainder":
        yield Slip(groups, note=f"{told}; gives the groups", variant="groups")
        short = evaluate(task.expr.args[1]) - rest
        yield Slip(short, note=f"{told}, {show(num(short))} short of a group", variant="short")
    elif rest.denominator == 1:
        yield Slip(rest, note=f"{told}; gives the remainder", variant="remainder")


@mistake(
    "Gives part of a group where only whole ones make sense",
    "There cannot be part of one of these. Decide whether to round up or down.",
    id="leftovers.keeps_part_of_a_group",
    prior=0.3,
    example=(_VANS, "6", "5.5"),
)
def keeps_part_of_a_group(task: Story) -> Iterator[Slip]:
    if task.leftover in ("down", "up"):
        yield Slip(calculation=task.expr, variant="part")


@mistake(
    "Assumes that a division comes out exactly",
    "Multiply back to check. Does that use up everything?",
    id="leftovers.expects_nothing_over",
    prior=0.25,
    example=("Jo packs 29 eggs in boxes of 6. How many eggs are left over?", "5", "0"),
)
def expects_nothing_over(task: Story) -> Iterator[Slip]:
    if task.leftover == "remainder" and task.solution:
        yield Slip(0, note=f"Takes {show(task.expr)} to leave nothing over")


@mistake(
    "Does not see that the problem is a division",
    "You are making equal groups from a total, so divide.",
    id="leftovers.does_not_divide",
    prior=0.18,
    example=(_VANS, "6", "36"),
)
def does_not_divide(task: Story) -> Iterator[Slip]:
    if task.leftover and task.solution and isinstance(task.expr, Op):
        total, size = task.expr.args
        yield Slip(calculation=total - size, variant="subtract")
