from pathlib import Path

import pytest

from misstep.formats import NUMBER_BANK, read_bank
from misstep.maths import judge

# stem, key, candidate, whether the candidate is a right answer
CONTRACT = [
    ("Work out 1/4 + 1/4", "1/2", "0.5", True),
    ("Work out 1/4 + 1/4", "1/2", "\\( \\frac{2}{4} \\)", True),
    ("Work out 1/4 + 1/4", "1/2", "2/8", False),
    (
        "Write 0.8 as a fraction in its simplest form.",
        "\\( \\frac{4}{5} \\)",
        "\\( \\frac{8}{10} \\)",
        False,
    ),
    ("Write 0.8 as a fraction in its simplest form.", "\\( \\frac{4}{5} \\)", "4/5", True),
    ("Work out 3/4 + 1/2", "5/4", "1 1/4", True),
    ("Work out 3/4 + 1/2. Give your answer as a mixed number.", "1 1/4", "5/4", False),
    ("Write 13/5 as a mixed number.", "2\\frac{3}{5}", "23/5", False),
    ("Write 0.35 as a percentage.", "35\\%", "35/100", False),
    ("Write 0.35 as a percentage.", "35\\%", "0.35%", False),
    ("Round 4.398 to 2 decimal places.", "4.40", "4.4", False),
    ("Work out 2.2 × 2", "4.4", "4.40", True),
    ("Write 42000 in standard form.", "4.2 \\times 10^{4}", "42 \\times 10^{3}", False),
    ("Work out 250 × 8", "2000", "2,000", True),
    ("Simplify the ratio 12:18 fully.", "2:3", "4:6", False),
    ("There are 4 cats and 6 dogs. What is the ratio of cats to dogs?", "2:3", "4:6", True),
    ("Share in the ratio shown.", "1:2:3", "1:3:2", False),
    ("Two 50 cm rods lie end to end. How long are they together?", "1 m", "100 cm", True),
    ("A square has sides of 3 cm. What is its area?", "9 \\mathrm{~cm}^{2}", "9 cm", False),
    ("Expand 2(x + 3)", "2x + 6", "6+2x", True),
    ("Expand 2(x + 3)", "2x + 6", "2x+3", False),
    ("Factorise fully 6x + 12", "6(x + 2)", "3(2x + 4)", False),
    ("Solve 3x = 12", "x = 4", "4", True),
    ("Solve x^2 = 9", "x = 3 or x = -3", "x = -3 or x = 3", True),
    ("Which of these is a multiple of 6?", "18", "180", True),
    ("Which of these is a multiple of 6?", "18", "3", False),
    ("Which of these is a factor of 20?", "5", "10", True),
    ("Which of these is a prime number?", "13", "11", True),
    ("Which of these is NOT a square number?", "20", "21", True),
    ("Which fraction is equivalent to 2/3?", "4/6", "6/9", True),
    ("Which number rounds to 50 to the nearest ten?", "47", "48", True),
    ("Which number lies between 0.3 and 0.4?", "0.35", "0.36", True),
    ("Which value of n satisfies n > 7?", "9", "90", True),
    ("Work out 9^9", "387420489", "9^{9^{9^{9}}}", False),
]

QUESTIONS = [
    [field.strip() for field in line.split("@")]
    for line in (Path(__file__).parent / "questions.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]


def answers(field):
    return [
        answer for answer in field.split(" ;; ") if answer not in ("", "open") and answer[0] != "~"
    ]


def doubtful(field):
    return [answer[1:] for answer in field.split(" ;; ") if answer.startswith("~")]


@pytest.mark.parametrize(("stem", "key", "candidate", "is_right"), CONTRACT)
def test_a_right_answer_has_the_value_and_form_or_meets_the_condition(
    stem, key, candidate, is_right
):
    assert (judge(stem, key).why_right(candidate) is not None) == is_right


@pytest.mark.parametrize(
    ("stem", "key", "right", "wrong"), QUESTIONS, ids=[q[0] for q in QUESTIONS]
)
def test_right_answers_are_caught_and_wrong_ones_kept(stem, key, right, wrong):
    verdicts = judge(stem, key)
    assert [answer for answer in answers(right) if not verdicts.why_right(answer)] == []
    assert [answer for answer in answers(wrong) if not verdicts.allows(answer)] == []
    assert [answer for answer in doubtful(right) if verdicts.allows(answer)] == []
    assert [answer for answer in doubtful(wrong) if verdicts.why_right(answer)] == []
    assert not (right == "open" and verdicts.one_answer)
    assert not verdicts.understanding.dispute


def test_the_reason_quotes_the_condition():
    verdicts = judge("Which of these is not a multiple of 6?", "20")
    assert verdicts.condition.description == "not multiple of 6"
    assert verdicts.why_right("21") == "also meets the condition (not multiple of 6)"
    assert verdicts.why_right(r"\( 20 \)") == "the key"
    assert verdicts.why_right("20.0") == "the key's value"


def test_a_key_that_fails_a_plain_condition_is_doubted():
    verdicts = judge("Which of these is a multiple of 6?", "20")
    assert verdicts.understanding.dispute
    assert verdicts.why_right("18")


def test_a_story_whose_condition_the_key_fails_proves_nothing():
    verdicts = judge(
        "Ola's locker number is a multiple of 6. Which could be her neighbour's?", "19"
    )
    assert verdicts.condition is None
    assert verdicts.open_ended
    assert verdicts.doubts("17")


@pytest.mark.parametrize(
    ("stem", "key", "option", "proof"),
    [
        ("Which of these is a multiple of 6?", "18", "20", "20 is not a multiple of 6"),
        ("Which of these is not prime?", "21", "23", "23 is prime"),
        ("Which number is the largest?", "0.7", "0.65", "0.65 is less than 0.7"),
        ("Which pair has a sum of 9?", "4 and 5", "3, 3", "the sum of 3, 3 is not 9"),
        ("Work out 7 × 8", "56", "54", "worked correctly, the answer is 56"),
        (
            "Write 0.8 as a fraction in its simplest form.",
            "4/5",
            "8/10",
            "it has the right value, but is not in its simplest form",
        ),
    ],
)
def test_a_wrong_option_has_its_proof(stem, key, option, proof):
    verdict = judge(stem, key).verdict(option)
    assert (verdict.status, verdict.reason) == ("wrong", proof)


def test_an_unread_question_with_one_answer_allows_an_option_but_does_not_prove_it():
    verdicts = judge("How many edges has the solid in your kit?", "12")
    assert verdicts.verdict("8").status == "unknown"
    assert verdicts.allows("8")


def test_every_distractor_of_the_bundled_bank_is_kept():
    for mcq in read_bank(NUMBER_BANK):
        verdicts = judge(mcq.question.stem, mcq.question.key)
        assert [d.text for d in mcq.distractors if verdicts.why_right(d.text)] == []


def test_a_sum_in_two_units_does_not_doubt_its_right_key():
    verdicts = judge("Add £1.20 and 45p", "£1.65")
    assert not verdicts.understanding.dispute
    assert verdicts.allows("£46.20")
