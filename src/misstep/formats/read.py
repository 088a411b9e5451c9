"""Reading questions and results from a file of any form."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from misstep.core.errors import InputError
from misstep.core.records import MCQ, Bank, Question, Result
from misstep.formats import work
from misstep.formats.choices import Choices, Custom
from misstep.formats.columns import AmbiguousHeader
from misstep.formats.decimal_commas import DecimalMark
from misstep.formats.documents import document_entries
from misstep.formats.files import StrPath, hearing, refuse_size, warn
from misstep.formats.json_entries import json_entries
from misstep.formats.lines import Entry, Line, from_line, is_from_a_run, texts_of
from misstep.formats.rich_text import from_html
from misstep.formats.shares import mostly_percentages, settle_shares
from misstep.formats.sheets import sheet_entries

Held = TypeVar("Held", MCQ, Result)

NUMBER_BANK = Path(__file__).with_name("number_bank.jsonl")
"""The bundled bank of model-written Number questions."""

_CAUSES_SHOWN = 20


def read_bank(path: StrPath) -> Bank:
    """The questions of a file, with unique ids. What is left out is named in `problems`."""
    return _bank(path, needs_keys=True)


def read_questions(path: StrPath) -> Bank:
    """As `read_bank`, for questions to be run, whose keys may be left for the engine to find."""
    return _bank(path, needs_keys=False)


def _bank(path: StrPath, needs_keys: bool) -> Bank:
    results, problems, skipped = _read(Path(path), needs_keys)
    return Bank(map(_mcq, results), str(path), problems + skipped)


def read_results(
    path: StrPath, report: Callable[[str], object] | None = None, *, lettered: bool = False
) -> list[Result]:
    """The results of a file. A bad row is an error, unless `report` takes its description.

    With `lettered`, each distractor from a list of options has its `letter`.
    """
    results, problems, skipped = _read(Path(path), needs_keys=False, lettered=lettered)
    for problem in problems:
        if report is None:
            raise InputError(problem)
        report(problem)
    for notice in skipped:
        warn(notice)
    return results


class Upload(NamedTuple):
    """How an uploaded file, or pasted text, was read."""

    results: list[Result]
    problems: list[str]
    """Each question that could not be read, with its place."""
    notices: list[str]
    """What else was passed over, or read in a way that its author should check."""


def read_upload(data: bytes, name: str) -> Upload:
    """Read a file's bytes. `name` gives its form, by its suffix, and stands in every message."""
    name = re.sub(r"[^\w .()+,-]", "_", re.split(r"[/\\]", name)[-1])[-60:].lstrip(". ") or "upload"
    refuse_size(Path(name), len(data))
    heard: list[str] = []
    # In a folder of its own, so that no file of the server's is found beside it.
    with TemporaryDirectory() as folder, hearing(heard.append):

        def named(message: str) -> str:
            return message.replace(folder + os.sep, "")

        (path := Path(folder, name)).write_bytes(data)
        try:
            results, problems, skipped = _read(path, needs_keys=False)
        except InputError as error:
            raise InputError(named(str(error))) from None
    return Upload(results, list(map(named, problems)), list(map(named, skipped + heard)))


def read_pasted(text: str) -> Upload:
    """Read a worksheet, cells copied from a sheet, GIFT or Moodle XML, as pasted."""
    suffix = ".xml" if text.lstrip().startswith(("<?xml", "<quiz")) else ".txt"
    return read_upload(text.encode(errors="replace"), f"pasted{suffix}")


def as_bank(questions: StrPath | Bank | Iterable[MCQ | Question]) -> Bank:
    """A bank, with unique ids, from whatever a caller has. A bad row of a file is warned of."""
    return _gathered(questions, read_bank)


def as_questions(questions: StrPath | Bank | Iterable[MCQ | Question]) -> Bank:
    """As `as_bank`, for questions to be run: a file need not give their keys."""
    return _gathered(questions, read_questions)


def _gathered(
    questions: StrPath | Bank | Iterable[MCQ | Question], read: Callable[[StrPath], Bank]
) -> Bank:
    if isinstance(questions, Bank):
        return questions
    if isinstance(questions, str | PathLike):
        bank = read(questions)
        for problem in bank.problems:
            warn(problem)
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
    question = result.question
    if reading := {
        name: getattr(result, name) for name in ("task", "calculation") if getattr(result, name)
    }:
        question = question.model_copy(update=reading)
    return MCQ(question=question, distractors=tuple(distractors))


class _Rows:
    """A file's lines. Each step drops those that it finds bad, and records why."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = dict(enumerate(entries, 1))
        self.lines: dict[int, Line] = {position: {} for position in self.entries}
        self.problems: dict[int, str] = {}

    def apply(self, step: Callable[[Line, Entry], object]) -> None:
        for position, line in list(self.lines.items()):
            try:
                step(line, self.entries[position])
            except AmbiguousHeader:
                raise
            except InputError as error:
                self.problems[position] = f"{self.entries[position].place}: {error}."
                del self.lines[position]


def _read(
    path: Path, needs_keys: bool, lettered: bool = False
) -> tuple[list[Result], list[str], list[str]]:
    """The results, the bad rows, and what else was passed over."""
    if path.suffix.lower() == work.SUFFIX:
        return _saved(path, needs_keys)
    skipped: list[str] = []
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json")
    document = document_entries(path, skipped.append)
    rows = _Rows(
        json_entries(path)
        if is_json
        else document or sheet_entries(path, needs_keys, skipped.append)
    )
    lines = rows.lines.values()
    rows.apply(lambda line, entry: line.update(entry.read()))

    # What an answer, a comma or a share means in one row is settled by the rest of the file.
    custom = Custom(
        (line["choices"] for line in lines if isinstance(line.get("choices"), Choices)), lettered
    )
    rows.apply(lambda line, _: _settle_key(line, custom))
    if not any(map(is_from_a_run, lines)):
        if not document:
            rows.apply(lambda line, entry: _rewrite(line, entry, from_html))
        mark = DecimalMark(lines)
        rows.apply(lambda line, entry: _settle_commas(line, entry, mark))
        if mark.is_comma:
            warn(f"{path} has decimal commas, which are read as points: 2,5 as 2.5.")
    percentages = mostly_percentages(lines)
    rows.apply(lambda line, _: settle_shares(line, percentages))
    rows.apply(lambda line, _: line.update(result=_result(line, needs_keys)))

    problems = [rows.problems[position] for position in sorted(rows.problems)]
    if not lines:
        causes = (problems + skipped)[:_CAUSES_SHOWN]
        raise InputError(" ".join([f"{path} holds no usable question.", *causes]))
    return _with_ids([(at, line["result"]) for at, line in rows.lines.items()]), problems, skipped


def _saved(path: Path, needs_keys: bool) -> tuple[list[Result], list[str], list[str]]:
    """The app's texts are already as their author meant them."""
    results = work.Work(path).refresh().results()
    usable = [r for r in results if r.question.key.strip() or not needs_keys]
    if not usable:
        raise InputError(f"{path} holds no usable question.")
    keyless = [r.question.id for r in results if needs_keys and not r.question.key.strip()]
    return usable, [f"{path}, question {name}: there is no key." for name in keyless], []


def _settle_key(line: Line, custom: Custom) -> None:
    if isinstance(line.get("choices"), Choices):
        line.update(custom.settle(line.pop("choices")))


def _settle_commas(line: Line, entry: Entry, mark: DecimalMark) -> None:
    if change := mark.rewriter(line):
        _rewrite(line, entry, change)


def _rewrite(line: Line, entry: Entry, change: Callable[[str], str]) -> None:
    for holder, name in texts_of(line):
        try:
            holder[name] = change(holder[name])
        except InputError as error:
            where = entry.cell_of(holder[name]) or (
                "an option" if name == "text" else f"the {name}"
            )
            raise InputError(f"in {where}, {error}") from error


def _result(line: Line, needs_keys: bool) -> Result:
    result = from_line(line)
    if needs_keys and not result.question.key.strip():
        raise InputError("there is no key" if line.get("key") is None else "the key is empty")
    return result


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
