"""Notice a key that has the right value, but not the form that the stem surely asks for."""

from fractions import Fraction

from misstep.engine.presenting import value_of
from misstep.engine.problem import Problem
from misstep.maths import Answer, Num, Quantity, Ratio, equivalent, lowest_terms, show, variables
from misstep.reading.forms import forms_asked
from misstep.tasks import Task, exact
from misstep.tasks.rounding import Round, Rounded

_FIRM = (
    *("simplest", "mixed", "improper", "standard", "prime_product", "single_power"),
    *("rational_denominator", "one_to_n", "n_to_one"),
)
"""The forms that no careful key leaves out. A key may well omit its unit or its % sign."""


def is_misformed(problem: Problem, task: Task) -> bool:
    """Whether the key is the task's answer, left unsimplified, unconverted or unrounded."""
    key, done = problem.answer, task.solution
    if not done or not task.one_answer:
        return False
    if isinstance(key, Ratio):
        right: Answer = done.answer if isinstance(done.answer, Ratio) else key
    elif isinstance(key, Quantity) and not variables(key.expr) and (expr := value_of(done)):
        if isinstance(task, Round | Rounded):
            return _is_misrounded(key, expr, task)
        if not equivalent(expr, key.expr):
            return False
        is_bare = done.answer is None or isinstance(done.answer, Fraction)
        right = Quantity(lowest_terms(value) if is_bare and (value := exact(expr)) else expr)
    else:
        return False
    # In the US, standard form is the ordinary number.
    firm = (f for f in forms_asked(problem) if f.name != "standard" or "^" in show(key))
    return any(f.name in _FIRM and f.holds(right) and not f.holds(key) for f in firm)


def _is_misrounded(key: Quantity, right: object, task: Round | Rounded) -> bool:
    if isinstance(task, Round):
        return bool((verdict := task.check(key)) and verdict.status == "wrong")
    if not isinstance(key.expr, Num) or not isinstance(right, Num) or key.expr.recurring:
        return False
    step = task.to.step(right.value, key.unit)
    return 0 < abs(key.expr.value - right.value) <= step / 2
