"""Pounds and pence, dollars and cents."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from misstep import maths
from misstep.maths import CURRENCIES, Expr, Quantity, decimal, decimal_places, num, show, walk
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import MONEY, Checked, givens, in_unit, said
from misstep.mistakes.topics.stories.stories import Story

_COINS = ("p", "¢")


@dataclass(frozen=True)
class Amount(Checked):
    """A sum of money that has only to be written properly."""

    pence: int

    def slip(self, written: str, note: str, variant: str) -> Slip:
        return Slip(Quantity(num(written), self.problem.style.unit), None, note, variant)


@reader
def amount(problem: Problem) -> Iterator[Amount]:
    unit, key = problem.style.unit, problem.value
    if key and unit and unit in CURRENCIES and problem.says(r"writ|mean|same as|convert|in pounds"):
        parts = [in_unit(given, unit).value for given in givens(problem)]
        if len(parts) <= 2 and sum(parts) == key and (key * 100).denominator == 1:
            yield Amount(problem, int(key * 100))


@mistake(
    "Writes an amount of money with its digits in the wrong places",
    "Money has two decimal places: the first counts tens of pence or cents, and the second ones.",
    prior=0.55,
    variants={"ten": 0.4, "long": 0.4},
    example=("Write 308p in pounds.", "£3.08", "£3.80"),
)
def misplaces_pence(task: Amount) -> Iterator[Slip]:
    pounds, pence = divmod(task.pence, 100)
    short = f"{pence:02}".strip("0") or "0"
    if len(short) == 1:
        yield task.slip(f"{pounds}.{short}", "Writes one decimal place", "short")
        yield task.slip(f"{pounds}.{f'{pence:02}'[::-1]}", "Puts the 0 in the wrong place", "zero")
    yield task.slip(str(task.pence), "Leaves out the point", "no-point")
    yield task.slip(show(decimal(Fraction(task.pence, 10), 2)), "Moves the point one place", "ten")
    yield task.slip(f"{pounds}.{pence:03}", "Uses three decimal places", "long")


@dataclass(frozen=True)
class InCoins(Checked):
    """Pounds to be written in pence, or dollars in cents."""

    pounds: Expr


@reader
def in_coins(problem: Problem) -> Iterator[InCoins]:
    stated = givens(problem) if problem.says("pence|cents") else ()
    if len(stated) == 1 and stated[0].unit in CURRENCIES and stated[0].value * 100 == problem.value:
        yield InCoins(problem, stated[0].expr)


@mistake(
    "Uses the wrong number of pence in a pound, or of cents in a dollar",
    "One pound is 100 pence, and one dollar is 100 cents, so multiply by 100.",
    prior=0.55,
    example=("How many pence is £4.07?", "407p", "4070p"),
)
def wrong_hundred(task: InCoins) -> Iterator[Expr]:
    yield from (task.pounds * 10, task.pounds * 1000, task.pounds * 1)


@mistake(
    "Calculates with amounts of money that are in different units",
    "Write all the amounts in the same unit before you calculate.",
    prior=0.3,
    example=(
        "A comic costs £2 and a pen costs 45p. What do they cost together?",
        "£2.45",
        "£47.00",
    ),
)
def mixes_units(task: Story) -> Iterator[Slip]:
    money = [given for given in givens(task.problem) if given.unit in MONEY]
    written = {in_unit(g, unit).expr: g.expr for g in money for unit in MONEY if unit != g.unit}
    expr = task.expr
    for place, node in walk(task.expr):
        if all(node != given.expr for given in money) and node in written:
            expr = maths.replace(expr, place, written[node])
    if len({given.unit in _COINS for given in money}) == 2 and expr != task.expr:
        yield Slip(None, expr, "Uses the numbers as they stand")


@mistake(
    "Reads tenths of a pound or dollar as single pence or cents",
    "A calculator leaves off the last zero: 4.5 in money is 4.50.",
    prior=0.15,
    example=("4 friends share a bill of £18 equally. What does each pay?", "£4.50", "£4.05"),
)
def tenths_as_pence(task: Story) -> Iterator[Slip]:
    key, unit = task.problem.value, task.problem.style.unit
    if key and unit in MONEY and decimal_places(key) == 1 and "÷" in show(task.expr):
        yield Slip(key // 1 + key % 1 / 10, note=f"Misreads {said(key)} as money")
