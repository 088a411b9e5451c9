"""Time `cot` and `sb` on a local model against the same job done with ChatHuggingFace.

    python benchmarks/local_model.py QUESTIONS [--model NAME] [--limit N] [--graph cot|sb]

Each side is a whole process with nothing cached. Misstep's is a tracked `misstep run`. The baseline
is untracked, and is given Misstep's prompts, opening words, stop strings and precision; its `sb`
stops at the third wrong answer. Only Misstep can hand the model each of `cot`'s labels, and samples
differ, so the sides write different amounts: the ratio for each token written is given too.
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import MISSTEP, Race, measure

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SAMPLES = 20


def baseline(args: argparse.Namespace) -> None:
    from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline
    from transformers import set_seed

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
    set_seed(0)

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


def race(questions: Path, graph: str, limit: int, model: str = SMOL) -> Race:
    job = [questions.resolve(), "--graph", graph, "--limit", limit]
    commands = (
        [Path(__file__).resolve(), *job, "--model", model, "--baseline"],
        [*MISSTEP, "run", *job, "--llm", f"hf:{model}", "--out"],
    )
    costs, tokens, found = [], [], []
    for command in commands:
        with TemporaryDirectory() as folder:
            out = Path(folder, "out.jsonl")
            costs.append(measure([*command, out], out.parent))
            lines = [json.loads(line) for line in out.read_bytes().splitlines()]
        tokens.append(sum(call["output_tokens"] for x in lines for call in x.get("calls", ())))
        found.append(sum(len(line["distractors"]) for line in lines))
    per_token = costs[0].seconds / tokens[0] / (costs[1].seconds / tokens[1])
    return Race(
        *costs,
        f"{found[0]} and {found[1]} distractors from {tokens[0]:,} and {tokens[1]:,} tokens, "
        f"so {per_token:.1f} times as fast a token",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("questions", type=Path)
    parser.add_argument("--model", default=SMOL)
    parser.add_argument("--limit", type=int, default=64)
    parser.add_argument("--graph", choices=["cot", "sb"])
    parser.add_argument("--baseline", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.baseline:
        baseline(args)
        return
    for graph in [args.graph] if args.graph else ["cot", "sb"]:
        print(f"{graph}: {race(args.questions, graph, args.limit, args.model)}", flush=True)


if __name__ == "__main__":
    main()
