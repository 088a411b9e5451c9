"""Find the requests that a job would send, without sending them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from misstep import graphs
from misstep.core.errors import InputError, NoKeyError
from misstep.core.llm import Request
from misstep.core.progress import Progress
from misstep.core.records import Call, Question
from misstep.experiments.job import Job
from misstep.plugins.base import Model
from misstep.plugins.ledger import Withheld
from misstep.plugins.rules import Heard, obeying


class Unnamed(Model):
    """Takes the place of the model that a dry run need not name."""

    def reply(self, request: Request) -> Call:
        return Call(prompt=request.prompt, reply="")


def requests(
    job: Job, questions: Sequence[Question], progress: Progress | None = None
) -> Iterator[tuple[Question, list[Heard]]]:
    """Each question with what it would ask of every model. Retrieval really runs.

    Every reply is empty, so a later prompt that quotes a reply quotes none, and a node that cannot
    do without one ends its question's list.
    """
    heard: list[Heard] = []
    silent = _built(replace(job, heard=heard))
    with obeying(silent.rules):
        graphs.prepare(silent.compiled, questions, progress)
    for question in questions:
        try:
            with obeying(silent.rules):
                graphs.generate(silent.compiled, question, seed=job.seed)
        except NoKeyError:
            pass
        except (Exception, Withheld):
            if not heard:
                raise
        yield question, heard.copy()
        heard.clear()


def _built(job: Job) -> Job:
    try:
        job.compiled  # noqa: B018
    except InputError:
        if job.llm is not None:
            raise
        # All that the graph lacks may be a model, and none is needed here.
        options = {k: v for k, v in job.options.items() if not k.startswith("llm.")}
        return replace(job, llm=Unnamed(), options=options)
    return job
