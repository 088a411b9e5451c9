"""One epoch of LoRA, and scoring with the ranking model, against the obvious way to do each.

Every side is a whole process, and both sides of a job get the same examples and settings.

    python benchmarks/lora.py train.csv [--questions 160] [--json]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from itertools import chain, permutations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from misstep.core.tuned_prompts import LABELS, pair_request
from misstep.formats import read_bank
from misstep.training.recipe import Recipe
from misstep.training.tasks import split_lessons, teachable

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def settings(args):
    return {
        "base": args.base,
        "limit": args.questions,
        "epochs": 1,
        "learning_rate": 5e-4,
        "batch_size": 8,
        "accumulate": 1,
        "validation": 0.1,
    }


def train_misstep(args):
    from misstep.training import train

    trained = train("distractors", args.bank, out=args.work / "ours", **settings(args))
    return trained.metrics["best_validation_loss"]


def train_baseline(args):
    """The stock Trainer on padded batches, with the prompt masked and MLflow's callback."""
    import transformers as hf
    from peft import LoraConfig, get_peft_model

    from misstep.training.lora import PROJECTIONS
    from misstep.training.model import completed

    recipe = Recipe(**settings(args))
    tokenizer = hf.AutoTokenizer.from_pretrained(args.base)
    train, validation = (
        [
            {"input_ids": prompt + reply, "labels": [-100] * len(prompt) + reply}
            for prompt, reply in (completed(tokenizer, lesson) for lesson in chain(*lessons))
        ]
        for lessons in split_lessons("distractors", read_bank(args.bank), recipe)
    )
    lora = LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=recipe.alpha,
        lora_dropout=recipe.dropout,
        target_modules=list(PROJECTIONS),
    )
    tokenizer.pad_token = tokenizer.eos_token
    hf.set_seed(recipe.seed)
    trainer = hf.Trainer(
        get_peft_model(stock_model(args.base), lora),
        hf.TrainingArguments(
            args.work / "stock",
            num_train_epochs=1,
            learning_rate=recipe.learning_rate,
            per_device_train_batch_size=recipe.batch_size,
            report_to="mlflow",
        ),
        data_collator=hf.DataCollatorForSeq2Seq(tokenizer),
        train_dataset=train,
        eval_dataset=validation,
    )
    trainer.train()
    return trainer.evaluate()["eval_loss"]


def stock_model(base):
    """In the same precision as ours: the checkpoint's bfloat16 would crawl on many processors."""
    from transformers import AutoModelForCausalLM

    from misstep.plugins.weights import pick_device, pick_dtype

    device = pick_device()
    return AutoModelForCausalLM.from_pretrained(base, dtype=pick_dtype(device), device_map=device)


def pairs(args):
    mcqs = teachable("distractors", read_bank(args.bank))[: max(1, args.questions // 4)]
    return [
        pair_request(mcq.question, a.text, b.text)
        for mcq in mcqs
        for a, b in permutations(mcq.distractors, 2)
    ]


def rank_misstep(args):
    from misstep.plugins.pairwise import load_ranker

    return load_ranker(args.base)(pairs(args))


def rank_baseline(args):
    """One forward pass over each padded batch of 16 prompts."""
    import torch
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(args.base)
    tokenizer.pad_token = tokenizer.eos_token
    model = stock_model(args.base)
    letters = [tokenizer.encode(label)[-1] for label in LABELS]
    texts = [pair.prompt + LABELS[0] for pair in pairs(args)]
    chances = []
    for start in range(0, len(texts), 16):
        batch = tokenizer(
            texts[start : start + 16], padding=True, padding_side="right", return_tensors="pt"
        ).to(model.device)
        with torch.no_grad():
            logits = model(**batch).logits
        before_letter = logits[range(len(logits)), batch.attention_mask.sum(1) - 2]
        chances += before_letter[:, letters].float().softmax(-1)[:, 0].tolist()
    return chances


def measure(side, work):
    """Run one side as a process. Returns its cost, and what it computed."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, __file__, *sys.argv[1:], "--side", side, "--work", work],
        env=os.environ
        | {
            "MLFLOW_TRACKING_URI": f"sqlite:///{work}/{side}.db",
            "MLFLOW_DISABLE_TELEMETRY": "true",
        },
        stdout=sys.stderr,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{side} failed.")
    cost = {
        "seconds": time.perf_counter() - started,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_mb": usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    }
    return cost, json.loads(Path(work, "outcome.json").read_text())


def compare(job, work):
    (stock, theirs), (own, ours) = (measure(f"{job}_{s}", work) for s in ("baseline", "misstep"))
    if job == "train":
        check = f"validation loss {theirs:.3f} and {ours:.3f}"
    else:
        both = list(zip(theirs, ours, strict=True))
        same = fmean((a > 0.5) == (b > 0.5) for a, b in both)
        gap = max(abs(a - b) for a, b in both)
        check = f"{same:.1%} of {len(both)} verdicts the same, probabilities within {gap:.0e}"
    ratio = stock["seconds"] / own["seconds"]
    return {"job": job, "baseline": stock, "misstep": own, "ratio": ratio, "check": check}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bank", type=Path)
    parser.add_argument("--questions", type=int, default=160, help="a quarter of them are ranked")
    parser.add_argument("--base", default=SMOL)
    parser.add_argument("--only", choices=["train", "rank"])
    parser.add_argument("--json", action="store_true", help="print a JSON line for each job")
    parser.add_argument("--side", help=argparse.SUPPRESS)
    parser.add_argument("--work", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.side:
        (args.work / "outcome.json").write_text(json.dumps(globals()[args.side](args)))
        return
    cost = "{seconds:.1f} s, {peak_mb:.0f} MB".format_map
    for job in [args.only] if args.only else ["train", "rank"]:
        with TemporaryDirectory() as work:
            row = compare(job, work)
        line = (
            f"{job}: baseline {cost(row['baseline'])}; Misstep {cost(row['misstep'])}; "
            f"{row['ratio']:.1f} times as fast; {row['check']}"
        )
        print(json.dumps(row) if args.json else line, flush=True)


if __name__ == "__main__":
    main()
