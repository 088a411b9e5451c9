"""`misstep score` and `misstep compare`."""

from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from misstep.cli import options as opt
from misstep.cli import show

if TYPE_CHECKING:
    from misstep.evaluation import Comparison
    from misstep.experiments.runs import Run

_RUN_HELP = "An id or its start, a run's name, or a results file."
HEADER = ("Exact [95% CI]", "Partial", "Proportional")


def score(
    run: Annotated[str, typer.Argument(metavar="RUN", help=_RUN_HELP)],
    ranker: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Add this ranking model's preference score.")
    ] = None,
    solver: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Add this model's solve rates.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Shuffles the solver's options.")] = 0,
    include_seen: opt.IncludeSeen = False,
) -> None:
    """Score a run again, by topic too, without generating."""
    from misstep import experiments
    from misstep.evaluation import score_topics

    with show.progress() as progress:
        scored = experiments.score(
            run,
            ranker=ranker,
            solver=solver,
            seed=seed,
            include_seen=include_seen,
            progress=progress,
        )
    show_scores(scored)
    if topics := score_topics(scored.counted):
        rows = [(topic, s.questions, *s.estimates.values()) for topic, s in topics.items()]
        show.table(["Topic", "Count", *HEADER], rows)
    if ranker:
        line = "Preference score: {preference:.3f} [{preference_low:.3f}, {preference_high:.3f}]"
        show.say(f"{line.format_map(scored.metrics)}; the teacher's own is 0.5.", stderr=False)
    if solver:
        names = ("solve_rate", "solve_unanswered")
        solved = [
            (side.capitalize(), *(f"{scored.metrics[f'{name}_{side}']:.4g}" for name in names))
            for side in ("generated", "teacher")
        ]
        show.table(["Distractors", "Solve rate, %", "Replies without a letter"], solved)


def compare(
    runs: Annotated[list[str], typer.Argument(metavar="RUN...", help=_RUN_HELP)],
    at: Annotated[
        int, typer.Option(metavar="K", max=100, help="Score the first K distractors.")
    ] = 3,
    chart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .png, .svg or .pdf; by default in mlruns/charts/."),
    ] = None,
    include_seen: opt.IncludeSeen = False,
) -> None:
    """Compare runs with the first, and draw a chart."""
    from misstep import experiments
    from misstep.evaluation.chart import draw_chart
    from misstep.evaluation.seen import left_out_note

    comparison = experiments.compare(*runs, k=at, include_seen=include_seen)
    rows = [(name, s.questions, *s.estimates.values()) for name, s in comparison.scores.items()]
    show.table([f"Match at {at}, %", "Count", *HEADER], rows)
    _show_differences(comparison)
    show.table(
        ["Questions by matches", *map(str, range(at + 1))],
        [(name, *scores.by_hits) for name, scores in comparison.scores.items()],
    )
    if comparison.left_out:
        show.say(f"{comparison.left_out} questions that some run lacks are left out.", "yellow")
    if comparison.seen:
        show.say(left_out_note(comparison.seen), "yellow")
    for name, scores in comparison.scores.items():
        if at > max(3, scores.depth):
            show.say(f"{name} stored at most {scores.depth} options a question.", "yellow")
    digest = sha256(repr(comparison.scores).encode()).hexdigest()[:8]
    chart = chart or Path("mlruns", "charts", f"compare-{digest}.png")
    draw_chart(comparison.scores, chart)
    show.say(f"Chart: {chart}")


def show_scores(run: "Run", *, stderr: bool = False) -> None:
    from misstep.evaluation.seen import left_out_note

    rows = [(f"At {s.k}", s.questions, *s.estimates.values()) for s in run.scores]
    if rows:
        show.table(["Match, %", "Count", *HEADER], rows, stderr=stderr)
    if run.seen:
        show.say(left_out_note(run.seen), "yellow")


def _show_differences(comparison: "Comparison") -> None:
    rows = [
        (
            difference.run,
            difference.measure.capitalize(),
            "{:+.1f} [{:+.1f}, {:+.1f}]".format(*difference.estimate),
            "< 0.001" if difference.p_value < 0.001 else f"{difference.p_value:.3f}",
        )
        for difference in comparison.differences
    ]
    if rows:
        baseline = comparison.differences[0].baseline
        show.table([f"Minus {baseline}", "Measure", "Paired difference", "p-value"], rows)
