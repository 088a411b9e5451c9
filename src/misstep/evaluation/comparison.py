"""Compare runs question by question."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.evaluation.match import MEASURES, Scores, match, score_results
from misstep.evaluation.seen import is_seen, left_out_note, used_engine
from misstep.evaluation.statistics import Estimate, bootstrap, paired_p_value


@dataclass(frozen=True)
class Difference:
    """One measure of `run` minus the same of `baseline`, in points."""

    run: str
    baseline: str
    measure: str
    estimate: Estimate
    p_value: float


@dataclass(frozen=True)
class Comparison:
    """Runs on the questions that they share. The first is the baseline."""

    scores: dict[str, Scores]
    differences: tuple[Difference, ...]
    left_out: int
    """Scored questions that some run lacks."""
    seen: int = 0
    """Shared questions that are left out because the engine was built from them."""

    def __str__(self) -> str:
        return "\n".join(
            f"{d.run} − {d.baseline}, {d.measure}: {d.estimate}, p = {d.p_value:.4f}"
            for d in self.differences
        )


def compare_results(
    runs: Mapping[str, Sequence[Result]], k: int = 3, *, include_seen: bool = False
) -> Comparison:
    """Score each named list of results, and pair each with the first."""
    keyed = {name: _by_question(results) for name, results in runs.items()}
    for name, results in keyed.items():
        if not results:
            raise InputError(f"{name} has no teacher's distractors to score against.")
    baseline, *others = keyed
    shared = [key for key in keyed[baseline] if all(key in keyed[name] for name in others)]
    if not shared:
        raise InputError("These runs share no question, so they cannot be compared.")
    everything = {key for results in keyed.values() for key in results}
    left_out, seen = len(everything) - len(shared), 0
    if not include_seen and any(map(used_engine, runs.values())):
        unseen = [key for key in shared if not is_seen(keyed[baseline][key].question)]
        shared, seen = unseen, len(shared) - len(unseen)
        if not shared:
            raise InputError(f"No question is left to compare. {left_out_note(seen)}")
    scores = {name: score_results((keyed[name][key] for key in shared), k) for name in keyed}
    matches = {name: [match(keyed[name][key], k) for key in shared] for name in keyed}
    differences = []
    for name in others:
        for measure in MEASURES:
            pairs = zip(matches[name], matches[baseline], strict=True)
            gaps = [getattr(ours, measure) - getattr(theirs, measure) for ours, theirs in pairs]
            differences.append(
                Difference(name, baseline, measure, bootstrap(gaps), paired_p_value(gaps))
            )
    return Comparison(scores, tuple(differences), left_out, seen)


def _by_question(results: Sequence[Result]) -> dict[tuple[str, str, int], Result]:
    """Ids are unique only within a file, so questions are paired by their wording."""
    seen = Counter[tuple[str, str]]()
    keyed = {}
    for result in results:
        if result.reference:
            wording = result.question.stem, result.question.key
            seen[wording] += 1
            keyed[*wording, seen[wording]] = result
    return keyed
