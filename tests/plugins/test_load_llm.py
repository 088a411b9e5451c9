from pathlib import Path

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_openai import ChatOpenAI

import misstep
from misstep.core.errors import InputError, ModelError
from misstep.core.llm import Request, ask
from misstep.plugins import describe, llms, load_llm, register_llm
from support.runs import sums
from support.server import Error, Server


@pytest.fixture(autouse=True)
def _parrot(monkeypatch):
    monkeypatch.setattr(llms, "_registered", {})

    @register_llm
    def parrot(word: str, times: int = 1, access_token: str = ""):
        return FakeListChatModel(responses=[word * times])


def test_a_plugin_gets_the_rest_of_the_spec_and_its_converted_options():
    llm = load_llm("parrot:a:b", times="2", access_token="hunter2")
    assert ask(llm, Request(prompt="?")).reply == "a:ba:b"
    assert describe(llm) == {"spec": "parrot:a:b", "times": 2}
    assert load_llm(llm) is llm


@pytest.mark.parametrize(
    ("llm", "options", "message"),
    [
        ("opnai:small", {}, "Did you mean 'openai'"),
        ("hf", {}, "hf:MODEL"),
        ("parrot:a", {"tims": 2}, "Did you mean 'times'"),
        ("hf:any", {"batch_size": "0"}, "'batch_size' cannot be '0'"),
        (FakeListChatModel(responses=["a"]), {"times": 2}, "need a spec"),
        (7, {}, "not int"),
    ],
)
def test_a_mistake_is_named(llm, options, message):
    with pytest.raises(InputError, match=message):
        load_llm(llm, **options)


def own(server, key, **settings):
    return ChatOpenAI(model="small", base_url=server.url, api_key=key, max_retries=0, **settings)


def retrying(llm):
    return llm.with_retry(stop_after_attempt=2, wait_exponential_jitter=False)


def test_a_wrapped_model_keeps_its_retries_and_fallbacks_and_is_not_cached():
    with Server("first", script=[Error(500)] * 2) as server, Server("second") as spare:
        llm = load_llm(retrying(own(server, "one")).with_fallbacks([own(spare, "two")]))
        replies = [ask(llm, Request(prompt="?", temperature=1)).reply for _ in range(2)]
    assert replies == ["second", "first"]
    assert describe(llm) == {"spec": "RunnableWithFallbacks"}


@pytest.mark.parametrize(
    "wrap",
    [
        lambda llm: llm,
        retrying,
        lambda llm: llm.bind(top_p=0.5),
        lambda llm: retrying(load_llm(llm)),
        lambda llm: retrying(llm).with_fallbacks([llm]),
    ],
)
def test_no_secret_is_quoted_from_a_model_however_it_is_wrapped_or_called(wrap):
    with Server(Error(400, "No use for hunter2key or hunter2header.")) as server:
        llm = load_llm(wrap(own(server, "hunter2key", default_headers={"X-Id": "hunter2header"})))
        for call in (lambda: ask(llm, Request(prompt="?")), lambda: llm.invoke("?")):
            with pytest.raises(ModelError, match=r"No use for \*\*\* or \*\*\*\."):
                call()


def test_a_run_stores_no_key_of_a_model_or_of_its_fallback(store):
    with Server(Error(400, "No use for hunter2first or hunter2spare.")) as server:
        llm = retrying(own(server, "hunter2first")).with_fallbacks([own(server, "hunter2spare")])
        run = misstep.run("cot", sums(1), llm=llm, out="out.jsonl")
    assert "No use for *** or ***." in run.results[0].error
    (trace,) = store.traces(run.id, spans=True)
    assert "No use for" in trace.to_json()
    assert "hunter2" not in trace.to_json() + Path("out.jsonl").read_text()
