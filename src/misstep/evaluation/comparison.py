"""Compare runs question by question."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import TYPE_CHECKING, NamedTuple

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.evaluation.match import MEASURES, Scores, score_results
from misstep.evaluation.metrics import Values, load_metrics, measure
from misstep.evaluation.seen import is_seen, left_out_note, used_engine
from misstep.evaluation.statistics import Estimate, bootstrap, paired_p_value
from misstep.evaluation.table import Cell, Row, Table

if TYPE_CHECKING:
    from pandas import DataFrame

Key = tuple[str, str, int]
"""Ids are unique only within a file, so a question is its stem, its key and which repeat it is."""


class Measured(NamedTuple):
    """A run's results, and its metrics' values for each."""

    results: Sequence[Result]
    values: Values


Groups = Mapping[str, Sequence[Measured]]
"""Each row's runs, which differ only in seed or fold."""


@dataclass(frozen=True)
class Difference:
    """One metric of `run` minus the same of `baseline`."""

    run: str
    baseline: str
    measure: str
    estimate: Estimate
    p_value: float


@dataclass(frozen=True)
class Comparison:
    """Runs on the questions that they share. The first is the baseline."""

    table: Table
    scores: dict[str, Scores]
    left_out: int
    """Questions that some run lacks."""
    seen: int
    """Shared questions that are left out because the engine was built from them."""

    @property
    def differences(self) -> tuple[Difference, ...]:
        baseline = next(iter(self.table.rows))
        return tuple(
            Difference(name, baseline, metric, cell.difference, cell.p_value)
            for name, row in self.table.rows.items()
            for metric, cell in row.cells.items()
            if cell.difference and cell.p_value
        )

    def to_frame(self) -> "DataFrame":
        """A row for each run, with its means, intervals, differences and p-values."""
        return self.table.to_frame()

    def __str__(self) -> str:
        return str(self.table)


def compare_results(
    runs: Mapping[str, Sequence[Result]], k: int = 3, *, include_seen: bool = False
) -> Comparison:
    """Score each named list of results by the paper's measures, and pair each with the first."""
    metrics = load_metrics(MEASURES)
    groups = {name: [Measured(own, measure(own, metrics, k))] for name, own in runs.items()}
    return compare_groups(groups, k, include_seen=include_seen)


def compare_groups(groups: Groups, k: int, *, include_seen: bool = False) -> Comparison:
    """Each metric is taken over the questions for which every row has a value."""
    shared, left_out, seen = shared_questions(groups, include_seen)
    means = {name: _means(runs, shared) for name, runs in groups.items()}
    baseline = next(iter(means.values()))
    common = {
        metric: keys
        for metric in baseline
        if (keys := set.intersection(*(set(own.get(metric, ())) for own in means.values())))
    }
    rows: dict[str, Row] = {}
    for name, runs in groups.items():
        cells = {metric: _cell(runs, metric, means[name], keys) for metric, keys in common.items()}
        for metric, keys in common.items() if rows else ():
            gaps = [means[name][metric][key] - baseline[metric][key] for key in sorted(keys)]
            cells[metric] = cells[metric]._replace(
                difference=bootstrap(gaps), p_value=paired_p_value(gaps)
            )
        rows[name] = Row(len(runs), _count(common), cells)
    scored = common.get(MEASURES[0])
    scores = {name: _scores(groups[name], rows[name], scored, k) for name in groups if scored}
    cautions = [f"{left_out:,} questions that some run lacks are left out."] * bool(left_out)
    cautions += [left_out_note(seen)] * bool(seen)
    cautions += [
        f"{name} stored at most {own.depth} options a question."
        for name, own in scores.items()
        if k > max(3, own.depth)
    ]
    return Comparison(Table(rows, k, tuple(cautions)), scores, left_out, seen)


def tabulate(groups: Groups, *, include_seen: bool = False) -> tuple[Table, dict[str, Scores]]:
    """Each row on its own questions, unpaired, and the match scores of those that have them."""
    seen = set() if include_seen else _seen(groups)
    rows, scores = {}, {}
    for name, runs in groups.items():
        means = _means(runs, _keys_of(runs) - seen)
        cells = {metric: _cell(runs, metric, means, own) for metric, own in means.items()}
        rows[name] = Row(len(runs), _count(means), cells)
        if scored := means.get(MEASURES[0]):
            scores[name] = _scores(runs, rows[name], scored, 3)
    return Table(rows, 3, (left_out_note(len(seen)),) if seen else ()), scores


def shared_questions(groups: Groups, include_seen: bool) -> tuple[set[Key], int, int]:
    """The questions to compare on, how many some row lacks, and how many built the engine."""
    held = list(map(_keys_of, groups.values()))
    if not (shared := set.intersection(*held)):
        raise InputError("These runs share no question, so they cannot be compared.")
    seen = set() if include_seen else shared & _seen(groups)
    if seen == shared:
        raise InputError(f"No question is left to compare. {left_out_note(len(seen))}")
    return shared - seen, len(set.union(*held) - shared), len(seen)


def by_question(results: Iterable[Result]) -> dict[Key, Result]:
    repeats = Counter[tuple[str, str]]()
    keyed = {}
    for result in results:
        wording = result.question.stem, result.question.key
        repeats[wording] += 1
        keyed[*wording, repeats[wording]] = result
    return keyed


def _keys_of(runs: Sequence[Measured]) -> set[Key]:
    return {key for run in runs for key in by_question(run.results)}


def _seen(groups: Groups) -> set[Key]:
    """If any row used the engine, every row goes without its questions, to be comparable."""
    runs = [run for group in groups.values() for run in group]
    if not any(used_engine(run.results) for run in runs):
        return set()
    questions = {key: r.question for run in runs for key, r in by_question(run.results).items()}
    return {key for key, question in questions.items() if is_seen(question)}


def _values(run: Measured, metric: str, keys: Collection[Key]) -> dict[Key, float]:
    pairs = zip(by_question(run.results), run.values.get(metric, ()), strict=False)
    return {key: value for key, value in pairs if value is not None and key in keys}


def _means(runs: Sequence[Measured], keys: Collection[Key]) -> dict[str, dict[Key, float]]:
    """By metric and question. Seeds are not more questions, so each counts once, at its mean."""
    means = {}
    for metric in runs[0].values:
        tries = defaultdict(list)
        for run in runs:
            for key, value in _values(run, metric, keys).items():
                tries[key].append(value)
        if tries:
            means[metric] = {key: fmean(values) for key, values in tries.items()}
    return means


def _count(questions: Mapping[str, Collection[Key]]) -> int:
    return max(map(len, questions.values()), default=0)


def _cell(
    runs: Sequence[Measured],
    metric: str,
    means: Mapping[str, Mapping[Key, float]],
    keys: Collection[Key],
) -> Cell:
    each = [fmean(own.values()) for run in runs if (own := _values(run, metric, keys))]
    estimate = bootstrap([means[metric][key] for key in keys])
    return Cell(estimate, len(keys), stdev(each) if len(each) > 1 else None)


def _scores(runs: Sequence[Measured], row: Row, keys: Collection[Key], k: int) -> Scores:
    results = [r for run in runs for key, r in by_question(run.results).items() if key in keys]
    exact, partial, proportional = (row.cells[name].estimate for name in MEASURES)
    pooled = score_results(results, k)
    return replace(
        pooled, questions=len(keys), exact=exact, partial=partial, proportional=proportional
    )
