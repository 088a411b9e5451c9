"""Find what an expression comes to, from whatever is known of its letters."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from operator import ne

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Op,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    approximate,
    call,
    distinct,
    equivalent,
    num,
    show,
    substitute,
    variables,
)
from misstep.maths.solving import as_quotient, holds, relations, unknowns
from misstep.maths.values import Value, trial_values, value_of
from misstep.tasks.calculation import exact
from misstep.tasks.function import Function, with_calls
from misstep.tasks.model import Model
from misstep.tasks.plane import X
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked
from misstep.tasks.terms import length
from misstep.tasks.tidying import closed, linear, tidy
from misstep.tasks.zeros import candidates

MAX_LETTERS, MAX_FACTS, MAX_LENGTH, MAX_STEPS = 6, 10, 120, 40
MAX_TRIED_LETTERS = 3
_TRIED = [Fraction(n, 2) for size in (2, 4, 1, 6, 20, 2000) for n in (size, -size)] + [Fraction(0)]

Values = dict[str, Expr]


@dataclass(frozen=True)
class Deduce(Task, kind="deduce"):
    """Find `asks`, given that all the `facts` hold and that each of `points` lies on each of
    `graphs`, which are equations in x and y. A fact may give a function's rule or one of its
    values. The answer is in terms of the letters in `keep`. If it has several values, all are
    wanted, unless `any_one` will do."""

    asks: Expr
    facts: tuple[Relation, ...] = ()
    graphs: tuple[Relation, ...] = ()
    points: tuple[Point, ...] = ()
    keep: tuple[str, ...] = ()
    any_one: bool = False

    @cached_property
    def _functions(self) -> tuple[dict[str, Expr], dict[Expr, Expr]]:
        """The rules that the facts give, in x, and the values of functions that have none."""
        rules, values = dict[str, Expr](), dict[Expr, Expr]()
        for fact in self.facts:
            match fact:
                case Relation((Op("call", (Var(name), Var(letter))), rule), ("=",)):
                    own = Function(rules, substitute(rule, {letter: X}))
                    rules.setdefault(name, own.written_out(own.expr))
                case Relation((Op("call", (Var(name), at)), value), ("=",)) if not variables(at):
                    values[call(name, closed(at))] = value
        return rules, values

    def _applied(self, expr: Expr) -> Expr:
        """With each use of a function written out."""
        rules, values = self._functions
        if not (rules or values) or not isinstance(expr, Op):
            return expr
        names = frozenset([*rules, *(show(used).partition("(")[0] for used in values)])
        match with_calls(expr, names):
            case Op("call", (Var(name), at)) if name in rules:
                return Function(rules, X).written_out(call(name, self._applied(at)))
            case Op("call", (Var(name), at)):
                return values.get(call(name, closed(self._applied(at))), expr)
        return Op(expr.op, tuple(map(self._applied, expr.args)))

    @cached_property
    def known(self) -> list[Relation]:
        places = [dict(zip("xy", point.coords, strict=False)) for point in self.points]
        met = (
            Relation(tuple(substitute(side, at) for side in graph.sides), graph.signs)
            for graph in self.graphs
            for at in places
        )
        facts = (replace(f, sides=tuple(map(self._applied, f.sides))) for f in self.facts)
        known = [fact for fact in (*facts, *met) if fact.signs != ("=",) or ne(*fact.sides)]
        if len(known) > MAX_FACTS or len(unknowns(Several(tuple(known)))) > MAX_LETTERS:
            raise MathsError(f"There may be {MAX_FACTS} facts about {MAX_LETTERS} letters.")
        return known

    @cached_property
    def candidates(self) -> list[Values]:
        """What the equations allow, with any false solutions that the working brings in."""
        equations = (fact for fact in self.known if set(fact.signs) == {"="})
        gaps: list[Expr] = [
            left - right for fact in equations for left, right in pairwise(fact.sides)
        ]
        return list(_eliminated(gaps, frozenset(self.keep), iter(range(MAX_STEPS))))

    @cached_property
    def cases(self) -> list[Values]:
        return [case for case in self.candidates if all(_fits(f, case) for f in self.known)]

    def value(self, expr: Expr, case: Values) -> Expr:
        """Raises MathsError if it depends on a letter that the facts leave free."""
        found = substitute(self._applied(expr), case)
        if free := variables(found) - set(self.keep):
            fixed = substitute(found, {name: trial_values(name)[1] for name in free})
            if not equivalent(found, fixed):
                raise MathsError("The facts do not settle it.")
            found = fixed
        return tidy(found) if variables(found) else closed(found)

    @cached_property
    def answers(self) -> list[Expr]:
        return list(dict.fromkeys(self.value(self.asks, case) for case in self.cases))

    def giving(self, expr: Expr, case: Values, how: str = "", variant: str = "") -> Slip:
        """The value of `expr`, with that of each letter as its working."""
        value = self.value(expr, case)
        lines = [f"{name} = {show(size)}" for name, size in sorted(case.items())]
        lines += [f"{'so ' * bool(case)}{show(expr)} = {show(value)}"] * (not isinstance(expr, Var))
        note = f"{how or 'The facts give'} {', '.join(lines)}"
        size = exact(value)
        return Slip(value if size is None else size, note=note, variant=variant)

    def solve(self) -> Worked | None:
        if not self.answers or not (self.cases[0] or any(self._functions)):
            return None
        if self.any_one or len(self.answers) == 1:
            return self.giving(self.asks, self.cases[0])
        both = Several(tuple(map(Quantity, self.answers)), "and")
        return Worked(both, note=f"The facts allow {show(self.asks)} to be {show(both)}")

    def check(self, option: Answer) -> Verdict | None:
        match option:
            case Quantity(expr) | Relation((Var(), expr), ("=",)) if self.any_one and self.solution:
                is_one = any(equivalent(expr, answer) for answer in self.answers)
                why = f"{show(self.asks)} is {' or '.join(map(show, self.answers))}"
                return Verdict("right" if is_one else "wrong", why)
        return None

    def parts(self) -> Iterator[Part]:
        if self.keep and self.solution:
            yield Part(Model(self.answers[0]))

    def finish(self, slip: Slip) -> Slip | None:
        """A student would distrust a surd, or two answers, where there is one plain number."""
        is_plain = self.solution and isinstance(self.solution.answer, Fraction)
        return None if is_plain and not isinstance(slip.answer, Fraction) else slip

    def after(self, slip: Slip) -> Task | None:
        return None

    @property
    def one_answer(self) -> bool:
        return not self.any_one

    @property
    def context(self) -> str:
        return self.kind + ".terms" * bool(self.keep)


@dataclass(frozen=True)
class Follows(Task, kind="follows"):
    """Pick an equation or inequality that must hold if the `facts` do, or else what must then
    equal `expr`."""

    facts: tuple[Relation, ...]
    expr: Expr | None = None

    @cached_property
    def cases(self) -> list[Values]:
        return Deduce(num(0), self.facts).cases

    def solve(self) -> None:
        return None

    def check(self, option: Answer) -> Verdict:
        line = (
            Relation((self.expr, option.expr))
            if self.expr and isinstance(option, Quantity)
            else option
        )
        with suppress(MathsError, ArithmeticError):
            if _has_inequality(line):
                return self._refuted(line) or Verdict("unknown")
            if isinstance(line, Relation) and line.signs == ("=",) and self.cases:
                for case in self.cases:
                    left, right = (substitute(side, case) for side in line.sides)
                    if distinct(left, right, positive=True):
                        return Verdict("wrong", f"the facts can hold without {show(line)}")
                    if not equivalent(left, right, positive=True):
                        return Verdict("unknown")
                return Verdict("right", "it follows from the facts")
        return Verdict("unknown")

    @cached_property
    def _examples(self) -> list[dict[str, Value]]:
        """Values for all the letters, at which the facts hold."""
        letters, found = unknowns(Several(self.facts)), []
        for case in self.cases:
            if len(free := sorted(letters - set(case))) > MAX_TRIED_LETTERS:
                raise MathsError("There are too many letters to try.")
            for sizes in product(_TRIED, repeat=len(free)):
                at = dict[str, Value](zip(free, sizes, strict=True))
                with suppress(MathsError):
                    at |= {name: value_of(expr, at) for name, expr in case.items()}
                    found += [at] * all(holds(fact, at) for fact in self.facts)
        return found

    def _refuted(self, option: Answer) -> Verdict | None:
        is_met = any if getattr(option, "joiner", "") == "or" else all
        for at in self._examples:
            if not is_met(holds(line, at) for line in relations(option)):
                told = ", ".join(f"{name} = {show(num(Fraction(at[name])))}" for name in sorted(at))
                return Verdict("wrong", f"the facts hold for {told}, and it does not")
        return None

    def beside(self, option: Answer, key: Answer) -> Verdict:
        """Examples cannot prove an inequality, but they can bear out the key."""
        with suppress(MathsError, ArithmeticError):
            if option == key and _has_inequality(key) and self._examples and not self._refuted(key):
                return Verdict("right", "it holds in every example")
        return self.check(option)

    @property
    def one_answer(self) -> bool:
        return False


def _has_inequality(answer: Answer) -> bool:
    return any(set(line.signs) & set("<>≤≥") for line in relations(answer))


def _fits(fact: Relation, case: Values) -> bool:
    """An inequality in a letter that is still free rules nothing out."""
    line = Relation(tuple(substitute(side, case) for side in fact.sides), fact.signs)
    with suppress(MathsError):
        free = {name: trial_values(name)[1] for name in unknowns(line)}
        return bool(free and "=" not in fact.signs) or holds(line, free)
    return False


def _numerator(gap: Expr) -> Expr:
    if length(gap) > MAX_LENGTH:
        raise MathsError("The equations grow too long.")
    with suppress(MathsError):
        return as_quotient(gap)[0].to_expr()
    return tidy(gap, True)


def _eliminated(gaps: list[Expr], keep: frozenset[str], steps: Iterator[int]) -> Iterator[Values]:
    """Every way to make the gaps zero, by solving for one letter after another."""
    if next(steps, None) is None:
        raise MathsError("The equations take too many steps.")
    gaps = [gap for gap in map(_numerator, gaps) if variables(gap) or abs(approximate(gap)) > 1e-9]
    if not gaps:
        yield {}
    if not gaps or not all(variables(gap) - keep for gap in gaps):
        return
    gaps.sort(key=lambda gap: len(variables(gap)))
    lines = [(g, x, ab) for g in gaps for x in sorted(variables(g) - keep) if (ab := linear(g, x))]
    lines.sort(key=lambda line: bool(variables(line[2][0]) - keep))
    if len(variables(gap := gaps[0])) == 1:
        roots = candidates(gap, letter := min(variables(gap)))
    elif lines:
        gap, letter, (a, b) = lines[0]
        roots = [tidy(-b / a)]
        if variables(a) - keep:  # It may be zero, and then nothing was divided by it.
            yield from _eliminated([a, b, *(g for g in gaps if g != gap)], keep, steps)
    else:
        raise MathsError("No equation can be solved for a letter.")
    for root in roots:
        rest = [substitute(other, {letter: root}) for other in gaps if other != gap]
        for case in _eliminated(rest, keep, steps):
            with suppress(MathsError):
                yield case | {letter: tidy(substitute(root, case))}
