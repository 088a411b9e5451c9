"""Word problems: find the calculation that a story needs, then misread the story."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from operator import add

from misstep import maths
from misstep.maths import Expr, Num, Op, Place, is_literal, num, plain, show, walk
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake
from misstep.mistakes.rules import last_resort
from misstep.mistakes.topics._givens import MONEY, Given, givens, is_tidy, said
from misstep.mistakes.topics._search import Search, is_story, worth
from misstep.mistakes.topics._story_numbers import conversions, terms_of

_NAMES = {"+": "add", "-": "subtract", "*": "multiply", "÷": "divide"}
_MISREMEMBERED = {3: (12,), 4: (2,), 7: (5,), 12: (10,), 16: (10, 12), 24: (12,), 60: (100,)}
_MISREMEMBERED |= {10: (100,), 100: (10, 1000), 1000: (100,)}
_LEFT_OVER = r"left|remain|extra|last|not (?:be )?(?:in|fit|full)"


@dataclass(frozen=True)
class Story(Calculation):
    """A calculation that the stem tells and does not show."""

    origin: str = "searched"
    stated: tuple[Given, ...] = ()
    """The story's numbers, less its dates."""

    def solve(self) -> Expr:
        """The search has checked it, and allowed for rounding."""
        return self.problem.expr or self.expr

    def finish(self, slip: Slip) -> Slip | None:
        """Keep what a student could take for the answer, rounded as they would round it."""
        if slip.answer is not None or slip.calculation is None:
            return slip
        problem, value = self.problem, exact(slip.calculation)
        if not value or value < 0:
            return None
        if problem.says(r"\d \d+/\d") and "/" not in problem.key:
            return replace(slip, answer=maths.mixed_number(value))
        has_decimals = problem.says(r"\d\.\d") and (1000 * value).denominator == 1
        divides = isinstance(slip.calculation, Op) and slip.calculation.op == "÷" and value > 2
        if is_tidy(value, problem) or has_decimals or (divides and problem.style.unit in MONEY):
            return slip
        return replace(slip, answer=round(value)) if divides and problem.says("how many") else None


@dataclass(frozen=True)
class Grouping(Task):
    """A division that does not come out exactly, where the story says what to do about it."""

    total: Expr
    size: Expr
    wanted: str
    """`down` for full groups, `up` for enough groups, or `remainder`."""

    @property
    def division(self) -> tuple[int, Fraction]:
        return divmod(maths.evaluate(self.total), maths.evaluate(self.size))

    @property
    def told(self) -> str:
        groups, rest = self.division
        return f"{show(self.total / self.size)} is {groups} with {said(rest)} left over"

    def solve(self) -> Fraction | int:
        groups, rest = self.division
        return {"down": groups, "up": groups + 1}.get(self.wanted, rest)

    @property
    def guessed(self) -> bool:
        return True


@last_resort
def story(problem: Problem) -> Iterator[Task]:
    key = problem.value
    if not key or not 0 < key < 10**12 or not is_story(problem):
        return
    search = Search(problem, terms_of(problem))
    if expr := search.cheapest(key) or _rounded(problem, search, key):
        stated = (term.given for term in search.terms if term.given.end and term.to_use <= 1)
        yield Story(problem, expr, stated=tuple(stated))
    elif problem.says(r"how many|(?:est|least|most|imum) number|fewest|the most|how much.*left"):
        yield from _groupings(problem, search, key)


def _rounded(problem: Problem, search: Search, key: Fraction) -> Expr | None:
    """A calculation whose answer is given to the nearest penny, or some other decimal place."""
    if key.denominator == 1 or not problem.says(r"nearest|decimal place|round|\$|£"):
        return None
    step = Fraction(1, 10 ** max(maths.decimal_places(key) or 0, 1))
    for total, size in _divisions(search, worth(key)):
        for expr in total / size, total * size:
            if maths.round_to(maths.evaluate(expr), step) == key:
                return expr
    return None


def _divisions(search: Search, limit: float) -> Iterator[tuple[Expr, Expr]]:
    """The likeliest things to divide, and what to divide them by."""
    found = []
    largest = max((term.given.value for term in search.terms), default=0)
    for cost, chosen in search.choices(limit, most=3)[:8]:
        for at, index in enumerate(chosen):
            size = search.terms[index].given
            for way in search.ways(chosen[:at] + chosen[at + 1 :]).values():
                total = cost + way.cost + search.price["÷"] + 2 * (size.value == largest)
                if way.value > size.value != 1 and total < limit:
                    found.append((total, way, size.expr))
    for _, way, size_expr in sorted(found, key=lambda row: row[0]):
        yield way.expr, size_expr


def _groupings(problem: Problem, search: Search, key: Fraction) -> Iterator[Grouping]:
    wants = ("remainder", "down", "up") if problem.says(_LEFT_OVER) else ("down", "up")
    for total, size in _divisions(search, worth(key) - 1.5):
        for wanted in wants:
            task = Grouping(problem, total, size, wanted)
            if task.division[1] and task.solve() == key:
                yield task
                return


def steps(expr: Expr) -> Iterator[tuple[Place, Op]]:
    """The four operations within a calculation."""
    for place, node in walk(expr):
        if isinstance(node, Op) and node.op in _NAMES:
            yield place, node


@mistake(
    "Stops before the last step of a problem",
    "That is a step on the way. Read the question again: what is still left to do?",
    prior=0.55,
    variants={"earlier": 0.4},
    example=("Noor buys 4 pens at $3 each. What is her change from $20?", "$8", "$12"),
)
def stops_early(task: Story) -> Iterator[Slip]:
    for place, node in steps(task.expr):
        if place:
            yield Slip(calculation=node, variant="last" if len(place) == 1 else "earlier")


@mistake(
    "Leaves out one of the problem's numbers",
    "One piece of information is missing from your working. Tick off each number as you use it.",
    prior=0.33,
    example=("Noor buys 4 pens at $3 each. What is her change from $20?", "$8", "$17"),
)
def leaves_out_a_number(task: Story) -> Iterator[Slip]:
    prices = {given.expr for given in task.stated if given.unit in MONEY}
    for place, node in steps(task.expr):
        a, b = node.args
        for kept, dropped in ((a, b), (b, a))[: 2 if node.op in "+*" else 1]:
            # Nobody adds up how many things there are in place of what they cost.
            if place and is_literal(dropped) and not (node.op == "*" and dropped in prices):
                calculation = maths.replace(task.expr, place, kept)
                yield Slip(None, calculation, f"Leaves out the {show(dropped)}", _NAMES[node.op])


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
    stated = {given.value for given in givens(task.problem)}
    for factor in set(conversions(task.problem)) - stated:
        for place, node in walk(task.expr):
            for wrong in _MISREMEMBERED.get(int(factor), ()) if node == num(factor) else ():
                note = f"Converts with {wrong} in place of {factor}"
                yield Slip(None, maths.replace(task.expr, place, num(wrong)), note)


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
    example=("Ivo has 5 bags of 8 marbles and loses 6. How many are left?", "34", "19"),
)
def adds_everything(task: Story) -> Iterator[Expr]:
    numbers = [given.expr for given in task.stated]
    if 3 <= len(numbers) <= 6 and all(g.value >= 1 or g.unit in MONEY for g in task.stated):
        yield reduce(add, numbers)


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
    "Rounds a quotient the wrong way for the story",
    "Think about what is left over. Does it need a group of its own, or is it too few for one?",
    prior=0.8,
    example=("A van holds 8 people. How many vans are needed for 43 people?", "6", "5"),
)
def rounds_quotient_wrongly(task: Grouping) -> Iterator[Slip]:
    groups, _ = task.division
    if task.wanted != "remainder":
        way = "up" if task.wanted == "down" else "down"
        yield Slip(groups + (way == "up"), note=f"{task.told}, rounded {way}")


@mistake(
    "Mixes up the number of groups and what is left over",
    "A division gives a number of groups and a remainder. Which one does the question ask for?",
    prior=0.45,
    variants={"added": 0.25},
    example=("A van holds 8 people. How many vans are needed for 43 people?", "6", "3"),
)
def gives_other_part_of_division(task: Grouping) -> Iterator[Slip]:
    groups, rest = task.division
    if task.wanted == "remainder":
        yield Slip(groups, note=f"{task.told}; gives the groups", variant="groups")
        short = maths.evaluate(task.size) - rest
        yield Slip(short, note=f"{task.told}, {said(short)} short of a group", variant="short")
    elif rest.denominator == 1:
        yield Slip(rest, note=f"{task.told}; gives the remainder", variant="remainder")
        yield Slip(None, num(groups) + rest, task.told, "added")


@mistake(
    "Leaves a part of a group in the answer",
    "Only a whole number makes sense here. Decide whether the story needs you to round up or down.",
    prior=0.2,
    example=("A van holds 8 people. How many vans are needed for 44 people?", "6", "5.5"),
)
def keeps_part_of_a_group(task: Grouping) -> Iterator[Slip]:
    groups, rest = task.division
    if task.wanted != "remainder":
        yield Slip(calculation=task.total / task.size, variant="decimal")
        if rest.denominator == 1:
            note = f"{task.told}, written after a point"
            yield Slip(num(f"{groups}.{rest}"), note=note, variant="point")


@mistake(
    "Does not see that the problem is a division",
    "You are making equal groups from a total, so divide.",
    prior=0.15,
    example=("A van holds 8 people. How many vans are needed for 43 people?", "6", "35"),
)
def does_not_divide(task: Grouping) -> Iterator[Slip]:
    for variant, expr in ("subtract", task.total - task.size), ("multiply", task.total * task.size):
        if is_tidy(exact(expr), task.problem):
            yield Slip(calculation=expr, variant=variant)
    if not is_literal(task.total):
        yield Slip(calculation=task.total, variant="total")
    whole = math.floor(maths.evaluate(task.size))
    if 0 < whole < maths.evaluate(task.size):
        groups = maths.evaluate(task.total) // whole
        note = f"Counts the {whole}s in {show(task.total)}, ignoring the rest of {show(task.size)}"
        yield Slip(
            groups, note=note, variant="whole", misconception="Divides by the whole part only"
        )
