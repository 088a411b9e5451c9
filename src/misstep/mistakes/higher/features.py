"""Domains, ranges, asymptotes, waves and the division of polynomials."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from misstep.maths import (
    INFINITY,
    Expr,
    Interval,
    Operator,
    Quantity,
    Relation,
    Var,
    Words,
    apply,
    lowest_terms,
    num,
    show,
    unbracketed,
    variables,
)
from misstep.maths.regions import REALS, Region, as_intervals, complement, region_of, union
from misstep.mistakes.rules import mistake
from misstep.tasks import Slip
from misstep.tasks.features import NONE, TRENDS, Feature, Name, intercepts, lines
from misstep.tasks.polynomial_division import sizes_of
from misstep.tasks.terms import addends
from misstep.tasks.tidying import closed, swapped, tidy, using
from misstep.tasks.zeros import candidates

_SIBLINGS: dict[str, Operator] = {"arcsin": "arccos", "arccos": "arcsin", "arctan": "arcsin"}
_ASYMPTOTES: tuple[Name, ...] = ("excluded values", "vertical asymptote", "hole")


def _regions(task: Feature) -> Iterator[tuple[Name, Region]]:
    for name in task.asks:
        if name in ("domain", "range") and (region := region_of(task.value_of(name))):
            yield name, region


def _mirrored(region: Region) -> Region:
    """With each finite end at minus itself."""

    def end(expr: Expr) -> Expr:
        return expr if expr in (INFINITY, -INFINITY) else closed(-expr)

    if region[1:]:
        gaps = (Interval(end(g.high), end(g.low), g.closed[::-1]) for g in complement(region))
        return complement(union(gaps))
    (only,) = region
    is_bounded = not {only.low, only.high} & {INFINITY, -INFINITY}
    low, high = (only.high, only.low) if is_bounded else (only.low, only.high)
    return (Interval(end(low), end(high), only.closed),)


@mistake(
    "Gives a boundary or an excluded value the wrong sign",
    "Set the expression equal to zero and solve it: x + 3 is zero at -3, not at 3.",
    id="features.boundary_sign",
    prior=0.75,
    example=("What is the domain of f(x) = √(x - 5)?", "[-5, ∞)"),
)
def boundary_sign(task: Feature) -> Iterator[Slip]:
    for name, region in _regions(task):
        yield task.but(
            name, as_intervals(_mirrored(region)), "Reads each number with the other sign"
        )
    for name in task.asks:
        if name in _ASYMPTOTES and (at := task.poles if name[0] == "v" else task.excluded):
            wrong = lines(Var(task.letter), [closed(-x) for x in at])
            yield task.but(name, wrong, "Reads each number with the other sign")
        if name == "x-intercepts":
            wrong = intercepts([closed(-x) for x in candidates(task.rule, task.letter)])
            yield task.but(name, wrong, "Reads each number with the other sign")
        if name == "phase shift" and task.shape:
            yield task.but(name, task.shape.c / task.shape.b, "Reads the shift with the other sign")


@mistake(
    "Takes the wrong side of the boundary for a domain or range",
    "Try a number from your interval in the function to see which side of the boundary works.",
    id="features.wrong_side",
    prior=0.65,
    variants={"outside": 0.5, "half": 0.6},
    example=("What is the domain of f(x) = √(x - 5)?", "(-∞, 5]"),
)
def wrong_side(task: Feature) -> Iterator[Slip]:
    for name, region in _regions(task):
        has_end = any(any(interval.closed) for interval in region)
        other = union(replace(i, closed=(has_end, has_end)) for i in complement(region))
        if other:
            yield task.but(
                name, as_intervals(other), "Takes the other side", "outside" * (len(other) > 1)
            )
        if len(other) > 1 and not region[1:]:
            half = replace(region[0], high=INFINITY)
            yield task.but(name, as_intervals((half,)), "Finds only one boundary", "half")


@mistake(
    "Includes or leaves out an end of an interval wrongly",
    "Check the end itself: a square root of zero is allowed, but a logarithm of or division "
    "by it is not.",
    id="features.wrong_end",
    prior=0.55,
    example=("What is the domain of f(x) = ln(x + 2)?", "[-2, ∞)"),
)
def wrong_end(task: Feature) -> Iterator[Slip]:
    for name, region in _regions(task):
        wrong = union(replace(i, closed=(not i.closed[0], not i.closed[1])) for i in region)
        yield task.but(name, as_intervals(wrong), "Changes whether the ends are included")


@mistake(
    "Ignores how the function restricts or moves its values",
    "Start from the basic function's domain and range, then apply each shift and stretch in turn.",
    id="features.basic_function",
    prior=0.55,
    variants={"all": 0.8, "sibling": 1.3},
    example=("What is the range of f(x) = 2^x + 3?", "(0, ∞)"),
)
def basic_function(task: Feature) -> Iterator[Slip]:
    for name, _ in _regions(task):
        if shape := task.shape:
            basic = replace(task, rule=swapped(shape.function, shape.inner, Var(task.letter)))
            yield task.but(name, basic.value_of(name), f"Answers for {show(basic.rule)}")
            inverted = tidy(Var(task.letter) / shape.b + shape.c)
            stretched = replace(task, rule=swapped(task.rule, shape.inner, inverted))
            yield task.but(name, stretched.value_of(name), "Stretches the wrong way", "stretch")
            if other := _SIBLINGS.get(shape.name):
                sibling = swapped(task.rule, shape.function, apply(other, shape.inner))
                wrong = replace(task, rule=sibling).value_of(name)
                yield task.but(name, wrong, f"Answers for {other}", "sibling")
        yield task.but(name, as_intervals(REALS), "Sees no restriction", "all")


@mistake(
    "Restricts an odd root as if it were a square root",
    "A cube root, like any odd root, can take negative numbers too.",
    id="features.odd_root",
    prior=0.7,
    example=("What is the domain of f(x) = ∛(x - 4)?", "[4, ∞)"),
)
def odd_root(task: Feature) -> Iterator[Slip]:
    for radical in using(task.rule, "root")[:1] if "domain" in task.asks else ():
        if radical.args[1] in (num(3), num(5), num(7)):
            square = apply("root", radical.args[0], 2)
            yield task.of(swapped(task.rule, radical, square), "Treats it as a square root")


_CONFUSED: dict[Name, tuple[Name, ...]] = {
    "domain": ("range",),
    "range": ("domain",),
    "vertical asymptote": ("horizontal asymptote", "excluded values"),
    "horizontal asymptote": ("vertical asymptote",),
    "hole": ("vertical asymptote", "excluded values"),
    "excluded values": ("vertical asymptote",),
    "x-intercepts": ("y-intercept",),
    "y-intercept": ("x-intercepts",),
    "amplitude": ("maximum", "period"),
    "maximum": ("amplitude", "minimum"),
    "minimum": ("maximum",),
    "increasing": ("decreasing",),
    "decreasing": ("increasing",),
    "degree": ("leading coefficient",),
    "leading coefficient": ("degree",),
}


@mistake(
    "Gives another feature of the function than the one asked for",
    "Check what each term means before working it out.",
    id="features.other_feature",
    prior=0.65,
    example=("What is the range of f(x) = √(x - 5)?", "[5, ∞)"),
)
def other_feature(task: Feature) -> Iterator[Slip]:
    pairs = [(name, other) for name in task.asks for other in _CONFUSED.get(name, ())]
    for name, other in pairs:
        if not (asked := replace(task, asks=(other,))).solution or asked.value_of(other) == NONE:
            continue
        swap = {name: other, other: name}
        done = task.reporting({each: task.value_of(swap.get(each, each)) for each in task.asks})
        ours, theirs = (f"{each} part" if each in TRENDS else each for each in (name, other))
        yield Slip(
            done.answer,
            note=f"Takes the {theirs} for the {ours}",
            misconception=f"Confuses the {ours} with the {theirs}",
            feedback=f"That is the {theirs}. Check what the {ours} of a function means.",
        )


@mistake(
    "Mixes up or misses the zeros of a numerator and a denominator",
    "A fraction is zero where its numerator is, and undefined at every zero of its denominator.",
    id="features.wrong_zeros",
    prior=0.6,
    variants={"some": 0.9},
    example=("Find the vertical asymptote of y = (x - 1)/(x + 6)", "x = 1"),
)
def wrong_zeros(task: Feature) -> Iterator[Slip]:
    bars = [bar for bar in using(task.rule, "/") if variables(bar.args[1])]
    for name in task.asks if bars else ():
        if name == "x-intercepts":
            yield task.but(name, intercepts(task.excluded), "Sets the denominator to zero")
        if name in (*_ASYMPTOTES, "domain"):
            top = bars[0].args[0]
            sets = {"": candidates(top, task.letter) if variables(top) else []}
            sets["some"] = task.excluded[1:][-1:]
            for variant, values in sets.items():
                gaps = complement(union(Interval(x, x, (True, True)) for x in values))
                wrong = as_intervals(gaps) if name == "domain" else lines(Var(task.letter), values)
                how = "Uses one factor only" if variant else "Sets the numerator to zero"
                yield from [task.but(name, wrong, how, variant)] * bool(values)


@mistake(
    "Misjudges what a fraction tends to for large values",
    "Compare the highest powers above and below. If they match, divide their coefficients.",
    id="features.far_behaviour",
    prior=0.65,
    variants={"zero": 0.9, "leading": 1.1},
    example=("Find the horizontal asymptote of y = (6x + 1)/(2x - 5)", "y = -1/5"),
)
def far_behaviour(task: Feature) -> Iterator[Slip]:
    for name in task.asks:
        if name in ("horizontal asymptote", "slant asymptote") and not task.shape:
            top, bottom = task.fraction
            levels = {
                "": ("Divides the constant terms", bottom[-1] and top[-1] / bottom[-1]),
                "leading": ("Divides the leading coefficients", top[0] / bottom[0]),
                "zero": ("Assumes that it tends to zero", Fraction(0)),
            }
            x = Var(task.letter) if name[0] == "s" else num(1)
            for variant, (how, level) in levels.items():
                yield task.but(name, Relation((Var("y"), tidy(x * level))), how, variant)


@mistake(
    "Reads an exponential's asymptote from the wrong number",
    "The power tends to 0, so the graph levels off at the constant that is added to it.",
    id="features.exponential_level",
    prior=0.65,
    example=("Find the horizontal asymptote of y = 5(2)^x + 3", "y = 0"),
)
def exponential_level(task: Feature) -> Iterator[Slip]:
    if "horizontal asymptote" in task.asks and (shape := task.shape) and shape.name == "exp":
        levels = {"Ignores the shift": num(0), "Takes the multiplier": shape.a}
        levels |= {"Changes the shift's sign": -shape.d, "Takes the intercept": shape.a + shape.d}
        for how, level in levels.items():
            yield task.but("horizontal asymptote", Relation((Var("y"), closed(level))), how)


@mistake(
    "Reads a wave's feature from the wrong number or formula",
    "In a sin(bx + c) + d the amplitude is |a|, the period is a full turn over b, and the "
    "midline is y = d.",
    id="features.wave_formula",
    prior=0.7,
    variants={"2": 0.9, "3": 0.75, "4": 0.5},
    example=("What is the period of y = 3sin(4x), in radians?", "π/2", "8π"),
)
def wave_formula(task: Feature) -> Iterator[Slip]:
    if not (shape := task.shape) or shape.name not in ("sin", "cos", "tan", "sec", "csc", "cot"):
        return
    a, b, c, d, turn = shape.a, shape.b, shape.c, shape.d, task.turn
    size, is_tangent = closed(apply("abs", a)), shape.name in ("tan", "cot")
    own, other = (closed(turn / 2), turn) if is_tangent else (turn, closed(turn / 2))
    wrongs: dict[Name, list[Expr]] = {
        "period": [own * b, own, other / b, b],
        "amplitude": [a, 2 * size, b, d],
        "phase shift": [-c, c, -c * b, d],
        "maximum": [size, 2 * size + d, d, size - d],
        "minimum": [-size, size - d, d, -size - d],
        "midline": [size, -d, size + d, num(0)],
    }
    for name in task.asks:
        for at, wrong in enumerate(wrongs.get(name, ())):
            unit = "°" * (task.degrees and name in ("period", "phase shift"))
            answer = (
                Relation((Var("y"), closed(wrong)))
                if name == "midline"
                else Quantity(closed(wrong), unit)
            )
            yield task.but(
                name, answer, f"Works out the {name} as {show(wrong)}", str(at + 1) * (at > 0)
            )


@mistake(
    "Takes the first term as written for the leading term",
    "Multiply out and put the terms in order first. The leading term has the highest power.",
    id="features.leading_term",
    prior=0.7,
    variants={"count": 0.6, "constant": 0.6, "sign": 0.6},
    example=("What is the degree of 5x^2 + 3x^4 - 1?", "2"),
)
def leading_term(task: Feature) -> Iterator[Slip]:
    if {"degree", "leading coefficient"} >= set(task.asks):
        parts, sizes = addends(unbracketed(task.rule)), sizes_of(task.rule, task.letter)
        if variables(parts[0]):
            yield task.of(parts[0], "Looks at the first term only")
        if "degree" in task.asks:
            yield task.but("degree", num(len(parts)), "Counts the terms", "count")
        if "leading coefficient" in task.asks:
            yield task.but(
                "leading coefficient", lowest_terms(-sizes[0]), "Changes its sign", "sign"
            )
            yield task.but(
                "leading coefficient", lowest_terms(sizes[-1]), "Takes the last", "constant"
            )


@mistake(
    "Misjudges whether a function is even or odd",
    "Work out f(-x). The function is even if that is f(x), odd if it is -f(x), and else neither.",
    id="features.parity",
    prior=0.8,
    example=("Is f(x) = x^3 + 1 even, odd, or neither?", "Odd"),
)
def parity(task: Feature) -> Iterator[Slip]:
    for word in ("Even", "Odd", "Neither") if task.asks == ("parity",) else ():
        said = {"Even": "f(x)", "Odd": "-f(x)"}.get(word, "neither f(x) nor -f(x)")
        yield Slip(Words(word), note=f"Takes f(-x) to be {said}")
