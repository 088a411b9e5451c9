import pytest

from misstep.core.records import Question
from misstep.maths import judge, same_option
from misstep.mistakes import analyse, catalogue

BUILT_IN = [
    rule
    for rule in catalogue().rules.values()
    if rule.family == "mistake" and rule.run.__module__.startswith("misstep.")
]


@pytest.mark.parametrize("rule", BUILT_IN, ids=lambda rule: rule.name)
def test_a_mistake_gives_its_worked_example(rule):
    stem, key, distractor = rule.example
    analysis = analyse(Question(stem=stem, key=key))
    own = [d for d in analysis.mistakes if d.source.split("/")[0] == f"mistake:{rule.name}"]
    assert any(same_option(d.text, distractor) for d in own), [d.text for d in own]
    assert not judge(stem, key).why_right(distractor)
    assert all(d.misconception and d.feedback and d.working for d in own)
    assert not analysis.faults
    assert not analysis.disputed
