"""Print the table of Misstep's speed against its fastest peers, all measured in this one run.

    python benchmarks/peers.py BANK PEERS [--only ROW]... [--size 1]

BANK is a file of 500 or more questions with distractors. PEERS is a folder that holds the
environments `inspect` and `openvino`, llama.cpp's build as `llama`, and the GGUF files.
docs/speed.md says how to make them.
"""

import argparse
import json
import sys
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from huggingface_hub import hf_hub_download
from timing import MISSTEP, SMOL, loopback, measure, print_row
from tokenizers import Tokenizer

from misstep.core.prompts import COT
from misstep.core.records import Result
from misstep.formats import read_bank, write_results
from misstep.retrieval import MPNET

JOBS = Path(__file__).resolve().with_name("peer_jobs.py")
LARGE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
CONCURRENCY = 20


class Bench:
    """Each public method yields rows: a job, the peers, Misstep, the ratio, the target, a check."""

    def __init__(self, bank: Path, peers: Path, size: float, folder: Path) -> None:
        mcqs = list(read_bank(bank))
        self._mcqs = Random(0).sample(mcqs, len(mcqs))
        self._peers, self._size, self._folder = peers, size, folder
        # They share only the chat template's start, and ask for more than the limits allow.
        ask = "Explain at length the mistakes that students make in this question."
        self._prompts = list(dict.fromkeys(f"{m.question.stem}\n\n{ask}" for m in self._mcqs))

    def batch(self):
        count = self._scaled(32)
        tokenizer = Tokenizer.from_file(hf_hub_download(SMOL, "tokenizer.json"))
        # Two sets of questions, so that no side finds the second in its cache of prompts.
        mixed, others = self._prompts[:count], self._prompts[count:]
        others.sort(key=lambda prompt: len(tokenizer.encode(prompt)))
        alike = others[len(others) // 2 :][:count]
        batches = (alike, [64] * count), (mixed, Random(0).choices(range(8, 121), k=count))
        jobs = "prompts of like length, 64 tokens each", "mixed prompts, 8 to 120 tokens each"
        sides = (
            self._run("transformers_replies", model=SMOL, batches=batches),
            self._llama(SMOL, batches),
            self._run("misstep_replies", model=SMOL, batches=batches),
        )
        for job, padded, llama, ours in zip(jobs, *sides, strict=True):
            same = sum(a == b for a, b in zip(padded["outputs"], ours["outputs"], strict=True))
            yield (
                f"{count} {job}, SmolLM2-135M",
                f"transformers {_rate(padded):.0f} tokens/s; llama.cpp, 8 bits {_rate(llama):.0f}",
                f"{_rate(ours):.0f} tokens/s",
                *_against(2, _rate(ours) / max(_rate(padded), _rate(llama))),
                f"{same} replies are transformers' own",
            )

    def single(self):
        batches = [(self._prompts[:1], [self._scaled(64)])]
        (llama,) = self._llama(LARGE, batches)
        (ours,) = self._run("misstep_replies", model=LARGE, batches=batches)
        yield (
            "One prompt, SmolLM2-1.7B",
            f"llama.cpp, 8 bits {_rate(llama):.1f} tokens/s",
            f"{_rate(ours):.1f} tokens/s",
            f"{_rate(ours) / _rate(llama):.2f}",
            "None",
            f"{llama['outputs'][0][1]} and {ours['outputs'][0][1]} tokens",
        )

    def embedding(self):
        texts = list(dict.fromkeys(f"{m.question.stem}\n{m.question.key}" for m in self._mcqs))
        job = {"model": MPNET, "texts": texts[: (count := self._scaled(300))]}
        theirs = self._run("openvino_vectors", "openvino", **job)
        ours = self._run("misstep_vectors", **job)
        pairs = zip(_nearest(theirs["outputs"]), _nearest(ours["outputs"]), strict=True)
        same = fmean(len(a & b) / len(a) for a, b in pairs)
        yield (
            f"Embedding {count} questions, MPNet",
            f"OpenVINO {count / theirs['seconds']:.1f} a second",
            f"{count / ours['seconds']:.1f} a second",
            *_against(1.2, theirs["seconds"] / ours["seconds"], same >= 0.98),
            f"{same:.1%} the same three neighbours",
        )

    def calls(self):
        self._call(self._mcqs[-1:])  # Untimed: it compiles bytecode and makes MLflow's database.
        theirs, ours = self._call(mcqs := self._mcqs[: self._scaled(500)])
        job = f"{len(mcqs)} tracked calls to an instant server"
        for what, field, unit, target in (
            (f"{job}: elapsed", "seconds", "{:.1f} s", 3),
            ("The same: CPU", "cpu_seconds", "{:.1f} s", 2),
            ("The same: peak memory", "peak_mb", "{:.0f} MB", 1),
        ):
            peer, own = getattr(theirs, field), getattr(ours, field)
            cells = f"inspect_ai {unit.format(peer)}", unit.format(own)
            yield what, *cells, *_against(target, peer / own), "The same prompts"

    def _call(self, mcqs):
        file = self._folder / f"questions-{len(mcqs)}.jsonl"
        write_results((Result(question=m.question, distractors=m.distractors) for m in mcqs), file)
        prompts = [(COT.request(m.question).prompt, [d.text for d in m.distractors]) for m in mcqs]
        model = ["--llm", "openai:loopback", "--concurrency", CONCURRENCY]
        with loopback() as peer, loopback() as own:
            command = self._command("inspect_calls", prompts=prompts, concurrency=CONCURRENCY)
            theirs = measure(command, self._folder, self._python("inspect"), **peer.env)
            command = [*MISSTEP, "run", file, "--graph", "cot", *model]
            ours = measure(command, self._folder, **own.env)
        sent = [{body["messages"][-1]["content"] for body in s.requests} for s in (peer, own)]
        if sent[0] != sent[1]:
            sys.exit("The two sides did not send the same prompts.")
        return theirs, ours

    def _llama(self, model: str, batches):
        server = self._peers / "llama/bin/llama-server"
        file = self._peers / f"{model.partition('/')[2]}.gguf"
        return self._run("llama_replies", server=str(server), model=str(file), batches=batches)

    def _run(self, side: str, environment: str = "", **job):
        cost = measure(self._command(side, **job), self._folder, self._python(environment))
        return json.loads(cost.output.splitlines()[-1])

    def _command(self, side: str, **job) -> list[object]:
        (file := self._folder / "job.json").write_text(json.dumps(job))
        return [JOBS, side, file]

    def _python(self, environment: str) -> str:
        return str(self._peers / environment / "bin/python") if environment else sys.executable

    def _scaled(self, count: int) -> int:
        return max(1, round(count * self._size))


def _rate(side) -> float:
    return sum(count for _, count in side["outputs"]) / side["seconds"]


def _against(target: float, ratio: float, alike: bool = True) -> tuple[str, str]:
    return f"{ratio:.2f}", f"{target}, {'met' if alike and ratio >= target else '**missed**'}"


def _nearest(vectors: list[list[float]]) -> list[set[int]]:
    likeness = np.array(vectors) @ np.array(vectors).T
    np.fill_diagonal(likeness, -np.inf)
    return [set(row) for row in likeness.argsort()[:, -3:].tolist()]


def main() -> None:
    rows = [name for name in vars(Bench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bank", type=Path)
    parser.add_argument("peers", type=Path)
    parser.add_argument("--only", action="append", choices=rows, help="a row; may be repeated")
    parser.add_argument("--size", type=float, default=1, help="scales each job")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        bench = Bench(args.bank, args.peers.resolve(), args.size, Path(folder))
        print_row("Job", "Peers", "Misstep", "Ratio", "Target", "Check", header=True)
        for row in args.only or rows:
            for cells in getattr(bench, row)():
                print_row(*cells)


if __name__ == "__main__":
    main()
