"""`misstep list`: the installed graphs, model providers and metrics."""

import inspect
from typing import Annotated

import typer

from misstep.cli import show
from misstep.core.errors import unknown


def list_plugins(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Describe this one and its options.")
    ] = None,
) -> None:
    """List the graphs, model providers and metrics, plugins included."""
    from misstep.evaluation.metrics import registry as metrics
    from misstep.graphs import registry as graphs
    from misstep.plugins import llms

    registries = {"Graphs (--graph)": graphs, "Models (--llm)": llms, "Metrics (--metric)": metrics}
    if name is None:
        for title, registry in registries.items():
            print(title)
            for each in registry.names():
                print(f"  {each:<18} {registry.origin(each)}")
        show.say("`misstep list NAME` describes one.", "dim")
        return
    factories = [r.get(name) for r in registries.values() if name in r.names()]
    if not factories:
        raise unknown("plugin", name, [each for r in registries.values() for each in r.names()])
    for factory in factories:
        about = inspect.getdoc(factory) or inspect.getdoc(inspect.getmodule(factory)) or name
        print(f"{about}\n")
        for option in inspect.signature(factory).parameters.values():
            default = "" if option.default is option.empty else f" = {option.default!r}"
            print(f"  {option.name}{default}")
