"""Time a Python program as a whole process, with the processes that it starts."""

import compileall
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import NamedTuple

import psutil

import misstep
from misstep.tracking.settings import OFFLINE

MISSTEP = ("-m", "misstep.cli")
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    """The most resident memory that its processes held between them."""
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.{1 if self.seconds > 5 else 2}f} s, {self.peak_mb:,.0f} MB"


class Race(NamedTuple):
    """One job done both ways, and what shows that it was the same job."""

    baseline: Cost
    misstep: Cost
    check: str

    @property
    def ratio(self) -> float:
        return self.baseline.seconds / self.misstep.seconds

    def __str__(self) -> str:
        sides = f"baseline {self.baseline}; Misstep {self.misstep}"
        return f"{sides}; {self.ratio:.1f} times as fast; {self.check}"


def measure(
    arguments: list[object], folder: Path, python: str = sys.executable, **environment: str
) -> Cost:
    """Run `python ARGUMENTS` in `folder`, which holds its cache and its tracking store.

    Models must be downloaded already: no side waits on the Hub or reports to MLflow's makers.
    """
    _compile()
    folder.mkdir(parents=True, exist_ok=True)
    own = {
        "MISSTEP_CACHE": str(folder / "cache"),
        "MLFLOW_TRACKING_URI": f"sqlite:///{folder / 'mlflow.db'}",
        "HF_HUB_OFFLINE": "1",
        "CI": "true",  # OpenVINO then reports no usage.
        "PYTHONDONTWRITEBYTECODE": "",
    }
    command = [python, *map(str, arguments)]
    env = os.environ | OFFLINE | own | environment
    sizes, ended = [0], Event()
    with TemporaryFile("w+") as output, TemporaryFile("w+") as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=log)
        Thread(target=_watch, args=(psutil.Process(process.pid), sizes, ended)).start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            ended.set()
        seconds = time.perf_counter() - started
        output.seek(0)
        log.seek(0)
        if status:
            sys.exit(f"{' '.join(command)} failed:\n{log.read()[-3000:]}")
        return Cost(seconds, usage.ru_utime + usage.ru_stime, max(sizes) / 2**20, output.read())


def _watch(process: psutil.Process, sizes: list[int], ended: Event) -> None:
    """The kernel's own peak is of the largest process alone, and Misstep tracks in a second."""
    family = [process]
    while not ended.wait(0.02):
        size = 0
        for member in family:
            with suppress(psutil.Error):
                size += member.memory_info().rss
        sizes.append(size)
        if len(sizes) % 50 == 0:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]


@cache
def _compile() -> None:
    """An installed package has its bytecode, which a working copy may lack."""
    compileall.compile_dir(Path(misstep.__file__).parent, quiet=1)


def loopback(**options):
    """The tests' OpenAI-compatible server, for a `with` block. Its `env` reaches it."""
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    from support.server import Server

    return Server(**options)


def print_row(*cells: object, header: bool = False) -> None:
    """A line of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    if header:
        print_row(*["---"] * len(cells))
