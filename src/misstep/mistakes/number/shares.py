"""One amount as a percentage or a fraction of another, and percentage change."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Expr, decimal_places, evaluate, fraction, num, percent, show
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.percentage import OutOf


def _share(task: OutOf, top: Expr | Fraction, bottom: Expr | Fraction, variant: str = "") -> Slip:
    """A percentage that never ends is left for the presenter to round."""
    done = task.share(top, bottom)
    is_exact = (
        task.asks == "fraction" or decimal_places(evaluate(fraction(top, bottom))) is not None
    )
    return Slip(done.answer if is_exact else None, done.calculation, variant=variant)


@mistake(
    "Compares a part with the other part instead of with the whole",
    "The denominator is the whole amount, which includes the part that you are counting.",
    id="shares.part_to_part",
    prior=0.65,
    variants={"percentage": 0.2},
    example=("A bag has 3 red and 5 blue beads. What fraction are red?", "3/8", "3/5"),
)
def part_to_part(task: OutOf) -> Iterator[Slip]:
    part, whole = task.amounts
    if task.asks != "change" and part < whole:
        slip = _share(task, part, whole - part, task.asks * (task.asks != "fraction"))
        yield replace(slip, note=f"Compares it with the other {show(num(whole - part))}")


@mistake(
    "Counts the other part",
    "Check which part the question asks about. You have found the rest.",
    id="shares.other_part",
    prior=0.55,
    variants={"percentage": 0.45},
    example=("A bag has 3 red and 5 blue beads. What fraction are red?", "3/8", "5/8"),
)
def other_part(task: OutOf) -> Iterator[Slip]:
    part, whole = task.amounts
    if task.asks != "change" and part < whole:
        slip = _share(task, whole - part, whole, task.asks * (task.asks != "fraction"))
        yield replace(slip, note=f"Counts the other {show(num(whole - part))}")


@mistake(
    "Gives the size of the part instead of its share of the whole",
    "That is the numerator. A fraction also has to say how many there are in all.",
    id="shares.counts_the_part",
    prior=0.2,
    example=("A bag has 3 red and 5 blue beads. What fraction are red?", "3/8", "3"),
)
def counts_the_part(task: OutOf) -> Iterator[Slip]:
    if task.asks == "fraction":
        yield Slip(num(task.amounts[0]), note="Counts the part, and stops")


@mistake(
    "Compares amounts without putting them in the same units",
    "Change both amounts to the same unit before you compare them.",
    id="shares.mixes_units",
    prior=0.6,
    variants={"tenth": 0.7, "ten": 0.6},
    example=("Write 20 minutes as a fraction of 2 hours.", "10"),
)
def mixes_units(task: OutOf) -> Iterator[Slip]:
    given = evaluate(task.part.expr), evaluate(task.whole.expr)
    if given != task.amounts and task.asks != "change":
        yield replace(_share(task, *given), note="Ignores the units")
        if given[0] > given[1]:
            note = "Ignores the units, and puts the smaller number on top"
            yield replace(_share(task, given[1], given[0], "smaller"), note=note)
        scale = max(task.amounts[1] / given[1], task.amounts[0] / given[0])
        for variant, wrong in (
            ("tenth", 100 if scale != 100 else 10),
            ("ten", 10 if scale == 1000 else 1000),
        ):
            top, bottom = (
                n * wrong if n != own else n for n, own in zip(given, task.amounts, strict=True)
            )
            note = f"Converts with {wrong}, not {show(num(scale))}"
            yield replace(_share(task, top, bottom, variant), note=note)


@mistake(
    "Gives a number from the question as the percentage",
    "A percentage is out of 100. Write a fraction of the whole first, then scale it to 100.",
    id="shares.not_out_of_100",
    prior=0.5,
    variants={"change": 1.4, "decimal": 0.5, "gap": 0.3, "joined": 0.5},
    example=("What is 9 out of 20 as a percentage?", "9%"),
)
def not_out_of_100(task: OutOf) -> Iterator[Slip]:
    part, whole = task.amounts
    if task.asks == "fraction":
        return
    top = evaluate(task.part.expr) if task.asks == "percentage" else task.top
    yield Slip(
        percent(top), None, f"Writes % after {show(num(top))}", "change" * (task.asks == "change")
    )
    if decimal_places(value := task.top / whole) is not None:
        note = f"{show(num(task.top) / whole)} = {show(num(value))}, not multiplied by 100"
        yield Slip(percent(value), note=note, variant="decimal")
    if task.asks == "percentage" and 0 < whole - part < 100:
        note = f"Writes % after {show(num(whole) - part)}"
        yield Slip(percent(whole - part), note=note, variant="gap")
    if task.asks == "percentage" and part % 1 == whole % 1 == 0 and part < 10 and whole < 100:
        joined = num(f"{part}{str(whole)[0]}")
        yield Slip(
            percent(joined), note=f"Joins the digits of {part} and {whole}", variant="joined"
        )


@mistake(
    "Scales the part by the wrong factor to reach a percentage",
    "Find what takes the whole to 100, and multiply the part by exactly that.",
    id="shares.wrong_scale",
    prior=0.42,
    variants={"4": 0.9, "5": 0.6, "10": 1.0},
    example=("What is 9 out of 20 as a percentage?", "36%"),
)
def wrong_scale(task: OutOf) -> Iterator[Slip]:
    part, whole = task.amounts
    for times in (2, 10, 4, 5) if task.asks == "percentage" and whole <= 50 else ():
        if part * times < 100:
            yield Slip(percent(part * times), fraction(num(part) * times, 100), variant=str(times))


@mistake(
    "Compares a change with the new amount instead of the original",
    "A percentage change is the change divided by the amount at the start.",
    id="shares.divides_by_new",
    prior=0.72,
    example=("A price rises from £40 to £50. Find the percentage increase.", "20%"),
)
def divides_by_new(task: OutOf) -> Iterator[Slip]:
    if task.asks == "change":
        yield _share(task, task.top, task.amounts[0])


@mistake(
    "Compares the two amounts instead of finding the change",
    "Subtract to find the change first. Then divide that by the amount at the start.",
    id="shares.new_over_old",
    prior=0.55,
    variants={"inverted": 0.5},
    example=("A price rises from £40 to £50. Find the percentage increase.", "125%"),
)
def new_over_old(task: OutOf) -> Iterator[Slip]:
    if task.asks == "change":
        new, old = task.amounts
        yield _share(task, new, old)
        yield _share(task, old, new, "inverted")
