import pytest

import misstep
from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.reading.assertions import claim_of
from misstep.reading.setting import Setting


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
        ("The statement 3k = k + 7 is…", "Sometimes true"),
        ("Is (k - 4)^2 < 0 always, sometimes or never true?", "Never true"),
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


def status(setting, said):
    claim = claim_of(said, Setting(f"Ida and Jon are {setting}"))
    return claim and claim.verdict.status


@pytest.mark.parametrize(
    ("setting", "true", "false"),
    [
        ("discussing 2 × 5^2", "the answer is 50", "the answer is 100"),
        ("asked to factorise 12y + 30 fully", "6(2y + 5)", "3(4y + 10)"),
        ("solving y^2 = 49", "the solutions are y = 7 and y = -7", "the only solution is y = 7"),
        ("finding 3/7 of 56", "divide by 7 and then multiply by 3", "divide by 3, then times 7"),
        ("working out 26 × 12", "26 × 6 and then double the answer", "26 × 10 and then add 2"),
        ("discussing the line y = 5x - 1", "it has a gradient of 5", "its y-intercept is 1"),
        ("discussing the numbers 1, 8, 3, 8", "the mean is 5", "the range is 8"),
        ("rounding to the nearest ten", "4 rounds to 0", "85 rounds to 80"),
        ("discussing time", "90 minutes is 1.5 hours", "1/4 of an hour is the same as 25 minutes"),
        ("discussing solids", "a cube has 8 vertices", "a triangular prism has 6 edges"),
        ("given a + 3b = 10", "a = 1, b = 3 is a solution", "a = 3, b = 1 is a solution"),
        ("given k = -4", "k^2 = 16", "3k is 12"),
        ("solving t = √(u + 4)", "t^2 = u + 4", "t = √u + 2"),
        ("given w = 3v", "this is always true: w + 1 > 3v", "this is always true: w > v"),
        ("discussing a machine with input 3, a blank box and output 9", "it is + 6", "it is × 6"),
    ],
)
def test_a_claim_is_judged_in_its_setting(setting, true, false):
    assert (status(setting, true), status(setting, false)) == ("right", "wrong")


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("comparing other lines with y = 4x + 1", "y = 4x"),
        ("told that 10% of a number is 7", "20% is 14"),
        ("told that k is even", "k + 1 is odd"),
        ("solving 3y + 1 = 7", "the left hand side is 7"),
        ("solving y^2 = 49", "y = 7"),
        ("given a + 3b = 10", "a could be 2"),
        ("given a + 3b = 10", "a = 2 is a solution"),
        ("given the formula A = s^2", "s = √A"),
        ("working out 200 ÷ 3", "66.6"),
        ("discussing units", "5 miles is 8 km"),
        ("discussing a map", "1 cm is 2 km"),
        ("discussing numbers", "18 is even because it ends in 1"),
    ],
)
def test_a_claim_is_not_judged_where_its_meaning_is_in_doubt(setting, said):
    assert status(setting, said) is None


def test_one_settled_claim_is_enough_to_doubt_a_key_and_to_withhold_what_may_be_true():
    stem = "Ida says 91 is prime. Jon says that all primes look alike. Who is correct?"
    wrong, fair = (
        misstep.generate(misstep.load_graph(), stem=stem, key=f"Only {name}")
        for name in ("Ida", "Jon")
    )
    assert wrong.notes[0].startswith("Check the key")
    assert [d.text for d in wrong.distractors] == ["Both Ida and Jon"]
    assert len(fair.distractors) == 3
    assert not any(note.startswith("Check the key") for note in fair.notes)


@pytest.mark.parametrize(
    ("setting", "first", "second", "key"),
    [
        ("are evaluating 4^(-2)", "says it is -16", "says it is 1/16", "Only Bo"),
        ("want to increase £340 by 5%", "types 340 × 1.5", "types 340 × 1.05", "Only Bo"),
        ("are asked for a fraction between 1/2 and 3/4", "picks 5/8", "picks 4/5", "Only Ann"),
        ("want a line parallel to y = 2x", "suggests y = 2x + 1", "suggests y = x + 2", "Only Ann"),
        (
            "are thinking about 18 and 24",
            "says their HCF is 6",
            "says their LCM is 432",
            "Only Ann",
        ),
        (
            "are discussing y = 5 - 2x",
            "says the gradient is 5",
            "says the gradient is -2",
            "Only Bo",
        ),
        ("need to find 48 × 25 in their heads", 'says, "Do 12 × 100."', "says 48 × 20", "Only Ann"),
    ],
)
def test_claims_are_read_in_the_light_of_what_both_were_set(setting, first, second, key):
    stem = f"Ann and Bo {setting}. Ann {first}. Bo {second}. Who is correct?"
    assert misstep.generate(misstep.load_graph(), stem=stem).question.key == key
