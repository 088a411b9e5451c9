"""Results as the questions of a quiz: checked once more, and shuffled by seed."""

import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from string import ascii_uppercase
from typing import NamedTuple

from misstep.core.records import Distractor, Question, Result
from misstep.formats.cells import Rows
from misstep.maths import is_picture, judge, option_key

_GENERATED = ("llm", "mistake", "analogy", "near-miss")
_GOES_LAST = re.compile(r"\b(?:all|none|neither|both) of (?:the above|these)\b", re.I)


class Option(NamedTuple):
    text: str
    feedback: str
    misconception: str = ""
    is_key: bool = False

    @property
    def comment(self) -> str:
        """What the student who chose it is told. A misconception stands in for feedback."""
        return self.feedback or (self.misconception and f"Likely mistake: {self.misconception}")


class Item(NamedTuple):
    question: Question
    options: list[Option]

    @property
    def name(self) -> str:
        """For the list in a question bank, where maths is not rendered."""
        return " ".join(" ".join([self.question.id, *self.question.topics[-1:]]).split())[:200]


def quiz_items(results: Iterable[Result], seed: int, report: Callable[[str], object]) -> list[Item]:
    """`report` hears of each question or option that is left out, or that needs a look."""
    items = []
    for result in results:
        question = result.question
        options = [Option(d.text, d.feedback, d.misconception) for d in _usable(result, report)]
        if not options:
            cause = result.error or " ".join(result.notes) or "it has no distractors"
            report(f"Question {question.id} is left out: {cause}")
            continue
        for doubt in result.doubts:
            report(f"Question {question.id}: {doubt}")
        options.append(Option(question.key, question.explanation, is_key=True))
        items.append(Item(question, _shuffled(options, f"{seed} {question.id} {question.stem}")))
    return items


def _usable(result: Result, report: Callable[[str], object]) -> Iterator[Distractor]:
    """A file may have been edited since `check` saw it."""
    question = result.question
    seen = {option_key(question.key): "the key"}
    for distractor in result.distractors:
        text = distractor.text
        if not text.strip():
            continue
        if not is_picture(text):
            if twin := seen.get(option_key(text)):
                report(f"Question {question.id}: {text} is left out, as it repeats {twin}.")
                continue
            seen[option_key(text)] = "another option"
            if why := judge(question.stem, question.key).why_right(text):
                # A person's choice outranks the judge; a graph's does not.
                kept = not distractor.source.startswith(_GENERATED)
                fate = "may be" if kept else "is left out, as it is"
                report(f"Question {question.id}: {text} {fate} a right answer ({why}).")
                if not kept:
                    continue
        yield distractor


def _shuffled(options: list[Option], seed: str) -> list[Option]:
    """Ordered by a hash, so that no question's order depends on the rest of the file."""
    return sorted(
        options,
        key=lambda o: (
            bool(_GOES_LAST.search(o.text)),
            sha256(f"{seed} {o.text}".encode()).digest(),
        ),
    )


def quiz_rows(items: list[Item]) -> Rows:
    """One question a row, with lettered options and the key's letter."""
    letters = ascii_uppercase[: max(len(item.options) for item in items)]
    depth = max(len(item.question.topics) for item in items)

    def padded(cells: Iterable[str], width: int = len(letters)) -> list[str]:
        return [*cells, *[""] * width][:width]

    header = [
        *["id", "question", *(f"option_{letter}" for letter in letters), "answer", "explanation"],
        *(f"{name}_{letter}" for name in ("feedback", "misconception") for letter in letters),
        *(f"topic{level + 1}" if level else "topic" for level in range(depth)),
    ]
    return [header] + [
        [
            *[question.id, question.stem, *padded(o.text for o in options)],
            letters[[o.is_key for o in options].index(True)],
            question.explanation,
            *padded("" if o.is_key else o.feedback for o in options),
            *padded(o.misconception for o in options),
            *padded(question.topics, depth),
        ]
        for question, options in items
    ]
