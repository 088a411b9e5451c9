from xml.etree import ElementTree

from langgraph.graph import END, START, StateGraph

from misstep.core.state import State
from misstep.tracking.diagram import diagram


def test_a_loop_is_drawn_from_top_to_bottom_with_its_conditions_dashed():
    builder = StateGraph(State)
    builder.add_sequence([("write", lambda _: {}), ("<check>", lambda _: {})])
    builder.add_edge(START, "write")
    builder.add_conditional_edges("<check>", lambda _: END, ["write", END])
    svg = ElementTree.fromstring(diagram(builder.compile().get_graph()))
    labels = sorted(svg.findall("{*}text"), key=lambda label: float(label.get("y")))
    assert [label.text for label in labels] == ["start", "write", "<check>", "end"]
    dashed = ["stroke-dasharray" in edge.attrib for edge in svg.findall("{*}path")]
    assert sorted(dashed) == [False, False, True, True]
