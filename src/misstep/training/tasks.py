"""What each kind of fine-tune learns from a bank."""

import random
from collections.abc import Callable, Iterable
from itertools import permutations
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.core.llm import Request
from misstep.core.prompts import Show
from misstep.core.records import MCQ, Bank
from misstep.core.tuned_prompts import (
    LABELS,
    answer_completion,
    answer_request,
    ft_prompt,
    pair_request,
)
from misstep.formats import split
from misstep.maths import is_picture, same_option
from misstep.training.recipe import Recipe


class Lesson(NamedTuple):
    """A request, and the reply to learn."""

    request: Request
    reply: str
    margin: float = 0.0
    """For a pair, the gap between its two shares."""


Lessons = list[list[Lesson]]
"""Grouped by question."""


class Task(NamedTuple):
    lessons: Callable[[MCQ, Show], list[Lesson]]
    needs: str
    """What a question must have, for the refusal of a bank in which none does."""
    defaults: dict[str, object]
    """Where the paper's settings differ from those of `Recipe`."""


def _distractors(mcq: MCQ, show: Show) -> list[Lesson]:
    # A model that has learnt picture links invents them.
    if not mcq.distractors or any(is_picture(each.text) for each in mcq.distractors):
        return []
    prompt = ft_prompt(show)
    return [Lesson(prompt.request(mcq.question, len(mcq.distractors)), prompt.completion(mcq))]


def _answer(mcq: MCQ, _: Show) -> list[Lesson]:
    if is_picture(mcq.question.key):
        return []
    return [Lesson(answer_request(mcq.question), answer_completion(mcq.question))]


def _pairs(mcq: MCQ, _: Show) -> list[Lesson]:
    shares = [(each.text, each.share) for each in mcq.distractors if each.share is not None]
    return [
        Lesson(pair_request(mcq.question, a, b), LABELS[of_b > of_a], round(abs(of_a - of_b), 9))
        for (a, of_a), (b, of_b) in permutations(shares, 2)
        if of_a != of_b and not same_option(a, b)
    ]


TASKS = {
    "distractors": Task(_distractors, "a teacher's distractors (columns distractor1..n)", {}),
    "answers": Task(_answer, "a key that is text", {}),
    "ranker": Task(
        _pairs,
        "two distractors with different shares of students (columns share1..n)",
        {"epochs": 10, "learning_rate": 3e-5, "patience": 2},
    ),
}


def teachable(task: str, bank: Bank, show: Show = "all") -> list[MCQ]:
    """The questions that give the task something to learn. A bank with none is refused."""
    if mcqs := [mcq for mcq in bank if TASKS[task].lessons(mcq, show)]:
        return mcqs
    raise InputError(
        f"Training {task} needs questions with {TASKS[task].needs}, "
        f"and {bank.source or 'the bank'} has none."
    )


def lessons_of(task: str, mcqs: Iterable[MCQ], show: Show = "all") -> Lessons:
    return [TASKS[task].lessons(mcq, show) for mcq in mcqs]


def split_lessons(task: str, bank: Bank, recipe: Recipe) -> tuple[Lessons, Lessons]:
    """The lessons to train on and to validate with. Repeats of a question stay on one side."""
    mcqs = teachable(task, bank, recipe.prompt)
    if recipe.limit and recipe.limit < len(mcqs):
        mcqs = random.Random(recipe.seed).sample(mcqs, recipe.limit)
    train, held = Bank(mcqs, bank.source), Bank([])
    if recipe.validation:
        train, held = split(train, recipe.seed, recipe.validation)
    return lessons_of(task, train, recipe.prompt), lessons_of(task, held, recipe.prompt)
