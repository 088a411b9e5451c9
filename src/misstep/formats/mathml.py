"""LaTeX from anywhere as MathML that is safe to put in a page."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from math_core import LatexToMathML

MAX_FORMULA = 2_000
"""Longer formulas are shown as typed: the converter recurses, and would overflow the stack."""

# Question writers use these freely, though neither MathJax nor LaTeX reads them as meant.
_REPAIRS = [
    (re.compile(r"(?<!\\)([%#$])"), r"\\\1"),
    (re.compile(r"\^\s*(?:\{\s*\\degree\s*\}|\\degree\b)"), r"^{\\circ}"),
    (re.compile(r"\\degree\b"), r"{}^{\\circ}"),
    (re.compile(r"\\euro\b"), "€"),
    (re.compile(r"(?<!\\)_{2,}"), r"\\underline{\\qquad}"),
    (re.compile(r"\\color\{gold\}"), r"\\color{Goldenrod}"),
    (re.compile(r"(?<=\d),(?=\d{3}(?!\d))"), "{,}"),
]
# A definition can expand without bound, and a reference makes a link.
_REFUSED = re.compile(r"\\(?:[egx]?def|let|(?:re|provide|new)+command|Declare|label|eqref|ref)")
_TAG = re.compile(r"<(?!/?m[a-z]+(?: (?!href|on|id)[a-z]+=\"[^\"<>]*\")*/?>)")


def repaired(latex: str) -> str:
    for pattern, replacement in _REPAIRS:
        latex = pattern.sub(replacement, latex)
    return latex


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str | None:
    """None for anything but plain, well-formed mathematics."""
    from math_core import LatexError

    if len(latex) > MAX_FORMULA or _REFUSED.search(latex):
        return None
    try:
        markup = _converter().convert_with_local_state(repaired(latex), displaystyle=display)
    except LatexError:
        return None
    # The converter escapes text. This guards against a later release that learns \href.
    return None if _TAG.search(markup) else markup


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False)
