import pytest

import misstep
from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Ida says 0.4 × 0.2 = 0.8\nJon says 5 + 2 × 3 = 11\nWho is correct?", "Only Jon"),
        ("Ida thinks 51 is prime. Jon thinks 64 is a cube number. Who is right?", "Only Jon"),
        (
            "Ida says 7.46 rounded to 1 d.p. is 7.5. Jon says 0.7 > 0.69. Who is right?",
            "Both Ida and Jon",
        ),
        (
            "Solve 2y + 8 = 30.\nIda writes: 2y = 38\nJon writes: y + 8 = 15\nWho is right?",
            "Neither is correct",
        ),
        (
            "Look at 3k < 12.\nIda says k could be 3\nJon says k could be 4\nWho is correct?",
            "Only Ida",
        ),
        ("Ida says 3(n + 1) ≡ 3n + 1\nJon says n + n ≡ 2n\nWho do you agree with?", "Only Jon"),
        ("Is 3n > n always, sometimes or never true?", "Sometimes true"),
        ("True or false: 2/3 < 3/5", "False"),
        ("Which symbol goes in the box? 1.2 kg □ 950 g", ">"),
    ],
)
def test_claims_are_settled_with_no_key(stem, key):
    assert key_for(Question(stem=stem)) == key


@pytest.mark.parametrize(
    "stem",
    [
        "Ida says 2 + 2 = 5. Jon says 3 + 3 = 6. Who is wrong?",
        "Ida says 2 + 2 = 4. Jon says that triangles are the best shape. Who is correct?",
        "Solve t = √(u + 4).\nIda writes t^2 = u + 4\nJon writes t = u + 2\nWho is right?",
        "n is a positive integer. Is 3n > n always, sometimes or never true?",
    ],
)
def test_no_verdict_is_certain_where_part_of_the_question_is_unread(stem):
    with pytest.raises(InputError):
        key_for(Question(stem=stem))


def test_a_wrong_verdict_is_explained_by_a_mistake_inside_a_claim():
    stem = "Ida says 2 + 3 × 4 = 20\nJon says 6 is even\nWho is correct?"
    both = [d for d in analyse(Question(stem=stem, key="Only Jon")).mistakes if "Both" in d.text]
    assert "(2 + 3) × 4" in both[0].working
    assert both[0].proof == "Ida is wrong, since the answer is 14, not 20"


@pytest.mark.parametrize(
    ("stem", "key", "others"),
    [
        (
            "Ida says every kite is a rhombus. Jon says every square is one. Who is correct?",
            "Only Jon",
            {"Only Ida", "Both Ida and Jon", "Neither is correct"},
        ),
        (
            "A pyramid has a square base. Is this always, sometimes or never true?",
            "sometimes true",
            {"always true", "never true", "Need more information"},
        ),
    ],
)
def test_the_rest_of_a_family_is_offered_but_not_called_a_mistake(stem, key, others):
    result = misstep.generate(misstep.load_graph(), stem=stem, key=key)
    assert {d.text for d in result.distractors} == others
    assert all(d.source.startswith("near-miss:") for d in result.distractors)
    assert not any(d.misconception or d.working or d.proof for d in result.distractors)
