"""Angle facts, the angles of polygons, turns and bearings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add

from misstep.maths import Expr, MathsError, Relation, Var, evaluate, fraction, num, parse, variables
from misstep.reading import plainness
from misstep.reading.measurements import NUMBER, value_in
from misstep.reading.plainness import asks_directly
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.shape_formulae import sides_named
from misstep.reading.stem import Stem
from misstep.tasks import Formula, exact
from misstep.tasks.angles import INITIALS, POINTS, Angles, Facing, Fact, Turn
from misstep.tasks.formula import RESULT
from misstep.tasks.solve import Solve

_CUE = re.compile(r"\bangle|∠|supplement|complement|transversal|corner.*°")
_TERM = r"(?:\d*[a-z]|\d+(?:\.\d+)?)"
_ANGLE = re.compile(
    r"(?P<right>\b(?:a|one) right[ -]angle\b(?! triang)|right[ -](?:angled )?triangle)|"
    rf"(?<![\w.^/'])\(?(?P<size>{_TERM}(?: [-+] {_TERM})*)\)?(?P<sign> ?°| degrees?)?"
    r"(?![\w°]|\.\d)|(?<=')(?P<quoted>\d+|[a-z])(?=')"
)
_COUNTS = re.compile(
    r"[ -]?(?:[cm]?m\b|side|angle|line|equal|unequal|inter|part|decimal|sig|[a-z]+s\b(?<! is))"
)
_FACTS: dict[Fact, str] = {
    "complementary": (
        r"complement|(?:make|form)s? (?:up )?a right angle|right angle (?:is )?(?:split|"
        r"divided)"
    ),
    "supplementary": r"supplement",
    "cointerior": r"co-?interior|same[ -]side interior|consecutive interior|allied",
    "equal": r"vertical(?:ly opposite)? angle|vertically opposite|corresponding|alternate",
    "line": (
        r"(?:on|along|form|make)s? a straight (?:line|angle)|linear pair|"
        r"straight line (?:is )?split"
    ),
    "point": r"(?:a?round|at|about) (?:a|one|the same) point|(?:full|whole|complete) turn",
    "exterior": r"exterior angle",
    "isosceles": r"isosceles(?! trap)|triangle\b.*(?:\b[a-z]{2} [=≅] [a-z]{2}\b|two equal sides)",
    "triangle": r"triangle|triangular|(?:three|3)[ -]sided",
    "quadrilateral": r"quadrilateral|kite|trapezium|(?:four|4)[ -]sided",
}
_COUNT = {"triangle": 3, "quadrilateral": 4, "complementary": 2, "supplementary": 2}
_COUNT |= {"cointerior": 2, "equal": 2}
_FURTHER = re.compile(
    r"twice|times|\bthan\b|half|ratio|bisect|greatest|least|greater|smaller|differ|"
    r"\bsum of|further|"
    r"\bsides?\b(?! interior)|hypotenuse|\d ?[cm]?m\b|height|what (?:type|kind)|"
    r"radian|\bsin|\bcos|\btan|length|area|\bother two|reflex|congruent|similar|equal\b|each|joined"
)
_TOPIC = (
    r"angle|other|third|fourth|last|remaining|unknown|degree|base|vertex|apex|one|"
    r"complement|supplement"
)
_COUNTED = (
    rf"(?:two|three|four|five) (?:\w+ ){{0,2}}(?:angles|lines)|linear pair|{plainness.ALGEBRA}"
)
_REMOTE = r"(?:opposite|remote) interior angles (?:are|measure|of) \d"
_WANTS_EXTERIOR = r"angle ([a-z])\?.*exterior angle,? \1\b|(?:is|find|of) the exterior angle[.?]"
_X = Var("x")


def angles_in(stem: Stem) -> list[Expr]:
    """Every angle that is given, as a number or in letters. A lone letter is listed once."""
    found: list[Expr] = []
    text = stem.wording
    for match in _ANGLE.finditer(text):
        size = match["size"] or match["quoted"] or "90"
        is_article = size == "a" and not re.match(r"[,?.°\]]| and\b", text[match.start() + 1 :])
        if (
            not match["sign"]
            and not match["right"]
            and (is_article or (size.isdigit() and _COUNTS.match(text, match.end())))
        ):
            continue
        with suppress(MathsError):
            angle = parse(size)
            if not (isinstance(angle, Var) and (angle in found or size in "si")) and not (
                match["right"] and angle in found
            ):
                found.append(angle)
    return found if len(found) <= 8 else []


@reader
def missing_angle(stem: Stem) -> Iterator[Proposal]:
    """One fact about angles, where the words name just one, and otherwise any that fits."""
    if not _CUE.search(stem.wording) or stem.says(
        r"\b(?:sin|cos|tan)|radian|π|pie chart|sector|protractor|area|volume|perimeter|circle|"
        r"%|probab"
    ):
        return
    angles = angles_in(stem)
    if stem.says(_FACTS["complementary"]):
        angles = [angle for angle in angles if angle != num(90)]
    known = tuple(angle for angle in angles if not variables(angle))
    named = [fact for fact, pattern in _FACTS.items() if stem.says(pattern)]
    named = [
        fact for fact in named if fact != "triangle" or not {"isosceles", "exterior"} & {*named}
    ]
    if not known and len(named) == 1 and stem.says(r"\bsum\b|add(?:s|ed)? (?:up|to)|total"):
        if stem.says(r"\bexterior"):
            return
        yield sure(Angles(named[0], (), asks="total"), asks_directly(stem) and not stem.says(r"\d"))
    lettered = [angle for angle in angles if variables(angle)]
    if len(named) == 1 and lettered and stem.says(r"equation|statement|\btrue\b|relationship"):
        yield Angles(named[0], tuple(angles), asks="equation")
    if not known and len(lettered) < 2:
        return
    is_algebra = any(not isinstance(angle, Var) for angle in lettered)
    is_plain = (
        len(named) == 1
        and plainness.is_plain(stem, _TOPIC, _COUNTED)
        and not _FURTHER.search(stem.wording)
    )
    if is_algebra:
        yield from _in_letters(stem, named, angles, is_plain)
    else:
        yield from _in_numbers(
            stem, named, known, is_plain and len(lettered) <= 1 + ("[" not in stem.wording) * 2
        )


def _in_letters(
    stem: Stem, named: list[Fact], angles: list[Expr], is_plain: bool
) -> Iterator[Proposal]:
    """The letter that is asked for may or may not also be one of the angles."""
    facts = named or ["line", "point", "equal"]
    without = [angle for angle in angles if not isinstance(angle, Var)]
    for fact in facts:
        fact = "triangle" if fact == "isosceles" else fact
        for chosen in dict.fromkeys((tuple(angles), tuple(without))):
            if len(chosen) == _COUNT.get(fact, len(chosen)):
                is_sure = (
                    is_plain
                    and (fact in _COUNT or stem.says(rf"into {len(chosen)} "))
                    and stem.says(r"(?:value of|size of angle|find|solve for) [a-z]\b[.?]")
                )
                yield sure(task := Angles(fact, chosen), is_sure)
                if named and not is_sure and stem.says(r"(?:find|what is)[^.]*(?:angle|∠)"):
                    yield from _each_angle(task)


def _each_angle(task: Angles) -> Iterator[Solve]:
    """An angle's size is found by solving for its letter and putting that back."""
    first, *others = task.angles
    if others and len(frozenset[str]().union(*map(variables, task.angles))) == 1:
        whole = reduce(add, task.angles if task.total else others)
        equation = Relation((whole, num(task.total)) if task.total else (first, whole))
        lettered = (a for a in task.angles if variables(a) and not isinstance(a, Var))
        yield from (Solve(equation, then=angle) for angle in lettered)


def _in_numbers(
    stem: Stem, named: list[Fact], known: tuple[Expr, ...], is_plain: bool
) -> Iterator[Proposal]:
    sides = sides_named(stem)
    if len(known) > 1 and stem.says("exterior angles"):
        yield Angles("exteriors", (_X, *known))
    if sides and sides > 4 and len(known) == sides - 1:
        yield sure(
            Angles("polygon", (_X, *known)),
            not named and asks_directly(stem) and not stem.says("exterior"),
        )
    for fact in named:
        if fact == "isosceles" and len(known) == 1:
            yield from _isosceles(stem, known[0], is_plain)
        elif fact == "exterior" and len(known) == 2 and stem.says(_REMOTE):
            yield sure(
                Angles(fact, (_X, *known)), asks_directly(stem) and stem.says(_WANTS_EXTERIOR)
            )
        elif fact not in ("isosceles", "exterior") and len(known) + 1 == _COUNT.get(
            fact, len(known) + 1
        ):
            counted = stem.says(r"\b(two|three|four|five|[2-5]) (?:\w+ )?(?:angles|parts)")
            is_all = fact in _COUNT or (counted and value_in(counted[1]) == num(len(known) + 1))
            is_pictured = fact in ("equal", "cointerior") and "[" in stem.wording
            yield sure(Angles(fact, (_X, *known)), is_plain and is_all and not is_pictured)


def _isosceles(stem: Stem, angle: Expr, is_plain: bool) -> Iterator[Proposal]:
    """The given angle is at the apex or on the base, and the words may say which."""
    given = re.split(r"[.?] |\bwhat\b|\bfind\b", stem.wording)
    clause = next((part for part in given if re.search(r"\d", part)), "")
    is_apex = bool(re.search("vertex|apex|top angle", clause)) or (exact(angle) or 0) >= 90
    is_base = "base" in clause
    is_sure = is_plain and is_apex != is_base and "[" not in stem.wording
    if not (is_sure and is_base):
        yield sure(Angles("isosceles", (_X, _X, angle)), is_sure and stem.says("base angle"))
    if not (is_sure and is_apex):
        yield sure(
            Angles("isosceles", (_X, angle, angle)), is_sure and stem.says("vertex|apex|top angle")
        )


@reader
def polygon_angle(stem: Stem) -> Iterator[Proposal]:
    """A polygon's angles from its number of sides, or the other way round."""
    if not stem.says(r"\bangle") or not stem.says(r"gon|sided|\bsides\b|quadrilateral|equilateral"):
        return
    sizes = re.findall(rf"({NUMBER}) ?(?:°|degrees)", stem.wording)
    is_sum, is_exterior = (
        stem.says(r"\bsum\b|add(?:s|ed)? (?:up|to)|total"),
        stem.says(r"exterior|external|\bturns?\b"),
    )
    is_regular = stem.says(r"\bregular|equilateral")
    name = (
        ("exterior_sum" if is_sum else "exterior_angle")
        if is_exterior
        else "angle_sum"
        if is_sum
        else "interior_angle"
    )
    is_plain = (
        plainness.is_plain(stem, "angle|sum|add|all|side|each|one|[ie][nx]teri|polygon|degree")
        and (is_sum or is_regular)
        and not stem.says(r"joined|times|\bthan\b|centre|diagonal")
    )
    is_plain = is_plain and not (is_exterior and stem.says("interior|internal"))
    if not sizes and (sides := sides_named(stem)):
        is_named = bool(stem.says(r"(?:in|ex)ter(?:ior|nal)|each angle|the angles"))
        is_named = is_named and not stem.says(r"\bturns?\b")
        yield sure(Formula(name, {"n": num(sides)}, unit="°"), is_plain and is_named)
    elif len(sizes) == 1 and stem.says(r"(?:many|number of) sides"):
        yield sure(Formula(name, {RESULT: value_in(sizes[0])}, find="n"), is_plain)


_POINT = re.compile(r"\b(?:(north|south)(?:[ -]?(east|west))?|(east|west))\b")
_LETTERS = re.compile(r"\b(?:fac(?:ing|es)|point(?:ing|s)|from|to|is|of) ([NS][EW]?|[EW])\b")
_FACING = "way|direction|compass|fac|now|end|turn"
_TURNS = re.compile(
    rf"(?:(?P<count>{NUMBER}|one|two|three|four)[ -])?(?P<part>half|quarter|"
    r"third)?s?(?:[ -]?of)?(?: ?an?)?"
    r"(?: ?(?:full|whole|complete))?[ -](?:turn|rotation|revolution|circle)s?\b"
)


def _bearings(stem: Stem) -> list[int]:
    """Those of the compass points that it names."""
    spelled = ["-".join(filter(None, match)) for match in _POINT.findall(stem.question)]
    eighths = [*map(POINTS.index, spelled)] or [*map(INITIALS.index, _LETTERS.findall(stem.text))]
    return [45 * eighth for eighth in eighths]


def _part_of_a_turn(match: re.Match[str]) -> Expr:
    amount, parts = value_in(match["count"] or "1"), {"half": 2, "third": 3, "quarter": 4}
    return fraction(amount, parts[match["part"]]) if match["part"] else amount


@reader
def facing(stem: Stem) -> Iterator[Proposal]:
    if not stem.says(r"wh(?:ich|at) (?:compass )?(?:way|direction|point)|where\b.*fac"):
        return
    sizes = [int(n) for n in re.findall(r"(?<![\d.])(\d{1,3}) ?(?:°|degrees)", stem.question)]
    turns = (m for m in _TURNS.finditer(stem.question) if m["count"] or m["part"])
    sizes += [int(360 * evaluate(_part_of_a_turn(match))) for match in turns]
    right = re.findall(r"(\d|one|two|three|\ba) right[ -]angle", stem.question)
    sizes += [90 * int(evaluate(value_in(count.replace("a", "1")))) for count in right]
    ways = re.findall(r"(anti)?clockwise|(left)|right(?![ -]angle)", stem.question)
    signs = [-1 if any(way) else 1 for way in ways] or [1] * (sizes == [180])
    if len(start := _bearings(stem)) == 1 and 0 < len(sizes) == len(signs):
        by = sum(sign * size for sign, size in zip(signs, sizes, strict=True))
        is_forward = stem.says(r"^[^.?]*fac(?:es|ing) [^?]*(?:turn|rotat)[^?]*\. [^.]*\bfac")
        is_sure = is_forward and not stem.says(r"start|before|first|was|times|after| and a ")
        task = Facing(start[0], by, not _POINT.search(stem.question))
        yield sure(task, is_sure and plainness.is_plain(stem, _FACING, _TURNS.pattern))


@reader
def turn(stem: Stem) -> Iterator[Proposal]:
    """A fraction of a turn, a turn between compass points, or a bearing."""
    if not stem.says("bearing|degrees|angle") or not stem.says(
        "turn|bearing|rotation|revolution|of a circle"
    ):
        return
    bearings, is_plain = [*map(Fraction, _bearings(stem))], asks_directly(stem)
    sizes = re.findall(rf"({NUMBER}) ?(?:°|degrees)", stem.wording)
    if len(bearings) == 2 and not sizes:
        task = Turn(bearings[0], bearings[1], clockwise=not stem.says("anticlockwise"))
        yield sure(task, is_plain and stem.says("clockwise") and stem.says(r"from .* to |until"))
    elif stem.says("bearing"):
        if len(bearings) == 1 and not stem.says(r"\d(?![ -](?:fig|dig))"):
            yield sure(Turn(Fraction(0), bearings[0]), is_plain and not stem.says(" from "))
        elif len(sizes) == 1:
            ends = re.findall(r"bearing of (\w+) from (\w+)", stem.wording)
            is_back = len(ends) == 2 and ends[0] == ends[1][::-1]
            yield sure(
                Turn(Fraction(0), exact(value_in(sizes[0])) or Fraction(0), back=True),
                is_plain and is_back,
            )
            for point, way in product((360, 180, 90, 270), (-1, 1)) if not is_back else ():
                yield Turn(Fraction(0), (point + way * evaluate(value_in(sizes[0]))) % 360)
    elif not sizes and (
        match := next((m for m in _TURNS.finditer(stem.question) if m["count"] or m["part"]), None)
    ):
        is_sure = (
            is_plain
            and stem.says("degrees")
            and len(stem.numbers) <= 1
            and " and " not in stem.question
        )
        yield sure(Formula("turn", {"f": _part_of_a_turn(match)}, unit="°"), is_sure)


@reader
def protractor(stem: Stem) -> Iterator[Proposal]:
    """An arm that is halfway between two marks, on either scale."""
    for pair in (
        re.findall(r"between (\d{1,3})(?:/\d+)? and (\d{1,3})", stem.wording)
        if stem.says("protractor")
        else ()
    ):
        yield Turn(Fraction(0), Fraction(sum(map(int, pair)), 2), measured=True)
