"""No command loses what was in a file that it writes again."""

import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from misstep.cli import main
from misstep.formats import NUMBER_BANK, read_results, write_results

RESULTS = read_results(NUMBER_BANK)[:4]


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_results(RESULTS, "in.jsonl")


def succeed(command):
    with pytest.raises(SystemExit) as stopped:
        main(command.split())
    assert stopped.value.code == 0


def kept():
    return sorted(map(str, Path().rglob("*.kept-*")))


def test_a_teachers_edits_survive_a_repeated_run(store, capsys):
    command = "run in.jsonl --graph mistakes --out results.xlsx"
    succeed(command)
    succeed(command)
    assert kept() == []
    book = load_workbook("results.xlsx")
    book.active["D2"] = "my own"
    book.save("results.xlsx")
    succeed(command)
    assert kept() == ["results.kept-1.xlsx"]
    assert read_results("results.kept-1.xlsx")[0].distractors[0].text == "my own"
    assert "results.kept-1.xlsx" in capsys.readouterr().err


@pytest.mark.parametrize(
    "partial",
    [
        RESULTS[:2],
        [RESULTS[0], *(r.model_copy(update={"error": "Stopped"}) for r in RESULTS[1:])],
        read_results(NUMBER_BANK)[4:10],
    ],
    ids=["fewer", "interrupted", "others"],
)
@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx"])
def test_a_fuller_file_is_kept(partial, name):
    write_results(RESULTS, name)
    write_results(partial, name)
    (copy,) = kept()
    assert (read_results(copy), read_results(name)) == (RESULTS, partial)


def test_finishing_a_partial_file_keeps_no_copy():
    write_results(RESULTS[:2], "out.csv")
    write_results(RESULTS, "out.csv")
    assert kept() == []


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(
            (f"export in.jsonl --to {to} --out mine", "mine")
            for to in ("gift", "qti", "csv", "html")
        ),
        ("split in.jsonl", "in.test.jsonl"),
    ],
)
def test_someone_elses_file_is_kept_each_time(command, name, capsys):
    for text in ("first", "second"):
        Path(name).write_text(text)
        succeed(command)
        succeed(command)
    assert [Path(copy).read_text() for copy in kept()] == ["first", "second"]
    assert kept()[1] in capsys.readouterr().err.replace("\n", "")


def test_ratings_typed_into_the_sheet_survive_a_repeat():
    rated = [r.model_copy(update={"reference": RESULTS[0].distractors}) for r in RESULTS[1:]]
    write_results(rated, "rated.jsonl")
    succeed("rate sheet rated.jsonl --csv")
    sheet = Path("rating/for-raters/sheet.csv")
    sheet.write_bytes(filled := sheet.read_bytes().replace(b",,\r\n", b",4,5\r\n"))
    succeed("rate sheet rated.jsonl --csv")
    assert [Path(copy).read_bytes() for copy in kept()] == [filled]


def test_a_file_is_kept_when_its_receipt_is_gone_or_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path / "cache"))
    succeed("export in.jsonl --to gift --out quiz.gift")
    shutil.rmtree("cache")
    Path("cache").touch()
    succeed("export in.jsonl --to gift --out quiz.gift --seed 1")
    assert kept() == ["quiz.kept-1.gift"]
