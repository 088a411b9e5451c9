"""Questions, a model's replies to them, and a view of what MLflow holds."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from misstep.cli import main
from misstep.core.records import MCQ, Distractor, Question, Result
from misstep.tracking import OFFLINE
from support.server import prompt_of

os.environ.update(OFFLINE)


def sums(count):
    """Question `i` asks for i + 100, and its teacher offers 1000 + i, 2000 + i and 3000 + i."""
    return [
        MCQ(
            question=Question(
                id=f"q{i}",
                stem=f"Work out {i} + 100",
                key=str(i + 100),
                topics=("Adding", "Odd" if i % 2 else "Even"),
            ),
            distractors=[Distractor(text=str(base + i)) for base in (1000, 2000, 3000)],
        )
        for i in range(count)
    ]


def sums_file(path, count):
    lines = [
        mcq.question.model_dump() | {"distractors": [d.text for d in mcq.distractors]}
        for mcq in sums(count)
    ]
    Path(path).write_text("".join(json.dumps(line) + "\n" for line in lines))
    return str(path)


def asked(body):
    """Which of the sums a request is about."""
    return int(re.findall(r"Work out (\d+) \+ 100", prompt_of(body))[-1])


def reply(body):
    """Question `i` gets `i % 4` of its teacher's distractors."""
    i = asked(body)
    texts = [1000 * place + i + (0 if place <= i % 4 else 50_000) for place in (1, 2, 3)]
    return "\n".join(f"Distractor{place}: {text}" for place, text in enumerate(texts, 1))


def result(offered, teacher, *, stem="Work out 2 + 2", topics=(), error=None):
    return Result(
        question=Question(stem=stem, key="4", topics=topics),
        distractors=[Distractor(text=text) for text in offered],
        reference=[Distractor(text=text) for text in teacher],
        error=error,
    )


def texts(results):
    return [[distractor.text for distractor in result.distractors] for result in results]


def command(capsys, *arguments):
    """Run `misstep` in this process: its exit status, standard output and standard error."""
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as ended:
        return ended.code or 0, *capsys.readouterr()


def spawn(*arguments, **options):
    """Run `misstep` as a process of its own."""
    line = [sys.executable, "-m", "misstep.cli", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell's background job ignores Ctrl-C, and its children would too.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(line, preexec_fn=interruptible, **pipes | options)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


@dataclass
class Store:
    """Read through MLflow's own client."""

    uri: str
    experiment: str

    @property
    def client(self):
        from mlflow import MlflowClient

        return MlflowClient(self.uri)

    @property
    def experiment_id(self):
        return self.client.get_experiment_by_name(self.experiment).experiment_id

    def runs(self):
        return self.client.search_runs([self.experiment_id])

    def traces(self, run_id, spans=False):
        return self.client.search_traces(
            locations=[self.experiment_id], run_id=run_id, max_results=5000, include_spans=spans
        )

    def artifacts(self, run_id):
        return Path(self.client.get_run(run_id).info.artifact_uri.removeprefix("file://"))
