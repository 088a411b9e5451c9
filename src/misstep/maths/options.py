"""When two options are the same option."""

import re
from functools import lru_cache

from misstep.maths.markup import pieces
from misstep.maths.symbols import FUNCTION
from misstep.maths.text import DECIMAL, plain
from misstep.maths.units import UNIT, unit_of

_MEASURE = re.compile(rf"(?<=\d) ({UNIT.pattern})")
_WORD = re.compile(r"[^\W\d_]{2,}|\b[AI](?=\s[A-Za-z]{2})")
_BARE_POINT = re.compile(r"(?<![\d.])\.(?=\d)")
_IDLE_SPACE = re.compile(r"(?<!\d)\s|\s(?!\d)")
_IDLE_BRACKETS = [
    (re.compile(pattern), bare)
    for pattern, bare in (
        (r"\((\([^(),]*\))\)", r"\1"),
        (rf"((?:{FUNCTION})(?:[\^_]\w+)?) ?\(([\w.]+°?)\)(?![\^(]|[^\W\d_]\b)", r"\1 \2"),
        (r"(?<![\w)^/√])\((-?[\w.]+)\)(?=/)", r"\1"),
        (r"(?<![\w)^/√])\((\d+/\d+)\)(?= ?[a-zπ(√])", r"\1"),
    )
]


def _symbol(match: re.Match[str]) -> str:
    unit = unit_of(match[1])
    return unit.symbol if unit else match[0]


@lru_cache(maxsize=65536)
def option_key(text: str) -> str:
    """Equal for two options that differ in notation alone. 6/10 and 60/100 stay different."""
    flat = plain(text)
    if DECIMAL.fullmatch(flat):
        return flat
    flat = _MEASURE.sub(_symbol, flat.strip('"').removesuffix("."))
    # A letter on its own keeps its case, since a and A can be different unknowns.
    if flat != flat.lower():
        flat = _WORD.sub(lambda word: word[0].lower(), flat)
    flat = _BARE_POINT.sub("0.", flat)
    if "(" in flat:
        for pattern, bare in _IDLE_BRACKETS:
            flat = pattern.sub(bare, flat) if pattern.search(flat) else flat
    flat = flat.replace(";", ",") if "(" not in flat and "[" not in flat else flat
    # The space in 2 3/5 is all that tells it from 23/5.
    flat = _IDLE_SPACE.sub("", flat).replace("\n", " ")
    return flat + "".join(piece.url for piece, _, _ in pieces(text)) if "![" in text else flat


def same_option(a: str, b: str) -> bool:
    return option_key(a) == option_key(b)
