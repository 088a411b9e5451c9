"""From the raters' sheets to the paper's Table 7: agreement, means and Student's t-test."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import isfinite
from pathlib import Path
from statistics import fmean

from misstep.core.errors import InputError
from misstep.evaluation.rating_sheet import ASPECTS, AUTHORS
from misstep.formats.tables import read_sheets
from misstep.tracking import start_run

SCALE = (1, 2, 3, 4, 5)
_RATING = re.compile(r"([1-5])(?:[.,]0*)?")

Ratings = Mapping[str, Mapping[str, int]]
"""One rater's, by item and aspect."""


def analyse(key: Path, sheets: Sequence[Path]) -> dict[str, float]:
    """Table 7 for the raters' files, as metrics. A figure that is undefined is left out."""
    authors = {item: row["author"] for item, row in _rows(key, ["author"]).items()}
    if set(authors.values()) != set(AUTHORS):
        raise InputError(f"{key}: the author column must hold {' and '.join(AUTHORS)} alone.")
    raters = [_ratings(sheet, authors) for sheet in sheets]
    for first, second in combinations(sheets, 2):
        if first.samefile(second):
            raise InputError(f"{second} is given twice. Each rater needs a file of their own.")
    metrics = {"raters": len(raters), "items": len(authors)} | dict(_table(authors, raters))
    return {name: value for name, value in metrics.items() if isfinite(value)}


def track(key: Path, sheets: Sequence[Path], metrics: Mapping[str, float]) -> str:
    """Record an analysis with its files, linked to the run that was rated. Returns its id."""
    rated = {row.get("run", "") for row in _rows(key, []).values()} - {""}
    with start_run("human evaluation", kind="rating", params={"origins": key}) as run:
        run.log_metrics(metrics)
        run.log_files(key)
        for number, sheet in enumerate(sheets, 1):
            run.log_files(sheet, f"rater-{number}")
        for run_id in rated:
            run.link_to(run_id, "rates")
    return run.id


def kappa(first: Sequence[int], second: Sequence[int]) -> float:
    """Quadratic weighted kappa. It is NaN if both raters gave one rating throughout."""
    from sklearn.metrics import cohen_kappa_score

    with warnings.catch_warnings(action="ignore"):
        # Without `labels`, a point that nobody used would bring its neighbours closer together.
        return float(cohen_kappa_score(first, second, labels=SCALE, weights="quadratic"))


def t_test(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """Student's t for two independent samples, and its two-sided p."""
    from scipy.stats import ttest_ind

    with warnings.catch_warnings(action="ignore"):
        outcome = ttest_ind(first, second)
    return float(outcome.statistic), float(outcome.pvalue)


def _table(authors: Mapping[str, str], raters: Sequence[Ratings]) -> Iterator[tuple[str, float]]:
    for aspect in ASPECTS:
        means = []
        for author in AUTHORS:
            items = [item for item in authors if authors[item] == author]
            columns = [[rater[item][aspect] for item in items] for rater in raters]
            if agreements := [kappa(*pair) for pair in combinations(columns, 2)]:
                yield f"{aspect}_kappa_{author}", fmean(agreements)
            # Two ratings of one distractor are not independent, so each distractor counts once.
            means.append([fmean(ratings) for ratings in zip(*columns, strict=True)])
            yield f"{aspect}_mean_{author}", fmean(means[-1])
        yield from zip((f"{aspect}_t", f"{aspect}_p"), t_test(*means), strict=True)


def _ratings(sheet: Path, authors: Mapping[str, str]) -> Ratings:
    rows = _rows(sheet, ASPECTS)
    if strange := rows.keys() - authors.keys():
        raise InputError(f"{sheet}: {min(strange)!r} is not in the key. Is it this sheet's key?")
    if missing := authors.keys() - rows.keys():
        raise InputError(f"{sheet} has no row for {min(missing)} ({len(missing)} missing in all).")

    def rating(item: str, aspect: str) -> int:
        cell = rows[item][aspect]
        if match := _RATING.fullmatch(cell):
            return int(match[1])
        found = repr(cell[:40]) if cell else "blank"
        raise InputError(f"{sheet}: the {aspect} of {item} is {found}. Give 1, 2, 3, 4 or 5.")

    return {item: {aspect: rating(item, aspect) for aspect in ASPECTS} for item in rows}


def _rows(path: Path, columns: Sequence[str]) -> dict[str, dict[str, str]]:
    """Cells by item. A spreadsheet may have added a title above the header, or a summary sheet."""
    wanted = ["item", *columns]

    def is_header(row: list[str]) -> bool:
        return set(wanted) <= set(map(str.lower, row))

    for table in read_sheets(path, is_header).values():
        rows = iter(table)
        if header := next(filter(is_header, rows), None):
            names = [heading.lower() for heading in header]
            found: dict[str, dict[str, str]] = {}
            for row in rows:
                cells = dict.fromkeys(wanted, "") | dict(zip(names, row, strict=False))
                if cells["item"] in found:
                    raise InputError(f"{path} has two rows for {cells['item']!r}.")
                if cells["item"]:
                    found[cells["item"]] = cells
            return found
    raise InputError(f"{path} has no header with the columns {', '.join(wanted)}.")
