"""A fine-tune's output folder: its record, its checkpoints while it runs, then its adapter."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from typing import Any

from misstep.core.errors import FatalError, InputError
from misstep.core.secrets import first_line
from misstep.formats import read_text
from misstep.formats.files import saving
from misstep.plugins.checkpoint import SPACED

RECORD = "misstep.json"
CHECKPOINTS = "checkpoints"
ARTIFACT = "adapter"
"""Where the finished folder goes among its run's artifacts."""
_SAVERS = {"_save_checkpoint", "save_pretrained"}


def unfinished_run(out: Path, job: dict[str, Any]) -> str | None:
    """The id of the run that `job` resumes in `out`, if any. Other work there is never replaced."""
    if not (out / RECORD).exists():
        if out.is_file() or any(out.glob("[!.]*")):
            raise InputError(f"{out} is not an empty folder. Choose another --out.")
        return None
    if not (out / CHECKPOINTS).exists() and (out / "adapter_config.json").exists():
        raise InputError(f"{out} holds a finished adapter. Choose another --out, or delete it.")
    if not any(out.glob(f"{CHECKPOINTS}/*")):
        return None
    try:
        record = dict(json.loads(read_text(out / RECORD)))
    except (ValueError, TypeError) as error:
        raise InputError(f"{out / RECORD} is damaged. Choose another --out.") from error
    if changed := [
        f"{name} was {record.get(name)}" for name in job if record.get(name) != job[name]
    ]:
        raise InputError(
            f"{out} holds an unfinished job with other settings ({'; '.join(changed)}). "
            "Repeat them to resume it, or choose another --out."
        )
    return str(record["run_id"])


def began_spaced(out: Path) -> bool:
    """Whether the unfinished job in `out` puts a space before its replies."""
    return bool(json.loads(read_text(out / RECORD)).get(SPACED))


def write_record(out: Path, job: dict[str, Any], run_id: str, spaced: bool) -> None:
    record = {"run_id": run_id, **job, SPACED: spaced}
    with saving(out / RECORD) as draft:
        draft.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


@contextmanager
def saving_in(out: Path) -> Iterator[None]:
    """Turn a failure to save a checkpoint or the adapter into an error that says how to go on."""
    try:
        yield
    except Exception as error:
        # Told by where it was raised: on a full disk, torch raises a RuntimeError that names no
        # cause, and tokenizers a bare Exception.
        if _SAVERS.isdisjoint(frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__)):
            raise
        raise FatalError(
            f"Cannot write to {out}. If its disk is full, make room, then repeat the command to "
            f"resume from the last whole checkpoint. The cause: {first_line(error)}."
        ) from error
