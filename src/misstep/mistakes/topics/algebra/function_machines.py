"""A chain of operations on a number: a function machine, or a number that someone thinks of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

from misstep.maths import (
    Expr,
    Quantity,
    Relation,
    Var,
    equivalent,
    from_words,
    num,
    variables,
)
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.topics.algebra._algebra import algebraic_key, expressions, figure
from misstep.mistakes.topics.algebra._balance import INVERSE, Action, Line, applied, as_answer, neat
from misstep.mistakes.topics.algebra._terms import is_sum
from misstep.mistakes.topics.algebra.equations import Equation
from misstep.mistakes.topics.algebra.simplifying import Simplify
from misstep.mistakes.topics.algebra.writing_expressions import Writing

Operation = tuple[Action, Expr]

_AMOUNT = r" ?(\(?-?\d+(?:\.\d+|/\d+)?|[a-z]+\b)"
_IT = r"(?: it| this| that| (?:the|my|his|her|your) \w+(?: term| number)?)?"
_PHRASES: list[tuple[str, Action, int | None]] = [
    (r"square[ -]?root\w*|√(?![\d(])", "root", 2),
    (r"cube[ -]?root\w*", "root", 3),
    (r"\bsquare[ds]?\b(?=[\"”\].,]| (?:it|the|and|then|→)|$)", "^", 2),
    (r"\bcube[ds]?\b(?=[\"”\].,]| (?:it|the|and|then|→)|$)", "^", 3),
    (r"\bdoubl(?:e[ds]?|ing)\b", "*", 2),
    (r"\b(?:tr[ei][bp]le[ds]?)\b", "*", 3),
    (r"\bhal(?:ve[ds]?|ving|f it)\b", "÷", 2),
    (rf"(?:(?<![\w)] )\+|\badd(?:s|ed|ing)?(?: on)?|\bplus){_AMOUNT}", "+", None),
    (rf"(?:(?<![\w)] )(?<![\w)])-|\bsubtract\w*|\btakes? away|\bminus){_AMOUNT}", "-", None),
    (rf"(?:×|\bx(?= ?\d)|\bmultipl\w+{_IT} by|\btimes{_IT}(?: by)?){_AMOUNT}", "*", None),
    (rf"(?:÷|\bdivid\w+{_IT} by){_AMOUNT}", "÷", None),
]
_PATTERNS = [(re.compile(phrase), action, by) for phrase, action, by in _PHRASES]


@lru_cache(maxsize=16)
def operations(text: str) -> list[Operation]:
    """The operations that lower-case text names, in order."""
    found: list[tuple[int, int, Action, Expr]] = []
    for pattern, action, by in _PATTERNS:
        for match in pattern.finditer(text):
            word = "" if by else match[1].lstrip("(")
            amount = num(by) if by else from_words(word) if word.isalpha() else num(word)
            if amount:
                found.append((*match.span(), action, amount))
    chain, done = [], 0
    for start, end, action, amount in sorted(found, key=lambda item: item[0])[:12]:
        if start >= done:
            chain.append((action, amount))
            done = end
    return chain


def chains(problem: Problem) -> Iterator[list[Operation]]:
    """Runs of the stem's operations, longest first, since a negative input looks like one."""
    found = operations(re.sub(r"\b(?:the|then|of|by|is|has|with|and) (?=[-+])", '"', problem.lower))
    for length in range(min(len(found), 4), 0, -1):
        for start in range(len(found) - length + 1):
            yield found[start : start + length]


def through(start: Expr, chain: Sequence[Operation]) -> Expr:
    return reduce(lambda expr, operation: applied(expr, *operation), chain, start)


def inverses(chain: Sequence[Operation]) -> list[Operation]:
    return [(INVERSE[action], by) for action, by in chain]


@dataclass(frozen=True)
class Machine(Task):
    given: Expr
    chain: Sequence[Operation]
    backwards: bool
    """Whether it is the output that is given."""
    passes: int = 1
    """How often the number goes through, when the machine is a sequence's term-to-term rule."""

    @property
    def steps(self) -> Sequence[Operation]:
        return inverses(self.chain)[::-1] if self.backwards else self.chain

    def solve(self) -> Expr:
        return through(self.given, [*self.steps] * self.passes)

    def parts(self) -> Iterator[Task]:
        key = self.problem.answer
        if self.passes > 1 or (self.backwards and len(self.chain) > 1):
            return
        if self.backwards:
            line = Line(neat(through(Var("?"), self.chain)), self.given, "?")
            yield Equation(self.problem, line)
        elif not variables(self.given):
            yield Calculation(self.problem, self.solve(), "machine")
        elif is_sum(self.given):
            yield Simplify(self.problem, self.solve())
        elif isinstance(key, Quantity | Relation):
            yield Writing(self.problem, key)

    def running(self, steps: Sequence[Operation], variant: str = "") -> Iterator[Slip]:
        wrong = through(self.given, [*steps] * self.passes)
        value = exact(wrong)
        if value is not None:
            yield Slip(figure(value, self.problem), wrong, variant=variant)
        elif variables(wrong):
            yield Slip(as_answer(wrong, self.problem), wrong, variant=variant)

    @property
    def kind(self) -> str:
        return "Machine." + ("input" if self.backwards else "output")


def _inputs(problem: Problem) -> list[Expr]:
    if not (key := algebraic_key(problem)):
        return list(dict.fromkeys(number.expr for number in problem.numbers[:12]))
    return [*expressions(problem)[:3], *map(Var, sorted(variables(key))[:1])]


@reader
def machine(problem: Problem) -> Iterator[Machine]:
    cue = r"machine|input|output|think(?:s|ing)? of|thought of|flow|my number|start(?:s|ed)? with"
    if problem.expr is None or not problem.says(cue):
        return
    ways = (True, False) if problem.says(r"(?:what|find).{0,20}(?:input|number)") else (False, True)
    inputs = _inputs(problem)
    for chain in chains(problem):
        tasks = (Machine(problem, x, chain, way) for way in ways for x in inputs)
        if task := next((t for t in tasks if equivalent(t.solve(), problem.expr)), None):
            yield task
            return


@mistake(
    "Runs a function machine in the wrong direction",
    "From input to output, do the operations. From output to input, do their inverses in reverse.",
    prior=0.7,
    variants={"output": 0.45},
    example=("A machine does × 3 then + 6. The output is 21. Find the input.", "5", "69"),
)
def wrong_direction(task: Machine) -> Iterator[Slip]:
    yield from task.running(
        replace(task, backwards=not task.backwards).steps, "output" * (not task.backwards)
    )


@mistake(
    "Takes the operations of a function machine in the wrong order",
    "Take the steps one at a time: in order when going forwards, and in reverse when going back.",
    prior=0.6,
    variants={"inverted": 0.4},
    example=("A machine does × 3 then + 6. The input is 5. Find the output.", "21", "33"),
)
def wrong_order(task: Machine) -> Iterator[Slip]:
    if len(task.chain) > 1:
        yield from task.running(task.steps[::-1])
        yield from task.running(inverses(task.steps), "inverted")


@mistake(
    "Uses only one operation of a function machine",
    "The number has to pass through every step.",
    prior=0.35,
    variants={"last": 0.5},
    example=("A machine does × 3 then + 6. The input is 5. Find the output.", "21", "15"),
)
def one_box(task: Machine) -> Iterator[Slip]:
    if len(task.chain) > 1:
        yield from task.running(task.steps[:-1])
        yield from task.running(task.steps[1:], "last")


@mistake(
    "Applies a term-to-term rule the wrong number of times",
    "Each use of the rule moves you one term along. Count how many moves you need.",
    prior=0.6,
    variants={"more": 0.5},
    example=("The rule is: double, then add 1. The 1st term is 4. Find the 3rd term.", "19", "9"),
)
def miscounts_passes(task: Machine) -> Iterator[Slip]:
    if task.passes > 1:
        yield from replace(task, passes=task.passes - 1).running(task.steps)
        yield from replace(task, passes=task.passes + 1).running(task.steps, "more")


@mistake(
    "Inverts only one operation when working backwards",
    "When you work backwards, replace every operation with its inverse.",
    prior=0.3,
    example=("A machine does × 3 then + 6. The output is 21. Find the input.", "5", "9"),
)
def one_inverse(task: Machine) -> Iterator[Slip]:
    steps = task.steps
    for at in range(len(steps)) if task.backwards and len(steps) > 1 else ():
        yield from task.running([*steps[:at], *inverses(steps[at : at + 1]), *steps[at + 1 :]])
