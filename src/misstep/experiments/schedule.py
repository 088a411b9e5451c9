"""Keep a number of questions in flight until they are all done, or there is reason to stop."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

from misstep import graphs
from misstep.core.errors import FatalError, InputError, ModelError
from misstep.core.records import MCQ, Result
from misstep.experiments.job import Job
from misstep.tracking.settings import without_credentials
from misstep.tracking.tracer import Span, Tracer

SAME_FAILURES = 20
"""This many questions failing in one way, with no success between them, stop a run."""


class Answer(NamedTuple):
    result: Result
    spans: list[Span]
    tokens: int
    """Those paid for."""


Submit = Callable[[MCQ], Future[Answer]]


def answer(job: Job, mcq: MCQ) -> Answer:
    """Put one question through the graph, traced. Only what dooms every question is raised."""
    question = mcq.question
    keep, reference = (mcq.distractors, ()) if job.complete else ((), mcq.distractors)
    tracer = Tracer(job.params["graph"], question, {"question": question.id})
    try:
        result = graphs.generate(
            job.compiled, question, keep=keep, seed=job.seed, config={"callbacks": [tracer]}
        )
    except (FatalError, InputError):
        raise
    except Exception as error:
        said = str(error) if isinstance(error, ModelError) else f"{type(error).__name__}: {error}"
        result = Result(question=question, error=without_credentials(said))
    result = result.model_copy(update={"reference": reference})
    texts = [distractor.text for distractor in result.distractors]
    return Answer(result, tracer.finish({"distractors": texts}, result.error), tracer.tokens)


@contextmanager
def threads(job: Job, mcqs: list[MCQ], concurrency: int) -> Iterator[Submit]:
    """Answer questions in this process."""
    graphs.prepare(job.compiled, [mcq.question for mcq in mcqs])
    pool = ThreadPoolExecutor(concurrency, "misstep")
    try:
        yield lambda mcq: pool.submit(answer, job, mcq)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def answers(
    submit: Submit, mcqs: Iterable[MCQ], concurrency: int, budget: int | None
) -> Iterator[Answer]:
    """Answers as they arrive. They end early once `budget` tokens are paid for."""
    waiting = deque(mcqs)
    flying: set[Future[Answer]] = set()
    failures = Counter[str]()
    spent = paid_for = 0
    room = concurrency if budget is None else min(1, budget)
    while flying or (waiting and room):
        while waiting and len(flying) < room:
            flying.add(submit(waiting.popleft()))
        landed, flying = wait(flying, return_when=FIRST_COMPLETED)
        # Whatever finished alongside a fatal error is kept before that is raised.
        for future in sorted(landed, key=lambda future: future.exception() is not None):
            yield (one := future.result())
            spent, paid_for = spent + one.tokens, paid_for + bool(one.tokens)
            if one.result.error:
                failures[one.result.error] += 1
            else:
                failures.clear()
        for error, count in failures.most_common(1):
            if count >= SAME_FAILURES and waiting:
                raise FatalError(f"{count} questions in a row failed: {error}")
        if budget is not None and paid_for:
            # Only as many as the rest of the budget should cover, so that it is barely passed.
            affordable = -((spent - budget) * paid_for // spent)
            room = max(0, min(concurrency, affordable))
