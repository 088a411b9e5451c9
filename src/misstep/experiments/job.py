"""What a run is asked to do, and which of that affects its results."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from misstep import graphs, plugins, tracking
from misstep.core.errors import InputError
from misstep.core.records import MCQ, Bank, Question
from misstep.formats import as_bank
from misstep.formats.files import StrPath
from misstep.graphs.loading import recipe_of
from misstep.plugins.rules import Heard, Rules, obeying

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from misstep.plugins.batch import Batch
    from misstep.plugins.loaded import Loaded

Questions = StrPath | Bank | Iterable[MCQ | Question]

# Where the neighbours are searched does not change who they are.
_NO_EFFECT = {"qdrant"}
# A run of version 0.1.0 recorded its first model alone.
_FURTHER_MODEL = re.compile(r"llm\d")


@dataclass(frozen=True)
class Job:
    """A graph and everything that it is given. It is plain enough to send to another machine."""

    graph: Any = "ranked"
    bank: Bank | None = None
    llm: Any = None
    n: int = 3
    seed: int = 0
    cache: bool = True
    options: Mapping[str, Any] = field(default_factory=dict)
    keep: bool = False
    """Keep each question's own distractors, and fill the places that are left."""
    batch: "Batch | None" = None
    heard: list[Heard] | None = None
    """Set for a dry run."""

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.cache, self.heard, self.batch)

    @cached_property
    def compiled(self) -> graphs.Graph:
        with obeying(self.rules):
            return graphs.load_graph(
                self.graph, bank=self.bank, llm=self.llm, n=self.n, **self.options
            )

    @property
    def models(self) -> tuple["Loaded", ...]:
        """Every model that was loaded as the graph was built, the job's own first."""
        recipe = recipe_of(self.compiled)
        return recipe.models if recipe else ()

    @cached_property
    def model(self) -> "BaseChatModel | None":
        recipe = recipe_of(self.compiled)
        return recipe.llm if recipe else None

    @property
    def concurrency(self) -> int:
        return plugins.preferred_concurrency(self.model)

    @cached_property
    def params(self) -> dict[str, str]:
        """The settings, defaults included, as they are logged."""
        params = {"n": self.n, "seed": self.seed, **graphs.settings_of(self.compiled)}
        if self.keep:
            params["keep"] = True
        if (file := params["graph"].rpartition(":")[0]).endswith(".py"):
            params["graph.digest"] = sha256(Path(file).read_bytes()).hexdigest()[:32]
        params["bank.digest"] = self.used_bank.digest if self.used_bank else None
        described: list[dict[str, Any]] = [] if self.model else [{"spec": None}]
        for model in self.models:
            described += [] if (settings := model.settings()) in described else [settings]
        for number, settings in enumerate(described, 1):
            own = "llm" if number == 1 else f"llm{number}"
            params |= {own if k == "spec" else f"{own}.{k}": v for k, v in settings.items()}
        return tracking.loggable(params)

    @property
    def used_bank(self) -> Bank | None:
        """A graph may ignore the bank that it is offered, or have been built with its own."""
        recipe = recipe_of(self.compiled)
        return recipe.bank if recipe else self.bank

    @property
    def files(self) -> list[str]:
        """The files that the job reads: its bank, recorded replies, a prompt and so on."""
        replies = self.llm.partition(":")[2] if isinstance(self.llm, str) else None
        named = [self.bank.source if self.bank else None, replies, *self.options.values()]
        # Path.is_file would raise on a value too long to be a name.
        return list(filter(os.path.isfile, (str(v) for v in named if isinstance(v, str | Path))))

    def portable(self) -> "Job":
        """A copy that another process can build for itself."""
        recipe = recipe_of(self.compiled)
        if recipe is None or self.graph is self.compiled or not isinstance(self.llm, str | None):
            raise InputError(
                "On Ray, give the graph as a name or a factory, and the llm as a spec."
            )
        # A name that a decorator registered means nothing in another process.
        return replace(self, graph=self.graph if ".py:" in recipe.name else recipe.factory)

    def params_for(self, questions: Bank) -> dict[str, str]:
        size = str(len(questions))
        return self.params | {"questions.digest": questions.digest, "questions.count": size}

    @property
    def name(self) -> str:
        """Such as `knn-gpt-6-luna`."""
        model = self.params["llm"].rstrip("/").rpartition("/")[2].removeprefix("openai:")
        graph = self.params["graph"].rpartition(":")[2]
        return graph if self.model is None else f"{graph}-{model}"


def first(questions: Bank, limit: int | None) -> Bank:
    require_positive(limit=limit)
    if not questions:
        raise InputError("There are no questions to run.")
    # Results are held by id, and a Bank made by hand may lack or repeat them.
    return Bank(as_bank(questions.mcqs[:limit]), questions.source)


def require_positive(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise InputError(f"{name} must be at least 1, not {number}.")


def refuse_changes(params: Mapping[str, str], earlier: tracking.RunRecord) -> None:
    """A resumed run must give the results that it would have given unbroken."""
    if earlier.tags.get("misstep.kind") != "generation":
        raise InputError(f"Run {earlier.id} did not generate distractors, so it cannot be resumed.")
    changes = [
        f"{name} was {earlier.params.get(name)} and is now {params.get(name)}"
        for name in {**params, **earlier.params}
        if earlier.params
        and name not in _NO_EFFECT
        and (name in earlier.params or not _FURTHER_MODEL.match(name))
        # An option that is newer than the run, and is not set, changes nothing.
        and params.get(name, "None") != earlier.params.get(name, "None")
    ]
    if changes:
        raise InputError(
            f"Cannot resume run {earlier.id}: {'; '.join(changes[:4])}. "
            "Repeat its settings, or start a new run."
        )
