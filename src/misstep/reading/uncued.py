"""The last resort for algebra, graphs and lists: the common tasks on whatever maths a stem holds.

No word is needed, since an expression, a point or a whole list does not give the key by chance.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations

from misstep.maths import (
    Answer,
    Expr,
    Op,
    Point,
    Quantity,
    Relation,
    Var,
    beside,
    call,
    fraction,
    is_literal,
    num,
    substitute,
    unbracketed,
    variables,
)
from misstep.maths.answers import is_name
from misstep.maths.solving import unknowns
from misstep.reading.algebra import algebra, is_elementary
from misstep.reading.coordinates import MAX_POINTS, movement
from misstep.reading.displays import lists
from misstep.reading.phrases import worded
from misstep.reading.plane import plane
from misstep.reading.readers import Proposal, Reading, Trust, last_resort, search
from misstep.reading.stem import Stem, sole_expr
from misstep.reading.worded_algebra import relations_in_words
from misstep.tasks import Task, exact
from misstep.tasks.calculus import Derivative, Integral
from misstep.tasks.conics import Conic
from misstep.tasks.curve import Curve
from misstep.tasks.function import INVERSE, Function
from misstep.tasks.image import Image
from misstep.tasks.line import Line
from misstep.tasks.notation import Notation, WriteAs
from misstep.tasks.plane import ORIGIN, X, Y, pair, point
from misstep.tasks.ratio import Proportion
from misstep.tasks.rewrite import Rewrite
from misstep.tasks.segment import Segment
from misstep.tasks.sequence import Sequence
from misstep.tasks.solve import Solve
from misstep.tasks.statistic import Asks, Statistic
from misstep.tasks.substitute import Substitute
from misstep.tasks.system import System
from misstep.tasks.terms import addends, collected, terms_of, total

SHORTEST_LIST = 4
MAX_PARTS = 10
COMMON = 12
"""Whole numbers up to this size are the answer to many things."""

_FORMS: tuple[Notation, ...]
_FORMS = ("decimal", "simplest", "percentage", "mixed", "improper", "standard_form")
_STATISTICS: dict[Asks, str] = {
    "range": r"spread|differ|apart|var[iy]|gap|(?:great|high)est.*(?:least|lowest)",
    "mean": r"equal|even|same|fair|typical|balanc|level",
    "median": r"middle|halfway|centr",
    "mode": r"\bmost\b|popular|than any",
}


def _is_particular(answer: Answer) -> bool:
    """Whether a task is unlikely to give it by coincidence."""
    value = exact(expr) if (expr := sole_expr(answer)) else None
    return value is None or value.denominator > 1 or abs(value) > COMMON


def _numbers(stem: Stem) -> list[Expr]:
    """Those that stand alone."""
    return [expr for (expr,) in stem.find_exprs("#") if is_literal(expr)][:SHORTEST_LIST]


def _believed(task: Task, is_likely: object = True) -> Reading:
    return Reading(task, Trust.FITS if is_likely else Trust.GUESS)


@last_resort
def equations(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Statements in words are solved together with those in symbols."""
    if stem.says(r"\[picture") or not stem.says(r"(?<![\w'])\d*[b-z]\b"):
        return
    found = algebra(stem)
    if len(found.exprs) == 1 and not found.relations and stem.says(r"vanish|\bzero|\broots\b"):
        yield _believed(Solve(Relation((found.exprs[0], num(0)))))
    # In "when is 2x greater than 9?", the comparison is no phrase.
    for said in filter(None, (relations_in_words(worded(stem)), relations_in_words(stem))):
        relations = tuple(r for r in (*found.relations, *said) if is_elementary(*r.sides))
        letters = frozenset[str]().union(*map(unknowns, relations))
        if len(letters) == 1:
            yield _believed(Solve(said[-1]))
        elif len(letters) == len(relations) == 2 and all(r.signs == ("=",) for r in relations):
            for then in (None, *map(Var, sorted(letters))):
                yield _believed(System(relations, then))


@last_resort
def formula_given(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """One formula is rearranged, or the stem's numbers are put into it in some order."""
    found = algebra(stem)
    if len(found.relations) == 1 and isinstance(answer, Relation) and not found.values:
        letters = unknowns(relation := found.relations[0])
        if 1 < len(letters) < 8 and letters == unknowns(answer) and relation != answer:
            for letter in letters & variables(answer.sides[0]):
                if Var(letter) != relation.sides[0] and is_elementary(*relation.sides):
                    yield _believed(Solve(relation, letter), Var(letter) == answer.sides[0])
        return
    rules = [r.sides[1] for r in found.relations if r.signs == ("=",) and is_name(r.sides[0])]
    rules = [rule for rule in rules or found.exprs if not isinstance(rule, Var)]
    if len(rules) != 1 or not is_elementary(rule := rules[0]) or sole_expr(answer) is None:
        return
    names = sorted(variables(rule) - found.values.keys())
    numbers = list(dict.fromkeys(e for (e,) in stem.find_exprs("#") if is_literal(e)))[:8]
    is_likely = _is_particular(answer) or len(numbers) == len(names) == 1
    is_few = len(names) == 1 or 1 < len(names) <= len(numbers) <= min(len(names) + 1, 4)
    for values in permutations(numbers, len(names)) if is_few else ():
        given = found.values | dict(zip(names, values, strict=True))
        yield _believed(Substitute(rule, given), is_likely)
    # Or it is undone, as when a ball's height comes to nothing or to a given amount.
    is_when = stem.says(r"\bwhen\b|how long|how many|what time")
    for level in (
        (*numbers, num(0)) if len(names) == 1 and found.relations and not found.values else ()
    ):
        task = Solve(Relation((rule, level)), then=Var(names[0]))
        if task.quadratic:
            yield _believed(Solve(task.relation, asks="positive"), is_when)
        elif level in numbers:
            yield _believed(task, is_likely)


@last_resort
def function_given(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """One rule, at one number or undone."""
    match algebra(stem).relations if "=" in stem.text else []:
        case [Relation((Op("call", (Var(name), Var(letter))), rule), ("=",))]:
            rules = {name: substitute(rule, {letter: X})}
            for at in (numbers := _numbers(stem)):
                yield _believed(Function(rules, call(name, at)), len(numbers) == 1)
            if not numbers:
                yield _believed(Function(rules, call(name + INVERSE, X)))


@last_resort
def expressions(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    key = answer.sides[-1] if isinstance(answer, Relation) else sole_expr(answer)
    if key is None or not variables(key) or not (found := algebra(stem)):
        return
    exprs = [*worded(stem).phrases, *found.exprs, *(r.sides[-1] for r in found.relations)]
    if exprs and variables(expr := exprs[0]) and expr != key:
        if is_elementary(expr) and not found.relations:
            yield _believed(Rewrite(expr, "any"))
        if len(letters := variables(expr)) == 1 and len(set(exprs)) == 1:
            yield _believed(Derivative(expr, min(letters)), stem.says("rate|gradient|'|d[a-z]/"))
            yield _believed(Integral(expr, min(letters)), "C" in variables(key))


@search
def two_expressions(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """They are joined by one operation, even if a reader has tried each of them alone."""
    if (key := sole_expr(answer)) is None or not variables(key) or not (found := algebra(stem)):
        return
    amounts = [*_numbers(stem), *found.exprs]
    if len(amounts) == 2 and not found.relations and is_elementary(*amounts) and key not in amounts:
        a, b = amounts
        for whole in (beside(a, b), a + b, a - b, b - a, fraction(a, b), fraction(b, a)):
            yield _believed(Rewrite(whole))


@last_resort
def labelled_parts(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """Expressions on a diagram are added up, or two of them are equal."""
    if "[picture" not in stem.text or algebra(stem).relations or not (key := sole_expr(answer)):
        return
    pieces = [expr for (expr,) in stem.find_exprs("#") if terms_of(expr)][:MAX_PARTS]
    wanted = {*collected(terms_of(key))}
    for start, end in combinations(range(len(pieces) + 1), 2) if variables(key) else ():
        whole = total(part for piece in pieces[start:end] for part in addends(unbracketed(piece)))
        if end - start > 1 and {*collected(terms_of(whole))} == wanted:
            yield _believed(Rewrite(whole, "any"))
            return
    sides = [unbracketed(expr) for expr in pieces if not isinstance(expr, Var)]
    if len(sides) == 2 and len(letters := variables(sides[0]) & variables(sides[1])) == 1:
        for then in Var(min(letters)), sides[0]:
            yield _believed(Solve(Relation(tuple(sides)), then=then))


@last_resort
def same_value(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """The key is one of the stem's numbers, in another form."""
    key = answer.expr if isinstance(answer, Quantity) and not answer.unit else None
    if key is None or not stem.givens or not (value := exact(key)):
        return
    for given in stem.givens:
        for form in _FORMS if given.value == value and given.expr != key else ():
            written = (task := WriteAs(given.expr, form)).solution
            if written and key in (written.answer, sole_expr(written.answer)):
                yield _believed(task, len(stem.givens) == 1 or _is_particular(answer))
                return


@last_resort
def listed(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """A list's next term, rule, average or spread."""
    if stem.text.count(",") < 2 or (key := sole_expr(answer)) is None:
        return
    for found in lists(stem)[:1]:
        terms = tuple(value for expr in found.values if (value := exact(expr)) is not None)
        if len(terms) < SHORTEST_LIST:
            return
        if variables(key):
            yield _believed(Sequence("rule", terms=terms))
            return
        is_all = {given.value for given in stem.givens} <= {*terms, len(terms), 1}
        yield _believed(Sequence("term", Fraction(len(terms) + 1), terms), is_all)
        for asks, hint in _STATISTICS.items():
            if stem.says(hint):
                yield _believed(Statistic(found.values, asks, unit=found.unit), is_all)


@last_resort
def in_the_plane(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    found = plane(stem)
    if not (found.points or found.equations) or found.spare > 2:
        return
    if stem.says(r"\[picture") and not found.equations:
        yield from map(_believed, _on_a_graph(stem, found.points[:MAX_POINTS], answer))
        return
    tasks: Iterator[Task] = iter(())
    match found.points, found.equations:
        case [start], [] if isinstance(answer, Point):
            # Several moves can take a point on an axis or a diagonal to one place.
            sizes = {abs(exact(coord) or 0) for coord in start.coords} - {0}
            yield from (_believed(task, len(sizes) == 2) for task in _images(stem, start))
        case [start], [] if isinstance(answer, Relation) and len(unknowns(answer)) == 2:
            for size in filter(None, map(exact, _numbers(stem))):
                for gradient in (size, -size) if stem.says("fall|drop|down|decreas") else (size,):
                    yield _believed(Line("equation", points=(start,), gradient=gradient))
        case [start, end], []:
            tasks = _between(start, end, answer)
        case [] | [_], [equation] if found.lines:
            tasks = _of_a_line(equation, tuple(found.points), answer)
        case [], [equation] if equation.sides[0] == Y:
            tasks = (Curve(equation, asks) for asks in ("vertex", "roots", "axis", "intercept"))
        case [], [equation]:
            yield from (_believed(Conic(equation, (asks,))) for asks in ("radius", "centre"))
    is_likely = _is_particular(answer) or stem.says(r"steep|\brise|\brate\b|how (?:far|long)|axis")
    yield from (_believed(task, is_likely and not found.spare) for task in tasks)


def _images(stem: Stem, start: Point) -> Iterator[Task]:
    if move := movement(stem.question):
        yield Image(start, vector=point(*move[0]))
    elif stem.says(r"turn|spin|spun"):
        yield from (Image(start, turn=turn) for turn in (90, -90, 180))
    elif stem.says(r"mirror|fold|symmetr|image"):
        yield from (Image(start, Relation((axis, num(0)))) for axis in (X, Y))


def _on_a_graph(stem: Stem, points: list[Point], answer: Answer) -> Iterator[Task]:
    """A point that the pictured ones fix, or a value that is read from the line through them."""
    if isinstance(answer, Point) and answer not in points:
        yield from (Segment("midpoint", *ends) for ends in combinations(points, 2))
        for a, b, c in permutations(points) if len(points) == 3 else ():
            (x1, y1), (x2, y2) = pair(b), pair(c)
            yield Image(a, vector=point(x2 - x1, y2 - y1))
    elif len(points) > 1 and sole_expr(answer) and stem.says("graph") and _is_particular(answer):
        sizes = [given.value for given in stem.givens if not given.pictured]
        x, y = pair(points[-1])
        for at in sizes[:3] if x and y and ORIGIN in points else ():
            yield from (Proportion(*ends, at, setting="rate") for ends in ((x, y), (y, x)))
        line = Line("equation", points=tuple(points)).solution
        for at in sizes[:3] if line and ORIGIN not in points else ():
            if line and isinstance(line.answer, Relation):
                yield from (Curve(line.answer, asks, num(at)) for asks in ("y", "x"))


def _between(start: Point, end: Point, answer: Answer) -> Iterator[Task]:
    if isinstance(answer, Point):
        yield Segment("midpoint", start, end)
    elif isinstance(answer, Relation) and len(unknowns(answer)) == 2:
        yield Line("equation", points=(start, end))
    else:
        yield from (Segment("distance", start, end), Line("gradient", points=(start, end)))


def _of_a_line(equation: Relation, points: tuple[Point, ...], answer: Answer) -> Iterator[Task]:
    if isinstance(answer, Point):
        yield from (Line(asks, equation, form="point") for asks in ("intercept", "root"))
    elif points:
        for related in ("parallel", "perpendicular"):
            yield Line("equation", equation, points, related=related)
    else:
        yield from (Line("gradient", equation, related=to) for to in ("", "perpendicular"))
        yield Line("intercept", equation)
