"""Gather what a prompt needs from the bank: examples and known errors."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Literal

from langchain_core.runnables import ensure_config

from misstep.core.errors import InputError, unknown
from misstep.core.preparing import with_prepare
from misstep.core.progress import Progress
from misstep.core.prompts import Show
from misstep.core.records import Bank, Question
from misstep.core.state import Node, State, Update
from misstep.formats import as_bank, read_table, read_text
from misstep.retrieval import MPNET, ErrorPool, KnownError, Retriever

_ERROR_COLUMNS = ("error", "misconception", "misconceptionname")


def retrieve(
    bank: str | Path | Bank,
    k: int = 3,
    *,
    encode: Show = "all",
    examples: Literal["nearest", "random"] = "nearest",
    exclude_topic: bool = False,
    encoder: str = MPNET,
    qdrant: str | None = None,
) -> Node:
    """Set `examples` to `k` of the bank's questions, nearest first, and never the question itself.

    `encode` says what is embedded with a stem, and `qdrant` is a server's URL.
    """
    if examples not in ("nearest", "random"):
        raise unknown("choice of examples", examples, ("nearest", "random"))
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
    retriever = Retriever(as_bank(bank), encode=encode, encoder=encoder, qdrant=qdrant)

    def retrieve(state: State) -> Update:
        question = state["question"]
        if examples == "random":
            return {"examples": retriever.sample(question, k, dice_for(question), exclude_topic)}
        return {"examples": [mcq for mcq, _ in retriever.search(question, k, exclude_topic)]}

    def prepare(questions: Sequence[Question], progress: Progress | None) -> None:
        if examples == "nearest":
            retriever.prepare(questions, progress)

    return with_prepare(retrieve, prepare)


def select_errors(
    bank: str | Path | Bank | None = None,
    *,
    errors: str | Path | None = None,
    select: Literal["llm", "random"] = "llm",
    n: int = 3,
    limit: int = 30,
) -> Node:
    """Set `errors` to at most `limit` errors of the question's topic, for the model to choose from.

    They come from the file `errors`, or else from the bank. `select="random"` leaves the model no
    choice: it draws `n` of them.
    """
    if select not in ("llm", "random"):
        raise unknown("way to select errors", select, ("llm", "random"))
    if errors is not None:
        pool = ErrorPool(_read_errors(Path(errors)))
    elif bank is not None:
        pool = ErrorPool.of_bank(as_bank(bank))
    else:
        raise InputError("Errors come from a bank or a file: give --bank or --set errors=FILE.")

    def select_errors(state: State) -> Update:
        found = pool.for_question(state["question"], max(limit, n))
        if select == "random":
            found = dice_for(state["question"]).sample(found, min(n, len(found)))
        return {"errors": found}

    return select_errors


def dice_for(question: Question) -> Random:
    """Seeded by the run and the question, so that a draw does not depend on the order of work."""
    seed = ensure_config()["configurable"].get("seed", 0)
    return Random(f"{seed}\n{question.stem}\n{question.key}")


def _read_errors(path: Path) -> list[KnownError]:
    """A .txt file has an error on each line. A sheet has an error column, and may have topics."""
    if path.suffix.lower() == ".txt":
        rows = [["error"], *([line.strip()] for line in read_text(path).splitlines())]
    else:
        rows = [row for row in read_table(path) if any(row)]
    header = [cell.casefold().replace(" ", "") for cell in rows[0]] if rows else []
    column = next((name for name in _ERROR_COLUMNS if name in header), None)
    if column is None:
        raise InputError(f"{path} needs a column named error, or to be a .txt with one a line.")
    records = (dict(zip(header, row, strict=False)) for row in rows[1:])
    found = [
        KnownError(text, tuple(v for k, v in record.items() if k.startswith("topic") and v))
        for record in records
        if (text := record.get(column))
    ]
    if not found:
        raise InputError(f"{path} lists no errors.")
    return found
