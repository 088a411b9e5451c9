"""A graph with a loop: ask again, saying what was tried, until `check` has enough."""

from langgraph.graph import END, START, StateGraph

from misstep import Input, State
from misstep.nodes import check, write

PROMPT = """Write {n} wrong answers that students would give to this maths question, each after a
sentence of feedback. Fill in this template.

{labels}

{question}
{tried}"""


def retry(llm, n: int = 3, tries: int = 3, temperature: float = 0.7):
    def again(state: State):
        return "write" if len(state["distractors"]) < n and len(state["calls"]) < tries else END

    builder = StateGraph(State, input_schema=Input)
    builder.add_node("write", write(llm, prompt=PROMPT, n=n, temperature=temperature))
    builder.add_node("check", check(n))
    builder.add_edge(START, "write")
    builder.add_edge("write", "check")
    builder.add_conditional_edges("check", again, ["write", END])
    return builder.compile()
