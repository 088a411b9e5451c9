"""Without the extra `local`. Its packages are hidden from a fresh process."""

import subprocess
import sys
import tomllib
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement

from misstep.formats import NUMBER_BANK

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
SCRIPT = """
import sys
sys.modules.update(dict.fromkeys({hidden}))
from misstep.cli import main
for line in {lines}:
    try:
        main(line)
    except SystemExit as ended:
        print("status", ended.code or 0)
"""


def test_nothing_that_a_plain_install_brings_needs_torch():
    found, waiting = set(), [(line, "") for line in PROJECT["dependencies"]]
    while waiting:
        line, extra = waiting.pop()
        needed = Requirement(line)
        if needed.marker and not needed.marker.evaluate({"extra": extra}):
            continue
        for wanted in {(needed.name.lower(), e) for e in ("", *needed.extras)} - found:
            found.add(wanted)
            waiting += [(line, wanted[1]) for line in requires(needed.name) or ()]
    assert {("torch", ""), ("sqlalchemy", "")} & found == {("sqlalchemy", "")}


def test_the_default_job_runs_and_the_rest_say_what_to_install(store, tmp_path, monkeypatch):
    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path / "cache"))
    bank, ask = str(NUMBER_BANK), ["ask", "Work out 1/2 + 1/3", "--key", "5/6"]
    light = [ask, ["run", bank, "--limit", "3", "--out", "a.jsonl"], ["score", "a.jsonl"]]
    light += [["train", "distractors", bank, "--hosted", "--out", "chats"]]
    heavy = [
        [*ask, "--bank", bank],
        [*ask, "--llm", "hf:some/model"],
        [*ask, "--llm", "mistral"],
        ["score", "a.jsonl", "--ranker", "folder"],
        ["train", "answers", bank, "--base", "some/model", "--out", "adapter"],
        ["train", "weights", bank, "--out", "weights"],
    ]
    hidden = [
        Requirement(r).name.replace("-", "_") for r in PROJECT["optional-dependencies"]["local"]
    ]
    script = SCRIPT.format(hidden=hidden, lines=light + heavy)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    statuses = [line[-1] for line in done.stdout.splitlines() if line.startswith("status")]
    assert statuses == ["0"] * len(light) + ["2"] * len(heavy), done.stderr
    assert done.stderr.count('-m pip install "misstep[local]"') == len(heavy)
