"""The mistakes whose options are verdicts."""

import pytest

from misstep.core.records import Question
from misstep.mistakes import analyse

BOTH_RIGHT = "Judged Ana as right and Bo as right"
ANA_RIGHT = "Judged Ana as right and Bo as wrong"
BO_RIGHT = "Judged Ana as wrong and Bo as right"
BOTH_WRONG = "Judged Ana as wrong and Bo as wrong"


@pytest.mark.parametrize(
    ("question", "key", "options"),
    [
        (
            "Who is right?",
            "Only Ana",
            {"Both Ana and Bo": BOTH_RIGHT, "Only Bo": BO_RIGHT, "Neither is correct": BOTH_WRONG},
        ),
        (
            "Who is wrong?",
            "Only Bo",
            {"Both Ana and Bo": BOTH_WRONG, "Only Ana": BO_RIGHT, "Neither Ana nor Bo": BOTH_RIGHT},
        ),
        (
            "Who is not correct?",
            "Both are wrong",
            {"Only Ana": BO_RIGHT, "Only Bo": ANA_RIGHT, "Neither Ana nor Bo": BOTH_RIGHT},
        ),
        (
            "Who is right?",
            "Neither is wrong",
            {"Only Ana": ANA_RIGHT, "Only Bo": BO_RIGHT, "Neither is correct": BOTH_WRONG},
        ),
    ],
)
def test_each_option_stands_for_the_verdicts_behind_it(question, key, options):
    stem = f"Ana says that p is odd. Bo says that q is even. {question}"
    assert {d.text: d.working for d in analyse(Question(stem=stem, key=key)).mistakes} == options
