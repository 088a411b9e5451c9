"""Input at and past the stated limits, in a process that a hang or a runaway would get killed."""

import os
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from misstep.formats.files import MAX_BYTES, MAX_LINES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
"""
LONG_TEXTS = r"""
import misstep
from misstep.core.records import MAX_TEXT, Call
from misstep.core.replies import parse_reply
from misstep.core.tuned_prompts import parse_answer
from misstep.evaluation.choice import chosen_letter
from misstep.formats import review_page
from misstep.maths.reading import MAX_ANSWER
from misstep.engine.understanding import MAX_STEM

PIECES = ["9", "1, ", "9^", "1/", "(", "{", "-", "*", "$", "![", "x = ", "one ", "\\frac{", "\\( 1"]
PIECES += ["\\begin{tabular}{c}", "<think>", "Answer: ", "Distractor1: (a"]

graph = misstep.load_graph("ranked")
for piece in PIECES:
    text = piece * MAX_TEXT
    # Just within a limit is where a reader works hardest.
    for stem, key in [(MAX_STEM, 1), (9, MAX_ANSWER), (MAX_TEXT, MAX_TEXT)]:
        result = misstep.generate(graph, stem=text[:stem], key=text[:key])
        assert not [note for note in result.notes if note.startswith("The rule")], result.notes
    assert f"up to {MAX_STEM} characters" in result.notes[0]
    review_page([result])
    reply = Call(prompt="", reply=f"{text}\n</think>\nDistractor2: 7\n\nAnswer: B")
    assert parse_reply(reply.reply)[-1].text == "7"
    assert parse_answer(reply) == chosen_letter(reply.reply, ["1", "2"]) == "B"
"""


def capped(code, *arguments):
    # Each thread of a numerical library reserves memory, and a large machine has many.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    line = [sys.executable, "-c", CAPS + code, *arguments]
    return subprocess.run(line, env=environment, capture_output=True, text=True)


def endless(path):
    path.symlink_to("/dev/zero")


def blank_lines(path):
    path.write_text("\n" * 20 * MAX_LINES)


def deep(path):
    path.write_text('{"stem": ' + "[" * 10**7)


def long_stem(path):
    path.write_text(f'{{"stem": "{"9" * 10**7}", "key": "1"}}')


def packed(path):
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MAX_BYTES + 1))


def mostly_gaps(path):
    book = Workbook()
    for row in range(1, 10_000):
        book.active[f"XFD{row}"] = 1
    book.save(path)


@pytest.mark.parametrize(
    ("make", "name", "limit"),
    [
        (endless, "bank.csv", "200 MB"),
        (blank_lines, "bank.csv", "1,000,000 lines"),
        (deep, "bank.jsonl", "20 levels"),
        (long_stem, "bank.jsonl", "20,000 characters"),
        (packed, "bank.xlsx", "200 MB"),
        (mostly_gaps, "bank.xlsx", "10,000,000 cells"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_one_line(tmp_path, make, name, limit):
    make(path := tmp_path / name)
    done = capped("from misstep.cli import main; main()", "split", path, "--out", tmp_path)
    (said,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert f"the limit of {limit}" in said


def test_long_repetitive_text_neither_crashes_nor_hangs_a_reader():
    done = capped(LONG_TEXTS)
    assert done.returncode == 0, done.stderr
