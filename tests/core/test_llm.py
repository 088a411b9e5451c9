import pytest
from langchain_core.caches import InMemoryCache
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from langchain_openai import ChatOpenAI

from misstep.core.llm import Request, ask, ask_all
from misstep.core.reasoning import cut_at_stop
from misstep.core.records import Call
from misstep.plugins.base import Model
from support.server import Server


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("7 END 8 [stop]", "7 "),
        ("7", "7"),
        ("<think>end with [stop]</think>7[stop]", "<think>end with [stop]</think>7"),
        ("<think>end with [stop], so", "<think>end with [stop], so"),
        ("end with [stop].</think>7[stop]8", "end with [stop].</think>7"),
        ("[THINK]then [stop][/THINK]7[stop]", "[THINK]then [stop][/THINK]7"),
    ],
)
def test_a_reply_is_cut_at_the_first_stop_outside_its_reasoning(text, kept):
    assert cut_at_stop(text, ["[stop]", "END"]) == kept


@pytest.mark.parametrize(
    ("metadata", "reason"),
    [
        ({}, "stop"),
        ({"stop_reason": "max_tokens"}, "length"),
        ({"finish_reason": "MAX_TOKENS"}, "length"),
        ({"done_reason": "length"}, "length"),
        ({"stop_reason": "end_turn"}, "stop"),
        ({"stop_reason": "refusal"}, "refusal"),
        ({"finish_reason": "SAFETY"}, "safety"),
        ({"stopReason": "guardrail_intervened"}, "guardrail_intervened"),
        ({"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}, "length"),
    ],
)
def test_any_providers_message_is_read(metadata, reason):
    message = AIMessage([{"type": "text", "text": "7"}], response_metadata=metadata)
    call = ask(GenericFakeChatModel(messages=iter([message])), Request(prompt="3 + 4"))
    assert call == Call(prompt="3 + 4", reply="7", finish_reason=reason)


def test_the_runs_seed_reaches_requests_made_inside_a_node():
    class Seeds(Model):
        def reply(self, request):
            return Call(prompt=request.prompt, reply=str(request.seed))

    node = RunnableLambda(lambda _: ask_all(Seeds(), [Request(prompt="?")] * 2))
    assert [call.reply for call in node.invoke(0, {"configurable": {"seed": 9}})] == ["9", "9"]


def test_a_users_model_keeps_its_settings_unless_they_would_make_samples_equal():
    with Server() as server:
        llm = ChatOpenAI(
            model="small",
            base_url=server.url,
            api_key="sk-loopback",
            temperature=0,
            seed=10,
            cache=InMemoryCache(),
        )
        ask(llm, Request(prompt="?"))
        for sample in range(2):
            ask(llm, Request(prompt="?", temperature=1, sample=sample))
    assert [(b["temperature"], b["seed"]) for b in server.requests] == [(0, 10), (1, 10), (1, 11)]
    assert llm.temperature == 0
