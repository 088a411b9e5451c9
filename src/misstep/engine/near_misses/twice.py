"""Two departures from the key at once, as in a teacher's set that varies both sign and size."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations, islice, pairwise

from misstep.engine.near_misses.round import FirstRound
from misstep.maths import Op, is_literal, option_key, read_answer
from misstep.mistakes.rules import near_miss
from misstep.reading import sole_expr
from misstep.reading.stem import compiled
from misstep.tasks import Slip, exact

_TOKEN = re.compile(r"\\[A-Za-z]+|\d+(?:[.,]\d+)*|[A-Za-z]+|\s+|.", re.DOTALL)
_LIKELIEST = 4

_Change = tuple[int, int, list[str]]


def likeliest(first: FirstRound, family: str = "") -> Iterator[str]:
    """The best few different wrong options."""
    seen = set()
    for candidate in first.candidates:
        if candidate.source.startswith(family) and option_key(candidate.text) not in seen:
            seen.add(option_key(candidate.text))
            yield candidate.text


@near_miss(0.05)
def slipped_again(first: FirstRound) -> Iterator[Slip]:
    """A mistake's result, with its sign or its size wrong as well."""
    problem = first.problem
    if problem.value is None or not problem.expr or not is_literal(problem.expr):
        return
    signed = problem.value < 0 or problem.says(r"(?<![\w)] )(?<![\w)])-\d")
    scaled = problem.says(r"\d\.\d|%|0\b") or problem.value.denominator % 10 == 0
    for text in islice(likeliest(first, "mistake:"), _LIKELIEST):
        expr = sole_expr(read_answer(text, problem.stem))
        if not expr or not (value := exact(expr)):
            continue
        if signed:
            opposite = expr.args[0] if isinstance(expr, Op) and expr.op == "neg" else -expr
            yield Slip(opposite, variant="negated")
        if scaled and "/" not in option_key(problem.key):
            yield Slip(value * 10, variant="times-10")
            yield Slip(value / 10, variant="over-10")


@near_miss(0.1)
def crossed(first: FirstRound) -> Iterator[Slip]:
    """Two options that each change a different part of the key, made into one."""
    problem = first.problem
    if (problem.expr and is_literal(problem.expr) and len(problem.key) < 25) or len(
        problem.key
    ) > 300:
        return
    key = _TOKEN.findall(problem.key)
    changes = [_changes(key, text) for text in islice(likeliest(first), _LIKELIEST + 1)]
    for (i, one), (j, other) in combinations(enumerate(changes), 2):
        both = sorted(one + other)
        apart = all(end <= start and a < start for (a, end, _), (start, _, _) in pairwise(both))
        if one and other and apart:
            tokens = list(key)
            for start, end, new in reversed(both):
                tokens[start:end] = new
            yield Slip("".join(tokens), variant="best" if i + j <= 2 else "other")


def _changes(key: list[str], text: str) -> list[_Change]:
    """How an option differs from the key, if that is only in like for like or in a minus sign."""
    tokens = _TOKEN.findall(text)
    changes = []
    for tag, start, end, a, b in SequenceMatcher(None, key, tokens, False).get_opcodes():
        old, new = "".join(key[start:end]).strip(), "".join(tokens[a:b]).strip()
        if tag == "equal" or old == new:
            continue
        if _sort(old) != _sort(new) and {old, new} != {"", "-"}:
            return []
        changes.append((start, end, tokens[a:b]))
    return changes


def _sort(token: str) -> str:
    sorts = (r"[\d.,]+", r"[A-Za-z]+", r"[-+×÷]|\\times|\\div", r"[<>≤≥]|\\[lg]eq?")
    return next((sort for sort in sorts if compiled(sort).fullmatch(token)), token)
