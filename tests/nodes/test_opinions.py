import pytest

from misstep.core.records import Call
from misstep.nodes.opinions import verdicts_in


@pytest.mark.parametrize(
    ("reply", "finish_reason", "verdicts"),
    [
        (
            "Verdict1: 7 × 5 => right\n**Verdict 2:** no => **Wrong**.",
            "stop",
            {1: "right", 2: "wrong"},
        ),
        ("Verdict1: wrong", "stop", {1: "wrong"}),
        ("Verdict1: it is not wrong", "stop", {}),
        ("Verdict1: your check => right, wrong or unsure", "stop", {}),
        ("Verdict1: wrong\nVerdict1: right", "stop", {}),
        ("Verdict1: unsure\nVerdict2: wrong", "length", {1: "unsure"}),
        ("<think>\nVerdict1: wrong\n</think>", "stop", {}),
        ("Distractor1: wrong", "stop", {}),
    ],
)
def test_only_a_plain_whole_verdict_counts(reply, finish_reason, verdicts):
    assert verdicts_in(Call(prompt="", reply=reply, finish_reason=finish_reason)) == verdicts
