"""Substitute, solve, rearrange, and take one step of solving."""

from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import Expr, Point, Relation, Var, num, variables
from misstep.maths.solving import unknowns
from misstep.reading import Proposal, Stem, reader, sure
from misstep.reading.algebra import INTO_THE_FORMULA, SUBJECT, Algebra, algebra, is_elementary
from misstep.reading.plane import plane
from misstep.tasks.express import Express
from misstep.tasks.line import Line
from misstep.tasks.next_line import NextLine
from misstep.tasks.solve import Asks, Solve
from misstep.tasks.substitute import Substitute, filled_in
from misstep.tasks.system import Parameter, System

_SOLVE = (
    r"\bsolv|\bsolutions?\b|\broots?\b|satisf|values? (?:of|for)|\bfind [a-z]\b|what is [a-z]\b|"
    r"calculate [a-z]\b|\b[a-z] (?:equals?|is equal|=)|interval notation|such that|"
    r"makes? (?:\w+ ){1,3}true"
)
_NAMED = (
    r"(?:solve[^.?]{0,60}? for|values? of|find|what is|what does|calculate|work out|determine|"
    r"express(?:es)?|gives?|isolate) (?:the [a-z ]{3,20}?,? )?@"
)
_GRAPHED = r"(?:us\w+|from|according to) (?:the|this|these) graph|graphically"
_ONE_OF = r"(?:\w+ ){0,3}(?:integer|whole number|solution|root|value)s?"
_PICKS: tuple[tuple[str, Asks], ...] = (
    (r"(?:how many|number of) (?:\w+ ){0,3}(?:solutions|roots|integers|values|numbers)", "count"),
    (r"sum of (?:\w+ ){0,4}(?:solutions|roots|values)", "sum"),
    (r"product of (?:\w+ ){0,4}(?:solutions|roots|values)", "product"),
    (rf"(?:greatest|greater|maximum|highest) {_ONE_OF}", "greatest"),
    (rf"(?:least|smaller|lesser|minimum|lowest) {_ONE_OF}", "least"),
    (r"positive (?:solution|root|value)|[a-z] is positive", "positive"),
    (r"negative (?:solution|root|value)|[a-z] is negative", "negative"),
    (r"integers|(?:integer|whole number) (?:values|solutions)|whole numbers|"
     r"(?:integer|whole number).*(?:list|\ball\b|values)", "integers"),
    (r"\b(?:a|one) (?:possible )?(?:solution|root|value)|one of the|could be", "one"),
)  # fmt: skip
_COUNTS = {
    "none": r"no (?:real )?solution",
    "endless": r"infinite|true for all",
    "one": r"(?:exactly|only) one|(?:equal|repeated|double) roots?",
}


def _asked(found: Algebra, letters: frozenset[str]) -> Expr | None:
    """The expression or the letter whose value is wanted."""
    exprs = [expr for expr in found.exprs if variables(expr) <= letters]
    if exprs:
        return exprs[-1]
    name = found.letter_after(_NAMED, letters)
    return Var(name) if name else None


@reader
def substitution(stem: Stem) -> Iterator[Proposal]:
    found = algebra(stem)
    given = {
        r.sides[0].name: r.sides[1]
        for r in found.relations
        if isinstance(r.sides[0], Var) and r.signs == ("=",)
    }
    if not found.values and not (given and found.exprs):
        return
    is_plain = found.is_plain("area|perimeter|volume|length|replaces?|how (?:many|much|far|long)")
    for expr in found.exprs:
        if variables(expr) <= found.values.keys():
            is_all = len(found.exprs) == 1 and not found.relations and is_elementary(expr)
            is_asked = stem.says(r"value|calculate|what is|find|substitut|=\W*$|equal")
            yield sure(Substitute(expr, found.values), is_plain and is_all and is_asked)
        elif variables(expr) & (values := given | found.values).keys() and is_elementary(expr):
            yield Substitute(expr, values)
    for relation in found.relations if found.values else ():
        left = unknowns(relation) - found.values.keys()
        if len(left) != 1 or len(unknowns(relation)) == 1 or relation.signs != ("=",):
            continue
        asked = _asked(found, left)
        is_all = len(found.relations) == 1 and asked is not None and is_elementary(*relation.sides)
        if Var(min(left)) == relation.sides[0] and not variables(relation.sides[1]) & left:
            task = Substitute(relation.sides[1], found.values)
            yield sure(task, is_plain and is_all and not found.exprs)
        else:
            sides = tuple(filled_in(side, found.values) for side in relation.sides)
            solve = Solve(Relation(sides), then=None if isinstance(asked, Var) else asked)
            yield sure(solve, is_plain and is_all and not solve.quadratic)


@reader
def equation(stem: Stem) -> Iterator[Proposal]:
    if not (found := algebra(stem)) or stem.says(f"{INTO_THE_FORMULA}|frequency"):
        return
    relations = [r for r in found.relations if is_elementary(*r.sides) and "?" not in unknowns(r)]
    if not found.relations and len(found.values) == 1 and stem.says("^solve"):
        relations = [Relation((Var(name), value)) for name, value in found.values.items()]
    words, asks = next(((w, asks) for w, asks in _PICKS if stem.says(w)), ("$^", "all"))
    intervals = "interval" in stem.wording
    singles = [r for r in relations if len(unknowns(r)) == 1]
    signs = [r for r in singles if isinstance(r.sides[0], Var) and r.sides[1:] == (num(0),)]
    if len(singles) == 2 and len(signs) == 1 and any(r.signs == ("=",) for r in singles):
        singles.remove(signs[0])
        asks = "positive" if signs[0].signs[0] in ">≥" else "negative"
        relations = singles
    is_plain = found.is_plain(
        words, r"(?<=makes )(?:\w+ ){1,3}true", "graph", "complex"
    ) and stem.says(_SOLVE)
    if len(singles) == 2 and all("=" not in r.signs for r in singles):
        is_or = next(stem.find("#,? or #"), None)
        both = Solve(
            singles[0],
            asks=asks,
            also=singles[1],
            joiner="or" if is_or else "and",
            intervals=intervals,
        )
        yield sure(
            both,
            is_plain
            and next(stem.find("#,? (?:or|and) #"), None)
            and unknowns(singles[0]) == unknowns(singles[1]),
        )
    for relation in singles[:3]:
        is_equation = relation.signs == ("=",)
        then = next((e for e in found.exprs[::-1] if variables(e) == unknowns(relation)), None)
        picks: Asks = "all" if asks == ("integers" if is_equation else "one") else asks
        task = Solve(relation, then=then if is_equation else None, asks=picks, intervals=intervals)
        task = replace(task, graphed=bool(stem.says(_GRAPHED)))
        is_all = (
            len(relations) <= 1
            and len(found.relations) <= 1 + len(signs)
            and len(found.exprs) == (task.then is not None)
        )
        is_all = is_all and (not found.values or not found.relations) and picks == asks
        is_whole = is_equation or asks == "all" or stem.says("integer|whole")
        is_real = (
            not task.quadratic
            or task.quadratic.discriminant >= 0
            or not stem.says("complex|imaginary")
        )
        is_asked = is_equation or stem.says(r"\bsolv|solution (?:to|of|set)|interval|integer|whole")
        yield sure(task, is_plain and is_all and is_whole and is_real and is_asked)
        if then is not None:
            yield Solve(relation)
        if task.quadratic and is_equation and asks == "all":
            yield Solve(relation, then=then, asks="positive")
            yield Solve(relation, asks="one")


@reader
def rearrangement(stem: Stem) -> Iterator[Proposal]:
    found = algebra(stem)
    if (
        not found.relations
        or found.values
        or not stem.says(r"subject|rearrang|solv|in terms of|isolat|express|equivalent|form y =")
    ):
        return
    for relation in found.relations[:2]:
        letters = unknowns(relation)
        if 1 < len(letters) < 8 and len(relation.signs) == 1 and is_elementary(*relation.sides):
            named = "y" if stem.says("form y =") else found.letter_after(SUBJECT, letters)
            is_all = len(found.relations) == 1 and not found.exprs
            is_plain = (
                found.is_plain(r"area|perimeter|volume|length|angle|\[picture[^]]*") and is_all
            )
            for letter in [named] if named else sorted(letters):
                if Var(letter) != relation.sides[0]:
                    yield sure(
                        Solve(relation, letter), named and is_plain and not stem.says("value")
                    )


@reader
def system(stem: Stem) -> Iterator[Proposal]:
    found = algebra(stem)
    equations = tuple(r for r in found.relations if r.signs == ("=",) and is_elementary(*r.sides))
    if not equations:
        return
    letters = frozenset[str]().union(*map(unknowns, equations))
    for solutions in ("none", "endless", "one") if len(letters) == len(equations) + 1 else ():
        if stem.says(_COUNTS[solutions]) and (constant := found.letter_after(_NAMED, letters)):
            is_plain = (
                found.is_plain("constant", "true")
                and not found.exprs
                and not stem.says("could|possible|posit|negat")
            )
            yield sure(Parameter(equations, constant, solutions), is_plain)
            return
    if len(equations) < 2 or len(letters) < 2:
        return
    equations += tuple(
        Relation((Var(x), value)) for x, value in found.values.items() if x in letters
    )
    then, is_count = _asked(found, letters), bool(stem.says(_PICKS[0][0]))
    if isinstance(then, Var) and stem.says(r"\b[a-z](?: and|,) [a-z]\b(?! ?=)(?!\))"):
        then = None
    is_all = len(equations) == len(letters) == len(found.relations) and len(found.exprs) <= (
        then is not None
    )
    is_asked = (
        found.is_plain(_PICKS[0][0])
        and stem.says(_SOLVE + "|intersect")
        and not stem.says(r"coordinate|\badd|subtract")
    )
    yield sure(System(equations, then, is_count, bool(stem.says(_GRAPHED))), is_all and is_asked)
    if stem.says(r"substitut") and (way := System(equations).substitution):
        left, right = way[2].relation.sides
        yield from (Express(left, "=", right), NextLine(way[2].relation))
    if stem.says(r"\bx\W(?:values|coordinates)") and (way := System(equations).substitution):
        yield way[2]
    if not is_count:
        yield from (
            System(equations, other)
            for other in (None, *map(Var, sorted(letters)))
            if other != then
        )


@reader
def crossing_lines(stem: Stem) -> Iterator[Proposal]:
    """Two lines whose equations are given, or which alt text gives by two points each."""
    if stem.says(r"intersect|cross|\bmeet") and len(lines := plane(stem).lines) == 2:
        yield sure(
            System(tuple(lines)),
            plane(stem).is_plain()
            and stem.says("where|point")
            and not stem.says("axis|axes|value|coordinate\\b"),
        )
    if "[picture" in stem.text and stem.says("simultaneous") and not algebra(stem).relations:
        points = [p.answer for p in stem.maths if isinstance(p.answer, Point)]
        drawn = (Line("equation", points=tuple(points[at : at + 2])).solution for at in (0, 2))
        equations = tuple(one.answer for one in drawn if one and isinstance(one.answer, Relation))
        if len(equations) == 2:
            yield System(equations, graphed=True)
