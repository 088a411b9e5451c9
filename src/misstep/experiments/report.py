"""What a generation run leaves in MLflow."""

import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from misstep.core.errors import InputError
from misstep.core.records import Bank
from misstep.core.replies import is_whole
from misstep.evaluation import MEASURES, score_topics
from misstep.evaluation.built_in import LOGGED
from misstep.evaluation.match import match, ranking
from misstep.evaluation.metrics import Metric
from misstep.experiments.job import Job
from misstep.experiments.runs import NOT_ATTEMPTED, RESULTS, VALUES, Run
from misstep.experiments.schedule import Answer
from misstep.experiments.sources import sources
from misstep.formats import review_page, write_results
from misstep.graphs.building import functions_of
from misstep.graphs.loading import recipe_of
from misstep.maths import option_key
from misstep.tracking import TrackedRun, TrackingError
from misstep.tracking.diagram import diagram


def log_inputs(tracked: TrackedRun, job: Job, questions: Bank) -> None:
    tracked.log_dataset(questions.source, questions.digest, "questions")
    if bank := job.used_bank:
        tracked.log_dataset(bank.source, bank.digest, "bank")
    if trained_by := job.params.get("llm.trained_by"):
        tracked.link_to(trained_by, "trained_by")
    drawing = job.compiled.get_graph(xray=True)
    tracked.log_text(diagram(drawing), "graph.svg")
    tracked.log_text(drawing.draw_mermaid(), "graph.mmd")


def log_sources(tracked: TrackedRun, job: Job | None, metrics: Iterable[Metric]) -> None:
    """The files that hold the user's own graph, nodes and metrics."""
    recipe = recipe_of(job.compiled) if job else None
    functions = [*(functions_of(job.compiled) if job else ()), *(m.function for m in metrics)]
    for name, text in sources(recipe.factory if recipe else None, functions).items():
        # Apart, so that scoring with a file that has since changed cannot replace the graph's.
        tracked.log_text(text, f"source/{name}" if job else f"source/scoring/{name}")


def log_outcome(tracked: TrackedRun, run: Run) -> None:
    log_scores(tracked, run)
    with TemporaryDirectory() as folder:
        try:
            write_results(run.results, Path(folder, RESULTS), calls=True)
        except InputError as error:
            raise TrackingError(f"The run's results did not reach MLflow. {error}") from error
        tracked.log_files(Path(folder, RESULTS))
    tracked.log_text(review_page(run.results, title=run.name), "review.html")


def log_scores(tracked: TrackedRun, run: Run) -> None:
    tracked.log_metrics(run.metrics)
    tracked.log_table(run.records(), "questions.json")
    tracked.log_text(json.dumps(run.values), VALUES)
    tracked.show_metrics(list(run.values))
    if not run.stopped and (topics := score_topics(run.counted)):
        rows = [
            {"topic": topic, "questions": scores.questions, **scores.metrics()}
            for topic, scores in topics.items()
        ]
        tracked.log_table(rows, "topics.json")


def measure(run: Run, built_in: Iterable[str] = LOGGED) -> dict[str, float]:
    """The run's scores, by these metrics and its own, and then its counts."""
    calls = [call for result in run.results for call in result.calls]
    waiting = sum(result.error == NOT_ATTEMPTED for result in run.results)
    metrics: dict[str, float] = {
        "questions": len(run.results),
        "failed": len(run.failed) - waiting,
        "seen": run.seen,
        "not_attempted": waiting,
        "short": sum(not r.error and len(r.distractors) < run.n for r in run.results),
        "dropped": sum(len(result.dropped) for result in run.results),
        "calls": len(calls),
        "cached_calls": sum(call.cached for call in calls),
        "cut_off_calls": sum(not is_whole(call.finish_reason) for call in calls),
        "input_tokens": sum(call.input_tokens for call in calls),
        "output_tokens": sum(call.output_tokens for call in calls),
    }
    if untempered := sum("temperature" in call.ignored for call in calls):
        metrics["calls_without_temperature"] = untempered
    if run.stopped:
        return metrics
    scores: dict[str, float] = {}
    for at_k in run.scores:
        scores |= {**at_k.metrics(), "scored": at_k.questions}
    (row,) = run.table(name for name in built_in if name not in MEASURES).rows.values()
    for name, cell in row.cells.items():
        scores |= cell.estimate.named(name)
    return scores | metrics


def judges(metrics: Iterable[Metric]) -> dict[str, str]:
    """Tags that name the model behind each metric that has one."""
    return {f"misstep.{metric.name}": metric.judge for metric in metrics if metric.judge}


def log_answer(tracked: TrackedRun, answer: Answer, n: int) -> None:
    """The question's trace, assessed, so that the UI can filter for misses."""
    result = answer.result
    if not result.reference:
        tracked.log_trace(answer.spans)
        return
    offered = {option_key(option.text) for option in ranking(result)[:n]}
    missed = "; ".join(d.text for d in result.reference if option_key(d.text) not in offered)
    rationale = f"It missed the teacher's: {missed}" if missed else None
    hits = match(result, n).hits
    tracked.log_trace(answer.spans, {"name": "matches", "value": hits, "rationale": rationale})
