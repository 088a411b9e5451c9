"""Sums of series, in sigma notation or by their first terms."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from misstep.maths import (
    Expr,
    MathsError,
    Var,
    evaluate,
    lowest_terms,
    num,
    parse,
)
from misstep.reading.readers import Proposal, reader, sure
from misstep.reading.stem import Stem
from misstep.tasks.series import MAX_ADDED, Series

_SIGMA = re.compile(
    r"[∑Σ]_\([a-z] = (-?\d{1,6})\)\^\(?(\d{1,6}|∞)\)? ([^\n?]+)"
    r"|sum\{[a-z] = (-?\d{1,6})\}\{(\d{1,6}|∞)\}\{([^{}]+)\}"
)
_NUMBER = r"\(?-?\d+(?:[./]\d+)?\)?"
_TERMS = re.compile(
    rf"{_NUMBER}(?:(?:, | [-+] ){_NUMBER}){{2,}}(?:(?:,| [-+]) ?…(?:(?:,| \+) ({_NUMBER}))?)?"
)
_N = Var("n")


@reader
def series(stem: Stem) -> Iterator[Proposal]:
    if not re.search(r"[∑Σ]|sum|series|\+ ?…", stem.text):
        return
    if sigma := _SIGMA.search(stem.text):
        first, last, body = filter(None, sigma.groups())
        with suppress(MathsError):
            task = Series(parse(body), int(first), None if last == "∞" else int(last))
            yield sure(
                task, not stem.says(r"\bnot\b|term\b|ratio|converge|equivalent|which|formula")
            )
        return
    counts = [int(m[1] or m[2]) for m in [stem.says(r"first (\d{1,6}) terms|s_\(?(\d{1,6})")] if m]
    is_endless = stem.says(r"infinit|converge")
    for rule, last in _progressions(stem):
        is_asked = stem.says(r"(?:what is|find|calculate) the sum") and not stem.says(
            "closest|formula"
        )
        yield sure(
            Series(rule, 1, next(iter(counts), last)), is_asked and (counts or last or is_endless)
        )


def _progressions(stem: Stem) -> Iterator[tuple[Expr, int | None]]:
    """The rule of each, and the place of its last term if that is shown."""
    with suppress(MathsError):
        if listed := _TERMS.search(stem.text):
            head = listed[0].partition("…")[0].rstrip(",+- ").replace(" - ", ", -")
            parts = re.split(r", | \+ ", head)
            terms = [evaluate(parse(part)) for part in parts]
            write = num if "." in head else lowest_terms
            if len(steps := {b - a for a, b in pairwise(terms)}) == 1:
                rule = write(terms[0]) + write(steps.pop()) * (_N - 1)
            elif all(terms) and len(ratios := {b / a for a, b in pairwise(terms)}) == 1:
                rule = write(terms[0]) * write(ratios.pop()) ** (_N - 1)
            else:
                return
            if listed[1]:
                end, task = evaluate(parse(listed[1])), Series(rule)
                yield from ((rule, n) for n in range(1, MAX_ADDED) if task.at(n) == end)
            else:
                yield rule, None if "…" in listed[0] or "," in head else len(terms)
    for first, step in stem.find_exprs(r"first term\D{0,12}?#\D{0,24}?difference\D{0,8}?#"):
        yield first + step * (_N - 1), None
    for first, ratio in stem.find_exprs(r"first term\D{0,12}?#\D{0,24}?ratio\D{0,8}?#"):
        yield first * ratio ** (_N - 1), None
