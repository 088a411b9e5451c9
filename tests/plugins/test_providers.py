import pytest

import misstep
from misstep.core.errors import FatalError, InputError, ModelError
from misstep.core.llm import Request, ask
from misstep.plugins import describe, load_llm
from support.chat import texts
from support.server import Raw, Server


def claude(server, **options):
    given = {"base_url": server.url.removesuffix("/v1"), "api_key": "hunter2key"} | options
    return load_llm("langchain:anthropic:claude-test", max_retries="0", **given)


def message(text, stop_reason="end_turn"):
    body = {"id": "m", "type": "message", "role": "assistant", "model": "claude-test"}
    body |= {"content": [{"type": "text", "text": text}], "stop_reason": stop_reason}
    return Raw(200, body | {"usage": {"input_tokens": 9, "output_tokens": 4}})


def test_anthropics_own_client_writes_distractors_with_no_plugin():
    script = [message("Distractor1: 12\nDistractor2: 3", "refusal")]
    with Server(message("Distractor1: 12\nDistractor2: 34"), script=script) as server:
        llm = claude(server, max_tokens="200", stop_sequences='["END"]')
        graph = misstep.load_graph("cot", llm=llm)
        cut, whole, again = (misstep.generate(graph, stem="3 + 4", key="7") for _ in range(3))
    assert (texts(cut.distractors), texts(whole.distractors)) == (["12"], ["12", "34"])
    assert "cut the model's reply off (refusal)" in cut.notes[0]
    (call,) = again.calls
    assert (call.model, call.cached) == ("langchain:anthropic:claude-test", True)
    assert server.paths == ["/v1/messages"] * 2
    assert (server.requests[0]["max_tokens"], server.requests[0]["stop_sequences"]) == (
        200,
        ["END"],
    )
    assert "hunter2" not in str(describe(llm))


@pytest.mark.parametrize(
    ("status", "said", "kind"),
    [
        (400, "Your credit balance is too low.", FatalError),
        (404, "model: claude-test", FatalError),
        (403, "The input was flagged for hunter2key.", ModelError),
    ],
)
def test_its_errors_are_classed_like_any_others(status, said, kind):
    error = Raw(status, {"type": "error", "error": {"type": "error", "message": said}})
    with Server(error) as server, pytest.raises(kind) as raised:
        ask(claude(server), Request(prompt="?"))
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("spec", "options", "said"),
    [
        ("anthropic:claude", {}, "write langchain:anthropic:MODEL"),
        ("langchain:claude", {}, "Name the provider too"),
        ("langchain:nobody:claude", {}, "Unsupported provider"),
        ("langchain:upstage:solar", {}, "pip install langchain-upstage"),
        ("langchain:anthropic:claude", {"temprature": "0"}, "Did you mean 'temperature'"),
        ("langchain:anthropic:claude", {"max_tokens": "many"}, "max_tokens.*valid integer"),
    ],
)
def test_a_mistake_is_named(spec, options, said):
    with pytest.raises(InputError, match=said):
        load_llm(spec, **options)
