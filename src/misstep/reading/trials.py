"""Where a stem names a topic but not what each number is for, its formulas are tried on the key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import combinations, islice, permutations, product
from math import isclose
from operator import sub
from typing import NamedTuple

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Words,
    approximate,
    fraction,
    is_literal,
    num,
    read_answer,
    unit_of,
    variables,
)
from misstep.reading.measurements import asked_units
from misstep.reading.readers import Proposal, Reading, Trust, cued_search
from misstep.reading.shape_formulae import sides_named, suits
from misstep.reading.sketch import ODD_ONE_OUT
from misstep.reading.stem import Given, Stem, sole_expr, sole_unit
from misstep.tasks import Formula, Task, exact, formulae_results  # noqa: F401
from misstep.tasks.formula import FORMULAS, RESULT, undone
from misstep.tasks.patterns import template

MAX_NUMBERS = 8
MAX_TRIALS = 400
"""The most ways of filling one formula that are tried."""

_MANY_TURNS = r"^(?!.*least).*(?:on ?to itself|looks? the same)"
"""A shape fits onto itself after a turn by any of several angles."""

_ODD_SHAPE = (
    r'compo|\b[ltuh]"?[ -]shape|rectilinear|made (?:up )?(?:of|from|with)|joined|shaded|stair'
)
_RIGHT = r"triang|hypotenuse|pythag|ladder|elevation|depression|north|south|ramp|diagonal|slant"
_FACTOR = r"(?:factor(?: [a-z ]{0,40}\bis)?|scale|\bby|\bsf|\bk)(?: of)?[ :=×]*$"
_LIKELY = r"probab|chance|\bp\(|tree diagram|expect|relative frequency"

# Cues that must all be there, formulas, and what their letters may be if not any plain number.
# After a formula's name come the letters that may be asked for, as well as its result.
_TOPICS = (
    (("area", "shaded|face|section"), "rectangle_area", "ab=gap"),
    (("area|cover",), "rectangle_area:a triangle_area:h parallelogram_area:h square_area", ""),
    (("area", "half"), "counted_squares", ""),
    (("area", r"\bpath|border|frame|walkway"), "border_area", ""),
    ((r"\btiles?\b|slabs|\bcubes\b",), "tiles cubes", "c=edge"),
    (("perimeter|fenc", _ODD_SHAPE), "rectangle_perimeter", "ab=sum"),
    (("perimeter|fenc",), "rectangle_perimeter:a square_perimeter:a isosceles_perimeter:ab", ""),
    (("volume|capacity|cubes|cubic",), "cuboid_volume:h cube_volume:a prism_volume:h", ""),
    ((_ODD_SHAPE, r"^(?!.*(?:area|perimeter)).*(?:side|length|width|height)"),
     "whole_side:a three_parts:a", ""),
    ((r"\bruler|tape measure",), "whole_side:a", ""),
    (("diagonals|triangles", "gon|sided"),
     "diagonals diagonals_at_vertex triangles_in_polygon", "n=sides"),
    (("angle|degrees", r"equal|identical|\border\b|\bpie|clock"), "equal_share:n", "n=sides"),
    (("angle|degrees", r"\bpie|turn|circle"), "turn", "f=chance"),
    ((r"\bboth\b|neither", "how many"), "two_sets:ace", ""),
    ((r"similar|enlarge|dilat|shadow|triangle.*parallel|parallel.*triangle",),
     "similar_length enlarged_length:c scale_factor", "ab=sum k=scale"),
    ((r"similar|enlarge|dilat|scale factor", "area|volume|capacity|mass"),
     "similar_area:b similar_volume:b area_factor volume_factor enlarged_area enlarged_volume",
     "k=scale"),
    ((_RIGHT,), "pythagoras:a sine:ct cosine:ct tangent:ct", "t=angle b=half"),
    (("cuboid|prism|box", "diagonal|longest"), "space_diagonal", ""),
    ((r"(?:speed|velocity)[ -]time|accelerat",), "from_rest:v steady_change acceleration", "t=gap"),
    ((r"speed|how fast|(?:distance|displacement)[ -]time",), "speed:at", "at=gap"),
    (("conversion graph",), "converted_at_rate", ""),
    ((r"pie[ -](?:chart|graph)|circle graph",),
     "pie_frequency:n pie_angle pie_other pie_share", "tu=sector"),
    ((r"histogram|frequency density",), "frequency_density:f", "w=gap"),
    ((r"mid-?point|mid-?interval", "frequenc"), "class_total", ""),
    ((r"\brange\b|\biqr", r"^(?!.*outlier).*(?:box|quartile|est\b|least)"), "spread:ab", ""),
    (("stacked|composite bar|cumulative|total distance|so far",), "spread", ""),
    (("average speed", r"\bthen\b|return|back"), "two_stage_speed", ""),
    (("relative frequency|experiment|estimate",  _LIKELY), "relative_frequency", ""),
    (("fraction", "turn|circle|sector"), "pie_share", "t=angle"),
    (("circle|radius|diameter",), "diameter:r circumference:r circle_area:r", ""),
    (("margin of error",), "margin_of_error", "z=critical"),
    ((r"test statistic|\b[tz][ -](?:score|value|statistic)",), "test_statistic", ""),
    (("degrees of freedom", "rows"), "table_freedom", ""),
    ((r"doubl|tripl|halv|half-li",), "repeated_growth", "b=factor"),
    (("compound|continuous",), "compounded continuous_growth doubling_time", "r=chance n=periods"),
    (("radius", r"how fast|\brate\b"), "circle_area_rate sphere_volume_rate", "v=rate"),
    ((r"\bfirst\b", r"each|every", r"more|adds|increas"), "arithmetic_sum count_up", ""),
    (("chord",), "crossing_chords", ""),
    (("rhombus", "diagonal", "perimeter"), "rhombus_perimeter", ""),
    ((r"\b(?:sine?|cos(?:ine)?)\b", r"90|right|\blegs"), "side_ratio", ""),
    ((r"together|\bboth\b", "how long|hours|minutes|days"), "working_together", ""),
    (("greatest|maxim", "area", "wall|river|barn|sides"), "pen_by_a_wall", ""),
    (("greatest|maxim", "area", "perimeter|fenc|wire"), "largest_rectangle", ""),
    ((r"\bcube|\bsquare\b|ladder", r"how fast|\brate\b"),
     "square_area_rate cube_volume_rate sliding_ladder", ""),
    (("variance|deviation", r"binomial|\bb\(|trials|\btimes"),
     "binomial_variance binomial_deviation", "p=chance"),
    (("standard error|sampling distribution",), "standard_error proportion_error", "p=chance"),
    (("deviation", "independent"), "combined_deviation", ""),
    ((r"\bvar(?:iance|\()", r"\d[xy]\b"), "scaled_variance", ""),
    ((r"deviation", r"\bz[ -]|deviations"), "z_score:x", ""),
    ((r"outlier|\bfence\b", r"quartile|iqr|\bq"), "upper_fence lower_fence", ""),
    (("poisson",), "poisson", ""),
    ((_LIKELY, r"\bfirst\b.*\bon (?:the|his|her)|geometric"), "first_success", "p=chance"),
    ((_LIKELY, r"given|\bif\b|positive"), "bayes", "pqr=chance"),
    ((r"weighted|expected (?:value|win)|counts? (?:for )?\d",), "weighted_mean", "pq=chance"),
    ((r"\btally",), "tally_marks", ""),
    ((r"\bmean\b|average",), "total_from_mean:m joining_value new_mean combined_mean", ""),
    ((_LIKELY,), "complement both either_exclusive complement_of_two two_branches", "pqru=chance"),
    ((_LIKELY, "expect|how many|estimate"), "expected_count:n", "p=chance"),
)  # fmt: skip
_NAMED = {
    "critical": {"90 ?%": "1.645", "95 ?%": "1.96", "99 ?%": "2.576"},
    "factor": {"doubl": "2", "tripl": "3", "halv|half-li": "1/2"},
    "periods": {"semi|twice": "2", "quarter": "4", "month": "12", "daily": "365"},
}
"""Numbers that words stand for."""


class Size(NamedTuple):
    """A number to put in a formula, and the values of the stem's numbers that it is made from."""

    expr: Expr
    value: float
    uses: frozenset[float]
    unit: str = ""

    @staticmethod
    def of(expr: Expr, *parts: "Size") -> "Size":
        value = approximate(expr)
        uses = frozenset[float]().union(*(part.uses for part in parts))
        return Size(expr, value, uses if parts else frozenset({value}))


class Target(NamedTuple):
    """The key's value, and how far from that a result may be and still round to it."""

    value: float
    slack: float
    rarity: float
    """About how many answers are as near as this one, and as round."""

    def is_met(self, value: float) -> bool:
        is_rough = not isclose(value, float(f"{value:.6g}"))
        return isclose(value, self.value, abs_tol=self.slack * is_rough)

    def reading(self, task: Task, results: Iterable[float], unused: int) -> Reading:
        """It is believed unless, with so many results, one was likely to meet the key by chance."""
        near = (v for v in results if self.value / 2 <= v <= 2 * self.value)
        rivals = {round(v, 6) for v in near if self.slack or self.value % 1 or round(v, 6) % 1 == 0}
        is_likely = len(rivals) * (2 + unused) <= self.rarity or len(rivals) + unused <= 2
        return Reading(task, Trust.FITS if is_likely else Trust.GUESS)


def target(stem: Stem, answer: Answer) -> Target | None:
    """None, unless the key is one positive number or a calculation that gives one."""
    if stem.says(f"{ODD_ONE_OUT}|{_MANY_TURNS}"):
        return None
    # A scale factor may be written as "× 4".
    key = sole_expr(read_answer(answer.text.lstrip("× ")) if isinstance(answer, Words) else answer)
    with suppress(MathsError):
        if key is not None and not variables(key) and (value := approximate(key)) > 0:
            if not isinstance(key, Num):
                whole = exact(key)
                return Target(value, 0, 3 * whole.denominator if whole and is_literal(key) else 100)
            step = 10.0**-key.places
            is_rounded = key.places or stem.says("nearest|round|approx|estimat|signif|about")
            return Target(value, step / 2 * bool(is_rounded), value / (step if value % 5 else 2.5))
    return None


def sizes_in(stem: Stem) -> tuple[list[Size], list[Size]]:
    """Its positive numbers that are not angles, and those that are."""
    found: tuple[list[Size], list[Size]] = ([], [])
    for given in stem.givens:
        is_pronoun = stem.lower[given.start : given.end] in ("one", "two") and not (
            given.unit or stem.says("tally")
        )
        if given.value > 0 and not is_pronoun:
            found[given.unit == "°"].append(Size.of(given.expr)._replace(unit=given.unit))
    return found


def gaps(sizes: Sequence[Size]) -> list[Size]:
    pairs = combinations(sorted(set(sizes), key=lambda size: -size.value), 2)
    return [Size.of(a.expr - b.expr, a, b) for a, b in pairs if a.value > b.value]


def halves(sizes: Sequence[Size]) -> list[Size]:
    return [Size.of(size.expr / 2, size) for size in dict.fromkeys(sizes)]


def _is_a_factor(stem: Stem, given: Given) -> bool:
    named = re.search(_FACTOR, stem.lower[: given.start])
    return bool(named) or stem.lower.startswith(" times", given.end)


def _pool(sort: str, stem: Stem, plain: list[Size], angles: list[Size]) -> list[Size]:
    match sort:
        case "angle":
            return angles
        case "rate":
            return [size for size in plain if stem.says(rf"\b(?:rate of|at|by) {size.value:g}\b")]
        case "critical" | "factor" | "periods":
            said = (size for cue, size in _NAMED[sort].items() if stem.says(cue))
            return [Size(num(size), approximate(num(size)), frozenset()) for size in said]
        case "sector":
            right = [Size(num(90), 90, frozenset())] * bool(stem.says("right.angle|quarter"))
            rest = reduce(sub, (angle.expr for angle in angles + right), num(360))
            more = gaps(angles) * bool(stem.says("more|fewer"))
            more += [Size.of(360 - t.expr, t) for t in angles + right if stem.says(r"\bnot\b")]
            return more + angles + right + [Size.of(rest, *angles)] * (len(angles) > 1)
        case "sides":
            return [Size.of(num(n))] if (n := sides_named(stem)) else plain
        case "scale":
            named = {float(g.value) for g in stem.givens if _is_a_factor(stem, g)}
            return [size for size in plain if size.value in named and not size.unit]
        case "edge":
            return [size for size in plain if size.value != 1]
        case "gap":
            return plain + gaps(plain)
        case "half":
            return plain + halves(plain) * bool(stem.says("isosceles|equilateral|cone|chord"))
        case "sum":
            return plain + [Size.of(a.expr + b.expr, a, b) for a, b in combinations(plain, 2)]
        case "chance":
            sixths = [(1, 6), (3, 6), (2, 6)] * bool(stem.says(r"\bdic?e\b"))
            implied = [(1, 2)] * bool(stem.says(r"\bcoins?\b")) + sixths
            given = [size for size in plain if size.value < 1]
            others = [Size.of(1 - size.expr, size) for size in given if len(given) < 3]
            if not given and len(plain) < 6 and stem.says("expect|estimate"):
                given = [
                    Size.of(fraction(a.expr, b.expr), a, b)
                    for a, b in permutations(plain, 2)
                    if a.value < b.value
                ]
            return given + others + [Size(fraction(*f), f[0] / f[1], frozenset()) for f in implied]
    return plain


def fillings(pools: dict[str, list[Size]]) -> Iterator[dict[str, Size]]:
    """Each way to give the letters sizes, with none used more often than the stem gives it."""
    for chosen in islice(product(*pools.values()), 4 * MAX_TRIALS):
        if len(set(map(id, chosen))) == len(chosen):
            yield dict(zip(pools, chosen, strict=True))


def tried(
    name: str, pools: dict[str, list[Size]], find: str = ""
) -> Iterator[tuple[float, dict[str, Size]]]:
    """What the formula comes to, or the letter to `find`, for each way to fill it."""
    pattern = template(FORMULAS[name].text.replace("[", "(").replace("]", ")"))
    pattern = undone(pattern, find) if find else pattern
    for given in islice(fillings(pools), MAX_TRIALS):
        with suppress(MathsError):
            yield approximate(pattern, {n: size.value for n, size in given.items()}), given


def as_formula(
    name: str, given: dict[str, Size], spare: Iterable[Size] = (), find: str = ""
) -> Formula:
    values = {letter: size.expr for letter, size in given.items()}
    return Formula(name, values, tuple(dict.fromkeys(size.expr for size in spare)), find)


def steps_in(given: Iterable[Size]) -> int:
    """How many of them had to be worked out first."""
    return sum(size.uses != {size.value} for size in given)


@cued_search
def formula_by_trial(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The formula and the filling that give the key and leave fewest of the stem's numbers over."""
    topics = [topic for topic in _TOPICS if all(map(stem.says, topic[0]))]
    if not topics or not (key := target(stem, answer)):
        return
    plain, angles = sizes_in(stem)
    if len(plain) > MAX_NUMBERS:
        return
    unit = sole_unit(answer) or next(iter(asked_units(stem)), "")
    if is_mixed := _is_mixed([*(size.unit for size in plain), unit]):
        # The trials are made in metres, grams and seconds.
        plain = [size._replace(value=size.value * _size(size.unit)) for size in plain]
        plain = [size._replace(uses=frozenset({size.value})) for size in plain]
        key = key._replace(value=key.value * _size(unit), slack=key.slack * _size(unit))
    results, hits = [], []
    for (cue, *_), names, sorts in topics:
        sort = {n: kind for group, kind in re.findall(r"(\w+)=(\w+)", sorts) for n in group}
        sort = {n: s for n, s in sort.items() if s in ("angle", "edge", "scale") or not is_mixed}
        pool = {kind: _pool(kind, stem, plain, angles) for kind in {"", *sort.values()}}
        for name, _, unknowns in (each.partition(":") for each in names.split()):
            for find in ("", *unknowns) if suits(name, stem) else ():
                letters = sorted(FORMULAS[name].letters - {find}) + [RESULT] * bool(find)
                for value, given in tried(name, {n: pool[sort.get(n, "")] for n in letters}, find):
                    used = frozenset[float]().union(*(size.uses for size in given.values()))
                    results.append((len(used), value))
                    if key.is_met(value) and not any(s.value == value for s in given.values()):
                        spare = [size for size in plain + angles if size.value not in used]
                        said = find and rf"(?:{cue})[^\d.]*{given[RESULT].value:g}\b"
                        is_said = bool(said and stem.says(said))
                        unused = len({size.value for size in spare})
                        cost = unused, steps_in(given.values()), not is_said
                        task = as_formula(name, given, spare, find)
                        units = tuple((n, size.unit) for n, size in given.items() if size.unit)
                        hits.append(
                            (cost, replace(task, unit=unit, units=units) if is_mixed else task)
                        )
    if hits:
        (unused, *_), task = min(hits, key=lambda hit: hit[0])
        least = len({size.value for size in plain + angles}) - unused
        yield key.reading(task, (value for n, value in results if n >= least), min(unused, 2))


def _size(unit: str) -> float:
    return float(known.size) if (known := unit_of(unit)) else 1


def _is_mixed(units: list[str]) -> bool:
    """Whether some of them are of one sort, such as cm and m², and would have to be converted."""
    bases = {base for unit in units if (base := unit_of(unit.partition("^")[0]))}
    return len(bases) > len({base.dimension.partition("^")[0] for base in bases})
