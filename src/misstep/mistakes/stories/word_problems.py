"""Ways to misread a word problem, once its calculation is known."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from operator import add

from misstep.maths import Expr, Num, Op, evaluate, is_literal, num, replace, show
from misstep.mistakes import mistake
from misstep.tasks import Slip, exact
from misstep.tasks.calculation import terms_of
from misstep.tasks.number_sentence import INVERSE
from misstep.tasks.story import Story

_NAMES = {"+": "added", "-": "subtracted", "*": "factor", "÷": "divisor"}
_MISREMEMBERED = {7: 5, 12: 10, 16: 10, 24: 12, 60: 100, 100: 10, 1000: 100}


@mistake(
    "Stops before the last step of a problem",
    "That is a step on the way. Read the question again: what is still left to do?",
    id="word_problems.stops_early",
    prior=0.58,
    variants={"earlier": 0.35, "one-of-two": 0.6},
    example=("Noor buys 4 pens at $3 each. What is her change from $20?", "$8", "$12"),
)
def stops_early(task: Story) -> Iterator[Slip]:
    is_one_of_two = sum(len(place) == 1 for place, _ in task.steps) > 1
    for place, node in task.steps:
        if place and not any(n == num(1) for n in node.args):
            variant = "earlier" if place[1:] else "one-of-two" if is_one_of_two else "last"
            yield Slip(evaluate(node), node, variant=variant)


@mistake(
    "Leaves out one of the problem's numbers",
    "One piece of information is missing from your working. Tick off each number as you use it.",
    id="word_problems.leaves_out_a_number",
    prior=0.33,
    variants={"factor": 1.2, "subtracted": 0.9, "added": 0.8},
    example=("Noor buys 4 pens at $3 each. What is her change from $20?", "$8", "$17"),
)
def leaves_out_a_number(task: Story) -> Iterator[Slip]:
    for place, node in task.steps if len(task.steps) > 1 else ():
        a, b = node.args
        for kept, dropped in ((a, b), (b, a))[: 2 if node.op in "+*" else 1]:
            amount = task.amount(dropped)
            # Nobody adds up how many things there are in place of what they cost or measure.
            is_size = amount.is_money or amount.counts == task.unit != ""
            is_needed = amount.role == "conversion" or (node.op == "*" and is_size)
            if place and is_literal(dropped) and dropped != num(1) and not is_needed:
                wrong = replace(task.expr, place, kept)
                yield Slip(None, wrong, f"Leaves out the {show(dropped)}", _NAMES[node.op])


@mistake(
    "Does not convert between the units of a word problem",
    "The question uses two different units. Change one into the other before you calculate.",
    id="word_problems.does_not_convert",
    prior=0.55,
    example=("A tap fills 3 jugs each minute. How many jugs does it fill in 2 hours?", "360", "6"),
)
def does_not_convert(task: Story) -> Iterator[Slip]:
    for place, node in task.steps if len(task.steps) > 1 else ():
        for kept, dropped in (node.args, node.args[::-1])[: 2 if node.op == "*" else 1]:
            if task.amount(dropped).role == "conversion":
                yield Slip(None, replace(task.expr, place, kept), "Does not convert")


@mistake(
    "Uses the wrong conversion factor in a word problem",
    "Check how many of the smaller unit make one of the larger.",
    id="word_problems.wrong_factor",
    prior=0.4,
    example=("A tap fills 3 jugs each minute. How many does it fill in 2 hours?", "360", "600"),
)
def wrong_factor(task: Story) -> Iterator[Slip]:
    for place, number in task.numbers:
        other = _MISREMEMBERED.get(int(evaluate(number)))
        if other and task.amount(number).role == "conversion":
            wrong = replace(task.expr, place, num(other))
            yield Slip(None, wrong, f"Converts with {other} in place of {show(number)}")


@mistake(
    "Adds every number in the problem",
    "The numbers stand for different things. Decide what each one tells you before you calculate.",
    id="word_problems.adds_everything",
    prior=0.3,
    example=("Ivo has 5 bags of 8 marbles and loses 6. How many are left?", "34", "19"),
)
def adds_everything(task: Story) -> Iterator[Slip]:
    stated = [amount for amount in task.amounts if amount.role == "stated"]
    numbers = [amount.number for amount in stated]
    if 3 <= len(numbers) <= 6 and all(isinstance(n, Num) and n.value for n in numbers):
        sizes = [evaluate(number) for number in numbers]
        if max(sizes) <= 15 * min(sizes) and len({a.is_money for a in stated}) == 1:
            yield Slip(calculation=reduce(add, numbers))


@mistake(
    "Uses a number that the question does not need",
    "Not every number in a problem is needed. Check which ones the question asks about.",
    id="word_problems.uses_the_wrong_number",
    prior=0.35,
    example=(
        "A farm has 46 sheep, 17 goats and 25 hens. How many more sheep than goats are there?",
        "29",
        "21",
    ),
)
def uses_the_wrong_number(task: Story) -> Iterator[Slip]:
    used = {number for _, number in task.numbers}
    spare = [amount for amount in task.amounts if not amount.used and amount.number not in used]
    for extra in spare[:3]:
        alike = [(at, n) for at, n in task.numbers if task.amount(n).is_money == extra.is_money]
        for place, number in alike:
            if type(number) is type(extra.number) and task.amount(number).role == "stated":
                note = f"Uses {show(extra.number)} in place of {show(number)}"
                yield Slip(None, replace(task.expr, place, extra.number), note, "instead")
        if alike and isinstance(task.expr, Op) and task.expr.op in ("+", "-", "*"):
            yield Slip(calculation=Op(task.expr.op, (task.expr, extra.number)), variant="as-well")


@mistake(
    "Applies a step to the wrong part of the problem",
    "Check which amounts each step belongs to. Brackets in your working can help.",
    id="word_problems.groups_wrongly",
    prior=0.28,
    variants={"one-part": 0.8, "crossed": 1.2},
    example=("Ivo has 5 bags of 8 marbles and loses 6. How many are left?", "34", "10"),
)
def groups_wrongly(task: Story) -> Iterator[Slip]:
    for place, node in task.steps:
        for variant, regrouped in _regrouped(node):
            yield Slip(calculation=replace(task.expr, place, regrouped), variant=variant)


def _regrouped(node: Op) -> Iterator[tuple[str, Expr]]:
    match node:
        case Op("*", (_, Op("+" | "-", (Num(1), _))) | (Op("+" | "-", (Num(1), _)), _)):
            return
        case Op("*" | "÷" as outer, (Op("+" | "-" as inner, (a, b)), c)):
            yield "one-part", Op(inner, (a, Op(outer, (b, c))))
            yield "one-part", Op(inner, (Op(outer, (a, c)), b))
        case Op("*", (c, Op("+" | "-" as inner, (a, b)))):
            yield "one-part", Op(inner, (c * a, b))
            yield "one-part", Op(inner, (a, c * b))
        case Op("+" | "-" as op, (Op("*", (a, b)), c)) | Op("+" as op, (c, Op("*", (a, b)))) if (
            is_literal(c) and c not in (a, b)
        ):
            small, large = sorted((a, b), key=evaluate)
            yield "both-parts", Op(op, (large, c)) * small
            if op == "+" and evaluate(small) < 10 <= evaluate(large):
                yield "crossed", small * c + large
        case Op("+", (Op("*", first), Op("*", second))):
            (a, b), (c, d) = sorted(first, key=evaluate), sorted(second, key=evaluate)
            yield "crossed", a * d + c * b


@mistake(
    "Counts only part of what there is",
    "There is more than one kind of thing in this story. Work out each, and use them all.",
    id="word_problems.counts_one_part",
    prior=0.3,
    example=(
        "A ferry took 35 adults on Friday and 48 adults on Sunday. Each adult paid $6. "
        "How much did they pay in all?",
        "$498",
        "$210",
    ),
)
def counts_one_part(task: Story) -> Iterator[Slip]:
    """Where only one of the amounts is multiplied."""
    match task.expr:
        case Op("*", (Op("+", parts), rate) | (rate, Op("+", parts))) if num(1) not in parts:
            yield from (Slip(calculation=part * rate) for part in parts)


@mistake(
    "Counts each price once, however many are bought",
    "Each price is for just one. Multiply it by how many there are before you go on.",
    id="word_problems.buys_one_of_each",
    prior=0.45,
    example=("Gil buys 2 maps at $7 each and 5 pins at $3 each. What does he pay?", "$29", "$10"),
)
def buys_one_of_each(task: Story) -> Iterator[Slip]:
    def singly(expr: Expr) -> Expr:
        match expr:
            case Op("*", (Num() as a, Num() as b)) if (
                task.amount(a).is_money != task.amount(b).is_money
            ):
                return a if task.amount(a).is_money else b
            case Op("+" | "-" as op, args):
                return Op(op, tuple(map(singly, args)))
        return expr

    if (wrong := singly(task.expr)) != task.expr and not is_literal(wrong):
        yield Slip(None, wrong, "Counts one of each")


def _if_long(task: Story) -> str:
    """A story of one long multiplication or division is set to test that, and not the reading."""
    match task.steps:
        case [(_, Op("*" | "÷" as op, (Num() as a, Num() as b)))]:
            figures = sorted(len(show(n).replace(".", "").strip("0")) for n in (a, b))
            return "~long" * (figures[op == "÷"] > 1 + (op == "÷") or sum(figures) > 4)
    return ""


@mistake(
    "Does the opposite of what happens in the story",
    "Picture what happens at each step. Should that amount get larger or smaller?",
    id="word_problems.does_the_opposite",
    prior=0.55,
    variants={"+": 0.5, "*": 0.5, "earlier": 0.45, "every": 0.6},
    example=("Ivo has 5 bags of 8 marbles and loses 6. How many are left?", "34", "46"),
)
def does_the_opposite(task: Story) -> Iterator[Slip]:
    for place, node in task.steps:
        small, large = sorted(node.args, key=evaluate)
        # Nobody takes away one of a list of amounts, or divides by one of several factors.
        is_listed = node.op in "+*" and not all(map(is_literal, node.args))
        is_listed = is_listed or (node.op == "+" and len(terms_of(task.expr, "+")) > 2)
        if num(1) in node.args or is_listed or (place and node.op in "*÷") or task.leftover:
            continue
        wrong = Op(INVERSE[node.op], node.args if node.op in "-÷" else (large, small))
        if node.op != "*" or (exact(wrong) or 0) % 1 == 0:
            variant = ("earlier" if place else node.op) + _if_long(task)
            yield Slip(calculation=replace(task.expr, place, wrong), variant=variant)
    match task.expr:
        case Op("-", (Op("+", (start, Num() as gained)), Num() as lost)):
            yield Slip(calculation=start - gained + lost, variant="every")


@mistake(
    "Adds or subtracts where the story has equal groups",
    "This story is about equal groups. Putting them together is multiplying, and making them is "
    "dividing.",
    id="word_problems.misses_the_groups",
    prior=0.4,
    variants={"later": 0.5, "earlier": 0.4},
    example=("Ivo has 5 bags of 8 marbles and loses 6. How many are left?", "34", "7"),
)
def misses_the_groups(task: Story) -> Iterator[Slip]:
    for place, node in task.steps:
        is_told = all(task.amount(n).role == "stated" for n in node.args if is_literal(n))
        is_price = any(task.amount(n).is_money for n in node.args) and task.steps[1:]
        is_plain = is_told and not is_price and not task.leftover and num(1) not in node.args
        if node.op in "*÷" and is_plain:
            wrong = Op("+" if node.op == "*" else "-", node.args)
            variant = "earlier" if place else "later" if task.steps[1:] else _if_long(task)
            yield Slip(calculation=replace(task.expr, place, wrong), variant=variant)


@mistake(
    "Uses one rate for two different kinds of thing",
    "Each kind has its own price or size. Work out each kind by itself, and then add.",
    id="word_problems.uses_one_rate",
    prior=0.3,
    example=("Gil buys 2 maps at $7 each and 5 pins at $3 each. What does he pay?", "$29", "$49"),
)
def uses_one_rate(task: Story) -> Iterator[Slip]:
    def is_rate(number: Expr) -> tuple[bool, Fraction]:
        return task.amount(number).counts == task.unit != "", evaluate(number)

    match task.expr:
        case Op("+", (Op("*", first), Op("*", second))) if all(map(is_literal, first + second)):
            (a, x), (b, y) = sorted(first, key=is_rate), sorted(second, key=is_rate)
            yield Slip(calculation=(a + b) * max(x, y, key=evaluate))
            yield Slip(calculation=(a + b) * (x + y), variant="both")


@mistake(
    "Gives a number from the question as the answer",
    "The question already tells you that number. What does it ask you to find?",
    id="word_problems.repeats_a_number",
    prior=0.25,
    example=("Bo's stall takes $64 and costs $27 to run. What is his profit?", "$37", "$64"),
)
def repeats_a_number(task: Story) -> Iterator[Slip]:
    match task.expr:
        case Op("-", args) if task.value:
            for number in (n for n in args if isinstance(n, Num) and task.amount(n).is_money):
                if task.value / 3 < number.value < task.value * 3:
                    yield Slip(number.value, None, f"Copies the {show(number)}", "money")
