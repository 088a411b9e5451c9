"""`misstep score`, `misstep compare` and `misstep diff`."""

from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from misstep.cli import options as opt
from misstep.cli import show
from misstep.cli.tables import HEADER, show_scores, show_table

if TYPE_CHECKING:
    from misstep.evaluation.disagreements import Disagreement

_RUN_HELP = "An id or its start, a run's name, or a results file."
RunName = Annotated[str, typer.Argument(metavar="RUN", help=_RUN_HELP)]
At = Annotated[int, typer.Option(metavar="K", max=100, help="Score the first K options.")]


def score(
    run: RunName,
    metrics: opt.Metrics = None,
    ranker: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Add this ranking model's preference score.")
    ] = None,
    solver: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Add this model's solve rates.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Shuffles the solver's options.")] = 0,
    include_seen: opt.IncludeSeen = False,
) -> None:
    """Score a run again, by every metric and by topic, without generating."""
    from misstep import experiments
    from misstep.evaluation import score_topics
    from misstep.evaluation.built_in import FREE

    with show.progress() as progress:
        scored = experiments.score(
            run,
            metrics=metrics or (),
            ranker=ranker,
            solver=solver,
            seed=seed,
            include_seen=include_seen,
            progress=progress,
        )
    show_scores(scored, FREE)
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
    runs: Annotated[
        list[str], typer.Argument(metavar="RUN...", help=f"{_RUN_HELP} A sweep gives its rows.")
    ],
    at: At = 3,
    metrics: opt.Metrics = None,
    form: opt.Format = None,
    chart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .png, .svg or .pdf; by default in mlruns/charts/."),
    ] = None,
    include_seen: opt.IncludeSeen = False,
) -> None:
    """Compare runs, or a sweep's rows, with the first."""
    from misstep import experiments
    from misstep.evaluation.chart import draw_chart

    with show.progress() as progress:
        comparison = experiments.compare(
            *runs, k=at, metrics=metrics or (), include_seen=include_seen, progress=progress
        )
    show_table(comparison.table, form)
    if comparison.scores and not form:
        show.table(
            ["Questions by matches", *map(str, range(at + 1))],
            [(name, *scores.by_hits) for name, scores in comparison.scores.items()],
        )
        digest = sha256(repr(comparison.scores).encode()).hexdigest()[:8]
        chart = chart or Path("mlruns", "charts", f"compare-{digest}.png")
    if chart:
        draw_chart(comparison.scores, chart)
        show.say(f"Chart: {chart}")


def diff(
    first: RunName,
    second: RunName,
    at: At = 3,
    form: opt.Format = None,
    include_seen: opt.IncludeSeen = False,
) -> None:
    """List the questions that one run got and the other missed, with both sets of options."""
    from misstep import experiments
    from misstep.evaluation.rendering import render

    found = experiments.diff(first, second, k=at, include_seen=include_seen)
    if form:
        show.document(render([one.record() for one in found], form))
    else:
        for one in found:
            _show_disagreement(one)
    if not found:
        show.say("They find as many of the teacher's distractors on every question.")
    for name in found[0].matches if found else ():
        ahead = sum(one.matches[name] == max(one.matches.values()) for one in found)
        show.say(f"Questions on which {name} finds more: {ahead}.")


def _show_disagreement(one: "Disagreement") -> None:
    from misstep.maths import option_key, plain

    question, theirs = one.question, set(map(option_key, one.teacher))
    width = max(map(len, ["Teacher", *one.options]))
    show.say(f"{question.id}  {plain(question.stem)}", "bold", stderr=False)
    lines = {"Key": [plain(question.key)], "Teacher": list(map(plain, one.teacher))}.items()
    marked = [
        (name, [plain(text) + " ✓" * (option_key(text) in theirs) for text in options])
        for name, options in one.options.items()
    ]
    shown = (f"  {name:<{width}}  {'  |  '.join(texts)}\n" for name, texts in [*lines, *marked])
    show.say("".join(shown), stderr=False)
