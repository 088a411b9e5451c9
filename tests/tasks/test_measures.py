import math
import random
from datetime import datetime, timedelta
from fractions import Fraction

import pytest

from misstep.maths import Clock, Quantity, Var, approximate, evaluate, num
from misstep.tasks import Formula, formulae_shapes  # noqa: F401
from misstep.tasks.angles import Angles, Turn
from misstep.tasks.compound import Compound
from misstep.tasks.convert import Convert
from misstep.tasks.formula import FORMULAS, RESULT
from misstep.tasks.shape_facts import ShapeFact
from misstep.tasks.times import Duration, TimeOfDay

PI = math.pi
ORACLES = {
    "trapezium_area": lambda a, b, h: min(a, b) * h + abs(a - b) * h / 2,
    "semicircle_perimeter": lambda r: r * (PI + 2),
    "sector_area": lambda r, t: r * r * math.radians(t) / 2,
    "arc": lambda r, t: r * math.radians(t),
    "cone_volume": lambda r, h: PI * r * r * h / 3,
    "cone_surface": lambda r, l: PI * r * (r + l),  # noqa: E741
    "cylinder_surface": lambda r, h: 2 * PI * r * (r + h),
    "sphere_volume": lambda r: PI * (2 * r) ** 3 / 6,
    "cuboid_surface": lambda a, b, h: (a + b + h) ** 2 - a * a - b * b - h * h,
    "pythagoras": lambda a, b: math.hypot(a, b),
    "space_diagonal": lambda a, b, h: math.hypot(a, b, h),
    "sine": lambda c, t: c * math.sin(math.radians(t)),
    "tangent": lambda c, t: c * math.tan(math.radians(t)),
    "interior_angle": lambda n: (n - 2) * 180 / n,
}


def size(task):
    return approximate(task.solution.calculation)


def drawn(rng, name):
    return {letter: rng.randint(3, 40) for letter in sorted(FORMULAS[name].letters)}


@pytest.mark.parametrize("name", ORACLES)
def test_a_formula_agrees_with_another_way_to_work_it(name):
    rng = random.Random(name)
    for _ in range(10):
        values = drawn(rng, name)
        task = Formula(name, {letter: num(value) for letter, value in values.items()})
        assert size(task) == pytest.approx(ORACLES[name](**values))


@pytest.mark.parametrize("name", [n for n in ORACLES if n != "cuboid_surface"])
def test_undoing_a_formula_gives_back_its_letter(name):
    rng = random.Random(name)
    values = {letter: num(value) for letter, value in drawn(rng, name).items()}
    result = Formula(name, values).expr
    for letter, value in values.items():
        others = {other: v for other, v in values.items() if other != letter}
        task = Formula(name, others | {RESULT: result}, find=letter)
        if task.solution:
            assert size(task) == pytest.approx(float(evaluate(value)))
        else:
            assert name.endswith(("surface", "perimeter")), "only a repeated letter is refused"


def test_a_diameter_stands_in_for_a_radius():
    for name in ("circumference", "circle_area", "semicircle_perimeter", "sphere_volume"):
        assert size(Formula(name, {"d": num(14)})) == pytest.approx(
            size(Formula(name, {"r": num(7)}))
        )


def test_a_formula_converts_its_measurements():
    rng = random.Random(1)
    metres = {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000}
    for _ in range(40):
        units = {letter: rng.choice(list(metres)) for letter in "abh"}
        values = drawn(rng, "cuboid_volume")
        to, cubic = rng.choice([("l", 0.001), ("ml", 1e-6), ("cm^3", 1e-6), ("m^3", 1)])
        trees = {letter: num(value) for letter, value in values.items()}
        task = Formula("cuboid_volume", trees, unit=to, units=tuple(units.items()))
        volume = math.prod(values[letter] * metres[units[letter]] for letter in "abh")
        assert size(task) == pytest.approx(volume / cubic)
    trip = {"a": num(30), RESULT: num(40)}
    assert size(Formula("speed", trip, (), "t", "min", (("a", "km"), (RESULT, "km/h")))) == 45


def test_an_answer_worked_with_a_usual_value_of_pi_is_right():
    area = Formula("circle_area", {"r": num(14)})
    for right in ("615.44", "616", "615.75"):
        assert area.check(Quantity(num(right))).status == "right"
    assert area.check(Quantity(num("615.1"))) is None


def test_an_impossible_formula_has_no_solution():
    assert Formula("unheard_of", {}).solution is None
    assert Formula("triangle_area", {"b": num(3)}).solution is None
    assert Formula("pythagoras", {"b": num(9), RESULT: num(5)}, find="a").solution is None


def test_conversions_agree_with_timedelta():
    rng = random.Random(2)
    names = {"week": "weeks", "day": "days", "h": "hours", "min": "minutes", "s": "seconds"}
    for _ in range(60):
        first, second, to = (rng.choice(list(names)) for _ in range(3))
        a, b = rng.randint(1, 500), rng.randint(1, 500)
        total = timedelta(**{names[first]: a}) + timedelta(**{names[second]: b})
        task = Convert((Quantity(num(a), first), Quantity(num(b), second)), to)
        assert size(task) == pytest.approx(total / timedelta(**{names[to]: 1}))
    assert Convert((Quantity(num(3), "kg"),), "cm").solution is None


def test_clock_times_agree_with_datetime():
    rng = random.Random(3)
    for _ in range(100):
        start = datetime(2020, 1, 2, rng.randrange(24), rng.randrange(60))
        length = rng.randint(-700, 700)
        end = start + timedelta(minutes=length)
        clocks = [
            Clock(int(f"{t:%I}"), t.minute, "pm" if t.hour > 11 else "am") for t in (start, end)
        ]
        task = TimeOfDay(clocks[0], (length,))
        assert task.solution.answer == clocks[1]
        assert task.check(Clock(end.hour, end.minute)).status == "right"
        assert task.check(Clock(end.hour, (end.minute + 1) % 60)).status == "wrong"
        assert Duration(*clocks).minutes == length % 1440


def test_the_angles_that_are_found_fit_their_fact():
    rng = random.Random(4)
    x = Var("x")
    for _ in range(60):
        k, extra, known = rng.randint(2, 4), rng.randint(1, 20), rng.randint(30, 60)
        angles = (k * x + extra, x, num(known))
        for fact, total in (("triangle", 180), ("point", 360), ("complementary", 90)):
            found = evaluate(Angles(fact, angles).expr)
            assert k * found + extra + found + known == total
        found = evaluate(Angles("exterior", angles).expr)
        assert k * found + extra == found + known
        assert evaluate(Angles("equal", (num(known), k * x - extra)).expr) * k - extra == known
    assert Angles("triangle", (x, num(100), num(95))).solution is None
    assert Angles("line", (x * x, num(80))).solution is None


def test_the_two_ways_round_make_a_full_turn():
    for start, end in ((0, 45), (315, 180), (90, 270)):
        ways = [Turn(Fraction(start), Fraction(end), way).size for way in (True, False)]
        assert sum(ways) == 360
        assert (start + ways[0]) % 360 == end


@pytest.mark.parametrize("shape", ["prism", "pyramid"])
def test_solids_obey_eulers_formula(shape):
    for sides in range(3, 12):
        counts = ShapeFact(shape, sides, "faces").counts
        assert counts["faces"] + counts["vertices"] - counts["edges"] == 2


def test_a_compound_area_is_the_number_of_squares_that_it_covers():
    rng = random.Random(7)
    for _ in range(20):
        a, b = rng.randint(3, 12), rng.randint(3, 12)
        c, e = rng.randrange(1, a), rng.randrange(1, b)
        squares = sum(x >= c or y >= e for x in range(a) for y in range(b))
        whole, corner, side, top = (
            Formula("rectangle_area", {"a": num(p), "b": num(q)})
            for p, q in ((a, b), (c, e), (num(a) - c, b), (c, num(b) - e))
        )
        assert size(Compound(whole, corner, removes=True)) == size(Compound(side, top)) == squares
        assert Compound(corner, whole, removes=True).solution is None
