import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch

from misstep.core.cpu import _LaidOut, has_bfloat16
from misstep.core.errors import FatalError, InputError, ModelError
from misstep.core.llm import Request, ask, ask_all
from misstep.plugins import describe, hf, load_llm, preferred_concurrency, weights
from misstep.plugins.draft import Draft
from misstep.plugins.packed import PACKABLE, Slots, pack
from misstep.plugins.weights import load_model, load_tokenizer, prompt_ids
from support.tiny_models import HAS_FBGEMM, tiny_adapter, tiny_model, tiny_tokenizer

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("llama"))


@pytest.fixture(autouse=True)
def _fresh_workers():
    yield
    while hf._workers:
        hf._workers.popitem()[1].close()


@pytest.fixture
def steps(monkeypatch):
    """For each pass through a model, the number of rows and of tokens fed."""
    seen, step = [], Slots.step

    def spy(self, rows):
        fed = sum(len(row) - len(held) for row, held in zip(rows, self.held, strict=False))
        seen.append((len(rows), fed))
        return step(self, rows)

    monkeypatch.setattr(Slots, "step", spy)
    return seen


def local(folder, **options):
    return load_llm(f"hf:{folder}", cache=False, **{"device": "cpu", "dtype": "float32"} | options)


def varied_requests(count, **settings):
    """Prompts of many lengths that share starts of many lengths."""
    rng = random.Random(0)
    stem = "Write three wrong answers to this question about adding fractions. "
    return [
        Request(
            prompt=stem[: rng.randrange(len(stem))] + str(rng.random()) * rng.randrange(3),
            max_tokens=rng.randint(1, 14),
            **settings,
        )
        for _ in range(count)
    ]


def generated(folder, requests):
    """What transformers makes of each request by itself."""
    model, tokenizer = load_model(folder, device="cpu", dtype="float32"), load_tokenizer(folder)
    replies = []
    for request in requests:
        ids = torch.tensor([prompt_ids(tokenizer, request)])
        output = model.generate(
            input_ids=ids,
            attention_mask=torch.ones_like(ids),
            max_new_tokens=request.max_tokens,
            do_sample=False,
        )
        replies.append(tokenizer.decode(output[0, ids.shape[1] :], skip_special_tokens=True))
    return replies


def in_16_bits(folder):
    model = load_model(folder, device="cpu", dtype="bfloat16")
    for name, parameter in model.named_parameters():
        if name.endswith("bias"):
            parameter.data.normal_()
    model.save_pretrained(folder)
    return folder


def laid_out():
    (worker,) = hf._workers.values()
    return any(isinstance(layer, _LaidOut) for layer in worker.model.modules())


def replies(llm, requests):
    return [call.reply for call in ask_all(llm, requests)]


@pytest.mark.parametrize(
    ("kind", "config"),
    [
        *[(kind, {}) for kind in sorted(PACKABLE)],
        ("mistral", {"sliding_window": 7}),
        ("gemma3_text", {"sliding_window": 7}),
        ("gpt_neox", {}),
    ],
)
def test_greedy_replies_equal_transformers_generate(tmp_path, kind, config):
    folder = tiny_model(tmp_path, kind, tie_word_embeddings=False, **config)
    requests = varied_requests(12)
    expected = generated(folder, requests)
    assert len(set(expected)) > 6
    assert replies(local(folder, batch_size=5), requests) == expected


@pytest.mark.parametrize("kind", sorted(PACKABLE - {"gpt2"}))
def test_weights_saved_in_16_bits_stay_so_and_give_the_same_replies(tmp_path, kind):
    folder = in_16_bits(tiny_model(tmp_path, kind, attention_bias=True))
    requests = varied_requests(12)
    assert replies(local(folder), requests) == generated(folder, requests)
    assert laid_out() == HAS_FBGEMM


def test_weights_saved_in_32_bits_are_not_rounded(base):
    replies(local(base), varied_requests(1))
    assert not laid_out()


@pytest.mark.parametrize(
    "lora", [{}, {"use_dora": True}, {"modules_to_save": ["lm_head"]}], ids=str
)
def test_an_adapter_joins_a_base_that_is_held_in_16_bits(tmp_path, lora):
    base = in_16_bits(tiny_model(tmp_path / "base", tie_word_embeddings=False, attention_bias=True))
    folders = [base, tiny_adapter(tmp_path / "adapter", base, **lora), base]
    requests = varied_requests(6)
    expected = [generated(folder, requests) for folder in folders]
    assert expected[0] != expected[1]
    assert [replies(local(folder), requests) for folder in folders] == expected
    assert laid_out() == (HAS_FBGEMM and "use_dora" not in lora)


def test_an_adapter_joins_a_base_that_runs_in_bfloat16(tmp_path):
    base = in_16_bits(tiny_model(tmp_path / "base", tie_word_embeddings=False, attention_bias=True))
    folders = [base, tiny_adapter(tmp_path / "adapter", base), base]
    requests = [request.model_copy(update={"max_tokens": 1}) for request in varied_requests(20)]
    expected = [generated(folder, requests) for folder in folders]
    assert sum(a != b for a, b in zip(*expected[:2], strict=True)) > 6
    for folder, wanted in zip(folders, expected, strict=True):
        found = replies(local(folder, dtype="bfloat16"), requests)
        # Rounding can turn a near tie.
        assert sum(a != b for a, b in zip(found, wanted, strict=True)) <= 3
    assert laid_out() == has_bfloat16()


def test_a_real_model_replies_as_transformers_does():
    requests = [
        Request(prompt="What is 17 + 26?", max_tokens=9),
        Request(prompt="What is half of 0.7? Say so briefly.", max_tokens=5),
        Request(prompt="2 × 3 = 6\n2 × 4 = 8", max_tokens=7, continuation=True),
    ]
    assert replies(local(SMOL), requests) == generated(SMOL, requests)


def test_requests_are_decoded_together_and_leave_when_done(base, steps):
    llm = local(base, batch_size=8)
    calls = ask_all(llm, varied_requests(24))
    assert max(rows for rows, _ in steps) == 8 == preferred_concurrency(llm)
    assert sum(rows for rows, _ in steps) == sum(call.output_tokens for call in calls)


def test_a_prompt_that_samples_share_is_computed_once(base, steps):
    prompt = "Work out 3/8 + 1/4. " * 5
    requests = [Request(prompt=prompt, temperature=1, sample=i, max_tokens=6) for i in range(10)]
    calls = ask_all(local(base), requests)
    written = sum(call.output_tokens for call in calls)
    assert sum(fed for _, fed in steps) == calls[0].input_tokens - 1 + written


def test_samples_depend_on_seed_and_index_but_not_on_company(base):
    llm = local(base)
    requests = [Request(prompt="7 x 8", temperature=1, sample=i, max_tokens=12) for i in range(6)]
    together = replies(llm, requests + varied_requests(5))[:6]
    assert len(set(together)) == 6
    assert [ask(llm, request).reply for request in reversed(requests)] == together[::-1]
    assert ask(llm, requests[0], {"configurable": {"seed": 1}}).reply != together[0]


@pytest.mark.parametrize(("top_p", "wanted"), [(None, [0.6, 0.3, 0.1]), (0.8, [2 / 3, 1 / 3])])
def test_samples_follow_the_tempered_distribution(top_p, wanted):
    draft = Draft(
        Request(prompt="", temperature=2, top_p=top_p), [0], 3001, tiny_tokenizer(), ends=()
    )
    while not draft.finish_reason:
        draft.advance(2 * torch.tensor([0.6, 0.3, 0.1]).log())
    shares = torch.tensor(draft.tokens).bincount() / 3000
    assert shares.tolist() == pytest.approx(wanted, abs=0.03)


@pytest.mark.parametrize(
    ("wanted", "reply"),
    [
        (["7", "\n", "8", "\n"], "A:7\nB:8\n"),
        (["\n", "\n", "</s>", "</s>"], "A:?\nB:?\n"),
        ([*"\\[\n7\n\\]\n8\n"], "A:\\[\n7\n\\]\nB:8\n"),
    ],
)
def test_a_form_gets_one_filled_line_for_each_label(wanted, reply):
    tokenizer = tiny_tokenizer()
    draft = Draft(Request(prompt="", opening="A:", form=("B:",)), [0], 50, tokenizer, ends={1})
    for token in wanted:
        logits = torch.zeros(len(tokenizer))
        logits[tokenizer.convert_tokens_to_ids([token, "?"])] = torch.tensor([2.0, 1.0])
        draft.advance(logits)
    assert (draft.text, draft.finish_reason) == (reply, "stop")


@torch.inference_mode()
def test_rows_may_grow_by_several_tokens_in_one_step(base):
    plain, model = (load_model(base, device="cpu", dtype="float32") for _ in range(2))
    slots, rng = pack(model)(model), random.Random(0)
    rows = [[], [], [7] * 90, []]
    for slot in range(len(rows)):
        slots.fill(slot, 0, 0)
    for _ in range(12):
        for row in rows:
            row += rng.choices(range(90), k=rng.choice([1, 1, 12]))
        expected = torch.cat([plain(torch.tensor([row])).logits[:, -1] for row in rows])
        torch.testing.assert_close(slots.step(rows), expected, atol=1e-3, rtol=0)


def test_a_stop_string_ends_decoding(base):
    llm, request = local(base), Request(prompt="9 - 4", max_tokens=20)
    whole = ask(llm, request)
    assert (whole.finish_reason, whole.output_tokens) == ("length", 20)
    stop = whole.reply[6:9]
    cut = ask(llm, request.model_copy(update={"stop": (stop,)}))
    assert (cut.reply, cut.finish_reason) == (whole.reply.partition(stop)[0], "stop")
    assert cut.output_tokens < 20


def test_the_reply_starts_with_the_opening(base):
    request = Request(prompt="9 - 4", opening="Distractor1:", max_tokens=5)
    assert ask(local(base), request).reply == "Distractor1:" + generated(base, [request])[0]


@pytest.mark.parametrize(
    ("request_", "text"),
    [
        (Request(prompt="Q", opening="A:"), "<s>[user]Q[assistant]A:"),
        (Request(prompt="Q", opening="A:", continuation=True), "<s>Q\nA:"),
        (Request(prompt="Q\n", continuation=True), "<s>Q\n"),
        (Request(prompt="Q</s>"), "<s>[user]Q< /s>[assistant]"),
    ],
)
def test_prompts_have_one_bos_and_no_control_token_from_the_question(request_, text):
    tokenizer = tiny_tokenizer()
    assert tokenizer.decode(prompt_ids(tokenizer, request_)) == text


def test_mode_overrides_what_a_request_suggests(base):
    chat, plain = (Request(prompt="6 x 6", continuation=c, max_tokens=8) for c in (False, True))
    expected = generated(base, [chat, plain])
    assert replies(local(base), [chat, plain]) == expected
    assert replies(local(base, mode="chat"), [chat, plain]) == [expected[0]] * 2
    assert replies(local(base, mode="plain"), [chat, plain]) == [expected[1]] * 2


def test_out_of_memory_halves_the_batch_and_changes_no_reply(base, monkeypatch):
    requests = varied_requests(16, temperature=1)
    expected, step, refused = replies(local(base), requests), Slots.step, []

    def small_gpu(self, rows):
        if len(rows) > 3 or max(map(len, rows)) > 200:
            refused.append(len(rows))
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return step(self, rows)

    monkeypatch.setattr(Slots, "step", small_gpu)
    assert replies(local(base), requests) == expected
    assert 1 <= len(refused) <= 3
    with pytest.raises(ModelError, match="alone is too big"):
        ask(local(base), Request(prompt="1" * 220))


def test_the_context_window_bounds_prompt_and_reply(base):
    llm = local(base)
    with pytest.raises(ModelError, match=r"has 318 tokens.*at most 256"):
        ask(llm, Request(prompt="1" * 300))
    call = ask(llm, Request(prompt="1" * 235))
    assert (call.input_tokens + call.output_tokens, call.finish_reason) == (256, "length")


def test_adapters_share_their_base_and_never_mix(base, tmp_path):
    folders = [tiny_adapter(tmp_path / "a", base, 1), base, tiny_adapter(tmp_path / "b", base, 2)]
    requests = varied_requests(6)
    expected = [generated(folder, requests) for folder in folders]
    assert len({tuple(each) for each in expected}) == 3
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda folder: replies(local(folder), requests), folders)) == expected
    assert [replies(local(folder), requests) for folder in folders] == expected
    assert len(hf._workers) == 1


def test_an_adapter_retrained_in_place_gets_new_replies(base, tmp_path):
    request = Request(prompt="15 + 28", max_tokens=12)
    spec = f"hf:{tiny_adapter(tmp_path, base, 1)}"
    first = ask(load_llm(spec), request)
    assert ask(load_llm(spec), request).cached
    tiny_adapter(tmp_path, base, 2)
    (tmp_path / "misstep.json").write_text(json.dumps({"run_id": "abc"}))
    second = ask(load_llm(spec), request)
    assert not second.cached
    assert second.reply != first.reply
    assert describe(spec)["trained_by"] == "abc"


def test_a_damaged_adapter_fails_alone(base, tmp_path):
    request = Request(prompt="5 + 8", max_tokens=8)
    (Path(tiny_adapter(tmp_path, base)) / "adapter_model.safetensors").write_bytes(b"cut short")
    with pytest.raises(FatalError, match="Cannot load"):
        ask(local(tmp_path), request)
    assert [ask(local(base), request).reply] == generated(base, [request])


def test_cached_replies_load_no_weights(base):
    request = Request(prompt="12 / 4", max_tokens=4)
    ask(load_llm(f"hf:{base}"), request)
    hf.unload_idle()
    assert ask(load_llm(f"hf:{base}"), request).cached
    assert not hf.any_loaded()


def test_a_models_own_code_is_never_run(base, tmp_path):
    folder = shutil.copytree(base, tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    auto_map = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": auto_map}))
    with pytest.raises(FatalError, match="custom code"):
        ask(local(folder), Request(prompt="1 + 1"))
    assert not (tmp_path / "ran").exists()


def test_missing_weights_are_not_made_up(base, tmp_path):
    folder = shutil.copytree(base, tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 3}))
    with pytest.raises(FatalError, match=r"no weights for model\.layers\.2"):
        ask(local(folder), Request(prompt="1 + 1"))


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(InputError, match="holds neither"):
        describe(f"hf:{tmp_path}")
    with pytest.raises(InputError, match="is not a folder"):
        describe(f"hf:{tmp_path}/missing")


def test_a_model_that_cannot_fit_is_refused_before_its_weights_are_read(base, monkeypatch):
    monkeypatch.setattr(weights, "free_memory", lambda device: 1000)
    with pytest.raises(FatalError, match=r"needs about .* GB in float32"):
        ask(local(base), Request(prompt="1 + 1"))


def test_mistral_is_refused_before_any_download(monkeypatch):
    monkeypatch.setattr(weights, "free_memory", lambda device: 8 * 10**9)
    monkeypatch.setattr("misstep.plugins.mistral.locate", None)
    with pytest.raises(InputError, match=r"31\.9 GB in float32.*8\.0 GB free.*openai:"):
        describe(load_llm("mistral", device="cpu", dtype="float32"))


def test_mistral_refuses_another_models_adapter(base, tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "free_memory", lambda device: 10**12)
    with pytest.raises(InputError, match="not an adapter for mistralai"):
        describe(f"mistral:{tiny_adapter(tmp_path, base)}")


@pytest.mark.parametrize(
    ("features", "dtype"), [({"avx2": True}, torch.float32), ({"amx_bf16": True}, torch.bfloat16)]
)
def test_bfloat16_is_used_only_where_the_processor_has_it(monkeypatch, features, dtype):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: features)
    assert weights.pick_dtype("cpu") is dtype
