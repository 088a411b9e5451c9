"""The preference score of the paper's Appendix A."""

from collections.abc import Iterable, Sequence
from itertools import product
from statistics import fmean

from misstep.core.progress import Progress, counted
from misstep.core.records import Distractor, Question, Result
from misstep.core.tuned_prompts import PairJudge, pair_request
from misstep.engine import judge_of
from misstep.evaluation.statistics import Estimate, bootstrap
from misstep.maths import option_key

Option = str | None
"""None is the paper's null: a missing, repeated or right answer."""


def preference(result: Result, ranker: PairJudge, n: int = 3) -> float:
    """The share of head-to-head matches with the teacher's distractors that the generated win.

    Every pair meets in both orders. The same option is a tie, and a null loses. A graph that was
    asked for `n` distractors gets a null for each one by which it falls short of the teacher.
    """
    question = result.question
    teachers = _options(question, result.reference)
    # An option that the teacher wrote too is judged in the teacher's notation on both sides.
    theirs = {option_key(text): text for text in teachers if text}
    generated = [
        text and theirs.get(option_key(text), text)
        for text in _options(question, result.distractors)
    ]
    generated += [None] * (min(n, len(teachers)) - len(generated))
    matches = list(product(generated, teachers))
    orders = dict.fromkeys(order for a, b in matches for order in ((a, b), (b, a)))
    wins = {order: win for order in orders if (win := _by_rule(*order)) is not None}
    contested = [(a, b) for a, b in orders if a and b and (a, b) not in wins]
    chances = ranker([pair_request(question, a, b) for a, b in contested])
    wins |= {order: float(chance > 0.5) for order, chance in zip(contested, chances, strict=True)}
    return fmean((wins[a, b] + 1 - wins[b, a]) / 2 for a, b in matches)


def preference_score(
    results: Iterable[Result], ranker: PairJudge, n: int = 3, progress: Progress | None = None
) -> Estimate:
    """The mean over the questions that have teacher distractors, failed ones included."""
    scored = counted([result for result in results if result.reference], "Judging pairs", progress)
    return bootstrap([preference(result, ranker, n) for result in scored])


def _by_rule(first: Option, second: Option) -> float | None:
    if first == second:
        return 0.5
    return None if first and second else float(second is None)


def _options(question: Question, distractors: Sequence[Distractor]) -> list[Option]:
    """Both sides go through this, so a teacher's own set scores 0.5 even if it has a flaw."""
    why_right = judge_of(question).why_right
    seen = {option_key(""), option_key(question.key)}
    options: list[Option] = []
    for text in (distractor.text for distractor in distractors):
        options.append(None if option_key(text) in seen or why_right(text) else text)
        seen.add(option_key(text))
    return options
