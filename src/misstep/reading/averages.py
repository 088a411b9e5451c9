"""Averages and spread, of lists, tables and charts."""

import re
from collections.abc import Iterator
from dataclasses import replace

from misstep.maths import evaluate, num, show
from misstep.reading import plainness
from misstep.reading.displays import (
    cell_value,
    columns,
    is_class,
    leaves,
    lists,
    pairs,
    series,
    symbol_worth,
)
from misstep.reading.measurements import NUMBER, SPELLED, requests, value_in
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem, names_in
from misstep.tasks.statistic import Asks, Statistic

_NAMES: dict[Asks, str] = {
    "mean absolute deviation": r"mean absolute deviation|\bmad\b",
    "standard deviation": r"standard deviation",
    "variance": r"variance",
    "interquartile range": r"inter-? ?quartile range|\biqr\b",
    "lower quartile": r"(?:lower|first) quartile|\bq_?1\b",
    "upper quartile": r"(?:upper|third) quartile|\bq_?3\b",
    "mean": r"(?<!does )\bmean\b(?: average)?|\baverage\b|expected value|e\(x\)",
    "median": r"median",
    "mode": r"\bmodes?\b|\bmodal\b|most (?:common|frequent|often)",
    "range": r"\brange\b",
}
_COUNTED = r"freq|number of|\bf\b|count|students|people|children|pupils|probab|p\("
_TOPIC = (
    r"mean|aver|medi|mod|range|quart|inter|stan|devi|vari|abso|lower|upper|data|set|list|"
    r"samp|popu|score|per|most|common|expect|numb|age"
)
_COUNTED_VALUES = rf"{SPELLED} (?!of\b)[a-z]+s\b"
_FURTHER = re.compile(
    r"add(?:ed|s)|remov|\bnew\b|increas|decreas|chang|differ|\bthan\b|outlier|\bif\b|another|next|"
    r"function|domain|f\(|\bx\b|□|multipl|doubl|weighted|geometric|speed|rate of|\bsum\b|prime|"
    r"\beven\b|\bodd\b|squares|stem|both|\band the (?:me|mo|ra)"
)


def _with_spread(stem: Stem, task: Statistic, is_sure: object) -> Iterator[Proposal]:
    """A standard deviation is a sample's or a population's, and the stem may not say which."""
    if task.asks not in ("variance", "standard deviation") or task.count <= 1:
        yield sure(task, is_sure)
        return
    is_sample, is_whole = bool(stem.says("sample")), bool(stem.says("population"))
    for sample in (False, True) if is_sample == is_whole else (is_sample,):
        yield sure(replace(task, sample=sample), is_sure and is_sample != is_whole)


@reader
def statistic(stem: Stem) -> Iterator[Proposal]:
    if not (named := names_in(_NAMES, stem.question)):
        return
    asked = next((found for request in requests(stem) if (found := names_in(_NAMES, request))), [])
    is_plain = (
        len(named) == 1
        and plainness.is_plain(stem, _TOPIC, _COUNTED_VALUES)
        and not stem.says("how many|greatest|least")
        and not _FURTHER.search(stem.question)
    )
    headings, rows = columns(stem)
    if stem.says("stem.{1,5}lea[fv]"):
        yield from (Statistic(values, asks) for values in leaves(stem) for asks in asked or named)
    elif rows or ("[picture" in stem.wording and series(stem)):
        for asks in asked or named:
            yield from _of_a_display(stem, asks, is_plain, headings)
        return
    for listed in lists(stem)[:2] or pairs(stem):
        outside = stem.wording[: listed.start] + stem.wording[listed.end :]
        if given := re.search(
            r"\b(mean|average|median)\b(?:[^.?]*?(?:\bis|of|was|be|to|"
            rf"=))? (-?(?:{NUMBER}))(?![\d,]| (?:numbers|tests|scores))",
            outside,
        ):
            asks = "median" if given[1] == "median" else "mean"
            yield Statistic(listed.values, asks, given=value_in(given[2]), unit=listed.unit)
        others = re.findall(r"[\d.]*\d(?! decimal| signif)", outside)
        others += [
            show(value_in(word))
            for word in re.findall(rf"\b({SPELLED}) [a-z]+s\b(?! figures| places)", outside)
        ]
        is_all = listed.is_uniform and {*others} <= {str(len(listed.values))} and not given
        is_all = is_all and not re.search(
            r"^,? ?(?:and )?(?:[a-z?□]\b|…)", stem.wording[listed.end :]
        )
        for asks in asked or named:
            task = Statistic(listed.values, asks, unit=listed.unit)
            yield from _with_spread(
                stem, task, is_plain and is_all and asked and "|" not in stem.wording
            )


def _of_a_display(
    stem: Stem, asks: Asks, is_plain: bool, headings: list[str]
) -> Iterator[Proposal]:
    rows = columns(stem)[1]
    values = [value for label, _ in rows if (value := cell_value(label)) is not None]
    amounts = tuple(amount for _, amount in rows)
    if rows and len(values) == len(rows):
        is_counted = bool(re.search(_COUNTED, headings[1]))
        is_chance = evaluate(sum(amounts[1:], amounts[0])) == 1
        is_grouped = any(is_class(label) for label, _ in rows)
        is_sure = is_plain and ("freq" in headings[1] or is_chance) and not is_grouped
        if is_counted or is_chance:
            task = Statistic(
                tuple(values), "total" if is_chance and asks == "mean" else asks, amounts
            )
            if is_grouped and asks in ("mode", "median"):
                yield replace(task, classes=tuple(label for label, _ in rows))
            yield from _with_spread(stem, task, is_sure)
            if is_sure:
                return
    worth = symbol_worth(stem) or 1
    if data := tuple(num(value * worth) for value in series(stem).values()):
        yield from _with_spread(stem, Statistic(data, asks), False)


@reader
def table_total(stem: Stem) -> Iterator[Proposal]:
    """How many there are in a frequency table, or what they come to."""
    if not stem.says(r"\||frequenc|chart|plot") or not stem.says("how many|total"):
        return
    headings, rows = columns(stem)
    values = tuple(value for label, _ in rows if (value := cell_value(label)) is not None)
    if rows and len(values) == len(rows) and re.search(_COUNTED, headings[1]):
        yield Statistic(values, "count", tuple(f for _, f in rows))
        yield Statistic(values, "total", tuple(f for _, f in rows))
