"""Probabilities from counting outcomes, for one pick or several."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import fraction
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.chance import Chance, Draws

_BAG = "A jar holds 3 red, 7 blue and 4 white beads."
_ONE = f"{_BAG} What is the probability of picking a red bead?"
_TWO = f"{_BAG} Two beads are taken without replacement. Find the probability that"
_CELLS = "| Walks | Cycles\nBoys | 9 | 4\nGirls | 5 | 12\n"


@mistake(
    "Compares the outcomes that are wanted with the rest, in place of with all of them",
    "The denominator of a probability counts every outcome, including the wanted ones.",
    id="probability.part_to_part",
    prior=0.6,
    variants={"above-one": 0.5},
    example=(_ONE, "3/11"),
)
def part_to_part(task: Chance) -> Iterator[Slip]:
    if task.asks == "probability" and 0 < task.ways < task.total:
        rest = task.total - task.ways
        yield Slip(
            None,
            fraction(task.ways, rest),
            f"Compares {task.ways} with the other {rest}",
            "above-one" * (task.ways >= rest),
        )


@mistake(
    "Counts the wrong outcomes",
    "List the outcomes that the question describes, and count just those.",
    id="probability.wrong_outcomes",
    prior=0.5,
    variants={"group": 0.55, "part": 0.8, "one": 0.6, "miscounts": 0.6},
    example=(_ONE, "11/14"),
)
def wrong_outcomes(task: Chance) -> Iterator[Slip]:
    if task.ways < task.total:
        yield Slip(None, task.of(task.total - task.ways, task.total), "Counts the other outcomes")
    if len(task.groups) > 5:
        for ways in (task.ways + 1, task.ways - 1):
            yield from [Slip(None, task.of(ways, task.total), f"Counts {ways}", "miscounts")] * (
                ways > 0
            )
    for name in task.groups if len(task.groups) <= 5 and not task.among else ():
        if name not in task.wanted:
            yield Slip(None, task.of(task.size((name,)), task.total), f"Counts '{name}'", "group")
        elif len(task.wanted) > 1:
            yield Slip(
                None,
                task.of(task.ways - task.size((name,)), task.total),
                f"Leaves out '{name}'",
                "part",
            )
    if task.asks == "probability":
        yield Slip(None, fraction(1, task.total), "Counts only one outcome", "one")


@mistake(
    "Counts the overlap twice",
    "Outcomes that are in both sets are counted only once.",
    id="probability.counts_twice",
    prior=0.7,
    example=(
        "A card is drawn from a standard deck. Find the probability of a club or an ace.",
        "17/52",
    ),
)
def counts_twice(task: Chance) -> Iterator[Slip]:
    both = tuple(name for name in task.wanted if "+" in name or name == "both")
    cells = [name.split(" / ") for name in task.wanted if " / " in name]
    if len({row for row, _ in cells}) > 1 < len({column for _, column in cells}):
        shared = [sum(a == c or b == d for c, d in cells) for a, b in cells]
        both = tuple(name for name, n in zip(task.wanted, shared, strict=False) if n == len(cells))
    if len(both) == 1 and len(task.wanted) > 2:
        yield Slip(None, task.of(task.ways + task.size(both), task.total), "Adds both sets in full")


@mistake(
    "Treats outcomes as equally likely when they are not",
    "Some kinds of outcome can happen in more ways than others, so count the ways.",
    id="probability.equally_likely",
    prior=0.55,
    variants={"within": 0.6},
    example=(_ONE.replace("3", "5"), "1/3"),
)
def equally_likely(task: Chance) -> Iterator[Slip]:
    if task.asks == "probability" and not task.among:
        kinds = len(task.groups)
        yield Slip(None, fraction(len(task.wanted), kinds), f"Counts {kinds} kinds of outcome")
        if task.ways > 1:
            yield Slip(
                None, fraction(1, task.ways), f"Takes one of the {task.ways} wanted", "within"
            )


@mistake(
    "Gives a count, or a label, in place of a probability",
    "A probability is the number of wanted outcomes over the number of all outcomes.",
    id="probability.gives_a_count",
    prior=0.3,
    variants={"label": 1.6},
    example=(_ONE, "3"),
)
def gives_a_count(task: Chance) -> Iterator[Slip]:
    if task.asks == "probability":
        yield Slip(task.ways, note="Counts the wanted outcomes and stops")
        if (
            len(task.wanted) == 1
            and (label := task.wanted[0]).isdecimal()
            and int(label) < task.total
        ):
            yield Slip(
                None, fraction(int(label), task.total), f"Counts the {label} as that many", "label"
            )


@mistake(
    "Does not narrow the outcomes to those that the condition leaves",
    "Once something is known, only the outcomes that fit it count towards the total.",
    id="probability.wrong_condition",
    prior=0.72,
    variants={"reversed": 0.9, "alone": 0.7, "top": 0.8, "bottom": 0.8},
    example=(
        f"{_CELLS}Find the probability that a pupil walks, given that they are one of the boys.",
        "9/13",
        "9/30",
    ),
)
def wrong_condition(task: Chance) -> Iterator[Slip]:
    if task.among:
        everyone, wanted = task.size(tuple(task.groups)), task.size(task.wanted)
        yield Slip(None, task.of(task.ways, everyone), "Divides by the whole total")
        yield Slip(
            None, task.of(task.ways, wanted), "Swaps the event and the condition", "reversed"
        )
        yield Slip(None, task.of(wanted, everyone), "Ignores the condition", "alone")
    elif task.taken:
        before = replace(task, taken=())
        yield Slip(None, task.of(before.ways, before.total), "Puts the first one back")
        yield Slip(
            None, task.of(before.ways - 1, before.total), "Takes one from the top only", "top"
        )
        yield Slip(
            None,
            task.of(task.ways + (1 if before.ways > task.ways else -1), task.total),
            "Miscounts the wanted ones that are left",
            "bottom",
        )
    elif len(task.wanted) == 1 and " / " in task.wanted[0]:
        for name in task.wanted[0].split(" / "):
            line = tuple(cell for cell in task.groups if name in cell.split(" / "))
            belief = "Divides by the total of one row or column, in place of the whole table's"
            yield Slip(
                None,
                task.of(task.ways, task.size(line)),
                f"Uses the total for '{name}'",
                "reversed",
                belief,
                "Anyone in the table could be picked, so divide by the grand total.",
            )


@mistake(
    "Does not follow what happens to the first thing that is taken",
    "If it is not put back, there is one fewer of its kind and one fewer in all. If "
    "it is, nothing changes.",
    id="combined_events.wrong_replacement",
    prior=0.7,
    variants={"tops": 0.6, "bottoms": 0.5},
    example=(f"{_TWO} both are blue.", "1/4"),
)
def wrong_replacement(task: Draws) -> Iterator[Slip]:
    if task.total > 2:
        yield Slip(
            None,
            task.chance(task.replace, task.replace),
            "Does not replace it" if task.replace else "Puts it back",
        )
    if not task.replace:
        yield Slip(None, task.chance(True, False), "Does not reduce the total", "tops")
        yield Slip(None, task.chance(False, True), "Reduces only the total", "bottoms")


@mistake(
    "Uses the wrong branches of a tree diagram",
    "List every order in which the event can happen, and add just those branches.",
    id="combined_events.wrong_branches",
    prior=0.62,
    variants={"none": 0.8, "first": 0.6},
    example=(f"{_TWO} at least one is blue.", "3/13"),
)
def wrong_branches(task: Draws) -> Iterator[Slip]:
    picks, name = len(task.wanted), task.wanted[0]
    if task.event == "at least one":
        groups = {name: task.groups[name], "": task.total - task.groups[name]}
        pair = replace(task, groups=groups, event="any order")
        for hits, how, variant in (
            (1, "exactly one", "one"),
            (picks, "all", ""),
            (0, "none", "none"),
        ):
            if done := replace(pair, wanted=(name,) * hits + ("",) * (picks - hits)).solution:
                yield Slip(None, done.calculation, f"Finds the probability of {how}", variant)
        return
    swaps = {"in order": "any order", "same": "different", "different": "same"}
    path = tuple(task.groups)[:2] if task.event == "different" else task.wanted
    told = {"in order": f"of {' then '.join(path)} only", "any order": "of those in any order"}
    for event in dict.fromkeys([swaps.get(task.event, "in order"), "in order"]):
        if event != task.event and (done := replace(task, wanted=path, event=event).solution):  # type: ignore[arg-type]
            which = told.get(event, f"that they are {'the ' * (event == 'same')}{event}")
            yield Slip(None, done.calculation, f"Finds the probability {which}")
    yield Slip(None, fraction(task.groups[name], task.total), "Stops after the first pick", "first")
