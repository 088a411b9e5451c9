"""The kinds of task beyond school algebra, against SymPy on seeded inputs."""

import json
from fractions import Fraction
from random import Random

import pytest
import sympy

from misstep.core.errors import InputError
from misstep.engine.erring import attempts
from misstep.engine.guarding import Faults
from misstep.maths import (
    INFINITY,
    Matrix,
    Point,
    Quantity,
    Relation,
    Several,
    Words,
    num,
    parse,
    read_answer,
)
from misstep.maths.regions import region_of
from misstep.tasks.calculus import Derivative, Integral, Limit
from misstep.tasks.conics import Conic
from misstep.tasks.exact_value import Exact
from misstep.tasks.existence import MISSING, UNDEFINED
from misstep.tasks.features import Feature
from misstep.tasks.invert import Invert
from misstep.tasks.logarithms import restated
from misstep.tasks.matrices import Matrices
from misstep.tasks.polynomial_division import PolynomialDivision
from misstep.tasks.radicals import Radical
from misstep.tasks.schema import from_json, to_json
from misstep.tasks.series import Series
from misstep.tasks.tidying import tidy
from misstep.tasks.unit_circle import Angle, OtherRatio, Polar
from support.oracle import symbol, to_sympy

X = symbol("x")


def filled(templates, count=2):
    """Each template several times, with a and b positive, and p and q of either sign."""
    random = Random(0)
    for template in templates:
        for _ in range(count):
            sizes = {name: random.randint(2, 5) for name in "ab"}
            sizes |= {name: f"({random.choice([-4, -3, -1, 2, 5, 6])})" for name in "pq"}
            yield template.format(**sizes)


def value(task):
    done = task.solution
    answer = done.calculation if done.answer is None else done.answer
    return to_sympy(answer.expr if isinstance(answer, Quantity) else num(answer))


def agree(ours, theirs, points=(0.31, 0.77, 1.9)):
    gaps = [
        (ours - theirs).subs(dict.fromkeys(ours.free_symbols | theirs.free_symbols, at))
        for at in points
    ]
    return all(abs(complex(gap.evalf(30))) < 1e-8 for gap in gaps)


def as_set(region):
    return sympy.Union(
        *(
            sympy.Interval(to_sympy(i.low), to_sympy(i.high), not i.closed[0], not i.closed[1])
            for i in region
        )
    )


FUNCTIONS = [
    "{p}x^{a} + {q}/x^{b} - {a}√x",
    "({a}x + {b})^{a}",
    "{p}sin({a}x) + {q}cos({b}x + 1)",
    "x e^({p}x)",
    "{p}x/(x^2 + {a})",
    "x^2 ln(x)",
    "{a}^x + sec^2(x/{b})",
    "x√(x^2 + {a})",
    "sin(x)^{a} × cos(x)",
]


@pytest.mark.parametrize("text", [*filled(FUNCTIONS, 1)])
def test_derivatives_and_integrals(text):
    expr = parse(text)
    theirs = to_sympy(expr)
    assert agree(to_sympy(tidy(expr)), theirs)
    assert agree(value(Derivative(expr, order=2)), theirs.diff(X, 2))
    assert agree(value(Integral(expr)).diff(X), theirs)
    area = sympy.Integral(theirs, (X, 1, 2)).evalf()
    assert float(value(Integral(expr, limits=(num(1), num(2))))) == pytest.approx(float(area))


def test_an_integral_across_a_pole_is_refused_and_any_constant_is_right():
    for text in "1/x^2", "sec^2(x)":
        assert Integral(parse(text), limits=(num(-1), num(2))).solution is None
    task = Integral(parse("2x + 2"))
    assert task.check(read_answer("(x + 1)^2 + C")).status == "right"
    assert task.check(read_answer("x^2 + 2 + C")).status == "wrong"


@pytest.mark.parametrize("to", ["0", "2", "∞", "-∞"])
def test_limits(to):
    forms = ["({p}x^2 + {a}x)/({q}x^2 - x)", "(x^2 - 4)/({a}x - 2 × {a})", "{p}x/(x - 2)^2"]
    forms += ["sin({a}x)/({b}x)", "(1 - cos({a}x))/x^2"] * (to == "0")
    for text in filled(forms, 2):
        theirs = sympy.limit(to_sympy(parse(text)), X, to_sympy(parse(to)))
        assert value(Limit(parse(text), parse(to))) == theirs, text
    assert Limit(parse("1/x"), num(0)).solution.answer == MISSING
    assert Limit(parse("1/x"), num(0), side=-1).solution.answer == -INFINITY


EXACT = ["{p}sin({a}π/6)cos({q}π/4)", "tan({p} × 15°)^2", "log_{a}({a}^{p}) + ln(e^{q})"]
EXACT += ["({p} + {a}i)({q} - {b}i)", "({p} + i)/({a} + {q}i)", "i^({a} × {b} + 7)", "|{p} + {a}i|"]
EXACT += ["arccos(cos({p}π/7))", "sin({a}x)cos(x) + cos({a}x)sin(x)", "{a}ln x - ln({b}x)"]


@pytest.mark.parametrize("text", [*filled(EXACT)])
def test_exact_values(text):
    task, theirs = Exact(parse(text)), to_sympy(parse(text))
    if theirs.has(sympy.zoo):
        assert task.solution.answer == UNDEFINED
    else:
        assert agree(value(task), theirs)


@pytest.mark.parametrize("form", ["expanded", "condensed"])
def test_the_laws_of_logarithms_keep_the_value(form):
    for text in filled(["log_{a}({a}x^{b}/√y)", "{a}log x - log(x + {b})/2"]):
        assert agree(value(Exact(parse(text), form)), to_sympy(parse(text)))


EQUATIONS = [
    "|{a}x + {p}| = {q}x + {b}",
    "√({a}x + {b}) = x + {p}",
    "√(x + {a}) + √x = {b}",
    "{a}^({b}x + {p}) = {b}^x",
    "4^x + {p} × 2^x + {q} = 0",
    "ln(x + {p}) + ln(x) = ln({a})",
    "{b}log_{a}(x + {p}) = {q}",
]


def scanned(gap, low, high, steps=4000):
    """Where it changes sign, by brute force on the standard library's floats."""
    curve = sympy.lambdify(X, gap, "math")

    def height(at):
        try:
            return complex(curve(at)).real if not complex(curve(at)).imag else None
        except (ArithmeticError, ValueError):
            return None

    points = [low + (high - low) * (step + 0.123) / steps for step in range(steps)]
    heights = [*map(height, points)]
    pairs = zip(points, heights, heights[1:], strict=False)
    return [at for at, a, b in pairs if a and b and a * b < 0 and abs(a - b) < 5]


@pytest.mark.parametrize("text", [*filled(EQUATIONS, 3)])
def test_every_root_solves_the_equation_and_none_is_missed(text):
    task = Invert(read_answer(text))
    gap = to_sympy(task.gap)
    roots = [to_sympy(root) for root in task.roots]
    assert all(abs(complex(gap.subs(X, root).evalf(30))) < 1e-9 for root in roots)
    for near in scanned(gap, -20, 20):
        assert any(abs(root - near) < 0.011 for root in roots), near


def test_an_even_power_under_an_odd_root_has_two_solutions():
    assert Invert(read_answer("(x - 1)^(2/3) = 4")).roots == [num(-7), num(9)]


@pytest.mark.parametrize("text", [*filled(["{a}|x + {p}| - 1 > {q}", "|{a}x + {p}| ≤ {b}"])])
def test_inequalities(text):
    relation = read_answer(text)
    left, right = map(to_sympy, relation.sides)
    theirs = (
        left > right if relation.signs == (">",) else left <= right
    ).as_set() & sympy.Interval(-sympy.oo, sympy.oo)
    assert as_set(Invert(relation).region) == theirs


WAVES = [
    "{a}sin({b}x) = 1",
    "tan({a}x) = {p}",
    "2cos^2(x) + sin(x) = {a}/7",
    "sec x = {p}/{a} + 0.1",
]


@pytest.mark.parametrize("text", [*filled(WAVES)])
def test_waves(text):
    task = Invert(read_answer(text), read_answer("0 ≤ x < 2π"))
    theirs = scanned(to_sympy(task.gap), 0, 6.283)
    assert [float(to_sympy(root)) for root in task.roots] == pytest.approx(theirs, abs=0.002)


def test_a_wave_that_only_touches_zero_is_solved_or_refused():
    within = read_answer("0 ≤ x ≤ 360")
    assert Invert(read_answer("cos x = 1"), within).roots == [num(0), num(360)]
    assert Invert(read_answer("3sin x + 4cos x = 5"), within).solution is None


RULES = ["{p}√({q}x + {a}) + {b}", "({a}x + {p})/(x + {q})", "{p}ln({a} - x)", "{p}|x + {q}| + {a}"]
RULES += ["{p}x^2 + {q}x", "{p}sin({a}x) + {q}", "{p} × {a}^x + {q}"]


@pytest.mark.parametrize("text", [*filled(RULES, 2)])
def test_domains_and_ranges(text):
    task, rule = Feature(parse(text), ("domain",)), to_sympy(parse(text))
    domain = sympy.calculus.util.continuous_domain(rule, X, sympy.S.Reals)
    assert as_set(region_of(task.value_of("domain"))) == domain
    ours = as_set(task.range)
    assert all(rule.subs(X, at).evalf() in ours for at in range(-7, 8) if at in domain)
    if not rule.has(sympy.Abs, sympy.sin):
        assert ours == sympy.calculus.util.function_range(rule, X, domain)


def test_asymptotes_holes_and_periods():
    task = Feature(parse("(2x^2 - 2)/(x^2 + 2x - 3)"), ("hole",))
    names = ("hole", "vertical asymptote", "horizontal asymptote")
    assert [*map(task.value_of, names)] == [*map(read_answer, ("x = 1", "x = -3", "y = 2"))]
    for text in filled(["{p}cos({a}x + 1)", "tan(x/{b})"]):
        theirs = sympy.periodicity(to_sympy(parse(text)), X)
        assert value(Feature(parse(text), ("period",))) == theirs


@pytest.mark.parametrize(
    "text", [*filled(["{a}x^4 + {p}x^2 + {q}x - 1;{b}x + {p}", "x^3 + {p};x^2 + {q}"])]
)
def test_polynomial_division(text):
    top, bottom = map(parse, text.split(";"))
    whole, rest = sympy.div(to_sympy(top), to_sympy(bottom))
    for asks, theirs in (
        ("quotient", whole),
        ("remainder", rest),
        ("expression", to_sympy(top / bottom)),
    ):
        assert agree(value(PolynomialDivision(top, bottom, asks)), theirs)


def points_in(answer):
    items = answer.items if isinstance(answer, Several) else [answer]
    return [sympy.Point(*map(to_sympy, point.coords)) for point in items]


@pytest.mark.parametrize(
    "text",
    [*filled(["{a}(x + {p})^2 + 7(y + {q})^2 = {b}", "{p}(x + 1)^2 - {p}{a}(y + {q})^2 = {b}"])],
)
def test_a_conics_vertices_lie_on_it_and_fit_its_foci(text):
    equation = read_answer(text)
    curve, gap = Conic(equation, ("foci",)).curve, to_sympy(equation.sides[0] - equation.sides[1])
    (one, other), ends = (points_in(curve.feature(name)) for name in ("foci", "vertices"))
    assert all(abs(gap.subs({X: end.x, symbol("y"): end.y}).evalf()) < 1e-9 for end in ends)
    for x in (ends[0].x + step for step in (sympy.Rational(-1, 7), sympy.Rational(1, 7))):
        for y in sympy.solve(gap.subs(X, x)):
            a, b = (float(focus.distance(sympy.Point(x, y))) for focus in (one, other))
            spanned = a + b if curve.type == "ellipse" else abs(a - b)
            assert spanned == pytest.approx(float(ends[0].distance(ends[1])))


@pytest.mark.parametrize("text", [*filled(["y = {p}x^2 + {q}x + {a}"])])
def test_a_parabola_is_as_far_from_its_focus_as_from_its_directrix(text):
    curve = Conic(equation := read_answer(text), ("foci",)).curve
    point = sympy.Point(1, to_sympy(equation.sides[1]).subs(X, 1))
    level = to_sympy(curve.feature("directrix").sides[1])
    assert points_in(curve.feature("foci"))[0].distance(point) == abs(point.y - level)


@pytest.mark.parametrize("text", [*filled(["{p}x + {q}", "{p} × (1/{a})^x", "x^2 + {p}", "{a}^x"])])
def test_series(text):
    term = to_sympy(parse(text))
    assert value(Series(parse(text), 2, 14)) == sum(term.subs(X, n) for n in range(2, 15))
    endless, theirs = (
        Series(parse(text)),
        sympy.summation(term.subs(X, n := sympy.Dummy(integer=True)), (n, 1, sympy.oo)),
    )
    if theirs.is_finite:
        assert value(endless) == theirs
    else:
        assert endless.solution is None or endless.solution.answer == MISSING


def test_matrices_and_vectors():
    def theirs(answer):
        if isinstance(answer, Point):
            return sympy.Matrix([*map(to_sympy, answer.coords)])
        rows = sympy.Matrix([[*map(to_sympy, row)] for row in answer.rows])
        return rows * to_sympy(answer.factor or num(1))

    def done(operation, *operands, weights=()):
        return theirs(Matrices(operation, operands, weights).solution.answer)

    random = Random(1)
    for size in (2, 3, 4) * 4:
        rows = [tuple(num(random.randint(-3, 3)) for _ in range(size)) for _ in range(2 * size)]
        a, b, u, v = Matrix(tuple(rows[:size])), Matrix(tuple(rows[size:])), *map(Point, rows[:2])
        assert done("product", a, b) == theirs(a) * theirs(b)
        assert done("product", a, u) == theirs(a) * theirs(u)
        assert done("sum", a, b, weights=(Fraction(2), Fraction(-1))) == 2 * theirs(a) - theirs(b)
        assert value(Matrices("determinant", (a,))) == theirs(a).det()
        assert not theirs(a).det() or done("inverse", a) == theirs(a).inv()
        assert value(Matrices("dot", (u, v))) == theirs(u).dot(theirs(v))
        assert value(Matrices("magnitude", (u,))) == theirs(u).norm()
        assert size != 3 or done("cross", u, v) == theirs(u).cross(theirs(v))
    assert Matrices("inverse", (read_answer("[1, 2; 2, 4]"),)).solution.answer == MISSING


@pytest.mark.parametrize("size", [-510, -45, 20, 150, 240, 330, 765])
def test_angles(size):
    angle = sympy.rad(size)
    assert value(Angle(num(size), True)) == angle
    assert value(Angle(num(size), True, "coterminal")) == size % 360
    assert agree(
        sympy.rad(value(Angle(num(size), True, "reference"))), sympy.asin(abs(sympy.sin(angle)))
    )
    if size % 15 == 0:
        point = Polar(Point((num(2), num(size))), "rectangular", True).solution.answer
        assert points_in(point) == [sympy.Point(2 * sympy.cos(angle), 2 * sympy.sin(angle))]
        back = Polar(point, "polar").solution.answer
        assert points_in(back) == [sympy.Point(2, angle % (2 * sympy.pi))]


@pytest.mark.parametrize("quadrant", [1, 2, 3, 4])
@pytest.mark.parametrize("wanted", ["sin", "tan", "sec"])
def test_one_ratio_from_another(quadrant, wanted):
    cosine = Fraction(2 if quadrant in (1, 4) else -2, 7)
    angle = sympy.acos(sympy.Rational(cosine)) * (1 if quadrant < 3 else -1)
    for times in 1, 2:
        task = OtherRatio("cos", num(cosine), wanted, quadrant, times == 2)
        assert agree(value(task), getattr(sympy, wanted)(times * angle))
    assert OtherRatio("cos", num(-cosine), wanted, quadrant).solution is None


def test_radicals_and_the_two_forms_of_a_power():
    for text in filled(["{a} × {b}^3x^{a}y^{b}"], 6):
        for degree in 2, 3:
            theirs = to_sympy(parse(text)) ** sympy.Rational(1, degree)
            assert agree(value(Radical(parse(text), degree)), theirs)
    task = restated(read_answer("log_3(81) = 4"))
    assert task.check(read_answer("81 = 3^4")).status == "right"
    assert task.check(read_answer("4^3 = 81")).status == "wrong"


ODD_TEXTS = ["0", "x", "x^x^x", "1/0", "9^9^9", "sin(x^2)", "tan x", "√(-x^2)", "ln(ln(ln x))"]
ODD_TEXTS += [
    "|x|/x",
    "(x + y)^40",
    "f(x)",
    "i",
    "∞",
    "x!",
    "10^200x",
    "2^x + x",
    "±x",
    "0^x",
    "x%",
]
ODD_TEXTS += [
    "log_x(x)",
    "sin(1000x)",
    "arcsin(x) + √x",
    "(-2)^x",
    "10^300",
    "1/(x - x)",
    "x^(1/0)",
]


def test_odd_fields_give_an_answer_or_none_and_break_no_mistake():
    random = Random(2)
    for _ in range(20):
        a, b, c = random.choices(ODD_TEXTS, k=3)
        given = [
            {"kind": "exact", "expr": f"log({a}) + sin({b})"},
            {"kind": "exact", "expr": a, "form": random.choice(["expanded", "conjugate"])},
            {"kind": "invert", "relation": f"{a} = {b}", "within": "0 ≤ x < 2π"},
            {"kind": "invert", "relation": f"|{a}| < {b}"},
            {"kind": "invert", "relation": f"{a} = {b}", "imaginary": True},
            {"kind": "feature", "rule": a, "asks": [random.choice(["domain", "range", "period"])]},
            {"kind": "derivative", "expr": f"({a})({b})", "at": c, "order": 3},
            {"kind": "integral", "expr": a, "limits": [b, c][: random.choice([0, 2])]},
            {"kind": "limit", "expr": f"({a})/({b})", "to": c},
            {"kind": "series", "term": a, "first": 0, "last": random.choice([None, -3, 10**14])},
            {"kind": "conic", "equation": f"{a} + y^2 = {b}", "asks": ["foci"]},
            {"kind": "divide_polynomials", "dividend": a, "divisor": b},
            {"kind": "matrices", "operation": "unit", "operands": [f"({a}, {b})"]},
            {"kind": "polar", "point": f"({a}, {b})", "to": "polar"},
            {"kind": "other_ratio", "given": "sin", "value": a, "wanted": "cot"},
            {"kind": "angle", "size": a, "degrees": False},
            {"kind": "radical", "radicand": a},
        ]
        for data in given:
            try:
                task = from_json(data)
            except InputError:
                continue
            assert from_json(json.loads(json.dumps(to_json(task)))).kind == task.kind
            if task.solution:
                task.check(Words("Undefined")), task.check(Relation((parse("x"), parse(c))))
                attempts(task, faults := Faults())
                assert not faults, data
