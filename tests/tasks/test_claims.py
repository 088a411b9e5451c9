import operator
from fractions import Fraction
from random import Random

import pytest
import sympy

from misstep.maths import Words, parse, read_answer
from misstep.tasks import Calculation
from misstep.tasks.claims import Claim, Claims, Statement, accepted_by
from misstep.tasks.schema import from_json, to_json

VERDICTS = {
    (True, True): "Both Ida and Jon",
    (True, False): "Only Ida",
    (False, True): "Only Jon",
    (False, False): "Neither is correct",
}


def test_two_claims_are_judged_as_python_judges_them():
    random = Random(2)
    for _ in range(60):
        claims, truths = [], []
        for name in "Ida", "Jon":
            a, b, c = (random.randrange(2, 12) for _ in range(3))
            says = random.choice([a + b * c, (a + b) * c])
            claims.append(
                Claim(name, Calculation(parse(f"{a} + {b} × {c}")), read_answer(str(says)))
            )
            truths.append(says == a + b * c)
        task = Claims(tuple(claims))
        assert task.solution.answer == Words(VERDICTS[tuple(truths)])
        assert from_json(to_json(task)) == task
        for pattern, verdict in VERDICTS.items():
            assert (task.check(Words(verdict)).status == "right") == (pattern == tuple(truths))


def test_a_claim_that_cannot_be_settled_leaves_the_task_unsolved():
    task = Calculation(parse("2 + 2"))
    claims = Claims((Claim("Ida", task, Words("a lot")), Claim("Jon", task, read_answer("4"))))
    assert claims.solution is None
    assert claims.check(Words("Only Jon")).status == "unknown"


def test_the_sign_between_two_fractions_agrees_with_python():
    random = Random(4)
    signs = {"<": operator.lt, ">": operator.gt, "=": operator.eq, "≤": operator.le}
    for _ in range(80):
        a, b = (Fraction(random.randrange(-6, 7), random.randrange(1, 5)) for _ in range(2))
        task = Statement(read_answer(f"{a} = {b}"), "sign")
        for sign, holds in signs.items():
            assert task.check(Words(sign)).status == ("right" if holds(a, b) else "wrong")


def test_how_often_agrees_with_sympy_wherever_it_answers():
    random, x, answered = Random(6), sympy.Symbol("x", real=True), 0
    for _ in range(60):
        a, b, c, d = (random.randrange(1, 4) for _ in range(4))
        sign, relate = random.choice([("=", sympy.Eq), (">", sympy.Gt), ("≤", sympy.Le)])
        task = Statement(read_answer(f"{a}x + {b} {sign} {c}x + {d}"), "how_often")
        region = sympy.solveset(relate(a * x + b, c * x + d), x, sympy.S.Reals)
        often = {sympy.S.Reals: "Always", sympy.S.EmptySet: "Never"}.get(region, "Sometimes")
        if task.solution:
            answered += 1
            assert task.solution.answer == Words(f"{often} true")
    assert answered > 50


@pytest.mark.parametrize(
    ("verdict", "accepted"),
    [
        ("Jon only", {"Jon"}),
        ("Ida is correct.", {"Ida"}),
        ("Only Ida is wrong", {"Jon"}),
        ("Both are incorrect", set()),
        ("Neither of them", set()),
        ("Ida and Jon", {"Ida", "Jon"}),
        ("Both have the same", None),
        ("Kit", None),
    ],
)
def test_a_verdict_is_read_in_any_words(verdict, accepted):
    assert accepted_by(verdict, ("Ida", "Jon")) == accepted
