"""What must hold for every mistake that is made in a calculation."""

from fractions import Fraction
from math import isqrt
from random import Random

import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.erring import attempts
from misstep.engine.guarding import Faults
from misstep.engine.presenting import value_of
from misstep.maths import Op, fraction, lowest_terms, mixed, num, parse, plain, root, show
from misstep.tasks import Calculation, exact


def analysed(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.faults, stem
    return analysis


def offered(stem, key):
    return {plain(distractor.text) for distractor in analysed(stem, key).mistakes}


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


def test_every_mistake_is_wrong_and_its_working_is_true():
    random, checked = Random(7), 0
    for _ in range(150):
        expr = calculation(random, random.choice([1, 1, 1, 2]))
        if (right := exact(expr)) is None:
            continue
        stem = f"Work out {show(expr)}"
        analysis = analysed(stem, show(lowest_terms(right) if "/" in stem else num(right)))
        assert not analysis.judge.understanding.dispute, stem
        for distractor in analysis.mistakes:
            value = exact(parse(distractor.text))
            assert value != right, (stem, distractor)
            line = distractor.working.rpartition(": ")[2].rpartition("then ")[2]
            if " = " in line and not any(letter.isalpha() for letter in line):
                assert {exact(parse(side)) for side in line.split(" = ")} == {value}, (stem, line)
                checked += 1
    assert checked > 400


@pytest.mark.parametrize(
    ("sum_", "usual"),
    [
        ("4/7 + 2/7", ["6/14"]),
        ("4/7 - 1/3", ["3/4", "3/21"]),
        ("4/7 × 2/7", ["8/7", "8/14"]),
        ("4/7 ÷ 2/7", ["2/7", "8/49"]),
        ("3 × 2/7", ["6/21"]),
        ("4 1/3 - 1 2/3", ["3 1/3"]),
        ("0.735 + 41", ["0.776"]),
        ("3.4 × 1.3", ["44.2"]),
    ],
)
def test_what_pupils_most_often_answer_is_among_the_three_likeliest(sum_, usual):
    key = show(lowest_terms(exact(parse(sum_))) if "/" in sum_ else num(exact(parse(sum_))))
    values = dict.fromkeys(exact(parse(d.text)) for d in analysed(sum_, key).mistakes)
    assert {exact(parse(text)) for text in usual} <= set(list(values)[:3])


def test_mistakes_in_pairs_explain_few_unrelated_numbers():
    unrelated = {Fraction(top, bottom) for top in range(1, 31) for bottom in range(1, 31)}
    for sum_ in ("4/7 - 1/3", "4/7 ÷ 2/3", "5/6 × 3/8"):
        found = attempts(Calculation(parse(sum_)), Faults(), twice=8)
        reached = {exact(value_of(attempt.slip)) for attempt in found}
        assert len(reached & unrelated) < 0.03 * len(unrelated)


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Which calculation has the same value as 2^2?", "2 × 2"),
        ("Which calculation is the same as 4 × 18?", "4 × 10 + 4 × 8"),
        ("Add brackets to make 2 × 3 + 1 × 1 equal 8.", "2 × (3 + 1) × 1"),
    ],
)
def test_a_calculation_that_equals_the_key_is_not_offered(stem, key):
    values = {exact(parse(text)) for text in offered(stem, key) if not text[0].isalpha()}
    assert values
    assert exact(parse(key)) not in values


def test_a_step_that_could_as_well_be_done_first_is_not_offered():
    options = offered("Which do you work out first in 2 × 3 + 4 × 5?", "2 × 3")
    assert "3 + 4" in options
    assert "4 × 5" not in options


def test_no_true_fact_is_offered():
    options = offered("Given that 2 × 2 = 4, which is also true?", "4 ÷ 2 = 2")
    assert options
    assert not any(exact(parse(a)) == int(b) for a, b in (o.split(" = ") for o in options))


@pytest.mark.parametrize("radicand", [2, 3, 6, 70])
def test_no_interval_that_holds_a_root_is_offered(radicand):
    low = isqrt(radicand)
    options = offered(f"√{radicand} lies between which whole numbers?", f"{low} and {low + 1}")
    assert options
    for a, b in (map(int, option.split(" and ")) for option in options):
        assert not a**2 < radicand < b**2


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        (f"Work out {10**40 + 7} × 3", str(3 * 10**40 + 21)),
        (f"Work out {10**40} ÷ 8", str(10**40 // 8)),
        (f"Simplify √{4 * 10**40 + 4}", f"2√{10**40 + 1}"),
        ("Work out 1^999999999999", "1"),
        ("Work out the 999999999th root of 1", "1"),
        ("Simplify 7^999999 × 7^999999", "7^1999998"),
        ("Work out " + " + ".join(["1"] * 90), "90"),
        ("What is " + " plus ".join(["two"] * 300), "600"),
    ],
)
def test_very_large_input_raises_nothing(stem, key):
    assert key not in offered(stem, key)


def test_a_fact_about_multiplying_by_zero_does_not_explain_a_division():
    def uses_the_fact(stem):
        return any("zero_changes_nothing" in d.source for d in analysed(stem, "2").mistakes)

    assert uses_the_fact("Work out 0 × 5 + 2")
    assert not uses_the_fact("Work out 0 ÷ 5 + 2")
