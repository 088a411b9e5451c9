"""The graphs in the top-level graphs/ folder."""

from pathlib import Path

from misstep import Bank, generate, load_graph
from support.chat import MINILM, Scripted, mcq, reply, texts

FOLDER = Path(__file__).parents[2] / "graphs"
SUM = {"stem": "Work out 14 + 9", "key": "23"}


def test_knn_with_errors_puts_both_in_one_prompt():
    bank = Bank([mcq("Work out 17 + 6", "23", ("13", "Forgets to carry"))])
    llm = Scripted(replies=[reply(13, 5)])
    graph = load_graph(
        f"{FOLDER}/knn_with_errors.py:knn_with_errors", llm=llm, bank=bank, n=2, encoder=MINILM
    )
    assert texts(generate(graph, **SUM).distractors) == ["13", "5"]
    assert "Distractor1: 13\n[stop]" in llm.prompts[0]
    assert llm.prompts[0].endswith("Error list:\n- Forgets to carry")


def test_retry_asks_until_it_has_enough_or_runs_out_of_tries():
    def tried(*replies):
        graph = load_graph(f"{FOLDER}/retry.py:retry", llm=Scripted(replies=replies))
        result = generate(graph, **SUM)
        return texts(result.distractors), len(result.calls), len(result.notes)

    assert tried(reply(23, 5, 5), reply(13, 22)) == (["5", "13", "22"], 2, 0)
    assert tried(reply(5)) == (["5"], 3, 1)
