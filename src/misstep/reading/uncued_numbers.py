"""The last resort for measures and ratios: a known formula that takes all of a stem's numbers.

A hint of the topic is enough, and the key says which number is which.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations, product
from math import gcd
from operator import add, mul, sub, truediv

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Quantity,
    Ratio,
    Relation,
    Several,
    approximate,
    fraction,
    is_literal,
    num,
    variables,
)
from misstep.maths.shapes import operator
from misstep.reading.measurements import asked_role, given_pi, measurements
from misstep.reading.readers import Proposal, guess, last_resort, sure
from misstep.reading.shape_formulae import USES, shapes_in
from misstep.reading.stem import Given, Stem, dimension_of, is_percent, sole_expr, sole_unit
from misstep.reading.stories.story import is_story
from misstep.tasks import Calculation, Formula, Task, exact
from misstep.tasks.angles import Turn
from misstep.tasks.chance import Chance
from misstep.tasks.factors import Factors
from misstep.tasks.formula import FORMULAS, RESULT
from misstep.tasks.missing import BOX, Missing
from misstep.tasks.notation import WriteAs
from misstep.tasks.percentage import OutOf
from misstep.tasks.ratio import Proportion, Share, WriteRatio
from misstep.tasks.task import is_calculation

MAX_NUMBERS = 4

# A hint of the topic, and the formulas that it may call for.
_HINTS = {
    r"triangle|ladder|\blean|diagonal|corner|straight.line dist|directly|shortest": "pythagoras",
    r"similar|\bsim\b|∼|~|shadow|enlarg|scale": "similar_length similar_area similar_volume",
    r"°|degrees": "sine cosine tangent cosine_rule_side arc sector_area",
    r"\bdens": "density",
    r"more \w+ than the (?:\w+ ){1,2}before|arithmetic|than the previous": "arithmetic_sum",
    r"standard deviation": "z_score standard_error",
    r"how many (?:different |possible )?(?:ways|teams|committees|groups|selections|orders)": (
        "combinations permutations arrangements"
    ),
}
_UNDONE = ("pythagoras", "sine", "cosine", "tangent")
_NAMED = dict.fromkeys(("area", "surface", "curved"), "length^2") | {"volume": "length^3"}
_NAMED |= dict.fromkeys(("perimeter", "circumference"), "length")
_LIKE = {
    "circle": r"wheel|tyre|tire|\b(?:a|the) round\b|pizza|\bcoin|clock|\bring\b|hoop",
    "rectangle": r"\bwid(?:e|th)\b|\d\D{0,8} by \d",
    "cylinder": r"\b(?:a|the) (?:\w+ )?(?:can|tin|pipe|drum)\b",
    "sphere": r"ball\b|globe",
    "cuboid": r"\bbox\b|tank|crate|aquarium|brick",
}
"""The everyday things that stand for a shape."""
_RATE = r"\brate\b|same (?:speed|price|pace)|proportion|recipe|scale|(?:price|cost) of"
_SHARED = r"\bboth\b|again|same time|(?:least|greatest|fewest|longest) (?:poss|numb|len|size)"
_OPERATIONS: dict[str, Callable[[Expr, Expr], Expr]] = {
    r"total|together|combin|\badd|\bsum|\bris|\bup\b|gain": add,
    r"exceed|differ|apart|\bthan\b|\bgap|left|\btak|\bf[ae]ll|drop|down|below|above": sub,
    r"times|multipl|product|\beach\b|\bper\b": mul,
    r"divi[ds]|\bshar|split|\bfits?\b|\binto\b|\beach\b|\bper\b": truediv,
}
_TASKS = r"work|crew|\bmen\b|people|machines|pumps|taps|pipes|paint|build|last"


def _size(answer: Answer) -> float | None:
    expr = sole_expr(answer)
    with suppress(MathsError, ArithmeticError):
        return None if expr is None or variables(expr) else float(approximate(expr))
    return None


def _fitting(
    name: str,
    numbers: list[Expr],
    size: float,
    unit: str,
    fixed: dict[str, Expr],
    undo: bool = False,
) -> Iterator[Proposal]:
    """The formula, with the first order of the numbers in which it comes close to `size`."""
    letters = FORMULAS[name].letters - {"pi", *fixed} - ({"r"} if "d" in fixed else set())
    for find in sorted(letters) if undo else [""]:
        blanks = sorted((letters | {RESULT}) - {find or RESULT, *fixed})
        for order in permutations(numbers) if len(blanks) == len(numbers) else ():
            values = dict(zip(blanks, order, strict=True)) | fixed
            task = Formula(name, values, find=find, unit=unit)
            with suppress(MathsError, ArithmeticError):
                if abs(approximate(task.expr) - size) <= abs(size) / 50:
                    yield sure(task, False)
                    return


@last_resort
def of_a_shape(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The key's unit says whether a length, an area or a volume is wanted."""
    unit = sole_unit(answer)
    dimension = dimension_of(unit)
    if (unit and not dimension.startswith("length")) or "/" in dimension:
        return
    shapes = {*shapes_in(stem), *(shape for shape, like in _LIKE.items() if stem.says(like))}
    if not shapes or not (size := _size(answer)) or len(found := measurements(stem)) > MAX_NUMBERS:
        return
    if any(not m.dimension.startswith("length") for m in found if m.unit):
        return
    if results := [m for m in found if m.role in _NAMED]:
        lengths = [m.expr for m in found if m is not results[0]]
        for use in USES if len(results) == 1 and dimension == "length" else ():
            if shapes & {*use.shapes} and results[0].role in use.gives:
                yield from _fitting(use.name, lengths, size, unit, {RESULT: results[0].expr}, True)
        return
    if not unit and not any(m.dimension or m.role for m in found):
        return
    # Where the stem says what it wants, a key that is something else may be wrong.
    if (role := asked_role(stem)) in _NAMED:
        dimension = _NAMED[role] if dimension in ("", _NAMED[role]) else "neither"
    fixed = {"pi": stated} if (stated := given_pi(stem)) else {}
    fixed |= next(({"d": m.expr} for m in found if m.role == "diameter"), {})
    rest = [m.expr for m in found if m.role != "diameter"]
    for use in USES if found else ():
        is_wanted = dimension in ("", _NAMED.get(use.gives[0], "length"))
        if is_wanted and shapes & {*use.shapes} and ("r" in use.letters or "d" not in fixed):
            yield from _fitting(use.name, rest, size, unit, fixed)


@last_resort
def by_a_formula(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    names = [name for hint, named in _HINTS.items() if stem.says(hint) for name in named.split()]
    if names and (size := _size(answer)) and len(found := measurements(stem)) <= MAX_NUMBERS:
        numbers = [m.expr for m in found if m.role != "angle"]
        angles = [m.expr for m in found if m.role == "angle"]
        for name in names:
            fixed = dict(zip(FORMULAS[name].letters & {"t", "C"}, angles, strict=False))
            for undo in (False, True) if name in _UNDONE else (False,):
                if len(fixed) == len(angles):
                    yield from _fitting(name, numbers, size, sole_unit(answer), fixed, undo)


def _are_alike(a: Given, b: Given) -> bool:
    return a.unit == b.unit and (a.noun == b.noun or not a.unit)


@last_resort
def in_proportion(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Three numbers make a share or a proportion, and a fraction and an amount make a part."""
    givens, unit = stem.givens, sole_unit(answer)
    value = exact(expr) if len(givens) in (2, 3) and (expr := sole_expr(answer)) else None
    if not value or any(given.value <= 0 or given.unit == "%" for given in givens):
        return
    for a, b, c in permutations(givens) if len(givens) == 3 else ():
        if a.unit != b.unit or c.unit not in ("", unit) or a.value == b.value:
            continue
        if c.value * a.value == value * (a.value + b.value) and stem.says(r"parts|ratio|for every"):
            ratio, wanted = ((a, b), (1, 0)) if a.start < b.start else ((b, a), (0, 1))
            parts = tuple(part.value for part in ratio)
            yield sure(Share(parts, (1, 1), wanted, c.value, unit), False)
            return
        if c.value * b.value == value * a.value and c.unit not in ("", a.unit) and _are_alike(a, b):
            is_timed = dimension_of(c.unit) == "time"
            gaps = [abs(given.start - c.start) for given in (a, b)]
            inverse = bool(is_timed and gaps[1] < gaps[0] and stem.says(_TASKS))
            if (inverse or stem.says(_RATE)) and 1 not in (a.value, b.value):
                x, at = (b, a) if inverse else (a, b)
                yield sure(Proportion(x.value, c.value, at.value, inverse, unit=unit), False)
                return
    for share, whole in permutations(givens) if len(givens) == 2 else ():
        is_share = isinstance(share.expr, Op) and stem.lower.startswith(" of ", share.end)
        if is_share and not share.unit and share.value * whole.value == value:
            yield sure(Calculation(Op("of", (share.expr, whole.expr))), False)


@last_resort
def all_the_shares(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The greatest number is shared in the ratio of the others."""
    givens = [given for given in stem.givens if stem.text[given.start].isdigit()]
    if isinstance(answer, Several) and len(givens) == len(answer.items) + 1 > 2:
        whole = max(givens, key=lambda given: given.value)
        parts = tuple(given.value for given in givens if given is not whole)
        yield sure(Share(parts, (1,) * len(parts), (), whole.value, whole.unit), False)


@last_resort
def of_two_numbers(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Their ratio, one as a percentage of the other, or a factor or a multiple that they share."""
    givens = [given for given in stem.givens if stem.text[given.start].isdigit()]
    if len(givens) != 2 or givens[0].unit != givens[1].unit:
        return
    if isinstance(answer, Ratio):
        for pair in permutations(Quantity(given.expr) for given in givens):
            yield sure(WriteRatio(pair), False)
    elif is_percent(sole_expr(answer)):
        part, whole = (Quantity(given.expr) for given in sorted(givens, key=lambda g: g.value))
        if givens[0].unit != "%" and not stem.says(r"\bnot\b|wrong|left|rest|creas|chang|than"):
            yield sure(OutOf(part, whole), False)
    elif all(given.value.denominator == 1 and given.value > 1 for given in givens):
        a, b = (int(given.value) for given in givens)
        if 1 < gcd(a, b) < min(a, b) and stem.says(_SHARED) and not stem.says(r"more|fewer|less"):
            yield from (sure(Factors((a, b), asks), False) for asks in ("hcf", "lcm"))


@last_resort
def one_operation(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Two numbers in a stem that is too short, or too far below zero, to be read as a story."""
    exprs = [expr for (expr,) in stem.find_exprs("#")] if len(stem.pieces) == 2 else []
    values = [value for expr in exprs if is_literal(expr) and (value := exact(expr))]
    key = exact(expr) if len(values) == 2 and (expr := sole_expr(answer)) else None
    if key is None or stem.says(r"%|\[picture") or (is_story(stem) and min(key, *values) > 0):
        return
    for (a, b), (hint, operation) in product(permutations(exprs), _OPERATIONS.items()):
        if exact(whole := operation(a, b)) == key and stem.says(hint):
            yield sure(Calculation(whole, worded=True), False)
            return


@last_resort
def one_side(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A calculation that somebody has answered already, wrongly or in another form."""
    lines = (piece.answer for piece in stem.maths if isinstance(piece.answer, Relation))
    for side, result in (line.sides[:2] for line in lines if line.signs[0] == "="):
        if is_calculation(side) and not variables(side) and result != sole_expr(answer):
            yield sure(Calculation(side), False)


@last_resort
def one_of_the_counts(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A fraction is one count out of the total of a few that stand together."""
    counts = [int(given.value) for given in stem.givens if isinstance(given.expr, Num)]
    key = sole_expr(answer)
    if not (key and operator(key) == "/" and stem.says("probability|fraction|frequency|chance")):
        return
    for start, end in combinations(range(len(counts) + 1), 2):
        run = counts[start:end]
        for at, count in enumerate(run) if 1 < len(run) <= MAX_NUMBERS else ():
            if count > 1 and count == (exact(key) or 0) * sum(run):
                yield guess(Chance({str(i): n for i, n in enumerate(run)}, (str(at),)))
                return


@last_resort
def of_one_number(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Its power or its root, its back bearing, or its figures."""
    if len(stem.givens) != 1 or not sole_expr(answer) or "[picture" in stem.text:
        return
    (given,), tasks = stem.givens, list[Task]()
    if not given.unit and stem.says("itself|root|squar|cub"):
        powers = ((given.expr**n, Op("root", (given.expr, num(n)))) for n in (2, 3))
        tasks += (Calculation(expr, worded=True) for pair in powers for expr in pair)
    if given.unit == "°" and stem.says(r"\b(?:back|return|reverse)"):
        tasks.append(Turn(Fraction(0), given.value, back=True))
    if stem.text[given.start].isalpha() and given.value > 100:
        tasks.append(WriteAs(given.expr, "figures", "words"))
    yield from (sure(task, False) for task in tasks)


@last_resort
def of_a_fraction(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """One part of an equivalent fraction is given, or what the fraction of a number comes to."""
    for share, whole in permutations(stem.givens) if len(stem.givens) == 2 else ():
        if operator(share.expr) == "/" and isinstance(whole.expr, Num) and not whole.unit:
            if stem.says("numerator|denominator"):
                for frame in (fraction(BOX, whole.expr), fraction(whole.expr, BOX)):
                    yield sure(Missing(frame, share.expr), False)
            elif stem.says("of (?:a|the|my|some) number"):
                yield sure(Missing(Op("of", (share.expr, BOX)), whole.expr), False)
