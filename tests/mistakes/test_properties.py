"""What must hold for every output, on the worked examples with their numbers changed."""

import random
import re
from fractions import Fraction

import pytest

import misstep
from misstep import Question
from misstep.engine import analyse
from misstep.formats import NUMBER_BANK, read_bank
from misstep.maths import (
    MathsError,
    Relation,
    Style,
    Var,
    approximate,
    equivalent,
    option_key,
    parse,
    plain,
    read_answer,
)
from support.examples import worked_examples


@pytest.fixture(scope="module")
def graph():
    return misstep.load_graph("ranked", n=10)


def known_questions():
    return worked_examples() + [mcq.question for mcq in read_bank(NUMBER_BANK)]


def final_equation(working):
    """The two sides of the calculation that ends a working, if one does."""
    sides = re.fullmatch(r"(?:.*: )?([^=≈:]+) ([=≈]) ([^=≈:]+)", working)
    try:
        return sides and (parse(sides[1]), sides[2], parse(sides[3]))
    except MathsError:
        return None


def test_every_shown_calculation_comes_to_its_distractor():
    checked = 0
    for question in known_questions():
        for d in analyse(question).mistakes:
            assert d.misconception and d.feedback and d.working, d
            working, _, given = d.working.partition(", giving ")
            if not (equation := final_equation(working)) or "radian" in d.source:
                continue
            left, sign, right = equation
            if isinstance(left, Var):
                continue
            if sign == "≈":
                step = re.search(r"nearest ([\d,.]+):", d.working)
                slack = float(step[1].replace(",", "")) / 2 if step else 0.5
                assert approximate(left) == pytest.approx(approximate(right), 0.06, slack), d
            else:
                assert equivalent(left, right), (question.stem, d)
            answer = read_answer(d.text, question.stem)
            shown = [*Style.of(d.text, question.stem).numbers, getattr(answer, "expr", right)]
            shown += answer.sides if isinstance(answer, Relation) else []
            # A working in words may end in the parts of its option, as 50 = 2 × 25 does for 2√25.
            parts = {*re.findall(r"(?<!\^)\d+", plain(d.text))} <= {*re.findall(r"\d+", d.working)}
            is_reached = given == plain(d.text) or parts
            assert is_reached or any(equivalent(right, part) for part in shown), (question.stem, d)
            checked += 1
    assert checked > 1000


def value(text):
    """Reads a plain number without Misstep, so that the judge does not mark its own work."""
    match = re.fullmatch(r"(?:x = )?(-)?[£$]?(?:(\d+) (?=\d+/))?([\d.,]+(?:/\d+)?)(%)?", text)
    if not match:
        return None
    size = int(match[2] or 0) + Fraction(match[3].replace(",", ""))
    return (-size if match[1] else size) / (100 if match[4] else 1)


def is_prime(n):
    return n > 1 and all(n % d for d in range(2, n))


def generated(dice):
    """A stem, its key and the test of a right answer."""
    a, b, c = dice.sample(range(2, 13), 3)
    big = dice.randint(120, 980)
    tens = (big + 5) // 10 * 10

    def exactly(stem, answer):
        return stem, str(answer), lambda v: v == Fraction(str(answer))

    def whole(test):
        return lambda v: v.denominator == 1 and test(int(v))

    yield exactly(
        f"Work out {a}/{b + 12} + {b}/{c + 12}", Fraction(a, b + 12) + Fraction(b, c + 12)
    )
    yield exactly(f"Work out {a} - {b} × {c}", a - b * c)
    yield exactly(f"0.{a} × {b} =", float(Fraction(f"0.{a}") * b))
    yield exactly(f"What is {5 * a}% of {20 * b}?", a * b)
    yield exactly(f"Solve {a}x + {b} = {a * c + b}", c)
    yield exactly(
        f"A shop has {a} boxes of {big} pins and sells {b}. How many remain?", a * big - b
    )
    yield f"Which of these is a multiple of {a}?", str(a * b), whole(lambda v: v and v % a == 0)
    yield (
        f"Which of these is a factor of {a * b}?",
        str(a),
        whole(lambda v: v > 0 and a * b % v == 0),
    )
    yield "Which number is prime?", str(dice.choice([7, 11, 13, 29, 41])), whole(is_prime)
    yield f"Which value of n satisfies n > {a}?", str(a + b), lambda v: v > a
    yield (
        f"Which number lies between {big} and {big + 20}?",
        str(big + a),
        lambda v: big < v < big + 20,
    )
    yield (
        f"Which number rounds to {tens} to the nearest ten?",
        str(big),
        lambda v: tens - 5 <= v < tens + 5,
    )
    yield (
        f"Which fraction is equivalent to {a}/{a + b}?",
        f"{a * c}/{(a + b) * c}",
        lambda v: v == Fraction(a, a + b),
    )


def test_no_output_is_a_right_answer_or_a_repeat(graph):
    dice, checked = random.Random(3), 0
    for _ in range(12):
        for stem, key, is_right in generated(dice):
            result = misstep.generate(graph, stem=stem, key=key)
            offered = [d.text for d in result.distractors + result.runners_up]
            assert len(result.distractors) >= 3, (stem, key)
            assert len({option_key(text) for text in [key, *offered]}) == len(offered) + 1
            values = [v for text in offered if (v := value(text)) is not None]
            assert not [v for v in values if is_right(v)], (stem, key)
            checked += len(values)
    assert checked > 1500


def test_no_rule_fails_when_a_questions_numbers_change():
    dice = random.Random(5)
    numbers = ["0", "1", "7", "-3", "0.5", "1000000", "9" * 30]

    def changed(text):
        return re.sub(r"\d+", lambda m: dice.choice(numbers) if dice.random() < 0.4 else m[0], text)

    for question in known_questions():
        stem, key = changed(question.stem), changed(question.key)
        assert not analyse(Question(stem=stem, key=key)).faults, (stem, key)


def test_no_sound_key_is_disputed():
    assert not [q.stem for q in known_questions() if analyse(q).judge.understanding.dispute]
