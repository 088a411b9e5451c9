"""Training data for services that tune a hosted model."""

import json
from itertools import chain
from pathlib import Path

from misstep.core.errors import InputError
from misstep.core.storage import is_as_written
from misstep.formats.files import saving
from misstep.training.tasks import Lessons


def write_chats(train: Lessons, validation: Lessons, out: Path) -> list[Path]:
    """Write one conversation a line, in the `messages` form that such services take."""
    parts = {out / "train.jsonl": _chats(train), out / "validation.jsonl": _chats(validation)}
    for path, chats in parts.items():
        # A tuned model may depend on the earlier lessons.
        if is_as_written(path) and path.read_bytes() != chats:
            raise InputError(f"{path} exists already, with other lessons. Choose another --out.")
    for path, chats in parts.items():
        if chats:
            with saving(path) as draft:
                draft.write_bytes(chats)
    return [path for path, chats in parts.items() if chats]


def _chats(lessons: Lessons) -> bytes:
    lines = []
    for lesson in chain(*lessons):
        turns = [*lesson.request.turns, ("assistant", lesson.reply)]
        messages = [{"role": role, "content": text} for role, text in turns]
        lines.append(json.dumps({"messages": messages}, ensure_ascii=False) + "\n")
    return "".join(lines).encode()
