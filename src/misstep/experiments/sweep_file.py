"""Read a sweep's TOML file into named rows of settings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from misstep.core.errors import InputError, unknown
from misstep.core.records import Bank
from misstep.core.secrets import scrub
from misstep.formats.files import StrPath, read_toml
from misstep.tracking import loggable

MAX_RUNS = 1000
_FOLD = "{fold}"


class Settings(BaseModel):
    """One run's settings. Any other name is an option of its graph."""

    model_config = ConfigDict(extra="allow", defer_build=True, arbitrary_types_allowed=True)

    questions: str | Path | Bank
    graph: Any = "ranked"
    bank: str | Path | Bank | None = None
    llm: Any = None
    n: int = 3
    seed: int = 0
    limit: int | None = None
    concurrency: int | None = None
    paper: tuple[float, float, float] | None = None
    """The published Exact, Partial and Proportional match, to show beside the measured."""


class _File(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)

    name: str = ""
    metrics: list[Any] = []
    variables: dict[str, Any] = {}
    grid: dict[str, list[Any]] = {}
    rows: list[dict[str, Any]] = Field([{}], min_length=1)


@dataclass(frozen=True)
class Plan:
    name: str
    source: str
    """For messages."""
    metrics: list[Any]
    rows: dict[str, Settings] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """The rows that use a variable with no value, and its name."""
    parts: dict[str, list[str]] = field(default_factory=dict)
    """What each row's name is made of: its own, and each setting that tells it apart."""

    def pick(self, only: Sequence[str]) -> set[str]:
        """The rows that `only` names, whole or by some parts, such as `kNN` or `k=5 seed=0`."""
        chosen = set() if only else set(self.parts)
        for wanted in only:
            if not (found := [name for name in self.parts if self._answers_to(name, wanted)]):
                raise unknown("row", wanted, {part for own in self.parts.values() for part in own})
            chosen.update(found)
        return chosen

    def _answers_to(self, name: str, wanted: str) -> bool:
        rest = f" {wanted} "
        for part in self.parts[name]:
            rest = rest.replace(f" {part} ", " ", 1)
        return bool(wanted.strip()) and not rest.strip()


def without_repeats(name: str) -> str:
    """A row's name without its seed and fold. Rows that then have one name are one experiment."""
    return re.sub(r"(?:^| )(?:seed|fold)=-?\d+(?= |$)", "", name).strip()


def read_plan(source: StrPath | Mapping[str, Any], given: Mapping[str, Any]) -> Plan:
    """Every row crossed with the grid. `given` sets variables, or else overrides every row."""
    if isinstance(source, Mapping):
        content, path, stem = dict(source), "The sweep", "sweep"
    else:
        content, path, stem = read_toml(Path(source)), str(source), Path(source).stem
    try:
        file = _File.model_validate(content)
    except ValidationError as error:
        raise _invalid(path, error) from error
    variables = {name: given.get(name, value) for name, value in file.variables.items()}
    overrides = {name: value for name, value in given.items() if name not in variables}
    grid = {name: values for name, values in file.grid.items() if name not in overrides}
    if not 0 < len(file.rows) * prod(map(len, grid.values())) <= MAX_RUNS:
        raise InputError(f"{path} should describe between 1 and {MAX_RUNS:,} runs.")

    plan = Plan(file.name or stem, path, file.metrics)
    for row, point in product(file.rows, product(*grid.values())):
        varied = dict(zip(grid, point, strict=True))
        own = {name: value for name, value in row.items() if name != "name"}
        shown = varied if "name" in row else own | varied
        shown = {k: getattr(v, "__name__", v) for k, v in shown.items() if k != "paper"}
        # The name is logged, and a row may hold a key.
        parts = [str(row.get("name", "")), *(f"{k}={v}" for k, v in loggable(shown).items())]
        parts = [scrub(part.strip()) for part in parts if part.strip()] or [plan.name]
        name = " ".join(parts)
        if name in plan.parts:
            raise InputError(f"{path} has two rows called {name!r}. Give each its own name.")
        plan.parts[name] = parts
        settings = {**(file.model_extra or {}), **own, **varied, **overrides}
        wanted = {
            key: v[1:] for key, v in settings.items() if _is_variable(v) and key not in overrides
        }
        for key, variable in wanted.items():
            if variable not in variables:
                raise unknown(f"variable of {path}", variable, variables)
            settings[key] = variables[variable]
        if unset := [variable for variable in wanted.values() if variables[variable] == ""]:
            plan.skipped[name] = unset[0]
            continue
        try:
            plan.rows[name] = Settings.model_validate(_in_fold(settings))
        except ValidationError as error:
            raise _invalid(f"{path}, row {name!r}", error) from error
    return plan


def _in_fold(settings: dict[str, Any]) -> dict[str, Any]:
    """`fold` fills `{fold}` in the other settings. If none has that, it is the graph's option."""
    marked = {
        k: str(v) for k, v in settings.items() if isinstance(v, str | Path) and _FOLD in str(v)
    }
    if not marked or "fold" not in settings:
        return settings
    filled = {name: text.replace(_FOLD, str(settings["fold"])) for name, text in marked.items()}
    return {name: value for name, value in (settings | filled).items() if name != "fold"}


def _is_variable(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"\$[A-Za-z_]\w*", value) is not None


def _invalid(place: str, error: ValidationError) -> InputError:
    problem = error.errors()[0]
    return InputError(f"{place}: {problem['loc'][0]}: {problem['msg'].lower()}.")
