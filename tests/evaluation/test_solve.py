import re
from collections import Counter

import pytest

import misstep
from misstep.evaluation.choice import chosen_letter
from misstep.evaluation.solve import quiz, solve_rates
from support.chat import Scripted
from support.runs import command, result, sums
from support.server import Server, prompt_of


def smallest(body):
    """A solver that picks the smallest option."""
    options = re.findall(r"^([A-Z])\) (\d+)$", prompt_of(body), re.MULTILINE)
    return f"Answer: {min(options, key=lambda option: int(option[1]))[0]}"


def test_the_solver_meets_both_sets_of_distractors_and_its_rates_are_tracked(
    store, capsys, monkeypatch
):
    def tempting(state):
        small = "1" if state["question"].id != "q0" else "900"
        return {"distractors": [misstep.Distractor(text=text) for text in (small, "700", "800")]}

    run = misstep.run(misstep.chain(tempting), sums(4))
    with Server(smallest) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        status, printed, _ = command(capsys, "score", run.id, "--solver", "openai:t", "--seed", 5)
    data = store.client.get_run(run.id).data
    assert (status, len(server.requests)) == (0, 8)
    assert (data.metrics["solve_rate_generated"], data.metrics["solve_rate_teacher"]) == (25, 100)
    assert (data.tags["misstep.solver"], data.tags["misstep.solver_seed"]) == ("openai:t", "5")
    assert re.search(r"Generated +25 ", printed)


def test_a_reply_without_a_letter_is_unsolved_and_a_key_alone_is_solved():
    with Server("I cannot tell.") as server:
        llm = misstep.load_llm("openai:t", base_url=server.url)
        rates = solve_rates([result(["5"], ["6"]), result([], ["7"], error="down")], llm)
    assert rates == {
        "solve_rate_generated": 50,
        "solve_unanswered_generated": 1,
        "solve_rate_teacher": 0,
        "solve_unanswered_teacher": 2,
    }


def test_the_seed_moves_the_key_but_the_distractors_do_not():
    scored = result(["5", "6", "7"], ["1", "2", "3"])
    places = Counter()
    for seed in range(200):
        request, _, letter = quiz(scored.question, scored.distractors, seed)
        assert f"\n{letter}) 4\n" in request.prompt
        assert quiz(scored.question, scored.reference, seed).key == letter
        places[letter] += 1
    assert min(places[letter] for letter in "ABCD") > 30


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("C", "C"),
        ("B) 12", "B"),
        ("Option D", "D"),
        ("A is too big, so\n**Answer:** (C)", "C"),
        ("Answer: B. No, wait. Answer: D", "D"),
        ("Answer: B because it is even", "B"),
        (r"The answer is $\boxed{B}$", "B"),
        ("The correct answer is option C.", "C"),
        ("<think>Answer: A</think>B", "B"),
        ("A quarter of 8 is 2.", None),
        ("Answer: Both", None),
        ("Answer: 12", None),
        ("Answer: b", "B"),
        ("answer: (d).", "D"),
        (r"So we get \boxed{B}", "B"),
        (r"\[ \boxed{\textbf{(C)}\ 7} \]", "C"),
        ("Answer: B\nThat is the answer I would give.", "B"),
        ("Answer: C. For a weaker pupil the answer is A.", "C"),
        ("B. The answer A pupil gives may differ.", "B"),
        ("The answer is a multiple of 7, so I choose D.", "D"),
        ("Answer: A good start is to halve it.", None),
        ("Answer: I am not sure.", None),
        ("Answer: A is correct", "A"),
        ("Answer: A\nI checked it.", "A"),
        ("Answer: b + 2", None),
        ("Answer: E", None),
        ("Answer: D\nA common wrong answer: B", "D"),
        ("A is too small.", None),
        ('{"answer": "c"}', "C"),
        ("**Final Answer:**\n\n**D**", "D"),
        ("Answer: 14", "B"),
        (r"It is $\boxed{\frac{1}{2}}$.", "C"),
    ],
)
def test_the_chosen_letter_is_read_as_models_write_it(reply, letter):
    assert chosen_letter(reply, ["3", "14", "1/2", "21"]) == letter


def test_a_small_letter_that_is_an_option_is_that_option():
    assert [chosen_letter(f"Answer: {x}", ["b", "2b", "a"]) for x in "bB"] == ["A", "B"]


def test_solving_reports_its_progress():
    heard = []
    results = [result(["5"], ["6"]), result(["7"], ["8"])]
    solve_rates(results, Scripted(replies=["A"]), progress=lambda _, *count: heard.append(count))
    assert heard == [(1, 2), (2, 2)] * 2
