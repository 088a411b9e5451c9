"""Tell a reply's answer from the reasoning and control tokens around it."""

import re
from collections.abc import Iterable

_THOUGHT = r"(?:\w{1,8}:)?(?:think|thinking|thought|thoughts|reasoning|analysis|scratchpad)"
_MARK = re.compile(
    rf"""
      (?P<opens> <\|?{_THOUGHT}\|?> | \[think\] | ◁think▷
        | <\|(?:begin_of|start)_{_THOUGHT}\|>
        | <\|channel\|?>(?:analysis|commentary|thought)
        | \Aanalysis(?=(?-i:[A-Z])) | \AHere\ is\ my\ thought\ process: )
    | (?P<closes> <\|?/{_THOUGHT}\|?> | \[/think\] | ◁/think▷
        | <\|end(?:_of)?_{_THOUGHT}\|> | <channel\|>
        | (?:<\|end\|>\s?)?(?:<\|start\|>assistant)?<\|channel\|>final
        | assistantfinal | Here\ is\ my\ response: )
    | (?P<ends> </s> | <eos> | <end_of_turn> | <turn\|> | <seed:eos>
        | <[|｜](?:im_end|return|call|eo[stm]\w{{0,8}}
            |end(?:oftext|[_▁]of[_▁](?:text|turn|sentence)\w{{0,8}})?)[|｜]> )
    | <[|｜][\w▁]{{1,30}}[|｜]> | </?(?:answer|response|output|final)> | <s> | <pad> | \ufffd
    """,
    re.IGNORECASE | re.VERBOSE,
)
"""What model families put around reasoning, after a reply, and (unnamed) anywhere in it."""


def visible(reply: str) -> str:
    """A reply without its reasoning and control tokens."""
    return "".join(reply[start:end] for start, end in _answer_spans(reply))


def shows_reasoning(reply: str) -> bool:
    return any(mark.lastgroup in ("opens", "closes") for mark in _MARK.finditer(reply))


def cut_at_stop(text: str, stops: Iterable[str]) -> str:
    """The text before the first stop string. Many models refuse or ignore `stop`."""
    present = [stop for stop in stops if stop in text]
    # A reasoning model may quote a stop string while it plans its reply.
    for start, end in _answer_spans(text) if present else ():
        if found := [at for stop in present if (at := text.find(stop, start, end)) >= 0]:
            return text[: min(found)]
    return text


def _answer_spans(reply: str) -> list[tuple[int, int]]:
    marks = list(_MARK.finditer(reply))
    starts = [0, *(mark.end() for mark in marks)]
    spans = list(zip(starts, [*(mark.start() for mark in marks), len(reply)], strict=True))
    last_words = max((start for start, end in spans if reply[start:end].strip()), default=0)
    kept = spans[:1]
    opened = reasoning = False
    for mark, after in zip(marks, spans[1:], strict=True):
        if mark.lastgroup == "opens":
            opened = reasoning = True
        elif mark.lastgroup == "closes":
            # The chat template opened the reasoning, unless this tag merely trails the answer.
            if not opened and last_words >= mark.end():
                kept.clear()
            reasoning = False
        elif mark.lastgroup == "ends" and not reasoning:
            break
        if not reasoning:
            kept.append(after)
    return kept
