"""A LangGraph agent that writes a quiz. Its model sets the questions, and Misstep the options.

python agents/langgraph_quiz.py gpt-6-luna "Three questions on adding fractions"
"""

import sys

from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

import misstep

INSTRUCTIONS = (
    "You write maths multiple-choice quizzes. Write each question and its answer yourself, get its "
    "wrong options from write_distractors, and then set out the quiz with an answer sheet."
)


def quiz_writer(model: str):
    tool = misstep.as_tool(misstep.load_graph("ranked"))
    llm = ChatOpenAI(model=model, timeout=120).bind_tools([tool])

    def think(state: MessagesState):
        return {"messages": [llm.invoke([("system", INSTRUCTIONS), *state["messages"]])]}

    builder = StateGraph(MessagesState)
    builder.add_node("think", think)
    builder.add_node("tools", ToolNode([tool]))
    builder.add_edge(START, "think")
    builder.add_conditional_edges("think", tools_condition)
    builder.add_edge("tools", "think")
    return builder.compile().with_config(recursion_limit=40)


def main(model: str, request: str) -> None:
    state = quiz_writer(model).invoke({"messages": [("user", request)]})
    print(state["messages"][-1].text)


if __name__ == "__main__":
    main(*sys.argv[1:])
