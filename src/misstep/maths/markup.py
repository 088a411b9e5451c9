"""Tell prose, maths and pictures apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Segment:
    kind: Literal["prose", "maths", "picture"]
    text: str
    """The prose as typed, the LaTeX between its delimiters, or the picture's alt text."""
    display: bool = False
    """Maths that stands on a line of its own."""
    url: str = ""


_OPENER = re.compile(r"\\\\|\\\$|!\[|\\\(|\\\[|\$\$|\$")
_CLOSERS = {"![": "](", r"\(": r"\)", r"\[": r"\]", "$$": "$$", "$": "$"}
_URL = re.compile(r"([^()\n]*)\)")
_NOT_PROSE = re.compile(r"\\(?:text\w*|math\w+|begin|end|color)\s*\{[^{}]*\}|\\[A-Za-z]+")


def pieces(text: str) -> Iterator[tuple[Segment, int, int]]:
    """Each segment with its span in `text`, delimiters included."""
    done = at = 0
    exhausted: set[str] = set()
    while opener := _OPENER.search(text, at):
        mark, at = opener[0], opener.end()
        if mark not in _CLOSERS or mark in exhausted:
            continue
        close = text.find(_CLOSERS[mark], at)
        while mark == "$" and close > 0 and text[close - 1] == "\\":
            close = text.find("$", close + 1)
        if close < 0:
            exhausted.add(mark)
            continue
        inside, end = text[at:close], close + len(_CLOSERS[mark])
        if mark == "![":
            if not (url := _URL.match(text, end)):
                at = end
                continue
            segment, end = Segment("picture", inside, url=url[1].strip()), url.end()
        elif mark == "$" and _is_money(text[: opener.start()][-1:], inside, text[end : end + 1]):
            continue
        else:
            segment = Segment("maths", inside, display=mark in (r"\[", "$$"))
        if done < opener.start():
            yield Segment("prose", text[done : opener.start()]), done, opener.start()
        yield segment, opener.start(), end
        done = at = end
    if done < len(text):
        yield Segment("prose", text[done:]), done, len(text)


def _is_money(before: str, inside: str, after: str) -> bool:
    """Whether two dollar signs, with `inside` between them, are prices and not delimiters."""
    if before.isdigit() or after.isdigit() or not inside.strip():
        return True
    if not re.match(r" ?[\d.]", inside):
        return _has_words(inside, 4) and inside != inside.strip()
    return _has_words(inside, 3) or inside[0].isspace() != inside[-1].isspace()


def _has_words(latex: str, letters: int) -> bool:
    return bool(re.search(rf"(?<![\dA-Za-z])[A-Za-z]{{{letters}}}", _NOT_PROSE.sub(" ", latex)))


def segments(text: str) -> list[Segment]:
    """The prose, maths and pictures of a stem or an option, in order.

    `$x$` is maths and `$3` is money. Text that is all LaTeX needs no delimiters.
    """
    found = [segment for segment, _, _ in pieces(text)]
    bare = len(found) == 1 and found[0].kind == "prose" and is_latex(text)
    return [Segment("maths", text)] if bare and not _has_words(text, 2) else found


def is_latex(text: str) -> bool:
    return bool(re.search(r"\\[A-Za-z%]|\^\{", text))


def is_picture(text: str) -> bool:
    """Whether an option is, or includes, a picture."""
    return "![" in text and any(segment.kind == "picture" for segment, _, _ in pieces(text))
