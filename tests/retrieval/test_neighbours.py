import json
import subprocess
import sys
from base64 import b64encode
from random import Random
from types import SimpleNamespace

import pytest

from misstep import Bank, FatalError, InputError, Question, generate, load_graph, write_results
from misstep.core.records import Result
from misstep.retrieval import Retriever, indexes
from support.chat import MINILM, Scripted, mcq, reply
from support.qdrant import QdrantServer

FRACTIONS, ROUNDING = ("Number", "Fractions"), ("Number", "Rounding")
BANK = Bank(
    [
        mcq(
            r"Add the fractions \( \frac{2}{7}+\frac{3}{7} \)",
            "5/7",
            "5/14",
            id="a",
            topics=FRACTIONS,
        ),
        mcq("Add the fractions 1/9 + 4/9", "5/9", "5/18", id="b", topics=FRACTIONS),
        mcq("Add the fractions 1/9 + 7/9", "8/9", id="no distractors", topics=FRACTIONS),
        mcq("Round 6.48 to one decimal place", "6.5", "6.4", id="c", topics=ROUNDING),
        mcq("Round 2,351 to the nearest hundred", "2,400", "2,300", id="d", topics=ROUNDING),
        mcq("Which is the largest?", "0.8", "0.75", id="e", topics=("Number", "Ordering")),
    ]
)
SEVENTHS = Question(id="a", stem="Add the fractions 1/7 + 3/7", key="4/7", topics=FRACTIONS)


@pytest.fixture(scope="module")
def retriever():
    return Retriever(BANK, encoder=MINILM)


def ids(hits):
    return [found.question.id for found, _ in hits]


def test_the_nearest_come_first_and_a_shared_id_means_nothing(retriever):
    hits = retriever.search(SEVENTHS, 9)
    assert (set(ids(hits)[:2]), len(hits)) == ({"a", "b"}, 5)
    assert 1 > hits[0][1] > hits[2][1] > 0


@pytest.mark.parametrize("key", ["5/7", r"$\frac{5}{7}$", "10/14"])
def test_a_question_is_never_its_own_example(retriever, key):
    twin = Question(id="other", stem="add the fractions  2/7 + 3/7", key=key)
    assert set(ids(retriever.search(twin, 4))) == set("bcde")
    assert {m.question.id for m in retriever.sample(twin, 4, Random(0))} == set("bcde")


def test_the_same_stem_with_another_key_is_another_question(retriever):
    assert ids(retriever.search(Question(stem="Which is the largest?", key="0.31"), 1)) == ["e"]


def test_excluding_the_topic_leaves_the_rest_of_the_strand(retriever):
    assert set(ids(retriever.search(SEVENTHS, 9, exclude_topic=True))) == set("cde")


def test_encode_chooses_what_is_compared():
    question = Question(stem="Which is the largest?", key="a blue whale", explanation="It is big.")
    stem, key, everything = (
        Retriever(BANK, encode=encode, encoder=MINILM).search(question, 1)[0][1]
        for encode in ("none", "key", "all")
    )
    assert stem == pytest.approx(1, abs=0.01)
    assert len({stem, key, everything}) == 3


def test_knn_shows_the_model_the_neighbours():
    llm = Scripted(replies=[reply("4/14")])
    result = generate(load_graph("knn", llm=llm, bank=BANK, k=2, encoder=MINILM), SEVENTHS)
    assert set(result.examples) == {"a", "b"}
    assert "Answer: 5/9\nDistractor1: 5/18\n[stop]" in result.calls[0].prompt


def test_a_second_process_shares_the_bank_and_imports_no_torch(retriever, tmp_path):
    expected = ids(retriever.search(SEVENTHS))
    rows = [Result(question=m.question, distractors=m.distractors) for m in BANK]
    write_results(rows, tmp_path / "bank.jsonl")
    script = f"""
import json, sys, misstep, misstep.retrieval
retriever = misstep.retrieval.Retriever(misstep.read_bank("bank.jsonl"), encoder={MINILM!r})
hits = retriever.search(misstep.Question(**{SEVENTHS.model_dump()!r}))
heavy = sys.modules.keys() & {{"torch", "numpy", "qdrant_client"}}
print(json.dumps([[m.question.id for m, _ in hits], list(heavy)]))
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert json.loads(output) == [expected, []]


def test_a_server_gives_the_same_neighbours_and_is_filled_once(retriever):
    with QdrantServer() as server:
        for exclude_topic in (False, True):
            remote = Retriever(BANK, encoder=MINILM, qdrant=server.url)
            expected = ids(retriever.search(SEVENTHS, 3, exclude_topic))
            assert ids(remote.search(SEVENTHS, 3, exclude_topic)) == expected
        assert server.uploaded == 5

        (half_filled,) = server.store.get_collections().collections
        server.store.delete(half_filled.name, [0, 1])
        assert len(Retriever(BANK, encoder=MINILM, qdrant=server.url).search(SEVENTHS, 9)) == 5

        server.api_key = "needed"
        with pytest.raises(FatalError, match=r"401.*QDRANT_API_KEY"):
            remote.search(SEVENTHS)


def test_a_rate_limit_is_waited_out_and_an_endless_one_is_explained(monkeypatch):
    waits = []
    monkeypatch.setattr(indexes, "time", SimpleNamespace(sleep=waits.append))
    with QdrantServer() as server:
        remote = Retriever(BANK, encoder=MINILM, qdrant=server.url)
        server.limited = ["7", None, "Sat, 02 Jan 2027 10:00:00 GMT"]
        assert (len(remote.search(SEVENTHS)), waits) == (3, [7, 2, 3])
        for limited in (["1"] * 6, ["3600"]):
            server.limited = limited
            with pytest.raises(FatalError, match="rate limit"):
                remote.search(SEVENTHS)


def test_a_urls_password_is_sent_and_never_shown():
    with QdrantServer() as server:
        server.login = f"Basic {b64encode(b'me:hunter@2').decode()}"
        remote = Retriever(
            BANK, encoder=MINILM, qdrant=server.url.replace("//", "//me:hunter%402@")
        )
        assert len(remote.search(SEVENTHS)) == 3
        server.login = "changed"
        with pytest.raises(FatalError, match="401") as refused:
            remote.search(SEVENTHS)
    assert "hunter" not in str(refused.value)


@pytest.mark.parametrize(
    ("bank", "options", "message"),
    [
        (Bank([mcq("1 + 1", "2")]), {}, "no question with distractors"),
        (BANK, {"qdrant": "somewhere"}, "URL"),
        (BANK, {"encode": "keys"}, "Did you mean 'key'"),
    ],
)
def test_bad_settings_are_refused_at_once(bank, options, message):
    with pytest.raises(InputError, match=message):
        Retriever(bank, **options)


def test_many_copies_of_the_question_do_not_crowd_out_the_others():
    copies = Bank([*[mcq(SEVENTHS.stem, SEVENTHS.key, "4/14")] * 30, *BANK])
    retriever = Retriever(copies, encoder=MINILM)
    assert set(ids(retriever.search(SEVENTHS, 2))) == {"a", "b"}
    assert all(found.question.id for found in retriever.sample(SEVENTHS, 5, Random(0)))
