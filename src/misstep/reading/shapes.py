"""Lengths, areas and volumes: find the shape, and fill its formula from labelled measurements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations

from misstep.maths import Answer, Expr, approximate, num, round_figures, unit_of, variables
from misstep.reading import plainness
from misstep.reading.measurements import (
    IN_WORDS,
    UNITS,
    Measurement,
    asked_letter,
    asked_role,
    asked_units,
    given_pi,
    has_letters,
    measurements,
)
from misstep.reading.readers import Proposal, reader, search, sure
from misstep.reading.shape_formulae import USES, Use, shapes_in, sides_named
from misstep.reading.stem import Stem, sole_expr
from misstep.tasks import Formula, exact
from misstep.tasks.calculation import is_tidy
from misstep.tasks.formula import RESULT
from misstep.tasks.rewrite import Rewrite

_CUE = re.compile(
    r"area|perimeter|volume|capacity|circumf|radius|diameter|diagonal|\barc\b|cubic|"
    r"fenc|square [fmiyc]|around"
)
_COMPLICATED = re.compile(
    r"total length|shaded|compo|\bhalf\b|\bcut\b|remov|remain|\bleft\b|twice|doubl|"
    r"tripl|times|\bthan\b|[£$€%]|"
    r"cost|differ|combined|altogether|enlarg|similar|scale factor|increas|decreas|inscrib|inside|"
    r"hollow|\bopen\b|\blid\b|\bface\b|\bfull\b|filled|identical|border|path|\bper\b|same (?:area|"
    r"perim|vol)|maxim|minim|greatest|least|\btwo [a-z]+(?:les|res|ms|ds)\b|major|revolution|"
    r"how many (?!(?:sq|cubic)|cubic|lit|[a-z]*met|f[eo]|inch|yard)|dimensions of the \w+\?|"
    r"squares|= \(|□ [×+]|[×+] □"
)
_TOPIC = (
    r"area|perim|volume|capac|circum|radi|diam|diag|surface|curved|length|width|height|"
    r"base|side|edge|each|one|third|arc|sector|perpendicular|fenc|need|around|wide|"
    rf"high|tall|deep|hold|{UNITS}"
)
_COUNTED = rf"{IN_WORDS}|two (?:of the |equal )?sides|(?:half|quarter)[ -](?:of )?(?:a )?circle"
_POWERS = {"area": 2, "surface": 2, "curved": 2, "cross": 2, "volume": 3}
_IDLE = ("slant", "hypotenuse", "side", "diagonal")
"""The roles of what may be given and not needed."""


_IN_RADIANS = {"arc": "arc_in_radians", "sector_area": "sector_in_radians"}
_FACES = {"cuboid": "rectangle", "cube": "square", "cylinder": "circle", "cone": "circle"}
_FACES |= {"wedge": "triangle"}


@reader
def measured_shape(stem: Stem) -> Iterator[Proposal]:
    """A formula of the shape that is named, forwards or backwards."""
    if not _CUE.search(stem.wording):
        return
    in_letters = bool(stem.says(rf"\bexpression|in terms of [a-z]\b|algebraic|{plainness.ALGEBRA}"))
    found = measurements(stem, in_letters and has_letters(measurements(stem, True)))
    if not 0 < len(found) <= 6:
        return
    shapes, asked = shapes_in(stem), asked_role(stem)
    if not shapes:
        shapes = [
            "circle"
            if any(m.role in ("radius", "diameter", "circumference") for m in found)
            else "any"
        ]
    if stem.says(r"each side.{0,30} same length|all (?:\w+ )?sides.{0,20} (?:equal|same)"):
        shapes = ["regular" if shape in ("triangle", "polygon") else shape for shape in shapes]
    if stem.says(r"\btwo (?:of the )?sides (?:are|measure) each|two equal sides"):
        found = tuple(m for m in found for _ in range(1 + (m.role == "side")))
    is_plain = (
        len(shapes) == 1
        and shapes != ["any"]
        and plainness.is_plain(
            stem,
            _TOPIC,
            _COUNTED + f"|{plainness.ALGEBRA}" * (asked in ("area", "perimeter", "volume")),
        )
    )
    is_plain = is_plain and not _COMPLICATED.search(stem.wording)
    if asked in ("area", "cross") and stem.says(r"(?<!every )\bface\b|cross|\bbase\b"):
        shapes, asked, is_plain = (
            [_FACES.get(s, s) for s in shapes],
            "area",
            is_plain and shapes[0] not in _FACES,
        )
    elif asked == "area" and stem.says(r"total area|(?:every|all)(?: \w+){0,2} faces?"):
        asked = "surface" if shapes[0] in _FACES else asked
    uses = [use for use in USES if set(use.shapes) & set(shapes)]
    labelled = [task for use in uses for task in _labelled(stem, use, found, asked)]
    labelled = labelled or list(_in_two_steps(stem, uses, found, asked))
    for task in labelled:
        yield sure(_with_pi(stem, task), is_plain and len(labelled) == 1)
        if variables(task.expr):
            yield Rewrite(task.expr)
    if not (labelled and (is_plain or len(labelled[0].spare) > 0)):
        for task in islice(_unlabelled(stem, uses, found, asked), 40):
            yield _with_pi(stem, task)


def _assigned(
    letters: dict[str, list[str]], found: Sequence[Measurement]
) -> tuple[dict[str, Measurement], list[Measurement]]:
    """A measurement for each letter that has one in a fitting role, and those that are over."""
    left, given = list(found), {}
    for letter, roles in letters.items():
        fitting = [m for role in roles for m in left if m.role == role]
        if fitting:
            given["d" if fitting[0].role == "diameter" else letter] = fitting[0]
            left.remove(fitting[0])
    return given, left


def _labelled(stem: Stem, use: Use, found: Sequence[Measurement], asked: str) -> Iterator[Formula]:
    """The formula, where the measurements' roles leave no choice."""
    gives = use.gives
    result = next((m for m in found if m.role in gives), None)
    given, left = _assigned(use.letters, [m for m in found if m is not result])
    missing = [n for n in use.letters if n not in given and not (n == "r" and "d" in given)]
    idle: tuple[str, ...] = _IDLE if gives[0] in ("area", "volume") and len(use.letters) > 1 else ()
    idle += ("height",) * (
        use.shapes[0] in ("parallelogram", "isosceles") and gives == ["perimeter"]
    )
    if any(m.role not in idle or any(m.role == g.role for g in given.values()) for m in left):
        return
    if asked in gives and not result and not missing:
        yield from _formula(stem, use, given, left, "", asked)
    elif result and len(missing) == 1 and asked not in gives:
        roles = use.letters[missing[0]]
        if (asked and asked in roles) or (
            not asked and (asked_letter(stem) or stem.says("star|□|missing"))
        ):
            find = "d" if asked == "diameter" else missing[0]
            yield from _formula(stem, use, given | {RESULT: result}, left, find, asked)


def _in_two_steps(
    stem: Stem, uses: list[Use], found: Sequence[Measurement], asked: str
) -> Iterator[Formula]:
    """One formula is undone to find the length that another needs: an area, from a perimeter."""
    for first, second in permutations(uses, 2) if len(uses) < 9 else ():
        if asked in second.gives and first.letters.keys() == second.letters.keys():
            for step in _labelled(stem, first, found, [*first.letters.values()][-1][0]):
                if step.find and not step.units and (length := step.solution):
                    known = {n: v for n, v in step.values.items() if n != RESULT}
                    side = length.calculation or num(0)
                    if exact(side) is None and not variables(side):
                        size = round_figures(approximate(side), 9)
                        side = num(size) if is_tidy(size) else side
                    values = known | {step.find: side}
                    unit = _powered(step.unit, _POWERS.get(asked, 1))
                    yield Formula(second.name, values, unit=unit)


def _unlabelled(
    stem: Stem, uses: list[Use], found: Sequence[Measurement], asked: str
) -> Iterator[Formula]:
    """The formula with its measurements in each order, for the key to choose between."""
    for use in uses:
        gives = use.gives
        result = next((m for m in found if m.role in gives), None)
        rest = [m for m in found if m is not result]
        if bool(result) == (asked in gives) or len(rest) > len(use.letters) + 2:
            continue
        seen = set()
        for find in use.letters if result else [""]:
            letters = [letter for letter in use.letters if letter != find]
            for chosen in permutations(rest, len(letters)):
                names = [
                    "d" if m.role == "diameter" and n == "r" else n
                    for n, m in zip(letters, chosen, strict=True)
                ]
                given = dict(zip(names, chosen, strict=True)) | ({RESULT: result} if result else {})
                spare = [m for m in rest if m not in chosen]
                for task in _formula(stem, use, given, spare, find, asked):
                    if (value := exact(task.expr) or task.expr) not in seen:
                        seen.add(value)
                        yield task


def _formula(
    stem: Stem,
    use: Use,
    given: dict[str, Measurement],
    spare: list[Measurement],
    find: str,
    asked: str,
) -> Iterator[Formula]:
    values = {letter: m.expr for letter, m in given.items()}
    if use.name == "regular_perimeter" and (sides := sides_named(stem)):
        values["n"] = num(sides)
    in_radians = given["t"].unit == "rad" if "t" in given else stem.says("radian")
    name = _IN_RADIANS.get(use.name, "") if in_radians and "t" in use.letters else use.name
    lengths = {n: m.unit for n, m in given.items() if m.dimension.startswith("length")}
    if any(m.unit and n not in lengths and m.role != "angle" for n, m in given.items()):
        return
    power = 2 if find == "A" else 1 if find else _POWERS.get(asked, 1)
    wanted = [u for u in asked_units(stem)[::-1] if _dimension(u) == _powered("length", power)]
    bases = dict.fromkeys(u.partition("^")[0] for u in lengths.values() if u[-1] != "l")
    for unit in wanted[:1] or [_powered(base, power) for base in bases] or [""]:
        is_mixed = len({u.partition("^")[0] for u in (*lengths.values(), unit)}) > 1
        units = tuple(lengths.items()) if is_mixed else ()
        unit = ("rad" if in_radians else "°") if find == "t" else unit
        task = Formula(name, values, tuple(m.expr for m in spare), find, unit, units)
        if task.solution:
            yield task


def _dimension(unit: str) -> str:
    return known.dimension if (known := unit_of(unit)) else ""


def _powered(base: str, power: int) -> str:
    return f"{base}^{power}" if base and power > 1 else base


def _with_pi(stem: Stem, task: Formula) -> Formula:
    stated = given_pi(stem) if "pi" in task.known.text else None
    return replace(task, values=task.values | {"pi": stated}) if stated else task


@reader
def compound_shape(stem: Stem) -> Iterator[Proposal]:
    """An L-shape's area, perimeter or missing side. Only the key can tell which side is which."""
    if not stem.says(r'compo\w+ (?:shape|figure)|\bl"?[ -]shape|rectilinear|two rectangles'):
        return
    found = [m for m in measurements(stem) if m.size]
    sizes = [m.expr for m in sorted(found, key=lambda m: -m.size)]
    asked, unit = asked_role(stem), found[0].unit if found else ""
    if asked == "perimeter" and len(sizes) > 2:
        yield Formula("rectangle_perimeter", {"a": sizes[0], "b": sizes[1]}, (), "", unit)
    elif asked == "area" and len(sizes) == 4 and not stem.says("shaded (?:section|part)"):
        a, b, *short = sizes
        cuts = [(c, e) for x, y in (short, short[::-1]) for c in (a - x, x) for e in (b - y, y)]
        for c, e in {exact(c * e): (c, e) for c, e in cuts[::-1]}.values():
            yield Formula("l_shape_area", {"a": a, "b": b, "c": c, "e": e}, unit=_powered(unit, 2))
        pairs = dict(zip("abce", (m.expr for m in found), strict=True))
        yield Formula("two_rectangles_area", pairs, unit=_powered(unit, 2))
    elif asked not in ("area", "perimeter") and len(sizes) <= 4:
        for whole, part in combinations(dict.fromkeys(sizes), 2):
            spare = tuple(size for size in sizes if size not in (whole, part))
            yield Formula("whole_side", {RESULT: whole, "b": part}, spare, "a", unit)


@search
def shaded_rectangle(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Part of a compound shape, whose sides are given or are the difference of two that are."""
    key = sole_expr(answer)
    if key is None or not stem.says("area") or not stem.says("shaded|compo"):
        return
    sizes = list(dict.fromkeys(m.expr for m in measurements(stem) if m.size))[:6]
    sides: list[Expr] = [*sizes, *(a - b for a, b in permutations(sizes, 2))]
    valued = [(side, value) for side in sides if (value := exact(side) or 0) > 0]
    area = exact(key)
    fitting = ((a, b) for (a, x), (b, y) in combinations(valued, 2) if x * y == area)
    for a, b in islice(fitting, 1):
        yield Formula(
            "rectangle_area", {"a": a, "b": b}, tuple(s for s in sizes if s not in (a, b))
        )
