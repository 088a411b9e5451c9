"""Working in the head: from a known fact, in several lines, by counting or with a round number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from misstep.maths import (
    Expr,
    Num,
    Op,
    Relation,
    Several,
    evaluate,
    find_maths,
    from_words,
    num,
    show,
)
from misstep.mistakes import Calculation, Problem, Slip, Step, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy, value_of
from misstep.mistakes.givens import NEGATED, WHICH_IS_NOT, Checked
from misstep.mistakes.topics.arithmetic.columns import figures
from misstep.mistakes.topics.arithmetic.methods import single_operations
from misstep.mistakes.wording import cased_like, edited

_OPPOSITE = {"+": "-", "-": "+", "−": "+", "add": "subtract", "subtract": "add", "take away": "add"}
_OPPOSITE |= {"multiply": "divide", "divide": "multiply", "×": "÷", "÷": "×"}
_OPPOSITE |= {r"\times": r"\div", r"\div": r"\times"}
_SIGN = re.compile("|".join(map(re.escape, _OPPOSITE)), re.IGNORECASE)


@dataclass(frozen=True)
class KnownFact(Task):
    """A product or a sum that is one step away from a fact that the stem gives."""

    fact: Op
    asked: Op

    def solve(self) -> Expr:
        return self.asked


@dataclass(frozen=True)
class Counting(Task):
    """The nth number that is said in counting from `start`, which is said first."""

    start: Fraction
    step: Fraction
    nth: int

    def after(self, jumps: int, step: Fraction) -> Expr:
        return Op("+" if step > 0 else "-", (num(self.start), num(jumps) * abs(step)))

    def solve(self) -> Expr:
        return self.after(self.nth - 1, self.step)


@dataclass(frozen=True)
class Compensation(Checked):
    """The key is a method in two steps, such as "add 100, then subtract 1"."""

    signs: tuple[re.Match[str], ...]


@dataclass(frozen=True)
class Line(Calculation):
    """One line of a key that sets out a method. A slip in it is carried down the later lines."""

    lines: tuple[tuple[Op, Num], ...] = ()
    at: int = 0

    def finish(self, slip: Slip) -> Slip | None:
        wrong = value_of(slip)
        if wrong is None or wrong <= 0 or not is_tidy(wrong):
            return None
        changed: dict[Expr, Expr] = {}
        numbers: list[Expr] = []
        for at, (left, result) in enumerate(self.lines):
            args = tuple(changed.get(arg, arg) for arg in left.args)
            value = wrong if at == self.at else evaluate(Op(left.op, args))
            if not is_tidy(value):
                return None
            changed[result] = num(value)
            numbers += [*args, num(value)]
        done = slip.calculation
        note = f"Does {show(done)} for {show(self.expr)}" if done else slip.note
        return replace(slip, answer=self.problem.style.fill(*numbers), calculation=None, note=note)


@dataclass(frozen=True)
class Working(Checked):
    """The key is several lines of arithmetic."""

    lines: tuple[tuple[Op, Num], ...]

    def parts(self) -> Iterator[Line]:
        for at, (left, _) in enumerate(self.lines):
            yield Line(self.problem, left, "line", lines=self.lines, at=at)


@reader
def working(problem: Problem) -> Iterator[Working]:
    if not 2 <= problem.key.count("=") <= 5 or problem.says(NEGATED):
        return
    lines = []
    for found in find_maths(problem.key):
        match found.answer:
            case Relation((Op(_, (Num(), Num())) as left, Num() as result), ("=",)):
                if exact(left) == result.value:
                    lines.append((left, result))
    numbers = tuple(n for left, result in lines for n in (*left.args, result))
    if lines and numbers == problem.style.numbers:
        yield Working(problem, tuple(lines))


@reader
def known_fact(problem: Problem) -> Iterator[KnownFact]:
    for found in problem.maths[:6] if problem.value else ():
        match found.answer:
            case Relation((Op() as fact, Num(value)) | (Num(value), Op() as fact), ("=",)) if (
                fact.op in ("+", "-", "*", "÷") and exact(fact) == value
            ):
                yield from (KnownFact(problem, fact, asked) for asked in single_operations(problem))


@reader
def counting(problem: Problem) -> Iterator[Counting]:
    way = problem.says(
        r"\bcount(?:s|ing)? (?:\w+ )?in (?:steps of |jumps of )?([\w.]+?)(?:e?s\b|[\s,]|\.?$|\. )"
    )
    nth = problem.says(r"\b(\d\d?)(?:st|nd|rd|th) number")
    if way and nth:
        size = from_words(way[1]) or from_words(f"{way[1]}e")
        sizes = [size] if size else [number.expr for number in problem.numbers[:4]]
        for start, step in product(problem.numbers[:4], map(evaluate, sizes)):
            for sign in (1, -1):
                yield Counting(problem, evaluate(start.expr), sign * step, int(nth[1]))


@reader
def compensation(problem: Problem) -> Iterator[Compensation]:
    signs = tuple(_SIGN.finditer(problem.key)) if "then" in problem.key else ()
    if len(signs) == len(problem.style.numbers) == 2 and not problem.says(WHICH_IS_NOT):
        a, b = (abs(evaluate(number)) for number in problem.style.numbers)
        sizes = {abs(evaluate(number.expr)) for number in problem.numbers}
        if sizes & {a + b, a - b, a * b, a / b}:
            yield Compensation(problem, signs)


@mistake(
    "Uses a different method from the one that was asked for",
    "That works, but it is another method. Look at which numbers are split, and in what order.",
    prior=0.6,
    variants={"small-first": 0.6},
    example=(
        "Use the same method as 41 + 20 = 61, 61 + 7 = 68 to find 56 + 38.",
        "56 + 30 = 86, 86 + 8 = 94",
        "50 + 30 = 80, 6 + 8 = 14, 80 + 14 = 94",
    ),
)
def another_method(task: Working) -> Iterator[Slip]:
    total = task.lines[-1][1].value
    asked = [e for e in single_operations(task.problem) if e.op in "+-" and exact(e) == total]
    if not asked or not task.problem.says("(?:same|this|his|her) (?:method|way)"):
        return
    op, (a, b) = asked[-1].op, map(evaluate, asked[-1].args)
    unit = 1 if a % 1 or b % 1 else 10
    methods = {
        variant: [(a, first), (evaluate(Op(op, (num(a), num(first)))), b - first)]
        for variant, first in (("large-first", b - b % unit), ("small-first", b % unit))
    }
    if op == "+":
        large, small = (a - a % unit, b - b % unit), (a % unit, b % unit)
        methods["both"] = [large, small, (sum(large, Fraction(0)), sum(small, Fraction(0)))]
    for variant, pairs in methods.items():
        steps = [Op(op, (num(x), num(y))) for x, y in pairs]
        if all(min(pair) > 0 for pair in pairs):
            lines = Several(tuple(Relation((step, num(evaluate(step)))) for step in steps))
            yield Slip(lines, None, f"Starts with {show(steps[0])}", variant)


@mistake(
    "Adjusts a known fact by the wrong amount",
    "See how the new calculation differs from the known one, and what that does to the answer.",
    prior=0.65,
    variants={"same": 0.5, "backwards": 0.6},
    example=("Given that 16 × 35 = 560, work out 17 × 35.", "595", "561"),
)
def adjusts_wrongly(task: KnownFact) -> Iterator[Slip]:
    known, op = num(evaluate(task.fact)), task.asked.op
    changed = [(a, b) for a, b in zip(task.fact.args, task.asked.args, strict=True) if a != b]
    is_next_door = task.fact.op == op and len(changed) == 1
    if is_next_door and figures(changed[0][0]) != figures(changed[0][1]):
        old, new = map(evaluate, changed[0])
        for lots in (1, old, new) if op == "*" else (1,):
            gap = abs(new - old) * lots
            yield Slip(calculation=known + gap if new > old else known - gap)
        right = evaluate(task.asked) - evaluate(known)
        yield Slip(calculation=known - right if right > 0 else known + -right, variant="backwards")
    result = num(evaluate(task.asked))
    for number in (*task.fact.args, known):
        if number != result and figures(number) == figures(result):
            yield Slip(number, note=f"Copies {show(number)} from the known fact", variant="same")


@mistake(
    "Counts the wrong way, or does not count the starting number as the first",
    "The starting number is the first one said. Check the direction on a number line.",
    prior=0.7,
    variants={"both": 0.6},
    example=("Ola counts up in fives from -12. What is the 4th number she says?", "3", "8"),
)
def miscounts_terms(task: Counting) -> Iterator[Slip]:
    yield Slip(calculation=task.after(task.nth, task.step), variant="one-more")
    yield Slip(calculation=task.after(task.nth - 1, -task.step), variant="backwards")
    yield Slip(calculation=task.after(task.nth, -task.step), variant="both")


@mistake(
    "Adjusts the wrong way after using a round number",
    "Decide whether the round number does too much or too little, and then put that right.",
    prior=0.85,
    variants={"first": 0.7, "both": 0.7},
    example=("How can you add 99?", "Add 100 then subtract 1", "Add 100 then add 1"),
)
def compensates_wrongly(task: Compensation) -> Iterator[Slip]:
    first, second = task.signs
    a, b = map(evaluate, task.problem.style.numbers)
    if first[0].lower() == second[0].lower() in ("multiply", "divide") and 10 < a * b < 100:
        text = task.problem.style.fill(num(a * b // 10 * 10), num(a * b % 10))
        note = f"Splits {a * b} into tens and ones, not into factors"
        if a * b % 10 > 1:
            yield Slip(text, None, note, "parts")
    for variant, signs in {"": [second], "first": [first], "both": [first, second]}.items():
        changes = {sign: cased_like(sign[0], _OPPOSITE[sign[0].lower()]) for sign in signs}
        note = "Goes the wrong way in " + ("both steps" if signs[1:] else "one step")
        yield Slip(edited(task.problem.key, changes), note=note, variant=variant)


@mistake(
    "Works with a nearby round number and then adjusts wrongly",
    "After using a round number, work out exactly how much too much or too little you have.",
    prior=0.4,
    variants={"by-one": 0.9},
    example=("Work out 364 - 99", "265", "263"),
)
def rounds_and_adjusts(step: Step) -> Iterator[Slip]:
    if step.op not in ("+", "-", "*") or not (step.alone and step.drilled and step.in_figures):
        return
    orders = [(step.a, step.b), (step.b, step.a)]
    for other, near in orders[: 1 if step.op == "-" else 2]:
        short = next((gap for gap in (1, 2) if figures(num(near + gap)) < 10 < near + gap), 0)
        if short and near > 18 and (near > 90 or short == 1) and not step.whole.guessed:
            rounded = Op(step.op, (num(other), num(near + short)))
            if step.op == "*":
                yield Slip(calculation=rounded - short, variant="by-one")
                yield Slip(calculation=rounded + (num(other) * short if short > 1 else other))
            else:
                yield Slip(calculation=Op(step.op, (rounded, num(short))))
