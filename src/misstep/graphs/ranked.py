"""The default: pool the candidates of every source, and rank them.

With a model it branches, and the calls of one column are made together:

    read, if the engine cannot ─┬─ mistakes ─ check ─┬─ second opinion ─ check ─┬─ rank ─ explain
    suggest ────────────────────┘                    └─ if nothing is in doubt ─┘
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langchain_core.language_models import BaseChatModel
from langgraph.graph import START, StateGraph

from misstep.choosing.blend import suggested, trust
from misstep.core.errors import InputError, ModelError, unknown
from misstep.core.llm import Temperature, TopP, sampling
from misstep.core.preparing import with_prepare
from misstep.core.progress import Progress
from misstep.core.records import Bank, Question
from misstep.core.state import Input, Node, State, Update, as_read
from misstep.engine import analyse
from misstep.engine.families import family
from misstep.engine.us_terms import Terms
from misstep.graphs.building import Graph, chain, prepare
from misstep.graphs.loading import MAX_N, load_graph
from misstep.maths import is_picture
from misstep.nodes import (
    Library,
    check,
    draw_analogies,
    explain,
    rank,
    read,
    run_mistakes,
    second_opinion,
    suggest,
)
from misstep.nodes.opinions import doubtful
from misstep.nodes.reading import needs_reading
from misstep.plugins import load_llm
from misstep.retrieval import MPNET

if TYPE_CHECKING:
    from misstep.plugins.loaded import Loaded

_PARTS = ("mistakes", "near-misses", "analogy", "reading", "second-opinion")
_FIT_TO_JUDGE = 0.5
"""The trust in a model's suggestions above which it is asked for a second opinion."""


def ranked(
    llm: BaseChatModel | None = None,
    bank: Bank | None = None,
    n: int = 3,
    llm2: str | BaseChatModel | None = None,
    writers: str = "",
    without: str = "",
    weights: Path | None = None,
    encoder: str = MPNET,
    qdrant: str | None = None,
    terms: Terms = "auto",
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """Run mistakes, draw analogies from the bank, ask the model, and keep the likeliest.

    The bank and the model are both optional. `llm2` is a second model, which suggests too and
    gives the second opinions. `writers` lists graphs to take suggestions from, in place of the
    node `suggest`. `without` lists parts to leave out.
    """
    left_out = _listed(without)
    for name in set(left_out) - set(_PARTS):
        raise unknown("source", name, _PARTS)
    decoding = sampling(temperature, top_p)
    if llm is None and (writers or llm2 or decoding):
        needs = "The writers need" if writers else "llm2, temperature and top_p need"
        raise InputError(f"{needs} a model: give --llm (llm= in Python).")
    library = None
    if bank is not None:
        library = Library(bank, encoder=encoder, qdrant=qdrant, ahead=llm is None)

    steps = [
        run_mistakes(
            explained="mistakes" not in left_out,
            near_misses="near-misses" not in left_out,
            # A bank may favour any near miss.
            n=None if library or weights else n,
            terms=terms,
        )
    ]
    if library and "analogy" not in left_out:
        steps.append(draw_analogies(library))
    steps.append(check(None, strict=True))
    if llm is None:
        return chain(*steps, rank(n, library, weights))

    models, wanted = [load_llm(each) for each in (llm, llm2) if each], min(n + 2, MAX_N)
    asked = []
    for model in models:
        for name in _listed(writers):
            shared = {"encoder": encoder, "qdrant": qdrant} if name == "knn" else {}
            graph = load_graph(name, llm=model, bank=bank, n=wanted, **shared, **decoding)
            asked.append(_from_graph(graph, model))
        if not writers:
            hints = {"hints": 0} if "mistakes" in left_out else {}
            asked.append(_with_examples(suggest(model, wanted, **hints, **decoding), library))
    ending = [rank(n, library, weights), explain(terms)]
    return _branching(models, asked, steps, ending, left_out, n)


def _branching(
    models: Sequence["Loaded"],
    asked: Sequence[Node],
    steps: Sequence[Node],
    ending: Sequence[Node],
    left_out: Sequence[str],
    n: int,
) -> Graph:
    writers = {f"suggest_{i}".removesuffix("_1"): node for i, node in enumerate(asked, 1)}
    calling = {"read": read(models[0]), **writers, "second_opinion": second_opinion(models[-1])}

    def first_calls(state: State) -> list[str]:
        question = state["question"]
        families = list(family(analyse(question).problem).values())
        if is_picture(question.key) or families == ["claims"] * n:
            # No option can be written, or else every one is known: "Only Ann", "Both" and so on.
            return ["mistakes"]
        return [*writers, *["read"] * ("reading" not in left_out and needs_reading(question))]

    def after_check(state: State) -> str:
        wanted = "second-opinion" not in left_out and _needs_an_opinion(state, models[-1], n)
        return "second_opinion" if wanted else "rank"

    builder: StateGraph[Any, Any, Any, Any] = StateGraph(State, input_schema=Input)
    add_node: Callable[..., object] = builder.add_node
    for name, node in calling.items():
        add_node(name, _forgiving(node, name))
    for node in (*steps, *ending):
        add_node(node.__name__, node)
    add_node("check_again", check(None, strict=True))

    builder.add_conditional_edges(START, first_calls, ["read", *writers, "mistakes"])
    for name in ("read", *writers):
        builder.add_edge(name, "mistakes")
    for before, after in pairwise(node.__name__ for node in steps):
        builder.add_edge(before, after)
    builder.add_conditional_edges("check", after_check, ["second_opinion", "rank"])
    for before, after in pairwise(["second_opinion", "check_again", "rank", "explain"]):
        builder.add_edge(before, after)
    return builder.set_finish_point("explain").compile(name="ranked")


def _needs_an_opinion(state: State, model: "Loaded", n: int) -> bool:
    """Whether a doubtful option could win a place, and the model seems fit to judge it."""
    options = doubtful(state)
    is_short = len(state["distractors"]) < n
    if not any(is_short or d.source.startswith("llm") for d in options):
        return False
    analysis, lists = analyse(as_read(state)), suggested(state["candidates"])
    own = (reply for source, reply in lists.items() if source.endswith(model.model))
    return any(trust(reply, analysis) > _FIT_TO_JUDGE for reply in own)


def _forgiving(node: Node, name: str) -> Node:
    """A failed call becomes a note, unless the engine has nothing to offer in the model's place."""

    def forgiving(state: State) -> Update:
        try:
            return node(state)
        except ModelError as error:
            analysis = analyse(state["question"])
            if name.startswith("suggest") and not (analysis.mistakes or analysis.near_misses):
                raise
            return {"notes": [f"The model failed, so {name} gave nothing: {error}"]}

    prepare_inner = getattr(node, "prepare", None)
    return with_prepare(forgiving, prepare_inner) if prepare_inner else forgiving


def _with_examples(node: Node, library: Library | None) -> Node:
    if library is None:
        return node
    return lambda state: node({**state, "examples": library.examples(state["question"])})


def _from_graph(graph: Graph, model: "Loaded") -> Node:
    """Add a graph's distractors to the candidates, under its name and its model's."""

    def from_graph(state: State) -> Update:
        made = graph.invoke({"question": state["question"]})
        source = {"source": f"llm:{graph.name}/{model.model}"}
        found = [*made.get("distractors", []), *made.get("runners_up", [])]
        found += [d for d in made.get("candidates", []) if d not in found]
        return {
            "candidates": [d.model_copy(update=source) for d in found],
            "calls": made.get("calls", []),
            "vetoed": made.get("vetoed", []),
        }

    def prepare_inner(questions: Sequence[Question], progress: Progress | None) -> None:
        prepare(graph, questions, progress)

    return with_prepare(from_graph, prepare_inner)


def _listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]
