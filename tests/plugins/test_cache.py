from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import GenericFakeChatModel
from langchain_openai import ChatOpenAI

from misstep.core.errors import FatalError, ModelError
from misstep.core.llm import Request, ask, ask_all
from misstep.core.prompts import COT
from misstep.core.records import Call, Question
from misstep.plugins import describe, load_llm
from support.server import Error, Reply, Server

REQUEST = Request(prompt="Work out 3 + 4")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path))
    return tmp_path


@pytest.fixture
def server():
    """Its replies count up from 1, so a repeated reply came from the cache."""
    numbers = count(1)
    with Server(lambda body: str(next(numbers))) as server:
        yield server


def remote(server, model="small", **options):
    return load_llm(f"openai:{model}", **{"base_url": server.url, "api_key": "sk-one"} | options)


def own(server, **settings):
    return ChatOpenAI(model="small", base_url=server.url, api_key="sk-secret", **settings)


@pytest.mark.parametrize("build", [remote, lambda server: load_llm(own(server))])
def test_five_samples_come_back_as_the_same_five(server, build):
    requests = [Request(prompt="3 + 4", temperature=1, sample=i) for i in range(5)]
    first, again = (ask_all(build(server), requests) for _ in range(2))
    assert sorted(call.reply for call in first) == list("12345")
    assert not any(call.cached for call in first)
    assert again == [call.model_copy(update={"cached": True}) for call in first]
    assert len(server.requests) == 5


@pytest.mark.parametrize("field", sorted(Request.model_fields.keys() - {"question_id", "parse"}))
def test_every_part_of_a_request_is_in_the_key(server, field):
    others = {
        "prompt": "?",
        "opening": "A",
        "extra": {"top_p": 0.5},
        "stop": ["x"],
        "form": ["B"],
        "history": [("system", "Be brief.")],
    }
    changed = Request(**REQUEST.model_dump() | {field: others.get(field, 1)})
    assert [ask(remote(server), request).reply for request in (REQUEST, changed)] == ["1", "2"]


def test_the_key_holds_what_affects_a_reply_and_nothing_else(server):
    ask(remote(server), REQUEST)
    renamed = REQUEST.model_copy(update={"question_id": "9"})
    assert ask(remote(server, api_key="sk-two", timeout=9, retries=1), renamed).cached
    assert not ask(remote(server), REQUEST, {"configurable": {"seed": 1}}).cached
    with Server() as elsewhere:
        others = [remote(server, "large"), remote(server, max_tokens=9), remote(elsewhere)]
        assert not any(ask(llm, REQUEST).cached for llm in others)


def test_with_the_cache_off_nothing_is_read_or_written(server, folder):
    ask(remote(server), REQUEST)
    off = load_llm(remote(server), cache=False)
    assert [ask(llm, REQUEST).reply for llm in (off, load_llm(off), remote(server))] == list("231")


def test_identical_calls_in_flight_are_paid_for_once(server):
    server.latency = 0.2
    with ThreadPoolExecutor(6) as pool:
        calls = list(pool.map(lambda _: ask(remote(server), REQUEST), range(6)))
    assert sorted((call.reply, call.cached) for call in calls) == [("1", False)] + [("1", True)] * 5


def test_failures_and_empty_replies_are_not_kept(server):
    server.script.extend([Error(400), " \n"])
    with pytest.raises(ModelError):
        ask(remote(server), REQUEST)
    assert [ask(remote(server), REQUEST).reply for _ in range(3)] == [" \n", "1", "1"]


@pytest.mark.parametrize("build", [remote, lambda server: load_llm(own(server))])
@pytest.mark.parametrize(
    "poor",
    [
        Reply("Distractor1: 5\nDistractor2: 4", "content_filter"),
        Reply("Distractor1: 5\nDistractor2: 4", "abort"),
        Reply("Distractor1: 5\nDistractor2: " + "4" * 400, "length"),
        "I cannot help with that.",
        "<think>Distractor1: 5</think>",
    ],
)
def test_a_cut_or_unusable_reply_is_asked_for_again(server, build, poor):
    server.script.extend([poor, "Distractor1: 9"])
    request = COT.request(Question(stem="3 + 4", key="7"))
    _, second, third = (ask(build(server), request) for _ in range(3))
    assert (second.reply, second.cached, third.cached) == ("Distractor1: 9", False, True)


def test_a_cut_reply_that_is_already_stored_is_a_miss(server, folder):
    ask(remote(server), REQUEST)
    (entry,) = folder.rglob("*.json")
    entry.write_text(
        Call(prompt=REQUEST.prompt, reply="4", finish_reason="length").model_dump_json()
    )
    assert ask(remote(server), REQUEST).reply == "2"


@pytest.mark.parametrize("build", [remote, lambda server: load_llm(own(server))])
def test_half_an_emoji_is_dropped_and_the_rest_is_kept(server, build):
    server.default = "7 \U0001f600 \ud83d"
    assert [ask(build(server), REQUEST).reply for _ in range(2)] == ["7 \U0001f600 "] * 2
    assert len(server.requests) == 1


@pytest.mark.parametrize("damage", [b"", b'{"prompt": "Work', b"\xff\x00", b"[]"])
def test_a_damaged_entry_is_a_miss_and_is_mended(server, folder, damage):
    ask(remote(server), REQUEST)
    (entry,) = folder.rglob("*.json")
    entry.write_bytes(damage)
    assert [ask(remote(server), REQUEST).reply for _ in range(2)] == ["2", "2"]


def test_a_cache_that_cannot_be_written_stops_the_run(server, folder):
    (folder / "replies").write_text("a file where a folder should be")
    with pytest.raises(FatalError, match="MISSTEP_CACHE"):
        ask(remote(server), REQUEST)


def test_a_users_models_share_entries_only_when_their_settings_match(server):
    models = [own(server), own(server, temperature=0.5), own(server)]
    assert [ask(load_llm(model), REQUEST).reply for model in models] == ["1", "2", "1"]
    assert describe(models[1]) == {"spec": "ChatOpenAI:small", "temperature": 0.5}


def test_an_address_from_the_environment_is_in_the_key(monkeypatch):
    for reply in "ab":
        with Server(reply) as server:
            for name, value in server.env.items():
                monkeypatch.setenv(name, value)
            assert ask(load_llm(ChatOpenAI(model="small")), REQUEST).reply == reply


def test_a_model_that_cannot_be_identified_is_not_cached():
    for reply in "ab":
        assert ask(load_llm(GenericFakeChatModel(messages=iter(reply))), REQUEST).reply == reply


def test_a_wrapped_call_is_traced_once(server):
    ends = []

    class Counter(BaseCallbackHandler):
        def on_llm_end(self, response, **_):
            ends.append(response)

    for llm in (load_llm(own(server)), remote(server)):
        ask(llm, REQUEST, {"callbacks": [Counter()]})
    assert len(ends) == 2


@pytest.mark.parametrize(("status", "kind"), [(401, FatalError), (400, ModelError)])
def test_a_users_model_fails_like_a_built_in_one_and_its_key_is_not_quoted(server, status, kind):
    server.default = Error(status, "No use for sk-secret here.")
    with pytest.raises(kind, match=r"ChatOpenAI:small failed: .* No use for \*\*\* here"):
        ask(load_llm(own(server)), REQUEST)


def test_the_cache_can_be_turned_off_by_an_option_given_as_text(server, folder):
    llm = remote(server, cache="false")
    assert [ask(llm, REQUEST).reply for _ in range(2)] == ["1", "2"]
