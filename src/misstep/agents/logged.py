"""A graph as an MLflow model: its settings in JSON, beside its bank and the files it names."""

import inspect
import json
import shutil
from collections.abc import Mapping
from importlib.metadata import entry_points, version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from misstep.core.errors import InputError, ModelError
from misstep.core.records import Result
from misstep.core.secrets import names_a_secret, scrub
from misstep.formats import from_line, to_line, write_results
from misstep.graphs import Graph, GraphLike, generate, load_graph, registry
from misstep.graphs.loading import Recipe, recipe_of
from misstep.plugins import preferred_concurrency

if TYPE_CHECKING:
    from mlflow.models.model import ModelInfo

_SETTINGS = "settings.json"
_HERE = "{model}/"
"""Stands for the model's folder in the settings."""


def log_graph(graph: GraphLike, name: str = "graph", **logging: Any) -> "ModelInfo":
    """Log a graph from `load_graph` to the host's MLflow. Nothing is pickled, and no key is saved.

    `mlflow.pyfunc.load_model(info.model_uri)` loads it. Other arguments, such as
    `registered_model_name`, go to `mlflow.pyfunc.log_model`.
    """
    recipe = recipe_of(load_graph(graph))
    if recipe is None:
        raise InputError("Only a graph that misstep.load_graph built can be logged.")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "misstep")
        folder.mkdir()
        packages = _save(recipe, folder)

        import mlflow.pyfunc
        from mlflow.models import ModelSignature
        from mlflow.types.schema import ColSpec, Schema

        columns = [
            ColSpec("string", column, required=column in ("stem", "key"))
            for column in ("stem", "key", "id", "explanation", "topic")
        ]
        defaults = {
            "signature": ModelSignature(inputs=Schema([*columns])),
            "pip_requirements": [f"{p}=={version(p.partition('[')[0])}" for p in sorted(packages)],
        }
        info: ModelInfo = mlflow.pyfunc.log_model(
            name=name, loader_module=__name__, data_path=str(folder), **(defaults | logging)
        )
    return info


def _save(recipe: Recipe, folder: Path) -> set[str]:
    """Write all that rebuilds the graph, and return the packages that it needs."""

    def bundled(path: Path, name: str) -> str:
        copy = folder / f"{name}{path.suffix}"
        (shutil.copytree if path.is_dir() else shutil.copy)(path, copy)
        return _HERE + copy.name

    packages = {"misstep"}
    settings: dict[str, Any] = {"n": recipe.n}
    for point in entry_points(group=registry.group, name=recipe.name):
        if point.dist and point.load() is recipe.factory:
            settings["graph"] = point.name
            packages.add(point.dist.name)
    if "graph" not in settings:
        settings["graph"] = f"{bundled(_source_of(recipe), 'graph')}:{recipe.factory.__name__}"
    if recipe.bank:
        rows = [Result(question=mcq.question, distractors=mcq.distractors) for mcq in recipe.bank]
        write_results(rows, folder / "bank.jsonl")
        settings["bank"] = f"{_HERE}bank.jsonl"
    options = dict(recipe.options)
    if recipe.llm is not None:
        if (given := getattr(recipe.llm, "options", None)) is None:
            raise InputError(
                "A model object cannot be logged. Give llm as a spec, such as hf:NAME."
            )
        provider, colon, source = vars(recipe.llm)["model"].partition(":")
        if provider in ("hf", "mistral", "replay") and source and Path(source).exists():
            source = bundled(Path(source), "llm")
        settings["llm"] = provider + colon + source
        options |= {f"llm.{name}": value for name, value in given.items()}
    for name, value in _without_secrets(options).items():
        local = isinstance(value, Path) and value.exists()
        settings[name] = bundled(value, f"option-{name}") if local else value
    if recipe.bank or settings.get("llm", "").startswith(("hf:", "mistral", "runs:")):
        packages = packages - {"misstep"} | {"misstep[local]"}
    text = json.dumps(settings, indent=2, default=_refuse)
    (folder / _SETTINGS).write_text(text, encoding="utf-8")
    return packages


def _source_of(recipe: Recipe) -> Path:
    module = inspect.getmodule(recipe.factory)
    named = getattr(module, getattr(recipe.factory, "__name__", ""), None) is recipe.factory
    # Loading runs the whole file, which must not run the script that logged it again.
    if module is None or module.__name__ == "__main__" or not named:
        raise InputError(
            f"To log {recipe.name!r}, put its factory in a file of its own and load it as "
            "FILE.py:FUNCTION."
        )
    return Path(inspect.getfile(module))


def _without_secrets(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {
            name: _without_secrets(item)
            for name, item in value.items()
            if isinstance(item, int | float) or not names_a_secret(name)
        }
    if isinstance(value, list | tuple):
        return [_without_secrets(item) for item in value]
    return scrub(value) if isinstance(value, str) else value


def _refuse(value: object) -> None:
    raise InputError(f"An option holds a {type(value).__name__}, which cannot be logged as JSON.")


class LoggedGraph:
    """What MLflow's pyfunc wraps."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def get_raw_model(self) -> Graph:
        """The compiled graph, for `generate` or `as_tool`."""
        return self._graph

    def predict(self, questions: Any, params: object = None) -> list[dict[str, Any]]:
        """A result record for each row of the data frame. A failed question has `error`."""
        from langchain_core.runnables.config import ContextThreadPoolExecutor

        rows = questions.astype(object).where(questions.notna(), None).to_dict("records")
        recipe = recipe_of(self._graph)
        concurrency = preferred_concurrency(recipe.llm if recipe else None)
        with ContextThreadPoolExecutor(concurrency) as pool:
            return list(pool.map(self._answer, rows))

    def _answer(self, row: dict[str, Any]) -> dict[str, Any]:
        try:
            return to_line(generate(self._graph, from_line(row).question))
        except (InputError, ModelError) as error:
            return {"stem": row["stem"], "key": row["key"], "distractors": [], "error": str(error)}


def _load_pyfunc(folder: str) -> LoggedGraph:
    """MLflow calls this by name."""
    saved = json.loads(Path(folder, _SETTINGS).read_text(encoding="utf-8"))
    settings: dict[str, Any] = {
        name: value.replace(_HERE, f"{folder}/") if isinstance(value, str) else value
        for name, value in saved.items()
    }
    return LoggedGraph(load_graph(settings.pop("graph"), **settings))
