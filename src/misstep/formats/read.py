"""Reading questions and results from a file of any form."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TypeVar

from misstep.core.errors import InputError
from misstep.core.records import MCQ, Bank, Question, Result
from misstep.formats.columns import AmbiguousHeader
from misstep.formats.files import StrPath, read_lines
from misstep.formats.lines import Line, from_line, parse_json
from misstep.formats.shares import mostly_percentages, settle_shares
from misstep.formats.sheets import Entry, sheet_entries

Held = TypeVar("Held", MCQ, Result)

NUMBER_BANK = Path(__file__).with_name("number_bank.jsonl")
"""The bundled bank of model-written Number questions."""

# What JSON makes of \frac, \times, \text and \begin typed with one backslash.
_SWALLOWED = re.compile(r"\frac|\times|\text\{|\x08egin")


def read_bank(path: StrPath) -> Bank:
    """The questions of a file, with unique ids. Bad rows are left out and named in `problems`."""
    results, problems = _read(Path(path))
    return Bank(map(_mcq, results), str(path), problems)


def read_results(path: StrPath, report: Callable[[str], object] | None = None) -> list[Result]:
    """The results of a file. A bad row is an error, unless `report` takes its description."""
    results, problems = _read(Path(path))
    for problem in problems:
        if report is None:
            raise InputError(problem)
        report(problem)
    return results


def as_bank(questions: StrPath | Bank | Iterable[MCQ | Question]) -> Bank:
    """A bank, with unique ids, from whatever a caller has. A bad row of a file is warned of."""
    if isinstance(questions, Bank):
        return questions
    if isinstance(questions, str | PathLike):
        bank = read_bank(questions)
        for problem in bank.problems:
            logging.getLogger("misstep").warning(problem)
        return bank
    mcqs = [MCQ(question=item) if isinstance(item, Question) else item for item in questions]
    if strays := [item for item in mcqs if not isinstance(item, MCQ)]:
        raise InputError(f"A bank holds Question or MCQ records, not {type(strays[0]).__name__}.")
    return Bank(_with_ids(list(enumerate(mcqs, 1))))


def _mcq(result: Result) -> MCQ:
    distractors = (
        distractor if distractor.source else distractor.model_copy(update={"source": "teacher"})
        for distractor in result.distractors
        if distractor.text.strip()
    )
    return MCQ(question=result.question, distractors=tuple(distractors))


def _read(path: Path) -> tuple[list[Result], list[str]]:
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json")
    entries = _json_entries(path) if is_json else sheet_entries(path)
    problems: dict[int, str] = {}

    @contextmanager
    def reporting(position: int, place: str) -> Iterator[None]:
        try:
            yield
        except AmbiguousHeader:
            raise
        except InputError as error:
            problems[position] = f"{place}: {error}."

    lines, results = [], []
    for position, (place, read) in enumerate(entries, 1):
        with reporting(position, place):
            lines.append((position, place, read()))
    percentages = mostly_percentages(line for _, _, line in lines)
    for position, place, line in lines:
        with reporting(position, place):
            settle_shares(line, percentages)
            results.append((position, from_line(line)))
    described = [problems[position] for position in sorted(problems)]
    if not results:
        raise InputError(" ".join([f"{path} holds no usable question.", *described[:3]]))
    return _with_ids(results), described


def _json_entries(path: Path) -> Iterator[Entry]:
    texts = read_lines(path)
    if re.match(r"\[\s*\{|[\[{]$", texts[0].strip()):
        raise InputError(f"{path} is one JSON document. Write one question's object on each line.")
    for number, text in enumerate(texts, 1):
        if text.strip():
            yield f"{path}, line {number}", partial(_json_line, text)


def _json_line(text: str) -> Line:
    line = parse_json(text)
    if not isinstance(line, dict):
        raise InputError('each line should be one object, such as {"stem": "2 + 3", "key": "5"}')
    line = {"stem": line.get("question"), "key": line.get("answer")} | line
    if _SWALLOWED.search(f"{line['stem']} {line['key']}"):
        raise InputError("a LaTeX command has lost its backslash. Write each backslash twice")
    return line


def _with_ids(records: Sequence[tuple[int, Held]]) -> list[Held]:
    """A missing id becomes the question's position, and a repeat of `7` becomes `7-2`."""
    given = {record.question.id for _, record in records}
    used: set[str] = set()
    suffixes: dict[str, Iterator[int]] = {}
    named = []
    for position, record in records:
        own = record.question.id
        name = base = own or str(position)
        while name in used or (name != own and name in given):
            name = f"{base}-{next(suffixes.setdefault(base, count(2)))}"
        used.add(name)
        if name != own:
            question = record.question.model_copy(update={"id": name})
            record = record.model_copy(update={"question": question})
        named.append(record)
    return named
