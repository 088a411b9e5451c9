"""Papers as she handed them out, and her class's answers to them."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from misstep.choosing.class_report import ClassDiagnosis
from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.formats.answer_letters import Paper, exported_paper
from misstep.formats.files import hearing
from misstep.formats.lines import Line, from_line, to_line
from misstep.formats.work import Entry, Work
from misstep.formats.xlsx_writer import workbook_bytes
from misstep.graphs.diagnosing import diagnose_class

_BLANK_ROWS = 60
_ABOUT_THE_SEED = re.compile(r"Give the (?:questions with|seed)[^.]*\(--seed\)")


def keep_paper(work: Work, results: list[Result], versions: int) -> Entry:
    """Whatever she edits later, a letter on this paper will mean what it meant when printed."""
    orders = exported_paper(results, 0, versions)
    printed = {name for name, _ in orders[0]}
    if not printed:
        raise InputError("No question is ready to print.")
    lines = [
        to_line(Result(question=r.question, distractors=r.distractors))
        for r in results
        if r.question.id in printed
    ]
    with work.current():
        last = work.papers[-1:]
        if not (last and last[0]["lines"] == lines and len(last[0]["versions"]) >= versions):
            at = datetime.now(UTC).isoformat(timespec="seconds")
            work.append({"kind": "paper", "at": at, "lines": lines, "versions": orders})
        return work.papers[-1]


def pages_of(paper: Entry, versions: int | None = None) -> list[list[Line]]:
    """Each version's lines, each with `order`: its options' texts from A on."""
    lines = {line["id"]: line for line in paper["lines"]}
    return [
        [lines[name] | {"order": texts} for name, texts in printed]
        for printed in paper["versions"][:versions]
    ]


def blank_sheet(paper: Entry) -> bytes:
    """Its cells are formatted as text, so that a typed 3/4 does not become a date."""
    header = ["Student", *["Version"] * (len(paper["versions"]) > 1)]
    header += [f"Q{number}" for number in range(1, len(paper["lines"]) + 1)]
    return workbook_bytes([header, *[[""] * len(header)] * _BLANK_ROWS])


def class_results(
    results: list[Result], paper: Entry | None, version: int | None, sheet: bytes, name: str
) -> ClassDiagnosis:
    """Nothing about a student is kept."""
    heard: list[str] = []
    with TemporaryDirectory() as folder, hearing(heard.append):
        path = Path(folder, re.sub(r"[^\w .()+,-]", "_", name)[-60:].lstrip(". ") or "answers")

        def reworded(message: str) -> str:
            message = message.replace(folder + os.sep, "")
            return _ABOUT_THE_SEED.sub("Choose the paper that they had", message)

        path.write_bytes(sheet)
        try:
            if paper:
                printed, orders = _renumbered(paper)
                found = diagnose_class(printed, path, paper=orders, version=version)
            else:
                found = diagnose_class(results, path)
        except InputError as error:
            raise InputError(reworded(str(error))) from None
    return found.model_copy(update={"notes": tuple(map(reworded, (*heard, *found.notes)))})


def _renumbered(paper: Entry) -> tuple[list[Result], Paper]:
    """Each question is called by its number in the first version, which she has in her hand."""
    numbers = {line["id"]: str(number) for number, line in enumerate(paper["lines"], 1)}
    return (
        [from_line(line | {"id": numbers[line["id"]]}) for line in paper["lines"]],
        [[(numbers[name], texts) for name, texts in printed] for printed in paper["versions"]],
    )
