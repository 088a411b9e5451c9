"""Questions whose key is itself a calculation, or a number sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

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
    is_literal,
    num,
    replace,
    show,
    unbracketed,
    variables,
    walk,
)
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy, scientific, terms_of
from misstep.mistakes.givens import NEGATED, Checked, Conclusive
from misstep.mistakes.topics.arithmetic.calculations import stated
from misstep.mistakes.topics.arithmetic.first_steps import first_step, next_line
from misstep.mistakes.topics.arithmetic.missing_numbers import solution
from misstep.mistakes.topics.arithmetic.precedence import RIGHT, chain, grouped

VERBS: dict[Operator, str] = {"+": "add", "-": "subtract", "*": "multiply", "÷": "divide"}
INVERSE: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "÷", "÷": "*"}
_CONFUSED: dict[Operator, tuple[Operator, ...]] = {
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("+", "÷"),
    "÷": ("*", "-"),
}
_TRUE = r"\btrue|correct|\bright\b"
_ASKED = (
    r"calcul|express|sentence|same|equ[ia]|how\b|way|fact|shows|method|ind[ie]|mean|step|true|check"
)
# Where the options are compared with each other, or rounded, a changed key may be right too.
_NOT_ONE_VALUE = (
    r"estimat|approximat|prime|(?:great|larg|small|bigg|high|low|clos)est|least|odd one|"
    r"(?:positive|negative|odd|even) (?:answer|result|value|number\?)|"
    r"(?:is|be) (?:greater|less) than|(?:is|lies?) between|multiple of|regroup|exchang|carry"
)


@dataclass(frozen=True)
class Sentence(Checked, Conclusive):
    """The key is the calculation that suits the stem, perhaps with `= result` after it."""

    expr: Expr
    result: Expr | None = None
    result_first: bool = False
    given: Expr | None = None
    """A calculation in the stem that has the key's value."""

    def gives(self, wrong: Expr, how: str, variant: str = "") -> Iterator[Slip]:
        """Only a calculation with another value is offered, since an equal one would do."""
        if equivalent(wrong, self.expr) or (not variables(wrong) and exact(wrong) is None):
            return
        if (
            self.result
            and variables(wrong)
            and solution(wrong, self.result) == solution(self.expr, self.result)
        ):
            return
        note = f"Writes {show(wrong)} for {show(self.expr)}, {how}"
        if self.result is None:
            yield Slip(wrong, None, note, variant)
            return
        if worked := self.worked_out(wrong):
            yield Slip(worked, None, note, variant)
            variant = "untrue"
        yield Slip(self.equation(wrong, self.result), None, note, variant)

    def worked_out(self, wrong: Expr) -> Relation | None:
        """A true equation that does not suit the stem, unless any true one would."""
        value = exact(wrong) if self.result and is_literal(self.result) else None
        is_about_stem = self.problem.numbers and not self.problem.says(_TRUE)
        if value and value > 0 and is_tidy(value, 0) and is_about_stem:
            return self.equation(wrong, num(value))
        return None

    def equation(self, calculation: Expr, result: Expr) -> Relation:
        return Relation((result, calculation) if self.result_first else (calculation, result))

    def steps(self) -> list[tuple[Place, Op]]:
        return Calculation(self.problem, self.expr).operations[:4]


@dataclass(frozen=True)
class Bracketing(Sentence):
    """The key is the stem's line of symbols with brackets put in."""


def as_sentence(problem: Problem, unknowns: str = "?") -> tuple[Expr, Expr | None, bool] | None:
    """The key's calculation, its result if it has one, and whether the result is written first."""
    match problem.answer:
        case Quantity(Op() as expr, "") if not variables(expr):
            return expr, None, False
        case Relation((left, right), ("=",), ()) if len(variables(left - right)) < 2:
            result_first = is_literal(left) or isinstance(left, Var)
            side, result = (right, left) if result_first else (left, right)
            if variables(side) <= set(unknowns) and (
                isinstance(result, Var) or not variables(result)
            ):
                return side, result, result_first
    return None


def _is_like(a: Expr | None, b: Op) -> bool:
    """Where the stem shows the operation, the choice is about the numbers."""
    return isinstance(a, Op) and a.op == b.op


def _numbers(expr: Expr) -> list[Num]:
    return [node for _, node in walk(expr) if isinstance(node, Num)]


@reader
def sentence(problem: Problem) -> Iterator[Task]:
    found = as_sentence(problem)
    if not found or is_literal(found[0]) or scientific(found[0]) or isinstance(found[0], Var):
        return
    if problem.says(NEGATED) or problem.says(_NOT_ONE_VALUE):
        return
    if any(first_step(problem)) or any(next_line(problem)):
        return
    expr, result, result_first = found
    if problem.says("bracket|parenthes") and chain(expr, True) != chain(expr):
        yield Bracketing(problem, expr, result, result_first)
        return
    is_one_number = isinstance(expr, Op) and expr.op in ("^", "·", "/", "root")
    if not problem.says(_ASKED) or (is_one_number and not problem.says("which")):
        return
    if re.search("[π√]", show(expr)):
        return
    shown = [reading.expr for reading in stated(problem)]
    shown += [s for f in problem.maths if isinstance(f.answer, Relation) for s in f.answer.sides]
    given = {abs(value) for n in problem.numbers if (value := exact(n.expr)) is not None}
    given |= {n.value for line in shown for n in _numbers(line)}
    used = [n.value in given for n in _numbers(expr)]
    same = next((line for line in shown if line != expr and equivalent(line, expr)), None)
    if same or 2 * sum(used) >= len(used) or (result and not given):
        yield Sentence(problem, expr, result, result_first, same)


@mistake(
    "Chooses a calculation with the wrong operation",
    "Say in words what each sign does to the numbers, and compare that with the question.",
    prior=0.55,
    variants={
        "unusual": 0.6,
        "usual-within": 0.5,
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
            others += tuple(op for op in VERBS if op != node.op and op not in others)
        for op in others:
            a, b = node.args
            if op in "-÷" and node.op in "+*" and 0 < (exact(a) or 0) < (exact(b) or 0):
                a, b = b, a
            is_usual = op in _CONFUSED[node.op][: 1 if len(steps) > 1 else 2]
            is_aside = place or (len(steps) == 1 and _is_like(task.given, node))
            variant = ("usual" if is_usual else "unusual") + "-within" * bool(is_aside)
            wrong = replace(task.expr, place, Op(op, (a, b)))
            yield from task.gives(wrong, f"choosing to {VERBS[op]}", variant)
            if len(steps) == 1 and op == "÷" and node.op == "*":
                yield from task.gives(b / a, "choosing to divide", "smaller-by-larger")
    if len(factors := terms_of(task.expr, "*")) > 2:
        yield from task.gives(sum(factors[1:], factors[0]), "adding throughout")


@mistake(
    "Puts the numbers of a subtraction, division or power the wrong way round",
    "The order of the numbers matters here. Decide which one you start with.",
    prior=0.55,
    variants={"within": 0.35, "untrue": 0.7},
    example=("Which calculation finds how many 4s are in 52?", "52 ÷ 4", "4 ÷ 52"),
)
def wrong_order(task: Sentence) -> Iterator[Slip]:
    for place, node in task.steps() if not isinstance(task, Bracketing) else ():
        if node.op in ("-", "÷", "/", "^"):
            wrong = replace(task.expr, place, Op(node.op, node.args[::-1]))
            is_aside = place or _is_like(task.given, node)
            yield from task.gives(wrong, "swapping the numbers", "within" if is_aside else "")
    for place, part in walk(task.expr) if not task.given else ():
        if place and isinstance(part, Op) and part.op == "/" and is_literal(part):
            wrong = replace(task.expr, place, Op("/", part.args[::-1]))
            yield from task.gives(wrong, "turning the fraction over")
    swapped = Calculation(task.problem, task.expr).throughout(
        lambda node: Op("^", node.args[::-1]) if node.op == "^" else None
    )
    for wrong in swapped:
        yield from task.gives(wrong, "swapping each base and index")


@mistake(
    "Checks a calculation with the wrong two of its numbers",
    "To check, start from the answer and undo the operation. You should get back to the start.",
    prior=0.5,
    example=("Which calculation checks that 83 - 47 = 36?", "36 + 47", "83 + 47"),
)
def checks_wrongly(task: Sentence) -> Iterator[Slip]:
    three = [number.expr for number in task.problem.numbers]
    if len(three) == 3 and task.problem.says("check|inverse") and len(steps := task.steps()) == 1:
        for a, b in combinations(three, 2):
            if exact(wrong := Op(steps[0][1].op, (a, b))) not in map(exact, three):
                yield from task.gives(wrong, "using the wrong numbers")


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
    "Writes the steps in a line and leaves out the brackets",
    "Without brackets, × and ÷ are done first. Use brackets to make + or - come first.",
    prior=0.65,
    variants={"reordered": 0.7},
    example=("Which calculation adds 2 to 9 and then multiplies by 5?", "5(9 + 2)", "9 + 2 × 5"),
)
def steps_in_a_line(task: Sentence) -> Iterator[Slip]:
    if not isinstance(task.expr, Op) or isinstance(task, Bracketing) or task.given:
        return
    op: Operator = "÷" if task.expr.op in ("÷", "/") else "*"
    match task.expr.op, [unbracketed(arg) for arg in task.expr.args]:
        case ("*" | "·" | "÷" | "/", [Op("+" | "-" as sign, (a, b)), Num() as k]) | (
            "*" | "·",
            [Num() as k, Op("+" | "-" as sign, (a, b))],
        ):
            yield from task.gives(grouped([a, b, k], [sign, op], RIGHT), "with no brackets")
            wrong = grouped([a, k, b], [op, sign], RIGHT)
            yield from task.gives(wrong, "taking the steps in the other order", "reordered")


@mistake(
    "Swaps two numbers between the steps of a calculation",
    "Check which number belongs with which operation.",
    prior=0.3,
    variants={"untrue": 0.5, "ends": 0.35},
    example=("Which calculation finds 3/8 of 40?", "40 ÷ 8 × 3", "40 ÷ 3 × 8"),
)
def swaps_between_steps(task: Sentence) -> Iterator[Slip]:
    places = [at for at, node in walk(task.expr) if isinstance(node, Num)]
    numbers = _numbers(task.expr)
    is_line = len(chain(task.expr, through_brackets=True)[0]) == len(places) == 3
    if is_line and not isinstance(task, Bracketing):
        for i, j, variant in ((1, 2, ""), (0, 2, "ends")):
            wrong = replace(replace(task.expr, places[i], numbers[j]), places[j], numbers[i])
            yield from task.gives(
                wrong, f"swapping {show(numbers[i])} and {show(numbers[j])}", variant
            )


@mistake(
    "Puts the whole in the place of a part in a number sentence",
    "Decide which number is the whole and which are the parts, or the groups and their size.",
    prior=0.3,
    variants={"inverse": 0.9, "untrue": 0.6},
    example=("Which equation helps you to find 54 ÷ 6?", "6 × □ = 54", "6 × 54 = □"),
)
def rearranges_wrongly(task: Sentence) -> Iterator[Slip]:
    if not isinstance(task.expr, Op) or len(task.steps()) > 1 or not task.result:
        return
    if not is_literal(task.result) and not isinstance(task.result, Var):
        return
    op, three = task.expr.op, (*task.expr.args, task.result)
    right = solution(task.expr, task.result) if variables(task.expr - task.result) else None
    for sign in (op, INVERSE[op]) if op in INVERSE and len(three) == 3 else ():
        for a, b, c in permutations(three):
            wrong = Op(sign, (a, b))
            if c == task.result or (sign in "+*" and three.index(a) > three.index(b)):
                continue
            is_wrong = solution(wrong, c) != right if right else exact(wrong) != exact(c)
            if is_wrong:
                note = f"Writes {show(wrong)} for {show(task.expr)}"
                if not right and (worked := task.worked_out(wrong)):
                    yield Slip(worked, None, note, "inverse" * (sign != op))
                elif sign == op or right:
                    yield Slip(task.equation(wrong, c), None, note, "untrue" * (not right))
