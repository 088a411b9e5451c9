"""Mistakes in modelling a story."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from misstep import maths
from misstep.maths import Num, Op, Var, is_literal, num, walk
from misstep.maths.solving import TURNED
from misstep.mistakes.rules import Outcome, mistake
from misstep.tasks import Slip
from misstep.tasks.model import Constraints, Model
from misstep.tasks.tidying import swapped, using

_STALL = (
    "A stall sells x pies at $4 each and y tarts at $3 each. It must sell at least 50 items, and "
    "can take at most $180. Which system represents this?"
)
_TANK = "A tank holds 90 litres, and loses 4 litres per minute. Write a formula for m minutes."
_SYSTEM = "x + y ≥ 50 and 4x + 3y ≤ 180"

mistake(
    "models.pools_the_numbers",
    "a*x + b -> [a + b]*x; b + a*x -> [a + b]*x; a*x + b*y -> [a + b]*(x + y) | [a*b]*(x*y)",
    misconception="Pools numbers that belong to different quantities",
    feedback="Each rate multiplies only its own quantity, and a fixed amount is counted once.",
    on=Model,
    prior=0.45,
    variants={"2": 0.7},
    example=(
        "A gym costs $20 to join and $6 per visit. Write a formula for v visits.",
        "6v + 20",
        "26v",
    ),
)
mistake(
    "models.divides_by_rates",
    "a*x + b*y -> x/a + y/b; x/a + y/b -> a*x + b*y",
    misconception="Confuses multiplying by a rate with dividing by it",
    feedback="Follow the units: an amount for each item, times a number of items, is a total.",
    on=Model,
    prior=0.4,
    example=(
        _STALL.partition(" It")[0] + " Write an expression for its takings.",
        "4x + 3y",
        "x/4 + y/3",
    ),
)
mistake(
    "models.wrong_periods",
    "A^(x/a) -> A^(a*x) | A^x; A^(a*x) -> A^(x/a) | A^x",
    misconception="Miscounts how many times the factor is applied",
    feedback="The exponent is the number of periods: the time divided by the length of one period.",
    on=Model,
    prior=0.7,
    variants={"2": 0.7},
    example=(
        "Write a formula for $500 after t years at 8%, added quarterly.",
        "500(1.02)^(4t)",
        "500 × 1.02^t",
    ),
)


mistake(
    "models.no_brackets",
    "a*(B ± C) -> a*B ± C",
    misconception="Applies a rate to only one part of the amount that it is a rate for",
    feedback="The rate applies to the whole amount, so that amount needs brackets.",
    on=Model,
    prior=0.55,
    example=(
        "Pens cost $3 each. Jo buys n, and 2 more. Write a formula for the cost.",
        "3(n + 2)",
        "3n + 2",
    ),
)
mistake(
    "models.wrong_sign",
    "A ± B -> A ∓ B; (A + B)*(C ± D) -> (A - B)*(C ∓ D)",
    misconception="Confuses what is added in a model with what is taken away",
    feedback="Ask whether the amount goes up or down, and test the model with one value.",
    on=Model,
    prior=0.5,
    example=(_TANK, "90 - 4m", "90 + 4m"),
)


@mistake(
    "Gives two of a model's quantities each other's roles",
    "A rate multiplies the quantity that it is a rate for. A starting amount stands alone.",
    id="models.roles_swapped",
    prior=0.7,
    variants={"bound": 0.6, "letters": 0.8},
    example=(_TANK, "90 - 4m", "4 - 90m"),
)
def roles_swapped(task: Model) -> Iterator[Outcome]:
    sites = [(place, node) for place, node in walk(task.expr) if not isinstance(node, Op)]
    numbers = [site for site in sites if isinstance(site[1], Num) and site[1].value != 1]
    letters = [site for site in sites if isinstance(site[1], Var)]
    for alike, variant in (numbers, ""), (letters, "letters"):
        for (here, a), (there, b) in combinations(alike, 2) if len(alike) < 4 else ():
            wrong = maths.replace(maths.replace(task.expr, here, b), there, a)
            if len(numbers) != 2 or not variant:
                yield Slip(None, wrong, variant=variant + "~several" * (len(alike) > 2))
    if numbers and isinstance(task.other, Num):
        place, number = numbers[-1]
        other = replace(task.said, expr=maths.replace(task.expr, place, task.other), other=number)
        yield Slip(other.statement, note="Two of the numbers change places", variant="bound")


@mistake(
    "Puts a story's number straight into its model, where it has to be worked on first",
    "Check the model against the story with one value, and see that the units agree.",
    id="models.step_left_out",
    prior=0.55,
    example=(
        "A pen costs d dollars. Write an expression for its cost in cents, with 5 cents tax.",
        "100d + 5",
        "d + 5",
    ),
)
def step_left_out(task: Model) -> Iterator[Outcome]:
    for size in task.worked if not task.percents else ():
        for other in task.spare[:3]:
            yield Slip(None, swapped(task.expr, num(size), num(other)))
        bare = task.expr
        for product in using(task.expr, "·", "*"):
            bare = swapped(bare, product, product.args[1]) if product.args[0] == num(size) else bare
        yield Slip(None, bare)


@mistake(
    "Uses the wrong multiplier for a percentage change",
    "A rise of r multiplies by 1 + r, and a fall by 1 - r. The change alone is r times the amount.",
    id="models.wrong_multiplier",
    prior=0.7,
    variants={"rate": 0.9, "tenth": 0.7},
    example=("A coat of price p has 15% off. Write an expression for its cost.", "0.85p", "1.15p"),
)
def wrong_multiplier(task: Model) -> Iterator[Outcome]:
    for place, node in walk(task.expr):
        for rate in task.percents if isinstance(node, Num) else ():
            if isinstance(node, Num) and node.value in (1 + rate, 1 - rate, rate):
                others = {"": 2 - node.value, "rate": rate, "tenth": 10 * node.value - 9}
                others = {"": 10 * rate, "rate": 1 + rate} if node.value == rate else others
                for variant, size in others.items():
                    wrong = maths.replace(task.expr, place, num(size))
                    yield from [Slip(None, wrong, variant=variant)] * (0 < size < 2)


@mistake(
    "Matches each total with the wrong line of a system",
    "Both sides of a line count the same thing: items with items, and money with money.",
    id="models.totals_swapped",
    prior=0.6,
    example=(_STALL, _SYSTEM, "x + y ≥ 180 and 4x + 3y ≤ 50"),
)
def totals_swapped(task: Constraints) -> Iterator[Outcome]:
    ends = [(at, line) for at, line in enumerate(task.lines) if is_literal(line.sides[-1])]
    for (i, a), (j, b) in combinations(ends[:2], 2):
        lines = {i: replace(a, sides=(*a.sides[:-1], b.sides[-1]))}
        lines[j] = replace(b, sides=(*b.sides[:-1], a.sides[-1]))
        yield task.having(lines, "The two totals change places")


@mistake(
    "Confuses at least with at most",
    "At least means ≥, and at most means ≤. Test each line with a value that the story allows.",
    id="models.limits_reversed",
    prior=0.7,
    example=(_STALL, _SYSTEM, "x + y ≤ 50 and 4x + 3y ≥ 180"),
)
def limits_reversed(task: Constraints) -> Iterator[Outcome]:
    turned = (replace(r, signs=tuple(s.translate(TURNED) for s in r.signs)) for r in task.lines)
    yield task.having(dict(enumerate(turned)), "Every inequality is turned round")


mistake(
    "models.linear_for_exponential",
    "a*b^B -> a + b*B | a*b*B; (1/2)^A -> 2^A; 2^A -> (1/2)^A",
    misconception="Misreads how an amount changes from one period to the next",
    feedback="Work out the amount after one period and after two, and test the model on them.",
    on=Model,
    prior=0.5,
    variants={"2": 0.6},
    example=("80 cells double each hour. Write a formula for t hours.", "80(2)^t", "80(1/2)^t"),
)
mistake(
    "models.no_standard_error",
    "margin_of_error -> z*sd | z*sd ÷ n | sd ÷ sqrt(n); test_statistic -> (x - m) ÷ sd |"
    "(m - x) ÷ (sd ÷ sqrt(n)) | (x - m) ÷ (sd ÷ n); table_freedom -> a*b | a*b - 1 | a + b - 2",
    misconception="Misremembers how a statistic depends on the size of the sample or the table",
    feedback="A mean's standard error is σ ÷ √n. A table's last row and column are not free.",
    prior=0.65,
    example=("A table has 3 rows and 6 columns. How many degrees of freedom has it?", "10", "18"),
)
mistake(
    "models.unrelated_rates",
    "circle_area_rate -> 2*pi*r | pi*r*v | pi*r^2*v; sphere_volume_rate -> 4*pi*r^2 |"
    "4*pi*r^2*v ÷ 3 | 4*pi*r^3*v ÷ 3",
    misconception="Leaves out a step of the chain rule in relating two rates",
    feedback="Differentiate the formula with respect to the radius, and then multiply by dr/dt.",
    prior=0.65,
    example=(
        "A circle's radius grows at a rate of 3. How fast does its area grow at radius 5?",
        "30π",
        "10π",
    ),
)
