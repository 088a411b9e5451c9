"""Questions whose key is itself a calculation, or a number sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from misstep.maths import (
    Expr,
    Num,
    Op,
    Operator,
    Place,
    Quantity,
    Relation,
    Var,
    equivalent,
    fraction,
    is_literal,
    num,
    replace,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy, scientific
from misstep.mistakes.topics._givens import NEGATED
from misstep.mistakes.topics.calculations import stated
from misstep.mistakes.topics.precedence import RIGHT, chain, grouped

_NAMES: dict[Operator, str] = {"+": "add", "-": "subtract", "*": "multiply", "÷": "divide"}
_CONFUSED: dict[Operator, tuple[Operator, ...]] = {
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("+", "÷"),
    "÷": ("*", "-"),
}
# Where the options are compared with each other, or rounded, a changed key may be right too.
_NOT_ONE_VALUE = (
    r"estimat|approximat|prime|(?:great|larg|small|bigg|high|low|clos)est|least|odd one|first\?|"
    r"(?:positive|negative|odd|even) (?:answer|result|value|number\?)|(?:is|be) (?:greater|less) than"
)


@dataclass(frozen=True)
class Sentence(Task):
    """The key is the calculation that suits the stem, perhaps with `= result` after it."""

    expr: Expr
    result: Expr | None = None
    result_first: bool = False

    def solve(self) -> str:
        return self.problem.key

    def gives(self, wrong: Expr, how: str, variant: str = "") -> Iterator[Slip]:
        """Only a calculation with another value is offered, since an equal one would do."""
        if equivalent(wrong, self.expr) or (not variables(wrong) and exact(wrong) is None):
            return
        note = f"Writes {show(wrong)} for {show(self.expr)}, {how}"
        if self.result is None:
            yield Slip(wrong, None, note, variant)
            return
        results = [(self.result, variant)]
        value = exact(wrong)
        if value and value > 0 and is_tidy(value, 0) and exact(self.result) is not None:
            if not self.problem.says(r"\btrue|correct\b|\bright\b"):
                results.append((num(value), "worked-out"))
        for result, name in results:
            sides = (result, wrong) if self.result_first else (wrong, result)
            yield Slip(Relation(sides), None, note, name)

    def steps(self) -> list[tuple[Place, Op]]:
        return Calculation(self.problem, self.expr).operations[:4]


@dataclass(frozen=True)
class Bracketing(Sentence):
    """The key is the stem's line of symbols with brackets put in."""


@dataclass(frozen=True)
class FirstStep(Task):
    """The key is the part of `expr` that is worked out first."""

    expr: Expr
    first: Op

    def solve(self) -> str:
        return self.problem.key


def _sentence(problem: Problem) -> tuple[Expr, Expr | None, bool] | None:
    match problem.answer:
        case Quantity(Op() as expr, "") if not variables(expr):
            return expr, None, False
        case Relation((left, right), ("=",), ()) if variables(left - right) <= {"?"}:
            if is_literal(right) or isinstance(right, Var):
                return left, right, False
            if is_literal(left) or isinstance(left, Var):
                return right, left, True
    return None


def _numbers(expr: Expr) -> list[Num]:
    return [node for _, node in walk(expr) if isinstance(node, Num)]


@reader
def sentence(problem: Problem) -> Iterator[Task]:
    found = _sentence(problem)
    if not found or is_literal(found[0]) or scientific(found[0]) or isinstance(found[0], Var):
        return
    expr, result, result_first = found
    shown = [reading.expr for reading in stated(problem)]
    shown += [s for f in problem.maths if isinstance(f.answer, Relation) for s in f.answer.sides]
    if problem.says(r"\bfirst\b") and isinstance(first := unbracketed(expr), Op):
        for line in shown:
            if line != first and any(node == first for _, node in walk(line)):
                yield FirstStep(problem, line, first)
                return
    if problem.says(NEGATED) or problem.says(_NOT_ONE_VALUE):
        return
    if problem.says("bracket|parenthes") and chain(expr, True) != chain(expr):
        yield Bracketing(problem, expr, result, result_first)
        return
    given = {abs(value) for n in problem.numbers if (value := exact(n.expr)) is not None}
    given |= {n.value for line in shown for n in _numbers(line)}
    used = [n.value in given for n in _numbers(expr)]
    is_asked = problem.says(
        r"calculat|expression|sentence|equation|same|equivalent|equal|how\b|way|fact|shows"
    )
    is_answer = (
        isinstance(expr, Op) and expr.op in ("^", "·", "/", "root") and not problem.says("which")
    )
    if is_asked and not is_answer and 2 * sum(used) >= len(used) and "π" not in show(expr):
        yield Sentence(problem, expr, result, result_first)


@mistake(
    "Chooses a calculation with the wrong operation",
    "Say in words what each sign does to the numbers, and compare that with the question.",
    prior=0.45,
    example=("Which calculation finds how many 4s are in 52?", "52 ÷ 4", "52 × 4"),
)
def wrong_operation(task: Sentence) -> Iterator[Slip]:
    steps = task.steps() if not isinstance(task, Bracketing) else []
    for place, node in steps:
        others = _CONFUSED.get(node.op, ())
        if len(steps) == 1 and others:
            others += tuple(op for op in _NAMES if op != node.op and op not in others)
        for op in others:
            a, b = node.args
            if op in "-÷" and node.op in "+*" and 0 < (exact(a) or 0) < (exact(b) or 0):
                a, b = b, a
            variant = f"{_NAMES[op]}-for-{_NAMES[node.op]}" + "-within" * (len(steps) > 1)
            wrong = replace(task.expr, place, Op(op, (a, b)))
            yield from task.gives(wrong, f"choosing to {_NAMES[op]}", variant)


@mistake(
    "Puts the numbers of a subtraction, division or power the wrong way round",
    "The order of the numbers matters here. Decide which one you start with.",
    prior=0.55,
    example=("Which calculation finds how many 4s are in 52?", "52 ÷ 4", "4 ÷ 52"),
)
def wrong_order(task: Sentence) -> Iterator[Slip]:
    for place, node in task.steps() if not isinstance(task, Bracketing) else ():
        if node.op in ("-", "÷", "/", "^"):
            wrong = replace(task.expr, place, Op(node.op, node.args[::-1]))
            yield from task.gives(wrong, "swapping the numbers", "within" if place else "")


@mistake(
    "Groups a calculation wrongly",
    "Brackets are worked out first, then × and ÷, then + and -. Work this one out to check it.",
    prior=0.5,
    example=(
        "Insert brackets to make 2 + 3 × 4 + 1 equal 21.",
        "(2 + 3) × 4 + 1",
        "2 + 3 × (4 + 1)",
    ),
)
def wrong_brackets(task: Sentence) -> Iterator[Slip]:
    terms, signs = chain(task.expr, through_brackets=True)
    if not 1 < len(signs) < 6 or (len(set(signs)) == 1 and signs[0] in "+*"):
        return
    yield from task.gives(grouped(terms, signs, RIGHT), "with no brackets", "none")
    for start, end in combinations(range(len(terms)), 2):
        inside = Op("()", (grouped(terms[start : end + 1], signs[start:end], RIGHT),))
        line = [*terms[:start], inside, *terms[end + 1 :]]
        wrong = grouped(line, signs[:start] + signs[end:], RIGHT)
        is_idle = equivalent(wrong, grouped(terms, signs, RIGHT))
        if len(line) > 1 and (isinstance(task, Bracketing) or (end - start == 1 and not is_idle)):
            yield from task.gives(wrong, "with the brackets elsewhere", "idle" * is_idle)
    if isinstance(task, Bracketing) and len(terms) == 4:
        left, right = (Op("()", (Op(signs[at], tuple(terms[at : at + 2])),)) for at in (0, 2))
        yield from task.gives(Op(signs[1], (left, right)), "with two pairs of brackets", "pairs")


@mistake(
    "Splits a multiplication but does not multiply both parts",
    "When a number is split, each of its parts is multiplied, and the results are then combined.",
    prior=0.5,
    example=("Which is the same as 6 × 47?", "6 × 40 + 6 × 7", "6 × 40 + 7"),
)
def distributes_wrongly(task: Sentence) -> Iterator[Slip]:
    if not isinstance(whole := task.expr, Op) or whole.op not in ("+", "-"):
        return
    match [unbracketed(arg) for arg in whole.args]:
        case Op("*", (a, b)), Op("*", (c, d)) if {a, b} & {c, d}:
            rest = d if c in (a, b) else c
            yield from task.gives(Op(whole.op, (whole.args[0], rest)), "multiplying one part")
            swapped = Op("()", (a + b,)) * Op("()", (c + d,))
            yield from task.gives(swapped, "swapping × and +", "swapped")
            for place, node in walk(whole):
                if isinstance(node, Num) and node.value % 10 == 0 < node.value and whole.op == "+":
                    wrong = replace(whole, place, num(node.value / 10))
                    yield from task.gives(wrong, "ignoring place value", "digit")


@mistake(
    "Confuses repeated multiplication with multiplication or repeated addition",
    "A power repeats a multiplication. A multiplication repeats an addition.",
    prior=0.6,
    example=("Which calculation is the same as 6^3?", "6 × 6 × 6", "6 × 3"),
)
def repeats_wrongly(task: Sentence) -> Iterator[Slip]:
    terms, signs = chain(task.expr)
    count, base = len(terms), terms[0]
    if len(set(terms)) == 1 and set(signs) == {"*"}:
        yield from task.gives(base * count, "multiplying by the index")
        yield from task.gives(grouped(terms, ["+"] * len(signs), RIGHT), "adding", "adds")
        yield from task.gives(base + count, "adding the index", "index")
        if isinstance(base, Num) and not base.places and 1 < base.value < 9:
            swapped = grouped([num(count)] * int(base.value), ["*"] * int(base.value - 1), RIGHT)
            yield from task.gives(swapped, "swapping base and index", "swapped")
    elif len(set(terms)) == 1 and set(signs) == {"+"}:
        yield from task.gives(
            grouped(terms, ["*"] * len(signs), RIGHT), "multiplying", "multiplies"
        )
        yield from task.gives(base + count, "adding the count", "count")


@mistake(
    "Turns over the wrong fraction when rewriting a division",
    "Keep the first number, change ÷ to ×, and turn over only the number you divide by.",
    prior=0.6,
    example=("Which calculation is the same as 2/5 ÷ 3/7?", "2/5 × 7/3", "5/2 × 3/7"),
)
def inverts_wrongly(task: Sentence) -> Iterator[Slip]:
    def turned(number: Expr) -> Expr:
        if isinstance(number, Op) and number.op == "/":
            top, bottom = number.args
            return bottom if top == num(1) else fraction(bottom, top)
        return fraction(1, number)

    match task.expr:
        case Op("*", (a, b)) if is_literal(a) and is_literal(b) and task.problem.says(r"/.*÷|÷.*/"):
            yield from task.gives(a * turned(b), "turning nothing over", "neither")
            yield from task.gives(turned(a) * turned(b), "turning over the first number")
            yield from task.gives(turned(a) * b, "turning over both numbers", "both")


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
            yield Slip(step, note=f"Starts {show(task.expr)} with {show(step)}")
