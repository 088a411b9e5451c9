"""One fine-tune, from a bank to a tracked adapter."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Any

from misstep.core.errors import FatalError, InputError, unknown
from misstep.core.extras import require_local
from misstep.core.records import Bank
from misstep.formats import as_bank
from misstep.formats.files import StrPath, read_toml
from misstep.tracking import TrackedRun, find_run, start_run
from misstep.training.accuracy import pair_accuracy
from misstep.training.folder import (
    ARTIFACT,
    CHECKPOINTS,
    began_spaced,
    saving_in,
    unfinished_run,
    write_record,
)
from misstep.training.hosted import write_chats
from misstep.training.recipe import Progress, Recipe, make_recipe
from misstep.training.tasks import TASKS, lessons_of, split_lessons, teachable


@dataclass(frozen=True)
class Trained:
    """A finished fine-tune. `hf:{folder}` and `runs:/{run_id}` both load it."""

    run_id: str
    folder: Path
    metrics: dict[str, float]


def train(
    task: str,
    bank: StrPath | Bank,
    *,
    out: StrPath,
    recipe: StrPath | None = None,
    test: StrPath | Bank | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Trained | None:
    """Train a LoRA adapter for `distractors`, `answers` or `ranker`, or resume a killed job.

    `settings` are the fields of `Recipe`, and override those in the `recipe` file. A ranker's
    accuracy is also measured on `test`. Under a launcher, only the first process gets a result.
    """
    require_local("Training")
    chosen, bank, out = _recipe(task, recipe, settings), as_bank(bank), Path(out)
    _check_base(chosen.base)
    if test is not None and task != "ranker":
        raise InputError("Only a ranker takes test questions. Score the others with `misstep run`.")
    unseen = None if test is None else as_bank(test)
    lessons, held = split_lessons(task, bank, chosen)
    tests = [] if unseen is None else lessons_of(task, teachable(task, unseen))
    job = {"task": task, "bank_digest": bank.digest, **chosen.model_dump(mode="json")}
    resume = unfinished_run(out, job)
    spaced = resume is None or began_spaced(out)

    from misstep.training.lora import fit
    from misstep.training.model import load_base, tokenised

    tokenizer, (examples, held_examples) = tokenised(task, chosen, lessons, held, spaced=spaced)
    model = load_base(chosen, examples)
    if os.environ.get("RANK", "0") != "0":
        with saving_in(out):
            fit(model, examples, held_examples, chosen, out / CHECKPOINTS, lambda *_: None)
        return None

    with _tracked(job, bank, out, resume, spaced) as run, saving_in(out):
        precision = "int8" if getattr(model, "is_loaded_in_8bit", False) else str(model.dtype)
        run.log_params({"device": model.device, "precision": precision.removeprefix("torch.")})

        def report(losses: dict[str, float], step: int, steps: int) -> None:
            run.log_metrics(losses, step)
            if not all(map(isfinite, losses.values())):
                raise FatalError(f"The loss overflowed at step {step}. Lower the learning_rate.")
            if progress:
                progress(losses, step, steps)

        trainer = fit(model, examples, held_examples, chosen, out / CHECKPOINTS, report)
        adapter = trainer.accelerator.unwrap_model(trainer.model)
        adapter.save_pretrained(out)
        tokenizer.save_pretrained(out)
        metrics = {
            "train_questions": len(examples),
            "validation_questions": len(held_examples),
            "too_long": len(lessons) + len(held) - len(examples) - len(held_examples),
            **_best_epoch(trainer.state.log_history),
        }
        if task == "ranker":
            from misstep.plugins.pairwise import Ranker

            ranker = Ranker(adapter, tokenizer)
            for name, pairs in [("validation", held), ("test", tests)]:
                if pairs:
                    metrics |= {f"{name}_{k}": v for k, v in pair_accuracy(ranker, pairs).items()}
        run.log_metrics(metrics, trainer.state.global_step)
        for file in filter(Path.is_file, out.iterdir()):
            run.log_files(file, ARTIFACT)
    # Only now: had the upload failed, the same command would repeat it without training again.
    shutil.rmtree(out / CHECKPOINTS)
    return Trained(run.id, out, metrics)


def write_hosted_files(
    task: str, bank: StrPath | Bank, *, out: StrPath, recipe: StrPath | None = None, **settings: Any
) -> list[Path]:
    """Write the examples that `train` would use as chat files for a hosted fine-tuning service."""
    chosen = _recipe(task, recipe, settings)
    if task == "ranker":
        raise InputError(
            "A ranking model is judged by its logits, so it has to be trained locally."
        )
    return write_chats(*split_lessons(task, as_bank(bank), chosen), Path(out))


def _recipe(task: str, path: StrPath | None, settings: dict[str, Any]) -> Recipe:
    if task not in TASKS:
        raise unknown("task", task, TASKS)
    return make_recipe(TASKS[task].defaults | (read_toml(Path(path)) if path else {}) | settings)


def _check_base(base: str) -> None:
    if not base:
        raise InputError("Name the model to tune, with --base MODEL or --recipe FILE.")
    if base.startswith("openai:"):
        raise InputError(f"{base} cannot be tuned here. --hosted writes the files for a service.")


@contextmanager
def _tracked(
    job: dict[str, Any], bank: Bank, out: Path, resume: str | None, spaced: bool
) -> Iterator[TrackedRun]:
    try:
        resume = resume and find_run(resume).id
    except InputError:
        resume = None  # The job has moved away from its store, and its checkpoints are still good.
    kind = "ranking" if job["task"] == "ranker" else "fine-tune"
    with start_run(f"train {job['task']}", kind=kind, params=job, resume=resume) as run:
        run.log_dataset(bank.source, bank.digest, "training")
        write_record(out, job, run.id, spaced)
        yield run


def _best_epoch(history: list[dict[str, float]]) -> dict[str, float]:
    metrics = {"epochs_run": history[-1]["epoch"]}
    if validated := [(each["eval_loss"], each["epoch"]) for each in history if "eval_loss" in each]:
        metrics["best_validation_loss"], metrics["best_epoch"] = min(validated)
    return metrics
