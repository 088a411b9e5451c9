import math
import random
import statistics
from fractions import Fraction
from itertools import permutations, product

import pytest

from misstep.maths import Quantity, approximate, evaluate, num
from misstep.tasks import Formula, formulae_data  # noqa: F401
from misstep.tasks.chance import Chance, Draws, Normal
from misstep.tasks.chart import Chart, Tally
from misstep.tasks.statistic import Statistic

ORACLES = {
    "mean": statistics.mean,
    "median": statistics.median,
    "range": lambda data: max(data) - min(data),
    "variance": statistics.pvariance,
    "standard deviation": statistics.pstdev,
    "mean absolute deviation": lambda d: statistics.mean(abs(x - statistics.mean(d)) for x in d),
    "total": sum,
    "count": len,
}


def trees(numbers):
    return tuple(map(num, numbers))


@pytest.mark.parametrize("asks", ORACLES)
def test_lists_and_tables_agree_with_the_statistics_module(asks):
    rng = random.Random(asks)
    for _ in range(20):
        values = rng.sample(range(-9, 30), rng.randint(2, 6))
        times = [rng.randint(1, 4) for _ in values]
        data = [value for value, n in zip(values, times, strict=True) for _ in range(n)]
        rng.shuffle(data)
        for task in (Statistic(trees(data), asks), Statistic(trees(values), asks, trees(times))):
            assert approximate(task.solution.calculation) == pytest.approx(ORACLES[asks](data))


def test_modes_and_samples_agree_with_the_statistics_module():
    rng = random.Random(1)
    for _ in range(40):
        data = [rng.randint(0, 5) for _ in range(7)]
        assert {*map(evaluate, Statistic(trees(data), "mode").modes)} == {
            *statistics.multimode(data)
        }
        spread = Statistic(trees(data), "variance", sample=True).expr
        assert approximate(spread) == pytest.approx(statistics.variance(data))


def test_no_usual_rule_for_quartiles_is_called_wrong():
    rng = random.Random(2)
    for _ in range(40):
        data = rng.sample(range(60), rng.randint(4, 12))
        lower, _, upper = statistics.quantiles(map(Fraction, data), method="exclusive")
        task = Statistic(trees(data), "interquartile range")
        verdict = task.check(Quantity(num(upper - lower)))
        assert evaluate(task.expr) == upper - lower or verdict.status == "right"


def test_a_missing_value_gives_the_stated_average():
    for asks, given in (("mean", 9), ("median", 6)):
        found = evaluate(Statistic(trees([2, 4, 15]), asks, given=num(given)).solution.calculation)
        assert ORACLES[asks]([2, 4, 15, found]) == given


def test_an_enormous_table_is_refused():
    assert Statistic(trees([1, 2]), "median", trees([10**12, 3])).solution is None


EVENTS = {
    "in order": lambda picks, wanted: picks == wanted,
    "any order": lambda picks, wanted: sorted(picks) == sorted(wanted),
    "at least one": lambda picks, wanted: wanted[0] in picks,
    "same": lambda picks, wanted: len({*picks}) == 1,
}


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("replace", [True, False])
def test_draws_agree_with_listing_every_outcome(event, replace):
    rng = random.Random(event)
    for _ in range(12):
        groups = {name: rng.randint(1, 3) for name in "rgb"}
        wanted = tuple(rng.choices("rgb", k=rng.randint(2, 3)))
        bag = [name for name, n in groups.items() for _ in range(n)]
        ways = [*(product(bag, repeat=len(wanted)) if replace else permutations(bag, len(wanted)))]
        chance = Fraction(sum(EVENTS[event](way, wanted) for way in ways), len(ways))
        assert evaluate(Draws(groups, wanted, event, replace).solution.calculation) == chance


def test_a_condition_narrows_the_outcomes():
    cells = {"a": 2, "b": 3, "c": 5, "d": 7}
    assert Chance(cells, ("a", "c"), among=("a", "b")).solution.answer == Fraction(2, 5)
    assert Chance(cells, ("a",), taken=("a", "d")).solution.answer == Fraction(1, 15)
    assert Chance(cells, ("e",)).solution is None


def test_the_binomial_formula_agrees_with_listing_every_outcome():
    p = Fraction(3, 10)
    for k in range(5):
        runs = (run for run in product((p, 1 - p), repeat=4) if run.count(p) == k)
        task = Formula("binomial", {"n": num(4), "k": num(k), "p": num(p)})
        assert evaluate(task.expr) == sum(map(math.prod, runs))


def test_the_empirical_rule_is_near_the_normal_curve():
    below = statistics.NormalDist().cdf
    for low, high in [*permutations(range(-3, 4), 2), (None, 1), (-2, None)]:
        share = below(9 if high is None else high) - below(-9 if low is None else low)
        if share > 0:
            assert float(evaluate(Normal(low, high).solution.answer)) == pytest.approx(
                share, abs=0.006
            )
        else:
            assert Normal(low, high).solution is None


def test_charts_are_read_and_tallied():
    values = {"a": Fraction(7, 2), "b": Fraction(1), "c": Fraction(5)}
    assert evaluate(Chart(values, ("b", "a"), "difference", Fraction(4)).solution.calculation) == 10
    assert Chart(values, ("z",)).solution is None
    tally = Tally(
        tuple(values.values()), "≥", Fraction(7, 2), (Fraction(2), Fraction(9), Fraction(4))
    )
    assert evaluate(tally.solution.calculation) == 6
