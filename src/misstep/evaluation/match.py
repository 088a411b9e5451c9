"""The paper's Exact, Partial and Proportional match, in percent."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.core.records import Distractor, Result
from misstep.evaluation.statistics import Estimate, bootstrap
from misstep.maths import option_key

MEASURES = ("exact", "partial", "proportional")


class Match(NamedTuple):
    """How one question's distractors agree with its teacher's."""

    hits: int
    possible: int

    @property
    def exact(self) -> float:
        return 100.0 * (self.hits == self.possible)

    @property
    def partial(self) -> float:
        return 100.0 * (self.hits > 0)

    @property
    def proportional(self) -> float:
        return 100.0 * self.hits / self.possible


def ranking(result: Result) -> tuple[Distractor, ...]:
    """Every option that the graph would offer, best first. A failed question has none."""
    if result.error:
        return ()
    # A graph that fell short, and still kept a candidate back, did not think it fit to offer.
    short = len(result.notes) > len(result.doubts)
    return result.distractors if short else (*result.distractors, *result.runners_up)


def match(result: Result, k: int = 3) -> Match:
    """Count the teacher's options among the first `k` of the ranking, in any order.

    Returning fewer than `k` never helps: the count is out of `k`, or out of the teacher's number
    where that is smaller. A failed question has no hits.
    """
    offered = {option_key(d.text) for d in ranking(result)[:k]}
    wanted = {option_key(d.text) for d in result.reference}
    return Match(len(offered & wanted), min(k, len(result.reference)))


@dataclass(frozen=True)
class Scores:
    """The means over the questions that have a teacher's distractors, with 95% intervals."""

    k: int
    questions: int
    exact: Estimate
    partial: Estimate
    proportional: Estimate
    by_hits: tuple[int, ...]
    """How many questions have 0, 1, ... `k` matches. Each seed counts."""
    depth: int
    """The most options that any question has, up to `k`. A higher `k` would find no more."""

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {measure: getattr(self, measure) for measure in MEASURES}

    def metrics(self) -> dict[str, float]:
        """Names that MLflow accepts. Those for the paper's three distractors have no suffix."""
        metrics: dict[str, float] = {}
        # Proportional first, since MLflow's pages open on the first metric that a run logged.
        for measure, estimate in reversed(self.estimates.items()):
            metrics |= estimate.named(measure if self.k == 3 else f"{measure}_at_{self.k}")
        return metrics


def score_results(results: Iterable[Result], k: int = 3) -> Scores:
    """Score the first `k` distractors and runners-up of each result against its `reference`."""
    if k < 1:
        raise InputError(f"Match is counted at 1 or more distractors, not {k}.")
    scored = [result for result in results if result.reference]
    matches = [match(result, k) for result in scored]
    if not matches:
        raise InputError("No question has a teacher's distractors to score against.")
    exact, partial, proportional = (
        bootstrap([getattr(one, measure) for one in matches]) for measure in MEASURES
    )
    hits = [one.hits for one in matches]
    by_hits = tuple(map(hits.count, range(k + 1)))
    depth = min(k, max(len(ranking(result)) for result in scored))
    return Scores(k, len(hits), exact, partial, proportional, by_hits, depth)


def score_topics(results: Sequence[Result], k: int = 3) -> dict[str, Scores]:
    """Scores by topic, largest first, at the broadest level that tells the questions apart."""
    scored = [result for result in results if result.reference]
    groups: dict[str, list[Result]] = {}
    for level in range(max((len(result.question.topics) for result in scored), default=0)):
        groups = defaultdict(list)
        for result in scored:
            topics = result.question.topics[: level + 1]
            groups[topics[-1] if topics else "(no topic)"].append(result)
        if len(groups) > 1:
            break
    largest_first = sorted(groups, key=lambda topic: (-len(groups[topic]), topic))
    return {topic: score_results(groups[topic], k) for topic in largest_first}
