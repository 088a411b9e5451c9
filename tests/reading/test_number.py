import random
from fractions import Fraction

import pytest

from misstep.core.errors import InputError
from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import plain
from misstep.reading import Stem
from misstep.reading.accuracy import accuracies


def options(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    assert not analysis.notes
    return {plain(distractor.text) for distractor in analysis.mistakes}


@pytest.mark.parametrize(
    ("words", "accuracy"),
    [
        ("to the closest hundred", "the nearest 100"),
        ("to the nearest ten-thousandth", "the nearest 0.0001"),
        ("to the tenths place", "the nearest 0.1"),
        ("to the nearest 10p", "the nearest 10p"),
        ("to the nearest tenth of a percent", "the nearest 0.1%"),
        ("to the neerest integer", "the nearest whole number"),
        ("correct to 3sf", "3 significant figures"),
        ("to two d.p.", "2 decimal places"),
        ("to the third decimal place", "3 decimal places"),
    ],
)
def test_one_grammar_reads_every_accuracy(words, accuracy):
    named = accuracies(Stem(f"Find it. Give your answer {words}."))
    assert {str(one.accuracy) for one in named if one.asked} == {accuracy}


def test_the_accuracy_of_a_given_number_is_not_asked_of_the_answer():
    stem = Stem("Find the area of a square whose side was measured to the nearest cm.")
    assert [one.asked for one in accuracies(stem)] == [False]
    assert not accuracies(Stem("What is the second significant figure of 345?"))


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Approximate 4,762 to the closest hundred", "4800"),
        ("Round 0.996 to 2 s.f.", "1.0"),
        ("Round £4.567 to the nearest 10p", "£4.60"),
        ("Calculate 20 ÷ 3. Give your answer to 2 decimal places.", "6.67"),
        ("A length is 30 cm to the nearest 10 cm. What is the lower bound?", "25 cm"),
        (
            "y is truncated to 1 decimal place, giving 6.3. Give its error interval.",
            "6.3 ≤ y < 6.4",
        ),
        ("By rounding each number to 1 significant figure, estimate 48.7 × 0.213", "10"),
        ("Express 0.375 as a fraction in lowest terms.", "3/8"),
        ("Write 0.2777... as a fraction", "5/18"),
        ("Write 0.00062 in scientific notation.", "6.2 × 10^(-4)"),
        ("Write two million, five thousand and thirty in figures.", "2005030"),
        ("Name the decimal 9.04", "nine and four hundredths"),
        ("What number is made of 5 hundreds, 13 tens and 2 ones?", "632"),
        ("Which digit is in the ten thousands place in 738,214?", "3"),
        ("Put these lengths in order, shortest first: 1.2 m, 95 cm, 3 km", "95 cm, 1.2 m, 3 km"),
        ("What is the greatest common factor of 28 and 42?", "14"),
        ("A jacket costs $85. The sales tax rate is 6%. What is the total cost?", "$90.10"),
        ("A TV costs $400. It is 25% off. How much does it cost after the discount?", "$300"),
        ("A shirt costs £20 after a 20% discount. What was the original price?", "£25"),
        ("Find the simple interest earned on $2,500 at 4% for 3 years.", "$300"),
        ("36 is 45% of what number?", "80"),
        ("What fraction of the bar is shaded? ![A bar of 9 equal parts, 4 are shaded]()", "4/9"),
        ("Write 15 minutes as a fraction of an hour", "1/4"),
        ("A town fell from 2500 to 2200 people. Find the percent decrease.", "12%"),
        ("Ann and Ben share £45 in the ratio 4:5. How much more does Ben get than Ann?", "£5"),
        ("The ratio of cats to dogs is 3 to 4. There are 84 in all. How many are dogs?", "48"),
        ("Write 6:15 in the form 1:n", "1:2.5"),
        ("It takes 6 workers 8 days to dig a pond. How long would 4 workers take?", "12 days"),
        ("£1 = €1.15. Change €92 into pounds.", "£80"),
        ("y varies inversely as the square of x. When x = 2, y = 9. Find y when x = 3.", "4"),
    ],
)
def test_the_key_is_worked_out(stem, key):
    assert plain(key_for(Question(stem=stem))) == key


@pytest.mark.parametrize(
    "stem",
    [
        "A number is rounded to the nearest ten to give 70. Which of these could it be?",
        "Which digit do you look at to round 4.678 to one decimal place?",
        "What is the error when 4.6 is rounded to the nearest whole number?",
        "A crowd is 23,000 to the nearest thousand. What is the greatest it can be?",
        "Estimate 58 × 31.",
        "Write 15 minutes as a fraction",
        "What is the value of the 7 in 7,707?",
        "How many tens are there in 460?",
        "The HCF of two numbers is 6 and their LCM is 36. What is their product?",
        "A bill is £60 including 20% VAT. How much is the VAT?",
        "The price of a bike increased by 10%, which was £30. What is the new price?",
        "A phone costs $220 with 10% tax included. What is the total cost?",
        "A fare of $20 is doubled, and goes up by 10%. What is the new fare?",
        "Tom scored 18 out of 24. What percentage did he get wrong?",
        "For every 5 cats there are 2 dogs. In total 45 are cats. How many fewer are dogs?",
        "It takes 4 singers 12 minutes to sing a song. How long would 8 singers take?",
    ],
)
def test_a_stem_that_leaves_room_for_doubt_is_not_solved(stem):
    with pytest.raises(InputError):
        key_for(Question(stem=stem))


@pytest.mark.parametrize(
    ("stem", "key", "wanted"),
    [
        ("What does the 8 represent in 3.082?", "8 hundredths", "8 tenths"),
        ("In 45,832, what is the place value of the digit 5?", "thousands", "hundreds"),
        ("Which list goes from least to greatest?", "-7 < -2 < 1", "-2 < -7 < 1"),
        ("Order from least: 1.2 m, 95 cm, 3 km", "95 cm, 1.2 m, 3 km", "3 km, 1.2 m, 95 cm"),
        ("Ada ran 2/3 km, Bo ran 3/5 km and Cleo ran 5/8 km. Who ran furthest?", "Ada", "Cleo"),
        ("Six pens cost £2.70. How much do two pens cost?", "90p", "£5.40"),
        ("Which calculation increases 250 by 8%?", "250 × 1.08", "250 × 1.8"),
        ("Write 23 out of 70 as a percentage to 1 decimal place.", "32.9%", "67.1%"),
        ("There are 28 boxes of 42 pencils. About how many pencils is that?", "1,200", "800"),
        ("Write 40,206 in words.", "Forty thousand, two hundred six", "Four thousand, twenty-six"),
    ],
)
def test_a_slip_is_written_as_the_key_is(stem, key, wanted):
    assert wanted in options(stem, key)


@pytest.mark.parametrize(
    ("stem", "key", "also_right"),
    [
        ("Round 2.516 to the nearest 0.05", "2.50", "2.5"),
        ("Round 499.999 to the nearest ten", "500", "500.0"),
        ("Write 0.35 as a fraction", "7/20", "35/100"),
        ("A box has 6 pens and 9 pencils. What is the ratio of pens to pencils?", "6:9", "2:3"),
        ("Share £60 in the ratio 2:3.", "£24 and £36", "£36 and £24"),
        ("Write 72 as a product of primes.", "2 × 2 × 2 × 3 × 3", "2^3 × 3^2"),
    ],
)
def test_another_right_answer_is_not_offered(stem, key, also_right):
    found = options(stem, key)
    assert found
    assert also_right not in found


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Simplify 12/18 fully", "3/4"),
        ("Write 6:15 in the form 1:n", "1:0.4"),
        ("Put in ascending order: 0.4, 0.25, 0.125", "0.4, 0.25, 0.125"),
        ("Ann and Ben share £45 in the ratio 4:5. How much does Ann get?", "£25"),
    ],
)
def test_a_wrong_key_is_doubted(stem, key):
    assert analyse(Question(stem=stem, key=key)).notes[0].startswith("Check the key")


@pytest.mark.parametrize(
    ("stem", "key", "also_fails"),
    [
        ("Which calculation does not increase 60 by 15%?", "60 × 0.15", "60 × 0.85"),
        ("Which ratio is not equivalent to 3:4?", "4:3", "5:4"),
        ("Which does not show 60 as a product of primes?", "4 × 3 × 5", "2 × 3 × 5"),
    ],
)
def test_the_odd_one_out_gets_no_second_beside_it(stem, key, also_fails):
    assert also_fails not in options(stem, key)


def test_no_estimate_is_offered_that_is_better_than_the_key():
    rng = random.Random(0)
    for _ in range(15):
        a, b = rng.randrange(2, 9) * 10 + 4, rng.randrange(21, 95)
        key = (a + 5) // 10 * ((b + 5) // 10) * 100
        found = options(f"Estimate {a} × {b}.", str(key))
        assert min(abs(Fraction(text) - a * b) for text in found) >= abs(key - a * b)


@pytest.mark.parametrize("digits", [14, 40])
@pytest.mark.parametrize(
    "stem",
    [
        "Find the highest common factor of N and 6N.",
        "£N earns 3% compound interest. What is it worth after N years?",
        "Share N in the ratio N:3.",
        "Write N in words.",
        "Round N to N significant figures.",
        "Simplify N/N7",
    ],
)
def test_huge_numbers_break_no_rule(stem, digits):
    assert not analyse(Question(stem=stem.replace("N", "7" * digits), key="7")).faults


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        ("Which is a way to multiply by 50?", "× 100 then ÷ 2", "× 100 then × 2"),
        ("To turn a percentage into a decimal, you", "divide by 100", "divide by 10"),
        ("Which part of 9 + 2 × (4 + 1)^2 is worked out first?", "4 + 1", "9 + 2"),
        ("3 4/9 = □/9. What goes in the box?", "31", "34"),
        ("2√11 = √□. What goes in the box?", "44", "22"),
        (
            "It takes 4 bakers 9 hours to fill a van. How long would it take 6 bakers?",
            "6 hours",
            "13.5 hours",
        ),
        (
            "A recipe for 6 buns needs 90 g flour and 30 g jam. How much jam is in 9 buns?",
            "45 g",
            "33 g",
        ),
        ("A triangle has angles in the ratio 1:3:5. Find the largest angle.", "100°", "20°"),
        ("What is the lowest common denominator of 1/6 and 3/10?", "30", "60"),
        ("Which digit decides how 7.2816 rounds to 1 decimal place?", "8", "2"),
        ("Which is the best value? Mini: 2 for £1.20. Maxi: 5 for £2.50.", "Maxi", "Mini"),
        ("What is three tenths more than 4.85?", "5.15", "4.88"),
        ("Multiplying by 0.001 is the same as", "dividing by 1000", "dividing by 100"),
        ("What is the sixth square number?", "36", "12"),
        ("Find the HCF of 2^3 × 7 and 2^2 × 5 × 7.", "2^2 × 7", "2^3 × 5 × 7"),
        ("What percentage decrease has the multiplier 0.72?", "28%", "72%"),
        ("6 = □/4. What goes in the box?", "24", "6"),
        ("3^□ = 81. What goes in the box?", "4", "27"),
        ("What is 2/3 of 3/8 in its simplest form?", "1/4", "6/24"),
        (
            "[picture: A multiplication pyramid whose base is 2, -3 and 5] What is on top?",
            "90",
            "-90",
        ),
        (
            "What number is shown? [picture: A number line from -5 to -4 in tenths. "
            "An arrow is at the second mark after -5]",
            "-4.8",
            "-5.2",
        ),
    ],
)
def test_methods_boxes_and_diagrams_are_read(stem, key, wrong):
    assert wrong in options(stem, key)


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        ("Which has the same answer as 700 - 284?", "699 - 283", "701 - 283"),
        ("Which is a first step for 1 1/4 × 2 1/3?", "5/4 × 7/3", "2/4 × 3/3"),
    ],
)
def test_a_slip_in_the_keys_own_rewriting_is_a_guess_with_a_proof(stem, key, wrong):
    guesses = analyse(Question(stem=stem, key=key)).guesses
    assert wrong in {plain(guess.text) for guess in guesses if guess.proof}
