"""Choose the calculation that a story calls for, and not what it comes to."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from misstep import maths
from misstep.maths import (
    Answer,
    Expr,
    Num,
    Op,
    Operator,
    Place,
    Quantity,
    Relation,
    Several,
    Var,
    Words,
    is_literal,
    num,
    read_answer,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.tasks.calculation import MAX_STEPS, Calculation, exact, is_tidy
from misstep.tasks.task import OnExpression, Part, Slip, Task, Verdict, Worked

INVERSE: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "÷", "·": "÷", "÷": "*", "/": "*"}
Form = Literal["expression", "equation", "reversed", "undone", "open", "because"]

_BECAUSE = re.compile(r"[^=]{1,30}?,? because ([^a-z]+(?:and [^a-z]+)*?)\.?")


@dataclass(frozen=True)
class NumberSentence(OnExpression, kind="number_sentence"):
    """A story's calculation is `expr`, which has no letters. The answer's `form` is that
    `expression`; an `equation` that says it equals the `unknown`, or its value if there is none;
    that equation `reversed`; one that is `undone`, as n - 3 = 5 is for 5 + 3; an `open` one, with
    nothing after the equals sign; or a value that is so `because` of the equation. With
    `stepwise`, each step has an equation of its own."""

    form: Form = "expression"
    unknown: str = ""
    stepwise: bool = False

    @cached_property
    def value(self) -> Fraction | None:
        return exact(self.expr)

    @cached_property
    def steps(self) -> list[tuple[Place, Op]]:
        """The last to be done comes first."""
        return [(at, n) for at, n in walk(self.expr) if _is_step(n) and isinstance(n, Op)][
            :MAX_STEPS
        ]

    def solve(self) -> Worked | None:
        if self.value is None or not self.steps:
            return None
        return Worked(self.written(self.expr), note=f"The story is {_comes_to(self.expr)}")

    def check(self, option: Answer) -> Verdict:
        for left, right in equations_in(option):
            if None not in (exact(left), exact(right)) and exact(left) != exact(right):
                return Verdict("wrong", f"{show(left)} is not {show(right)}")
        calculation = calculation_in(option, numbers_of(self.expr))
        if not calculation or (value := exact(calculation)) is None or self.value is None:
            return Verdict("unknown")
        if value != self.value:
            return Verdict("wrong", f"it gives {show(num(value))}, not {show(num(self.value))}")
        if exact(_varied(calculation)) == exact(_varied(self.expr)):
            return Verdict("right", "it does what the story does")
        return Verdict("unknown")

    def parts(self) -> Iterator[Part]:
        """Where the options show their results, the arithmetic can be what is wrong."""
        if self.form == "because" and len(self.steps) == 1:
            yield Part(Calculation(self.expr), self._miscalculated)

    def _miscalculated(self, slip: Slip) -> Slip | None:
        if not isinstance(slip.answer, Fraction | int) or slip.answer <= 0:
            return None
        value = show(num(slip.answer))
        return replace(slip, answer=Words(f"{value}, because {show(self.expr)} = {value}"))

    def finish(self, slip: Slip) -> Slip | None:
        """The wrong calculation is itself the option."""
        if slip.answer is not None or (wrong := slip.calculation) is None:
            return slip
        shown = [step for _, step in walk(wrong) if _is_step(step)]
        if not shown or exact(wrong) is None or (self.stepwise and not shown[1:]):
            return None
        has_result = not self.unknown and self.form not in ("expression", "open")
        places = 3 * any(value % 1 for value in numbers_of(self.expr))
        for step in shown[not has_result : None if self.stepwise else 1]:
            if (exact(step) or 0) <= 0 or not is_tidy(exact(step), places):
                return None
        note = ": ".join(filter(None, (slip.note, _comes_to(wrong))))
        return replace(slip, answer=self.written(wrong), calculation=None, note=note)

    def after(self, slip: Slip) -> Task | None:
        return None

    @property
    def one_answer(self) -> bool:
        return False

    def written(self, expr: Expr) -> Answer:
        """A calculation in this task's form."""
        value = num(exact(expr) or 0)
        *earlier, (last, _) = _lines(expr) if self.stepwise else [(expr, value)]
        result = Var(self.unknown) if self.unknown else value
        match self.form:
            case "expression":
                return Quantity(expr)
            case "open":
                return Words(f"{show(expr)} =")
            case "because":
                told = (f"{show(a)} = {show(b)}" for a, b in [*earlier, (last, value)])
                return Words(f"{show(value)}, because {' and '.join(told)}")
            case "undone":
                while isinstance(last := unbracketed(last), Op) and _is_step(last):
                    result, last = Op(INVERSE[last.op], (result, last.args[1])), last.args[0]
        ending = Relation((last, result) if self.form == "equation" else (result, last))
        return Several((*map(Relation, earlier), ending)) if earlier else ending


@dataclass(frozen=True)
class EqualRatios(Task, kind="equal_ratios"):
    """Write a story's proportion. Its `terms`, one of them a letter, are those of a/b = c/d."""

    terms: tuple[Expr, ...]

    @cached_property
    def expr(self) -> Expr | None:
        """The calculation that gives the letter."""
        places = [at for at, term in enumerate(self.terms) if isinstance(term, Var)]
        if len(places) != 1 or len(self.terms) != 4:
            return None
        return self.terms[places[0] ^ 1] * self.terms[places[0] ^ 2] / self.terms[places[0] ^ 3]

    def solve(self) -> Worked | None:
        equation = Relation((Op("/", self.terms[:2]), Op("/", self.terms[2:])))
        return Worked(equation, note=f"That says {_comes_to(self.expr)}") if self.expr else None

    def check(self, option: Answer) -> Verdict:
        match option:
            case Relation((Op("/", left), Op("/", right)), ("=",)) if self.expr:
                other = EqualRatios((*left, *right)).expr
                if other and any(isinstance(t, Var) and t in self.terms for t in left + right):
                    is_same = exact(other) == exact(self.expr)
                    return Verdict("right" if is_same else "wrong", f"it says {_comes_to(other)}")
        return Verdict("unknown")


def equations_in(option: Answer) -> list[tuple[Expr, Expr]]:
    """The two sides of each, if the option is nothing but equations or rests on them."""
    if isinstance(option, Words) and (reason := _BECAUSE.fullmatch(option.text)):
        option = read_answer(reason[1])
    items = option.items if isinstance(option, Several) else (option,)
    found = [i for i in items if isinstance(i, Relation) and i.signs == ("=",)]
    return [(each.sides[0], each.sides[1]) for each in found] if len(found) == len(items) else []


def calculation_in(option: Answer, given: Collection[Fraction]) -> Expr | None:
    """The one calculation that an expression or some equations amount to, on the numbers given."""
    if isinstance(option, Words) and option.text.endswith("="):
        option = read_answer(option.text[:-1])
    found = option.expr if isinstance(option, Quantity) else None
    results: dict[Expr, Expr] = {}
    for left, right in equations_in(option):
        left, right = (left, right) if _is_step(unbracketed(left)) else (right, left)
        for at, node in reversed(list(walk(left))):
            left = maths.replace(left, at, results[node]) if node in results else left
        sought = sought_in(left, right, given)
        found = solved(left, sought, right) if sought else left
        if found is None:
            return None
        results[dict(walk(left))[sought] if sought else right] = found
    return found if found and _is_step(unbracketed(found)) and not variables(found) else None


def sought_in(side: Expr, result: Expr, given: Collection[Fraction]) -> Place:
    """Where the number that an equation finds is, unless that is its result."""
    places = [at for at, node in walk(side) if isinstance(node, Var)]
    if not places and exact(result) in given:
        places = [at for at, n in walk(side) if isinstance(n, Num) and n.value not in given]
    return places[0] if len(places) == 1 else ()


def numbers_of(expr: Expr) -> list[Fraction]:
    """In the order written. A fraction is one number."""
    if is_literal(expr) or not isinstance(expr, Op):
        return [value] if (value := exact(expr)) is not None else []
    return [value for arg in expr.args for value in numbers_of(arg)]


def solved(side: Expr, place: Place, result: Expr) -> Expr | None:
    """What must be at `place` for the two to be equal, with nothing worked out."""
    for at in place:
        if not isinstance(side, Op) or side.op not in (*INVERSE, "()"):
            return None
        if side.op != "()":
            other, is_taken = side.args[1 - at], at == 1 and side.op in "-÷/"
            sign: Operator = "÷" if side.op == "/" else side.op
            result = Op(sign, (other, result)) if is_taken else Op(INVERSE[sign], (result, other))
        side = side.args[at]
    return result


def _lines(expr: Expr) -> list[tuple[Expr, Expr]]:
    """Each step and its result, in the order that they are done."""
    expr = unbracketed(expr)
    if not isinstance(expr, Op) or not _is_step(expr):
        return []
    sides = [_lines(arg) for arg in expr.args]
    done = tuple(side[-1][1] if side else arg for side, arg in zip(sides, expr.args, strict=True))
    return [*sides[0], *sides[1], (Op(expr.op, done), num(exact(expr) or 0))]


def _varied(expr: Expr) -> Expr:
    """With other numbers, so that two calculations agree only if they do the same thing."""
    if is_literal(expr) or not isinstance(expr, Op):
        value = exact(expr) or Fraction(0)
        return num(value if value == 1 else value * value + value * 101 + 7)
    return Op(expr.op, tuple(map(_varied, expr.args)))


def _is_step(expr: Expr) -> bool:
    return isinstance(expr, Op) and expr.op in INVERSE and not is_literal(expr)


def _comes_to(expr: Expr) -> str:
    return f"{show(expr)}, which gives {show(num(exact(expr) or 0))}"
