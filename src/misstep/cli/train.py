"""`misstep train`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from misstep.cli import show
from misstep.cli.options import parse_settings
from misstep.core.errors import InputError, unknown

_USE = {
    "distractors": "misstep run QUESTIONS --graph ft --llm",
    "answers": "misstep run QUESTIONS --graph sb --llm",
    "ranker": "misstep score RUN --ranker",
}
_TASKS = (*_USE, "weights")


def train(
    task: Annotated[str, Argument(metavar="|".join(_TASKS))],
    bank: Annotated[Path, Argument(metavar="BANK", help="The questions to learn from.")],
    out: Annotated[Path, Option(metavar="DIR", help="The same command resumes a killed job.")],
    base: Annotated[str | None, Option(metavar="MODEL", help="A Hub name or a folder.")] = None,
    recipe: Annotated[Path | None, Option(metavar="FILE.toml", help="Settings.")] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="Such as epochs, learning_rate or limit."),
    ] = None,
    test: Annotated[
        Path | None, Option(metavar="FILE", help="Measure a ranker on these questions too.")
    ] = None,
    hosted: Annotated[
        bool, Option("--hosted", help="Only write the chat files that hosted services tune on.")
    ] = False,
    suggestions: Annotated[
        Path | None,
        Option(metavar="FILE", help="For weights: a model's results on the bank's questions."),
    ] = None,
) -> None:
    """Tune a model with LoRA: to write distractors (ft), to answer (sb), or to rank pairs.

    `weights` refits the small model of the `ranked` graph instead, and needs no --base.
    """
    if task not in _TASKS:
        raise unknown("task", task, _TASKS)
    chosen: dict[str, Any] = parse_settings(settings, reserved=())
    if task == "weights":
        if base or recipe or test or hosted:
            raise InputError("train weights takes only --out, --suggestions and --set encoder=.")
        _weights(bank, out, suggestions, chosen)
        return
    if suggestions:
        raise InputError("--suggestions is for `misstep train weights` alone.")
    if hosted and test:
        raise InputError("--hosted trains nothing here, so there is nothing for --test.")

    from misstep import training
    from misstep.training.recipe import make_recipe

    if base:
        chosen["base"] = base
    make_recipe(chosen)  # Else `--set out=x` would collide with an argument.
    if hosted:
        for path in training.write_hosted_files(task, bank, out=out, recipe=recipe, **chosen):
            show.say(str(path), stderr=False)
        return

    with show.progress() as advance:

        def progress(losses: dict[str, float], step: int, steps: int) -> None:
            if "validation_loss" in losses:
                show.say(f"Step {step}: validation loss {losses['validation_loss']:.3f}")
            else:
                advance(f"Loss {losses['train_loss']:.3f}", step, steps)

        trained = training.train(
            task, bank, out=out, recipe=recipe, test=test, progress=progress, **chosen
        )
    if trained:
        show.table(["Measure", "Value"], [(k, f"{v:g}") for k, v in trained.metrics.items()])
        show.say(f"Run {trained.run_id}", stderr=False)
        show.say(f"Next: {_USE[task]} hf:{trained.folder} (or runs:/{trained.run_id})")


def _weights(bank: Path, out: Path, suggestions: Path | None, settings: dict[str, Any]) -> None:
    from misstep.training.weights import train_weights

    for name in settings.keys() - {"encoder"}:
        raise unknown("setting", name, ["encoder"])
    with show.progress() as advance:
        path, metrics = train_weights(bank, out, suggestions, progress=advance, **settings)
    show.table(["Measure", "Value"], [(k, f"{v:.1f}") for k, v in metrics.items()])
    show.say(f"Next: misstep run QUESTIONS --set weights={path}")
