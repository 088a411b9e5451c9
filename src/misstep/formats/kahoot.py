"""Kahoot's spreadsheet: four answers of plain text, under a header in row 8."""

from collections.abc import Callable

from misstep.core.errors import InputError
from misstep.formats.option_order import for_any_order
from misstep.formats.plain_maths import plain_maths
from misstep.formats.quiz import Item

MAX_QUESTION, MAX_ANSWER, MAX_ANSWERS = 120, 75, 4
SECONDS = 60

_HEADER = [
    "",
    f"Question - max {MAX_QUESTION} characters",
    *(f"Answer {n + 1} - max {MAX_ANSWER} characters" for n in range(MAX_ANSWERS)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]
HEAD = [*[[""] * len(_HEADER)] * 7, _HEADER]


def kahoot_rows(
    items: list[Item], report: Callable[[str], object]
) -> list[tuple[Item, list[str | int]]]:
    """The items that fit, each with its row. Nothing is cut short: `report` hears of the rest."""
    rows: list[tuple[Item, list[str | int]]] = []
    for item in items:
        try:
            rows.append((item, [len(rows) + 1, *_cells(item, report)]))
        except InputError as error:
            report(f"Question {item.question.id} is left out: {error}.")
    return rows


def _cells(item: Item, report: Callable[[str], object]) -> list[str | int]:
    stem = _fitted(item.question.stem, MAX_QUESTION, "it")
    # Kahoot's answers have no letters, and a game may shuffle them.
    options = for_any_order(item.options, item.question.stem)
    answers = {_fitted(option.text, MAX_ANSWER, "an option"): option.is_key for option in options}
    if len(answers) < len(options):
        raise InputError("two of its options read the same in plain text")
    if len(answers) > MAX_ANSWERS and options != item.options:
        raise InputError(f"its options name each other, and Kahoot takes only {MAX_ANSWERS}")
    while len(answers) > MAX_ANSWERS:
        spare = [text for text, is_key in answers.items() if not is_key][-1]
        del answers[spare]
        report(
            f"Question {item.question.id}: {spare} is left out, as Kahoot takes only {MAX_ANSWERS}."
        )
    blanks = [""] * (MAX_ANSWERS - len(answers))
    return [stem, *answers, *blanks, SECONDS, list(answers.values()).index(True) + 1]


def _fitted(text: str, limit: int, what: str) -> str:
    line = plain_maths(text)
    if len(line) > limit:
        raise InputError(f"{what} has {len(line)} characters, and Kahoot takes {limit}")
    return line
