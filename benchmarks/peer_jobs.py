"""One side of a row of peers.py, run by the Python that has that side's libraries.

    python peer_jobs.py SIDE JOB.json

The last line printed is JSON. A model is loaded and warmed up before its clock starts.
"""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.request import Request, urlopen

WARM_UP = "Say hello."


def timed(work, *arguments):
    started = time.perf_counter()
    outputs = work(*arguments)
    return {"seconds": time.perf_counter() - started, "outputs": outputs}


def replies(write, batches):
    """`write` takes prompts and their limits, and gives each reply with its number of tokens."""
    write([WARM_UP], [2])
    return [timed(write, *batch) for batch in batches]


def all_at_once(reply):
    def write(prompts, limits):
        with ThreadPoolExecutor(len(prompts)) as pool:
            return list(pool.map(reply, prompts, limits))

    return write


def misstep_replies(model, batches):
    from misstep import load_llm

    llm = load_llm(f"hf:{model}", cache=False, device="cpu")

    def reply(prompt, limit):
        message = llm.invoke(prompt, max_tokens=limit)
        return message.text, message.usage_metadata["output_tokens"]

    return replies(all_at_once(reply), batches)


def transformers_replies(model, batches):
    """One padded batch, in the precision that is fastest on this processor."""
    from transformers import AutoModelForCausalLM, AutoTokenizer

    from misstep.plugins.weights import pick_dtype

    tokenizer = AutoTokenizer.from_pretrained(model, padding_side="left")
    network = AutoModelForCausalLM.from_pretrained(model, dtype=pick_dtype("cpu"))

    def write(prompts, limits):
        chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_tensors="pt"
        )
        rows = network.generate(**inputs, max_new_tokens=max(limits), do_sample=False)
        written = []
        for row, limit in zip(rows[:, inputs.input_ids.shape[1] :].tolist(), limits, strict=True):
            count = min(limit, [*row, tokenizer.eos_token_id].index(tokenizer.eos_token_id) + 1)
            written.append((tokenizer.decode(row[:count], skip_special_tokens=True), count))
        return written

    return replies(write, batches)


def llama_replies(server, model, batches):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, slots = f"http://127.0.0.1:{port}", len(batches[0][0])

    def reply(prompt, limit):
        messages = [{"role": "user", "content": prompt}]
        body = json.dumps({"messages": messages, "max_tokens": limit, "temperature": 0}).encode()
        with urlopen(Request(f"{address}/v1/chat/completions", body)) as response:
            said = json.load(response)
        return said["choices"][0]["message"]["content"], said["usage"]["completion_tokens"]

    options = [
        "--host",
        "127.0.0.1",
        "--port",
        port,
        "--parallel",
        slots,
        "--ctx-size",
        768 * slots,
    ]
    with subprocess.Popen([server, "--model", model, *map(str, options)]) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), urlopen(f"{address}/health"):
                    break
                time.sleep(0.1)
            return replies(all_at_once(reply), batches)
        finally:
            process.terminate()


def misstep_vectors(model, texts):
    from misstep.retrieval.embedding import embedder

    embed = embedder(model).embed
    embed([WARM_UP])
    return timed(lambda: [vector.tolist() for vector in embed(texts)])


def openvino_vectors(model, texts):
    """OpenVINO picks its own precision, and gets the better of two sizes of batch."""
    from huggingface_hub import hf_hub_download
    from sentence_transformers import SentenceTransformer

    folder = str(Path(hf_hub_download(model, "config.json")).parent)  # A name needs the Hub.
    encoder = SentenceTransformer(folder, backend="openvino", model_kwargs={"export": True})
    encoder.encode([WARM_UP])
    tries = [timed(lambda n: encoder.encode(texts, batch_size=n).tolist(), n) for n in (1, 8)]
    return min(tries, key=lambda each: each["seconds"])


def inspect_calls(prompts, concurrency):
    """Each reply is scored and logged. It is timed from outside, as a whole process."""
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.scorer import includes

    samples = [Sample(prompt, target=targets) for prompt, targets in prompts]
    (log,) = inspect_ai.eval(
        inspect_ai.Task(samples, scorer=includes()),
        model="openai/loopback",
        model_args={"responses_api": False},
        max_connections=concurrency,
        display="none",
    )
    return log.results.completed_samples


if __name__ == "__main__":
    side, job = sys.argv[1:]
    print(json.dumps(globals()[side](**json.loads(Path(job).read_text()))))
