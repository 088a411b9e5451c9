"""Time `cot` and `sb` on a local model against the same job done with ChatHuggingFace.

    python benchmarks/local_model.py QUESTIONS [--model NAME] [--limit N] [--graph cot|sb]

Each side is a whole process with nothing cached. Misstep's is a tracked `misstep run`. The baseline
is untracked, and is given Misstep's prompts, opening words, stop strings and precision; its `sb`
stops at the third wrong answer. Only Misstep can hand the model each of `cot`'s labels, and samples
differ, so the sides write different amounts: the table also gives the ratio for each token written.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLES = 20


def baseline(args: argparse.Namespace) -> None:
    from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline

    from misstep.core.prompts import COT
    from misstep.core.records import Call, Distractor
    from misstep.core.tuned_prompts import answer_request, parse_answer
    from misstep.formats import read_bank
    from misstep.nodes.checking import screen
    from misstep.plugins.weights import pick_device, pick_dtype

    mcqs = read_bank(args.questions).mcqs[: args.limit]
    make_request = COT.request if args.graph == "cot" else answer_request

    class Opened(ChatHuggingFace):
        def _to_chat_prompt(self, messages):
            return super()._to_chat_prompt(messages) + make_request(mcqs[0].question).opening

    device = pick_device()
    pipeline = HuggingFacePipeline.from_model_id(
        args.model,
        "text-generation",
        device_map=device,
        model_kwargs={"dtype": pick_dtype(device)},
    )
    chat = Opened(llm=pipeline)

    def call(request, **decoding) -> Call:
        settings = {"max_new_tokens": request.max_tokens, "stop_strings": request.stop, **decoding}
        settings["tokenizer"] = chat.tokenizer
        text = chat.invoke(request.prompt, skip_prompt=True, pipeline_kwargs=settings).text
        tokens = len(chat.tokenizer.encode(text, add_special_tokens=False)) + 1
        return Call(prompt=request.prompt, reply=request.opening + text, output_tokens=tokens)

    with args.baseline.open("w") as out:
        for mcq in mcqs:
            request, calls, kept = make_request(mcq.question), [], []
            if args.graph == "cot":
                calls.append(call(request, do_sample=False))
                kept, _ = screen(mcq.question, COT.parse(calls[0]))
            while args.graph == "sb" and len(calls) < SAMPLES and len(kept) < 3:
                calls.append(call(request, do_sample=True, temperature=1.0, top_k=0))
                answers = [Distractor(text=a) for a in map(parse_answer, calls) if a]
                kept, _ = screen(mcq.question, answers)
            line = {"distractors": [d.text for d in kept], "calls": [c.model_dump() for c in calls]}
            print(json.dumps(line), file=out)


def measure(command: list[object], out: Path) -> dict[str, float]:
    """Run a side in the folder of `out`, where it starts with no cache and no tracking store."""
    env = os.environ | {"MISSTEP_CACHE": str(out.parent / "cache")}
    env.pop("MLFLOW_TRACKING_URI", None)
    log = out.with_suffix(".log")
    with log.open("w") as output:
        started = time.perf_counter()
        argv = [sys.executable, *map(str, command), str(out)]
        process = subprocess.Popen(argv, cwd=out.parent, env=env, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if status:
        sys.exit(log.read_text())
    lines = [json.loads(line) for line in out.read_bytes().splitlines()]
    return {
        "seconds": seconds,
        "CPU seconds": usage.ru_utime + usage.ru_stime,
        "peak MB": usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        "tokens written": sum(call["output_tokens"] for x in lines for call in x.get("calls", ())),
        "distractors": sum(len(line["distractors"]) for line in lines),
    }


def compare(args: argparse.Namespace, graph: str) -> dict[str, dict[str, float]]:
    job = [args.questions.resolve(), "--graph", graph, "--limit", args.limit]
    commands = {
        "baseline": [Path(__file__).resolve(), *job, "--model", args.model, "--baseline"],
        "misstep": ["-m", "misstep.cli", "run", *job, "--llm", f"hf:{args.model}", "--out"],
    }
    with tempfile.TemporaryDirectory() as folder:
        return {side: measure(c, Path(folder) / f"{side}.jsonl") for side, c in commands.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("questions", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--limit", type=int, default=64)
    parser.add_argument("--graph", choices=["cot", "sb"])
    parser.add_argument("--baseline", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.baseline:
        baseline(args)
        return
    for graph in [args.graph] if args.graph else ["cot", "sb"]:
        sides = compare(args, graph)
        theirs, ours = sides.values()
        print(f"\n{graph}, {args.limit} questions".ljust(25) + "".join(f"{s:>10}" for s in sides))
        for figure in ours:
            print(f"  {figure:<22}{theirs[figure]:>10.0f}{ours[figure]:>10.0f}")
        ratio = theirs["seconds"] / ours["seconds"]
        per_token = ratio * ours["tokens written"] / theirs["tokens written"]
        print(f"  {ratio:.1f} times the baseline's speed; {per_token:.1f} for each token written")


if __name__ == "__main__":
    main()
