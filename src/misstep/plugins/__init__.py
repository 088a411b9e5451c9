"""Models by name: `load_llm("openai:gpt-6-luna")`.

An LLM plugin is a function that returns a LangChain chat model. Its first parameter receives what
follows the colon in the spec, and the others are its options.
"""

import inspect
from typing import TYPE_CHECKING, Any

from misstep.core.errors import InputError, unknown
from misstep.core.registry import Registry, check_options
from misstep.core.secrets import scrub
from misstep.plugins.rules import note_loaded, rules_in_force

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from misstep.plugins.loaded import Loaded

__all__ = ["describe", "llms", "load_llm", "preferred_concurrency", "register_llm"]

DEFAULT_CONCURRENCY = 20

llms = Registry("misstep.llms", "LLM provider")
register_llm = llms.register


def load_llm(llm: "str | BaseChatModel", *, cache: bool = True, **options: Any) -> "Loaded":
    """The model that a spec names, or the given one, with its replies cached on disk.

    This is cheap: weights load, and connections open, at the first call that is not in the cache.
    """
    from langchain_core.runnables import Runnable

    from misstep.plugins.loaded import Loaded, as_loaded

    if isinstance(llm, str):
        model, options = _build(llm, options)
        changes: dict[str, Any] = {"model": scrub(llm), "options": options}
    elif not isinstance(llm, Runnable):
        raise InputError(
            "llm must be a spec, such as 'openai:gpt-6-luna', or a LangChain chat model, "
            f"not {type(llm).__name__}."
        )
    elif options:
        raise InputError(f"Options ({', '.join(options)}) need a spec, not a model already built.")
    else:
        model, changes = llm, {}

    if not isinstance(model, Loaded):
        model = as_loaded(model, preferred_concurrency(model))
    if not check_options(load_llm, {"cache": cache}, "llm", ["llm"])["cache"]:
        changes["caching"] = False
    if (rules := rules_in_force()) and rules is not model.rules:
        changes["rules"] = rules
    if changes:
        model = model.model_copy(update=changes)
    note_loaded(model)
    return model


def _build(spec: str, options: dict[str, Any]) -> tuple["BaseChatModel", dict[str, Any]]:
    """The plugin's model, and the options as it received them."""
    from langchain_core.runnables import Runnable

    provider, _, argument = spec.partition(":")
    if provider not in llms.names():
        hint = f" For a provider of LangChain's, write langchain:{provider}:MODEL."
        raise InputError(f"{unknown(llms.kind, provider, llms.names())}{hint}")
    factory = llms.get(provider)
    first = next(iter(inspect.signature(factory).parameters.values()), None)
    if argument and first is None:
        raise InputError(f"The LLM {provider!r} takes nothing after its name.")
    if first and not argument and first.default is first.empty:
        raise InputError(f"Say which one: {provider}:{first.name.upper()}.")
    named = {first.name: argument} if argument and first else {}
    options = check_options(factory, options | named, provider)
    model: BaseChatModel = factory(**options)
    if not isinstance(model, Runnable):
        raise InputError(
            f"The LLM plugin {provider!r} returned {type(model).__name__}, "
            "not a LangChain chat model."
        )
    return model, {name: value for name, value in options.items() if name not in named}


def describe(llm: "str | BaseChatModel") -> dict[str, Any]:
    """What a run records about a model: its `spec` and settings, and no secret."""
    return load_llm(llm).settings()


def preferred_concurrency(llm: "BaseChatModel | None") -> int:
    """How many questions at once keep the model busy: its own figure, if it has one."""
    concurrency = getattr(llm, "concurrency", None)
    return concurrency if isinstance(concurrency, int) else DEFAULT_CONCURRENCY
