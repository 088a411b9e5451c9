import random
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import product

import pytest

from misstep.maths import Op, Quantity, Relation, Several, evaluate, num, parse, read_answer, show
from misstep.tasks import Calculation, Task, Worked
from misstep.tasks.bounds import Bound, Estimate
from misstep.tasks.rounding import Accuracy, NameAccuracy, Round, Rounded


def decimals(seed, count=200):
    rng = random.Random(seed)
    for _ in range(count):
        yield rng, Decimal(rng.choice([-1, 1]) * rng.randrange(1, 10**6)).scaleb(-rng.randrange(7))


def places(count):
    return Accuracy(Fraction(count), "places")


def figures(count):
    return Accuracy(Fraction(count), "figures")


@pytest.mark.parametrize(("truncate", "mode"), [(False, ROUND_HALF_UP), (True, ROUND_DOWN)])
def test_places_agree_with_decimal(truncate, mode):
    for rng, number in decimals(1):
        count = rng.randrange(5)
        wanted = number.quantize(Decimal(1).scaleb(-count), mode)
        task = Round(num(f"{number:f}"), places(count), truncate=truncate)
        assert show(task.solution.answer) == f"{wanted or abs(wanted):f}"


def test_figures_agree_with_decimal():
    for rng, number in decimals(2):
        count = rng.randrange(1, 5)
        wanted = Context(count, ROUND_HALF_UP).plus(number)
        assert evaluate(Round(num(f"{number:f}"), figures(count)).solution.answer) == wanted


def test_the_nearest_multiple_is_no_further_than_its_neighbours():
    for rng, number in decimals(3):
        step = Fraction(rng.choice(["1/20", "1/2", "5", "20", "1000"]))
        found = evaluate(Round(num(f"{number:f}"), Accuracy(step)).solution.answer)
        assert found % step == 0
        assert abs(found - Fraction(number)) <= step / 2


def test_zeros_that_show_the_accuracy_are_required():
    task = Round(num("2.597"), places(2))
    assert task.check(read_answer("2.6")).status == "wrong"
    assert task.check(read_answer("2.60")) is None
    assert show(Round(num("0.996"), figures(2)).solution.answer) == "1.0"


@pytest.mark.parametrize("to", [places(21), figures(0), Accuracy(Fraction(0)), places("1/2")])
def test_an_impossible_accuracy_has_no_solution(to):
    assert Round(num("1.5"), to).solution is None


@pytest.mark.parametrize(
    ("answer", "to", "rounded"),
    [
        (parse("√50"), places(2), "7.07"),
        (Quantity(parse("10/3"), "m"), Accuracy(Fraction(1), unit="cm"), "3.33 m"),
        (Quantity(parse("10/3"), "£"), Accuracy(Fraction(10), unit="p"), "£3.30"),
        (Fraction(2, 3), Accuracy(Fraction(1), unit="%"), "67%"),
        (Several((read_answer("x = √2"), read_answer("x = -√3")), "or"), places(1), None),
    ],
)
def test_any_answer_can_be_rounded(answer, to, rounded):
    class Given(Task):
        def solve(self):
            return Worked(answer)

    assert show(Rounded(Given(), to).solution.answer) == (rounded or "x = 1.4 or x = -1.7")


def test_an_answer_in_letters_is_not_rounded():
    assert Rounded(Calculation(parse("2x")), places(1)).solution is None


def test_just_the_values_within_the_bounds_round_back():
    for rng, number in decimals(4):
        to = rng.choice([places(1), figures(1), figures(2), Accuracy(Fraction(50))])
        given = to.applied(abs(Fraction(number)))
        if evaluate(given):
            interval = Bound(given, to, "interval").solution.answer
            assert isinstance(interval, Relation)
            low, high, hair = evaluate(interval.sides[0]), evaluate(interval.sides[2]), 10**-9
            tried = [low - Fraction(hair), low, high - Fraction(hair), high]
            back = [evaluate(to.applied(value)) == evaluate(given) for value in tried]
            assert back == [False, True, True, False]


@pytest.mark.parametrize("op", "+-*÷")
def test_a_calculations_bounds_are_its_extremes(op):
    rng, half = random.Random(5), Fraction(1, 2)
    for a, b in ((rng.randrange(1, 40), rng.randrange(1, 40)) for _ in range(30)):
        corners = product((a - half, a + half), (b - half, b + half))
        values = [evaluate(Op(op, (num(x), num(y)))) for x, y in corners]
        for asks, extreme in ("lower", min), ("upper", max):
            task = Bound(Op(op, (num(a), num(b))), Accuracy(Fraction(1)), asks)
            assert evaluate(task.solution.calculation) == extreme(values)


def test_a_count_stops_short_of_its_upper_bound():
    task = Bound(num(300), Accuracy(Fraction(100)), "upper", whole=True)
    assert task.solution.answer == num(349)


def test_an_estimate_keeps_indices_and_simple_fractions():
    assert show(Estimate(parse("4.2^12 × 1/12"), figures(1)).easier) == "4^12 × 1/12"


def test_a_closer_estimate_is_never_called_wrong():
    task = Estimate(parse("58 × 34"), figures(1))
    assert task.check(read_answer("2000")).status == "unknown"
    assert task.check(read_answer("1500")).status == "wrong"


def test_a_named_accuracy_is_right_just_when_decimal_agrees():
    for rng, signed in decimals(4, 60):
        number = abs(signed) + Decimal("0.0001")
        result = number.quantize(Decimal(1).scaleb(-rng.randrange(1, 4)), ROUND_HALF_UP)
        task = NameAccuracy(num(f"{number:f}"), num(f"{result:f}"))
        for count in range(1, 5):
            ways = {
                f"{count} d.p.": number.quantize(Decimal(1).scaleb(-count), ROUND_HALF_UP),
                f"{count} significant figures": Context(count, ROUND_HALF_UP).plus(number),
                f"Nearest {10**count}": number.quantize(Decimal(1).scaleb(count), ROUND_HALF_UP),
            }
            for name, rounded in ways.items():
                status = task.check(read_answer(name)).status
                assert status == ("right" if rounded == result else "wrong"), (number, name)
