"""Calculations however they are put, and what must not be taken for one."""

import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import plain, same_option


def analysed(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    return analysis


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Calculte 6 + 2 × 5", "16"),
        ("What is the value of this expression? [36 ÷ (2 + 4)] × 5", "30"),
        ("Subtract 17 from 52.", "35"),
        ("What is six squared minus the square root of forty-nine?", "29"),
        ("How many fifths are there in 4?", "20"),
        ("Multiply the sum of 3 and 4 by 5.", "35"),
        (r"\( \begin{array}{r} 614 \\ -\ 287 \\ \hline \end{array} \)", "327"),
        ("Add. Write the answer in simplest form. 2 3/4 + 1 5/6", "4 7/12"),
        ("Work out 5/6 of £42", "£35"),
        ("Evaluate 4^-2", "1/16"),
        ("Work out (3 × 10^4) × (5 × 10^6). Give your answer in standard form.", "1.5 × 10^11"),
        ("Given that 23 × 47 = 1081, what is 2.3 × 0.47?", "1.081"),
        ("What number makes this equation true? 56 ÷ ___ = 8", "7"),
        ("1/2 + 1/5 = □/10", "7"),
        ("6^8 ÷ 6^2 = 6^k. What is k?", "6"),
        ("√98 = a√2. What is a?", "7"),
        ("Simplify 5^7 × 5^-2, giving your answer in index form.", "5^5"),
        ("Rationalize the denominator: 6/√3", "2√3"),
        ("Between which two consecutive integers does √130 lie?", "11 and 12"),
        ("What is the remainder when 100 is divided by 7?", "2"),
        ("Which digit is missing? 5□3 - 268 = 275", "4"),
        ("Find the reciprocal of 5/8", "8/5"),
        ("It was -6°C. The temperature then rose by 11°C. What is the new temperature?", "5°C"),
    ],
)
def test_the_answer_is_worked_out_with_no_key(stem, key):
    assert same_option(key_for(Question(stem=stem)), key)


@pytest.mark.parametrize(
    ("stem", "key", "distractor"),
    [
        ("How many times does 2/3 go into 12?", "18", "8"),
        ("Increase 60 by 1/4", "75", "15"),
        ("Compute 30 / 5 + 1.", "7", "5"),
        ("[picture: a card that reads 6 + 2 × 5] What is the answer?", "16", "40"),
        ("1/2 + 1/5 = □/10", "7", "2"),
        ("6^8 ÷ 6^2 = 6^k. What is k?", "6", "4"),
        ("√98 = a√2. What is a?", "7", "49"),
        ("Divide 735 by 6", "122 R3", "123 R3"),
        ("Which is a quick way to subtract 49?", "-50 then +1", "-50 then -1"),
        ("[picture: bricks with 2/3 and 1/5] Two bricks add to make the top one.", "13/15", "3/8"),
    ],
)
def test_the_usual_mistake_is_offered(stem, key, distractor):
    assert distractor in {plain(d.text) for d in analysed(stem, key).mistakes}


@pytest.mark.parametrize(
    ("stem", "key", "right"),
    [
        ("Work out 6 + 2 × 5", "40", "16"),
        ("What is the product of 6 and 7?", "13", "42"),
        ("Simplify √18", "9√2", "3√2"),
        ("What goes in the box? □ - 14 = 30", "16", "44"),
    ],
)
def test_a_wrong_key_is_doubted_and_the_right_answer_is_not_offered(stem, key, right):
    analysis = analysed(stem, key)
    assert right in analysis.notes[0]
    assert right not in {d.text for d in analysis.mistakes + analysis.near_misses}


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Estimate 48 × 21", "1000"),
        ("Work out 10 ÷ 3", "3.33"),
        ("Work out 17 ÷ 5", "3 r 2"),
        ("Find the quotient. 17 ÷ 5", "3"),
        ("Work out 6 ÷ 2(1 + 2)", "9"),
        ("Work out 6 ÷ 2(1 + 2)", "1"),
        ("What is the sum of 2 and 3 times 4?", "20"),
        ("What is the last digit of 17 × 13?", "1"),
        ("What is the difference between 3 and 8?", "-5"),
        ("Work out 2 m + 3 m", "500 cm"),
        ("Work out £1.20 - £0.75", "45p"),
        ("Work out 80 + 10%", "88"),
        ("What is the result of 7 - 4 called?", "difference"),
        ("Which is the product in 6 × 7 = 42?", "42"),
        ("Simplify √(-16)", "4i"),
        ("What is the square root of 25?", "±5"),
        ("Simplify 2^3 × 2^4", "2^7"),
        ("Simplify 2^3 × 2^4", "128"),
        ("Work out √2 × √3", "2.45"),
        ("What is 3 × 4 as an addition?", "4 + 4 + 4"),
        ("What goes in the box? □^2 = 49", "-7"),
        ("What is the order of operations in 2 + 3 × 4?", "multiply, then add"),
    ],
)
def test_a_key_that_could_be_right_is_not_doubted(stem, key):
    assert not analysed(stem, key).judge.understanding.dispute
