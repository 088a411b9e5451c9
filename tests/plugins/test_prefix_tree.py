import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from misstep.core.errors import InputError
from misstep.core.tuned_prompts import LABELS, pair_request
from misstep.plugins.pairwise import load_ranker
from misstep.plugins.prefix_tree import PACKABLE, Example, fastest_collator, packed
from misstep.plugins.weights import load_model, load_tokenizer
from support.server import Server
from support.tiny_models import tiny_adapter, tiny_model
from support.tuning import question

# With three tokens to choose from, most batches share prefixes.
tokens = st.lists(st.integers(3, 5), min_size=1, max_size=7)
batches = st.lists(st.builds(Example, tokens, tokens), min_size=1, max_size=5)


@pytest.mark.parametrize(
    ("kind", "config"),
    [*((kind, {}) for kind in sorted(PACKABLE)), ("mistral", {"sliding_window": 3}), ("gpt2", {})],
)
def test_a_batch_has_the_loss_and_gradients_of_its_examples_taken_singly(tmp_path, kind, config):
    folder = tiny_model(tmp_path, kind, **config)
    plain, fast = (load_model(folder, device="cpu", dtype="float32") for _ in range(2))
    collate = fastest_collator(fast)

    def summed_loss(prompt, completion):
        logits = plain(torch.tensor([prompt + completion])).logits[0, len(prompt) - 1 : -1]
        return torch.nn.functional.cross_entropy(logits, torch.tensor(completion), reduction="sum")

    @settings(max_examples=12)
    @given(batches)
    def check(batch):
        expected = sum(summed_loss(*e) for e in batch) / sum(len(e.completion) for e in batch)
        loss = fast(**collate(batch), use_cache=False).loss
        torch.testing.assert_close(loss, expected, atol=1e-4, rtol=1e-4)
        gradients = [
            torch.autograd.grad(value, list(model.parameters()))
            for value, model in [(loss, fast), (expected, plain)]
        ]
        torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)

    check()


def test_a_shared_prefix_is_fed_once_and_nothing_is_padded():
    batch = packed([Example([1, 2, 3], [4, 5]), Example([1, 2, 6, 7, 8], [9])])
    assert batch["input_ids"].tolist() == [[1, 2, 3, 4, 6, 7, 8]]
    assert batch["logits_to_keep"].tolist() == [2, 3, 6]


@pytest.mark.filterwarnings("ignore:fan_in_fan_out")
@pytest.mark.parametrize("kind", ["mistral", "gpt2"])
def test_the_ranker_compares_the_logits_of_the_two_labels(tmp_path, kind):
    adapter = tiny_adapter(tmp_path / "adapter", tiny_model(tmp_path / "base", kind))
    model, tokenizer = load_model(adapter, device="cpu", dtype="float32"), load_tokenizer(adapter)
    pairs = [pair_request(question(i // 6), str(i), "1/" + "7" * (i % 5)) for i in range(40)]

    def singly(pair):
        (*prompt, a), (*_, b) = (tokenizer.encode(pair.prompt + label) for label in LABELS)
        return model(torch.tensor([prompt])).logits[0, -1, [a, b]].softmax(0)[0].item()

    ranker = load_ranker(adapter, dtype="float32")
    assert ranker(pairs) == pytest.approx(list(map(singly, pairs)), abs=1e-3)
    assert ranker([]) == []


def test_a_remote_model_cannot_be_the_ranker():

    with Server() as server, pytest.raises(InputError, match="judged by its logits"):
        load_ranker("openai:test", base_url=server.url)
