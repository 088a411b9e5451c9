"""Each standard result agrees with the situation that it describes, worked out another way."""

import math
from random import Random

import pytest
from scipy import optimize, stats

from misstep.maths import approximate, num
from misstep.tasks import Formula, formulae_results  # noqa: F401


def slope(f):
    return (f(1e-6) - f(-1e-6)) / 2e-6


def greatest(area, most):
    return -optimize.minimize_scalar(lambda x: -area(x), bounds=(0, most)).fun


ORACLES = {
    "rhombus_perimeter": lambda a, b: 4 * math.dist((a / 2, 0), (0, b / 2)),
    "side_ratio": lambda a, b: math.sin(math.atan2(a, b)),
    "working_together": lambda a, b: optimize.brentq(lambda t: t / a + t / b - 1, 0, a),
    "pen_by_a_wall": lambda p: greatest(lambda x: x * (p - 2 * x), p),
    "largest_rectangle": lambda p: greatest(lambda x: x * (p / 2 - x), p),
    "square_area_rate": lambda a, v: slope(lambda t: (a + v * t) ** 2),
    "cube_volume_rate": lambda a, v: slope(lambda t: (a + v * t) ** 3),
    "sliding_ladder": lambda c, v, x: -slope(lambda t: math.sqrt(c**2 - (x + v * t) ** 2)),
    "binomial_variance": lambda n, p: stats.binom(n, p).var(),
    "proportion_error": lambda n, p: stats.binom(n, p).std() / n,
    "scaled_variance": lambda a, v: stats.norm(scale=a * math.sqrt(v)).var(),
    "poisson": lambda k, m: stats.poisson(m).pmf(k),
    "first_success": lambda k, p: stats.geom(p).pmf(k),
}


@pytest.mark.parametrize("name", ORACLES)
def test_a_result_agrees_with_its_oracle(name):
    dice, code = Random(name), ORACLES[name].__code__
    for _ in range(10):
        sizes = {"p": f"0.{dice.randint(11, 89)}", "c": str(dice.randint(20, 30))}
        given = {n: sizes.get(n, str(dice.randint(2, 12))) for n in code.co_varnames}
        task = Formula(name, {letter: num(size) for letter, size in given.items()})
        expected = ORACLES[name](*map(float, given.values()))
        assert approximate(task.solution.calculation) == pytest.approx(expected, rel=1e-5)
