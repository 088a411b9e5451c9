"""Questions with a box in an equation, whether it stands for a number or for part of one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from misstep.maths import (
    Expr,
    MathsError,
    Num,
    Op,
    Place,
    Relation,
    Var,
    equivalent,
    fraction,
    is_literal,
    num,
    parse,
    root,
    show,
    substitute,
    unbracketed,
    variables,
    walk,
)
from misstep.mistakes import Calculation, Problem, Slip, Task, exact, mistake, reader
from misstep.mistakes.calculation import is_tidy, value_of
from misstep.mistakes.givens import Checked
from misstep.mistakes.slips import working, written
from misstep.mistakes.topics.arithmetic import (
    calculations,
    fraction_forms,
    indices,
    standard_form,
    surds,
)
from misstep.mistakes.topics.arithmetic._surd_form import simplest
from misstep.mistakes.topics.arithmetic.calculations import Shown
from misstep.mistakes.topics.arithmetic.fractions import parts_of

_UNKNOWN_NUMBER = r"(?:\ba|my|wh\w+) (?:\w+ )?number\b(?!s)"
_READERS = (
    calculations.shown,
    fraction_forms.rewriting,
    indices.powers,
    standard_form.conversion,
    surds.surds,
)


@dataclass(frozen=True)
class Missing(Task):
    """A number to find by undoing what has been done to it."""

    side: Expr
    """The side of the equation that holds the box."""
    other: Expr

    def solve(self) -> Expr | None:
        return _undone(self.side, self.other)

    def parts(self) -> Iterator[Calculation]:
        if expr := self.solve():
            yield Shown(self.problem, expr, "missing")

    def finish(self, slip: Slip) -> Slip | None:
        """A box in a fraction holds a whole number."""
        nodes = (node for _, node in walk(self.side) if isinstance(node, Op))
        is_part = any(node.op == "/" and Var("?") in node.args for node in nodes)
        value = value_of(slip)
        return None if is_part and (not value or value.denominator > 1) else slip

    @property
    def known(self) -> Expr | None:
        """The number beside the box, when the box is in a single operation."""
        match unbracketed(self.side):
            case Op(_, (Var(), number) | (number, Var())):
                return number
        return None


@dataclass(frozen=True)
class PartOfResult(Checked):
    """The box is one part of a result, such as its numerator or its index."""

    result: Expr
    """With the box in it."""
    filled: Problem
    """The same question, asking for all of the result."""

    def parts(self) -> Iterator[Task]:
        for read in _READERS:
            for task in read(self.filled):
                if _is_key(task.solve(), self.filled):
                    yield task

    def finish(self, slip: Slip) -> Slip | None:
        try:
            wrong = (
                slip.answer if isinstance(slip.answer, Expr) else parse(written(slip, self.filled))
            )
        except MathsError:
            return None
        place, box = next((at, node) for at, node in walk(self.result) if isinstance(node, Var))
        part = _solved(self.result, wrong)
        if part is None or part.denominator > 1 or (_is_mixed(self.result) and _is_mixed(wrong)):
            part = _read_off(self.result, wrong, place)
        if part is None or part == self.problem.value or not is_tidy(part):
            return None
        # A student may write the part down even though the rest of their result does not match.
        fits = equivalent(substitute(self.result, {box.name: part}), wrong)
        if not fits and (slip.calculation is None or slip.variant not in ("", "raw")):
            return None
        note = f"{working(slip, self.filled)}, so {show(box)} is taken to be {part}"
        return replace(
            slip,
            answer=part,
            calculation=None,
            note=note,
            variant=slip.variant if fits else "unfitted",
        )


def _is_key(answer: object, problem: Problem) -> bool:
    """Text comes only from a reader that has tested the key itself."""
    if isinstance(answer, Expr) and problem.expr:
        return equivalent(answer, problem.expr)
    return isinstance(answer, str)


def _undone(side: Expr, target: Expr) -> Expr | None:
    """The calculation that finds the one unknown in `side`, given that `side` equals `target`."""
    match unbracketed(side):
        case Var():
            return target
        case Op("neg", (inner,)):
            return _undone(inner, -target)
        case Op(op, (a, b)) if variables(a):
            inverse = {"+": target - b, "-": target + b, "÷": target * b, "/": target * b}
            inverse |= {"^": root(target, b), "root": target**b}
            return _undone(a, inverse.get(op, target / b))
        case Op("+" | "-" | "*" | "·" | "of" | "÷" | "/" as op, (a, b)):
            inverse = {"+": target - a, "-": a - target, "÷": a / target, "/": a / target}
            return _undone(b, inverse.get(op, target / a))
    return None


def solution(left: Expr, right: Expr) -> Fraction | None:
    """The value of the one unknown in `left` = `right`."""
    expr = _undone(left, right) if variables(left) else _undone(right, left)
    return exact(expr) if expr else None


def _solved(result: Expr, value: Expr) -> Fraction | None:
    """What the box would have to be for `result` to equal `value`."""
    match result, value:
        case Op("mixed", (whole, top, bottom)), _:
            result = whole + Op("/", (top, bottom))
        case Op("^", (base, Var())), Op("^", (other, index)):
            return exact(index) if base == other else None
        case Op("·", (Var(), Op("root") as unit)), _:
            return exact(simplest(value / unit))
    found = solution(result, value)
    return found if found is None or found > 0 or (exact(value) or 0) < 0 else None


def _read_off(result: Expr, wrong: Expr, place: Place) -> Fraction | None:
    """The part of `wrong` that stands where the box does, whatever its other parts are."""
    if isinstance(result, Op) and result.op in ("/", "mixed") and (parts := parts_of(wrong)):
        if result.op == "/":
            parts = parts.improper
        number = (parts.bottom, parts.top, parts.whole)[len(result.args) - 1 - place[0]]
        return Fraction(number) if number and parts.bottom > 1 else None
    for index in place:
        if not isinstance(wrong, Op) or not isinstance(result, Op) or wrong.op != result.op:
            return None
        wrong, result = wrong.args[index], result.args[index]
    return exact(wrong)


def _is_mixed(number: Expr) -> bool:
    return isinstance(number, Op) and number.op == "mixed"


def _is_result(side: Expr) -> bool:
    """Whether it has the shape of an answer: a fraction, a power, a surd or standard form."""
    match side:
        case Op("/" | "mixed", parts):
            return all(isinstance(part, Num | Var) for part in parts)
        case Op("neg", (inner,)) | Op("·", (Num(), Op("root") as inner)):
            return _is_result(inner)
        case Op("^", (_, Var())) | Op("root", (Var(), _)) | Op("·", (Var(), Op("root"))):
            return True
        case Op("*", (Num() | Var(), Op("^", (Num(base), _)))):
            return base == 10
    return False


def equations(problem: Problem) -> Iterator[tuple[Expr, Var, Expr]]:
    """Each equation with one unknown in it: the side that holds it, the unknown, the other side."""
    for found in problem.maths[:10]:
        if isinstance(relation := found.answer, Relation) and set(relation.signs) <= {"=", "≡"}:
            boxes = [
                (side, n) for side in relation.sides for _, n in walk(side) if isinstance(n, Var)
            ]
            others = [side for side in relation.sides if not variables(side)]
            if len(boxes) == 1 and others and not isinstance(boxes[0][0], Var):
                yield *boxes[0], others[0]


@reader
def box(problem: Problem) -> Iterator[Task]:
    if problem.value is None or problem.expr is None or not is_literal(problem.expr):
        return
    for side, unknown, other in equations(problem):
        filled = substitute(side, {unknown.name: problem.expr})
        if _is_result(side) and equivalent(filled, other):
            task = PartOfResult(problem, side, Problem(show(other), show(filled)))
            if any(task.parts()):
                yield task
                continue
        side = substitute(side, {unknown.name: Var("?")})
        if row := _one_row(problem, side, other):
            yield Missing(problem, *row)
        elif unknown.name == "?":
            yield Missing(problem, side, other)


@reader
def power_in_words(problem: Problem) -> Iterator[Missing]:
    """A number that is known only by its square, its cube or its root."""
    named = problem.says(r"\b(squar|cub)(?:e[sd]?|ing)\b( root)?")
    if named and len(problem.numbers) == 1 and problem.says(_UNKNOWN_NUMBER):
        degree = 2 if named[1] == "squar" else 3
        side = root(Var("?"), degree) if named[2] else Var("?") ** degree
        yield Missing(problem, side, problem.numbers[0].expr)


def _one_row(problem: Problem, side: Expr, other: Expr) -> tuple[Expr, Expr] | None:
    """The equation in just the indices, numerators or denominators, if that is all it takes."""
    row = None
    match side, other:
        case _, Op("^", (base, index)) if "^" in problem.text:
            found = indices.IndexLaws(problem, side, base).index()
            row = (found, index) if found else None
        case Op(op, (Op("/", left), Op("/", right))), Op("/", result):
            at = int(Var("?") in (left[1], right[1]))
            row = Op(op, (left[at], right[at])), result[at]
    return row if row and solution(*row) == problem.value else None


@mistake(
    "Repeats the operation in the question instead of undoing it",
    "Put your number into the box to test it. To find a missing number, work backwards.",
    prior=0.65,
    variants={"reversed": 1, "box-second": 0.9},
    example=("What is the missing number? □ - 14 = 30", "44", "16"),
)
def same_operation(task: Missing) -> Iterator[Slip]:
    side, known = unbracketed(task.side), task.known
    if known is None or not isinstance(side, Op):
        return
    if side.op in ("-", "÷") and side.args[0] == known:
        undone = task.other + known if side.op == "-" else task.other * known
        note = "Undoes the operation as if the box came first"
        yield Slip(None, undone, note, "box-second", "Undoes the sign without checking the order")
    elif side.op != "^" or (exact(task.other) or 0) < 200:
        yield Slip(calculation=substitute(side, {"?": task.other}))
        if side.op in ("-", "÷") and (exact(known) or 0) > (exact(task.other) or 0):
            yield Slip(calculation=Op(side.op, (known, task.other)), variant="reversed")


@mistake(
    "Reads the equals sign as 'write the answer next'",
    "The equals sign says that both sides have the same value. Make the two sides balance.",
    prior=0.6,
    example=("What is the missing number? 9 + 6 = □ + 4", "11", "15"),
)
def answer_comes_next(task: Missing) -> Iterator[Slip]:
    if task.known is not None and not is_literal(task.other):
        yield Slip(calculation=task.other)


@mistake(
    "Copies a number from the other side of the equation",
    "The box need not match a number on the other side. Both sides must have the same value.",
    prior=0.22,
    example=("What is the missing number? 6 × □ = 6 × 20 + 6 × 4", "24", "20"),
)
def copies_a_number(task: Missing) -> Iterator[Slip]:
    numbers: list[Expr] = [n for _, n in walk(task.other) if isinstance(n, Num) and n != task.known]
    match task.other:
        case Op(_, args) if all(map(is_literal, args)):
            numbers = [arg for arg in args if arg != task.known]
    for number in numbers[:4] if not is_literal(task.other) else ():
        yield Slip(number, note=f"Copies the {show(number)} from {show(task.other)}")


@mistake(
    "Balances an equation by changing both numbers in the same way",
    "If one number goes up, think about what must happen to the other to keep the same result.",
    prior=0.45,
    example=("What is the missing number? 38 + 25 = 40 + □", "23", "27"),
)
def compensates_wrong_way(task: Missing) -> Iterator[Slip]:
    match unbracketed(task.side), unbracketed(task.other):
        case Op(op, (c, d)), Op(same, (a, b)) if op == same and (new := task.known):
            old, kept = (b, a) if isinstance(c, Var) else (a, b)
            wrong = {"+": kept + (new - old), "-": kept - (new - old)}
            wrong |= {"*": kept * (new / old), "÷": kept / (new / old)}
            if op in wrong and isinstance(c, Var) != isinstance(d, Var):
                yield Slip(calculation=wrong[op])


@mistake(
    "Undoes the steps in the wrong order",
    "Work backwards: the last thing that was done to the number is the first thing to undo.",
    prior=0.4,
    example=("What is the missing number? □ × 3 + 6 = 30", "8", "4"),
)
def undoes_in_wrong_order(task: Missing) -> Iterator[Expr]:
    match task.solve():
        case Op(last, (Op(first, (start, a)), b)) if start == task.other and not task.known:
            yield Op(first, (Op(last, (start, b)), a))


@mistake(
    "Finds a missing numerator or denominator from its own row alone",
    "The other parts matter too. Work with the whole fractions, and then read off the part.",
    prior=0.6,
    example=("What goes in the box? □/12 + 1/4 = 10/12", "7", "9"),
)
def ignores_other_row(task: Missing) -> Iterator[Slip]:
    parts = parts_of(task.other)
    match task.side:
        case Op("+" | "-" | "*" | "÷" as op, (Op("/", left), Op("/", right))) if parts:
            at = int(Var("?") in (left[1], right[1]))
            row = Op(op, (left[at], right[at]))
            if expr := _undone(row, num((parts.top, parts.bottom)[at])):
                yield Slip(calculation=expr)


@mistake(
    "Has the sign of a missing fraction wrong, or has it upside down",
    "Divide the result by the number that you know. Like signs give a positive answer.",
    prior=0.7,
    example=("(-10) × □ = 4", "-4/10", "10/4"),
)
def misplaces_fraction(task: Missing) -> Iterator[Slip]:
    parts = parts_of(task.problem.expr) if task.problem.expr else None
    if not parts or not task.known or parts.whole or parts.bottom == 1:
        return
    known, result, top = exact(task.known) or 0, exact(task.other) or 0, abs(parts.top)
    if min(known, result) < 0 and abs(result) == top:
        turned = parts.bottom * top // parts.top
        ways = {"sign": fraction(-parts.top, parts.bottom), "inverted": fraction(turned, top)}
        ways["both"] = fraction(-turned, top)
        for variant, wrong in ways.items():
            yield Slip(wrong, None, f"Makes {show(wrong)} of the numbers", variant)
