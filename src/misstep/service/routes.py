"""The routes under /v1. Each takes a tool's arguments, and returns what the tool does."""

import asyncio
from collections.abc import Callable, Sequence, Sized
from functools import partial
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict
from typing_extensions import TypedDict

from misstep.agents.arguments import (
    Answer,
    Arguments,
    Calculation,
    DiagnosisArguments,
    Finding,
    Key,
    Stem,
    Text,
)
from misstep.agents.workers import Diagnoser, Writer
from misstep.choosing.class_report import ClassDiagnosis
from misstep.core.errors import InputError, ModelError
from misstep.formats import from_line
from misstep.graphs.diagnosing import diagnose_class
from misstep.graphs.loading import MAX_N, recipe_of
from misstep.plugins import preferred_concurrency
from misstep.service.guard import Refusal
from misstep.service.limits import Limits

Made = TypeVar("Made")

THREADS = 64
"""As many questions as `agenerate` runs at once. Most are waiting for a model."""


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Batch(_Body):
    questions: list[Arguments]


class DiagnosisBatch(_Body):
    questions: list[DiagnosisArguments]


class Answers(TypedDict):
    """In the order of the questions. One that failed has `error`."""

    results: list[Answer]


class Findings(TypedDict):
    """In the order of the questions. One that failed has `error`."""

    results: list[Finding]


class ClassOption(BaseModel):
    """A distractor. Its other fields, as `/v1/distractors` gave them, are ignored."""

    text: Text
    letter: Text = ""
    misconception: Text = ""
    working: Text = ""
    feedback: Text = ""


class ClassQuestion(_Body):
    """With no `id`, a question is known by its place, from 1."""

    id: Text = ""
    stem: Stem
    key: Key = ""
    calculation: Calculation = ""
    distractors: list[ClassOption] = []


class ClassResponse(_Body):
    """`question` is an id. `answer` may be a letter, if each distractor has one."""

    student: Text
    question: Text
    answer: Text


class ClassAnswers(_Body):
    questions: list[ClassQuestion]
    responses: list[ClassResponse]


class Failure(TypedDict):
    error: str


def routes(writer: Writer, limits: Limits) -> APIRouter:
    failures: dict[int | str, Any] = {code: {"model": Failure} for code in ("4XX", "5XX")}
    router = APIRouter(prefix="/v1", responses=failures)
    diagnoser, threads = Diagnoser(writer.trace), CapacityLimiter(THREADS)
    recipe = recipe_of(writer.graph)
    # Without a model to wait for, more threads would only take turns from other callers.
    is_alone = recipe and not (recipe.llm or recipe.models)
    width = 1 if is_alone else preferred_concurrency(recipe.llm if recipe else None)

    async def work(function: Callable[..., Made], **arguments: Any) -> Made:
        return await to_thread.run_sync(partial(function, **arguments), limiter=threads)

    async def each(
        worker: Writer | Diagnoser, questions: Sequence[BaseModel], request: Request, at_once: int
    ) -> list[Any]:
        _within(questions, limits.questions, "questions")
        results: list[Any] = [None] * len(questions)
        waiting = enumerate(questions)

        async def take_turns() -> None:
            for place, question in waiting:
                try:
                    # Nobody is to pay for the questions of a caller who has gone.
                    if await request.is_disconnected():
                        raise Refusal(499, "The caller has gone.")
                    results[place] = await work(worker.call, **dict(question))
                except (InputError, ModelError) as error:
                    results[place] = worker.failure(error)

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(at_once):
                    group.create_task(take_turns())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        return results

    @router.post("/distractors", description=writer.description)
    async def write_distractors(question: Arguments) -> Answer:
        return await work(writer.call, **dict(question))

    @router.post("/distractors/batch", description=f"Up to {limits.questions} questions.")
    async def write_distractors_for_many(batch: Batch, request: Request) -> Answers:
        return {"results": await each(writer, batch.questions, request, width)}

    @router.post("/diagnose", description=diagnoser.description)
    async def diagnose_answer(question: DiagnosisArguments) -> Finding:
        return await work(diagnoser.call, **dict(question))

    @router.post("/diagnose/batch", description=f"Up to {limits.questions} answers.")
    async def diagnose_many(batch: DiagnosisBatch, request: Request) -> Findings:
        return {"results": await each(diagnoser, batch.questions, request, 1)}

    @router.post("/diagnose/class", description="Who in a class shows which misconception.")
    async def diagnose_a_class(given: ClassAnswers) -> ClassDiagnosis:
        _within(given.questions, limits.questions, "questions")
        _within(given.responses, limits.responses, "responses")
        for question in given.questions:
            _within(question.distractors, MAX_N, "distractors")
        return await work(
            diagnose_class,
            questions=[from_line(question.model_dump()) for question in given.questions],
            responses=[(r.student, r.question, r.answer) for r in given.responses],
        )

    return router


def _within(items: Sized, limit: int, name: str) -> None:
    if len(items) > limit:
        raise Refusal(413, f"{len(items):,} {name} are over the limit of {limit:,}. Split them.")
