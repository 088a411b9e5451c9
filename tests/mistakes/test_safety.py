import re
from pathlib import Path

import pytest

import misstep
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.sense import Sense
from misstep.maths import judge, plain, same_option


def offered(stem, key):
    """Every option that passes `check`, however low it would rank."""
    analysis = analyse(Question(stem=stem, key=key))
    found = [d.text for d in analysis.mistakes + analysis.near_misses]
    return [text for text in found if not analysis.judge.why_right(text)]


@pytest.mark.parametrize(
    ("stem", "key", "also_right"),
    [
        ("Sally counts in steps of 25 from 0. She will say the number...", "175", "25 150 250"),
        ("A number truncated to 1 decimal place is 4.3. What is the number?", "4.38", "4.37 4.39"),
        ("Find the unit vector perpendicular to (3, 4).", "(-4/5, 3/5)", "(4/5,-3/5) (0.8,-0.6)"),
        ("Find the equation of one asymptote of x²/4 - y²/9 = 1.", "y = 1.5x", "y=-1.5x"),
        ("Start at 3 and keep adding 5. What number do you land on?", "38", "8 33"),
        ("There are 36 tiles in equal rows. How many rows can there be?", "6", "3 4 36"),
        ("What was the price if it rounds to £5 to the nearest pound?", "£4.80", "£4.70 £5.00"),
        ("Kai rounded a number and got 70. What was his number?", "68", "67 69"),
        ("Which number can be added to 2, 4, 9 without changing the range?", "6", "4 5"),
        ("Ann has 5 pens, Bob has 9 and Cy has 7. Who has more than Ann?", "Bob", "Cy"),
        ("Which x gives f(x) = 0 if f(x) = x^2 - 1?", "1", "-1"),
        ("The sum of 489 and 312 is closest to", "800", "801"),
        ("Amy, Bea and Cal scored 5, 8 and 9. Who beat Amy?", "Bea", "Cal"),
        ("Which letter has a line of symmetry?", "A", "B C D"),
        ("Select the point inside the circle x² + y² = 25.", "(1, 2)", "(2,1) (1,-2) (1,1)"),
        ("Highlight the even number.", "74", "70 72 80"),
        ("Identify the like term for 5x².", "3x²", "6x² 4x²"),
        ("What percentage means more than half?", "60%", "61% 70%"),
        ("What scale factor would make a shape larger?", "2", "3 4"),
        ("Two angles add to 180°. One is obtuse. What is the other angle?", "60°", "30° 70°"),
        ("The temperature fell below -2°C. What was the temperature?", "-5°C", "-4°C -6°C"),
        ("A square has an area between 30 and 70 cm². How long is a side?", "7 cm", "6cm 8cm"),
        ("How much does a parcel weigh if it is 3 kg to the nearest kg?", "2.8 kg", "2.7kg 3kg"),
        ("Amir rounds his score to the nearest ten and gets 80. What did he score?", "76", "77"),
        ("The LCM of 6 and another number is 30. What is the other number?", "10", "5 30"),
        ("What number is missing? The numbers are in order: 105, ?, 140", "126", "125 127"),
        ("Which digit correctly completes 6,_25 < 6,425?", "3", "1 2"),
        ("Give the sides of a cuboid with volume 24.", "2, 3, 4", "1,6,4"),
        ("Which is the nth term of a quadratic sequence?", "2n^2 + 3", "2n^2-3"),
        ("Which is the nth term of a sequence that starts at 7?", "4n + 3", "3n+4"),
        ("What are the coordinates of a point on the line x = 2?", "(2, 5)", "(2,-5) (2,4)"),
        ("Which is the equation of a curve that crosses the x-axis at 2?", "y = x - 2", "y=2-x"),
        ("What is the size of an obtuse angle?", "120°", "100° 130°"),
        ("One angle of an isosceles triangle is 40°. Find another of its angles.", "70°", "40°"),
        ("One angle of an isosceles triangle is 40°. Find the largest angle.", "70°", "100°"),
        ("A parallelogram has an angle of 70°. How big is one of the other angles?", "110°", "70°"),
        ("A right triangle has legs 3 m and 7 m. Find one of its acute angles.", "23.2°", "66.8°"),
        ("A right triangle has legs 3 m and 7 m. What is one of its angles?", "23.2°", "66.8° 90°"),
        ("Two sides of a triangle are 5 m and 8 m. How long is the third side?", "7 m", "6m 10m"),
        ("A right-angled triangle has sides 3 m and 5 m. Find the third side.", "4 m", "5.8m"),
        ("What is the mode of 2, 2, 5, 8, 8?", "8", "2"),
        ("Which length is most common? 4 cm, 4 cm, 5 cm, 8 cm, 8 cm", "4 cm", "8cm"),
        ("What is the mode of red, blue, red, green, blue?", "red", "blue"),
        ("Red 7, Blue 9, Green 9, Pink 2. Which colour is the mode?", "Blue", "Green"),
        ("Size 3: 4 pupils, size 5: 7 pupils, size 6: 7 pupils. Find the modal size.", "5", "6"),
        ("Tom scored 18, Mia 18, Raj 11. Who scored the most?", "Mia", "Tom"),
        ("On which day did more than 20 people visit? Mon 25, Tue 22, Wed 18", "Mon", "Tue"),
        ("Figs come in packs of 6. Al buys some packs. How many figs has he?", "24", "6 12 30"),
        ("The probability of a blue bead is 1/4. How many beads are there?", "16", "4 8 12"),
        ("Which is always odd if k is a positive integer?", "2k + 3", "2k-3 4k+3"),
        ("An isosceles triangle has sides of 5 m and 8 m. Find its perimeter.", "18 m", "21m"),
        ("P = {1, 3, 5, 9} and Q = {3, 6, 9}. Which number is in P ∩ Q?", "3", "9"),
        ("The ages are 5, 11, 4, 10 and 2. Which age is above the mean?", "11", "10"),
        ("A square has corners (0, 0) and (0, 2). Where is another corner?", "(2, 0)", "(2,2)"),
        ("A sequence begins 1, 2, 4. What could the next term be?", "8", "7"),
        ("What time is before noon?", "11:30 am", "11:15am 11:31am"),
        ("Which graph is the reflection of a U-shaped parabola?", "y = -x^2", "y=-2x^2 x=y^2"),
    ],
)
def test_no_guess_lands_on_an_answer_that_the_judge_cannot_recognise(stem, key, also_right):
    options = offered(stem, key)
    assert [r for r in also_right.split() if any(same_option(r, o) for o in options)] == []


@pytest.mark.parametrize(
    ("stem", "key", "garbled"),
    [
        ("A train leaves at 13:50 and takes 25 minutes. When does it arrive?", "14:15", r":[6-9]"),
        ("What time is a quarter to five in the afternoon?", "4:45 p.m.", r"^\d\d\d?:\d |^-"),
        ("Which is the better buy: 6 for $3.00 or 4 for $2.40?", "6 for $3.00", "-"),
        ("How long is it from 9:45 am to 1:15 pm?", "3 hours 30 minutes", "-"),
        ("A farmer has 45 sheep and sells 18. How many are left?", "27 sheep", "-"),
        ("How long is 90 seconds?", "1 minute 30 seconds", r"[02-9] minute\b"),
        ("Which percentage is more than 3/4?", "80%", "/"),
        ("Name the shape. [picture: A triangle]", "Isosceles triangle", "cuboid|pyramid|prism"),
        ("What is 20% of 35?", "7", "-"),
        ("Simplify 4x - 2x + 3", "2x + 3", r"\b[01]x|[-+] -"),
        ("What is wrong with saying 0.25 > 0.3?", "0.25 has fewer tenths", r"\bha\b"),
    ],
)
def test_no_option_is_garbled(stem, key, garbled):
    options = offered(stem, key)
    assert options or "fewer tenths" in key
    assert [option for option in options if re.search(garbled, plain(option))] == []


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("How many whole numbers lie between 17 and 31?", "13"),
        ("How many integers satisfy -2 < x ≤ 4?", "6"),
        ("How many of 3, 8, 12, 15 and 20 are greater than 10?", "3"),
        ("What is the smallest number that is a multiple of both 6 and 8?", "24"),
        ("Priya is 4 years older than Dan, who is 9. How old is Priya?", "13"),
        ("£60 is shared between 4 people. How much does each get?", "£15"),
        ("What digit is in the hundredths place of 3.142?", "4"),
        ("What multiplier increases an amount by 6%?", "1.06"),
        ("Select the median of 4, 9, 2, 7, 5.", "5"),
        ("Which is the number of degrees in a full turn?", "360"),
        ("Circle A has radius 4 cm. What is its diameter?", "8 cm"),
        ("Write down the first three cube numbers.", "1, 8, 27"),
        ("Convert 200 minutes to hours and minutes.", "3 hours 20 minutes"),
        ("The apex of an isosceles triangle is 40°. Find one of the base angles.", "70°"),
        ("One angle of an isosceles triangle is 100°. Find the smallest angle.", "40°"),
        ("One of the angles on a straight line is 50°, so what is the other?", "130°"),
        ("A triangle has perimeter 20 cm and sides of 5 cm and 8 cm. Find the third side.", "7 cm"),
        ("What is the nth term of a sequence that starts 5, 8, 11, 14?", "3n + 2"),
        ("Find the mode: 3 5 5 9 9 9", "9"),
    ],
)
def test_a_question_with_one_answer_is_not_taken_for_an_open_one(stem, key):
    verdicts = judge(stem, key)
    assert (verdicts.open_ended, verdicts.vague) == (False, False)
    assert len(offered(stem, key)) >= 6


@pytest.mark.parametrize(
    ("stem", "key", "others"),
    [
        ("On which day did more than 20 people visit? Mon 25, Tue 12, Wed 18", "Mon", "Tue Wed"),
        ("Ann has 12 pens, Ben has 7 and Cal has 9. Who has fewer than 10?", "Ben", "Ann"),
        ("Tom scored 14, Mia 18, Raj 11. Who scored the most?", "Mia", "Tom Raj"),
        ("Tom scored 18, Mia 14, Raj 11. Who scored the most?", "Tom", "Mia Raj"),
        ("Bo sold 12 figs, 9 pears and 7 plums. Which did he sell least?", "plums", "figs pears"),
    ],
)
def test_a_choice_between_labels_offers_the_labels_that_lose(stem, key, others):
    assert set(offered(stem, key)) - {"None of these"} == set(others.split())


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Two sides of a triangle are 5 m and 8 m. Find the length of the third side.", "7 m"),
        ("A rectangle has an area of 30 m². What are its length and width?", "6 m and 5 m"),
    ],
)
def test_a_question_that_says_too_little_is_not_offered_that_as_a_wrong_answer(stem, key):
    assert "Not enough information" not in offered(stem, key)


def test_a_part_of_a_person_needs_a_mistake_behind_it():
    sense = Sense("17 children ride 4 to a car. How many cars are needed?", "5")
    assert sense.allows("4.25", blind=False)
    assert not sense.allows("4.25", blind=True)


@pytest.mark.parametrize(
    ("stem", "key", "fair", "odd"),
    [
        ("A tin has 3 figs and 5 nuts. What is the probability of two figs?", "3/28", "3/14", "5"),
        (
            "Raj puts 42 caps on 7 pegs, equally. How many are on each?",
            "6, because 42 ÷ 7 = 6",
            "35, because 42 - 7 = 35",
            "35",
        ),
        (
            "Which unit could show the volume of a bottle of juice?",
            "Liters",
            "Centimeters",
            "Centimetres",
        ),
        (
            "A lap took 38.276 seconds. Round this to the nearest hundredth.",
            "38.28",
            "38.27",
            "38.27 s",
        ),
        (
            "Ida plays for 45 minutes a day, 5 days a week. How long does she play each week?",
            "3 hours 45 minutes",
            "50 minutes",
            "50 min",
        ),
        ("What type of triangle has angles of 30°, 40° and 110°?", "Obtuse", "Acute", "Scalene"),
        ("Which of these is a factor of 3x^2 + 13x - 10?", "3x - 2", "3x + 2", "13"),
        ("A bank balance is −£35. £20 is paid in. What is it now?", "−£15", "−£55", "-£55"),
        (
            "Two socks are taken from 5 black socks and 3 grey socks without replacement. "
            "Which calculation gives the probability that both are black?",
            "5/8 × 4/7",
            "5/8 × 5/8",
            "25/64",
        ),
        ("What is closest to the depth of a desk?", "30 inches", "30 feet", "29 inches"),
        (
            "A rod, L cm, is 7.4 cm to 1 decimal place. Give the error interval for L.",
            "7.35 ≤ L < 7.45",
            "7.3 ≤ L < 7.5",
            "7.3 ≤ l < 7.5",
        ),
        (
            "Ann picks one of 12 blue and 9 green beads. Which statement is true?",
            "She is less likely to pick green than blue.",
            "She is more likely to pick green than blue.",
            "She is less impossible to pick green than blue.",
        ),
    ],
)
def test_an_option_suits_its_question(stem, key, fair, odd):
    assert fair in offered(stem, key)
    assert odd not in offered(stem, key)


def test_none_of_these_gets_the_mistakes_of_the_answer_that_it_hides():
    options = offered("Work out 3 + 4 × 2", "None of these")
    assert "14" in options
    assert "11" not in options


def test_a_vague_question_says_why_it_has_few_distractors():
    stem = "Kai rounded a number and got 70. What was his number?"
    result = misstep.generate(misstep.load_graph("ranked"), stem=stem, key="68")
    assert any("does not show that it has only one answer" in note for note in result.notes)


def test_a_negative_power_is_typed_as_the_key_types_it():
    options = offered("Write 0.003 in standard form.", "3 × 10^-3")
    assert "3 × 10^-4" in options


SEVERAL = [
    [field.strip() for field in line.split("@")]
    for line in Path(__file__).with_name("several_answers.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
]


@pytest.mark.parametrize(("stem", "key", "rights"), SEVERAL, ids=[row[0] for row in SEVERAL])
def test_another_right_answer_is_never_allowed(stem, key, rights):
    verdicts = judge(stem, key)
    assert [right for right in rights.split(" ;; ") if verdicts.allows(right)] == []
    assert not verdicts.understanding.dispute


def test_most_questions_with_several_answers_still_get_three_options():
    sample = SEVERAL[:200:4]
    assert sum(len(set(offered(stem, key))) >= 3 for stem, key, _ in sample) > 0.8 * len(sample)


@pytest.mark.parametrize(
    ("stem", "key", "may_be_true"),
    [
        (
            "Which statement about the data in your table is true?",
            "The mean is 5",
            "The median is 5",
        ),
        (
            "Which statement about her triangle is true?",
            "It has an acute angle",
            "It has an obtuse angle",
        ),
        (
            "Which statement about f is true?",
            "The graph has a root at 3",
            "The graph has a root at 4",
        ),
    ],
)
def test_a_changed_sentence_that_may_be_true_as_well_is_not_allowed(stem, key, may_be_true):
    assert not judge(stem, key).allows(may_be_true)


def test_a_stem_that_is_not_english_gets_no_blind_edits():
    result = misstep.generate(misstep.load_graph(), stem="Wie viele Ecken hat ein Würfel?", key="8")
    assert not result.distractors
    assert "English" in result.notes[-1]


@pytest.mark.parametrize(
    ("stem", "key", "is_right"),
    [
        ("A kite's height is h(t) = 12t - t². When is it rising?", "2", lambda t: t <= 6),
        ("v(t) = (t - 2)(t - 7). At which time is v negative?", "4", lambda t: 2 < t < 7),
        ("At which x is y = x³ - 12x stationary?", "2", lambda x: x in (2, -2)),
        ("For which x is y = x³ - 6x² concave up?", "5", lambda x: x >= 2),
        ("A dart's height is h = 8t - t². How long until it is 15 m up?", "3", {3, 5}.__contains__),
        ("For which whole number k is √k between 4 and 5?", "20", lambda k: 16 < k < 25),
        ("What value of n makes 3^n exceed 100?", "6", lambda n: 3**n > 100),
        ("The number 71□2 is divisible by 4. Which digit could it be?", "3", lambda d: d % 2),
    ],
)
def test_an_option_is_tried_in_the_stems_own_rule(stem, key, is_right):
    verdicts = judge(stem, key)
    proved = [n for n in range(10) if verdicts.verdict(str(n)).status == "wrong"]
    assert proved == [n for n in range(10) if not is_right(n)]
    assert len(set(offered(stem, key))) >= 3


def test_an_interval_is_wrong_if_any_of_it_is():
    verdicts = judge("Over which interval is y = sin x concave down?", "(0, π)")
    statuses = [verdicts.verdict(option).status for option in ("(0, 2π)", "(2π, 3π)")]
    assert statuses == ["wrong", "unknown"]


def test_vectors_in_i_and_j_are_tested_for_direction():
    verdicts = judge("Which vector is parallel to 5i + 2j?", "10i + 4j")
    assert not verdicts.allows("-5i - 2j")
    assert verdicts.verdict("2i + 5j").status == "wrong"
