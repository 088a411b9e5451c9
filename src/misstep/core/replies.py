"""Read distractors out of a model's reply, which is asked to be labelled lines."""

import re
from typing import NamedTuple

from misstep.core.reasoning import visible as visible
from misstep.core.records import Call, Distractor
from misstep.core.reply_layouts import from_json, from_list, from_table

STOP = "[stop]"
"""Ends each example in a prompt, and so the part of a reply that counts."""

# Every repeat is bounded, so a line costs the same to test however long it is.
_LABEL = re.compile(
    r"""
    [\s>\#•+-]{0,12} (?:(?:\d{1,3}[.)]|\*)\s{1,3})? (?P<open>[*_]{0,3})
    (?: (?P<kind>distractor|error|feedback|working) [\s_\#]{0,2} (?P<number>\d{1,3})?
        (?: [\s_-]{1,3} (?P<part>feedback|working) )?
      | (?P<other>question|(?:correct\s|incorrect\s|wrong\s)?answer|explanation|error\slist|note)
    )
    (?P<close>[*_]{0,3}) \s{0,2} (?(number) (?:[:：]|$) | [:：])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PARTS = ("distractor", "feedback", "error", "working")
_ANSWERS = ("answer", "incorrect answer", "wrong answer")
_LABEL_IN_LINE = re.compile(
    r"(?<!distractor)(?<!distractor\d)(?<!distractor \d)[,;|]? (?:[-–—|] )?"
    r"(?=[*_]{0,2}(?:distractor ?\d{1,3}(?: feedback)?|feedback|explanation)[*_]{0,2}:)",
    re.IGNORECASE,
)
_PROSE = re.compile(r"(?:\b[a-z]{2,20}\b[^a-z\\]{1,12}){3}[a-z]{2}|[:?]$", re.IGNORECASE)
# How OpenAI, Anthropic, Gemini, Cohere, Ollama and Bedrock say that a model ended its reply.
_FINISHED = {"", "stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed"}
_FINISHED |= {"tool_calls", "tool_call", "tool_use", "function_call"}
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


def is_whole(finish_reason: str) -> bool:
    """Whether the model ended its own reply. Any reason that is not known to mean so is a cut."""
    return finish_reason.lower() in _FINISHED


def parse_reply(reply: str, finish_reason: str = "stop", working: bool = False) -> list[Distractor]:
    """The distractors of a reply in order, each with the feedback and error of its number.

    With `working` each has the model's own too, which must be run before it is shown.
    """
    text, *after_stop = _STOP.split(visible(reply), maxsplit=1)
    cut_off = not is_whole(finish_reason) and not after_stop
    if found := _read(text, cut_off):
        return found if working else [d.model_copy(update={"working": ""}) for d in found]
    whole_lines = text.rpartition("\n")[0] if cut_off else text
    if found := _read(from_json(text)) or _read(from_table(whole_lines)):
        return found
    # With no label to say what a list is, one of sentences is taken for working or advice.
    listed = _read(from_list(text), cut_off)
    bare = (without_gloss(distractor, "").text for distractor in listed)
    return [] if any(_PROSE.search(option[:_LONGEST_GLOSS]) for option in bare) else listed


def numbered(call: Call, label: str) -> list[tuple[int, str]]:
    """The number and the text of each whole line of a reply such as `Error2: text`."""
    text = visible(call.reply)
    text = text if is_whole(call.finish_reason) else text.rpartition("\n")[0]
    lines = re.findall(
        rf"(?im)^[^\w\n]{{0,6}}{label} ?(\d{{1,3}})[*_]{{0,2}}[:.][*_ ]{{0,6}}(\S.*)", text
    )
    return [(int(number), said.strip()) for number, said in lines]


def _read(text: str, cut_off: bool = False) -> list[Distractor]:
    fields = _fields(text)
    found: dict[str, dict[int, str]] = {kind: {} for kind in _PARTS}
    answers = found["distractor"]
    heading, awaiting = 0, False
    for entry in fields:
        if entry.kind == "question" and answers:
            break
        # A bare "Feedback:" belongs to the label above it, and so does "Answer:" under a heading.
        heading = entry.number or (len(answers) + 1 if entry.kind == "distractor" else heading)
        kind = "distractor" if awaiting and entry.kind in _ANSWERS else entry.kind
        awaiting = entry.kind == "distractor" or (
            awaiting and entry.kind in ("feedback", "working")
        )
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
            working=found["working"].get(number, ""),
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


def _fields(text: str) -> list[_Field]:
    fields = [_Field("chatter", 0, [])]
    for line in map(str.rstrip, text.splitlines()):
        for part in _parts(line):
            if label := _LABEL.match(part):
                kind = (label["part"] or label["kind"] or label["other"]).lower()
                fields.append(_Field(kind, int(label["number"] or 0), [_after(label)]))
            else:
                fields[-1].lines.append(part)
    return fields


def _parts(line: str) -> list[str]:
    """A line, split before each label that follows an answer or another label's text."""
    label = _LABEL.match(line)
    start = label.end() if label else 0
    first, *others = _LABEL_IN_LINE.split(line[start:])
    return [line[:start] + first, *others]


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
