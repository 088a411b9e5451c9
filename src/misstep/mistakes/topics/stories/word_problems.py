"""Ways to misread a word problem, once its calculation is known."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import add

from misstep import maths
from misstep.maths import Expr, Num, Op, Place, is_literal, num, plain, show, walk
from misstep.mistakes import Calculation, Slip, mistake
from misstep.mistakes.givens import MONEY
from misstep.mistakes.topics.arithmetic import columns
from misstep.mistakes.topics.arithmetic.number_sentences import VERBS
from misstep.mistakes.topics.stories.stories import Story

_MISREMEMBERED = {3: (12,), 4: (2,), 7: (5,), 12: (10,), 16: (10, 12), 24: (12,), 60: (100,)}
_MISREMEMBERED |= {10: (100,), 100: (10, 1000), 1000: (100,)}
_REGROUPINGS = {
    "carry": (columns.drops_one_carry, columns.drops_every_carry),
    "exchange": (columns.forgets_one_exchange, columns.never_reduces),
    "smaller-from-larger": (columns.smaller_from_larger,),
}


def steps(expr: Expr) -> Iterator[tuple[Place, Op]]:
    """The four operations within a calculation."""
    for place, node in walk(expr):
        if isinstance(node, Op) and node.op in VERBS:
            yield place, node


@mistake(
    "Stops before the last step of a problem",
    "That is a step on the way. Read the question again: what is still left to do?",
    prior=0.55,
    variants={"earlier": 0.4, "divided": 0.7},
    example=("Noor buys 4 pens at $3 each. What is her change from $20?", "$8", "$12"),
)
def stops_early(task: Story) -> Iterator[Slip]:
    for place, node in steps(task.expr):
        if place:
            yield Slip(calculation=node, variant="last" if len(place) == 1 else "earlier")
    match task.expr:
        case Op("÷", (Op("*", factors), size)):
            for share in (factor / size for factor in factors):
                if maths.evaluate(share).denominator == 1:
                    yield Slip(calculation=share, variant="divided")


@mistake(
    "Leaves out one of the problem's numbers",
    "One piece of information is missing from your working. Tick off each number as you use it.",
    prior=0.33,
    example=("Noor buys 4 pens at $3 each. What is her change from $20?", "$8", "$17"),
)
def leaves_out_a_number(task: Story) -> Iterator[Slip]:
    for place, node in steps(task.expr):
        a, b = node.args
        for kept, dropped in ((a, b), (b, a))[: 2 if node.op in "+*" else 1]:
            # Nobody adds up how many things there are in place of what they cost.
            is_needed = dropped in task.factors or (node.op == "*" and dropped in task.prices)
            if place and is_literal(dropped) and not is_needed:
                calculation = maths.replace(task.expr, place, kept)
                yield Slip(None, calculation, f"Leaves out the {show(dropped)}", VERBS[node.op])


@mistake(
    "Uses the wrong conversion factor in a word problem",
    "Check how many of the smaller unit make one of the larger unit.",
    prior=0.3,
    example=(
        "A tap fills 3 jugs each minute. How many jugs does it fill in 2 hours?",
        "360",
        "600",
    ),
)
def wrong_factor(task: Story) -> Iterator[Slip]:
    for factor in task.factors:
        for place, node in walk(task.expr):
            for wrong in _MISREMEMBERED.get(int(factor.value), ()) if node == factor else ():
                note = f"Converts with {wrong} in place of {show(factor)}"
                yield Slip(None, maths.replace(task.expr, place, num(wrong)), note)


@mistake(
    "Does not convert between the units of a word problem",
    "The question uses two different units. Change one into the other before you calculate.",
    prior=0.55,
    example=("Rae cuts 8 yards of cord into pieces of 4 feet. How many pieces?", "6", "2"),
)
def does_not_convert(task: Story) -> Iterator[Slip]:
    for place, node in steps(task.expr) if task.is_chain else ():
        for kept, dropped in node.args, node.args[::-1]:
            if dropped in task.factors:
                yield Slip(None, maths.replace(task.expr, place, kept), "Does not convert")


@mistake(
    "Mixes up what is shared and how many share it",
    "Divide the amount that is shared by the number of shares, even if the answer is a fraction.",
    prior=0.45,
    example=("7 children share 2 pies equally. How much pie does each get?", "2/7", "7/2"),
)
def shares_the_wrong_thing(task: Story) -> Iterator[Slip]:
    match task.expr:
        case Op("÷", (Num() as shared, Num() as shares)) if "/" in plain(task.problem.key):
            yield Slip(calculation=shares / shared)
            yield Slip(None, 1 / shares, "Shares only one", "one")


@mistake(
    "Adds every number in the problem",
    "The numbers stand for different things. Decide what each one tells you before you calculate.",
    prior=0.28,
    variants={"unlike": 0.35},
    example=("Ivo has 5 bags of 8 marbles and loses 6. How many are left?", "34", "19"),
)
def adds_everything(task: Story) -> Iterator[Slip]:
    numbers = [given.expr for given in task.stated]
    if 3 <= len(numbers) <= 6 and all(g.value >= 1 or g.unit in MONEY for g in task.stated):
        sizes = [given.value for given in task.stated]
        is_unlike = max(sizes) > 15 * min(sizes)
        yield Slip(calculation=reduce(add, numbers), variant="unlike" * is_unlike)


@mistake(
    "Uses a number that the question does not need",
    "Not every number in a problem is needed. Check which ones the question asks about.",
    prior=0.3,
    example=(
        "A farm has 46 sheep, 17 goats and 25 hens. How many more sheep than goats are there?",
        "29",
        "21",
    ),
)
def uses_the_wrong_number(task: Story) -> Iterator[Slip]:
    leaves = [
        ((*place, side), arg)
        for place, node in steps(task.expr)
        for side, arg in enumerate(node.args)
        if is_literal(arg)
    ]
    stated = task.stated
    units = {given.expr: given.unit for given in stated}
    spare = [g for g in stated if all(g.expr != leaf for _, leaf in leaves)]
    for given in spare if len(spare) <= 2 else ():
        for place, leaf in leaves:
            if units.get(leaf) == given.unit:
                note = f"Uses {show(given.expr)} in place of {show(leaf)}"
                yield Slip(None, maths.replace(task.expr, place, given.expr), note, "instead")
        if isinstance(task.expr, Op) and task.expr.op in "+-*":
            yield Slip(calculation=Op(task.expr.op, (task.expr, given.expr)), variant="as-well")


@mistake(
    "Applies a step to the wrong part of the problem",
    "Check which amounts each step belongs to. Brackets in your working can help.",
    prior=0.2,
    variants={"one-part": 0.7},
    example=("A hall costs $40 to book plus $15 per hour. What do 3 hours cost?", "$85", "$165"),
)
def groups_wrongly(task: Story) -> Iterator[Slip]:
    for place, node in steps(task.expr):
        for variant, regrouped in _regrouped(node):
            yield Slip(calculation=maths.replace(task.expr, place, regrouped), variant=variant)


def _regrouped(node: Op) -> Iterator[tuple[str, Expr]]:
    match node:
        case Op("*" | "÷" as outer, (Op("+" | "-" as inner, (a, b)), c)):
            yield "one-part", Op(inner, (a, Op(outer, (b, c))))
            yield "one-part", Op(inner, (Op(outer, (a, c)), b))
        case Op("*", (c, Op("+" | "-" as inner, (a, b)))):
            yield "one-part", Op(inner, (c * a, b))
            yield "one-part", Op(inner, (a, c * b))
        case Op("+", (Op("*", (a, b)), c)) | Op("+", (c, Op("*", (a, b)))) if is_literal(c):
            small, large = sorted((a, b), key=maths.evaluate)
            yield "both-parts", (large + c) * small
        case Op("-", (Op("*", (a, b)), c)) if is_literal(c):
            small, large = sorted((a, b), key=maths.evaluate)
            yield "both-parts", (large - c) * small
        case Op("+", (Op("*", (a, b)), Op("*", (c, d)))):
            yield "crossed", a * d + c * b


@mistake(
    "Picks an operation without picturing the story",
    "Picture what happens in the story, and estimate. Should the answer be larger or smaller?",
    prior=0.3,
    variants={"fractions": 0.9, "rounded": 0.7},
    example=("A jug has 5/6 litre of tea. Di drinks 1/2 of it. How much is that?", "5/12", "1/3"),
)
def guesses_the_operation(task: Story) -> Iterator[Slip]:
    """What a question writer gets from the two numbers, even where the result is not neat."""
    key = task.problem.expr
    if len(task.operations) != 1 or not isinstance(task.expr, Op) or task.factors:
        return
    small, large = sorted(task.expr.args, key=maths.evaluate)
    if task.expr.op == "+":
        yield Slip(calculation=large - small, variant="subtracts")
    elif task.expr.op in "*÷" and isinstance(small, Op) and isinstance(large, Op):
        yield Slip(calculation=large - small, variant="fractions")
        yield Slip(calculation=large + small, variant="fractions")
    elif task.expr.op in "*÷" and isinstance(key, Num) and key.places:
        wrong = Op("÷", task.expr.args[::-1]) if task.expr.op == "÷" else large / small
        value = maths.round_to(maths.evaluate(wrong), Fraction(1, 10**key.places))
        if value > 0:
            yield Slip(value, wrong, variant="rounded")


@mistake(
    "Counts each price once, however many are bought",
    "Each price is for just one. Multiply it by how many there are before you go on.",
    prior=0.45,
    example=("Gil buys 2 maps at $7 each and 5 pins at $3 each. What does he pay?", "$29", "$10"),
)
def buys_one_of_each(task: Story) -> Iterator[Slip]:
    def singly(expr: Expr) -> Expr:
        match expr:
            case Op("*", (a, b)) if is_literal(a) and is_literal(b) and {a, b} & task.prices:
                return a if a in task.prices else b
            case Op("+" | "-" as op, args):
                return Op(op, tuple(map(singly, args)))
        return expr

    if (wrong := singly(task.expr)) != task.expr and not is_literal(wrong):
        yield Slip(None, wrong, "Counts one of each")


@mistake(
    "Finds the rest of an amount in place of the part that is asked for",
    "That is the other part of the whole. Check which part the question asks about.",
    prior=0.45,
    example=("Of the 63 pupils in a choir, 2/7 sing alto. How many sing alto?", "18", "45"),
)
def finds_the_rest(task: Story) -> Iterator[Expr]:
    match task.expr:
        case Op("*", (Op("/") as part, Num() as whole) | (Num() as whole, Op("/") as part)):
            if maths.evaluate(part) < 1 and maths.evaluate(task.expr).denominator == 1:
                yield whole - task.expr


@mistake(
    "Chooses the right steps, but regroups wrongly in the last",
    "Your plan is right. Check the carries and exchanges in your last step.",
    prior=0.22,
    variants={"smaller-from-larger": 0.7},
    example=("Una has 400 beads. She uses 126 and then 118. How many are left?", "156", "256"),
)
def regroups_wrongly(task: Story) -> Iterator[Slip]:
    last = next(Calculation.parts(task), None)
    if last is None or not task.is_chain:
        return
    step = next(Calculation(task.problem, last.expr).parts())
    for variant, rules in _REGROUPINGS.items():
        # The later rules of a kind are for sums with only one carry or exchange.
        for slip in next(filter(None, (list(rule(step)) for rule in rules)), []):
            yield replace(slip, variant=variant)
