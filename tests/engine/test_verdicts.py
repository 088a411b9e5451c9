import re

import pytest

from misstep import Question, generate, load_graph
from misstep.engine import analyse, judge, judge_of
from misstep.maths import option_key, plain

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
        (
            "£500 grows 2% a year. Which calculation gives it after 3 years?",
            "500 × 1.02^3",
            "500 × 1.06",
        ),
        (
            "A £800 bike loses 15% a year. How would you find its value in 3 years?",
            "800 × 0.85^3",
            "800 × 0.55",
        ),
        (
            "Mo gets 17 out of 30. Which calculation gives this as a percentage?",
            "17 ÷ 30 × 100",
            "30 ÷ 17 × 100",
        ),
        (r"Complete the statement \( \frac{2}{5}=\frac{}{15} \)", "2/5 = 6/15", "2/5 = 12/15"),
        ("Which equation shows a way to add 1/2 + 1/3?", "3/6 + 2/6 = 5/6", "3/6 + 2/6 = 2/5"),
        ("Al says 1/2 + 1/5 = 1/7. What is the correct answer?", "7/10", "2/7"),
        (
            "One fifth of a pie is left. Six boys share it. What fraction does each get?",
            "1/30",
            "6/5",
        ),
        (
            "Work out the time taken by a bus that sets off at 07:50 and gets in at 09:20.",
            "1 hour 30 minutes",
            "2 hours 30 minutes",
        ),
        (
            "A cap lands up 9 times and down 31 times. What is the relative frequency of up?",
            "9/40",
            "9/31",
        ),
        ("Which calculation is the same as 4.8 ÷ 0.06?", "480 ÷ 6", "48 ÷ 6"),
    ],
)
def test_a_right_key_is_believed_and_its_rivals_are_written_like_it(stem, key, wrong):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.notes
    assert option_key(wrong) in {
        option_key(d.text) for d in analysis.mistakes + analysis.near_misses
    }


@pytest.mark.parametrize(
    ("stem", "key", "unfit"),
    [
        ("What replaces the box? x^2 + 6x + 2 ≡ (x + 3)^2 + □", "-7", r"\dx"),
        (
            "Red and blue are in the ratio 2:9. Which statement is true?",
            "There are 2/9 as many red as blue",
            ":",
        ),
        (
            "Which describes how to work out 8^(2/3)?",
            "Cube root, then square",
            "(Rectangle|Cylinder) root",
        ),
        ("Expand (x + 1)(x + 4) and drop the constant term.", "x^2 + 5x", r"^\d+$"),
        ("√12 + √27 can be written in the form k√3. Find k.", "5", "√"),
    ],
)
def test_no_option_is_of_another_sort_than_the_key(stem, key, unfit):
    analysis = analyse(Question(stem=stem, key=key))
    assert not [d for d in analysis.mistakes + analysis.near_misses if re.search(unfit, d.text)]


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


@pytest.mark.parametrize(
    ("stem", "key", "wanted"),
    [
        ("Which of these is not in standard form?", "12.5 × 10^4", "1.25 × 10^(-5)"),
        ("Which ratio is not equivalent to 6:9?", "3:4", "20:30"),
        ("Which of these is not equal to 3/4?", "0.34", "75%"),
        ("Which does not give the same answer as 14 × 6?", "10 × 6 + 4", "10 × 6 + 4 × 6"),
        ("Which does not give the same answer as 73 - 28?", "73 - 30 - 2", "73 - 30 + 2"),
        ("Between which two hundreds does 862 lie?", "800 and 900", "700 and 800"),
        ("Which pair adds up to 1?", "0.36 and 0.64", "0.36 and 0.74"),
        ("Which line is perpendicular to y = 2x + 1?", "y = -(1/2)x + 3", "y = -2x + 3"),
        ("0.04572 is rounded to 0.046. How has it been rounded?", "2 s.f.", "2 d.p."),
        (r"What does \( 0.\dot{3}1\dot{2} \) mean?", "0.312312312...", "0.3121212..."),
        ("Which is greater, 20% of 60 or 50% of 20?", "20% of 60", "They are the same"),
        ("Find the change from £5 when you spend £1.85", "£3.15", "£4.85"),
        ("What is the next prime number after 23?", "29", "25"),
        ("Which of these is the reciprocal of 5?", "1/5", "-5"),
        ("What is 34 tenths as a decimal?", "3.4", "0.34"),
        ("What number is missing? 12, □, 18, 21", "15", "3"),
        ("Estimate √50", "7.1", "25"),
        ("y > 2x + 3. Which is a solution of the inequality above?", "(-2, 4)", "(4, -2)"),
        (r"Multiply \( -6 \) by \( -7 \).", "42", "-42"),
        ("By how much is 5/6 greater than 1/4?", "7/12", "13/12"),
        ("Write 0.000 62 in standard form.", "6.2 × 10^-4", "6.2 × 10^4"),
        ("Find the area of a circle of diameter 14 cm, in terms of pi.", "49pi cm^2", "14pi cm^2"),
        (
            "Four friends share 1/2 pound of nuts equally. What does each get?",
            "1/8 pound",
            "2 pounds",
        ),
        ("f(x) = x^2 + 1 and g(x) = 3x - 2. Find (f o g)(x).", "9x^2 - 12x + 5", "3x^2 + 1"),
        ("A cylinder has radius 4 cm and height 10 cm. Find its volume.", "503 cm^3", "251 cm^3"),
        ("h(t) = -16t^2 + 64t + 5. What is the maximum height?", "69", "2"),
        (
            "Lights flash every 18 s and 30 s. They flash together. When is it next?",
            "90 s",
            "540 s",
        ),
        ("Which is the best buy: 4 figs for 60p or 6 for 84p?", "6 for 84p", "4 figs for 60p"),
    ],
)
def test_a_usual_wrong_option_is_found_and_proved(stem, key, wanted):
    analysis = analyse(Question(stem=stem, key=key))
    assert wanted in [d.text for d in analysis.mistakes + analysis.near_misses if d.proof]


def test_the_thing_that_is_asked_about_is_no_option():
    analysis = analyse(Question(stem="Which fraction is not equivalent to 2/3?", key="3/4"))
    assert len(analysis.mistakes) == 3 and "2/3" not in [d.text for d in analysis.mistakes]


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


def test_a_number_in_a_keys_words_is_not_its_value():
    stem = "Kai is solving 3x + 2y = 16 and 5x - 2y = 0. Which single step eliminates y?"
    analysis = analyse(Question(stem=stem, key="Add the two equations"))
    assert [d.text for d in analysis.mistakes] == ["Subtract the two equations"]


@pytest.mark.parametrize(
    ("stem", "key", "wanted"),
    [
        (
            "Riders must be 48 in or more. Which inequality shows allowed heights?",
            "h ≥ 48",
            "h < 48",
        ),
        (
            "An estimate is 46%, give or take 3%. What is it?",
            "Between 43% and 49%",
            "Between 37% and 43%",
        ),
    ],
)
def test_a_range_has_other_ranges_for_rivals(stem, key, wanted):
    assert wanted in [d.text for d in analyse(Question(stem=stem, key=key)).near_misses]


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


def test_options_that_the_stem_lists_are_the_ones_offered():
    result = generate(load_graph(), stem="Which is a multiple of 6? 16, 26, 36, 46", key="36")
    assert {d.text for d in result.distractors} == {"16", "26", "46"}


def test_a_condition_that_the_answer_merely_meets_explains_nothing():
    stem = (
        "A linear sequence begins 7, 11, 15, 19. Choose an expression for the term in position n."
    )
    sources = [d.source for d in analyse(Question(stem=stem, key="4n + 3")).mistakes]
    assert sources and not [source for source in sources if "conditions." in source]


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
