import pytest

from misstep import Bank, InputError, chain, generate, load_graph
from misstep.graphs import settings_of
from misstep.nodes import check
from support.chat import Scripted, mcq, offer, reply, texts

SUM = {"stem": "Work out 14 + 9", "key": "23"}
BANK = Bank(
    mcq(f"Work out {i} + 8", str(i + 8), (str(i - 8), f"Slip {i}"), id=str(i), topics=["Adding"])
    for i in range(10, 20)
)


def counting(start: int = 1, api_key: str = "", url: str = "", show_key: bool = False):
    return chain(offer(*map(str, range(start, start + 3))), check())


def test_options_are_converted_and_recorded_without_secrets():
    graph = load_graph(counting, bank="unused.csv", start="5", api_key="x1", url="http://u:p@host/")
    assert texts(generate(graph, **SUM).distractors) == ["5", "6", "7"]
    assert settings_of(graph.with_config(tags=["copy"])) == {
        "graph": "counting",
        "n": 3,
        "start": 5,
        "api_key": "***",
        "url": "http://host/",
        "show_key": False,
    }


@pytest.mark.parametrize(
    ("graph", "arguments", "message"),
    [
        ("knnn", {}, "Did you mean 'knn'"),
        ("cot", {}, "needs a model"),
        ("knn", {"llm": Scripted(replies=[])}, "needs a bank"),
        ("rb", {"llm": Scripted(replies=[])}, "--bank or --set errors=FILE"),
        ("knn", {"llm": Scripted(replies=[]), "bank": BANK, "k": "0"}, "'k' cannot be '0'"),
        ("cot", {"n": 0}, "from 1 to 100"),
        (counting, {"llm": Scripted(replies=[])}, "uses no model"),
        (counting, {"llm.timeout": "5"}, "llm.timeout needs a model"),
        (counting, {"n": 4}, "would ignore n=4"),
        (counting, {"strat": 2}, "Did you mean 'start'"),
        (counting(), {"start": 2}, "already built"),
        (counting(), {"bank": BANK}, "already built"),
        (lambda: None, {}, "returned NoneType"),
        ("missing.py:graph", {}, "Cannot read missing.py"),
        ("mine.py", {}, "mine.py:FUNCTION"),
    ],
)
def test_what_cannot_be_loaded_is_explained(graph, arguments, message):
    with pytest.raises(InputError, match=message):
        load_graph(graph, **arguments)


def test_a_graph_loads_from_a_file_and_leaves_nothing_beside_it(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from __future__ import annotations\n"
        "from misstep import chain\nfrom support.chat import offer\n"
        "from misstep.nodes import check\n"
        "def mine(n, last: int = 0):\n    return chain(offer(str(last + 1), '2'), check(n))\n"
    )
    graph = load_graph(f"{file}:mine", n=1, last="6")
    assert texts(generate(graph, **SUM).distractors) == ["7"]
    assert list(tmp_path.iterdir()) == [file]
    with pytest.raises(InputError, match="Did you mean 'mine'"):
        load_graph(f"{file}:mines")


def asked(graph, *answers, seed=0, **options):
    """The result, and the one prompt behind it."""
    llm = Scripted(replies=[reply(*answers)])
    built = load_graph(graph, llm=llm, bank=BANK, **options)
    result = generate(built, **SUM, topics="Adding", seed=seed)
    (call,) = result.calls
    return result, call.prompt


def test_cot_asks_once_and_does_not_refill_the_gap():
    result, prompt = asked("cot", 5, 23, 13, 22, n=4)
    assert texts(result.distractors) == ["5", "13", "22"]
    assert "Distractor4 Feedback:" in prompt


@pytest.mark.parametrize(("select", "listed"), [("llm", 10), ("random", 3)])
def test_rb_lists_the_topics_errors(select, listed):
    assert asked("rb", select=select)[1].count("\n- Slip") == listed


def test_random_examples_follow_the_seed():
    first, again, other = (asked("knn", examples="random", k=4, seed=s)[0] for s in (1, 1, 2))
    assert len(first.examples) == 4
    assert first.examples == again.examples != other.examples


def test_a_template_file_rewords_the_prompt_and_is_part_of_the_settings(tmp_path):
    (file := tmp_path / "prompt.txt").write_text("Think like a ten-year-old. Give {n}.")
    prompt = asked("cot", template=str(file))[1]
    assert prompt.startswith("Think like a ten-year-old. Give 3.\n\n[Template]")
    graph = load_graph("cot", llm=Scripted(replies=[]), template=file)
    before = settings_of(graph)
    file.write_text("Changed.")
    assert settings_of(graph) != before
