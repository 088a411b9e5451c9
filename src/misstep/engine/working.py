"""Run the working that a model gives for its own option."""

import re
from contextlib import suppress
from itertools import pairwise

from misstep.core.records import Distractor, Question
from misstep.engine.grounding import uses_a_given
from misstep.engine.problem import Problem
from misstep.engine.understanding import Understanding, understand
from misstep.maths import Expr, MathsError, Var, equivalent, is_literal, parse, plain, show
from misstep.tasks import Worked

MAX_WORKING = 300
"""The most characters in a working that is run."""

_STEP = re.compile(r"[;\n]|,? then |, (?=[^,]*=)")
_WORD = re.compile(r"\b(?!sqrt|sin|cos|tan|log|abs)[a-z]{3,}", re.IGNORECASE)


def with_true_working(option: Distractor, question: Question) -> Distractor:
    """The option with its working as it was run, or with none if that cannot be run.

    One that leads elsewhere shows that the explanation is not this option's, so all of that goes.
    """
    if not option.working:
        return option
    problem = understand(question).problem
    change = {"working": ""}
    with suppress(MathsError, ArithmeticError):
        if (steps := _steps(option.working)) and uses_a_given(option.working, problem):
            change["working"] = _run(steps, Understanding(question.stem, option.text))
            if not change["working"]:
                change |= {"misconception": "", "feedback": ""}
    return option.model_copy(update=change)


def _steps(working: str) -> list[list[Expr]]:
    """The sides of each line, less a subject such as `x =`. None, unless it works something out."""
    if len(working) > MAX_WORKING or _WORD.search(text := plain(working).rstrip(".")):
        return []
    steps = []
    for line in filter(str.strip, _STEP.split(text)):
        first, *rest = (parse(side) for side in re.split("[=≈]", line))
        steps.append(rest if rest and isinstance(first, Var) else [first, *rest])
    return steps if steps and not is_literal(steps[-1][0]) else []


def _run(steps: list[list[Expr]], ending: Understanding) -> str:
    """The working, if every line is true and the last gives the option that is `ending`'s key."""
    *earlier, last = steps
    if not all(equivalent(a, b) for sides in (*earlier, last[:-1]) for a, b in pairwise(sides)):
        return ""
    if not all(ending.is_key(Worked(calculation=side)) for side in (last[0], last[-1])):
        return ""
    lines = [" = ".join(map(show, sides)) for sides in earlier]
    return "; ".join([*lines, _last_line(last[0], ending.problem)])


def _last_line(calculation: Expr, ending: Problem) -> str:
    if ending.expr is None or show(ending.expr) == show(calculation):
        return show(calculation)
    sign = "=" if equivalent(calculation, ending.expr) else "≈"
    return f"{show(calculation)} {sign} {show(ending.expr)}"
