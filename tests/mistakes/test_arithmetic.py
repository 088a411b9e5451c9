"""Reading calculations, and what must hold for every mistake that is made in one."""

from fractions import Fraction
from math import isqrt
from random import Random

import pytest

from misstep.core.records import Question
from misstep.maths import (
    MathsError,
    Op,
    evaluate,
    fraction,
    lowest_terms,
    mixed,
    num,
    parse,
    plain,
    root,
    show,
)
from misstep.mistakes import Calculation, Step, analyse, catalogue


def analysed(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    return analysis


def offered(stem, key):
    return {plain(distractor.text) for distractor in analysed(stem, key).mistakes}


def is_arithmetic(distractor):
    rule = catalogue().rules[distractor.source.partition(":")[2].partition("/")[0]]
    return rule.task in (Calculation, Step)


def number(random):
    whole = random.choice([random.randint(0, 12), random.randint(10, 9999), 100])
    top, bottom = sorted(random.sample(range(1, 13), 2))
    forms = [whole, whole, Fraction(whole, 100), fraction(top, bottom), mixed(2, top, bottom)]
    size = num(random.choice(forms))
    return -size if random.random() < 0.15 else size


def calculation(random, depth):
    if not depth:
        return number(random)
    left, right = calculation(random, depth - 1), calculation(random, random.randrange(depth))
    forms = [Op(op, (left, right)) for op in "+-*÷"] * 2
    return random.choice([*forms, left ** random.randint(-2, 3), root(left**2)])


def questions(count):
    random = Random(7)
    while count:
        expr = calculation(random, random.choice([1, 1, 1, 2]))
        try:
            value = evaluate(expr)
        except MathsError:
            continue
        count -= 1
        yield f"Work out {show(expr)}", lowest_terms(value) if "/" in show(expr) else num(value)


def test_every_mistake_is_wrong_and_its_working_is_true():
    checked = 0
    for stem, key in questions(200):
        analysis = analysed(stem, show(key))
        assert not analysis.disputed, stem
        for distractor in analysis.mistakes:
            is_inexact = "/0" in distractor.text or "≈" in distractor.working
            if is_inexact or not is_arithmetic(distractor):
                continue
            value = evaluate(parse(distractor.text))
            assert value != evaluate(key), (stem, distractor)
            if " = " in distractor.working:
                sides = distractor.working.rpartition(": ")[2].rpartition(". ")[2].split(" = ")
                if not sides[0].startswith("The index"):
                    assert {evaluate(parse(side)) for side in sides} == {value}, (stem, distractor)
                    checked += 1
    assert checked > 500


@pytest.mark.parametrize(
    ("stem", "key", "distractor"),
    [
        ("Subtract 17 from 52.", "35", "45"),
        ("What is the square root of forty-nine?", "7", "24.5"),
        ("How many times does 2/3 go into 12?", "18", "8"),
        ("How many fifths are there in 4?", "20", "4/5"),
        ("Multiply the sum of 3 and 4 by 5.", "35", "7"),
        ("Increase 60 by 1/4", "75", "15"),
        ("Compute 30 / 5 + 1.", "7", "5"),
        (r"\( \begin{array}{r} 614 \\ -\ 287 \\ \hline \end{array} \)", "327", "473"),
        ("[picture: a card that reads 6 + 2 × 5] What is the answer?", "16", "40"),
        ("1/2 + 1/5 = □/10", "7", "2"),
        ("6^8 ÷ 6^2 = 6^k. What is k?", "6", "4"),
        ("√98 = a√2. What is a?", "7", "49"),
        ("7^□ × 7^2 = 7^10", "8", "5"),
    ],
)
def test_a_calculation_is_found_however_it_is_put(stem, key, distractor):
    assert distractor in offered(stem, key)


@pytest.mark.parametrize(
    ("stem", "key", "right"),
    [("Work out 6 + 2 × 5", "40", "16"), ("What is the product of 6 and 7?", "13", "42")],
)
def test_a_wrong_key_is_reported_and_the_right_answer_is_not_offered(stem, key, right):
    assert analysed(stem, key).disputed == right
    assert right not in offered(stem, key)


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Estimate 48 × 21", "1000"),
        ("Work out 10 ÷ 3", "3.33"),
        ("Work out 17 ÷ 5", "3 r 2"),
        ("Find the quotient. 17 ÷ 5", "3"),
        ("Work out 6 ÷ 2(1 + 2)", "9"),
        ("What is the last digit of 17 × 13?", "1"),
        ("What is the difference between 3 and 8?", "-5"),
        ("Work out 2 m + 3 m", "500 cm"),
        ("Work out 80 + 10%", "88"),
    ],
)
def test_a_key_that_could_be_right_is_not_disputed(stem, key):
    assert not analysed(stem, key).disputed


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Which calculation has the same value as 2 × 2?", "2 + 2"),
        ("Which calculation is the same as 4 × 18?", "4 × 10 + 4 × 8"),
        ("Add brackets to make 2 × 3 + 1 × 1 equal 8.", "2 × (3 + 1) × 1"),
    ],
)
def test_a_calculation_that_equals_the_key_is_not_offered(stem, key):
    values = {evaluate(parse(text)) for text in offered(stem, key)}
    assert values
    assert evaluate(parse(key)) not in values


def test_a_step_that_could_as_well_be_done_first_is_not_offered():
    assert offered("Which do you work out first in 2 × 3 + 4 × 5?", "2 × 3") == {"3 + 4"}


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        (f"Work out {10**40 + 7} × 3", str(3 * 10**40 + 21)),
        (f"Work out {10**40} ÷ 8", str(10**40 // 8)),
        (f"Simplify √{4 * 10**40 + 4}", f"2√{10**40 + 1}"),
        (f"Simplify {6 * 10**40}/{9 * 10**40}", "2/3"),
        ("Work out 1^999999999999", "1"),
        ("Simplify 7^99999999 × 7^99999999", "7^199999998"),
        ("Work out " + " + ".join(["1"] * 90), "90"),
        ("What is " + " plus ".join(["two"] * 300), "600"),
    ],
)
def test_very_large_input_raises_nothing(stem, key):
    assert key not in offered(stem, key)


def test_an_equation_with_the_same_solution_is_not_offered():
    options = offered("Which equation shows that 2 bags hold 4 apples?", "2 × □ = 4")
    assert "2 × 4 = □" in options
    assert "2 + □ = 4" not in options


def test_a_slip_in_one_line_of_a_method_is_carried_down():
    key = "5 + 2 = 7\n0.8 + 0.6 = 1.4\n7 + 1.4 = 8.4"
    wrong = "5 + 2 = 7\n0.8 + 0.6 = 0.14\n7 + 0.14 = 7.14"
    assert wrong in offered("Which shows a way to work out 5.8 + 2.6?", key)


@pytest.mark.parametrize("radicand", [2, 3, 6, 70])
def test_no_interval_that_holds_a_root_is_offered(radicand):
    low = isqrt(radicand)
    options = offered(f"√{radicand} lies between which whole numbers?", f"{low} and {low + 1}")
    assert options
    for a, b in (map(int, option.split(" and ")) for option in options):
        assert not a**2 < radicand < b**2


def test_only_true_facts_are_offered_where_the_key_is_the_false_one():
    options = offered("Given that 0 × 5 = 0, which of these is not true?", "5 × 0 = 5")
    assert options == {"0 ÷ 5 = 0", "5 × 0 = 0"}
    assert not offered("Given that 2^3 = 8, which of these is not true?", "3^2 = 8")


def test_a_fact_about_multiplying_by_zero_does_not_explain_a_division():
    def uses_the_fact(stem):
        return any("zero_changes_nothing" in d.source for d in analysed(stem, "2").mistakes)

    assert uses_the_fact("Work out 0 × 5 + 2")
    assert not uses_the_fact("Work out 0 ÷ 5 + 2")


def test_the_feedback_on_a_cube_root_does_not_describe_a_square_root():
    mistakes = analysed("Work out ∛8000", "20").mistakes
    feedback = {d.feedback for d in mistakes if d.source.startswith("mistake:roots.")}
    assert len(feedback) >= 4
    assert not any("by itself" in text for text in feedback)


@pytest.mark.parametrize(
    ("stem", "key", "option", "words"),
    [
        ("Work out 8.6 ÷ 2", "4.3", "4.6", "divides only the whole-number part"),
        ("Work out -9 + 4", "-5", "5", "the wrong sign"),
    ],
)
def test_a_misconception_fits_each_case_that_its_rule_covers(stem, key, option, words):
    assert any(d.text == option and words in d.misconception for d in analysed(stem, key).mistakes)
