"""Decide whether an option is right, wrong with a proof, or not known to be either."""

from functools import cached_property, lru_cache

from misstep.core.records import Question
from misstep.engine.understanding import Understanding, understand
from misstep.maths import Condition, Words, judging, read_answer
from misstep.tasks import Task, Verdict

UNKNOWN = Verdict("unknown")


class Judge:
    """Knows the right answers to one question."""

    def __init__(self, understanding: Understanding) -> None:
        self.understanding = understanding
        self.stem, self.key = understanding.problem.stem, understanding.problem.key
        self._worded = judging.judge(self.stem, self.key)
        self.condition: Condition | None = self._worded.condition
        self.verdict = lru_cache(maxsize=512)(self._verdict)

    def why_right(self, option: str) -> str | None:
        """Why the question would accept `option`, if it is known to be right."""
        verdict = self.verdict(option)
        return verdict.reason if verdict.status == "right" else None

    @property
    def vague(self) -> bool:
        """Nothing in the wording promises one answer, or admits several."""
        return self._worded.vague

    @cached_property
    def open_ended(self) -> bool:
        """Other answers could be right, and they cannot all be recognised."""
        return self._worded.open_ended or (self.vague and not self._tasks)

    def doubts(self, option: str) -> bool:
        """Whether it might be right, though that is not known. Blind guesses keep clear."""
        return self._worded.doubts(option)

    @cached_property
    def _tasks(self) -> list[Task]:
        dispute = self.understanding.dispute
        return [dispute] if dispute else self.understanding.believed

    def proof(self, task: Task) -> str:
        """Why whatever differs from the task's one answer is wrong."""
        right = self.understanding.presenter.option(task.solution) if task.solution else ""
        return f"worked correctly, the answer is {right}" if right and task.one_answer else ""

    def _verdict(self, option: str) -> Verdict:
        if reason := self._worded.why_right(option):
            return Verdict("right", reason)
        understanding = self.understanding
        answer = read_answer(option, self.stem)
        for task in self._tasks:
            for verdict in understanding.faults.collect(task.context, map, task.check, [answer]):
                if verdict:
                    return verdict
            if task is understanding.dispute and task.solution:
                right = read_answer(understanding.presenter.option(task.solution), self.stem)
                if understanding.same(right, answer):
                    return Verdict("right", "the true answer, which the key is not")
            if not isinstance(answer, Words) and (proof := self.proof(task)):
                return Verdict("wrong", proof)
        return UNKNOWN


def judge_of(question: Question) -> Judge:
    """The Judge of a question, shared between callers."""
    return _judge(understand(question))


def judge(stem: str, key: str) -> Judge:
    """The Judge of a stem and its key, shared between callers."""
    return judge_of(Question.model_construct(stem=stem, key=key))


_judge = lru_cache(maxsize=512)(Judge)
