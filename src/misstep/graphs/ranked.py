"""The default: pool the candidates of every source, and rank them."""

from collections.abc import Sequence
from pathlib import Path

from langchain_core.language_models import BaseChatModel

from misstep.core.errors import InputError, ModelError, unknown
from misstep.core.preparing import with_prepare
from misstep.core.progress import Progress
from misstep.core.records import Bank, Question
from misstep.core.state import Node, State, Update
from misstep.engine.terms import Terms
from misstep.graphs.building import Graph, chain, prepare
from misstep.graphs.loading import MAX_N, load_graph
from misstep.nodes import Library, check, draw_analogies, rank, run_mistakes
from misstep.retrieval import MPNET

_SOURCES = ("mistakes", "near-misses", "analogy")


def ranked(
    llm: BaseChatModel | None = None,
    bank: Bank | None = None,
    n: int = 3,
    writers: str = "",
    without: str = "",
    weights: Path | None = None,
    encoder: str = MPNET,
    qdrant: str | None = None,
    terms: Terms = "auto",
) -> Graph:
    """Run mistakes, draw analogies from the bank, ask the model, and keep the likeliest.

    The bank and the model are both optional. `writers` lists the graphs that use the model, by
    default `knn` with a bank and `cot` without. `without` lists sources to leave out.
    """
    left_out = _listed(without)
    for name in set(left_out) - set(_SOURCES):
        raise unknown("source", name, _SOURCES)
    if writers and llm is None:
        raise InputError("The writers need a model: give --llm (llm= in Python).")
    library = None
    if bank is not None:
        library = Library(bank, encoder=encoder, qdrant=qdrant, ahead=llm is None)

    own = [
        run_mistakes(
            explained="mistakes" not in left_out,
            near_misses="near-misses" not in left_out,
            # A bank may favour any near miss.
            n=None if library or weights else n,
            terms=terms,
        )
    ]
    if library and "analogy" not in left_out:
        own.append(draw_analogies(library))
    asked = []
    for name in (_listed(writers) or ["knn" if bank else "cot"]) if llm else ():
        shared = {"encoder": encoder, "qdrant": qdrant} if name == "knn" else {}
        graph = load_graph(name, llm=llm, bank=bank, n=min(n + 2, MAX_N), **shared)
        asked.append(_suggest(graph))
    checked = check(None, strict=True)
    return chain(*own, *([asked] if asked else []), checked, rank(n, library, weights))


def _suggest(graph: Graph) -> Node:
    """Add a graph's distractors to the candidates, under its name."""

    def suggest(state: State) -> Update:
        try:
            made = graph.invoke({"question": state["question"]})
        except ModelError as error:
            if not state.get("candidates"):
                raise
            return {"notes": [f"The model failed, so {graph.name} suggested nothing: {error}"]}
        source = {"source": f"llm:{graph.name}"}
        found = [*made.get("distractors", []), *made.get("runners_up", [])]
        found += [d for d in made.get("candidates", []) if d not in found]
        return {
            "candidates": [d.model_copy(update=source) for d in found],
            "calls": made.get("calls", []),
        }

    def prepare_inner(questions: Sequence[Question], progress: Progress | None) -> None:
        prepare(graph, questions, progress)

    suggest.__name__ = graph.get_name()
    return with_prepare(suggest, prepare_inner)


def _listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]
