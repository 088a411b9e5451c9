"""Keep a number of questions in flight until they are all done, or there is reason to stop."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from misstep import graphs
from misstep.core.errors import FatalError, InputError, ModelError, NoKeyError
from misstep.core.progress import Progress
from misstep.core.records import MCQ, Result
from misstep.core.secrets import scrub
from misstep.experiments.job import Job
from misstep.plugins.ledger import Ledger
from misstep.plugins.rules import obeying
from misstep.tracking.tracer import Span, Tracer, paid_tokens

SAME_FAILURES = 20
"""This many questions failing in one way, with no success between them, stop a run."""


class Answer(NamedTuple):
    result: Result
    spans: list[Span]
    models: Sequence[dict[str, Any]] = ()
    """The settings of each model that was asked."""

    @property
    def tokens(self) -> int:
        return paid_tokens(self.spans)


class Crew(NamedTuple):
    """Workers that are ready for a job. `answer` is called from up to `width` threads."""

    answer: Callable[[MCQ], Answer]
    width: int


Workers = Callable[[Job, Sequence[MCQ], int, Progress], Crew]
"""Makes a crew ready for a job's questions, at a concurrency."""


def answer(job: Job, mcq: MCQ) -> Answer:
    """Put one question through the graph, traced. Only what dooms every question is raised."""
    question = mcq.question
    keep, reference = (mcq.distractors, ()) if job.keep else ((), mcq.distractors)
    tracer = Tracer(job.params["graph"], question, {"question": question.id})
    ledger = Ledger(job.rules)
    try:
        with obeying(job.rules):
            result = graphs.generate(
                job.compiled,
                question,
                keep=keep,
                seed=job.seed,
                config={"callbacks": [tracer, ledger]},
            )
    except NoKeyError as error:
        result = Result(question=question, error=str(error))
    except (FatalError, InputError):
        raise
    except Exception as error:
        said = str(error) if isinstance(error, ModelError) else f"{type(error).__name__}: {error}"
        result = Result(question=question, calls=tuple(ledger.calls), error=scrub(said))
    result = result.model_copy(update={"reference": reference})
    texts = [distractor.text for distractor in result.distractors]
    return Answer(result, tracer.finish({"distractors": texts}, result.error), ledger.models)


def answers(crew: Crew, mcqs: Sequence[MCQ], budget: int | None) -> Iterator[Answer]:
    """Answers as they arrive. They end early once `budget` tokens are paid for."""
    width = crew.width
    waiting = deque(mcqs)
    landed: SimpleQueue[Answer | BaseException] = SimpleQueue()
    failures = Counter[str]()
    flying = spent = paid_for = 0
    # Under a budget, the first paid question goes alone, to show what a question costs.
    room = width if budget is None else 1
    while flying or (waiting and room):
        while waiting and flying < room:
            # Daemons, so that a stopped run need not wait for the calls in flight.
            Thread(target=_fly, args=(crew, waiting.popleft(), landed), daemon=True).start()
            flying += 1
        one = landed.get()
        flying -= 1
        if isinstance(one, BaseException):
            raise one
        yield one
        # A run of blank keys says nothing of the questions that follow.
        if (error := one.result.error) and one.result.question.key.strip():
            failures[error] += 1
            if failures[error] >= SAME_FAILURES and waiting:
                raise FatalError(f"{SAME_FAILURES} questions in a row failed: {error}")
        else:
            failures.clear()
        spent, paid_for = spent + one.tokens, paid_for + bool(one.tokens)
        if budget is not None and spent:
            # Only as many as the rest of the budget should cover, so that it is barely passed.
            room = max(0, min(width, ceil((budget - spent) * paid_for / spent)))


def _fly(crew: Crew, mcq: MCQ, landed: SimpleQueue[Answer | BaseException]) -> None:
    try:
        landed.put(crew.answer(mcq))
    except BaseException as error:
        landed.put(error)
