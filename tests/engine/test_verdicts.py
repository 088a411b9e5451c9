import pytest

from misstep import Question
from misstep.engine import judge, judge_of

PARABOLA = "y = x^2 - 6x + 8. Which equivalent form shows {} as constants?"


@pytest.mark.parametrize(
    ("stem", "key", "option", "status"),
    [
        (PARABOLA.format("the vertex"), "y = (x - 3)^2 - 1", "y = (x - 2)(x - 4)", "wrong"),
        (PARABOLA.format("the vertex"), "y = (x - 3)^2 - 1", "y = -1 + (3 - x)^2", "right"),
        (PARABOLA.format("the x-intercepts"), "y = (x - 2)(x - 4)", "y = (x - 3)^2 - 1", "wrong"),
        (PARABOLA.format("the x-intercepts"), "y = (x - 2)(x - 4)", "y = (x - 4)(x - 2)", "right"),
        ("What value of x satisfies 2/(x - 1) = 3/(x + 1)?", "5", "1", "wrong"),
    ],
)
def test_the_verdict_on_an_option(stem, key, option, status):
    assert judge(stem, key).verdict(option).status == status


def test_an_inequality_is_one_answer_however_many_values_it_allows():
    stem = "Ida has 14 stamps and buys 3 a day. Which of these inequalities can be used to find "
    stem += "the numbers of days, d, after which she has at least 50?"
    task = {"kind": "model", "expr": "14 + 3d", "sign": "≥", "other": "50"}
    verdict = judge_of(Question(stem=stem, key="14 + 3d ≥ 50", task=task)).verdict
    assert [verdict(option).status for option in ("14 + 3d ≤ 50", "d ≥ 12")] == ["wrong", "right"]
