import re

import pytest

from misstep import generate, load_graph
from misstep.graphs.critique import critique
from misstep.graphs.errors_first import errors_first
from misstep.graphs.overgenerate import overgenerate
from misstep.graphs.students import students
from support.chat import Scripted, reply, texts

SUM = {"stem": "Work out 14 + 9", "key": "23"}


def ask(graph, llm, **options):
    return generate(load_graph(graph, llm=llm, **options), **SUM)


def test_errors_first_makes_each_error_in_a_call_of_its_own():
    leads_to = {"Forgets to carry": 13, "Subtracts": 5, "Makes no error": 23}

    class Erring(Scripted):
        def _call(self, messages, *args, **kwargs):
            made = [answer for error, answer in leads_to.items() if error in messages[-1].text]
            named = (f"**Error{i}:** {error}" for i, error in enumerate(leads_to, 1))
            return reply(*made) or "\n".join(named)

    result = ask(errors_first, Erring(replies=[]))
    found = [(d.text, d.misconception) for d in result.distractors]
    assert found == [("13", "Forgets to carry"), ("5", "Subtracts")]
    assert len(result.calls) == 4


def test_overgenerate_keeps_the_models_order_of_the_sound_options():
    llm = Scripted(replies=[reply(13, 23, 5, 22, 126), "Choice: 4, 9, 2, 4, 0"])
    result = ask(overgenerate, llm)
    assert texts(result.distractors) == ["126", "5", "13"]
    assert "Option2: 5\n" in llm.prompts[1]


def test_students_are_not_told_the_key_and_their_votes_decide():
    class Class(Scripted):
        def _call(self, messages, *args, **kwargs):
            self.prompts.append(prompt := messages[-1].text)
            liked = 22 if "hasty" in prompt else 23 if "average" in prompt else 126
            place = re.search(rf"Option(\d): {liked}$", prompt, re.MULTILINE)
            return f"Choice: {place[1]}" if place else reply(13, 5, 22, 126)

    result = ask(students, llm := Class(replies=[]))
    assert [(d.text, d.score) for d in result.distractors] == [("126", 0.6), ("22", 0.2), ("13", 0)]
    assert not any("Answer:" in prompt for prompt in llm.prompts[1:])


def test_what_the_critic_rejects_is_replaced_and_never_comes_back():
    passed = "Review1: keep\nReview2: keep\nReview3: keep"
    rejected = "Review1: keep\nReview2: Reject, far too big\nReview3: keep"
    llm = Scripted(replies=[reply(13, 999, 5), rejected, reply(999, 22, 24), passed])
    result = ask(critique, llm, rounds=5)
    assert texts(result.distractors) == ["13", "5", "22"] and len(result.calls) == 4
    assert "far too big" in llm.prompts[2] and "{" not in llm.prompts[0]


def test_a_critic_that_is_never_content_is_stopped():
    llm = Scripted(replies=[reply(13, 5, 22), "Review1: reject", reply(24)])
    result = ask(critique, llm, rounds=1)
    assert texts(result.distractors) == ["5", "22", "24"] and len(result.calls) == 3


@pytest.mark.parametrize("graph", [errors_first, overgenerate, students, critique])
def test_a_model_that_only_writes_distractors_still_gives_them(graph):
    result = ask(graph, Scripted(replies=[reply(13, 5, 22, 126)]))
    assert texts(result.distractors) == ["13", "5", "22"]
