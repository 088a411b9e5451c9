"""Writing results, in a form that reads back as results or as a bank."""

import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from misstep.core.errors import InputError
from misstep.core.records import Result
from misstep.formats.files import StrPath, protect_inputs, saving
from misstep.formats.layouts import result_rows
from misstep.formats.lines import to_line
from misstep.formats.tables import TABLE_SUFFIXES, write_table

_SUFFIXES = (".jsonl", *TABLE_SUFFIXES)


def check_output(path: StrPath, *inputs: StrPath) -> None:
    """Refuse a path for results before any work is spent on them."""
    protect_inputs(path, *inputs)
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot write {path}: its name should end in {', '.join(_SUFFIXES)}.")
    if Path(path).is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    folder = next(parent for parent in Path(path).absolute().parents if parent.exists())
    try:
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {folder} is not a folder that you can write to."
        ) from error


def write_results(results: Iterable[Result], path: StrPath, *, calls: bool = False) -> None:
    """Write the whole file or nothing. With `calls`, JSON Lines keep prompts and replies."""
    check_output(path)
    path, results = Path(path), list(results)
    finished = [f"result {r.question.id} {r.question.stem}" for r in results if not r.error]
    if path.suffix.lower() != ".jsonl":
        write_table(result_rows(results), path, holds=finished)
        return
    with (
        saving(path, finished) as draft,
        draft.open("w", encoding="utf-8", errors="replace") as file,
    ):
        for result in results:
            file.write(json.dumps(to_line(result, calls=calls), ensure_ascii=False) + "\n")
