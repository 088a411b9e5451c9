"""Which options the engine finds, and how they are written."""

import re

import pytest

from misstep import Question, generate, load_graph
from misstep.engine import analyse
from misstep.maths import option_key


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


def test_options_that_the_stem_lists_are_the_ones_offered():
    result = generate(load_graph(), stem="Which is a multiple of 6? 16, 26, 36, 46", key="36")
    assert {d.text for d in result.distractors} == {"16", "26", "46"}


def test_a_condition_that_the_answer_merely_meets_explains_nothing():
    stem = (
        "A linear sequence begins 7, 11, 15, 19. Choose an expression for the term in position n."
    )
    sources = [d.source for d in analyse(Question(stem=stem, key="4n + 3")).mistakes]
    assert sources and not [source for source in sources if "conditions." in source]
