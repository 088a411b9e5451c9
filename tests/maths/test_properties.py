"""Seeded round trips and fuzzing."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from misstep.maths import (
    MathsError,
    Op,
    Style,
    Var,
    equivalent,
    evaluate,
    find_maths,
    judge,
    mixed,
    num,
    numbers_in,
    parse,
    plain,
    read_answer,
    root,
    same_option,
    segments,
    show,
)
from misstep.maths.values import samples

TREES = 500
NOISES = 500
KEYS = ["7", r"\( 0.25 \)", "3 over 4", r"$2\frac{1}{2}$", "$1,200.50", "–12 feet.", "x = 35%"]
FRAGMENTS = [
    *[
        r"\(",
        r"\)",
        r"\[",
        r"\]",
        r"$",
        r"$$",
        r"{",
        r"}",
        r"(",
        r")",
        r"[",
        r"]",
        r"![",
        r"]()",
        r"^",
        r"_",
        r"&",
        r"\\",
        r"\frac",
        r"\sqrt",
        r"\text",
        r"\begin{array}",
        r"\end",
    ],
    *[
        r"+",
        r"-",
        r"×",
        r"÷",
        r"/",
        r"=",
        r"<",
        r"≥",
        r"±",
        r":",
        r",",
        r".",
        r"%",
        r"°",
        r"£",
        r"□",
        r"?",
        r"|",
        r"…",
        r"√",
        r"π",
        r"\dot",
        r"\mathrm",
        r"²",
        r"½",
        r"٣",
        r"0",
        r"1",
        r"2",
        r"12",
        r"0.5",
        r"1,000",
    ],
    *"x y n m cm pm and or of over not point hundred thirds 9^9^9 10^400 1/0 sin".split(),  # noqa: SIM905
    *"   \n",
]
STEMS = [
    line.split("@")
    for line in (Path(__file__).parent / "questions.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]


def tree(random, depth):
    if depth == 0 or random.random() < 0.2:
        leaves = [
            num(random.randint(-9, 30)),
            num("2.50"),
            mixed(1, 2, 3),
            *map(Var, ("x", "y", "pi")),
        ]
        return random.choice(leaves)
    op = random.choice(["+", "-", "*", "·", "÷", "/", "^", "neg", "%", "()", "root", "abs"])
    inner = tree(random, depth - 1)
    if op == "root":
        return root(inner, random.choice([2, 3, 5]))
    if op in ("neg", "%", "()", "abs"):
        return Op(op, (inner,))
    return Op(op, (inner, tree(random, 0 if op == "^" else depth - 1)))


def noise(random, most):
    return "".join(random.choices(FRAGMENTS, k=random.randint(1, most)))


@pytest.mark.parametrize("latex", [False, True])
def test_what_is_shown_is_read_back_with_the_same_value(latex):
    random = Random(0)
    for _ in range(TREES):
        expr = tree(random, 3)
        text = rf"\( {show(expr, latex=True)} \)" if latex else show(expr)
        if any(samples(expr)):
            assert equivalent(parse(text), expr), text


@pytest.mark.parametrize("key", KEYS)
def test_a_styled_value_is_read_back_and_judged_by_its_value(key):
    random, style, verdicts = Random(key), Style.of(key), judge("What is it?", key)
    for _ in range(60):
        value = Fraction(random.randint(-99_999, 99_999), random.choice([1, 4, 100]))
        written = style.write(style.number(value))
        assert evaluate(Style.of(written).numbers[0]) == value, written
        assert verdicts.why_right(written) is None
    assert same_option(style.write(style.number(evaluate(style.numbers[0]))), key)


def test_noise_raises_nothing_but_maths_errors():
    random = Random(0)
    for _ in range(NOISES):
        text = noise(random, 10)
        assert all(piece.text in text for piece in segments(text))
        assert all(0 <= f.start < f.end <= len(plain(text)) for f in find_maths(text))
        assert all(0 <= n.start < n.end <= len(plain(text)) for n in numbers_in(text, words=True))
        style = Style.of(text, noise(random, 5))
        assert style.write(style.number(Fraction(-7, 3)))
        style.write(read_answer(noise(random, 5)))
        with suppress(MathsError):
            evaluate(parse(text))


def test_the_judge_survives_damaged_questions_and_always_knows_the_key():
    random = Random(0)
    for _ in range(NOISES):
        stem, key, *_ = random.choice(STEMS)
        words = stem.split()
        words[random.randrange(len(words))] = random.choice(["0", "-1", "10^400", noise(random, 3)])
        key = random.choice([key, key, random.choice(STEMS)[1], noise(random, 4)])
        verdicts = judge(" ".join(words), key)
        assert verdicts.why_right(key) == "the key"
        for candidate in (noise(random, 5), random.choice(STEMS)[1], "0", "10^400", "√2"):
            verdicts.why_right(candidate)
