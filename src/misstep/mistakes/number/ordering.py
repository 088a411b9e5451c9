"""Ordering numbers, counting on in powers of ten, and reading a number line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import Num, Op, decimal_places, evaluate, fraction, magnitude, num, show
from misstep.maths.shapes import unsigned
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.arranging import Arrange
from misstep.tasks.calculation import scientific
from misstep.tasks.notation import over
from misstep.tasks.order import ALL_EQUAL, BOTH_EQUAL, Order, Places
from misstep.tasks.place_value import Scale
from misstep.tasks.rounding import TEN, size_of


def _ordered(task: Order, order: Places, how: str, variant: str = "") -> Slip:
    note = how if task.is_tie else f"{how}: {task.chain(order)}"
    return Slip(task.answer(order), note=note, variant=variant)


def _by(task: Order, size: Callable[[int], Fraction | int], how: str, variant: str = "") -> Slip:
    return _ordered(task, task.by(size), how, variant)


@mistake(
    "Orders numbers the wrong way round",
    "Check which end the question starts from. Ascending means from least to greatest.",
    id="ordering.reverses",
    prior=0.65,
    example=("Put these in ascending order: 31, 13, 30", "31, 30, 13"),
)
def reverses(task: Order) -> Iterator[Slip]:
    if not task.is_tie:
        note = f"Starts from the other end of {task.chain(task.right)}"
        yield Slip(task.answer(task.right[::-1]), note=note)


@mistake(
    "Believes that numbers which look different cannot be equal",
    "Write both in the same form before you compare them.",
    id="ordering.overlooks_a_tie",
    prior=0.8,
    example=("Which is greater, 0.75 or 3/4?", "They are equal", "3/4"),
)
def overlooks_a_tie(task: Order) -> Iterator[Slip]:
    for order in (task.right, task.right[::-1]) if task.is_tie else ():
        yield Slip(task.answer(order), note=f"Misses that {task.chain(order)}")


@mistake(
    "Judges a decimal by how many digits it has",
    "Compare one column at a time, starting from the left. More digits need not mean more.",
    id="ordering.longer_is_larger",
    prior=0.72,
    variants={"shorter": 0.6},
    example=("Order from least to greatest: 0.4, 0.25, 0.125", "0.4, 0.25, 0.125"),
)
def longer_is_larger(task: Order) -> Iterator[Slip]:
    numbers = [item.expr for item in task.items if isinstance(item.expr, Num)]
    if len(numbers) == len(task.items) and any(number.places for number in numbers):
        read = [(int(n.value), n.value % 1 * 10**n.places) for n in numbers]
        yield _ordered(task, task.by(read.__getitem__), "Reads each decimal part as a whole number")
        short = [(int(n.value), -n.places, n.value) for n in numbers]
        yield _ordered(task, task.by(short.__getitem__), "Takes fewer places as greater", "shorter")


@mistake(
    "Compares fractions by one of their numbers",
    "Write the fractions with a common denominator, or as decimals, before you compare them.",
    id="ordering.by_one_number",
    prior=0.62,
    variants={"small-bottom": 0.7, "gap": 0.4},
    example=("Put in ascending order: 2/3, 1/2, 3/8", "1/2, 2/3, 3/8"),
)
def by_one_number(task: Order) -> Iterator[Slip]:
    pairs = [pair for item in task.items for pair in over(item.expr)]
    if len(pairs) == len(task.items):
        yield _by(task, lambda i: pairs[i][0], "Compares the numerators")
        yield _by(task, lambda i: pairs[i][1], "Compares the denominators", "bottom")
        yield _by(
            task, lambda i: -pairs[i][1], "Takes a smaller denominator as greater", "small-bottom"
        )
        yield _by(task, lambda i: pairs[i][0] - pairs[i][1], "Compares the parts missing", "gap")


@mistake(
    "Ignores the minus signs when comparing",
    "Picture a number line: the further left a number is, the less it is, so -5 is less than -1.",
    id="ordering.ignores_signs",
    prior=0.68,
    example=("Put in ascending order: 3, -5, -1", "-1, 3, -5"),
)
def ignores_signs(task: Order) -> Iterator[Slip]:
    values = task.values
    if min(values) < 0:
        yield _by(task, lambda i: abs(values[i]), "Compares the sizes alone")
        order = task.by(lambda i: (values[i] >= 0, abs(values[i])))
        yield _ordered(task, order, "Orders the negative numbers by their sizes", "negatives")


@mistake(
    "Compares numbers by how they look, without putting them in one form",
    "Write all of the amounts in the same form and the same unit, and then compare them.",
    id="ordering.ignores_the_form",
    prior=0.7,
    example=("Put in ascending order: 0.7, 8%, 1/2", "0.7, 1/2, 8%"),
)
def ignores_the_form(task: Order) -> Iterator[Slip]:
    exprs = [item.expr for item in task.items]
    forms = {(getattr(unsigned(item.expr), "op", ""), item.unit) for item in task.items}
    if len(forms) > 1 or all(map(scientific, exprs)):
        first = [e.args[0] if isinstance(e, Op) and e.op != "neg" else e for e in exprs]
        yield _by(task, lambda i: size_of(first[i]), "Compares the first number written in each")


@mistake(
    "Compares digits without regard to their place",
    "Line the numbers up in columns. A whole number with more digits is greater.",
    id="ordering.by_digits",
    prior=0.55,
    example=("Order from smallest to largest: 902, 1040, 87", "1040, 87, 902"),
)
def by_digits(task: Order) -> Iterator[Slip]:
    if all(isinstance(item.expr, Num) for item in task.items):
        values = task.values
        yield _by(task, lambda i: values[i] / TEN ** magnitude(values[i]), "Compares first digits")


@mistake(
    "Mixes up two numbers that are close in size",
    "Compare the two numbers closely, in the same form, to see which is greater.",
    id="ordering.swaps_neighbours",
    prior=0.33,
    variants={"closest": 1.4, "apart": 0.4},
    example=("Put in ascending order: 4.51, 4.15, 5.4", "4.51, 4.15, 5.4"),
)
def swaps_neighbours(task: Order) -> Iterator[Slip]:
    if task.is_tie:
        return
    right, count = task.right, len(task.items)
    pairs = [(at, at + 1) for at in range(count - 1)]
    pairs = (
        [(task.pick - 1, at) for at in range(count) if at != task.pick - 1] if task.pick else pairs
    )
    pairs.sort(key=lambda pair: abs(task.values[right[pair[0]]] - task.values[right[pair[1]]]))
    for index, (a, b) in enumerate(pairs):
        order = list(right)
        order[a], order[b] = order[b], order[a]
        how = f"Mixes up {show(task.items[right[a]])} and {show(task.items[right[b]])}"
        yield _ordered(task, order, how, "apart" if abs(a - b) > 1 else "" if index else "closest")
    is_labelled = task.labels and not any(isinstance(item.expr, Num) for item in task.items)
    if task.pick and (is_labelled or count == 2):
        same = ALL_EQUAL if count > 2 else BOTH_EQUAL
        yield Slip(same, note=f"Sees no difference in {task.chain(right)}", variant="equal")


@mistake(
    "Takes each step on a scale to be 1 or 0.1",
    "Work out what one step is worth: divide the gap between two labels by the number of steps.",
    id="number_lines.counts_in_ones",
    prior=0.55,
    variants={"high": 0.9, "ones": 0.8, "high-ones": 0.5},
    example=(
        "[picture: A number line, 0 to 20, in 4 parts. An arrow is at the 4th mark]",
        "15",
        "3",
    ),
)
def counts_in_ones(task: Scale) -> Iterator[Slip]:
    size = TEN ** magnitude(task.step)
    is_decimal = task.steps > 2 and decimal_places(task.step) is not None
    for variant, step in {"": size, "ones": Fraction(1)}.items() if is_decimal else ():
        note = f"Counts in steps of {show(num(step))}"
        if variant and size < 1 and task.step * task.steps <= 1 and task.low != num(0):
            continue
        yield Slip(None, task.counted(step, task.at), note, variant)
        back = task.high - num(task.steps - task.at) * step
        yield Slip(None, back, note, f"high-{variant}".rstrip("-"))


@mistake(
    "Counts the marks on a scale wrongly",
    "Count the steps between the marks, and not the marks themselves.",
    id="number_lines.miscounts_marks",
    prior=0.28,
    variants={"half": 1.3, "marks": 0.8, "backwards": 0.8, "other-end": 0.9},
    example=(
        "[picture: A number line, 0 to 20, in 4 parts. An arrow is at the 4th mark]",
        "15",
        "10",
    ),
)
def miscounts_marks(task: Scale) -> Iterator[Slip]:
    if task.steps > 2:
        miss = Fraction(1, task.at.denominator)
        for at in (task.at - miss, task.at + miss):
            yield Slip(calculation=task.counted(task.step, at), variant="half" * (miss < 1))
        yield Slip(None, task.low - num(task.at) * task.step, "Counts backwards", "backwards")
        back = task.high - num(task.at) * task.step
        yield Slip(None, back, "Counts from the other end", "other-end")
        if task.step * task.steps <= 1 and task.at.denominator == 1:
            for at in (task.at, task.at + 1):
                wrong = task.low + fraction(at, task.steps + 1) * (task.step * task.steps)
                if decimal_places(task.step) is None or not evaluate(wrong) * 100 % 1:
                    yield Slip(None, wrong, "Counts marks", "marks")


@mistake(
    "Takes a number line to start at 0",
    "Look at the number that the line starts from, and count on from there.",
    id="number_lines.starts_at_zero",
    prior=0.4,
    example=(
        "[picture: A number line, 2 to 3, in 5 parts. An arrow is at the 3rd mark]",
        "2.4",
        "0.4",
    ),
)
def starts_at_zero(task: Scale) -> Iterator[Slip]:
    if task.steps > 2 and task.at > 0 < evaluate(task.low):
        yield Slip(None, num(task.at) * task.step, "Counts on from 0")
        if decimal_places(task.step) is None and task.at.denominator == 1:
            note = f"Takes the line to go from 0 to 1 in {task.steps} steps"
            yield Slip(fraction(task.at, task.steps), note=note, variant="unit")


@mistake(
    "Counts the wrong way from a negative mark",
    "To the right of a negative number, the numbers get closer to zero.",
    id="number_lines.wrong_side_of_mark",
    variants={"sign": 0.5},
    prior=0.7,
    example=(
        "[picture: A number line, -4 to 4, in 8 parts. An arrow is at -1.5] What is marked?",
        "-1.5",
        "-2.5",
    ),
)
def wrong_side_of_mark(task: Scale) -> Iterator[Slip]:
    value = evaluate(task.counted(task.step, task.at))
    if value < 0:
        wrong, feedback = "Leaves out the minus sign", "The numbers before zero are negative."
        yield Slip(
            -value, None, f"Reads {show(num(value))} without its sign", "sign", wrong, feedback
        )
    if value < 0 and value % 1:
        yield Slip(calculation=num(value // 1) - value % 1)


@mistake(
    "Finds half of the gap, or the total, instead of the number halfway",
    "Add the two numbers and halve the total, or add half of the gap to the smaller number.",
    id="comparing.half_the_gap",
    prior=0.6,
    variants={"gap": 0.5, "total": 0.5, "sizes": 0.9},
    example=("What number is halfway between 14 and 30?", "8"),
)
def half_the_gap(task: Scale) -> Iterator[Slip]:
    if task.steps == 2 and task.at == 1:
        yield Slip(calculation=(task.high - task.low) / 2)
        yield Slip(calculation=task.high - task.low, variant="gap")
        yield Slip(calculation=task.low + task.high, variant="total")
        if evaluate(task.low) < 0:
            sizes = (unsigned(task.low) + unsigned(task.high)) / 2
            yield Slip(None, sizes, "Ignores the minus sign", "sizes")
        ends = [end for end in (task.low, task.high) if isinstance(end, Num) and end.places]
        for end in (
            ends if task.step * 2 == TEN ** -max((e.places for e in ends), default=0) else ()
        ):
            note, feedback = f"Writes 5 after {show(end)}", "Give both numbers one more place."
            yield Slip(
                num(f"{show(end)}5"), None, note, "five", "Adds a 5 to find a half", feedback
            )


@mistake(
    "Overlooks part of what is asked when arranging digits",
    "Check your number against the question: greatest or least, and odd or even?",
    id="arranging.overlooks_a_condition",
    prior=0.7,
    variants={"other-end": 0.7},
    example=("Make the greatest odd number from the digit cards 2, 7, 5 and 4.", "7542"),
)
def overlooks_a_condition(task: Arrange) -> Iterator[Slip]:
    if task.parity:
        yield Slip(rest=replace(task, parity=""))
    yield Slip(rest=replace(task, least=not task.least), variant="other-end")


@mistake(
    "Attends only to the first digits when arranging them",
    "Fill the columns from the left, choosing the best digit that is left each time.",
    id="arranging.settles_early",
    prior=0.6,
    variants={"later": 0.7},
    example=("Make the least number from the digit cards 3, 8 and 1.", "183"),
)
def settles_early(task: Arrange) -> Iterator[Slip]:
    for variant, number in zip(("", "later"), task.numbers[1:], strict=False):
        note = f"Stops at {number}, though {task.numbers[0]} can be made"
        yield Slip(number, note=note, variant=variant)
