"""The list of answers at the end of a worksheet."""

import re
from collections.abc import Iterator

HEADING = re.compile(
    r"\W*(?:.{1,60}[-–—:] ?)?"
    r"(?:answers|answer (?:key|sheet|list)|solutions|mark(?:ing)? scheme|(?<![^\W] )key(?=:?$))"
    r"(?: (?:to|for) [^:.?]{1,40}| ?\(.{1,30}\))?"
    r"(?:\W*|: *(?P<rest>\(?(?:Q ?)?1(?:[.):-] |\W*[A-H]\b).*))",
    re.I,
)
_LABEL = (
    r"(?P<open>(?:Q(?:uestion)? ?)?\(?)(?P<number>\d{1,4})(?P<part>[a-h](?=[.):]|\s+\S))?"
    r"(?P<close>\)|[.:](?=\s|[A-Za-z£$]|$)| [-–] |[-–]?(?=[A-H]\b)|\t| (?=[A-H]\b))"
)
_FIRST = re.compile(_LABEL)
_BARE = re.compile(r"(?:Q ?)?(\d{1,4})[ :]+(\S.*)")


def listed(lines: list[str], questions: int) -> list[list[tuple[str, str]]]:
    """For each line, its answers with their questions' numbers, such as `3` or `3b`."""
    found = [list(_on_line(line)) for line in lines]
    if any(found):
        return found
    # "1 1/2" is an answer, unless every line starts with its own place.
    bare = [match for line in lines if (match := _BARE.fullmatch(line))]
    if len(lines) > 1 and [match[1] for match in bare] == [str(n + 1) for n in range(len(lines))]:
        return [[(match[1], match[2])] for match in bare]
    if len(lines) == questions:
        return [[(f"#{place}", line)] for place, line in enumerate(lines)]
    return found


def _on_line(line: str) -> Iterator[tuple[str, str]]:
    label = _FIRST.match(line)
    while label:
        opener, closer = re.escape(label["open"]), label["close"]
        following = None
        for gap in re.finditer(rf"(?<=[\s,;])(?={opener}\d)", line[label.end() :]):
            at = label.end() + gap.start()
            other, before = _FIRST.match(line, at), line[label.end() : at]
            if not other or other["close"] != closer or not before.strip():
                continue
            is_next = int(other["number"]) == int(label["number"]) + 1 or other["part"]
            if (is_next or before.endswith(("\t", "  "))) and before.count("(") <= before.count(
                ")"
            ):
                following = other
                break
        text = line[label.end() : following.start() if following else None]
        yield str(int(label["number"])) + (label["part"] or ""), text.strip(" \t,;")
        label = following
