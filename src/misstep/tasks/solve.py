"""Solve an equation or an inequality, or change the subject of a formula."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial, reduce
from math import ceil, floor
from typing import Literal, TypeAlias

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    branches,
    equivalent,
    num,
    show,
    substitute,
    variables,
    walk,
)
from misstep.maths.solving import holds, relations, unknowns
from misstep.tasks import solution_sets as sets
from misstep.tasks.balance import Line, Undoing, working
from misstep.tasks.calculation import exact
from misstep.tasks.moves import Move, Quadratic, Signs
from misstep.tasks.substitute import filled_in
from misstep.tasks.task import Part, Slip, Task, Value, Verdict, Worked
from misstep.tasks.term_factors import single_fraction
from misstep.tasks.terms import coefficients, has_decimals, terms_of

MAX_LISTED = 25
FAR = 4
"""A solution that is this many times any number in the question would seldom be offered."""

Asks: TypeAlias = Literal[
    "all", "one", "greatest", "least", "positive", "negative", "sum", "product", "count", "integers"
]


@dataclass(frozen=True)
class Solve(Task, kind="solve"):
    """Solve `relation` for the letter `unknown`, which may be left out if there is no other. It is
    an equation, a formula, or an inequality of two or three sides; `also` is a second inequality,
    and `joiner` says whether both must hold. `asks` picks from the real solutions: `one` is any of
    them, and of an inequality's, `integers`, `greatest`, `least` and `count` take whole numbers.
    `then` is an expression to work out at the solution, and `intervals` asks for that notation.
    If `graphed`, the question shows the graph of the left side."""

    relation: Relation
    unknown: str = ""
    then: Expr | None = None
    asks: Asks = "all"
    also: Relation | None = None
    joiner: Literal["and", "or"] = "and"
    intervals: bool = False
    graphed: bool = False

    @cached_property
    def letters(self) -> frozenset[str]:
        return unknowns(self.relation)

    @cached_property
    def letter(self) -> str:
        if self.unknown not in self.letters and (self.unknown or len(self.letters) != 1):
            raise MathsError("It is not clear which letter to solve for.")
        return self.unknown or min(self.letters)

    @property
    def is_formula(self) -> bool:
        return len(self.letters) > 1

    @property
    def is_equation(self) -> bool:
        return self.relation.signs == ("=",) and not self.also

    @cached_property
    def line(self) -> Line | None:
        if len(self.relation.sides) != 2 or self.also:
            return None
        left, right = self.relation.sides
        return Line(left, right, self.letter, self.relation.signs[0])

    @cached_property
    def quadratic(self) -> Quadratic | None:
        if not self.line or self.is_formula:
            return None
        if not any(t.degree == 2 for side in self.relation.sides for t in terms_of(side)):
            return None
        sizes = coefficients(terms_of(self.line.left - self.line.right), self.letter, 2)
        return Quadratic(self.line, *sizes) if sizes and sizes[0] else None

    @cached_property
    def moves(self) -> tuple[tuple[Line, Undoing], ...]:
        """Those of the balance method, if it gets the letter alone."""
        return working(self.line)[0] if self.line and self._end and not self.quadratic else ()

    @cached_property
    def _end(self) -> Line | None:
        end = working(self.line)[1] if self.line else None
        return end if end and end.left == Var(self.letter) and not end.has(end.right) else None

    @property
    def _is_linear(self) -> bool:
        """If so, no move can have gained or lost a solution."""
        terms = [terms_of(side) for side in self.relation.sides]
        nodes = (node for side in self.relation.sides for _, node in walk(side))
        divisors = (n.args[n.op != "^"] for n in nodes if isinstance(n, Op) and n.op in "/÷^")
        is_straight = all(terms) and all(term.degree in (0, 1) for term in terms[0] + terms[1])
        return (
            is_straight
            and not any(map(variables, divisors))
            and all(u.action not in ("^", "root") for _, u in self.moves)
        )

    @cached_property
    def roots(self) -> list[Expr] | None:
        """An equation's solutions, or None if every number is one."""
        left, right = self.relation.sides
        if self._is_linear and self._end and exact(self._end.right) is not None:
            return [self._end.right]
        if not self.is_formula:
            try:
                return sets.solutions(left, right, self.letter)
            except MathsError:
                if any(
                    undoing.action == "^" and not _is_odd(undoing.by) for _, undoing in self.moves
                ):
                    raise
        if not self._end:
            raise MathsError("The equation cannot be solved.")
        found = self._end.right
        is_true = self.is_formula or holds(self.relation, {self.letter: sets.value(found)})
        return [found] if is_true else []

    def solve(self) -> Worked | None:
        if set(self.relation.signs) - set("=<>≤≥") or (self.also and self.is_formula):
            return None
        lines = [line for line, _ in self.moves[1:]] + [self._end] * (self._end != self.line)
        note = ", so ".join(dict.fromkeys(show(line.relation) for line in lines if line))
        if not self.is_equation:
            answer = self.from_region(self._region)
            return None if answer is None else Worked(answer, note=note or show(self._region))
        if (roots := self.roots) is None:
            return Worked(sets.ENDLESS, note="Both sides are equal whatever the letter is")
        if self.quadratic or not roots:
            note = show(sets.listed(self.letter, roots)) if roots else "there is no solution"
            note = f"{self.quadratic.method}: {note}" if self.quadratic else note
        return self.from_roots(roots, note)

    def from_roots(self, roots: Sequence[Expr], note: str) -> Worked | None:
        """What is asked for, if these were the solutions."""
        if self.asks == "count":
            return Worked(len(roots), note=note)
        if not roots:
            return Worked(sets.NO_REAL if self.quadratic else sets.NONE, note=note)
        if not (picked := self._picked(roots)):
            return None
        if self.then is not None:
            values = [filled_in(self.then, {self.letter: root}) for root in picked]
            if len(values) > 1:
                return None
            if variables(values[0]):
                simplest = single_fraction(values[0])
                note = f"{note}, and {show(values[0])} = {show(simplest)}"
                return None if variables(simplest) else Worked(self._number(simplest), note=note)
            if isinstance(self.then, Var):
                return Worked(self._number(values[0]), note=note)
            return Worked(calculation=values[0], note=note)
        if self.asks in ("sum", "product"):
            return Worked(calculation=picked[0], note=note)
        return Worked(sets.listed(self.letter, [self._written(x) for x in picked]), note=note)

    def _picked(self, roots: Sequence[Expr]) -> Sequence[Expr]:
        match self.asks:
            case "sum" | "product":
                return [reduce(lambda a, b: a + b if self.asks == "sum" else a * b, roots)]
            case "greatest" | "least" | "one" if not self.is_formula:
                return [sets.in_order(roots)[-(self.asks != "least")]]
            case "positive" | "negative":
                sign = 1 if self.asks == "positive" else -1
                signed = [root for root in roots if sets.value(root) * sign > 0]
                return signed if len(signed) == 1 else []
        return roots if self.asks == "all" else []

    def _number(self, expr: Expr) -> Expr | Fraction:
        return found if (found := exact(expr)) is not None else expr

    def _written(self, expr: Expr) -> Expr:
        found = exact(expr)
        return num(found) if found is not None and has_decimals(*self.relation.sides) else expr

    @cached_property
    def _region(self) -> Answer:
        """Where an inequality holds."""
        if not self.is_formula:
            return sets.region(
                [self.relation, *filter(None, [self.also])], self.letter, self.joiner
            )
        if not self._end or any(u.action in "*÷" and variables(u.by) for _, u in self.moves):
            raise MathsError("The direction depends on the other letters.")
        return self._end.relation

    def from_region(self, found: Answer) -> Value | None:
        """What is asked for, if this were the inequality's solution."""
        if self.asks == "all":
            return sets.as_intervals(found) if self.intervals else found
        if not isinstance(found, Relation):
            return None
        edges = [sets.value(side) for side in found.sides if not variables(side)]
        low, high = floor(min(edges)) - 2, ceil(max(edges)) + 2
        if high - low > MAX_LISTED:
            return None
        whole = [n for n in range(low, high + 1) if holds(found, {self.letter: Fraction(n)})]
        if self.asks in ("greatest", "least") and whole:
            end = whole[-(self.asks == "greatest")]
            return end if low < end < high else None
        if not whole or whole[0] == low or whole[-1] == high:
            return None
        items = tuple(Quantity(num(n)) for n in whole)
        listing = Several(items) if len(items) > 1 else items[0]
        return {"count": len(whole), "integers": listing}.get(self.asks)

    def check(self, option: Answer) -> Verdict | None:
        if not self.solution:
            return None
        right = self.solution.answer
        if self.asks == "count" and (said := sets.count_in(option)):
            count = sets.count_in(right) if isinstance(right, Words) else str(right or "none")
            return Verdict("right" if said == count else "wrong", f"the solutions number {count}")
        if self.asks == "count" and option == Quantity(num(0)) and right in (0, sets.NONE):
            return Verdict("right", "there are no solutions")
        if verdict := sets.verdict_on_count(option, right):
            return verdict
        match option:
            case Relation(sides) if not any(isinstance(side, Var) for side in sides):
                return Verdict("unknown")
            case Quantity(expr) | Relation((Var(), expr), ("=",)) if self.is_equation:
                if self.asks == "one" and any(equivalent(expr, x) for x in self.roots or ()):
                    return Verdict("right", "it is a solution")
                if self.is_formula and self.then is None and self._fits(expr):
                    return Verdict("right", "it makes the formula true")
        return None

    def _fits(self, expr: Expr) -> bool:
        sides = [substitute(side, {self.letter: branches(expr)[0]}) for side in self.relation.sides]
        return self.letter not in variables(expr) and equivalent(*sides)

    def parts(self) -> Iterator[Part]:
        if self.quadratic and self.is_equation:
            yield Part(self.quadratic, self._with_roots)
        moves = self.moves or (working(self.line)[0] if self.line and not self.quadratic else ())
        count = sum(undoing.action != "tidy" for _, undoing in moves)
        for at, (line, undoing) in enumerate(moves):
            is_later = at > 0 and moves[0][1].action == "tidy"
            yield Part(Move(line, undoing, count == 1, is_later), self._from_line)
        yield from self._halves()
        if not self.is_equation and self.solution and relations(self._region):
            is_given = not moves and self._region == self.relation
            signs = Signs(
                self._region, not (is_given or self.also or self.intervals), bool(self.quadratic)
            )
            yield Part(signs, self._with_region)

    def _halves(self) -> Iterator[Part]:
        for own, other in [(self.relation, self.also), (self.also, self.relation)]:
            if own and other:
                yield Part(Solve(own), partial(self._with_half, other))

    def _with_half(self, other: Relation, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Relation):
            return None
        wrong = sets.region([slip.answer, other], self.letter, self.joiner)
        return self._with_region(replace(slip, answer=wrong, rest=None))

    def _with_region(self, slip: Slip) -> Slip | None:
        wrong = (
            self.from_region(slip.answer) if isinstance(slip.answer, Relation | Several) else None
        )
        return None if wrong is None else replace(slip, answer=wrong)

    def _from_line(self, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Relation):
            return None
        return self.continuing(slip.answer, slip)

    def continuing(self, wrong: Relation, slip: Slip) -> Slip | None:
        """The slip, with the rest done correctly from the wrong line."""
        rest = replace(self, relation=wrong, unknown=self.letter, graphed=False)
        if self.letter not in rest.letters or not (done := rest.solution):
            return None
        if isinstance(done.answer, Words) and done.answer != sets.NONE:
            return None
        if self.is_equation and rest.is_equation and rest.roots == self.roots:
            return None
        if isinstance(done.answer, Relation) and _is_finished(wrong, done.answer):
            done = replace(done, answer=wrong, note="")
        note = ", so ".join(filter(None, (slip.note, done.note * (done.note not in slip.note))))
        size = abs(exact(rest._end.right) or Fraction(0)) if rest._end else Fraction(0)
        if len(self.moves) > 1 and size > FAR * _largest(*self.relation.sides):
            slip = replace(slip, variant=slip.variant + "~far")
        return replace(slip, answer=done.answer, calculation=done.calculation, note=note, rest=rest)

    def _with_roots(self, slip: Slip) -> Slip | None:
        if isinstance(slip.answer, Relation):
            return self._from_line(slip)
        if not isinstance(slip.answer, Several):
            return None
        roots = [item.expr for item in slip.answer.items if isinstance(item, Quantity)]
        done = self.from_roots(roots, slip.note)
        return replace(slip, answer=done.answer, calculation=done.calculation) if done else None

    def after(self, slip: Slip) -> Task | None:
        rest = slip.rest
        if self.quadratic or not isinstance(rest, Solve) or not rest.line:
            return None
        rest = replace(rest, relation=rest.line.neat().relation)
        return rest if rest.solution and (rest.moves or not self.is_equation) else None

    @property
    def context(self) -> str:
        shape = "formula" if self.is_formula else "quadratic" if self.quadratic else "linear"
        return f"{self.kind}.{shape}" + ".inequality" * (not self.is_equation)


def _is_finished(line: Relation, solved: Relation) -> bool:
    """Whether the line gives the letter as a plain fraction, which need not be cancelled."""
    match line:
        case Relation((letter, Op("/", (Num(_, 0), Num(bottom, 0)))), solved.signs):
            return letter == solved.sides[0] and bottom > 1 and not isinstance(solved.sides[1], Num)
    return False


def _is_odd(expr: Expr) -> bool:
    return not isinstance(expr, Op) and (exact(expr) or 0) % 2 == 1


def _largest(*exprs: Expr) -> Fraction:
    sizes = (node.value for expr in exprs for _, node in walk(expr) if isinstance(node, Num))
    return max(sizes, default=Fraction(1))
