"""LoRA on the Hugging Face Trainer, which `accelerate launch` spreads over GPUs and machines."""

import json
import random
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from torch import nn
from torch.utils.data import Sampler
from transformers import (
    EarlyStoppingCallback,
    PreTrainedModel,
    PrinterCallback,
    Trainer,
    TrainerCallback,
    TrainerControl,
    TrainerState,
    TrainingArguments,
    set_seed,
)

from misstep.core.cpu import QuickDropout
from misstep.core.errors import FatalError, InputError
from misstep.plugins.checkpoint import locate
from misstep.plugins.prefix_tree import Example, fastest_collator
from misstep.training.recipe import Progress, Recipe

PROJECTIONS = ("q_proj", "k_proj", "v_proj", "o_proj")


def fit(
    model: PreTrainedModel,
    train: Sequence[Sequence[Example]],
    validation: Sequence[Sequence[Example]],
    recipe: Recipe,
    checkpoints: Path,
    report: Progress,
) -> Trainer:
    """Train an adapter on examples grouped by question, going on from the last checkpoint.

    The trainer that comes back holds the best epoch's adapter.
    """
    callbacks: list[TrainerCallback] = [_Progress(report, recipe.checkpoint_steps)]
    if validation and recipe.patience:
        callbacks.append(EarlyStoppingCallback(recipe.patience))
    trainer = _GroupedTrainer(
        [len(group) for group in train],
        data_collator=fastest_collator(model),
        model=_with_adapter(model, recipe),
        args=_arguments(recipe, checkpoints, model, validate=bool(validation)),
        train_dataset=list(chain(*train)),
        eval_dataset=list(chain(*validation)) or None,
        callbacks=callbacks,
    )
    trainer.remove_callback(PrinterCallback)
    try:
        trainer.train(resume_from_checkpoint=_last_whole_checkpoint(checkpoints))
    except torch.OutOfMemoryError as error:
        raise FatalError(
            "The GPU ran out of memory. Halve batch_size and double accumulate."
        ) from error
    # The first process deletes the checkpoints, which the others may still be reading.
    trainer.accelerator.wait_for_everyone()
    return trainer


def _with_adapter(model: PreTrainedModel, recipe: Recipe) -> Any:
    layers = {name.rpartition(".")[2] for name, _ in model.named_modules()}
    if missing := set(recipe.target_modules) - layers:
        raise InputError(f"target_modules: {recipe.base} has no {', '.join(sorted(missing))}.")
    usual = list(PROJECTIONS) if layers.issuperset(PROJECTIONS) else "all-linear"
    config = LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=recipe.alpha,
        revision=locate(recipe.base).revision,
        lora_dropout=recipe.dropout,
        target_modules=list(recipe.target_modules) or usual,
    )
    # Recomputing activations takes half as long again, which only a GPU's memory is worth.
    if model.device.type != "cpu" and model.supports_gradient_checkpointing:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):  # Renamed in v6.
            model.gradient_checkpointing_enable({"use_reentrant": False})
    set_seed(recipe.seed)
    adapted = get_peft_model(model, config)
    for name, layer in list(adapted.named_modules()):
        if model.device.type == "cpu" and "lora_dropout" in name and type(layer) is nn.Dropout:
            adapted.set_submodule(name, QuickDropout(layer.p))
    return adapted


class _OneGpuEach(TrainingArguments):
    """Without a launcher the Trainer would deal a batch's rows to every GPU; ours has one row."""

    @property
    def n_gpu(self) -> int:
        return min(super().n_gpu, 1)


def _arguments(
    recipe: Recipe, checkpoints: Path, model: PreTrainedModel, *, validate: bool
) -> TrainingArguments:
    return _OneGpuEach(
        output_dir=str(checkpoints),
        num_train_epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        warmup_steps=recipe.warmup_steps,
        weight_decay=recipe.weight_decay,
        max_grad_norm=recipe.gradient_clip,
        per_device_train_batch_size=recipe.batch_size,
        per_device_eval_batch_size=recipe.batch_size,
        gradient_accumulation_steps=recipe.accumulate,
        seed=recipe.seed,
        use_cpu=model.device.type == "cpu",
        bf16=model.dtype == torch.bfloat16,
        fp16=model.dtype == torch.float16,
        ddp_find_unused_parameters=False,
        eval_strategy="epoch" if validate else "no",
        prediction_loss_only=True,
        load_best_model_at_end=validate,
        save_strategy="epoch",
        save_total_limit=2,
        restore_callback_states_from_checkpoint=True,
        logging_steps=1,
        logging_nan_inf_filter=False,
        disable_tqdm=True,
        remove_unused_columns=False,
        label_names=["labels"],
    )


class _GroupedTrainer(Trainer):
    """Shuffles whole questions, so that examples which share a prefix share a batch."""

    def __init__(self, sizes: list[int], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.sizes = sizes

    def _get_train_sampler(self, train_dataset: Any = None) -> Sampler[int]:
        return _GroupSampler(self)


class _GroupSampler(Sampler[int]):
    def __init__(self, trainer: _GroupedTrainer) -> None:
        self.trainer = trainer

    def __len__(self) -> int:
        return sum(self.trainer.sizes)

    def __iter__(self) -> Iterator[int]:
        indices = iter(range(len(self)))
        groups = [[next(indices) for _ in range(size)] for size in self.trainer.sizes]
        # The order follows from the seed and epoch alone: every process and a resumed job agree.
        epoch = int(self.trainer.state.epoch or 0)
        random.Random(f"{self.trainer.args.seed}:{epoch}").shuffle(groups)
        return chain.from_iterable(groups)


class _Progress(TrainerCallback):
    """Reports the losses, and adds checkpoints within an epoch to those between epochs."""

    def __init__(self, report: Progress, checkpoint_steps: int) -> None:
        self.report = report
        self.checkpoint_steps = checkpoint_steps

    def on_step_end(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        # A checkpoint of an epoch's last step would let a resumed job skip its validation.
        if state.global_step % self.checkpoint_steps == 0 and (state.epoch or 0) % 1:
            control.should_save = True

    def on_log(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **event: Any
    ) -> None:
        names = {"loss": "train_loss", "eval_loss": "validation_loss", "learning_rate": "rate"}
        metrics = {ours: event["logs"][its] for its, ours in names.items() if its in event["logs"]}
        if metrics:
            self.report(metrics, state.global_step, state.max_steps)


def _last_whole_checkpoint(checkpoints: Path) -> str | None:
    """The Trainer writes its state last, so a checkpoint cut short has none that can be read."""
    whole = {}
    for state in checkpoints.glob("checkpoint-*/trainer_state.json"):
        with suppress(ValueError):
            whole[json.loads(state.read_bytes())["global_step"]] = str(state.parent)
    return whole[max(whole)] if whole else None
