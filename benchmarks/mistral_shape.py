"""Time and GPU memory of the paper's recipes, on random weights in Mistral-7B's shape.

It needs no download: the model is built under Mistral's names in a temporary Hub cache (15 GB),
so the recipes and the `mistral` plugin run as written. The losses and replies mean nothing.

    python benchmarks/mistral_shape.py [--layers 32]
"""

import argparse
import gc
import os
import random
import time
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RECIPES = Path(__file__).resolve().parents[1] / "training"
TEMPLATE = "{{ bos_token }}{% for m in messages %}[INST] {{ m.content }} [/INST]{% endfor %}"


def build(cache, layers, texts):
    import torch
    from tokenizers import ByteLevelBPETokenizer
    from transformers import AutoModelForCausalLM, MistralConfig, PreTrainedTokenizerFast

    from misstep.plugins.mistral import MISTRAL

    home, commit = cache / f"models--{MISTRAL.replace('/', '--')}", "0" * 40
    (home / "refs").mkdir(parents=True)
    (home / "refs" / "main").write_text(commit)
    (cache / "models--mistralai--Mistral-7B-v0.1").symlink_to(home)
    with torch.device("cuda"):
        config = MistralConfig(num_hidden_layers=layers)
        model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    model.save_pretrained(home / "snapshots" / commit)
    print(f"{model.num_parameters():,} parameters on {torch.cuda.get_device_name()}")
    core = ByteLevelBPETokenizer()
    core.train_from_iterator(
        texts, 1500, show_progress=False, special_tokens=["<unk>", "<s>", "</s>"]
    )
    PreTrainedTokenizerFast(
        tokenizer_object=core._tokenizer, bos_token="<s>", eos_token="</s>", chat_template=TEMPLATE
    ).save_pretrained(home / "snapshots" / commit)


@contextmanager
def measured(name):
    import torch

    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    started = time.perf_counter()
    yield
    seconds, peak = time.perf_counter() - started, torch.cuda.max_memory_allocated() / 1e9
    print(f"{name}: {seconds:.0f} s, {peak:.1f} GB at the peak", flush=True)


def run(cache, layers):
    import misstep
    from misstep.formats import NUMBER_BANK
    from misstep.training import train

    rng = random.Random(0)
    bank = misstep.Bank(
        misstep.MCQ(
            question=mcq.question,
            distractors=[d.model_copy(update={"share": rng.random() / 3}) for d in mcq.distractors],
        )
        for mcq in misstep.read_bank(NUMBER_BANK)
    )
    build(cache, layers, [mcq.model_dump_json() for mcq in bank])
    for task, name, limit in [("distractors", "ft", None), ("ranker", "ranker", 40)]:
        with measured(f"train {task}, one epoch"):
            recipe = RECIPES / f"mistral-{name}.toml"
            print(train(task, bank, out=name, recipe=recipe, epochs=1, limit=limit).metrics)
    with measured("ft on mistral:ft, 32 questions, 32 tokens each"):
        written = misstep.run("ft", bank, llm="mistral:ft", limit=32, **{"llm.max_tokens": 32})
    print({name: written.metrics[name] for name in ("failed", "input_tokens", "output_tokens")})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--layers", type=int, default=32)
    layers = parser.parse_args().layers
    with TemporaryDirectory() as work, chdir(work):
        # The libraries read these as they are imported.
        os.environ.update(HF_HUB_CACHE=f"{work}/hub", HF_HUB_OFFLINE="1", MISSTEP_CACHE=work)
        os.environ["MLFLOW_TRACKING_URI"] = f"sqlite:///{work}/mlflow.db"
        run(Path(work, "hub"), layers)


if __name__ == "__main__":
    main()
