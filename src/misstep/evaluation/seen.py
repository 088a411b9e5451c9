"""The questions that the engine's rules and weights were built from, known by their digests.

The engine's score on them says nothing about any other question.
`benchmarks/built_from.py` writes the digests.
"""

import re
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from misstep.core.records import Question, Result

DIGESTS = Path(__file__).with_name("seen.txt")

_ENGINE = ("mistake:", "near-miss:", "analogy:", "guess:")
# Not `option_key`: each time that it learned a notation, the shipped digests would stop matching.
_LAYOUT = re.compile(r"\\(?:text|mathrm|left|right)\b|[^\w+\-×÷/=^<>%.]|\.(?!\d)")


def digest(question: Question) -> str:
    """Of the stem and key, whatever their spacing, case, punctuation and maths delimiters."""
    parts = (normalize("NFKC", text).casefold() for text in (question.stem, question.key))
    return sha256("\n".join(_LAYOUT.sub("", part) for part in parts).encode()).hexdigest()[:12]


@cache
def _shipped() -> frozenset[str]:
    lines = DIGESTS.read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


def is_seen(question: Question) -> bool:
    """Whether the engine was built from this question."""
    return digest(question) in _shipped()


def used_engine(results: Iterable[Result]) -> bool:
    """Told from the options' sources, so that it holds for a results file and for any graph."""
    return any(
        option.source.startswith(_ENGINE)
        for result in results
        for option in (*result.distractors, *result.runners_up)
    )


def held_out(results: Iterable[Result]) -> list[Result]:
    """The results on which a run can fairly be scored: all, unless the engine had a part in it."""
    results = list(results)
    return [r for r in results if not is_seen(r.question)] if used_engine(results) else results


def left_out_note(count: int) -> str:
    return (
        f"Left out of the scores: {count:,} question{'s' * (count != 1)} that the engine was built "
        "from. `score` and `compare` take --include-seen."
    )
