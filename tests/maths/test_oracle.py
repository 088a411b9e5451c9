"""Values against SymPy's, and the parser against seeded noise."""

import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import sympy

from misstep.maths import (
    EULER,
    IMAGINARY,
    INFINITY,
    PI,
    Interval,
    MathsError,
    Op,
    Sameness,
    Style,
    Var,
    apply,
    complex_value,
    degrees,
    equivalent,
    find_maths,
    fraction,
    num,
    option_key,
    parse,
    provably_differ,
    read_answer,
    root,
    show,
)
from misstep.maths.regions import complement, intersection, position, union
from misstep.maths.values import samples, value_of
from support.oracle import symbol, to_sympy

X = Var("x")
NAMED = ["sin", "cos", "tan", "sec", "csc", "cot", "arcsin", "arccos", "arctan", "ln", "exp", "abs"]
PIECES = r"""\sin \cos^2 \tan^{-1} sec log_ \log_{2} ln \ln| e^ exp( f( g' f^{-1}( \circ ∘ i j C P
    ! ∞ -\infty inf ∪ \cup [ ] ( ) ( ) ⟨ ⟩ \{ \} { } | : ; , , & \\ \begin{bmatrix} \end{bmatrix}
    \begin{array}{cc} \binom \frac \sqrt \int_ \lim_{ \sum \in \mathbb{R} ∅ $$ \( \) ^ _ ** ' ° π θ
    5C2 x y = < ≥ ≠ + - / ± 0 1 2 3,5 999 9^9^9 300! Radius: Q: or and m s^-1""".split()  # noqa: SIM905


def tree(random, depth, leaves):
    if not depth:
        return random.choice([*leaves, num(random.randint(-4, 6)), fraction(1, 2)])
    a, b = tree(random, depth - 1, leaves), tree(random, random.randrange(depth), leaves)
    if IMAGINARY in leaves or random.random() < 0.4:
        return random.choice([a + b, a - b, Op("·", (a, b)), Op("/", (a, b)), a**2])
    special = [
        root(a),
        apply("log", a, random.choice([2, 10])),
        apply(random.choice(NAMED[:6]), degrees(15 * random.randint(-30, 30))),
        apply(random.choice("CP"), random.randint(4, 9), random.randint(0, 4)),
        apply("!", random.randint(0, 6)),
    ]
    return random.choice([*special, *(apply(name, a) for name in NAMED)])


def test_real_values_are_sympys_and_exact_ones_are_exact():
    random, compared = Random(0), 0
    for _ in range(300):
        expr, x = tree(random, 2, [X, PI, EULER]), Fraction(random.randint(-20, 20), 4)
        try:
            ours = value_of(expr, {"x": x})
        except MathsError:
            continue
        theirs = to_sympy(expr).subs(symbol("x"), sympy.Rational(x.numerator, x.denominator))
        within = 1e-25 if isinstance(ours, Fraction) else 1e-9
        assert abs((theirs - sympy.Rational(ours)).evalf(40)) <= within * max(1, abs(ours)), expr
        compared += 1
    assert compared > 200


def test_complex_values_are_sympys():
    random, compared = Random(1), 0
    for _ in range(100):
        expr = tree(random, 3, [IMAGINARY, 2 + IMAGINARY])
        with suppress(MathsError):
            assert complex_value(expr) == pytest.approx(complex(to_sympy(expr))), show(expr)
            compared += 1
    assert compared > 80


def test_sets_of_numbers_combine_as_sympys_do():
    def some(random):
        ends = [-INFINITY, *map(num, range(5)), INFINITY]
        closed = ((random.random() < 0.5, random.random() < 0.5) for _ in range(2))
        return [Interval(*sorted(random.sample(ends, 2), key=position), each) for each in closed]

    def theirs(intervals):
        return sympy.Union(
            *(
                sympy.Interval(to_sympy(i.low), to_sympy(i.high), not i.closed[0], not i.closed[1])
                for i in intervals
            )
        )

    random = Random(2)
    for _ in range(40):
        a, b = some(random), some(random)
        assert theirs(intersection(union(a), union(b))) == theirs(a) & theirs(b)
        assert theirs(complement(union(a))) == sympy.Interval(-sympy.oo, sympy.oo) - theirs(a)


@pytest.mark.parametrize("key", ["sin(x)", "sin x + sin 30", r"$\sin^{-1} x$", r"\( \ln(x) \)"])
def test_functions_are_read_back_from_any_style(key):
    random, style = Random(key), Style.of(key)
    for _ in range(400):
        expr = tree(random, 3, [X, PI, Var("θ")])
        if any(samples(expr)):
            assert equivalent(parse(style.write(expr)), expr), style.write(expr)


def fuzz(count):
    random = Random(3)
    for _ in range(count):
        stem, a, b = (
            random.choice(["", " "]).join(random.choices(PIECES, k=random.randint(1, 9)))
            for _ in range(3)
        )
        if random.random() < 0.01:
            a *= 4000 // len(a)
        find_maths(a), option_key(a)
        one, other, same = read_answer(a, stem), read_answer(b, stem), Sameness(stem)
        assert not (same(one, other) and provably_differ(one, other, same))
        assert same(one, one) and not provably_differ(one, one, same)
        Style.of(a, stem).write(other)


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are set with setrlimit.")
def test_noise_is_read_within_caps_on_time_and_memory():
    script = (
        "import resource, test_oracle;"
        "resource.setrlimit(resource.RLIMIT_CPU, (60, 60));"
        "resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29));"
        "test_oracle.fuzz(1500)"
    )
    paths = [str(Path(__file__).parent), *sys.path]
    command = [sys.executable, "-c", f"import sys; sys.path[:0] = {paths!r}; {script}"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-2000:]
