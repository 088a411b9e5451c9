"""Lengths, areas and volumes: find the shape, and fill its formula from labelled measurements."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations
from typing import TypeAlias

from misstep.maths import Answer, approximate, num, round_figures, variables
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
from misstep.reading.readers import Proposal, Reading, Trust, cued_search, reader, sure
from misstep.reading.shape_formulae import USES, Use, shapes_in, sides_named
from misstep.reading.stem import Stem, dimension_of, sole_expr, sole_unit
from misstep.reading.trials import (
    Size,
    Target,
    as_formula,
    gaps,
    halves,
    sizes_in,
    steps_in,
    target,
    tried,
)
from misstep.tasks import Formula, exact
from misstep.tasks.calculation import is_tidy
from misstep.tasks.compound import Compound
from misstep.tasks.formula import RESULT
from misstep.tasks.rewrite import Rewrite

_CUE = re.compile(
    r"area|perimeter|volume|capacity|circumf|radius|diameter|diagonal|\barc\b|cubic|"
    r"fenc|square [fmiyc]|around|lit(?:re|er)s"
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
Piece: TypeAlias = tuple[str, float, frozenset[float]]
"""Part of a compound shape: its formula, its size, and which of the stem's numbers it uses."""

_CUT_OUT = r"\bcut (?:out|from)|remov|\bhole|border|\bpath|frame|inside|remain|hollow|\bring"
_COMPOUND = (
    r'compo|\b[lthu]"?[ -]shape|rectilinear|made (?:up )?(?:of|from|with)|\bjoin|shaded|'
    rf"on top|attached|\btwo rectang|{_CUT_OUT}"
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
    return (found for found in _measured(stem) if not _open_unit(stem, found))


@cued_search
def in_mixed_units(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Where the lengths' units differ and none is asked for, the key shows which to work in."""
    is_mixed = len({given.unit for given in stem.givens} - {""}) > 1
    for found in _measured(stem) if is_mixed and sole_expr(answer) else ():
        if (unit := _open_unit(stem, found)) and sole_unit(answer) in ("", unit):
            yield found if isinstance(found, Reading) else sure(found, False)


def _open_unit(stem: Stem, found: Proposal) -> str:
    """Its unit, if that is only one of several that the answer might have."""
    task = found.task if isinstance(found, Reading) else found
    return task.unit if isinstance(task, Formula) and task.units and not asked_units(stem) else ""


def _measured(stem: Stem) -> Iterator[Proposal]:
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
    if shapes == ["polygon"]:
        uses = [use for use in uses if len(use.letters) == sides_named(stem)]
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
    wanted = [u for u in asked_units(stem)[::-1] if dimension_of(u) == _powered("length", power)]
    bases = dict.fromkeys(u.partition("^")[0] for u in lengths.values() if u[-1] != "l")
    for unit in wanted[:1] or [_powered(base, power) for base in bases] or [""]:
        is_mixed = len({u.partition("^")[0] for u in (*lengths.values(), unit)}) > 1
        units = tuple(lengths.items()) if is_mixed else ()
        unit = ("rad" if in_radians else "°") if find == "t" else unit
        task = Formula(name, values, tuple(m.expr for m in spare), find, unit, units)
        if task.solution:
            yield task


def _powered(base: str, power: int) -> str:
    return f"{base}^{power}" if base and power > 1 else base


def _with_pi(stem: Stem, task: Formula) -> Formula:
    stated = given_pi(stem) if "pi" in task.known.text else None
    return replace(task, values=task.values | {"pi": stated}) if stated else task


@cued_search
def compound_shape(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Two of the shapes named, added or subtracted. A side may be the gap between two others."""
    asked = asked_role(stem) if stem.says(_COMPOUND) else ""
    given, key = sizes_in(stem)[0], target(stem, answer)
    if asked not in ("area", "volume") or not key or not 1 <= len(given) <= 6:
        return
    shapes = {*shapes_in(stem), "rectangle" if asked == "area" else "cuboid"}
    pieces: dict[Piece, tuple[int, dict[str, Size]]] = {}
    for use in (
        u for u in USES if asked in u.gives and shapes & {*u.shapes} and "t" not in u.letters
    ):
        pool = given + (gaps(given) if len(use.letters) < 3 or len(given) < 6 else [])
        pools = {n: given + halves(given) if n == "r" else pool for n in use.letters}
        for value, filling in tried(use.name, pools):
            used = frozenset[float]().union(*(size.uses for size in filling.values()))
            pieces.setdefault((use.name, value, used), (steps_in(filling.values()), filling))
    is_simple = stem.says("shaded (?:sec|part|rect)") and any(key.is_met(p[1]) for p in pieces)
    if is_simple or stem.says("half squares"):
        return
    hits, lengths = [], {size.value for size in given}
    for first, second in _pairs(list(pieces), key):
        removes, steps = first[1] > key.value, pieces[first][0] + pieces[second][0]
        is_named = len(shapes) == 1 or {first[0], second[0]} != {"rectangle_area"}
        is_whole = max(lengths) in first[2] and (not pieces[first][0] or "circle" in first[0])
        if is_whole or not (removes or stem.says(_CUT_OUT)):
            unused = len(lengths - first[2] - second[2])
            steps = steps or 2 * bool(stem.says("(?:total|overall|full) (?:height|width|length)"))
            hits.append(((unused, not is_named, steps), removes, first, second))
    # An L-shape is both a sum and a difference, and each has its own mistakes.
    best = sorted({hit[1]: hit for hit in sorted(hits, key=lambda hit: hit[0])[::-1]}.values())
    for (unused, *_), removes, *pair in best[: 2 if len(shapes) == 1 else 1]:
        one, other = (as_formula(piece[0], pieces[piece][1]) for piece in pair)
        if unused <= max(len(given) - 4, 0):
            yield Reading(Compound(one, other, removes), Trust.GUESS if unused else Trust.FITS)


def _pairs(pieces: list[Piece], key: Target) -> Iterator[tuple[Piece, Piece]]:
    """Those whose sum or difference is the key, the larger first."""
    pieces.sort(key=lambda piece: piece[1])
    values, slack = [piece[1] for piece in pieces], key.slack + 1e-9
    for first in pieces:
        gap, sign = abs(key.value - first[1]), 1 if key.value > first[1] else -1
        for second in pieces[bisect(values, gap - slack) : bisect(values, gap + slack)]:
            if first[1] >= second[1] and key.is_met(first[1] + sign * second[1]):
                yield first, second
