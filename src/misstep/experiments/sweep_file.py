"""Read a sweep's TOML file into named rows of settings."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from misstep.core.errors import InputError, unknown
from misstep.core.records import Bank
from misstep.core.secrets import scrub
from misstep.formats.files import read_toml
from misstep.tracking import loggable

MAX_RUNS = 1000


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
    variables: dict[str, Any] = {}
    grid: dict[str, list[Any]] = {}
    rows: list[dict[str, Any]] = Field([{}], min_length=1)


@dataclass(frozen=True)
class Plan:
    name: str
    rows: dict[str, Settings]
    skipped: dict[str, str]
    """The rows that use a variable with no value, and its name."""


def read_plan(path: Path, given: Mapping[str, Any]) -> Plan:
    """Every row crossed with the grid. `given` sets variables, or else overrides every row."""
    try:
        file = _File.model_validate(read_toml(path))
    except ValidationError as error:
        raise _invalid(str(path), error) from error
    variables = {name: given.get(name, value) for name, value in file.variables.items()}
    overrides = {name: value for name, value in given.items() if name not in variables}
    grid = {name: values for name, values in file.grid.items() if name not in overrides}
    if not 0 < len(file.rows) * prod(map(len, grid.values())) <= MAX_RUNS:
        raise InputError(f"{path} should describe between 1 and {MAX_RUNS:,} runs.")

    plan = Plan(file.name or path.stem, {}, {})
    uses = Counter[str]()
    for row, point in product(file.rows, product(*grid.values())):
        varied = dict(zip(grid, point, strict=True))
        own = {name: value for name, value in row.items() if name != "name"}
        shown = varied if "name" in row else own | varied
        # The name is logged, and a row may hold a key.
        settings_shown = (f"{k}={v}" for k, v in loggable(shown).items() if k != "paper")
        parts = [str(row.get("name", "")), *settings_shown]
        name = scrub(" ".join(parts).strip()) or plan.name
        uses[name] += 1
        if uses[name] > 1:
            raise InputError(f"{path} has two rows called {name!r}. Give each its own name.")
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
            plan.rows[name] = Settings.model_validate(settings)
        except ValidationError as error:
            raise _invalid(f"{path}, row {name!r}", error) from error
    return plan


def _is_variable(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"\$[A-Za-z_]\w*", value) is not None


def _invalid(place: str, error: ValidationError) -> InputError:
    problem = error.errors()[0]
    return InputError(f"{place}: {problem['loc'][0]}: {problem['msg'].lower()}.")
