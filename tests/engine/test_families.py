import random
from fractions import Fraction

import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.judging import judge
from misstep.maths import option_key
from misstep.tasks import term_rules

RIDE = "The graph shows Omar's distance from home on a ride. What does the falling section show?"
TRAM = "On a tram's speed-time graph, what does the horizontal section show?"
ORDER = "Bea says that 9 - 2 and 2 - 9 are equal. What do you think?"
RULE = "Which term-to-term rule gives 1, 5, 13, 29, …?"
CURVE = "What could be the equation of this curve? ![A parabola through (2, 0) and (-7, 0)]()"
ANGLES = "![Two parallel lines and a third, with two angles marked]()"
BARS = "![A bar chart. Oak 9, ash 5, elm 2]()"
CORRESPONDING = "Corresponding angles are equal"
GRID = "![A drawing on a grid]()"
TRAINS = "![A timetable with trains at 10:10, 10:40, 11:10 and 11:40]()"
PAIRS = (
    "How do you eliminate y in each pair?\nPair 1: x + y = 5 and 3x + y = 9\n"
    "Pair 2: x + y = 5 and 3x - y = 3"
)


def offered(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    assert not analysis.notes
    return {option_key(d.text) for d in analysis.mistakes + analysis.near_misses}


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        (RIDE, "Omar is cycling back home", "Omar is cycling away from home"),
        (
            "Uma halves 18 to get 9. Vik trebles 7 to get 10. Whose work is right?",
            "Only Uma",
            "Only Vik",
        ),
        (
            "According to Pia, 1 is odd. According to Rex, 1 is prime. Who wins?",
            "Only Pia",
            "Only Rex",
        ),
        (TRAM, "The tram is moving at a steady speed", "The tram is stationary"),
        (
            ORDER,
            "Bea is wrong because subtraction is not commutative",
            "Bea is right because subtraction is commutative",
        ),
        (
            "To factorise w^2 + 9w + 20, find two numbers that",
            "add to make 9 and multiply to make 20",
            "add to make 20 and multiply to make 9",
        ),
        ("Which of these two numbers is prime? 51 and 53", "53", "Both"),
        ("What is the mean of 7, 7, 7, 8?", "Just more than 7", "Just less than 7"),
        ("Which pair does not fit the inequality p < q?", "p = 7, q = 1", "p = 1, q = 7"),
        (RULE, "Double and add 3", "Add 4"),
        (
            RULE,
            "To find the next term, double the previous term and add 3",
            "To find the next term, add 4 to the previous term",
        ),
        (CURVE, "y = (x - 2)(x + 7)", "y = (x + 2)(x - 7)"),
        (PAIRS, "Subtract pair 1, add pair 2", "Add pair 1, add pair 2"),
        ("A perimeter is 30 □. Which unit must be wrong?", "kg", "cm"),
        ("What are the steps to solve 5x + 2 = 17?", "-2 then ÷ 5", "÷ 5 then -2"),
        ("What is the bearing of south-west?", "225°", "045°"),
        (f"Why is y equal to 64°? {ANGLES}", "They are alternate angles", CORRESPONDING),
        ("Which is true of every kite?", "It has a line of symmetry", "Opposite angles are equal"),
        ("What is the mode?", "The value that occurs most", "The largest value minus the smallest"),
        (f"Describe the rotation. {GRID}", "90° clockwise about (1, 2)", "180° about (1, 2)"),
        (f"What is the equation of the mirror line? {GRID}", "y = 3", "x = 3"),
        (f"When does the second train leave? {TRAINS}", "10:40", "11:10"),
        ("What time does the clock show? ![A clock]()", "Ten to six", "Ten past six"),
        ("The 3rd is a Friday. What day of the week is the 12th?", "Sunday", "Monday"),
        (
            "Which faces make the net of this solid?",
            "1 square, 4 triangles",
            "2 squares, 4 triangles",
        ),
        (f"Which statement is true? {BARS}", "Most chose oak", "Elm has the highest value"),
        ("Expand 3(w + 2) Expand 3(w + 2)", "3w + 6 3w + 6", "3w + 2"),
    ],
)
def test_the_usual_rival_is_offered(stem, key, wrong):
    assert option_key(wrong) in offered(stem, key)


@pytest.mark.parametrize(
    ("stem", "key", "right"),
    [
        (RIDE, "Omar is cycling back home", "Omar is cycling towards home"),
        (
            RIDE.replace("falling", "curved"),
            "Omar is cycling back home",
            "Omar is accelerating",
        ),
        (RIDE, "Omar is cycling away from the park", "Omar is cycling towards home"),
        (RULE, "Double and add 3", "Add 1.5 then multiply by 2"),
        (CURVE, "y = (x - 2)(x + 7)", "y = (x + 7)(x - 2)"),
        ("A perimeter is 30 □. Which unit must be wrong?", "kg", "ml"),
        (f"Which statement is true? {BARS}", "Few chose elm", "Oak has the highest value"),
        ("Which is true of every rhombus?", "Its sides are equal", "Opposite angles are equal"),
        ("Which is not true of a rectangle?", "All sides are equal", "The angles add up to 180°"),
        (f"Describe the rotation. {GRID}", "90° clockwise", "270° anticlockwise"),
        ("Which must be congruent?", "Circles of equal area", "Circles of equal perimeter"),
        (f"Why does the graph mislead? {GRID}", "The vertical axis is cut", CORRESPONDING),
        ("An area is 30 □. Which unit could be right?", "m^2", "cm^2"),
        ("What are the steps to solve x + 5 + 2 = 17?", "-2 then -5", "-5 then -2"),
    ],
)
def test_a_second_right_answer_is_not(stem, key, right):
    assert option_key(right) not in offered(stem, key)
    assert not judge(stem, key).allows(right)


def test_a_rule_of_two_steps_is_found_and_no_other_is_accepted():
    rng = random.Random(3)
    for _ in range(100):
        scale, shift = rng.randint(2, 6), rng.randint(1, 9)
        terms = [Fraction(rng.randint(1, 9))]
        for _ in range(4):
            terms.append(terms[-1] * scale + shift)
        first = "double" if scale == 2 else f"multiply by {scale}"
        assert term_rules.fitted(terms) == f"{first} and add {shift}"
        assert term_rules.gives(f"add {shift} then multiply by {scale}", terms) is False
        assert term_rules.gives("add the next odd number", terms) is None


@pytest.mark.parametrize(
    ("stem", "key", "right"),
    [
        ("Which interval contains the vertex of y = (x - 4)^2?", "2 < x < 7", "2 ≤ x ≤ 7"),
        (f"In which class does the median lie? {GRID}", "10 < h ≤ 20", "10 < h < 21"),
        ("Is 12 natural, whole, or rational?", "Natural", "Whole"),
        ("What type of number is -8?", "An integer", "A rational number"),
        ("What is true of a normal curve?", "It peaks at the mean", "It peaks at the mode"),
        (
            "Describe how y = x^3 becomes y = -x^3.",
            "Reflection in the x-axis",
            "Reflection in the y-axis",
        ),
        (
            "Which situation is best modelled by a linear function?",
            "A plant grows 3 cm each week",
            "A plant grows 4 cm each week",
        ),
        (f"Which angle fact is true? {ANGLES}", "Alternate angles are equal", CORRESPONDING),
        (
            f"Give the circle theorem that makes x a right angle. {GRID}",
            "The angle in a semicircle is 90°",
            "The angle at the centre is twice the angle at the circumference",
        ),
        (
            "A parallelogram has a right angle. Which must be true?",
            "It has four right angles",
            "The diagonals are the same length",
        ),
        ("Opposite angles of a rectangle …", "are equal", "Add up to 180°"),
        (
            f"Which is true of class A and class B? {GRID}",
            "The median of class A is less than 20",
            "The median of class B is less than 20",
        ),
    ],
)
def test_what_may_be_as_true_as_the_key_is_withheld(stem, key, right):
    assert option_key(right) not in offered(stem, key)
    assert not judge(stem, key).allows(right)


def test_a_range_gets_its_neighbours_and_no_empty_range():
    found = offered(f"Which class interval contains the median? {GRID}", "15 ≤ t < 20")
    assert {option_key("10 ≤ t < 15"), option_key("20 ≤ t < 25")} <= found
    assert not {option_key("15 ≥ t > 20"), option_key("20 ≤ t < 15")} & found


def test_a_move_to_a_number_is_no_time_of_day():
    found = offered("Li plots (4, 6) for the first time. What should she do?", "Move right to 4")
    assert not [option for option in found if "clock" in option]


def test_an_expression_gets_no_bare_number():
    found = offered("n is an integer. Which expression is always odd?", "6n + 1")
    assert found
    assert all("n" in option for option in found)


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        ("Expand -5(2a - 3)", "-10a + 15", "-10a - 15"),
        ("What is 4p multiplied by 3p?", "12p^2", "12p"),
        (r"Write 0.000 000 47 in standard form.", "4.7 × 10^-7", "4.7 × 10^7"),
        (r"Write \( 0.000\,000\,47 \) in standard form.", "4.7 × 10^-7", "4.7 × 10^7"),
        (
            "A rod's length L is within 2 mm of 60 mm. Which inequality shows all its lengths?",
            "|L - 60| ≤ 2",
            "|L + 60| ≤ 2",
        ),
        ("A pen costs 7p. What is 7p multiplied by 3?", "21p", "10p"),
        ("Which is a way to divide by 25?", "÷ 100 then × 4", "÷ 100 then ÷ 4"),
        ("Ana reads 5 pages the first day and adds 2 each day. How many on day 9?", "21", "23"),
    ],
)
def test_no_rule_fails_or_misreads(stem, key, wrong):
    assert option_key(wrong) in offered(stem, key)
