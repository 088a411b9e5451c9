"""Turn what a rule yields into an option and its working."""

from fractions import Fraction

from misstep.maths import (
    Answer,
    Expr,
    MathsError,
    Num,
    Polynomial,
    Quantity,
    Relation,
    Var,
    approximate,
    equivalent,
    is_literal,
    same_option,
    show,
    variables,
)
from misstep.mistakes.problem import Problem, exact
from misstep.mistakes.rules import Slip, Value

MAX_OPTION = 400
"""The most characters in an option that the engine offers."""


def as_slip(outcome: Slip | Value, bare: bool = False) -> Slip:
    """A tree is a wrong calculation, unless answers are `bare`. Anything else is the answer."""
    if isinstance(outcome, Slip):
        return outcome
    if isinstance(outcome, Expr) and not bare and not is_literal(outcome):
        return Slip(calculation=outcome)
    return Slip(outcome)


def written(slip: Slip, problem: Problem) -> str:
    """The option in the key's style, or nothing if the slip leads nowhere."""
    try:
        answer = _answer(slip, problem)
        text = answer if isinstance(answer, str) else problem.style.write(answer)
    except (MathsError, ArithmeticError):
        return ""
    return text if len(text) <= MAX_OPTION else ""


def working(slip: Slip, problem: Problem) -> str:
    """The slip's note, then its calculation and what that comes to."""
    if slip.calculation is None:
        return slip.note
    match _answer(slip, problem):
        case Quantity(result) | Relation((Var(), result), ("=",)):
            pass
        case answer:
            result = answer if isinstance(answer, Expr) else _result(slip.calculation, problem)
    line = show(slip.calculation)
    if line != (end := show(result)):
        line += f" {'=' if equivalent(slip.calculation, result) else '≈'} {end}"
    return f"{slip.note}: {line}" if slip.note else line


def gives_key(answer: Value, problem: Problem) -> bool:
    """Whether a task's right answer is the key, or rounds to it at the key's accuracy."""
    if isinstance(answer, Fraction | int):
        return answer == problem.value or _rounds_to_key(answer, problem)
    if isinstance(answer, Expr):
        if problem.expr is not None and equivalent(answer, problem.expr):
            return True
        try:
            return _rounds_to_key(exact(answer) or approximate(answer), problem)
        except MathsError:
            return False
    text = written(Slip(answer), problem)
    return bool(text and (same_option(text, problem.key) or problem.judge.why_right(text)))


def _rounds_to_key(value: Fraction | float, problem: Problem) -> bool:
    if problem.value is None or problem.value.denominator == 1:
        return False
    if isinstance(value, Fraction | int) and 10**6 % value.denominator == 0:
        return False
    return exact(problem.style.number(value)) == problem.value


def _answer(slip: Slip, problem: Problem) -> Expr | Answer | str:
    is_number = isinstance(slip.answer, Fraction | int | Num | None)
    if is_number and problem.wants_calculation:
        if slip.calculation is None:
            raise MathsError("The option has to be a calculation.")
        return slip.calculation
    if isinstance(slip.answer, Fraction | int):
        return problem.style.number(slip.answer)
    if slip.answer is not None:
        return slip.answer
    if slip.calculation is None:
        raise MathsError("A slip needs an answer or a calculation.")
    return _result(slip.calculation, problem)


def _result(calculation: Expr, problem: Problem) -> Expr:
    if variables(calculation):
        return Polynomial.of(calculation).to_expr()
    value = exact(calculation)
    return problem.style.number(approximate(calculation) if value is None else value)
