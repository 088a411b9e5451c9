"""One epoch of LoRA, and scoring with the ranking model, against the obvious way to do each.

Every side is a whole process, and both sides of a job get the same examples and settings.

    python benchmarks/lora.py train.csv [--questions 160] [--only train|rank]
"""

import argparse
import json
from itertools import chain, permutations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from timing import SMOL, Race, measure

from misstep.core.tuned_prompts import LABELS, pair_request
from misstep.formats import read_bank
from misstep.training.recipe import Recipe
from misstep.training.tasks import split_lessons, teachable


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

    trained = train("distractors", args.bank, out=Path("adapter"), **settings(args))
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
            "adapter",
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


def race(bank, job, questions, base=SMOL):
    costs = []
    for side in ("baseline", "misstep"):
        given = ["--questions", questions, "--base", base, "--side", f"{job}_{side}"]
        with TemporaryDirectory() as work:
            costs.append(measure([Path(__file__).resolve(), bank.resolve(), *given], Path(work)))
    theirs, ours = (json.loads(cost.output.splitlines()[-1]) for cost in costs)
    if job == "train":
        check = f"validation loss {theirs:.3f} and {ours:.3f}"
    else:
        both = list(zip(theirs, ours, strict=True))
        same = fmean((a > 0.5) == (b > 0.5) for a, b in both)
        gap = max(abs(a - b) for a, b in both)
        check = f"{same:.1%} of {len(both)} verdicts the same, probabilities within {gap:.0e}"
    return Race(*costs, check)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bank", type=Path)
    parser.add_argument("--questions", type=int, default=160, help="a quarter of them are ranked")
    parser.add_argument("--base", default=SMOL)
    parser.add_argument("--only", choices=["train", "rank"])
    parser.add_argument("--side", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.side:
        print(json.dumps(globals()[args.side](args)))
        return
    for job in [args.only] if args.only else ["train", "rank"]:
        print(f"{job}: {race(args.bank, job, args.questions, args.base)}", flush=True)


if __name__ == "__main__":
    main()
