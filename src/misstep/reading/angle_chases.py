"""An angle that follows from one or two facts, where only the key can tell which they are."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from misstep.maths import Answer, Expr, Var, num
from misstep.reading.angles import angles_in
from misstep.reading.readers import Proposal, cued_search
from misstep.reading.stem import Stem, sole_unit
from misstep.reading.trials import Size, target
from misstep.tasks import exact
from misstep.tasks.angles import FACTS, Angles, Fact
from misstep.tasks.shape_facts import POLYGONS

MAX_ANGLES = 5

# What suggests each fact, and the angles that it may link: x is wanted, and a, b and c are known.
_LINKS: dict[Fact, tuple[str, str]] = {
    "centre": (r"circle.*centre|centre.*circle|inscribed angle|subtend", "axx xaa"),
    "cyclic": (r"cyclic|quadrilateral.*circle|circle.*quadrilateral", "xa"),
    "cointerior": (r"parallel|rhombus|trapez", "xa"),
    "isosceles": (r"isosceles|equal|dash|radi|centre|rhombus", "xxa xaa"),
    "triangle": (r"triang|tangent|diameter|semicirc", "xab"),
    "exterior": (r"triang", "xab axb"),
    "quadrilateral": (r"quadril|kite|trapez|arrowhead|tangent|four.sided", "xabc xxab xaab"),
    "complementary": (r"right.angle|rectang|perpendicular|tangent|corner", "xa xab xxa"),
    "line": (r"line|extend|exterior|cross|parallel|diagram|diagonal", "xa xab xabc xxa xaa"),
    "point": (r"point|turn|reflex|join|gap|tessell|meet|share", "xa xab xabc xxa xaa xaab"),
    "equal": (
        r"parallel|cross|intersect|opposite|rhombus|circle|isosceles|congruent|similar",
        "xa",
    ),
    "parts": (r"part|split|angle [a-z]{3}\b|∠|combined|adjacent|protractor|parallel", "xab axb"),
}
_ANYWHERE: tuple[Fact, ...] = ("line", "point", "equal")


def _implied(stem: Stem) -> list[Size]:
    """The angles of the regular shapes that it names, and a right angle that a theorem gives."""
    is_regular = stem.says(r"\bregular|equilateral|\bsquare\b")
    sides = {n for name, n in POLYGONS.items() if is_regular and stem.says(rf"\b{name}")}
    sides -= {3} if not stem.says("equilateral") else set()
    sides |= {4} if stem.says(r"tangent|diameter|semicirc|rectang|perpendicular") else set()
    return [Size.of(num(180 - Fraction(360, n))) for n in sorted(sides)]


def _steps(
    facts: list[Fact], known: list[Size]
) -> Iterator[tuple[float, Fact, str, tuple[Size, ...]]]:
    """Each angle that one fact gives, with how it does."""
    for fact in facts:
        total = FACTS[fact][0]
        for slots in _LINKS[fact][1].split():
            signs = [1 if total or not at else -1 for at in range(len(slots))]
            weight = {
                n: sum(s for s, m in zip(signs, slots, strict=True) if m == n) for n in "xabc"
            }
            for chosen in permutations(known, len(set(slots)) - 1):
                taken = sum(weight[n] * size.value for n, size in zip("abc", chosen, strict=False))
                if (value := (total - taken) / weight["x"]) > 0:
                    yield value, fact, slots, chosen


def _task(fact: Fact, slots: str, chosen: tuple[Size, ...], spare: tuple[Expr, ...] = ()) -> Angles:
    return Angles(
        fact, tuple(Var(n) if n == "x" else chosen["abc".index(n)].expr for n in slots), spare
    )


@cued_search
def angle_chase(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    if (
        not stem.says(r"\bangle|∠")
        or sole_unit(answer) not in ("", "°")
        or stem.says(r"\b(?:pie|sin|cos|tan)\b")
    ):
        return
    given = [
        Size.of(angle) for angle in dict.fromkeys(angles_in(stem)) if 9 < (exact(angle) or 0) != 180
    ]
    known = list(dict.fromkeys(given + _implied(stem)))
    if (
        not (key := target(stem, answer))
        or not 0 < len(known) <= MAX_ANGLES
        or [s.value for s in known] == [90]
    ):
        return
    facts = [fact for fact, (cue, _) in _LINKS.items() if re.search(cue, stem.wording)]
    facts += [fact for fact in _ANYWHERE if fact not in facts and len(facts) < 2]
    steps = list(_steps(facts, known))

    def spare(chosen: tuple[Size, ...]) -> tuple[Expr, ...]:
        return tuple(s.expr for s in given if not any(s.value in c.uses for c in chosen))

    if not any(key.is_met(step[0]) for step in steps) and len(known) < 4:
        firsts = {value: (fact, slots, chosen) for value, fact, slots, chosen in steps[::-1]}
        for fact, slots, chosen in list(firsts.values())[::-1]:
            if (first := _task(fact, slots, chosen).expr) and fact != "equal":
                found = Size.of(first, *chosen)
                steps += (step for step in _steps(facts, [found, *known]) if found in step[3])
    hits = [step[1:] for step in steps if key.is_met(step[0])]
    if hits:
        fact, slots, chosen = min(hits, key=lambda hit: len(spare(hit[2])))
        task = _task(fact, slots, chosen, spare(chosen))
        yield key.reading(task, (step[0] for step in steps), len(task.spare))
