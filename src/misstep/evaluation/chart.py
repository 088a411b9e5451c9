"""Draw runs' scores with their intervals, and their questions by number of matches."""

from collections.abc import Mapping
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

from misstep.core.errors import InputError
from misstep.evaluation.match import MEASURES, Scores
from misstep.formats.files import saving

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUFFIXES = (".png", ".svg", ".pdf")
_INK = "#1f4e8c"


def draw_chart(scores: Mapping[str, Scores], path: Path) -> None:
    """One row for each run, all scored at the same `k`."""
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot draw {path}: its name should end in {', '.join(_SUFFIXES)}.")
    if not scores:
        raise InputError("A chart needs match scores, and so questions with teachers' distractors.")
    # Not pyplot, which would choose a backend for the whole process.
    from matplotlib.figure import Figure

    rows = list(scores.values())
    figure = Figure(figsize=(13, 1.6 + 0.5 * len(rows)), layout="constrained")
    *panels, breakdown = axes = figure.subplots(1, 4, sharey=True, width_ratios=[2, 2, 2, 3])
    for panel, measure in zip(panels, MEASURES, strict=True):
        for y, row in enumerate(rows):
            value, low, high = row.estimates[measure]
            panel.hlines(y, low, high, color=_INK)
            panel.plot(value, y, "o", color=_INK, clip_on=False)
            panel.annotate(
                f"{value:.1f}", (value, y), (0, 6), textcoords="offset points", ha="center"
            )
        panel.set(
            title=f"{measure.capitalize()} match at {rows[0].k}", xlabel="%, with 95% interval"
        )
        panel.set_xlim(left=0)
        panel.grid(axis="x", alpha=0.3)
    _draw_breakdown(breakdown, rows)
    axes[0].set_yticks(range(len(rows)), [fill(name, 34) for name in scores], parse_math=False)
    axes[0].set_ylim(len(rows) - 0.5, -0.6)
    for panel in axes:
        panel.spines[["top", "right"]].set_visible(False)
    with saving(path) as draft:
        figure.savefig(draft, dpi=130)


def _draw_breakdown(panel: "Axes", rows: list[Scores]) -> None:
    from matplotlib import colormaps

    most = max(3, *(hits for row in rows for hits, count in enumerate(row.by_hits) if count))
    most = min(most, rows[0].k)
    for hits in range(most + 1):
        shares = [100 * row.by_hits[hits] / sum(row.by_hits) for row in rows]
        starts = [100 * sum(row.by_hits[:hits]) / sum(row.by_hits) for row in rows]
        shade = 0.12 + 0.8 * hits / most
        colour = colormaps["Blues"](shade)
        bars = panel.barh(range(len(rows)), shares, 0.6, starts, color=colour, label=str(hits))
        labels = [f"{share:.0f}" if share >= 5 else "" for share in shares]
        panel.bar_label(bars, labels, label_type="center", color="w" if shade > 0.5 else "k")
    panel.set(title="Questions by number of matches", xlabel="% of questions", xlim=(0, 100))
    panel.legend(title="Matches", loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
