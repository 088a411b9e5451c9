"""Find the prompts that a job would send, without sending them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from misstep import graphs, plugins
from misstep.core.errors import InputError
from misstep.core.llm import Request
from misstep.core.progress import Progress
from misstep.core.records import Call, Question
from misstep.experiments.job import Job
from misstep.plugins.base import Model


class _Listener(Model):
    """Keeps each prompt and says nothing, so later prompts that quote a reply quote none."""

    real: Any
    heard: list[str] = []  # noqa: RUF012 (Pydantic copies it)

    def reply(self, request: Request) -> Call:
        self.heard.append(request.prompt)
        return Call(prompt=request.prompt, reply="")

    def settings(self) -> dict[str, Any]:
        """A graph may choose its prompt by what the model was tuned on."""
        return {} if self.real is None else plugins.describe(self.real)

    def identity(self) -> None:
        return None


def prompts(
    job: Job, questions: Sequence[Question], progress: Progress | None = None
) -> Iterator[tuple[Question, list[str]]]:
    """Each question with its prompts. Retrieval really runs."""
    try:
        if job.model is None:
            return
    except InputError:
        if job.llm is not None:
            raise  # Otherwise all that the graph lacks may be a model, and none is needed here.
    listener = _Listener(real=job.model if job.llm else None)
    options = {name: value for name, value in job.options.items() if not name.startswith("llm.")}
    silent = replace(job, llm=listener, options=options)
    graphs.prepare(silent.compiled, questions, progress)
    for question in questions:
        graphs.generate(silent.compiled, question, seed=job.seed)
        yield question, listener.heard.copy()
        listener.heard.clear()
