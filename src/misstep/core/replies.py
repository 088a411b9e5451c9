"""Read distractors out of a model's reply, which is labelled lines with anything around them."""

import re
from typing import NamedTuple

from misstep.core.records import Distractor

STOP = "[stop]"
"""Ends each example in a prompt, and so the part of a reply that counts."""

# Every repeat is bounded, so a line costs the same to test however long it is.
_LABEL = re.compile(
    r"""
    [\s>\#•+-]{0,12} (?:(?:\d{1,3}[.)]|\*)\s{1,3})? (?P<open>[*_]{0,3})
    (?: (?P<kind>distractor|error|feedback) [\s_\#]{0,2} (?P<number>\d{1,3})?
        (?: [\s_-]{1,3} (?P<feedback>feedback) )?
      | (?P<other>question|(?:correct\s|incorrect\s|wrong\s)?answer|explanation|error\slist|note)
    )
    (?P<close>[*_]{0,3}) \s{0,2} (?(number) (?:[:：]|$) | [:：])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ANSWERS = ("answer", "incorrect answer", "wrong answer")
_THINKING = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_STOP = re.compile(re.escape(STOP), re.IGNORECASE)
_RULE = re.compile(r"```\w*|-{3,}|\*{3,}|_{3,}")
_PLACEHOLDER = re.compile(r"<[a-z][a-z ]{3,}\d?>|\.{3}|…", re.IGNORECASE)
_SENTENCE = re.compile(r"[(*_]{0,2}[A-Z][a-z']{0,20},? [a-z]{1,20} .{0,400}[.!?][)*_]{0,2}")
_GLOSS = re.compile(
    r"(?<=\S) (?:\((?=[^()\\]*[a-z]{3} [^()\\]*[a-z]{2})([^()]+)\)\.?"
    r"|[-–—] ((?:[a-z']{2,} ){2}[a-z].*))$",
    re.IGNORECASE,
)
_LONGEST_GLOSS = 300
_OPENS = re.compile(r"\\\[|\\\(|\\begin\{")
_CLOSES = re.compile(r"\\\]|\\\)|\\end\{")


class _Field(NamedTuple):
    """A label and the lines under it."""

    kind: str
    number: int
    lines: list[str]


def parse_reply(reply: str, finish_reason: str = "stop") -> list[Distractor]:
    """The distractors of a reply in order, each with the feedback and error of its number."""
    text, *after_stop = _STOP.split(visible(reply), maxsplit=1)
    fields = _fields(text)
    cut_off = finish_reason == "length" and not after_stop
    found: dict[str, dict[int, str]] = {"distractor": {}, "feedback": {}, "error": {}}
    answers = found["distractor"]
    heading, awaiting = 0, False
    for entry in fields:
        if entry.kind == "question" and answers:
            break
        # A bare "Feedback:" belongs to the label above it, and so does "Answer:" under a heading.
        heading = entry.number or (len(answers) + 1 if entry.kind == "distractor" else heading)
        kind = "distractor" if awaiting and entry.kind in _ANSWERS else entry.kind
        awaiting = entry.kind == "distractor" or (awaiting and entry.kind == "feedback")
        if kind not in found:
            continue
        value, ended = _paragraph(entry.lines)
        if value and (ended or not cut_off or entry is not fields[-1]):
            found[kind].setdefault(heading, value)
    return [
        Distractor(
            text=answer,
            feedback=found["feedback"].get(number, ""),
            misconception=found["error"].get(number, ""),
            source="llm",
        )
        for number, answer in answers.items()
    ]


def without_gloss(distractor: Distractor, key: str) -> Distractor:
    """Move the aside in "7 (you added them)" to the feedback, unless the key is written so too.

    Left in place, it would give the option away, and hide a right answer from `check`.
    """
    gloss = _GLOSS.search(distractor.text[-_LONGEST_GLOSS:])
    if not gloss or _GLOSS.search(key[-_LONGEST_GLOSS:]):
        return distractor
    text = distractor.text.removesuffix(gloss[0])
    feedback = distractor.feedback or gloss[1] or gloss[2]
    return distractor.model_copy(update={"text": text, "feedback": feedback})


def visible(reply: str) -> str:
    """A reply without its reasoning. A chat template may have opened the tag in the prompt."""
    kept: list[str] = []
    start: int | None = 0
    for tag in _THINKING.finditer(reply):
        if tag[1]:
            if start is not None:
                kept.clear()
            start = tag.end()
        elif start is not None:
            kept.append(reply[start : tag.start()])
            start = None
    return "".join(kept) + ("" if start is None else reply[start:])


def _fields(text: str) -> list[_Field]:
    fields = [_Field("chatter", 0, [])]
    for line in map(str.rstrip, text.splitlines()):
        if label := _LABEL.match(line):
            kind = (label["feedback"] or label["kind"] or label["other"]).lower()
            fields.append(_Field(kind, int(label["number"] or 0), [_after(label)]))
        else:
            fields[-1].lines.append(line)
    return fields


def _after(label: re.Match[str]) -> str:
    """The rest of a label's line, without the end of any emphasis that the label opened."""
    rest = label.string[label.end() :].strip()
    emphasis = "" if label["close"] else label["open"]
    return rest.removeprefix(emphasis) if rest.startswith(emphasis) else rest.removesuffix(emphasis)


def _paragraph(lines: list[str]) -> tuple[str, bool]:
    """The first paragraph under a label, and whether a gap or a remark ended it."""
    kept: list[str] = []
    depth = 0
    ended = False
    for line in lines:
        remark = bool(kept) and depth <= 0 and _SENTENCE.fullmatch(line)
        if line.strip() and not _RULE.fullmatch(line.strip()) and not remark:
            kept.append(line)
            depth += len(_OPENS.findall(line)) - len(_CLOSES.findall(line))
        elif ended := bool(kept) and depth <= 0:
            break
    value = "\n".join(kept).strip()
    for mark in ("**", "`"):
        if value.startswith(mark) and value.endswith(mark) and value.count(mark) == 2:
            value = value[len(mark) : -len(mark)].strip()
    return "" if _PLACEHOLDER.fullmatch(value) else value, ended
