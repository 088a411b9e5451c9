import pytest

from misstep import Prompt, Question
from misstep.core.prompts import COT, KNN, RB, SUGGEST
from misstep.core.records import Call
from support.chat import mcq

QUESTION = Question(id="q", stem="Work out 7 × 8", key="56", explanation="Seven eights.")
EXAMPLE = mcq("Work out 6 × 9", "54", ("15", "Adds the numbers"), "63")


def test_knn_has_the_papers_labels_and_none_that_is_empty():
    _, body = KNN.render(QUESTION, examples=[EXAMPLE]).split("\n\n", 1)
    assert body == (
        "Question: Work out 6 × 9\nAnswer: 54\n"
        "Distractor1 Feedback: Adds the numbers\nDistractor1: 15\nDistractor2: 63\n[stop]\n\n"
        "Question: Work out 7 × 8\nExplanation: Seven eights.\nAnswer: 56"
    )


@pytest.mark.parametrize(("show", "keys"), [("key", 2), ("none", 0)])
def test_the_ablations_hide_feedback_and_then_the_key(show, keys):
    text = KNN.model_copy(update={"show": show}).render(QUESTION, examples=[EXAMPLE])
    assert "Feedback" not in text
    assert "Explanation" not in text
    assert text.count("Answer:") == keys


def test_any_number_gets_its_labels_and_room_for_them():
    request = COT.request(QUESTION, n=6)
    assert "Distractor6 Feedback:\nDistractor6:\n\nQuestion:" in request.prompt
    assert request.max_tokens == 700
    assert COT.request(QUESTION, n=1).max_tokens == 350


def test_rb_lists_errors_only_when_there_are_some():
    assert RB.render(QUESTION, errors=["A", "B"]).endswith("Answer: 56\nError list:\n- A\n- B")
    assert RB.render(QUESTION).endswith("Answer: 56")


def test_a_local_model_continues_examples_and_is_started_on_a_template():
    few_shot, zero_shot = KNN.request(QUESTION, examples=[EXAMPLE]), COT.request(QUESTION)
    assert (few_shot.continuation, few_shot.opening) == (True, "Distractor1")
    assert (zero_shot.continuation, zero_shot.opening) == (False, "Distractor1 Feedback:")
    assert RB.request(QUESTION).opening == "Error1:"


def test_latex_in_a_template_and_slots_in_a_question_stay_text():
    prompt = Prompt(template=r"Give {n}, as \frac{a}{b} or \frac{n}{2}: {stem}")
    question = Question(stem="List the set {key}\n\nagain", key="1")
    assert prompt.render(question) == (
        "Give 3, as \\frac{a}{b} or \\frac{n}{2}: List the set {key}\n\nagain"
    )


def test_a_prompt_parses_its_own_completion():
    first, second = RB.parse(Call(prompt="", reply=RB.completion(EXAMPLE)))
    assert (first.text, first.misconception, second.text) == ("15", "Adds the numbers", "63")


def test_a_local_model_is_handed_each_label_of_a_zero_shot_template():
    latex = Question(stem="Halve 9", key=r"\( 4.5 \)")
    assert COT.request(latex, 2).form == (
        r"Distractor1: \(",
        "Distractor2 Feedback:",
        r"Distractor2: \(",
    )
    assert RB.request(QUESTION, 1).form == ("Distractor1 Feedback:", "Distractor1:")
    assert KNN.request(QUESTION, examples=[EXAMPLE]).form == ()


def test_suggestions_come_before_their_explanations_so_that_a_cut_reply_keeps_them():
    request = SUGGEST.request(Question(stem="Work out 7 × 8", key=r"\( 56 \)"), n=2)
    assert (request.opening, *request.form[:2]) == (
        r"Distractor1: \(",
        r"Distractor2: \(",
        "Error1:",
    )
    reply = "Distractor1: 15\nDistractor2: 49\nError1: Adds\nError2: Squares the"
    first, second = SUGGEST.parse(Call(prompt="", reply=reply, finish_reason="length"))
    assert (first.text, first.misconception, second.text) == ("15", "Adds", "49")
    assert not second.misconception
