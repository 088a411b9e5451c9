"""The lettered list in a worksheet's question: its options, or its parts."""

import re
from string import ascii_lowercase
from typing import NamedTuple

_TICK = r"[*✓✔]"
# "(x + a) (x + b)" has no list in it, so the first letter starts a line or follows a clear break.
_FIRST = re.compile(
    rf"(?:^ *|\t|(?<=  )|(?<=[?:.] ))(?:{_TICK} ?)?(\(?)([Aa])(\)|[.:](?=\s)|(?=\t))"
    rf"|^ *(?:{_TICK} ?)?()(A)()(?= )",
    re.M,
)
_MARKED = re.compile(rf"\s*(?:{_TICK}|[(\[](?:correct|right)(?: answer)?[)\]])$", re.I)
_MOST_STARTS = 10


class Item(NamedTuple):
    letter: str
    text: str
    is_marked: bool
    """It has a tick, a star or "(correct)"."""


def lettered(text: str) -> tuple[str, list[Item]]:
    """What comes before the longest list, and that list. The last item runs to the end."""
    starts = list(_FIRST.finditer(text))[-_MOST_STARTS:]
    marks = max((_marks(text, start) for start in reversed(starts)), key=len, default=[])
    if len(marks) < 2:
        return text, []
    items = []
    for (letter, mark), end in zip(marks, [*(m.start() for _, m in marks[1:]), None], strict=True):
        first, _, rest = text[mark.end() : end].strip().partition("\n")
        bare = _MARKED.sub("", first.rstrip(",;")) or first
        is_marked = bare != first.rstrip(",;") or bool(re.search(_TICK, mark[0]))
        items.append(Item(letter, f"{bare}\n{rest}".strip(), is_marked))
    return text[: marks[0][1].start()].strip(), items


def _marks(text: str, start: re.Match[str]) -> list[tuple[str, re.Match[str]]]:
    opener, first, closer = start.groups()[:3] if start[2] else start.groups()[3:]
    marks = [(first, start)]
    for letter in ascii_lowercase[1:] if first == "a" else ascii_lowercase[1:].upper():
        label = rf"{_TICK}?{re.escape(opener + letter + closer)}"
        label += "" if closer == ")" else r"(?=\s)"
        at = marks[-1][1].end()
        mark = re.compile(rf"(?:^ *(?:{_TICK} )?|\t|(?<=  )){label}", re.M).search(text, at)
        if not mark and closer:
            inline = re.compile(rf"(?<= ){label}").finditer(text, at)
            outside = (m for m in inline if _is_closed(text[at : m.start()]))
            mark = next(outside, None)
        if not mark:
            break
        marks.append((letter, mark))
    # "A bag holds 4 kg" and "B is the midpoint" are sentences.
    is_prose = not start[2] and (
        len(marks) < 3 or re.match(r" (?:is|has|and|=) ", text[start.end() :])
    )
    return [] if is_prose else marks


def _is_closed(text: str) -> bool:
    return text.count("(") <= text.count(")")
