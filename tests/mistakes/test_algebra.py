import re

import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import same_option


def mistakes(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults
    return analysis.mistakes


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        ("Simplify 2/(x + 1) × 5/(3y)", "10/(3y(x + 1))", "10/(3xy + 1)"),
        ("Simplify a^3 × b^2 × a^4 × b^3", "a^7b^5", "a^7 + b^5"),
        ("Simplify a^5 × b^2 × a^2 × b^6", "a^7b^8", "a^3b^4"),
        ("Simplify m × m × n × n × n", "m^2n^3", "6mn"),
        ("Factorise 10x + 5", "5(2x + 1)", "5(2x)"),
        ("Factorise 25 - y^2", "(5 - y)(5 + y)", "y(25 - y)"),
        ("Factorise 25 - y^2", "(5 - y)(5 + y)", "(5 - y)(5 - y)"),
        ("Solve 5 < 2x + 3 < 11", "1 < x < 4", "2.5 < x < 4"),
        ("Solve 4 < 2x ≤ 10", "2 < x ≤ 5", "2 < x ≤ 8"),
        ("Where does y = 2x - 8 cross the x-axis?", "(4, 0)", "(-8, 0)"),
        ("What is the gradient of 6x + 4 = 2y?", "3", "6"),
        ("Write 'w times 6' using algebraic notation", "6w", "6 × w"),
        ("Start at 3. The rule is: double, then add 1. List three terms.", "3, 7, 15", "3, 8, 18"),
        ("Rule: add 7. Start at 2. Which list follows the rule?", "2, 9, 16", "2, 8, 14"),
        ("From a start at 20, count back in 3s. List three numbers.", "20, 17, 14", "20, 23, 26"),
        ("Begin with 64 and halve it. Give the next three terms.", "32, 16, 8", "62, 60, 58"),
        ("Find the next two terms: 1, 4, 9, 16, ...", "25, 36", "36, 49"),
        ("Write the function machine x → × 3 → + 2 as an expression", "3x + 2", "3(x + 2)"),
        ("Which machine is 3x + 2?", "Multiply by 3 then add 2", "Add 2 then multiply by 3"),
        ("Which machine gives 4a + 7?", "a → × 4 → +7 → 4a + 7", "a → +7 → × 4 → 4a + 7"),
        (
            "Match the x terms: 2x + y = 7 and 3x + 2y = 12",
            "6x + 3y = 21, 6x + 4y = 24",
            "6x + 3y = 7, 6x + 4y = 12",
        ),
    ],
)
def test_a_known_error_is_offered(stem, key, wrong):
    found = [d.text for d in mistakes(stem, key)]
    assert any(same_option(text, wrong) for text in found), found


@pytest.mark.parametrize(
    ("stem", "key", "unfit"),
    [
        ("Simplify 2/(x + 1) × 5/(3y)", "10/(3y(x + 1))", "^[^|]*×"),
        ("Expand 3(x + 1)^2", "3x^2 + 6x + 3", "Cannot"),
        ("Expand x(x + 5)", "x^2 + 5x", r"^2x \+ 5x \|.*7x"),
        ("Factorise fully 3x^2 - 27", "3(x - 3)(x + 3)", "loses_the_one"),
        ("Factorise 5 + 10x", "5(1 + 2x)", r"1 \+ 1\)"),
        ("Simplify 5x^0", "5", "adds_for_multiply"),
        ("Solve 5 < 2x + 3 < 11", "1 < x < 4", "No solution"),
        ("What is the gradient of 2y = 6x + 4?", "3", "Reads off|Moves the x"),
        ("Which sequence has the term-to-term rule add 1?", "7, 8, 9", "^2, 3, 4"),
    ],
)
def test_no_option_is_unfinished_or_falsely_explained(stem, key, unfit):
    lines = [f"{d.text} | {d.working} | {d.source}" for d in mistakes(stem, key)]
    assert lines
    assert not [line for line in lines if re.search(unfit, line)]


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Start at 5 and add 4 each time. What are the first four numbers?", "5, 9, 13, 17"),
        ("A number is doubled and 5 is subtracted. The result is 13. Find the number.", "9"),
        ("5 is added to a number. It is multiplied by 3 to give 27. What is the number?", "4"),
        ("The output of a machine is 26. It does × 4 then + 2. What was the input?", "6"),
    ],
)
def test_the_key_is_worked_out(stem, key):
    assert same_option(key_for(Question(stem=stem)), key)


def test_any_machine_with_the_same_output_is_right():
    judge = analyse(Question(stem="Which machine gives 2(x + 3)?", key="x → + 3 → × 2")).judge
    assert judge.verdict("x → × 2 → + 6").status == "right"
    assert judge.verdict("x → × 2 → + 3").status == "wrong"
    assert judge.verdict("x → double → + 6").status != "wrong"
