import json
import os
import socket
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from transformers import MistralConfig

import misstep
from misstep.core.errors import FatalError, InputError
from misstep.core.records import MCQ, Bank, Question
from misstep.formats import split
from misstep.plugins.prefix_tree import padded
from misstep.plugins.weights import load_model
from misstep.training import train
from misstep.training.model import tokenised
from misstep.training.recipe import Recipe
from misstep.training.tasks import lessons_of
from support.runs import command, spawn, texts, until
from support.tiny_models import tiny_model, tiny_tokenizer
from support.tuning import MEMORISE, QUICK, TAUGHT, constant_bank, question, saved, shares_bank

RECIPES = Path(__file__).parents[2] / "training"
STEADY = QUICK | {"learning_rate": 1e-3, "dtype": "float32"}
"""Settings under which rounding errors stay small."""


def flags(settings):
    return [part for name, value in settings.items() for part in ("--set", f"{name}={value}")]


def assert_same_weights(first, second, **tolerance):
    weights = (load_file(Path(folder, "adapter_model.safetensors")) for folder in (first, second))
    torch.testing.assert_close(*weights, **tolerance)


def test_the_papers_recipe_tunes_a_mistral_that_loads_answers_and_stops(store, base, capsys):
    bank = constant_bank(60)
    recipe = ["--recipe", RECIPES / "mistral-ft.toml", "--base", f"hf:{base}", *flags(MEMORISE)]
    status, printed, _ = command(
        capsys, "train", "distractors", saved(bank, "bank.jsonl"), *recipe, "--out", "ft"
    )
    (tuning,) = store.runs()
    tuned_by = tuning.info.run_id
    assert (status, tuning.info.status) == (0, "FINISHED")
    assert tuned_by in printed

    config = json.loads(Path("ft/adapter_config.json").read_text())
    assert (config["r"], config["lora_alpha"], config["lora_dropout"]) == (32, 16, 0.05)
    assert sorted(config["target_modules"]) == ["k_proj", "o_proj", "q_proj", "v_proj"]
    assert not Path("ft/checkpoints").exists()

    assert tuning.data.params["learning_rate"] == "0.01"
    assert tuning.inputs.dataset_inputs[0].dataset.digest == misstep.read_bank("bank.jsonl").digest
    assert len(store.client.get_metric_history(tuned_by, "validation_loss")) == 3
    assert len(store.client.get_metric_history(tuned_by, "train_loss")) == 3 * 48

    unseen = constant_bank(3, start=70)
    for spec in ("hf:ft", f"runs:/{tuned_by}"):
        run = misstep.run("ft", unseen, llm=spec, cache=False)
        assert texts(run.results) == [TAUGHT] * 3
        assert run.results[0].calls[0].reply == "Distractor1: 71\nDistractor2: 82\nDistractor3: 93"
        assert store.client.get_run(run.id).data.tags["misstep.trained_by"] == tuned_by
    assert misstep.run("ft", unseen, llm=f"hf:{base}", limit=1).metrics["proportional"] == 0

    with pytest.raises(InputError, match="needs a model from `misstep train answers`"):
        misstep.load_graph("sb", llm="hf:ft")
    with pytest.raises(InputError, match="Did you mean 'dtype'"):
        misstep.load_llm(f"runs:/{tuned_by}", dtyp="float32")
    with pytest.raises(InputError, match="is an adapter"):
        train("answers", bank, base="ft", out="again")
    with pytest.raises(InputError, match="has no adapter"):
        misstep.load_llm(f"runs:/{run.id}")


def test_smollm2_is_tuned_to_answer_and_then_sampled(store):
    settings = {"limit": 3, "batch_size": 2, "validation": 0, "warmup_steps": 0}
    recipe = RECIPES / "smol-sb.toml"
    trained = train("answers", constant_bank(5), out="sb", recipe=recipe, **settings)
    options = {"samples": 4, "llm.max_tokens": 8}
    result = misstep.generate(misstep.load_graph("sb", llm="hf:sb", **options), question(777))
    assert trained.metrics["train_questions"] == 3
    assert 3 <= len(result.calls) <= 4
    assert result.distractors
    assert "877" not in texts([result])[0]


def test_a_ranker_learns_a_planted_preference_and_scores_a_run(store, base, capsys):
    settings = QUICK | {"base": base}
    trained = train("ranker", shares_bank(80), out="r", test=shares_bank(30, 200), **settings)
    assert trained.metrics["test_accuracy"] >= 90
    assert trained.metrics["test_accuracy_over_20"] == trained.metrics["test_accuracy"]
    assert trained.metrics["validation_pairs"] == 2 * 16

    def offering(*options):
        offered = [misstep.Distractor(text=text) for text in options]
        return misstep.chain(lambda state: {"distractors": offered})

    questions = Bank(
        MCQ(question=question(i), distractors=[{"text": "353535"}]) for i in (300, 301)
    )
    for offered, expected in [("-0.0004", 1.0), ("353535", 0.5)]:
        run = misstep.run(offering(offered), questions)
        _, printed, _ = command(capsys, "score", run.id, "--ranker", f"runs:/{trained.run_id}")
        assert f"Preference score: {expected:.3f}" in printed
        assert store.client.get_run(run.id).data.metrics["preference"] == expected

    graph = misstep.chain(
        offering("353535", "-0.0004", "353562"), misstep.nodes.rank_pairs("r", n=1)
    )
    assert texts([misstep.generate(graph, question(300))]) == [["-0.0004"]]


def test_training_stops_early_and_keeps_the_best_epoch(store, base):
    """The validation questions contradict the others, so learning soon makes their loss worse."""

    def reversed_shares(mcq):
        first, second = mcq.distractors
        swapped = [first.model_copy(update={"share": 0.0}), second]
        return MCQ(question=mcq.question, distractors=swapped)

    seen, held = split(shares_bank(60))
    bank = Bank([*seen, *map(reversed_shares, held)])
    kept = {}

    def keep(losses, step, steps):
        if "validation_loss" in losses:
            kept[step] = losses["validation_loss"]

    settings = QUICK | {"epochs": 20, "base": base, "patience": 2, "dtype": "float32"}
    metrics = train("ranker", bank, out="r", progress=keep, **settings).metrics
    assert metrics["epochs_run"] == metrics["best_epoch"] + 2 < 20
    assert metrics["best_validation_loss"] == min(kept.values())

    _, (groups,) = tokenised("ranker", Recipe(base=base), lessons_of("ranker", bank.mcqs[-12:]))
    loss = load_model("r", device="cpu", dtype="float32")(
        **padded([e for group in groups for e in group])
    ).loss
    assert loss.item() == pytest.approx(min(kept.values()), abs=1e-3)
    assert kept[max(kept)] > loss.item() + 0.01


def test_a_killed_job_resumes_to_the_weights_of_an_unbroken_one(store, base):
    bank = saved(constant_bank(40), "bank.jsonl")
    settings = STEADY | {"base": base, "checkpoint_steps": 3, "epochs": 4}
    job = spawn("train", "distractors", bank, "--out", "killed", *flags(settings))
    until(lambda: any(Path("killed").glob("checkpoints/*/trainer_state.json")) or job.poll())
    job.kill()
    job.communicate()
    cut_short = Path("killed/checkpoints/checkpoint-31")
    cut_short.mkdir()
    (cut_short / "trainer_state.json").write_text('{"global_st')
    first_run = json.loads(Path("killed/misstep.json").read_text())["run_id"]

    with pytest.raises(InputError, match=r"other settings \(epochs was 4\)"):
        train("distractors", bank, out="killed", **settings | {"epochs": 5})
    steps = []
    resumed = train(
        "distractors", bank, out="killed", progress=lambda _, at, of: steps.append(at), **settings
    )
    train("distractors", bank, out="unbroken", **settings)
    assert resumed.run_id == first_run
    assert steps[0] > 3
    assert_same_weights("killed", "unbroken", atol=2e-4, rtol=0)
    assert {run.info.status for run in store.runs()} == {"FINISHED"}
    with pytest.raises(InputError, match="holds a finished adapter"):
        train("distractors", bank, out="killed", **settings)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_a_full_disk_is_one_line_and_the_job_resumes_once_there_is_room(store, base):
    bank = constant_bank(10)
    settings = STEADY | {"base": base, "checkpoint_steps": 1}
    steps = []

    def fill_the_disk(_, step, __):
        steps.append(step)
        if step == when and not full.is_symlink():
            full.parent.mkdir(exist_ok=True)
            full.unlink(missing_ok=True)
            full.symlink_to("/dev/full")

    # Each is written by another library, with an error of its own.
    for when, name in [
        (2, "checkpoints/checkpoint-2/optimizer.pt"),
        (3, "checkpoints/checkpoint-3/trainer_state.json"),
        (4, "tokenizer.json"),
    ]:
        full = Path("ft", name)
        with pytest.raises(FatalError, match=r"^Cannot write to ft\. .* disk is full.*\.\Z"):
            train("distractors", bank, out="ft", progress=fill_the_disk, **settings)
        assert steps[-1] == when
        assert [run.info.status for run in store.runs()] == ["FAILED"]
        full.unlink()
        steps.append("again")

    train("distractors", bank, out="ft", progress=fill_the_disk, **settings)
    assert steps == [1, 2, 2, "again", 2, 2, 3, "again", 3, 4, 4, "again"]
    assert [run.info.status for run in store.runs()] == ["FINISHED"]
    train("distractors", bank, out="unbroken", **settings)
    assert_same_weights("ft", "unbroken", atol=2e-4, rtol=0)


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_learn_what_one_learns_from_twice_the_batch(store, base):
    bank = saved(constant_bank(20), "bank.jsonl")
    settings = STEADY | {"base": base, "dropout": 0}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    group = {"WORLD_SIZE": "2", "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(port)}
    group |= {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1"}
    line = ["train", "distractors", bank, "--out", "two", *flags(settings)]
    # The variables that `accelerate launch` and `torchrun` give their processes.
    jobs = [
        spawn(*line, env=os.environ | group | {"RANK": rank, "LOCAL_RANK": rank}) for rank in "01"
    ]
    try:
        for job in jobs:
            assert job.wait(600) == 0, job.stderr.read()
    finally:
        for job in jobs:
            job.kill()
    assert len(store.runs()) == 1
    train("distractors", bank, out="one", **settings | {"batch_size": 8})
    assert_same_weights("one", "two", atol=2e-4, rtol=0)


@pytest.mark.filterwarnings("ignore:fan_in_fan_out")
def test_a_model_without_the_papers_projections_is_tuned_too(store):
    base = tiny_model("gpt2", "gpt2")
    losses = []
    keep = lambda latest, *_: losses.append(latest["train_loss"])  # noqa: E731
    train("answers", constant_bank(24), out="sb", base=base, validation=0, progress=keep, **QUICK)
    assert losses[-1] < losses[0] / 1.5
    assert "c_attn" in Path("sb/adapter_config.json").read_text()
    with pytest.raises(InputError, match="has no q_proj"):
        train("answers", constant_bank(4), out="other", base=base, target_modules="q_proj")


def test_a_model_that_cannot_fit_is_refused_before_its_weights_are_read(store):
    MistralConfig(num_hidden_layers=300, hidden_size=65536).save_pretrained("huge")
    tiny_tokenizer().save_pretrained("huge")
    with pytest.raises(InputError, match=r"needs about .* GB .* a smaller model"):
        train("answers", constant_bank(5), base="huge", out="sb")
    assert not Path("sb").exists()


def test_a_question_that_is_too_long_for_the_model_is_left_out_and_counted(store, base):
    long = MCQ(question=Question(stem="Add these: " + "1, " * 400, key="100"))
    bank = Bank([*constant_bank(3), long])
    settings = {"base": base, "validation": 0, "epochs": 1}
    metrics = train("answers", bank, out="sb", **settings).metrics
    assert (metrics["train_questions"], metrics["too_long"]) == (3, 1)
    with pytest.raises(InputError, match="No question fits in 9 tokens"):
        train("answers", bank, out="none", max_tokens=9, **settings)


def test_a_loss_that_overflows_leaves_no_adapter(store, base):
    with pytest.raises(FatalError, match="Lower the learning_rate"):
        train("answers", constant_bank(20), out="sb", base=base, **QUICK | {"learning_rate": 1e30})
    assert not Path("sb/adapter_config.json").exists()
    assert store.runs()[0].info.status == "FAILED"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ranker bank.jsonl --base m", "different shares of students"),
        ("distracters bank.jsonl --base m", "Did you mean 'distractors'"),
        ("weight bank.jsonl", "Did you mean 'weights'"),
        ("ranker bank.jsonl --base m --test test.csv", "test.csv, row 3: the key is empty"),
        ("answers bank.jsonl", "Name the model to tune"),
        ("answers bank.jsonl --base openai:gpt-6-luna", "--hosted"),
        ("answers bank.jsonl --base m --set epoch=1", "Did you mean 'epochs'"),
        ("answers bank.jsonl --base m --set out=x", "Unknown training setting 'out'"),
        ("answers bank.jsonl --base m --set epochs=0", "epochs cannot be '0'"),
        ("answers bank.jsonl --base m --set learning_rate=inf", "finite"),
        ("answers bank.jsonl --base m --test bank.jsonl", "Only a ranker"),
        ("answers bank.jsonl --recipe bank.jsonl", "bank.jsonl is not TOML"),
        ("answers bank.jsonl --base m --out .", "not an empty folder"),
        ("ranker bank.jsonl --hosted", "trained locally"),
    ],
)
def test_bad_input_is_refused_at_once(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    saved(constant_bank(5), "bank.jsonl")
    Path("test.csv").write_text("question,answer\nHalve 8,4\nHalve 6,\n")
    status, _, said = command(capsys, "train", "--out", "out", *arguments.split())
    assert status == 2
    assert message in said
    assert {path.name for path in Path().iterdir()} == {"bank.jsonl", "test.csv"}
