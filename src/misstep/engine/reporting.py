"""What a result says about the engine's reading of its question."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from misstep.core.records import Distractor, Question
from misstep.engine.understanding import understand
from misstep.engine.us_terms import in_us_terms, uses_us_terms
from misstep.maths import MathsError, show, variables
from misstep.tasks.schema import to_json
from misstep.tasks.task import is_calculation

GUESSED = "Most of these options are guesses: "

_GUESSES = ("near-miss:", "guess:")
_FAMILY = "stock.family"
"""The rest of a closed family is what any teacher would print."""


def reading_of(question: Question) -> dict[str, Any]:
    """The fields `task` and `calculation` of its result, and `question` with its key explained."""
    understanding = understand(question)
    if not (tasks := understanding.believed):
        return {"question": question}
    task, solution = tasks[0], tasks[0].solution
    arithmetic = solution.calculation if solution else None
    if solution and not question.explanation:
        with suppress(MathsError, ArithmeticError):
            worked = understanding.presenter.working(solution)
            if uses_us_terms("auto", question.stem):
                worked = in_us_terms(worked)
            question = question.model_copy(update={"explanation": worked})
    is_arithmetic = arithmetic and is_calculation(arithmetic) and not variables(arithmetic)
    return {
        "question": question,
        "task": to_json(task) if task.kind else None,
        "calculation": show(arithmetic) if arithmetic and is_arithmetic else "",
    }


def weakness(question: Question, offered: Sequence[Distractor]) -> list[str]:
    """A note, with the true reason, if most of the options have no known mistake behind them."""
    guesses = [d for d in offered if d.source.startswith(_GUESSES) and _FAMILY not in d.source]
    if 2 * len(guesses) <= len(offered):
        return []
    understanding = understand(question)
    if understanding.believed or understanding.dispute:
        reason = "the question was read, but few known mistakes give an option that suits it"
    elif understanding.readings:
        reason = "a calculation gives the key, but it may do so by coincidence"
    elif understanding.problem.says(r"\[picture"):
        reason = "the question was not read, and its picture is seen only through its alt text"
    elif understanding.proposed:
        reason = "no reading of the question gives its key"
    else:
        reason = "the question was not read"
    return [f"{GUESSED}{reason}."]
