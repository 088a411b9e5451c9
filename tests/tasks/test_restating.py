"""Kinds that say one fact in another way, each against plain arithmetic."""

import random
from fractions import Fraction
from itertools import permutations
from operator import add, mul, sub, truediv

import pytest

from misstep import Question
from misstep.engine import judge_of
from misstep.maths import Var, evaluate, num, parse, read_answer, show
from misstep.tasks import Calculation
from misstep.tasks.angles import Facing
from misstep.tasks.convert import Converted
from misstep.tasks.logarithms import LogForm
from misstep.tasks.machine import Assemble
from misstep.tasks.model import Model
from misstep.tasks.number_sentence import EqualRatios
from misstep.tasks.schema import to_json

COMPASS = {"N": (0, 1), "NE": (1, 1), "E": (1, 0), "SE": (1, -1)}
COMPASS |= {"S": (0, -1), "SW": (-1, -1), "W": (-1, 0), "NW": (-1, 1)}
STEPS = {"+": add, "-": sub, "×": mul, "÷": truediv}


@pytest.fixture(params=range(12))
def rng(request):
    return random.Random(request.param)


def is_right(task, option):
    status = task.check(read_answer(option)).status
    assert status != "unknown", option
    return status == "right"


def test_a_turn_agrees_with_turning_a_vector(rng):
    start, eighths = rng.randrange(8), rng.randint(-12, 12)
    way = complex(*list(COMPASS.values())[start]) * (1 - 1j) ** (eighths % 8)
    signs = tuple((part > 0) - (part < 0) for part in (way.real, way.imag))
    task = Facing(45 * start, 45 * eighths, initials=True)
    assert COMPASS[show(task.solution.answer)] == signs
    assert all(is_right(task, name) == (COMPASS[name] == signs) for name in COMPASS)


def test_a_machine_is_right_just_when_it_gives_the_same_outputs(rng):
    def machine():
        return [(rng.choice(list(STEPS)), rng.randint(2, 3)) for _ in range(2)]

    def outputs(steps):
        (first, a), (second, b) = steps
        return [STEPS[second](STEPS[first](Fraction(x), a), b) for x in (1, 7)]

    own = machine()
    task = Assemble(parse("(x {} {}) {} {}".format(*own[0], *own[1])))
    assert is_right(task, show(task.solution.answer))
    for steps in [own, *(machine() for _ in range(30))]:
        option = " → ".join(f"{sign} {size}" for sign, size in steps)
        assert is_right(task, f"Input → {option}") == (outputs(steps) == outputs(own))


def test_a_proportion_is_right_just_when_the_answer_satisfies_it(rng):
    a, b, c = rng.sample(range(2, 30), 3)
    task, values = EqualRatios((num(a), num(b), num(c), Var("n"))), {"n": Fraction(b * c, a)}
    for terms in permutations([a, b, c, "n"]):
        w, x, y, z = (values.get(term, term) for term in terms)
        assert is_right(task, "{}/{} = {}/{}".format(*terms)) == (w * z == x * y)


def test_a_logarithm_is_right_just_when_its_power_is(rng):
    base, exponent = rng.choice([(2, 5), (3, 4), (5, 2), (7, 3)])
    numbers = base, exponent, base**exponent
    task = LogForm(*map(num, numbers), "logarithmic")
    for b, e, p in permutations(numbers):
        assert is_right(task, f"log_{b}({p}) = {e}") == (b**e == p)


def test_a_converted_answer_is_scaled_by_its_units(rng):
    source, to, factor = rng.choice([("m", "cm", 100), ("h", "min", 60), ("m^2", "cm^2", 10**4)])
    a, b = rng.sample(range(2, 20), 2)
    done = Converted(Calculation(num(a) * b), source, to).solution
    assert evaluate(done.calculation) == a * b * factor


def test_a_model_is_right_just_when_it_allows_the_same_values(rng):
    rate, fee, limit = rng.randint(2, 9), rng.randint(1, 20), rng.randint(30, 90)
    task = Model(parse(f"{rate}x + {fee}"), "≤", num(limit))
    key = show(task.solution.answer)
    judge = judge_of(Question(stem="Write the inequality.", key=key, task=to_json(task)))
    for m, c, top in [(rate, fee, limit), (rate, 0, limit - fee), (rate, -fee, limit), (fee, 1, 5)]:
        is_same = Fraction(top - c, m) == Fraction(limit - fee, rate)
        verdict = judge.verdict(f"{top} ≥ {c} + {m}x")
        assert verdict.status == ("right" if is_same else "wrong")
