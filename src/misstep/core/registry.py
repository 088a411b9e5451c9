"""Named factories, found through entry points and imported only when asked for."""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from hashlib import sha256
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, overload

from misstep.core.errors import InputError, unknown

Factory = Callable[..., Any]
F = TypeVar("F", bound=Factory)


class Registry:
    """The factories of one entry-point group, and those registered by decorator."""

    def __init__(self, group: str, kind: str) -> None:
        self.group = group
        self.kind = kind
        self._registered: dict[str, Factory] = {}

    @cached_property
    def _installed(self) -> dict[str, EntryPoint]:
        # Built-ins go last, so that installing a plugin never changes what their names mean.
        points = sorted(entry_points(group=self.group), key=lambda p: _package(p) == "misstep")
        return {point.name: point for point in points}

    def names(self) -> list[str]:
        """Every name, read from metadata: no plugin is imported."""
        return sorted({*self._installed, *self._registered})

    def origin(self, name: str) -> str:
        """The package, or for a decorated factory the module, that provides `name`."""
        if name in self._registered:
            return self._registered[name].__module__
        return _package(self._installed[name])

    def get(self, name: str) -> Factory:
        """The factory called `name`."""
        if name in self._registered:
            return self._registered[name]
        if name not in self._installed:
            raise unknown(self.kind, name, self.names())
        try:
            factory: Factory = self._installed[name].load()
        except Exception as error:
            raise InputError(
                f"The {self.kind} {name!r}, from the package {self.origin(name)}, cannot be "
                f"loaded: {type(error).__name__}: {error}"
            ) from error
        return factory

    def find(self, name: str) -> Any:
        """What is registered as `name`, or else the function that `FILE.py:FUNCTION` names."""
        file, _, function = name.rpartition(":")
        if name.endswith(".py"):
            raise InputError(f"Say which function of the file is the {self.kind}: {name}:FUNCTION.")
        if not file.endswith(".py"):
            return self.get(name)
        module = _import_file(Path(file))
        if not hasattr(module, function):
            own = [k for k, v in vars(module).items() if inspect.getmodule(v) is module]
            raise unknown(f"function in {file}:", function, own)
        return getattr(module, function)

    @overload
    def register(self, factory: F, /, *, name: str = "") -> F: ...
    @overload
    def register(self, factory: str = "", /, *, name: str = "") -> Callable[[F], F]: ...
    def register(self, factory: Factory | str = "", /, *, name: str = "") -> Any:
        """Decorate a factory: `@register` uses its own name, `@register("other")` another."""
        if isinstance(factory, str):
            return lambda decorated: self.register(decorated, name=factory or name)
        self._registered[name or factory.__name__] = factory
        return factory


def _import_file(path: Path) -> ModuleType:
    """Run a user's file as a module, leaving no `__pycache__` beside it."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    module = ModuleType(f"misstep_file_{sha256(bytes(path.resolve())).hexdigest()[:12]}")
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module  # Dataclasses and type hints look their module up here.
    try:
        exec(compile(source, module.__file__, "exec"), vars(module))
    except Exception as error:
        raise InputError(f"{path} cannot be loaded: {type(error).__name__}: {error}") from error
    return module


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


def check_options(
    factory: Factory, options: Mapping[str, Any], owner: str, supplied: Collection[str] = ()
) -> dict[str, Any]:
    """The options as `factory` wants them, with text converted to the annotated types.

    `owner` names the factory in errors. `supplied` are the parameters that are not options.
    """
    parameters = inspect.signature(factory).parameters.values()
    named = {
        p.name: p
        for p in parameters
        if p.name not in supplied and p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
    }
    if not any(p.kind is p.VAR_KEYWORD for p in parameters):
        for name in options:
            if name not in named:
                raise unknown(f"{owner} option", name, named)
    for name, parameter in named.items():
        if parameter.default is parameter.empty and name not in options:
            raise InputError(f"{owner} needs the option {name!r}.")
    return {
        name: _convert(value, _annotation(factory, named[name]), f"{owner} option {name!r}")
        if name in named
        else value
        for name, value in options.items()
    }


def _annotation(factory: Factory, parameter: inspect.Parameter) -> Any:
    annotation = parameter.annotation
    if annotation is parameter.empty:
        return type(parameter.default) if isinstance(parameter.default, int | float) else Any
    if not isinstance(annotation, str):
        return annotation
    try:
        # The text is the factory's own source, not input. One at a time, because another
        # parameter's type may be imported for type checkers only.
        return eval(annotation, getattr(inspect.unwrap(factory), "__globals__", {}))
    except NameError:
        return Any


def _convert(value: Any, annotation: Any, label: str) -> Any:
    from pydantic import TypeAdapter, ValidationError

    adapter = TypeAdapter[Any](tuple[annotation], config={"arbitrary_types_allowed": True})
    try:
        return adapter.validate_python((value,))[0]
    except ValidationError as error:
        if isinstance(value, str):
            try:
                # Text from a command line may spell None, a list or a table.
                spelt = "null" if value.lower() == "none" else value
                return adapter.validate_json(f"[{spelt}]")[0]
            except ValidationError:
                pass
        reason = error.errors()[0]["msg"]
        raise InputError(f"{label} cannot be {value!r}. {reason}.") from None
