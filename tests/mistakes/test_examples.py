import json

import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import same_option
from misstep.mistakes import catalogue
from misstep.reading import Trust
from misstep.tasks.schema import from_json, to_json

BUILT_IN = [
    rule
    for rule in catalogue().rules.values()
    if rule.family == "mistake" and rule.run.__module__.startswith("misstep.")
]


@pytest.mark.parametrize("rule", BUILT_IN, ids=lambda rule: rule.name)
def test_a_mistake_gives_its_worked_example(rule):
    stem, *key, distractor = rule.example
    question = Question(stem=stem, key=key[0] if key else key_for(Question(stem=stem)))
    analysis = analyse(question)
    if guessed := [d for d in analysis.guesses if d.source.split("/")[0] == f"guess:{rule.name}"]:
        # A task that takes its shape from the key explains nothing, until a question supplies it.
        assert not any(d.misconception or d.feedback or d.working for d in guessed)
        tasks = [r.task for r in analysis.readings if r.trust == Trust.GUESS]
        analysis = analyse(Question(stem=stem, key=question.key, task=to_json(tasks[0])))
    own = [d for d in analysis.mistakes if d.source.split("/")[0] == f"mistake:{rule.name}"]
    assert any(same_option(d.text, distractor) for d in own), [d.text for d in own]
    assert all(d.misconception and d.feedback and d.working and d.proof for d in own)
    assert not analysis.faults
    assert not analysis.notes

    understanding = analysis.judge.understanding
    for task in understanding.believed:
        stored = json.loads(json.dumps(to_json(task)))
        assert to_json(from_json(stored)) == stored
        given = analyse(Question(stem=stem, key=question.key, task=stored))
        assert not given.faults
