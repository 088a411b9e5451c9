"""Questions whose key is itself a calculation, or a number sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise, permutations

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
    lowest_terms,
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
from misstep.mistakes.topics.columns import figures
from misstep.mistakes.topics.missing_numbers import solution
from misstep.mistakes.topics.precedence import RIGHT, chain, grouped

_NAMES: dict[Operator, str] = {"+": "add", "-": "subtract", "*": "multiply", "÷": "divide"}
_INVERSE: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "÷", "÷": "*"}
_CONFUSED: dict[Operator, tuple[Operator, ...]] = {
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("+", "÷"),
    "÷": ("*", "-"),
}
_TRUE = r"\btrue|correct\b|\bright\b"
_ASKED = r"calculat|expression|sentence|equation|same|equ[ia]|how\b|way|fact|shows|method|ind[ie]"
# Where the options are compared with each other, or rounded, a changed key may be right too.
_NOT_ONE_VALUE = (
    r"estimat|approximat|prime|(?:great|larg|small|bigg|high|low|clos)est|least|odd one|first\?|"
    r"(?:positive|negative|odd|even) (?:answer|result|value|number\?)|"
    r"(?:is|be) (?:greater|less) than"
)


@dataclass(frozen=True)
class Sentence(Task):
    """The key is the calculation that suits the stem, perhaps with `= result` after it."""

    expr: Expr
    result: Expr | None = None
    result_first: bool = False
    given: Expr | None = None
    """A calculation in the stem that has the key's value."""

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
        value = exact(wrong) if exact(self.result) is not None else None
        if value and value > 0 and is_tidy(value, 0) and not self.problem.says(_TRUE):
            yield Slip(self.equation(wrong, num(value)), None, note, variant)
            variant = "untrue"
        yield Slip(self.equation(wrong, self.result), None, note, variant)

    def equation(self, calculation: Expr, result: Expr) -> Relation:
        return Relation((result, calculation) if self.result_first else (calculation, result))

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
    same = next((line for line in shown if line != expr and equivalent(line, expr)), None)
    is_one_number = isinstance(expr, Op) and expr.op in ("^", "·", "/", "root")
    if (is_one_number and not problem.says("which")) or re.search("[π√]", show(expr)):
        return
    if problem.says(_ASKED) and (same or 2 * sum(used) >= len(used)):
        yield Sentence(problem, expr, result, result_first, same)


@mistake(
    "Chooses a calculation with the wrong operation",
    "Say in words what each sign does to the numbers, and compare that with the question.",
    prior=0.55,
    variants={
        "unusual": 0.6,
        "-within": 0.5,
        "unusual-within": 0.2,
        "untrue": 0.35,
        "smaller-by-larger": 0.3,
    },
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
            is_usual = op in _CONFUSED[node.op][: 1 if len(steps) > 1 else 2]
            variant = ("" if is_usual else "unusual") + "-within" * (node is not task.expr)
            wrong = replace(task.expr, place, Op(op, (a, b)))
            yield from task.gives(wrong, f"choosing to {_NAMES[op]}", variant)
            if len(steps) == 1 and op == "÷" and node.op == "*":
                yield from task.gives(b / a, "choosing to divide", "smaller-by-larger")


@mistake(
    "Puts the numbers of a subtraction, division or power the wrong way round",
    "The order of the numbers matters here. Decide which one you start with.",
    prior=0.55,
    variants={"within": 0.45, "untrue": 0.7},
    example=("Which calculation finds how many 4s are in 52?", "52 ÷ 4", "4 ÷ 52"),
)
def wrong_order(task: Sentence) -> Iterator[Slip]:
    for place, node in task.steps() if not isinstance(task, Bracketing) else ():
        if node.op in ("-", "÷", "/", "^"):
            wrong = replace(task.expr, place, Op(node.op, node.args[::-1]))
            yield from task.gives(wrong, "swapping the numbers", "within" if place else "")
    swapped = Calculation(task.problem, task.expr).throughout(
        lambda node: Op("^", node.args[::-1]) if node.op == "^" else None
    )
    for wrong in swapped:
        yield from task.gives(wrong, "swapping each base and index")


@mistake(
    "Groups a calculation wrongly",
    "Brackets are worked out first, then × and ÷, then + and -. Work this one out to check it.",
    prior=0.55,
    variants={"idle": 0.55, "added": 0.6, "pairs": 0.8, "none": 0.9, "untrue": 0.7},
    example=(
        "Insert brackets to make 2 + 3 × 4 + 1 equal 21.",
        "(2 + 3) × 4 + 1",
        "2 + 3 × (4 + 1)",
    ),
)
def wrong_brackets(task: Sentence) -> Iterator[Slip]:
    terms, signs = chain(task.expr, through_brackets=True)
    if not 1 < len(signs) < 6 or set(signs) in ({"+"}, {"*"}):
        return
    yield from task.gives(grouped(terms, signs, RIGHT), "with no brackets", "none")
    for start, end in combinations(range(len(terms)), 2):
        inside = Op("()", (grouped(terms[start : end + 1], signs[start:end], RIGHT),))
        line = [*terms[:start], inside, *terms[end + 1 :]]
        wrong = grouped(line, signs[:start] + signs[end:], RIGHT)
        is_idle = equivalent(wrong, grouped(terms, signs, RIGHT))
        if len(line) > 1 and (
            isinstance(task, Bracketing) or (end - start == 1 and len(terms) == 3)
        ):
            variant = "idle" if is_idle else "" if isinstance(task, Bracketing) else "added"
            yield from task.gives(wrong, "with the brackets elsewhere", variant)
    if isinstance(task, Bracketing) and len(terms) == 4:
        left, right = (Op("()", (Op(signs[at], tuple(terms[at : at + 2])),)) for at in (0, 2))
        yield from task.gives(Op(signs[1], (left, right)), "with two pairs of brackets", "pairs")


@mistake(
    "Splits a multiplication but does not multiply both parts",
    "When a number is split, each of its parts is multiplied, and the results are then combined.",
    prior=0.5,
    variants={"adds": 0.5, "swapped": 0.7, "digit": 0.8},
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
            added = Op(whole.op, (Op("()", (a + b,)), Op("()", (c + d,))))
            yield from task.gives(added, "adding throughout", "adds")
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


@mistake(
    "Swaps two numbers between the steps of a calculation",
    "Check which number belongs with which operation.",
    prior=0.3,
    variants={"untrue": 0.5},
    example=("Which calculation finds 3/8 of 40?", "40 ÷ 8 × 3", "40 ÷ 3 × 8"),
)
def swaps_between_steps(task: Sentence) -> Iterator[Slip]:
    places = [at for at, node in walk(task.expr) if isinstance(node, Num)]
    numbers = _numbers(task.expr)
    if len(places) == 3 and not isinstance(task, Bracketing):
        for i, j in ((1, 2), (0, 2)):
            wrong = replace(replace(task.expr, places[i], numbers[j]), places[j], numbers[i])
            yield from task.gives(wrong, f"swapping {show(numbers[i])} and {show(numbers[j])}")


@mistake(
    "Puts the whole in the place of a part in a number sentence",
    "Decide which number is the whole and which are the parts, or the groups and their size.",
    prior=0.3,
    variants={"inverse": 0.7},
    example=("Which equation helps you to find 54 ÷ 6?", "6 × □ = 54", "6 × 54 = □"),
)
def rearranges_wrongly(task: Sentence) -> Iterator[Slip]:
    if not task.result or not isinstance(task.expr, Op) or len(task.steps()) > 1:
        return
    op, three = task.expr.op, (*task.expr.args, task.result)
    right = solution(task.expr, task.result) if variables(task.expr - task.result) else None
    for sign in (op, _INVERSE[op]) if op in _INVERSE and len(three) == 3 else ():
        for a, b, c in permutations(three):
            wrong = Op(sign, (a, b))
            if c == task.result or (sign in "+*" and three.index(a) > three.index(b)):
                continue
            if solution(wrong, c) != right if right else exact(wrong) != exact(c):
                note = f"Puts {show(c)} after the equals sign"
                yield Slip(task.equation(wrong, c), None, note, "inverse" * (sign != op))


@mistake(
    "Changes one number in a calculation without making up for it in the other",
    "If you change one number, the other has to change in the right way to keep the same answer.",
    prior=0.45,
    variants={"scale": 0.7},
    example=("Which has the same answer as 3.6 ÷ 0.04?", "360 ÷ 4", "3.6 ÷ 4"),
)
def does_not_compensate(task: Sentence) -> Iterator[Slip]:
    match task.given, task.expr:
        case Op(op, (Num(a), Num(b))), Op(same, (Num(c), Num(d))) if op == same and op in _INVERSE:
            change = {"+": a - c, "-": c - a, "*": a / c, "÷": c / a}[op]
            backwards = b - change if op in "+-" else b / change
            for x, y in ((a, d), (c, b), (c, backwards)) if {a, b} != {c, d} else ():
                if y > 0 and is_tidy(y, 5):
                    yield from task.gives(Op(op, (num(x), num(y))), "changing them unequally")
            for scale in (10, Fraction(1, 10)) if figures(num(a)) == figures(num(c)) else ():
                wrong = Op(op, (num(c * scale), num(d)))
                yield from task.gives(wrong, "scaling them unequally", "scale")


@mistake(
    "Loses or adds a minus sign when rewriting a calculation",
    "The first number keeps its sign. Subtracting a number is the same as adding its opposite.",
    prior=0.45,
    example=("Which is the same as 8 - (-3)?", "8 + 3", "-8 + 3"),
)
def moves_a_sign(task: Sentence) -> Iterator[Slip]:
    match task.expr:
        case Op("+" | "-" as op, (a, b)) if (
            is_literal(a) and is_literal(b) and task.problem.says(r"-\d")
        ):
            opposite = (
                lowest_terms(-value) if (value := exact(a)) and value.denominator == 1 else -a
            )
            for sign in (op, _INVERSE[op]):
                yield from task.gives(Op(sign, (opposite, b)), "changing the first sign")
