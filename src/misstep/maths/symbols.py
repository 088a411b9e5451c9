"""What a letter stands for in one question: an unknown, a function or a constant."""

import re
from functools import lru_cache
from typing import NamedTuple

from misstep.maths.tree import CIRCULAR, INVERSES, Operator

FUNCTIONS: dict[str, Operator] = {
    **{name: name for name in CIRCULAR},
    **{inverse: inverse for inverse in INVERSES.values()},
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "cosec": "csc",
    "sinh": "sinh",
    "cosh": "cosh",
    "tanh": "tanh",
    "ln": "ln",
    "log": "log",
    "exp": "exp",
    "abs": "abs",
}
"""The operator for each way of spelling a named function."""
FUNCTION = "|".join(sorted(FUNCTIONS, key=len, reverse=True))
"""A pattern for those spellings."""


class Symbols(NamedTuple):
    functions: frozenset[str] = frozenset()
    """The letters for which f(x + 1) is no product."""
    euler: bool = False
    imaginary: bool = True
    counting: bool = False
    """C(5, 2) and a column of 5 over 2 count choices, and are no point and no vector."""


_ALONE = r"(?<![A-Za-z])"
_MARKS = r"(?:'{1,3}|\^\(-1\))"
_APPLIED = re.compile(
    rf"{_ALONE}([fgh]{{1,3}}|[FG])\((?:-?[\d./]+|[a-z]|[fgh]\(.*?)\)"
    rf"|{_ALONE}([A-Za-z])\((?!\2)[a-zθ]\) =|{_ALONE}([A-Za-z]){_MARKS}\("
    r"|([a-z]) ?(?=∘)|∘ ?([a-z])|\b[Ff]unctions? ([fgh])\b"
)
_MAY_APPLY = re.compile(r"[A-Za-z']\(|∘|\(-1\)\(")
_MAY_COUNT = re.compile(r"[CP]\(|; ")
_PRODUCTS = re.compile(r"(?i)expand|factori[sz]|multiply out|bracket|simplif")
_EULER = re.compile(rf"(?<![A-Za-z]{{2}})e\^|{_ALONE}(?:ln|log|exp)(?![a-z]{{2}})|∫|Euler")
_LETTER_I = re.compile(rf"{_ALONE}(?:j\b|i =(?! √\(?-))|(?i:vector)")
_COUNTING = re.compile(
    r"(?i:\bchoose \d|combinations?\b|permutation|binomial|many (?:\w+ )?ways|committee|coefficient"
    r"|probability)|[CP]\(\d+, \d+\)\)?(?: ×|/|[CP]\()|^[CP]\(\w+, \w+\)$"
)


@lru_cache(maxsize=2048)
def symbols_in(text: str, context: str = "") -> Symbols:
    """For plain `text`, given the plain stem that it answers."""
    both = (text, context)
    return Symbols(
        _functions(text, context) if _MAY_APPLY.search(text) else frozenset(),
        euler="e" in text and any(_says(_EULER, each) for each in both),
        imaginary="i" in text and not any(_says(_LETTER_I, each) for each in both),
        counting=bool(_MAY_COUNT.search(text)) and any(_says(_COUNTING, each) for each in both),
    )


@lru_cache(maxsize=1024)
def _says(pattern: re.Pattern[str], text: str) -> bool:
    """Cached, since one stem is the context of many options."""
    return bool(pattern.search(text))


def _functions(text: str, context: str) -> frozenset[str]:
    both = f"{text}\n{context}"
    letters = "".join(name for found in _APPLIED.findall(both) for name in found)
    is_f = not _PRODUCTS.search(both) and re.search(rf"{_ALONE}f\((?![^()]*f)", both)
    return frozenset(letters + "f" * bool(is_f))
