"""What near misses that go one further than the others see."""

from collections.abc import Sequence
from dataclasses import dataclass

from misstep.core.records import Distractor
from misstep.engine.problem import Problem
from misstep.mistakes.rules import Subject


@dataclass(frozen=True)
class FirstRound(Subject):
    """The wrong options that the rules gave for a problem, likeliest first."""

    problem: Problem
    candidates: Sequence[Distractor]
