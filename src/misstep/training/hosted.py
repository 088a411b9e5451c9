"""Training data for services that tune a hosted model."""

import json
from itertools import chain
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats.files import saving
from misstep.training.tasks import Lessons


def write_chats(train: Lessons, validation: Lessons, out: Path) -> list[Path]:
    """Write one conversation a line, in the `messages` form that such services take."""
    parts = {out / "train.jsonl": train, out / "validation.jsonl": validation}
    for path in parts:
        if path.exists():
            raise InputError(f"{path} exists already. Move it, or choose another --out.")
    for path, lessons in parts.items():
        if not lessons:
            continue
        with saving(path) as draft, draft.open("w", encoding="utf-8") as file:
            for lesson in chain(*lessons):
                turns = [*lesson.request.turns, ("assistant", lesson.reply)]
                messages = [{"role": role, "content": text} for role, text in turns]
                print(json.dumps({"messages": messages}, ensure_ascii=False), file=file)
    return [path for path, lessons in parts.items() if lessons]
