"""What a generation run leaves in MLflow."""

from pathlib import Path
from tempfile import TemporaryDirectory

from misstep.core.errors import InputError
from misstep.core.records import Bank, Result
from misstep.core.replies import is_whole
from misstep.evaluation import score_topics
from misstep.evaluation.match import match
from misstep.experiments.job import Job
from misstep.experiments.runs import NOT_ATTEMPTED, RESULTS, Run
from misstep.formats import review_page, write_results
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


def log_outcome(tracked: TrackedRun, run: Run) -> None:
    log_scores(tracked, run)
    with TemporaryDirectory() as folder:
        try:
            write_results(run.results, Path(folder, RESULTS), calls=True)
        except InputError as error:
            raise TrackingError(f"The run's results did not reach MLflow. {error}") from error
        tracked.log_files(Path(folder, RESULTS))
    tracked.log_table([_row(result, run.n) for result in run.results], "questions.json")
    tracked.log_text(review_page(run.results, title=run.name), "review.html")


def log_scores(tracked: TrackedRun, run: Run) -> None:
    tracked.log_metrics(run.metrics)
    if not run.stopped and (topics := score_topics(run.counted)):
        rows = [
            {"topic": topic, "questions": scores.questions, **scores.metrics()}
            for topic, scores in topics.items()
        ]
        tracked.log_table(rows, "topics.json")


def measure(run: Run) -> dict[str, float]:
    """Every metric that the results alone give."""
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
    for scores in run.scores:
        metrics |= {"scored": scores.questions, **scores.metrics()}
    return metrics


def _row(result: Result, n: int) -> dict[str, object]:
    question = result.question
    return {
        "id": question.id,
        "stem": question.stem,
        "key": question.key,
        "distractors": "\n".join(distractor.text for distractor in result.distractors),
        "teacher": "\n".join(distractor.text for distractor in result.reference),
        "hits": match(result, n).hits if result.reference else None,
        "dropped": "\n".join(f"{dropped.text}: {dropped.reason}" for dropped in result.dropped),
        "notes": "\n".join(result.notes),
        "error": result.error or "",
        "topics": " > ".join(question.topics),
        "examples": ", ".join(result.examples),
        "prompt": "\n\n---\n\n".join(dict.fromkeys(call.prompt for call in result.calls)),
        "reply": "\n\n---\n\n".join(call.reply for call in result.calls),
    }
