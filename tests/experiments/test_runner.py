import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

import misstep
from misstep import tracking
from misstep.core.errors import InputError
from misstep.core.records import MCQ, Distractor
from misstep.nodes import check
from support.runs import asked, result, sums, sums_file, texts

pytestmark = pytest.mark.usefixtures("store")


def offering(text: str = "7", crash_on: str = "", n: int = 3):
    def offer(state):
        if state["question"].id == crash_on:
            raise KeyError("oops")
        return {"candidates": [Distractor(text=f"{text}{place}") for place in range(n)]}

    return misstep.chain(offer, check(n))


def test_a_run_is_scored_saved_in_order_and_recorded(server, store):
    server.latency = lambda body: 0.1 if asked(body) == 0 else 0
    run = misstep.run("cot", sums(8), llm="openai:test", out="out.jsonl")

    assert [r.question.id for r in run.results] == [f"q{i}" for i in range(8)]
    assert [run.metrics[name] for name in ("exact", "partial", "proportional")] == [25, 75, 50]
    assert misstep.read_results("out.jsonl") == run.results

    logged = store.client.get_run(run.id)
    assert (logged.info.status, logged.info.run_name) == ("FINISHED", "cot-test")
    assert logged.data.metrics == run.metrics
    assert run.metrics["paid_tokens"] == run.metrics["input_tokens"] + run.metrics["output_tokens"]
    assert logged.data.params.items() >= {"graph": "cot", "llm": "openai:test", "n": "3"}.items()
    assert logged.inputs.dataset_inputs[0].dataset.digest == misstep.Bank(sums(8)).digest

    artifacts = store.artifacts(run.id)
    assert misstep.read_results(artifacts / "results.jsonl") == run.results
    assert "Work out 7 + 100" in (artifacts / "review.html").read_text()
    assert ">check<" in (artifacts / "graph.svg").read_text()
    table = store.client.load_table(store.experiment_id, "questions.json", [run.id])
    assert list(table["hits"]) == [0, 1, 2, 3] * 2
    assert "Work out 3 + 100" in table["prompt"][3]
    assert "Distractor1: 1003" in table["reply"][3]
    topics = store.client.load_table(store.experiment_id, "topics.json", [run.id])
    assert dict(zip(topics["topic"], topics["exact"], strict=True)) == {"Even": 0, "Odd": 50}


def test_a_trace_shows_the_nodes_and_the_model_call(server, store):
    run = misstep.run("cot", sums(1), llm="openai:test")
    (trace,) = store.traces(run.id, spans=True)
    names = {span.span_id: span.name for span in trace.data.spans}
    tree = {span.name: names.get(span.parent_id) for span in trace.data.spans}
    assert tree == {"cot": None, "write": "cot", "openai:test": "write", "check": "cot"}
    (call,) = trace.search_spans(span_type="CHAT_MODEL")
    assert call.inputs["messages"][0]["content"] == run.results[0].calls[0].prompt
    assert trace.info.token_usage["total_tokens"] == run.metrics["paid_tokens"]


def test_traces_can_be_filtered_for_misses(server, store):
    run = misstep.run("cot", sums(5), llm="openai:test")
    misses = store.client.search_traces(
        locations=[store.experiment_id], run_id=run.id, filter_string="feedback.matches = '0'"
    )
    assert {
        trace.info.tags["question"]: trace.info.assessments[0].rationale for trace in misses
    } == {
        "q0": "It missed the teacher's: 1000; 2000; 3000",
        "q4": "It missed the teacher's: 1004; 2004; 3004",
    }


def test_a_users_code_is_saved_with_its_run_and_its_secrets_are_not(store):
    source = """
import misstep
from misstep.nodes import check, run_mistakes
OPENAI_API_KEY = "{0}"
SERVICE = dict(url="https://{1}host/v1", password='{0}', key="5/6")
def mine(): return misstep.chain(run_mistakes(), check())
"""
    Path("idea.py").write_text(source.format("hunter2", "me:hunter2@"))
    saved = {
        path.name: path.read_text()
        for graph in ("idea.py:mine", offering(), "mistakes")
        for path in store.artifacts(misstep.run(graph, sums(1)).id).glob("source/*")
    }
    assert saved.keys() == {"idea.py", "test_runner.py"}
    assert saved["idea.py"] == source.format("***", "")


def test_given_prices_a_run_states_what_it_paid_and_what_the_cache_saved(server, caplog):
    def run(prices):
        return misstep.run("cot", sums(2), llm="openai:test", prices=prices).metrics

    first, again = run((2, 8)), run({"test": (2, 8), "openai:other": (1, 1)})
    cost = pytest.approx((2 * first["input_tokens"] + 8 * first["output_tokens"]) / 1e6)
    assert [m[name] for m in (first, again) for name in ("cost", "full_cost")] == [
        cost,
        cost,
        0,
        cost,
    ]
    assert "cost" not in run({"openai:other": (1, 1)})
    assert "openai:test has no price" in caplog.text
    with pytest.raises(InputError, match="two numbers"):
        run((2, -8))


def test_overlapping_runs_get_their_own_traces_and_leave_the_hosts_run_alone(store):
    import mlflow

    together = Barrier(6)

    def meeting():
        return misstep.chain(lambda _: (together.wait(60) and None) or {}, offering())

    tracking.tidy()
    with mlflow.start_run(experiment_id=store.experiment_id) as host, ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda mcqs: misstep.run(meeting, mcqs), [sums(3), sums(6)[3:]]))
        misstep.run(offering, sums(1))
        assert mlflow.active_run() is host
    for run in runs:
        traced = sorted(trace.info.tags["question"] for trace in store.traces(run.id))
        assert traced == [r.question.id for r in run.results]
    assert not store.traces(host.info.run_id)
    assert not store.client.get_run(host.info.run_id).data.params


def test_a_repeat_pays_for_nothing_unless_the_cache_is_off(server):
    first, second = (misstep.run("cot", sums(4), llm="openai:test") for _ in range(2))
    assert texts(second.results) == texts(first.results)
    assert (len(server.requests), second.metrics["paid_tokens"]) == (4, 0)
    misstep.run("cot", sums(4), llm="openai:test", cache=False)
    assert len(server.requests) == 8


def test_concurrency_is_reached_and_not_passed(server):
    together = Barrier(30)
    server.default = lambda body: together.wait(60) * 0 or "Distractor1: 5"
    assert not misstep.run("cot", sums(60), llm="openai:test", concurrency=30).failed
    assert server.peak == 30


def test_a_bug_in_a_node_fails_its_question_alone(store):
    run = misstep.run(offering, sums(3), crash_on="q1")
    assert [r.error for r in run.results] == [None, "KeyError: 'oops'", None]
    assert (run.metrics["failed"], run.metrics["scored"]) == (1, 3)
    assert sorted(str(trace.info.state) for trace in store.traces(run.id)) == ["ERROR", "OK", "OK"]


def test_other_numbers_of_distractors_are_scored_at_three_and_at_n():
    run = misstep.run(offering, sums(5)[4:], text="100", n=5)
    assert (run.metrics["partial"], run.metrics["partial_at_5"]) == (0, 100)


def test_completing_keeps_the_teachers_distractors_and_scores_nothing():
    begun = MCQ(question=sums(1)[0].question, distractors=[Distractor(text="71")])
    run = misstep.run(offering, [begun], keep=True)
    assert texts(run.results) == [["71", "70", "72"]]
    assert "exact" not in run.metrics


def test_a_bank_made_by_hand_needs_no_ids():
    bank = misstep.Bank(MCQ(question=misstep.Question(stem=stem, key="4")) for stem in "ab")
    assert [r.question.stem for r in misstep.run(offering, bank).results] == ["a", "b"]


def test_a_graph_that_is_already_built_runs_with_its_own_settings(server):
    graph = misstep.load_graph("cot", llm="openai:test", n=2)
    run = misstep.run(graph, sums(4))
    assert (run.name, run.n, run.metrics["exact_at_2"]) == ("cot-test", 2, 50)
    assert misstep.run(graph, sums(4), cache=False).metrics["cached_calls"] == 0


def test_no_secret_is_stored_anywhere(server, store, tmp_path):
    url = server.url.replace("//", "//me:hunter2pass@")
    options = {"llm.api_key": "sk-hunter2key", "llm.base_url": url}
    assert not misstep.run("cot", sums(2), llm="openai:test", out="out.jsonl", **options).failed
    stored = [*tmp_path.rglob("*"), *Path(store.uri.removeprefix("sqlite:///")).parent.rglob("*")]
    stored = [path for path in stored if path.is_file() and path.name != "test_runner.py"]
    assert not [path for path in stored if b"hunter2" in path.read_bytes()]


def test_a_run_links_to_the_run_that_trained_its_model(store):
    from misstep.core.records import Call
    from misstep.plugins.base import Model

    with tracking.start_run("tuning", kind="fine-tune") as tuning:
        pass

    class Tuned(Model):
        def reply(self, request):
            return Call(prompt=request.prompt, reply="Distractor1: 5")

        def settings(self):
            return {"trained_by": tuning.id}

    tags = tracking.find_run(misstep.run("cot", sums(1), llm=Tuned()).id).tags
    assert tags["misstep.trained_by"] == tuning.id
    assert f"#/experiments/{store.experiment_id}/runs/{tuning.id}" in tags["mlflow.note.content"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"out": "sums.jsonl"}, "is the input file"),
        ({"out": "out.doc"}, "should end in"),
        ({"out": "sums.jsonl/out.csv"}, "Cannot write"),
        ({"limit": 0}, "limit must be at least 1"),
        ({"concurrency": 0}, "concurrency must be at least 1"),
        ({"resume": "nothing"}, "No run 'nothing'"),
        ({"colour": "red"}, "Unknown cot option"),
    ],
)
def test_bad_input_is_refused_before_any_call(server, settings, message):
    with pytest.raises(InputError, match=message):
        misstep.run("cot", sums_file("sums.jsonl", 2), llm="openai:test", **settings)
    assert not server.requests


def test_recorded_replies_are_an_input_too_and_are_never_overwritten():
    replies = sums_file("replies.jsonl", 2)
    with pytest.raises(InputError, match="is the input file"):
        misstep.run("cot", sums(2), llm=f"replay:{replies}", out=replies)


def test_scoring_and_comparing_take_a_run_its_id_its_name_or_its_file(store):
    near = misstep.run(offering, sums(3), text="100", name=store.experiment, out="near.jsonl")
    far = misstep.run(offering, sums(3))
    for reference in (near, near.id, near.id[:10], store.experiment, "near.jsonl"):
        assert misstep.score(reference).metrics["partial"] == 100
        assert misstep.compare(far, reference).differences[1].estimate.value == 100


def test_scoring_again_counts_the_saved_results_afresh(store):
    run = misstep.run(offering, sums(1))
    saved = store.artifacts(run.id) / "results.jsonl"
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"distractors": ["1000"]}))
    misstep.score(run.id)
    assert (run.metrics["partial"], tracking.find_run(run.id).metrics["partial"]) == (0, 100)


def test_a_file_with_no_teachers_distractors_cannot_be_scored():
    misstep.write_results([result(["5"], [])], "plain.jsonl")
    with pytest.raises(InputError, match="no teacher's distractors"):
        misstep.score("plain.jsonl")


def test_a_blank_key_that_cannot_be_worked_out_fails_its_own_row_alone(tmp_path):
    unread = "".join(
        f"How many wombats are in burrow {name}?,,\n" for name in "ABCDEFGHIJKLMNOPQRST"
    )
    (path := tmp_path / "blank.csv").write_text(
        f"question,answer,calculation\n{unread}How many?,,six-ish\nWork out 7 × 8,,\n", "utf-8"
    )
    *failed, last = misstep.run("ranked", path, concurrency=1).results
    assert len(failed) == 21 and all("key is blank" in one.error for one in failed)
    assert (last.question.key, len(last.distractors), last.error) == ("56", 3, None)
