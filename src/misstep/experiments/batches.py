"""Run jobs in rounds of batch files. Only the round that needs nothing more becomes a run."""

import logging
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from misstep import graphs
from misstep.core.errors import AwaitingBatch, InputError
from misstep.core.progress import Progress, counted
from misstep.core.records import Bank
from misstep.experiments.job import Job
from misstep.experiments.schedule import answer
from misstep.plugins.rules import obeying

if TYPE_CHECKING:
    from misstep.experiments.runner import Conduct
    from misstep.plugins.batch import Batch

log = logging.getLogger("misstep")


def open_batch(folder: str | Path | None) -> "Batch | None":
    if folder is None:
        return None
    from misstep.plugins.batch import Batch

    return Batch(folder)


def require_results(work: Sequence[tuple[Job, Bank]], conduct: "Conduct", ray: str | None) -> None:
    """Return if the jobs' batch holds every reply. Otherwise write the requests and raise."""
    batch = work[0][0].batch
    if batch is None:
        return
    if ray:
        raise InputError("Batch files are read and written on one machine. Leave out --ray.")
    if conduct.token_budget:
        raise InputError("A batch is paid for whole, so --token-budget cannot hold. Use --limit.")
    models = [model for job, _ in work for model in job.models]
    if models and not any(model.takes_batches for model in models):
        raise InputError(f"--batch is for openai: models, and {models[0].model} is not one.")
    for job, questions in work:
        _rehearse(job, questions, conduct.progress)
    files = batch.settle()
    for name, lines in batch.unreadable.items():
        log.warning(f"{name}: passed over {lines:,} damaged or foreign line{'s' * (lines > 1)}.")
    for cause, count in Counter(batch.failures.values()).most_common(3):
        log.warning(f"{count:,} × asked again, because the service {cause}")
    if files:
        raise AwaitingBatch(
            f"Calls still needed: {len(batch.needed):,}, in {', '.join(map(str, files))}. "
            f"Save each output as a new {batch.folder / 'results*.jsonl'}, and repeat the command.",
            files,
        )


def _rehearse(job: Job, questions: Bank, progress: Progress | None) -> None:
    """Take every question as far as the results go. The batch notes where each one stops."""
    with obeying(job.rules):
        graphs.prepare(job.compiled, [mcq.question for mcq in questions], progress)
    pool = ThreadPoolExecutor(job.concurrency)
    try:
        begun = [pool.submit(answer, job, mcq) for mcq in questions]
        for question in counted(begun, "Reading the batch's results", progress):
            question.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
