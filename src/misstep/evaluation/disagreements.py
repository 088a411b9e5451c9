"""The questions that one run got and another missed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.core.records import Question, Result
from misstep.evaluation.comparison import Measured, by_question, shared_questions
from misstep.evaluation.match import match, ranking


class Disagreement(NamedTuple):
    """A question on which two runs found different numbers of the teacher's distractors."""

    question: Question
    teacher: list[str]
    options: dict[str, list[str]]
    matches: dict[str, int]
    """Like `options`, by the runs' names."""

    def record(self) -> dict[str, object]:
        question = self.question
        record: dict[str, object] = {"id": question.id, "stem": question.stem, "key": question.key}
        record["teacher"] = "; ".join(self.teacher)
        for name, options in self.options.items():
            record |= {f"{name} options": "; ".join(options), f"{name} matches": self.matches[name]}
        return record


def disagreements(
    runs: Mapping[str, Sequence[Result]], k: int = 3, *, include_seen: bool = False
) -> tuple[list[Disagreement], int]:
    """From the first run's widest lead to the second's, and how many questions built the engine."""
    groups = {name: [Measured(results, {})] for name, results in runs.items()}
    shared, _, seen = shared_questions(groups, include_seen)
    keyed = {name: by_question(results) for name, results in runs.items()}
    first, second = keyed
    scored = [
        key
        for key in keyed[first]
        if key in shared and all(o[key].reference for o in keyed.values())
    ]
    if not scored:
        raise InputError("These runs share no question that has a teacher's distractors.")
    found = [
        Disagreement(
            keyed[first][key].question,
            [option.text for option in keyed[first][key].reference],
            {
                name: [option.text for option in ranking(own[key])[:k]]
                for name, own in keyed.items()
            },
            {name: match(own[key], k).hits for name, own in keyed.items()},
        )
        for key in scored
    ]
    unequal = [one for one in found if one.matches[first] != one.matches[second]]
    return sorted(unequal, key=lambda one: one.matches[second] - one.matches[first]), seen
