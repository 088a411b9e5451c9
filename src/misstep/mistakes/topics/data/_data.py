"""The lists and tables of data in a stem."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from misstep.maths import Expr, evaluate, num
from misstep.mistakes import Problem, exact

MAX_DATA = 40
_BETWEEN = re.compile(r"(?: ?[a-z]{1,9})?(?:[,;]? (?:and |\| )?|,?\n)[£$]?")
_CLASS = r"(\d{1,9}) ?(?:[<≤] [a-z] [<≤]|-|to) ?(\d{1,9})"
_ROW = re.compile(rf"(?m)^(?:{_CLASS}|(\d{{1,9}}(?:\.\d{{1,3}})?)) \| (\d{{1,9}})\b")


@lru_cache(maxsize=16)
def lists(problem: Problem) -> list[list[Expr]]:
    """The runs of numbers with only commas or spaces between them, longest first.

    Last come all the numbers that follow a label, as in a chart's alt text or a table's rows.
    """
    runs: list[list[Expr]] = []
    figures = [n for n in problem.numbers if not problem.text[n.start].isalpha()]
    figures = [n for n in figures if exact(n.expr) is not None and n.unit != "th"][:MAX_DATA]
    for last, number in zip([None, *figures], figures, strict=False):
        if not last or not _BETWEEN.fullmatch(problem.text, last.end, number.start):
            runs.append([])
        runs[-1].append(number.expr)
    found = sorted((run for run in runs if len(run) > 1), key=len, reverse=True)[:3]
    everything = [number.expr for number in figures]
    return found + [
        run for run in (everything, everything[1:]) if len(run) > 2 and run not in found
    ]


def frequency_rows(problem: Problem) -> list[tuple[Expr, Expr, Expr]]:
    """Each row's value (the midpoint of a class), the top of its class, and its frequency."""
    if " | " not in problem.text:
        return []
    rows = [
        (num(value) if value else num(Fraction(int(low) + int(top), 2)), num(value or top), num(f))
        for low, top, value, f in _ROW.findall(problem.text)[:12]
    ]
    across = [re.findall(r"\| (\d{1,9})\b", line) for line in problem.text.splitlines()]
    across = [cells[:12] for cells in across if len(cells) > 2]
    if len(rows) < 3 and len(across) == 2 and len(across[0]) == len(across[1]):
        return [(num(value), num(value), num(f)) for value, f in zip(*across, strict=True)]
    return rows if len(rows) > 2 else []


def middle(data: Sequence[Expr]) -> Expr:
    """The middle of the list as it stands, or the mean of its middle two."""
    half, is_odd = divmod(len(data), 2)
    return data[half] if is_odd else (data[half - 1] + data[half]) / 2


def in_order(data: Sequence[Expr]) -> list[Expr]:
    return sorted(data, key=evaluate)


def modes(data: Sequence[Expr]) -> list[Expr]:
    """The most common values, or none if all are equally common."""
    values = [evaluate(item) for item in data]
    most = max(map(values.count, values))
    found = {v: item for v, item in zip(values, data, strict=True) if values.count(v) == most}
    return list(found.values()) if len(found) < len(set(values)) else []
