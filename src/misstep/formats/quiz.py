"""Results as the questions of a quiz: checked once more, and shuffled by seed."""

from collections.abc import Callable, Iterable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

from misstep.core.records import Distractor, Question, Result
from misstep.engine import judge_of
from misstep.formats.cells import Rows
from misstep.formats.lines import GENERATED
from misstep.formats.option_order import Option, as_written, pointers, shuffled
from misstep.maths import is_picture, option_key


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
        if cause := result.error or ("" if question.key.strip() else "it has no key"):
            report(f"Question {question.id} is left out: {cause}")
            continue
        if not (options := _ordered(question, list(_usable(result, report)), seed, report)):
            continue
        if len(options) < 2:
            cause = " ".join(result.notes) or "it has no distractors"
            report(f"Question {question.id} is left out: {cause}")
            continue
        for doubt in result.doubts:
            report(f"Question {question.id}: {doubt}")
        items.append(Item(question, options))
    return items


def _ordered(
    question: Question, distractors: list[Distractor], seed: int, report: Callable[[str], object]
) -> list[Option]:
    """Nothing, if the key names options that the question no longer has."""
    key = Option(question.key, question.explanation, is_key=True)
    options = [Option(d.text, d.feedback, d.misconception, letter=d.letter) for d in distractors]
    options.append(key)
    if naming := pointers(options, question.stem):
        # A graph's options are wrong ones, so they cannot be those that the key calls right.
        is_rewritten = key in naming and any(d.source.startswith(GENERATED) for d in distractors)
        if not is_rewritten and (order := as_written(options, naming)):
            return order
        cause = "names options by letters that cannot be matched to them. Write them out in full."
        if key in naming:
            report(f"Question {question.id} is left out: its key, {key.text}, {cause}")
            return []
        for option in naming:
            report(f"Question {question.id}: {option.text} is left out, as it {cause}")
            options.remove(option)
    return shuffled(options, order_seed(question, seed))


def order_seed(question: Question, seed: int) -> str:
    return f"{seed} {question.id} {question.stem}"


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
            if why := judge_of(question).why_right(text):
                # A person's choice outranks the judge; a graph's does not.
                kept = not distractor.source.startswith(GENERATED)
                fate = "may be" if kept else "is left out, as it is"
                report(f"Question {question.id}: {text} {fate} a right answer ({why}).")
                if not kept:
                    continue
        yield distractor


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
