"""Simultaneous equations, and the value of a constant that gives them so many solutions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Point,
    Relation,
    Several,
    Var,
    Words,
    lowest_terms,
    num,
    show,
    substitute,
)
from misstep.maths.solving import assignments, relations, unknowns
from misstep.tasks import solution_sets as sets
from misstep.tasks.calculation import exact
from misstep.tasks.solve import Solve
from misstep.tasks.substitute import filled_in
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import Letters, Term, collected, has_decimals, spread, terms_of, written

MAX_UNKNOWNS = 5

Row: TypeAlias = tuple[Fraction, ...]
"""A linear equation's coefficients, in the order of its letters, and then its right side."""


def row_of(equation: Relation, letters: Sequence[str]) -> Row | None:
    if equation.signs != ("=",) or not (terms := terms_of(equation.sides[0] - equation.sides[1])):
        return None
    sizes = {term.letters: term.size for term in collected(terms)}
    found = [sizes.pop(((letter, 1),), Fraction(0)) for letter in letters]
    constant = -sizes.pop((), Fraction(0))
    return None if sizes else (*found, constant)


def equation_of(row: Row, letters: Sequence[str]) -> Relation:
    terms = [Term.of(size, {letter: 1}) for size, letter in zip(row, letters, strict=False)]
    return Relation((written(terms), lowest_terms(row[-1])))


def eliminated(rows: Sequence[Row]) -> list[Fraction] | Words:
    """The one solution, by Gauss-Jordan elimination, or else how many there are."""
    done: list[Row] = []
    left, count = list(rows), len(rows[0]) - 1
    for at in range(count):
        if pivot := next((row for row in left if row[at]), None):
            left.remove(pivot)
            unit = tuple(size / pivot[at] for size in pivot)
            left, done = (
                [tuple(a - row[at] * b for a, b in zip(row, unit, strict=True)) for row in part]
                for part in (left, done)
            )
            done.append(unit)
    if any(row[-1] for row in left):
        return sets.NONE
    return [row[-1] for row in done] if len(done) == count else sets.ENDLESS


@dataclass(frozen=True)
class System(Task, kind="system"):
    """Solve `equations` together. They are linear, or else two of which one can be put into the
    other. `then` is an expression to work out at the solution, such as `x` or `x + y`. With
    `count`, the answer is how many solutions there are. If `graphed`, the lines are shown."""

    equations: tuple[Relation, ...]
    then: Expr | None = None
    count: bool = False
    graphed: bool = False

    @cached_property
    def letters(self) -> list[str]:
        found = sorted(frozenset[str]().union(*map(unknowns, self.equations)))
        if not 0 < len(found) <= MAX_UNKNOWNS or len(self.equations) > MAX_UNKNOWNS:
            raise MathsError(f"A system has from 1 to {MAX_UNKNOWNS} letters and equations.")
        return found

    @cached_property
    def rows(self) -> list[Row]:
        """Empty unless every equation is linear."""
        rows = [row for equation in self.equations if (row := row_of(equation, self.letters))]
        return rows if len(rows) == len(self.equations) else []

    @cached_property
    def substitution(self) -> tuple[str, Expr, Solve] | None:
        """A letter that one of two equations gives, what it equals, and the other with that in."""
        if len(self.equations) != 2 or len(self.letters) != 2:
            return None
        if any(equation.signs != ("=",) for equation in self.equations):
            return None
        ways = []
        for source, other in self.equations, self.equations[::-1]:
            terms = collected(terms_of(source.sides[0] - source.sides[1]))
            for letter, kept in self.letters[::-1], self.letters:
                own = [term for term in terms if letter in term.powers]
                if len(own) == 1 and own[0].letters == ((letter, 1),):
                    size = Term(-own[0].size)
                    value = written(term / size for term in terms if term is not own[0])
                    sides = tuple(substitute(side, {letter: value}) for side in other.sides)
                    rank = (Var(letter) not in source.sides, abs(size.size) != 1)
                    ways.append((rank, (letter, value, Solve(Relation(sides), kept))))
        return min(ways, key=lambda way: way[0])[1] if ways else None

    @cached_property
    def points(self) -> list[list[Fraction]] | Words:
        if self.rows:
            found = eliminated(self.rows)
            return found if isinstance(found, Words) else [found]
        if not self.substitution or self.substitution[2].roots is None:
            raise MathsError("The equations cannot be solved by substitution.")
        return self._put_back(self.substitution[2].roots) or sets.NONE

    def _put_back(self, roots: Sequence[Expr]) -> list[list[Fraction]]:
        if not self.substitution:
            return []
        points, (letter, value, inner) = [], self.substitution
        for root in roots:
            found = {
                inner.letter: exact(root),
                letter: exact(substitute(value, {inner.letter: root})),
            }
            point = [size for name in self.letters if (size := found[name]) is not None]
            if len(point) < 2:
                raise MathsError("The solutions are not rational.")
            points.append(point)
        return points

    def solve(self) -> Worked | None:
        if isinstance(self.points, Words):
            how = "contradict each other" if self.points == sets.NONE else "do not fix every letter"
            return Worked(self.points, note=f"The equations {how}")
        found = "; or ".join(show(self._named(point)) for point in self.points)
        return self.at(self.points, f"Every equation is true when {found}")

    def at(self, points: Sequence[Sequence[Fraction]], note: str) -> Worked | None:
        """What is asked for, if these were the solutions."""
        if self.count:
            return Worked(len(points), note=note)
        if self.then is None and len(points) == 1:
            return Worked(self._named(points[0]), note=note)
        if self.then is None:
            pairs = tuple(Point(tuple(map(self._written, point))) for point in points)
            return Worked(Several(pairs, "and"), note=note) if pairs else None
        if len(points) != 1:
            return None
        values = dict(zip(self.letters, map(self._written, points[0]), strict=True))
        calculation = filled_in(self.then, values)
        if (found := exact(calculation)) is None:
            return None
        return Worked(found, None if isinstance(self.then, Var) else calculation, note)

    def gives(self, point: Sequence[Fraction], how: str, variant: str = "") -> Iterator[Slip]:
        if done := self.at([point], f"{how}, so {show(self._named(point))}"):
            yield Slip(done.answer, done.calculation, done.note, variant)

    def _written(self, value: Fraction) -> Expr:
        decimals = has_decimals(*(side for equation in self.equations for side in equation.sides))
        return num(value) if decimals else lowest_terms(value)

    def _named(self, point: Sequence[Fraction]) -> Several:
        pairs = zip(self.letters, point, strict=True)
        return Several(tuple(Relation((Var(x), self._written(value))) for x, value in pairs))

    def check(self, option: Answer) -> Verdict | None:
        if not self.solution:
            return None
        if self.count and (said := sets.count_in(option)):
            found = self.points
            count = sets.count_in(found) if isinstance(found, Words) else str(len(found))
            return Verdict("right" if said == count else "wrong", f"the solutions number {count}")
        if (
            isinstance(self.points, list)
            and len(self.points) > 1
            and self.then is None
            and (given := relations(option))
        ):
            size = len(self.letters)
            groups = [
                assignments(Several(given[at : at + size])) for at in range(0, len(given), size)
            ]
            if {tuple(map(group.get, self.letters)) for group in groups} == set(
                map(tuple, self.points)
            ):
                return Verdict("right", "these are all the solutions")
        verdict = sets.verdict_on_count(option, self.solution.answer)
        if not verdict and self.points == sets.ENDLESS:
            return Verdict("unknown")
        return verdict

    def parts(self) -> Iterator[Part]:
        is_ready = any(isinstance(side, Var) for e in self.equations for side in e.sides)
        if self.substitution and (is_ready or not self.rows) and self.substitution[2].solution:
            yield Part(self.substitution[2], self._from_roots)

    def _from_roots(self, slip: Slip) -> Slip | None:
        items = slip.answer.items if isinstance(slip.answer, Several) else [slip.answer]
        try:
            points = self._put_back([i.sides[1] for i in items if isinstance(i, Relation)])
        except MathsError:
            return None
        done = self.at(points, slip.note) if points else None
        if not done:
            return None
        return replace(slip, answer=done.answer, calculation=done.calculation, rest=None)

    @property
    def context(self) -> str:
        return self.kind + ".curve" * (not self.rows)


@dataclass(frozen=True)
class Parameter(Task, kind="parameter"):
    """Find the constant `letter` for which `equations` have so many `solutions`. They are one
    linear or quadratic equation, or two linear ones."""

    equations: tuple[Relation, ...]
    letter: str
    solutions: Literal["none", "one", "endless"]

    @cached_property
    def sizes(self) -> list[list[Expr]]:
        """For each equation, what multiplies x², x and 1, or x, y and 1."""
        others = sorted(frozenset[str]().union(*map(unknowns, self.equations)) - {self.letter})
        if len(others) != len(self.equations) or len(others) not in (1, 2):
            raise MathsError("There must be one or two equations, and as many other letters.")
        first = ((others[0], 3 - len(others)),)
        kinds: list[Letters] = [first, ((others[-1], 1),), ()]
        rows = []
        for equation in self.equations:
            row: list[list[Term]] = [[], [], []]
            for term in collected(spread(equation.sides[0] - equation.sides[-1])):
                own = tuple(pair for pair in term.letters if pair[0] != self.letter)
                if own not in kinds or equation.signs != ("=",):
                    raise MathsError("The equations are not linear or quadratic.")
                row[kinds.index(own)].append(term / Term(Fraction(1), own))
            rows.append([written(terms) for terms in row])
        return rows

    @cached_property
    def condition(self) -> Solve:
        """Parallel lines, a discriminant of zero, or letters that cancel."""
        (a, b, c), (d, e, f) = self.sizes[0], self.sizes[-1]
        ways: list[tuple[Expr, Expr]]
        if len(self.sizes) == 2:
            ways = [(a * e, b * d), (a * f, c * d), (b * f, c * e)]
        elif a != num(0) and self.solutions == "one":
            ways = [(b**2, 4 * a * c)]
        else:
            ways = [(b, num(0)), (c, num(0))]
        for sides in ways:
            if self.letter in unknowns(Relation(sides)):
                return Solve(Relation(sides), self.letter)
        raise MathsError("The constant makes no difference.")

    @cached_property
    def roots(self) -> list[Expr]:
        return [root for root in self.condition.roots or () if self._count(root) == self.solutions]

    def solve(self) -> Worked | None:
        roots = self.roots
        note = f"It needs {show(self.condition.relation)}"
        return Worked(sets.listed(self.letter, roots), note=note) if roots else None

    def _count(self, value: Expr) -> str:
        given = [
            Relation(tuple(substitute(side, {self.letter: value}) for side in equation.sides))
            for equation in self.equations
        ]
        found = Solve(given[0]).roots if len(given) == 1 else System(tuple(given)).points
        if found is None or isinstance(found, Words):
            return sets.count_in(found or sets.ENDLESS)
        if len(found) == 1 and (len(given) == 2 or self.sizes[0][0] == num(0)):
            return "as with most values"
        return {0: "none", 1: "one"}.get(len(found), "")

    def parts(self) -> Iterator[Part]:
        yield Part(self.condition)
