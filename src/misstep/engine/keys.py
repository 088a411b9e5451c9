"""Work out the key of a question that has none, where the engine is sure of it."""

from misstep.core.errors import InputError, NoKeyError
from misstep.core.records import Question
from misstep.engine.presenting import Presenter
from misstep.engine.problem import Problem
from misstep.engine.proposing import propose
from misstep.engine.understanding import MAX_STEM, supplied_task
from misstep.maths import read_answer
from misstep.maths.markup import is_latex
from misstep.maths.sameness import Sameness
from misstep.reading import Trust

WORKED_OUT = "The key was blank, so it was worked out."


def key_for(question: Question) -> str:
    """The one answer to its own task or calculation, or else to its stem. Raises NoKeyError."""
    stem = question.stem
    try:
        task = supplied_task(question.task, question.calculation)
    except InputError as error:
        raise NoKeyError(f"The key is blank. {error}") from None
    if task:
        tasks = [task]
    else:
        readings = propose(stem).readings if len(stem) <= MAX_STEM else []
        tasks = [reading.task for reading in readings if reading.trust == Trust.SURE]
    presenter = Presenter(Problem(stem, r"\( 1 \)" if is_latex(stem) else "1"), reshapes=False)
    keys = [presenter.option(task.solution) for task in tasks if task.solution and task.one_answer]
    same, answers = Sameness(stem), [read_answer(key, stem) for key in keys]
    # Two readings may write one answer in two ways, such as 7 and a = 7.
    if not keys or not all(keys) or not all(same(answers[0], other) for other in answers[1:]):
        raise NoKeyError("The key is blank, and Misstep is not sure of the answer. Fill it in.")
    return keys[0]
