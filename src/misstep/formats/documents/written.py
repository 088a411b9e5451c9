"""One question of a worksheet: its stem, its options or parts, and its answer."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.core.records import MAX_TEXT, Question
from misstep.engine.keys import key_for
from misstep.formats import damage
from misstep.formats.choices import Choices
from misstep.formats.documents.lettered import Item, lettered
from misstep.formats.files import warn
from misstep.formats.lines import Entry, Line
from misstep.maths import Sameness, read_answer

# "The answer is 12" gives the key only as a question's last line. Before that, it is a clue.
_KEY = (
    r"the answer(?= is:? \S{1,20}(?: \w{1,6})?\.?\Z)"
    r"|(?:correct|right) (?:answer|option)|answer|ans\.?|correct"
)
_LABELS = (
    rf"(?P<key>{_KEY})|(?P<solution>solution)|(?P<explanation>explanation|working)"
    r"|(?P<topic>topic)|(?P<wrong>wrong)"
)
FIELD = re.compile(
    rf"^[ \t]*(?:{_LABELS})(?: ?[:=：]|(?<=the answer) is:?| [-–—] |\t| (?=[_.…]{{3}}))[ \t]*",
    re.I | re.M,
)
_INLINE_KEY = re.compile(
    rf"(?:(?<=[^A-Za-z\s,])[ \t]+|\t| {{2}})((?:{_KEY}) ?:.*)|[(\[]((?:{_KEY}) ?[:=].*)[)\]]$",
    re.I | re.M,
)
_BLANK = re.compile(r"[£$€]?\W{0,2}(?:[a-z] ?= ?)?(?:_{3}|\.{4}|…{2}).*|\?*")
_INSTRUCTION = re.compile(
    r"\s*(?:(?:for|in) (?:each|questions)[^,]*, )?(?:work out|calculate|find|solve|simplify|expand"
    r"|factori[sz]e|factor|evaluate|round|write|convert|estimate|express|add|subtract|multiply|divide"
    r"|increase|decrease|share|change|complete|order|put|list|give|make|compute|halve|double"
    r"|differentiate|integrate|rearrange|what|how|which)\b",
    re.I,
)
_CHOOSES = re.compile(r"\b(?:which|choose|select|circle|tick|pick)\b", re.I)
_LETTER = re.compile(r"(?:option )?\(?[a-h][.)]?", re.I)


class Written(NamedTuple):
    place: str
    number: str
    text: str
    listed: dict[str, str]
    """Its answers in the list at the end, by the letter of the part, if any."""


def has_words(text: str) -> bool:
    return bool(re.search(r"(?<![\\\dA-Za-z{])(?!sin|cos|tan|log|sqrt)[A-Za-z]{3}", text))


def is_instruction(text: str) -> bool:
    return bool(_INSTRUCTION.match(text))


def read_written(question: Written, skip: Callable[[str], object]) -> Iterator[Entry]:
    """One entry, or one for each part."""
    place = question.place
    try:
        for each in _parts(question) or [question]:
            yield Entry(place, partial(_line, each, skip))
    except InputError as error:
        yield Entry(place, partial(_refuse, error))


def _refuse(error: InputError) -> Line:
    raise error


def _parts(question: Written) -> list[Written]:
    """Small letters may mark options, or parts that are each a question."""
    if len(question.text) > 2 * MAX_TEXT:
        raise InputError(f"it is over the limit of {MAX_TEXT:,} characters")
    text = _INLINE_KEY.sub(lambda match: f"\n{match[1] or match[2]}", question.text)
    keys = [label for label in FIELD.finditer(text) if label["key"]]
    body, fields = (text, {}) if len(keys) > 1 else _fields(text)
    lead, items = lettered(body)
    if not items or items[0].letter == "A" or any(item.is_marked for item in items):
        return []
    answer = "\n".join(fields.get("key", [])) or question.listed.get("", "")
    answers = {item.letter: item.text for item in lettered(answer)[1]} | question.listed
    answers.pop("", None)
    if not answers and len(keys) < 2:
        if answer:
            return []
        are_tasks = all(is_instruction(item.text) or item.text.endswith("?") for item in items)
        if not are_tasks and (_CHOOSES.search(lead) or lead.endswith("?")):
            return []
        if not are_tasks and re.search(r"\d", lead) and not lead.endswith((":", "these", "of")):
            raise InputError(
                "its small letters could mark options or parts. Give options capital letters, "
                "or end the words before the parts with a colon"
            )
        warn(f"{question.place}: its {len(items)} lettered items are read as a question each.")
    shared = "".join(f"\nTopic: {topic}" for topic in fields.get("topic", []))
    return [
        Written(
            question.place,
            question.number and question.number + letter,
            f"{lead}\n{part}{shared}".strip(),
            {"": answers[letter]} if letter in answers else {},
        )
        for letter, part, _ in items
    ]


def _fields(text: str) -> tuple[str, dict[str, list[str]]]:
    """What comes before the first label, such as "Answer:", and the text after each label."""
    labels = list(FIELD.finditer(text))
    fields: dict[str, list[str]] = {}
    for label, end in zip(labels, [*(other.start() for other in labels[1:]), None], strict=False):
        value = text[label.end() : end].strip()
        if not _BLANK.fullmatch(value):
            fields.setdefault(label.lastgroup or "", []).append(value)
    return text[: labels[0].start() if labels else None].strip(), fields


def _line(question: Written, skip: Callable[[str], object]) -> Line:
    listed = question.listed.get("", "")
    if lost := re.search("\0(.+?)\0", question.text + listed):
        raise InputError(lost[1])
    if cause := damage.garbled(question.text + listed):
        raise InputError(cause)
    if set(question.listed) - {""}:
        raise InputError("the list of answers gives it parts, which it does not have")
    text = _INLINE_KEY.sub(lambda match: f"\n{match[1] or match[2]}", question.text)
    body, fields = _fields(
        text
        + (listed and f"\nAnswer: {FIELD.sub('', listed, 1) if FIELD.match(listed) else listed}")
    )

    def first_line(value: str) -> str:
        kept, _, rest = value.partition("\n")
        if rest:
            skip(f"{question.place}: {rest[:60]!r}, which follows {kept[:20]!r}, is left out.")
        return kept.strip()

    solutions = fields.get("solution", [])
    if (
        "key" not in fields
        and len(solutions) == 1
        and not re.search(r"=.*=|\n|(?:\w+ ){5}", solutions[0])
    ):
        fields["key"], solutions = solutions, []
    stem, items = lettered(body)
    if items:
        items[-1] = items[-1]._replace(text=first_line(items[-1].text))
    answers = list(dict.fromkeys(map(first_line, fields.get("key", []))))
    if len(answers) > 1:
        raise InputError(f"it has two answers, {answers[0][:30]!r} and {answers[1][:30]!r}")
    # A full stop ends the sentence, but three of them are part of 0.333...
    answer = re.sub(r"(?<=[\d)A-Z])\.$", "", "".join(answers))
    line: Line = {
        "id": question.number,
        "stem": "\n".join(part.strip() for part in stem.split("\n")),
        "key": answer,
        "explanation": "\n".join(fields.get("explanation", []) + solutions),
        "topics": list(map(first_line, fields.get("topic", []))),
        "distractors": fields.get("wrong", []),
    }
    if items:
        return line | {"choices": _choices(question.place, stem, items, answer)}
    if not answer and re.fullmatch(r".*\d.*\?\n[-−£$€]?[\d.,/]+%?", stem):
        raise InputError("its second line could be its answer. If it is, put 'Answer:' before it")
    if re.search(r"(?:^|\s)\(?ii\)", stem):
        warn(f"{question.place}: its items i) and ii) are read as one question.")
    if re.search(r"^\s*\(?[B-E][.)]\s", stem, re.M):
        raise InputError("its options' letters do not run A, B, C in one style")
    return line


def _choices(place: str, stem: str, items: list[Item], answer: str) -> Choices:
    if any(re.search(r"^\s*\(?[A-Ha-h][.)]\s", item.text, re.M) for item in items):
        raise InputError("its options' letters do not run A, B, C in one style")
    marked = [item.letter.upper() for item in items if item.is_marked]
    if _LETTER.fullmatch(answer) and answer not in [item.text for item in items]:
        answer = answer.rstrip(".)")[-1].upper()
    choices = Choices(
        [{"text": item.text} for item in items], answer or "".join(marked), "its answer"
    )
    if len(marked) > 1 or (marked and ord(marked[0]) - ord("A") not in choices.readings.values()):
        raise InputError("more than one of its options is given as the right one")
    if not choices.answer and (letter := _worked_out(stem, items)):
        warn(f"{place}: no answer is given, and it works out as option {letter}.")
        return Choices(choices.options, letter, "its answer")
    if not choices.answer:
        if _CHOOSES.search(stem):
            raise InputError(
                "it needs its options, and none is marked. Add a line such as 'Answer: B'"
            )
        warn(f"{place}: no answer names one of its options, so they are left out.")
    return choices


def _worked_out(stem: str, items: list[Item]) -> str:
    """The letter of the one option that is the engine's answer, if it is sure of one."""
    try:
        key = read_answer(key_for(Question(stem=stem)), stem)
    except (InputError, ValueError):
        return ""
    same = Sameness(stem)
    right = [item.letter.upper() for item in items if same(key, read_answer(item.text, stem))]
    return right[0] if len(right) == 1 else ""
