"""A critique loop, after Self-Refine (Madaan et al., 2023), which is not about distractors.

There a model rewrites its whole output from its own feedback. Here what the critic passes stays,
and only what it rejects is replaced.
"""

from typing import Any

from langchain_core.language_models import BaseChatModel
from langgraph.graph import END, START, StateGraph
from pydantic import PositiveInt

from misstep.core.llm import Temperature, TopP, sampling
from misstep.core.prompts import COT
from misstep.core.state import Input, State
from misstep.graphs.building import Graph
from misstep.nodes import check, criticise, write

_AGAIN = COT.template + "\n\n{labels}\n\n{question}\n{tried}\n{objections}"


class Reviewed(State, total=False):
    objections: list[str]
    rounds: int


def critique(
    llm: BaseChatModel,
    n: int = 3,
    rounds: PositiveInt = 2,
    temperature: Temperature = None,
    top_p: TopP = None,
) -> Graph:
    """Write, have the model criticise the result, and write again in view of its objections."""

    def note(state: Reviewed) -> dict[str, Any]:
        objections = [f"Of {veto.text}, {veto.reason}" for veto in state["vetoed"]]
        return {"objections": objections, "rounds": state.get("rounds", -1) + 1}

    def after_check(state: Reviewed) -> str:
        return "criticise" if state["rounds"] < rounds else END

    def after_critic(state: Reviewed) -> str:
        is_content = len(state["vetoed"]) == len(state["objections"]) and not state["shortfall"]
        return END if is_content else "note"

    builder: StateGraph[Any, Any, Any, Any] = StateGraph(Reviewed, input_schema=Input)
    prompt = COT.model_copy(update={"template": _AGAIN})
    steps: dict[str, Any] = {
        "note": note,
        "write": write(llm, prompt, n, **sampling(temperature, top_p)),
    }
    steps |= {"check": check(n), "criticise": criticise(llm)}
    for name, step in steps.items():
        builder.add_node(name, step)
    builder.add_edge(START, "note").add_edge("note", "write").add_edge("write", "check")
    builder.add_conditional_edges("check", after_check, ["criticise", END])
    builder.add_conditional_edges("criticise", after_critic, ["note", END])
    return builder.compile()
