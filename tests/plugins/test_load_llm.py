import pytest
from langchain_core.language_models import FakeListChatModel

from misstep.core.errors import InputError
from misstep.core.llm import Request, ask
from misstep.plugins import describe, llms, load_llm, register_llm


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


def test_a_model_with_retries_or_fallbacks_can_be_asked():
    llm = load_llm(FakeListChatModel(responses=["a"]).with_retry())
    assert ask(llm, Request(prompt="?", temperature=1)).reply == "a"
