"""Reading GIFT. The parsers on PyPI end a text at an escaped sign, which maths is full of."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from misstep.core.errors import InputError
from misstep.formats.documents.marked import Answer, keyed, mark_of, text_in, topics_of
from misstep.formats.lines import Entry, Line

# Each escaped sign waits as a lone surrogate, which no decoded text holds.
_ASIDE = 0xD800
_RESTORED = {_ASIDE + code: code for code in range(128)} | {_ASIDE + ord("n"): "\n"}
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_QUESTION = re.compile(r"(?:::.*?::)?+([^{}]*)\{([^{}]*)\}([^{}]*)", re.S)
_FORM = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_ANSWER = re.compile(r"([=~])\s*(?:%(-?[\d.]+)%)?([^=~#]*)#?([^=~]*)")
_LABEL = re.compile(r"\[(id|tag):((?:\\\]|[^\]\[]|\[(?!id:|tag:)){1,1000})\]")
_TRUTH = {"T": "True", "TRUE": "True", "F": "False", "FALSE": "False"}


def gift_entries(lines: list[str], name: str, skip: Callable[[str], object]) -> Iterator[Entry]:
    category = ""
    for _, block in groupby(enumerate(map(str.strip, lines), 1), key=lambda line: bool(line[1])):
        comments, body = [], []
        for number, text in block:
            if text.startswith("$CATEGORY:"):
                category = text.removeprefix("$CATEGORY:")
            elif text.startswith("//"):
                comments.append(text)
            elif text:
                body.append((number, text))
        if not body:
            continue
        place = f"{name}, line {body[0][0]}"
        source = _ESCAPE.sub(lambda m: chr(_ASIDE + ord(m[1])), "\n".join(t for _, t in body))
        if "{" in source or "}" in source:
            yield Entry(place, partial(_line, source, "\n".join(comments), category))
        else:
            skip(f"{place} is left out, as it has no answers between braces.")


def _line(source: str, comments: str, category: str) -> Line:
    if not (question := _QUESTION.fullmatch(source)):
        raise InputError(
            "it needs one pair of braces around its answers. Put a backslash before any other "
            "brace, and a blank line between questions but none inside one"
        )
    before, inside, after = question.groups()
    usual = form[1] if (form := _FORM.match(before)) else ""

    def text(raw: str, default: str = usual) -> str:
        own = _FORM.match(raw)
        return text_in(
            own[1] if own else default, raw[own.end() if own else 0 :].translate(_RESTORED)
        )

    inside, _, explanation = inside.partition("####")
    answers, is_choice = _answers(inside.strip(), text)
    labels = [(kind, label.replace(r"\]", "]").strip()) for kind, label in _LABEL.findall(comments)]
    return {
        "id": dict(labels).get("id", ""),
        "stem": text(f"{before}_____{after}" if after.strip() else before),
        "topics": topics_of([label for kind, label in labels if kind == "tag"], category),
        **keyed(answers, is_choice, text(explanation)),
    }


def _answers(inside: str, text: Callable[..., str]) -> tuple[list[Answer], bool]:
    """The answers, and whether the student chooses among them."""
    first, if_wrong, if_right, *_ = [*inside.split("#"), "", ""]
    if truth := _TRUTH.get(first.strip()):
        other = "False" if truth == "True" else "True"
        return [Answer(truth, 100, text(if_right)), Answer(other, 0, text(if_wrong))], True
    is_numeric = inside.startswith("#")
    inside = inside.removeprefix("#").strip()
    is_choice = "~" in inside and not is_numeric
    if not is_choice and "->" in inside:
        raise InputError("matching questions are not read")
    if inside[:1] not in "=~":
        inside = f"={inside}"
    answers = []
    for sign, mark, raw, feedback in _ANSWER.findall(inside):
        if is_numeric and ".." in raw:
            raise InputError("its answer is a range of numbers. Give one number")
        shown = (
            text(raw) if is_choice else text(raw.partition(":")[0] if is_numeric else raw, "plain")
        )
        if not shown and not is_numeric:
            raise InputError("one of its answers is empty. Put a backslash before a = or ~ in one")
        answers.append(
            Answer(shown, mark_of(mark or ("100" if sign == "=" else "0")), text(feedback))
        )
    if is_numeric or is_choice:
        return answers, is_choice
    # Unescaped, "x=3" would be the two answers "x" and "3".
    if re.search(r"[^\s=]=|\b[a-z] = ", inside):
        raise InputError("a = in its answer could start another answer. Put a backslash before it")
    return answers, False
