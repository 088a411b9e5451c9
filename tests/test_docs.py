"""The examples on the pages for each kind of user run as written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from misstep.tracking import OFFLINE
from support.chat import MINILM
from support.server import Server

DOCS = Path(__file__).parents[1] / "docs"

# The small encoder answers to the default's name, in a cache that no other test reads.
PREAMBLE = f"""
from misstep.retrieval import embedding, encoder
embedding.load_encoder = lambda name: encoder.load_encoder({MINILM!r})
"""


def blocks(page, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE))


@pytest.mark.parametrize(
    ("name", "shown", "made"),
    [
        ("researchers", "Error list:\n- ", "mlruns/mlflow.db"),
        ("app-builders", "'text': '9002'", "app.db"),
        ("diagnosis", "'Student 1': ('1', '2')", "who.xlsx"),
        ("teachers", "", "quiz.zip"),
    ],
)
def test_a_pages_examples_run(name, shown, made, tmp_path):
    page = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    commands = [["bash", "-euc", blocks(page, "sh")]]
    if python := blocks(page, "python"):
        commands.append([sys.executable, "-c", PREAMBLE + python])
    places = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "MISSTEP_CACHE": str(tmp_path / "cache"),
    }
    with Server() as server:
        environment = os.environ | server.env | OFFLINE | places
        for command in commands:
            done = subprocess.run(
                command, cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
    assert shown in done.stdout
    assert (tmp_path / made).is_file()


@pytest.mark.parametrize("name", ["engine", "mistakes"])
def test_the_engines_pages_run(name, tmp_path):
    python = blocks((DOCS / f"{name}.md").read_text(encoding="utf-8"), "python")
    assert "assert " in python
    done = subprocess.run([sys.executable, "-c", python], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
