"""The sheet for the paper's human evaluation (its Section 3.6): blind, balanced and shuffled."""

import random
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from misstep.core.errors import InputError
from misstep.core.records import Distractor, Question, Result
from misstep.formats import write_table
from misstep.formats.files import read_text, saving
from misstep.maths import is_picture, option_key, plain

ASPECTS = ("validity", "plausibility")
AUTHORS = ("generated", "teacher")

INSTRUCTIONS = """\
How to rate

Each row of the sheet holds a maths question, its correct answer, and one distractor: a wrong
option for a multiple-choice test. Give each distractor two whole numbers from 1 to 5.

validity
    Does the distractor belong to this question, and could some incorrect reasoning lead to it?
    1: it has nothing to do with the question.
    5: it is clearly relevant, and you can see the steps that lead to it.

plausibility
    How likely is a middle school student to choose it?
    1: no student would.
    5: it would very likely catch a student who has not mastered the skill.

If a distractor is in fact a correct answer, give it 1 and 1.

Work alone and rate every row. You may sort the rows, but leave the item column as it is.
Save your copy under a name of its own, as .xlsx or CSV.
"""


class Item(NamedTuple):
    question: Question
    text: str
    author: str


def draw_items(results: Iterable[Result], questions: int = 20, seed: int = 0) -> list[Item]:
    """Sample questions, each with as many generated distractors as teacher's, in random order.

    An option that both wrote tells them no further apart, so it is left out. As in the paper,
    questions that still have two of each are used first.
    """
    rng = random.Random(seed)
    groups = [group for result in results if (group := _balanced(result, rng))]
    if not groups:
        raise InputError(
            "No question has both a generated distractor and a different one by a teacher. "
            "Run a graph on a file that has the teacher's distractors."
        )
    rng.shuffle(groups)
    groups.sort(key=lambda group: len(group) < 4)
    return [item for group in groups[:questions] for item in group]


def write_sheet(
    items: Sequence[Item], out: Path, suffix: str = ".xlsx", run_id: str = ""
) -> tuple[Path, Path]:
    """Write the folder to hand to raters and, beside it, the answer key. Returns both."""
    handout, key = out / "for-raters", out / "key.csv"
    # The digest keeps one sheet's ratings from being read with another sheet's key.
    digest = sha256(repr(items).encode()).hexdigest()[:4]
    sheet = handout / f"sheet{suffix}"
    # Raters may be at work on another sheet, whose key must stay where it is.
    if key.exists() and not (sheet.exists() and f"item-{digest}-" in read_text(key)):
        raise InputError(f"{out} already holds another sheet's key. Choose another --out.")
    named = {f"item-{digest}-{number:03}": item for number, item in enumerate(items, 1)}
    # One notation for all: a teacher's LaTeX beside a model's plain text would give the game away.
    rows = [
        [name, plain(item.question.stem), plain(item.question.key), plain(item.text), "", ""]
        for name, item in named.items()
    ]
    header = ["item", "question", "answer", "distractor", *ASPECTS]
    write_table([header, *rows], sheet)
    with saving(handout / "instructions.txt") as draft:
        draft.write_text(INSTRUCTIONS, encoding="utf-8")
    authors = [
        [name, item.author, item.question.id, item.text, run_id] for name, item in named.items()
    ]
    write_table([["item", "author", "question_id", "distractor", "run"], *authors], key)
    return handout, key


def _balanced(result: Result, rng: random.Random) -> list[Item]:
    generated, teachers = _by_option(result.distractors), _by_option(result.reference)
    sides = [
        [text for option, text in own.items() if option not in other]
        for own, other in ((generated, teachers), (teachers, generated))
    ]
    count = min(3, *map(len, sides))
    items = [
        Item(result.question, text, author)
        for author, side in zip(AUTHORS, sides, strict=True)
        for text in rng.sample(side, count)
    ]
    rng.shuffle(items)
    return items


def _by_option(distractors: Iterable[Distractor]) -> dict[str, str]:
    return {option_key(each.text): each.text for each in distractors if not is_picture(each.text)}
