"""How often teachers used what each rule offered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from misstep.choosing.precedents import Precedent

DOUBT = 6.0
"""How many observations a broader estimate is worth against a narrower one."""


@dataclass(eq=False)
class Tally:
    """Options offered and hits, for each rule, each of its variants, and those in each context."""

    counts: dict[str, tuple[float, float]] = field(default_factory=dict)

    @staticmethod
    def of(precedents: Iterable[Precedent]) -> "Tally":
        counts: dict[str, tuple[float, float]] = {}
        for precedent in precedents:
            for source, (offered, hits) in precedent.outcomes.items():
                if "+" in source.partition("/")[0]:
                    continue
                # One question is one observation, however many options a rule gave for it.
                for level in levels(source, precedent.contexts):
                    seen, used = counts.get(level, (0.0, 0.0))
                    counts[level] = (seen + 1, used + hits / offered)
        return Tally(counts)

    def rate(self, path: Sequence[str], prior: float, without: "Tally | None" = None) -> float:
        """The hit rate at the narrowest level, shrunk towards each broader one and the prior."""
        observed = [self.at(level, without) for level in path] + [(0.0, 0.0)]
        # Each level is judged on what the next leaves out, so nothing is counted twice.
        for (seen, used), (inner_seen, inner_used) in pairwise(observed):
            prior = (used - inner_used + DOUBT * prior) / (seen - inner_seen + DOUBT)
        return prior

    def at(self, level: str, without: "Tally | None" = None) -> tuple[float, float]:
        seen, used = self.counts.get(level, (0.0, 0.0))
        if without and level in without.counts:
            return seen - without.counts[level][0], used - without.counts[level][1]
        return seen, used


def levels(source: str, contexts: tuple[str, str]) -> list[str]:
    """From broad to narrow: the rule, its variant, then the kind of task, then the kind of key."""
    key, task = contexts
    rule = source.partition("/")[0]
    return [rule] * (rule != source) + [source, f"{source} {task}", f"{source} {task} {key}"]
