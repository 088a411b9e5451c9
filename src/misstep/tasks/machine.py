"""Put something through a function machine, forwards or backwards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from misstep import maths
from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Op,
    Polynomial,
    Quantity,
    Several,
    Var,
    Words,
    equivalent,
    num,
    parse,
    show,
    substitute,
    unbracketed,
    variables,
    walk,
)
from misstep.tasks.balance import neat
from misstep.tasks.calculation import Calculation, exact
from misstep.tasks.formula import RESULT, undone
from misstep.tasks.plane import X, number_in
from misstep.tasks.substitute import filled_in
from misstep.tasks.task import Part, Slip, Task, Verdict, Worked
from misstep.tasks.term_steps import Bracket, Brackets, Cancelling, Put, Raising, steps_in

MAX_STEPS = 12

_WORDS = {"+": "add", "-": "subtract", "×": "multiply by", "÷": "divide by"}
_SIGNS = {name: sign for sign, words in _WORDS.items() for name in (sign, words)}
BOX = re.compile(rf"({'|'.join(map(re.escape, _SIGNS))}) ?(\d{{1,9}}(?:\.\d{{1,9}})?)(?![\w/])")
_UNREAD = re.compile(r"[\d+×÷^√-]|\b(?!input|output|first|then|and)[a-z]{2}")


@dataclass(frozen=True)
class Machine(Task, kind="machine"):
    """Apply `steps` in turn to each of the values `given`. A step is written in x, which it uses
    once: `x + 5`, `x^2`. With `backwards`, what is given comes out, and the input is wanted."""

    steps: tuple[Expr, ...]
    given: tuple[Expr, ...]
    backwards: bool = False

    @cached_property
    def route(self) -> tuple[Expr, ...]:
        """The steps that lead from what is given to the answer."""
        if len(self.steps) > MAX_STEPS or any(len(_places(step)) != 1 for step in self.steps):
            raise MathsError(f"A machine has up to {MAX_STEPS} steps, which each use x once.")
        return tuple(map(inverse, self.steps[::-1])) if self.backwards else self.steps

    def by(self, steps: Iterable[Expr], note: str, variant: str = "") -> Slip:
        """Where other steps lead from what is given."""
        route = tuple(steps)
        ends = [through(route, start) for start in self.given]
        if len(ends) == 1 and not variables(ends[0]):
            return Slip(calculation=ends[0], note=note, variant=variant)
        # What is done to a lone letter is left to be seen, as in 3(n + 2).
        is_lone = all(isinstance(start, Var) for start in self.given)
        items = [neat(end) if is_lone else tidied(end) for end in ends]
        answer = items[0] if len(items) == 1 else Several(tuple(map(Quantity, items)), "and")
        return Slip(answer, note=f"{note}: {' and '.join(map(show, ends))}", variant=variant)

    def solve(self) -> Worked | None:
        if not self.given:
            return None
        how = "Undo each step, starting with the last" if self.backwards else "Do each step in turn"
        done = self.by(self.route, how)
        return Worked(done.answer, done.calculation, done.note)

    def check(self, option: Answer) -> Verdict | None:
        value = number_in(option)
        if self.one_answer or value is None or len(self.given) != 1:
            return None
        out, wanted = exact(through(self.steps, num(value))), exact(self.given[0])
        if out is None or wanted is None:
            return None
        return Verdict("right" if out == wanted else "wrong", f"it comes out as {show(num(out))}")

    def parts(self) -> Iterator[Part]:
        if len(self.given) == 1:
            end = through(self.route, self.given[0])
            if not variables(end):
                yield Part(Calculation(end, drilled=False, worded=True))
            elif tidied(end) != end:
                for step, put in steps_in(end):
                    if isinstance(step, Bracket | Brackets | Cancelling | Raising):
                        yield Part(step, partial(_tidied_slip, put))

    def finish(self, slip: Slip) -> Slip | None:
        """Where the answer is rational, no option is a rounded root."""
        right = self.solution and self.solution.calculation
        if right and slip.calculation and slip.answer is None and exact(slip.calculation) is None:
            return None if exact(right) is not None else slip
        return slip

    def after(self, slip: Slip) -> Task | None:
        return None

    @cached_property
    def one_answer(self) -> bool:
        """Two inputs have the same square."""
        powers = (s.args[1] for s in self.steps if isinstance(s, Op) and s.op == "^")
        return not (self.backwards and any((exact(n) or 1) % 2 == 0 for n in powers))

    @property
    def context(self) -> str:
        has_letters = any(map(variables, self.given))
        return self.kind + ".backwards" * self.backwards + ".letters" * has_letters


@dataclass(frozen=True)
class Assemble(Task, kind="assemble"):
    """Give the steps of a machine whose output is `rule`, which uses one letter once. They are
    `worded` or in signs, `tight` as in +3, with text `before`, `between` and `behind` them."""

    rule: Expr
    worded: bool = False
    tight: bool = False
    before: str = ""
    between: str = " → "
    behind: str = ""

    @cached_property
    def steps(self) -> tuple[Expr, ...]:
        return steps_of(substitute(self.rule, dict.fromkeys(variables(self.rule), X)))

    def by(self, steps: Sequence[Expr], note: str, variant: str = "") -> Slip:
        boxes = self.between.join(map(self._box, steps))
        return Slip(Words(self.before + boxes + self.behind), None, note, variant)

    def _box(self, step: Expr) -> str:
        match step:
            case Op(op, (a, b)) if (sign := op.translate(str.maketrans("·*/", "××÷"))) in _WORDS:
                if isinstance(size := b if a == X else a, Num) and (a == X or sign in "+×"):
                    name = _WORDS[sign] if self.worded else sign
                    return name + " " * (not self.tight or name not in "+-") + show(size)
        raise MathsError("The step does not fit in a box.")

    def solve(self) -> Worked | None:
        done = self.by(self.steps, "Take the operations in the order in which they are done")
        return Worked(done.answer, note=done.note) if 0 < len(self.steps) <= MAX_STEPS else None

    def check(self, option: Answer) -> Verdict | None:
        text = show(option).lower().removesuffix(self.behind.lower())
        steps = [parse(f"x {_SIGNS[name]} {size}") for name, size in BOX.findall(text)]
        if not (self.solution and 0 < len(steps) <= MAX_STEPS) or _UNREAD.search(BOX.sub("", text)):
            return Verdict("unknown")
        if equivalent(through(steps, X), through(self.steps, X)):
            return Verdict("right", "it has that output")
        return Verdict("wrong", f"it turns x into {show(neat(through(steps, X)))}")

    @property
    def one_answer(self) -> bool:
        return False


def inverse(step: Expr) -> Expr:
    """The step that undoes it."""
    if step == -X:
        return step
    return substitute(undone(step, "x"), {RESULT: X})


def through(steps: Iterable[Expr], start: Expr) -> Expr:
    """What the steps make of it, with nothing worked out."""
    for step in steps:
        start = filled_in(step, {"x": start})
        match start:
            case Op("*", (left, right)) if variables(left) and not variables(right):
                start = Op("·", (right, left))
            case Op("÷", _) if variables(start):
                start = replace(start, op="/")
    return start


def steps_of(rule: Expr) -> tuple[Expr, ...]:
    """A rule as a machine. There are no steps unless it uses x just once."""
    places, steps = _places(rule), []
    for side in places[0] if len(places) == 1 else ():
        assert isinstance(rule, Op)
        if rule.op != "()":
            steps.append(maths.replace(rule, (side,), X))
        rule = rule.args[side]
    return tuple(steps[::-1])


def tidied(expr: Expr) -> Expr:
    """Worked out, or multiplied out if that leaves whole numbers. Anything else stays."""
    if (value := exact(expr)) is not None:
        return num(value)
    with suppress(MathsError):
        found = Polynomial.of(expr)
        is_whole = all(size.denominator == 1 for size in found.terms.values())
        if is_whole and all(power > 0 for term in found.terms for _, power in term):
            return found.to_expr()
    return unbracketed(expr)


def _places(expr: Expr) -> list[maths.Place]:
    return [place for place, node in walk(expr) if node == X]


def _tidied_slip(put: Put, slip: Slip) -> Slip | None:
    return replace(slip, answer=tidied(put(slip.answer))) if isinstance(slip.answer, Expr) else None
