"""Mistral-7B-Instruct-v0.2's own tokenizer, against its makers' encoding of a conversation."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

import pytest
from mistral_common.protocol.instruct.request import ChatCompletionRequest
from mistral_common.tokens.tokenizers.mistral import MistralTokenizer
from transformers import LlamaTokenizer

from misstep.core.llm import Request, ask
from misstep.plugins import load_llm
from misstep.plugins.weights import prompt_ids
from misstep.training import train
from misstep.training.model import completed
from misstep.training.tasks import lessons_of
from support.tiny_models import tiny_adapter
from support.tuning import MISTRAL_TEMPLATE, QUICK, constant_bank


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tokenizer")
    shutil.copy(files("mistral_common") / "data/tokenizer.model.v1", folder / "tokenizer.model")
    return LlamaTokenizer.from_pretrained(folder, legacy=False, chat_template=MISTRAL_TEMPLATE)


@pytest.mark.parametrize(("task", "first"), [("distractors", "▁Dist"), ("answers", "▁Answer")])
def test_training_and_generation_use_the_tokens_that_mistral_does(tokenizer, task, first):
    ((lesson,),) = lessons_of(task, constant_bank(1), "key")
    turns = [("user", lesson.request.prompt), ("assistant", lesson.reply), ("user", "Thanks")]
    chat = ChatCompletionRequest(messages=[{"role": r, "content": text} for r, text in turns])
    theirs = MistralTokenizer.v1().encode_chat_completion(chat).tokens
    prompt, reply = completed(tokenizer, lesson)
    asked = prompt_ids(tokenizer, lesson.request)
    assert tokenizer.convert_ids_to_tokens(reply[0]) == first
    assert prompt + reply == theirs[: theirs.index(tokenizer.eos_token_id) + 1]
    assert asked == theirs[: len(asked)]


def test_with_no_opening_the_model_writes_the_space_itself(tokenizer):
    assert tokenizer.convert_ids_to_tokens(prompt_ids(tokenizer, Request(prompt="Hi")))[-1] == "]"


@pytest.mark.parametrize(
    ("record", "lead"),
    [({"task": "answers"}, ""), ({"task": "answers", "spaced_reply": True}, " "), (None, " ")],
    ids=["from 0.1.0", "from today", "from another program"],
)
def test_an_adapter_is_prompted_as_it_was_trained(base, tmp_path, record, lead):
    folder = tiny_adapter(tmp_path, base)
    if record:
        (tmp_path / "misstep.json").write_text(json.dumps(record))
    call = ask(load_llm(f"hf:{folder}"), Request(prompt="Q", opening="Answer:", max_tokens=1))
    assert call.input_tokens == 1 + len(f" [INST] Q [/INST]{lead}Answer:")


def test_a_job_begun_without_the_space_ends_without_it(store, base):
    def stop(losses, step, steps):
        if step == 3:
            raise KeyboardInterrupt

    settings = QUICK | {"base": base, "checkpoint_steps": 1, "out": "sb"}
    with pytest.raises(KeyboardInterrupt):
        train("answers", constant_bank(10), progress=stop, **settings)
    record = json.loads(Path("sb/misstep.json").read_text())
    assert record.pop("spaced_reply")
    Path("sb/misstep.json").write_text(json.dumps(record))
    train("answers", constant_bank(10), **settings)
    assert not load_llm("hf:sb").inner.checkpoint.spaced
