import math
import statistics
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from random import Random

import pytest
import sympy

from misstep.core.errors import InputError
from misstep.maths import read_answer
from misstep.tasks.clause import Clause
from misstep.tasks.measuring import MEASURES
from misstep.tasks.predicates import PREDICATES
from misstep.tasks.schema import from_json, to_json
from misstep.tasks.select import Select

# Each test, how many arguments it takes, and the same test written another way.
ORACLES = {
    "multiple": (1, lambda n, a: n % a == 0),
    "factor": (1, lambda n, a: n in sympy.divisors(a)),
    "prime": (0, sympy.isprime),
    "composite": (0, lambda n: len(sympy.divisors(n)) > 2),
    "square": (0, lambda n: n in [k * k for k in range(20)]),
    "cube": (0, lambda n: n in [k**3 for k in range(9)]),
    "triangular": (0, lambda n: n in [sum(range(k)) for k in range(30)]),
    "fibonacci": (0, lambda n: n in [sympy.fibonacci(k) for k in range(15)]),
    "odd": (0, lambda n: str(n)[-1] in "13579"),
    "greater": (1, lambda n, a: n > a),
    "at_most": (1, lambda n, a: n <= a),
    "between": (2, lambda n, a, b: n in range(min(a, b) + 1, max(a, b))),
    "power": (1, lambda n, a: n in [a**k for k in range(9)]),
    "remainder": (2, lambda n, left, by: n % by == left % by),
}


def clause(test, *args, **fields):
    return Clause(test, tuple(read_answer(str(arg)) for arg in args), **fields)


def status(task, option):
    return task.check(read_answer(str(option))).status


def test_any_combination_of_clauses_agrees_with_brute_force():
    random = Random(3)

    def drawn():
        name = random.choice(list(ORACLES))
        count, oracle = ORACLES[name]
        args, negated = [random.randrange(2, 30) for _ in range(count)], random.random() < 0.3
        return clause(name, *args, negated=negated), lambda n: bool(oracle(n, *args)) != negated

    for _ in range(150):
        groups = [
            [drawn() for _ in range(random.randint(1, 2))] for _ in range(random.randint(1, 3))
        ]
        negated = random.random() < 0.2
        task = Select(tuple(tuple(c for c, _ in group) for group in groups), negated)
        assert from_json(to_json(task)) == task
        for n in random.sample(range(1, 130), 8):
            fits = all(any(oracle(n) for _, oracle in group) for group in groups) != negated
            assert status(task, n) == ("right" if fits else "wrong"), (task, n)


def test_rounding_agrees_with_decimal():
    random = Random(5)
    for _ in range(200):
        value = Decimal(random.randrange(100, 400)) / 100
        result = Decimal(random.randrange(-1, 2)) / 10 + value.quantize(Decimal("0.1"))
        fits = value.quantize(Decimal("0.1"), ROUND_HALF_UP) == result
        task = Select(((clause("rounds", result, "0.1"),),))
        assert status(task, value) == ("right" if fits else "wrong")


@pytest.mark.parametrize(
    ("measure", "oracle"),
    [
        ("sum", sum),
        ("product", math.prod),
        ("mean", lambda values: statistics.mean(map(Fraction, values))),
        ("median", statistics.median),
        ("hcf", sympy.gcd_list),
        ("lcm", sympy.lcm_list),
    ],
)
def test_a_measure_of_a_list_agrees_with_its_oracle(measure, oracle):
    random = Random(measure)
    for _ in range(30):
        values = [random.randrange(1, 25) for _ in range(random.choice((3, 5)))]
        listed, true = ", ".join(map(str, values)), oracle(values)
        for wanted, expected in (true, "right"), (true + 1, "wrong"):
            assert (
                status(Select(((clause("equal", wanted, measure=measure),),)), listed) == expected
            )


def test_an_extreme_is_judged_beside_the_key_and_never_alone():
    random = Random(7)
    for _ in range(100):
        key, option, target = (Fraction(random.randrange(-40, 40), 4) for _ in range(3))
        beats = {
            "greatest": option >= key,
            "least": option <= key,
            "closest": abs(option - target) <= abs(key - target),
            "furthest": abs(option - target) >= abs(key - target),
        }
        for best, wins in beats.items():
            task = Select(best=best, target=read_answer(str(target)))
            verdict = task.beside(read_answer(str(option)), read_answer(str(key)))
            assert verdict.status == ("right" if wins else "wrong")
            assert status(task, option) == "unknown"


def test_part_of_a_condition_can_prove_an_option_wrong_but_never_right():
    task = Select(((clause("even"),),), partial=True)
    assert (status(task, 7), status(task, 8)) == ("wrong", "unknown")


def test_any_clause_from_outside_gives_a_verdict_on_any_option():
    random = Random(11)
    texts = ["0", "7", "-2.5", "3/4", "10^90", "x + 1", "y = 2x", "x > 3", "(1, 2)", "2, 3, 4"]
    texts += ["kite", "3:15 pm", "2 : 3", "5 cm", "√2", "f(x) = x^2", "1/0", "[1, 2)", "4 by 9"]
    for _ in range(1500):
        fields = {
            "test": random.choice(list(PREDICATES)),
            "args": random.choices(texts, k=random.randrange(4)),
            "measure": random.choice(["", "", random.choice(list(MEASURES))]),
            "on": random.choice([None, None, random.choice(texts)]),
        }
        best = random.choice(["", "", "greatest", "closest", "estimate", "guess"])
        task = from_json({"kind": "select", "needs": [[fields]], "best": best})
        option, key = (read_answer(text) for text in random.choices(texts, k=2))
        verdict = task.beside(option, key)
        assert verdict.reason or verdict.status == "unknown"


def test_an_unknown_test_is_refused():
    with pytest.raises(InputError, match="needs"):
        from_json({"kind": "select", "needs": [[{"test": "lucky"}]]})
