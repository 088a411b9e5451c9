"""Tasks to JSON and back. Maths is written as text, and is parsed and never executed."""

import json
import pkgutil
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, partial, reduce
from importlib import import_module
from inspect import cleandoc
from operator import or_
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, create_model

from misstep.core.errors import InputError, unknown
from misstep.maths import Answer, Clock, Expr, Num, Var, evaluate, parse, read_answer, show
from misstep.tasks.task import KINDS, Task

MAX_SIZE = 4000
"""The most characters in a task's JSON: as many as in a stem that the engine reads."""
MAX_DEPTH = 4
MAX_ITEMS = 60
MAX_WHOLE = 10**15

_MATHS = frozenset(get_args(Expr | Answer))
_CONFIG = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


@cache
def _import_kinds() -> None:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)


def to_json(task: Task) -> dict[str, Any]:
    """The task's kind, and those of its fields that are not at their defaults."""
    return {"kind": task.kind, **_written_fields(task)}


def _written_fields(record: Any) -> dict[str, Any]:
    given = ((field, getattr(record, field.name)) for field in fields(record))
    return {field.name: _written(value) for field, value in given if value != field.default}


def _written(value: object) -> object:
    if isinstance(value, Task):
        return to_json(value)
    if isinstance(value, Expr | Answer):
        return show(value)
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, dict):
        return {name: _written(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return [_written(item) for item in value]
    return _written_fields(value) if is_dataclass(value) else value


def from_json(data: dict[str, Any]) -> Task:
    """The task that `data` describes. Raises InputError, naming the field that is at fault."""
    try:
        text = json.dumps(data, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        raise InputError("A task must be a JSON object.") from None
    if len(text) > MAX_SIZE or _depth(data) > MAX_DEPTH:
        raise InputError(f"A task may have {MAX_SIZE} characters and nest {MAX_DEPTH} deep.")
    try:
        return _read_task(data)
    except ValidationError as error:
        first = error.errors()[0]
        place, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        raise InputError(f"The task's field {place} cannot be used: {cause}") from None
    except ValueError as error:
        raise InputError(f"The task cannot be used: {error}") from None


def _depth(data: object) -> int:
    if isinstance(data, dict):
        return ("kind" in data) + max(map(_depth, data.values()), default=0)
    return max(map(_depth, data), default=0) if isinstance(data, list) else 0


def _read_task(data: dict[str, Any], base: type[Task] = Task) -> Task:
    _import_kinds()
    given = dict(data)
    allowed = [name for name, kind in KINDS.items() if issubclass(kind, base)]
    if (name := given.pop("kind", "")) not in allowed:
        raise ValueError(str(unknown("kind of task", str(name), allowed)))
    kind: type = KINDS[name]
    task: Task = kind(**dict(_model(kind).model_validate(given)))
    return task


def json_schema() -> dict[str, dict[str, Any]]:
    """The JSON schema of each kind's fields, by the name that goes in the field `kind`."""
    _import_kinds()
    kinds: dict[str, type] = dict(sorted(KINDS.items()))
    return {name: _model(kind).model_json_schema() for name, kind in kinds.items()}


@cache
def _model(record: type) -> type[BaseModel]:
    hints = get_type_hints(record)
    declared: dict[str, Any] = {
        field.name: (_wire(hints[field.name]), _default(field.name, record))
        for field in fields(record)
    }
    about = cleandoc(record.__doc__ or "")
    return create_model(record.__name__, __config__=_CONFIG, __doc__=about, **declared)


def _default(name: str, record: type) -> Any:
    if not hasattr(record, name) or hasattr(getattr(record, name), "__get__"):
        return ...
    # From a factory, so that a tree or a fraction stays out of the schema.
    return Field(default_factory=partial(getattr, record, name))


def _wire(hint: Any) -> Any:
    """The type that stands for `hint` in JSON, with what turns it back."""
    origin, args = get_origin(hint), get_args(hint)
    members = set(args) if origin in (Union, UnionType) else {hint}
    if maths := frozenset(members & _MATHS):
        others = [_wire(member) for member in members - maths]
        return reduce(or_, others, _text(partial(_read_maths, maths), "maths, as plain text"))
    if len(members) > 1:
        return reduce(or_, map(_wire, args))
    if origin in (tuple, dict):
        inner = tuple(arg if arg is ... else _wire(arg) for arg in args)
        return Annotated[origin[inner], Field(max_length=MAX_ITEMS)]
    if hint is int:
        return Annotated[int, Field(ge=-MAX_WHOLE, le=MAX_WHOLE)]
    if hint is Fraction:
        return _text(lambda text: evaluate(parse(text)), "a number")
    if isinstance(hint, type) and issubclass(hint, Task):
        nested = AfterValidator(partial(_read_task, base=hint))
        return Annotated[dict[str, Any], nested, Field(description="another task")]
    if isinstance(hint, type) and is_dataclass(hint):
        return Annotated[_model(hint), AfterValidator(lambda given: hint(**dict(given)))]
    return hint


def _text(read: Callable[[str], object], description: str) -> Any:
    return Annotated[str, AfterValidator(lambda text: read(text)), Field(description=description)]


def _read_maths(allowed: frozenset[type], text: str) -> object:
    if allowed <= set(get_args(Expr)):
        found: object = parse(text)
    else:
        found = read_answer(text, "time" if allowed == {Clock} else "")
        if type(found) not in allowed and allowed & {Num, Var}:
            found = parse(text)
    if type(found) not in allowed:
        names = " or ".join(sorted(kind.__name__.lower() for kind in allowed))
        raise ValueError(f"{text[:60]!r} is not a {names}.")
    return found
