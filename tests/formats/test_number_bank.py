"""Every key of the bundled bank, recalculated from its stem without `misstep.maths`."""

import math
import re
from fractions import Fraction

import pytest

from misstep.formats import NUMBER_BANK, read_bank

BANK = read_bank(NUMBER_BANK)
NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
TO_PYTHON = [
    (r"\\[()]|£|°C| (?:km|cm|ml|m|g|litres|days)$", ""),
    (r"(?<=\d)(?:\{,\}|,)(?=\d{3})", ""),
    (r"(\d+)(\\frac\{\d+\}\{\d+\})", r"(\1 + \2)"),
    (r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1 / \2)"),
    (r"\\times", "*"),
    (r"\\div", "/"),
    (r"\^", "**"),
    (r"\\sqrt", "root"),
    (r"\{", "("),
    (r"\}", ")"),
    ("%", "/ 100"),
    (":", ","),
    (NUMBER, r"Fraction('\g<0>')"),
]


def value(text):
    """An exact number, or a tuple for a list or a ratio. Only the bank's own text comes here."""
    for pattern, replacement in TO_PYTHON:
        text = re.sub(pattern, replacement, text)
    return eval(text.strip(), {"Fraction": Fraction, "root": lambda n: Fraction(math.sqrt(n))})


def numbers(text):
    return [Fraction(n.replace(",", "")) for n in re.findall(NUMBER, text.replace("{,}", ","))]


def nearest(number, unit):
    return math.floor(Fraction(number) / unit + Fraction(1, 2)) * unit


def figures(number, count):
    return nearest(number, Fraction(10) ** (math.floor(math.log10(number)) + 1 - count))


def worth(digit, number):
    places = (Fraction(10) ** power for power in range(-6, 7))
    return next(digit * place for place in places if number // place % 10 == digit)


def factors(number):
    return tuple(n for n in range(1, int(number) + 1) if number % n == 0)


def is_prime(number):
    return len(factors(number)) == 2


def hcf(*values):
    return math.gcd(*map(int, values))


def lcm(*values):
    return math.lcm(*map(int, values))


def ordered(*values):
    return tuple(sorted(values))


def lowest_ratio(a, b):
    return (a / b).as_integer_ratio()


def such_that(condition):
    return lambda option: condition(value(option))


def lowest(fraction):
    return lambda option: tuple(numbers(option)) == fraction.as_integer_ratio()


def prime_product(number):
    return lambda option: value(option) == number and all(map(is_prime, numbers(option)))


def standard_form(number):
    return lambda option: value(option) == number and 1 <= numbers(option)[0] < 10


# Each takes the numbers in its question's stem, without their signs, and gives the answer or a
# test of an option. A question that is not here asks for the value of the formula in its stem.
CALCULATIONS = {
    1: lambda a, b: worth(a, b),
    2: lambda a, b: worth(a, b),
    3: lambda: 60 * 1000 + 45,
    4: lambda a, b: b - a,
    5: lambda a, b, c: a + b / 10 + c / 1000,
    6: lambda a: nearest(a, 100),
    7: lambda a: nearest(a, 1000),
    8: lambda a: nearest(a, 10),
    9: lambda a: min(n for n in range(9000) if nearest(n, 100) == a),
    10: lambda a: nearest(a, 10),
    11: lambda a, b: nearest(a, 10**-b),
    12: lambda a, b: nearest(a, 10**-b),
    13: lambda a, b: figures(a, b),
    14: lambda a, b: figures(a, b),
    15: lambda a, b: figures(a, b),
    16: lambda a, b, c: figures(a, c) * figures(b, c),
    17: lambda a, b, c: figures(a, c) / figures(b, c),
    18: lambda a, b, c: figures(a, c) / figures(b, c),
    19: lambda a, b, c: figures(a, b) * figures(c, b),
    20: lambda a, b: nearest(a, 1000) + nearest(b, 1000),
    24: lambda a, b: a + b,
    25: lambda a, b: a - b,
    29: lambda a, b: a * b,
    32: lambda a, b: a / b,
    33: lambda a, b: math.ceil(b / a),
    34: lambda a, b: b // a,
    52: lambda a, b: b + a,
    53: lambda a, b: -a - b,
    54: lambda a, b, c, d: ordered(-a, b, -c, d),
    55: lambda a, b: (b - a) / 2,
    56: lambda a, b, c: -a + b - c,
    57: lambda a: such_that(lambda n: a % n == 0),
    58: lambda a: such_that(lambda n: n % a == 0),
    59: lambda a: len(factors(a)),
    60: lambda a: such_that(lambda n: n % a == 0),
    61: lambda a: factors(a),
    62: lambda: such_that(is_prime),
    63: lambda a: next(n for n in range(99) if n > a and is_prime(n)),
    64: lambda a: prime_product(a),
    65: lambda a: sum(filter(is_prime, range(int(a)))),
    66: lambda a: max(filter(is_prime, factors(a))),
    67: lambda a, b: hcf(a, b),
    68: lambda a, b: lcm(a, b),
    69: lambda a, b: lcm(a, b),
    70: lambda a, b: hcf(a, b),
    71: lambda a, b, c: lcm(a, b, c),
    75: lambda a: such_that(lambda n: n**3 == a),
    85: lambda a: standard_form(a),
    88: lambda a, b: lowest(a / b),
    89: lambda a, b, c: a / b * c,
    90: lambda a, b: a / b,
    91: lambda a, b, c, d, e, f: ordered(a / b, c / d, e / f),
    92: lambda a, b: lowest(a / (a + b)),
    95: lambda a, b, c: (a + b / c) * 3,
    102: lambda a, b, c, d: 1 - a / b - c / d,
    109: lambda a, b, c: a / b * c,
    110: lambda a, b, c: c / (a / b),
    111: lambda a, b, c: a * (1 - b / c),
    112: lambda a, b, c: a / b * c * 60,
    113: lambda a, b: lowest(b / (a * 100)),
    114: lambda a, b, c: ordered(a, b, c),
    115: lambda a, b, c, d: max(a, b, c, d),
    116: lambda a, b: (a + b) / 2,
    117: lambda a, b, c: c + (b - a),
    118: lambda a, b: such_that(lambda n: a < n < b),
    123: lambda a, b: a + b,
    128: lambda a, b, c, d, e: d * e,
    130: lambda a: a,
    131: lambda a: lowest(a / 100),
    132: lambda a, b: a / b,
    133: lambda a: a / 100,
    134: lambda a: lowest(a),
    135: lambda a, b: a / 100 * b,
    136: lambda a, b: a / 100 * b,
    137: lambda a, b: a / 100 * b,
    138: lambda a, b: b / (a / 100),
    139: lambda a, b: a * (1 - b / 100),
    140: lambda a, b: a * (1 + b / 100),
    141: lambda a, b: a * (1 - b / 100),
    142: lambda a, b: (b - a) / a,
    143: lambda a: 1 - a / 100,
    144: lambda a, b: b / (1 + a / 100),
    145: lambda a, b: lowest_ratio(a, b),
    146: lambda a, b: lowest_ratio(a, b * 100),
    147: lambda a, b: a / (a + b),
    148: lambda a, b: lowest_ratio(b, a - b),
    149: lambda a, b, c: b / a * c,
    150: lambda a, b, c: a * b / (b + c),
    151: lambda a, b, c: c * a / (a + b),
    152: lambda a, b, c: c / a * b,
    153: lambda a, b, c: c / (a - b) * (a + b),
    154: lambda a, b, c, d: a * d / (b + c + d),
    155: lambda a, b, c: b / a * c,
    156: lambda a, b, c: b / a * c,
    157: lambda a, b, c: a * b / c,
    158: lambda a, b: a * b / 60,
    159: lambda a, b, c: c * b / a / 100_000,
    160: lambda a, b, c: c - a * b / 100,
    161: lambda a, b: a + b / 100,
    162: lambda a, b: b / a,
    163: lambda a, b: b * 100 / a,
    164: lambda a, b: a * b / 1000,
    165: lambda a, b, c, d: (c - a) * 60 + d - b,
    166: lambda a: a * 60,
    167: lambda a: a * 1000,
    168: lambda a: a / 10,
    169: lambda a, b, c: a * 1000 - b * c,
}


@pytest.mark.parametrize("mcq", BANK.mcqs, ids=lambda mcq: mcq.question.id)
def test_the_key_is_the_only_right_option(mcq):
    stem = mcq.question.stem
    if calculation := CALCULATIONS.get(int(mcq.question.id.removeprefix("number-"))):
        answer = calculation(*numbers(stem))
    else:
        (formula,) = re.findall(r"\\\(.*?\\\)", stem)
        answer = value(formula)
    is_right = answer if callable(answer) else such_that(lambda found: found == answer)

    assert is_right(mcq.question.key)
    assert [d.text for d in mcq.distractors if is_right(d.text)] == []


def test_every_question_is_complete():
    assert len(BANK) >= 150
    assert BANK.problems == ()
    assert len({mcq.question.stem for mcq in BANK}) == len(BANK)
    for mcq in BANK:
        assert mcq.question.explanation
        assert len(mcq.question.topics) == 3
        assert len({value(d.text) for d in mcq.distractors}) == 3, mcq.question.id
        assert all(d.misconception and d.feedback for d in mcq.distractors)
