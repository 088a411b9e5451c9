"""The CUDA, bfloat16 and 8-bit paths, on random models."""

from importlib.util import find_spec

import pytest
import torch

import misstep
from misstep.core.errors import FatalError
from misstep.core.tuned_prompts import pair_request
from misstep.plugins.pairwise import load_ranker
from misstep.retrieval.encoder import load_encoder
from misstep.training import train
from support.runs import texts
from support.tiny_models import tiny_tokenizer
from support.tuning import MEMORISE, QUICK, TAUGHT, constant_bank, question, shares_bank

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")
needs_8_bits = pytest.mark.skipif(not find_spec("bitsandbytes"), reason="needs misstep[gpu]")
precisions = pytest.mark.parametrize(
    ("dtype", "int8"),
    [("bfloat16", False), ("float16", False), pytest.param("bfloat16", True, marks=needs_8_bits)],
)


@precisions
def test_a_model_is_tuned_and_then_writes_on_the_gpu(store, base, dtype, int8):
    settings = MEMORISE | {"base": base, "dtype": dtype, "eight_bit": int8}
    trained = train("distractors", constant_bank(60), out="ft", **settings)
    params = store.client.get_run(trained.run_id).data.params
    assert (params["device"], params["precision"]) == ("cuda:0", "int8" if int8 else dtype)
    options = {"llm.dtype": dtype, "llm.int8": int8}
    run = misstep.run("ft", constant_bank(8, start=70), llm="hf:ft", **options)
    assert texts(run.results) == [TAUGHT] * 8
    assert store.client.get_run(run.id).data.params["llm.device"] == "cuda"


@precisions
def test_a_ranker_learns_on_the_gpu_and_gives_the_same_verdicts_on_a_cpu(store, base, dtype, int8):
    settings = QUICK | {"base": base, "dtype": dtype, "eight_bit": int8}
    trained = train("ranker", shares_bank(80), out="r", test=shares_bank(30, 200), **settings)
    assert trained.metrics["test_accuracy"] >= 90
    pairs = [
        pair_request(question(300), *pair)
        for pair in [("-0.0004", "353535"), ("353535", "-0.0004")]
    ]
    for options in ({"dtype": dtype, "int8": int8}, {"device": "cpu", "dtype": "float32"}):
        assert [chance > 0.5 for chance in load_ranker("r", **options)(pairs)] == [True, False]


def test_running_out_of_gpu_memory_gives_advice(store, base):
    def exhaust(*_):
        torch.empty(2**45, device="cuda")

    with pytest.raises(FatalError, match="Halve batch_size"):
        train("answers", constant_bank(5), base=base, out="sb", progress=exhaust)


def test_samples_drawn_on_the_gpu_follow_the_seed(base):
    llm = misstep.load_llm(f"hf:{base}", cache=False, max_tokens=6, dtype="float32")
    graph = misstep.load_graph("sb", llm=llm, samples=3)
    first, again, other = (
        [call.reply for call in misstep.generate(graph, question(1), seed=seed).calls]
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first)) == 3


def test_the_encoder_on_the_gpu_agrees_with_a_cpu(tmp_path):
    from sentence_transformers import SentenceTransformer
    from transformers import MPNetConfig, MPNetModel

    tokenizer = tiny_tokenizer()
    tokenizer.pad_token = tokenizer.eos_token
    tokenizer.save_pretrained(tmp_path)
    MPNetModel(MPNetConfig(vocab_size=len(tokenizer), num_hidden_layers=2)).save_pretrained(
        tmp_path
    )
    stems = ["Work out 7 x 8", "What is a third of 96?"]
    before = torch.cuda.memory_allocated()
    encode = load_encoder(str(tmp_path))
    assert torch.cuda.memory_allocated() > before
    expected = SentenceTransformer(str(tmp_path), device="cpu").encode(stems)
    torch.testing.assert_close(
        torch.tensor(encode(stems)), torch.tensor(expected), atol=1e-3, rtol=0
    )
