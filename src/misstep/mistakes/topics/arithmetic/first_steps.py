"""Which part of a calculation is worked out first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from misstep.maths import Expr, Op, is_literal, num, plain, show, unbracketed, walk
from misstep.mistakes import Problem, Slip, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy
from misstep.mistakes.givens import NEGATED, Checked, Conclusive
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.precedence import RIGHT, chain, grouped
from misstep.mistakes.wording import cased_like

_INSTRUCTIONS = {
    "+": "add {} and {}",
    "-": "subtract {1} from {0}",
    "*": "multiply {} by {}",
    "÷": "divide {} by {}",
}


@dataclass(frozen=True)
class FirstStep(Checked, Conclusive):
    """The key is the part of `expr` that is worked out first."""

    expr: Expr
    first: Op
    in_words: bool


@dataclass(frozen=True)
class NextLine(Checked):
    """The key is `expr` with its first step worked out."""

    expr: Expr


@reader
def first_step(problem: Problem) -> Iterator[FirstStep]:
    if problem.says(r"\bfirst\b") and "\n" not in plain(problem.key) and not problem.says(NEGATED):
        for named in stated(Problem(problem.key, ""))[:1]:
            first = unbracketed(named.expr)
            for line in (reading.expr for reading in stated(problem)):
                parts = (node for _, node in walk(line) if node != line and not is_literal(node))
                if isinstance(first, Op) and first in parts:
                    yield FirstStep(problem, line, first, named.origin == "worded")


@reader
def next_line(problem: Problem) -> Iterator[NextLine]:
    key = problem.expr
    if key and not is_literal(key) and problem.says(r"next (?:line|step)|first (?:line|step)"):
        for line in (reading.expr for reading in stated(problem)) if problem.value else ():
            is_shorter = 1 < len(chain(key, True)[0]) < len(chain(line, True)[0]) < 7
            if is_shorter and exact(line) == problem.value and not problem.says(NEGATED):
                yield NextLine(problem, line)


@mistake(
    "Works out the wrong part of a calculation first",
    "Do brackets first, then powers, then × and ÷ from left to right, and last of all + and -.",
    prior=0.7,
    variants={"both": 0.7},
    example=("What is the next line of working for 30 - 2 × 5 + 1?", "30 - 10 + 1", "28 × 5 + 1"),
)
def wrong_next_line(task: NextLine) -> Iterator[Slip]:
    terms, signs = chain(task.expr, through_brackets=True)
    choices = [(at,) for at in range(len(signs))] + [(2, 0)] * (len(signs) == 3)
    for places in choices:
        line, rest, done = list(terms), list(signs), []
        for at in places:
            done.append(Op(rest.pop(at), tuple(line[at : at + 2])))
            line[at : at + 2] = [num(exact(done[-1]) or 0)]
        wrong = grouped(line, rest, RIGHT)
        if exact(wrong) != exact(task.expr) and all(is_tidy(exact(step)) for step in done):
            note = f"Starts with {' and '.join(map(show, done[::-1]))}"
            yield Slip(wrong, None, note, "both" * (len(places) > 1))


@mistake(
    "Starts with the wrong part of a calculation",
    "Do brackets first, then powers, then × and ÷ from left to right, and last of all + and -.",
    prior=0.75,
    example=("Which part of 9 - 2 × 3 + 5 is worked out first?", "2 × 3", "9 - 2"),
)
def wrong_first_step(task: FirstStep) -> Iterator[Slip]:
    terms, signs = chain(task.expr, through_brackets=True)
    bases = [unbracketed(t.args[0]) if isinstance(t, Op) and t.op == "^" else t for t in terms]
    steps: list[Expr] = [Op(sign, pair) for sign, pair in zip(signs, pairwise(bases), strict=True)]
    steps += [term for term, base in zip(terms, bases, strict=True) if term != base]
    real = [node for _, node in walk(task.expr)]
    for step in steps[:8]:
        is_as_good = (
            step in real and isinstance(step, Op) and RIGHT.get(step.op) == RIGHT.get(task.first.op)
        )
        if not is_as_good and len(re.findall(r"[\d.]+", show(step))) <= 4:
            note = f"Starts {show(task.expr)} with {show(step)}"
            if not task.in_words:
                yield Slip(step, note=note)
            elif isinstance(step, Op) and step.op in _INSTRUCTIONS:
                words = _INSTRUCTIONS[step.op].format(*map(show, step.args))
                stop = "." * task.problem.key.endswith(".")
                yield Slip(cased_like(task.problem.key, words) + stop, note=note)
