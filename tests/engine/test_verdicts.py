import pytest

from misstep import Question
from misstep.engine import analyse, judge, judge_of
from misstep.maths import plain

PARABOLA = "y = x^2 - 6x + 8. Which equivalent form shows {} as constants?"


@pytest.mark.parametrize(
    ("stem", "key", "option", "status"),
    [
        (PARABOLA.format("the vertex"), "y = (x - 3)^2 - 1", "y = (x - 2)(x - 4)", "wrong"),
        (PARABOLA.format("the vertex"), "y = (x - 3)^2 - 1", "y = -1 + (3 - x)^2", "right"),
        (PARABOLA.format("the x-intercepts"), "y = (x - 2)(x - 4)", "y = (x - 3)^2 - 1", "wrong"),
        (PARABOLA.format("the x-intercepts"), "y = (x - 2)(x - 4)", "y = (x - 4)(x - 2)", "right"),
        ("Which shape has at least two lines of symmetry?", "a rectangle", "a kite", "wrong"),
        ("Which shape has at least two lines of symmetry?", "a rectangle", "a square", "right"),
        ("What value of x satisfies 2/(x - 1) = 3/(x + 1)?", "5", "1", "wrong"),
    ],
)
def test_the_verdict_on_an_option(stem, key, option, status):
    assert judge(stem, key).verdict(option).status == status


@pytest.mark.parametrize(
    ("stem", "wrong", "right"),
    [
        ("Which answer shows a correct expansion of (x + 2)(x - 7)?", "x^2 - 14", "x^2 - 5x - 14"),
        ("What number belongs in the box? (-9) - (-2) = □", "-11", "-7"),
        ("Factorise fully 8a - 12", "2(4a - 6)", "4(2a - 3)"),
        ("What is the next term? 41, 37, 33, ...", "Not enough information", "29"),
        ("2 hours + 100 minutes =", "3 hours", "3 hours and 40 minutes"),
    ],
)
def test_only_a_wrong_key_is_doubted(stem, wrong, right):
    assert judge(stem, wrong).understanding.dispute
    assert not judge(stem, right).understanding.dispute


@pytest.mark.parametrize(
    ("stem", "key", "also_right"),
    [
        ("Which formula generates 5, 10, 20, 40?", "a_n = 5(2)^(n-1)", "a_1 = 5, a_(n+1) = 2a_n"),
        ("Which formula generates 5, 8, 11, 14?", "$a_n = 3n+2$", "$a_1 = 5, a_n = a_{n-1} + 3$"),
        ("Which sum is equal to 2 + 4 + 6?", r"$\sum_{k=1}^{3} 2k$", r"$\sum_{k=0}^{2} (2k + 2)$"),
        ("Which polar coordinates give the point (0, 2)?", "(2, π/2)", "(-2, 3π/2)"),
        ("Which expression gives angle A?", r"$\tan^{-1}(3/4)$", r"$90^\circ - \tan^{-1}(4/3)$"),
    ],
)
def test_another_way_to_say_the_same_is_not_offered(stem, key, also_right):
    assert not judge(stem, key).allows(also_right)


def test_an_inequality_is_one_answer_however_many_values_it_allows():
    stem = "Ida has 14 stamps and buys 3 a day. Which of these inequalities can be used to find "
    stem += "the numbers of days, d, after which she has at least 50?"
    task = {"kind": "model", "expr": "14 + 3d", "sign": "≥", "other": "50"}
    verdict = judge_of(Question(stem=stem, key="14 + 3d ≥ 50", task=task)).verdict
    assert [verdict(option).status for option in ("14 + 3d ≤ 50", "d ≥ 12")] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        ("Write the lengths from 44 to 56 with a modulus.", "|d - 50| ≤ 6", "|d - 50| ≤ 12"),
        (
            "n friends share $1,200. What is each share?",
            r"$\frac{1,200}{n}$",
            r"$\frac{1,200}{n+1}$",
        ),
        ("Al has 20% more than Bo, who has 4. Al's is what percent greater than 3?", "60%", "20%"),
        (
            "Al has a coins and Bo has 7. Which shows how many more Al has than Bo?",
            "a - 7",
            "a + 7",
        ),
    ],
)
def test_an_option_that_differs_from_the_one_answer_is_allowed(stem, key, wrong):
    assert judge(stem, key).allows(wrong)


def test_a_word_that_starts_like_a_number_is_no_count():
    stem = "Key: one ball = 4 pupils. [picture: A pictogram. Tennis has 3 balls. Golf has 2 balls.]"
    understanding = judge(f"{stem} How many pupils chose tennis?", "12").understanding
    assert understanding.believed and not understanding.dispute


def test_two_pieces_of_maths_are_not_taken_for_one_and_punctuation():
    assert not analyse(Question(stem="What is the reciprocal of 2 3/0.5?", key="1/8")).faults


def test_a_count_of_some_of_a_group_is_no_further_group():
    stem = (
        "Of the 90 students in a band, 40 are juniors, and 14 of the juniors play brass. If a "
        "junior is selected at random, what is the probability that the student plays brass?"
    )
    assert not judge(stem, "7/20").understanding.dispute


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        (
            "After a 20% discount, a hat costs $56. How much was taken off the original price?",
            "$14",
        ),
        (
            "£2000 earns 5% compound interest a year. What interest is earned in the second year?",
            "£105",
        ),
        ("What is the smallest odd number that rounds to 2,000 to the nearest thousand?", "1501"),
        (
            "Always, sometimes or never? A point on y = x + 3 lies below the line of x.",
            "Never true",
        ),
    ],
)
def test_a_twist_on_a_routine_question_casts_no_doubt_on_its_key(stem, key):
    assert not judge(stem, key).understanding.dispute


@pytest.mark.parametrize("word", ["by", "to", "is", "of", "at", "or"])
def test_a_short_word_between_two_numbers_is_no_unit(word):
    assert plain(rf"\( 6 \) {word} \( -7 \)") == f"6 {word} -7"


def test_a_question_that_is_only_partly_read_is_not_solved():
    partly = judge("A mat covers 30 square feet. Its sides could be", "6 ft by 5 ft")
    assert partly.condition and not partly.is_solved


@pytest.mark.parametrize("gap", ["$ $", "$  $", r" \quad "])
def test_statements_side_by_side_are_kept_apart(gap):
    stem = (
        rf"$y > 2x + 3{gap}x + 2y \le 8$ Which is a solution of the system of inequalities above?"
    )
    question = judge(stem, "(-2, 4)")
    assert [question.verdict(point).status for point in ("(0, 4)", "(2, 4)")] == ["right", "wrong"]
