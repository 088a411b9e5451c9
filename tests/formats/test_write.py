import csv
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from misstep.core.errors import InputError
from misstep.core.records import Call, Distractor, Dropped, Question, Result
from misstep.formats import (
    check_output,
    from_line,
    read_bank,
    read_results,
    read_table,
    review_page,
    to_line,
    write_results,
    write_table,
)

RESULTS = [
    Result(
        question=Question(id="7", stem="Halve\n£1.50", key="3/4", topics=("Number", "a > b")),
        distractors=(
            Distractor(text="-3", feedback='Say "no"; twice', source="llm", score=0.25),
            Distractor(text="=4", misconception="Adds", working="2 + 2", source="llm"),
            Distractor(text="+2", source="teacher", share=0.125),
        ),
        runners_up=(Distractor(text="'-5", feedback="@home", source="near-miss:sign"),),
        reference=(Distractor(text="0.750", misconception="Pads", source="teacher"),),
        notes=("Check the key.", "And the stem."),
    ),
    Result(question=Question(id="8", stem="Halve 2", key="1", explanation="Two ones"), error="503"),
]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".tsv", ".xlsx"])
def test_results_read_back_as_results_and_as_a_bank(tmp_path, suffix):
    path = tmp_path / f"out{suffix}"
    write_results(RESULTS, path)
    assert read_results(path) == RESULTS
    assert [(m.question, m.distractors) for m in read_bank(path)] == [
        (result.question, result.distractors) for result in RESULTS
    ]


def test_a_line_is_flat_and_holds_calls_only_when_asked():
    extras = {
        "calls": (Call(prompt="?", reply="!"),),
        "dropped": (Dropped(text="1", reason="key"),),
    }
    result = RESULTS[0].model_copy(update=extras)
    assert list(to_line(result))[:6] == [
        "id",
        "stem",
        "key",
        "explanation",
        "topics",
        "distractors",
    ]
    assert "calls" not in to_line(result)
    assert from_line(json.loads(json.dumps(to_line(result, calls=True)))) == result


def test_a_spreadsheet_sees_no_formula(tmp_path):
    write_results(RESULTS, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert [row[f"distractor{n}"] for n in "123"] == ["'-3", "'=4", "'+2"]

    write_results(RESULTS, tmp_path / "out.xlsx")
    cells = [cell for row in load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert {(cell.data_type, cell.number_format) for cell in cells if cell.value} == {("s", "@")}


def test_a_workbook_reads_back_after_a_teachers_edits(tmp_path):
    write_results(RESULTS, tmp_path / "out.xlsx")
    book = load_workbook(tmp_path / "out.xlsx")
    sheet = book.active
    column = {cell.value: cell.column for cell in sheet[1]}
    sheet.cell(2, column["distractor1"]).value = None
    sheet.cell(2, column["distractor2"]).value = 4.5
    sheet.cell(3, column["distractor3"]).value = "1/2"
    sheet.cell(2, column["distractor3"]).value = "'+2"  # As pasted from the CSV form.
    sheet.insert_rows(1)
    sheet["A1"] = "Checked on Monday"
    book.save(tmp_path / "out.xlsx")
    edited = read_results(tmp_path / "out.xlsx")
    assert [[d.text for d in result.distractors] for result in edited] == [["4.5", "+2"], ["1/2"]]


@settings(max_examples=60)
@given(st.lists(st.text("'=+-@\",;\t\n 1é").map(str.strip), min_size=3, max_size=3))
def test_any_cell_survives_csv(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    write_table([["a", "b", "c"], cells], path)
    assert read_table(path)[1] == cells


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx"])
def test_half_a_character_in_a_reply_does_not_lose_the_file(tmp_path, suffix):
    cut = RESULTS[1].model_copy(update={"distractors": (Distractor(text="2", feedback="\ud83d"),)})
    write_results([cut], tmp_path / f"out{suffix}")
    assert read_results(tmp_path / f"out{suffix}")[0].distractors[0].text == "2"
    assert review_page([cut]).encode()


def test_a_failure_leaves_the_earlier_file_as_it_was(tmp_path):
    def failing():
        yield RESULTS[0]
        raise KeyboardInterrupt

    (tmp_path / "out.jsonl").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write_results(failing(), tmp_path / "out.jsonl")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("out.jsonl", "earlier")
    ]


def test_a_bad_output_path_is_refused_before_any_work(tmp_path):
    source, link = tmp_path / "in.csv", tmp_path / "link.csv"
    source.touch()
    link.symlink_to(source)
    with pytest.raises(InputError, match="is the input file"):
        check_output(link, source)
    with pytest.raises(InputError, match="should end in"):
        check_output(tmp_path / "out.docx")
    with pytest.raises(InputError, match="Cannot write"):
        check_output(source / "out.csv")


def test_a_file_that_is_written_again_keeps_its_links_and_permissions(tmp_path):
    private, link = tmp_path / "private.jsonl", tmp_path / "link.jsonl"
    private.touch(0o600)
    link.symlink_to(private)
    write_results(RESULTS, link)
    assert link.is_symlink()
    assert (read_results(private), private.stat().st_mode & 0o777) == (RESULTS, 0o600)


def test_a_pipe_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.jsonl")
    with pytest.raises(InputError, match="not an ordinary file"):
        write_results(RESULTS, pipe)
    assert pipe.is_fifo()


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_option_changed_in_a_sheet_loses_the_explanation_of_the_old_one(tmp_path, name):
    write_results(RESULTS, path := tmp_path / name)
    header, first, second = read_table(path)
    edits = {"distractor1": "−3", "distractor2": "9", "working2": "Mine", "distractor3": "+7"}
    edited = [edits.get(column, cell) for column, cell in zip(header, first, strict=True)]
    write_table([header, edited, second], path)
    respelt, replaced, own = read_results(path)[0].distractors
    assert respelt == RESULTS[0].distractors[0].model_copy(update={"text": "−3"})
    assert replaced == Distractor(text="9", working="Mine")
    assert own == Distractor(text="+7", source="teacher", share=0.125)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx"])
def test_tasks_calculations_and_proofs_read_back(tmp_path, suffix):
    task = {"kind": "calculate", "terms": [8, 0.5, "÷"]}
    asked = Question(id="1", stem="Halve 8", key="4")
    proved = (Distractor(text="2:06", source="mistake:x", proof="It is not 4"),)
    results = [
        Result(question=asked, distractors=proved, task=task, calculation="8 ÷ 2"),
        Result(question=Question(id="2", stem="Halve 8", calculation="8/2"), error="No key"),
        Result(question=Question(id="3", stem="Halve 8", key="4", calculation="8/2"), task=task),
    ]
    write_results(results, path := tmp_path / f"out{suffix}")
    assert read_results(path) == results
    assert read_bank(path)[0].question.task == task


@pytest.mark.parametrize("source", ["llm", "teacher"])
def test_an_option_changed_in_a_sheet_loses_its_proof(tmp_path, source):
    proved = (Distractor(text="7", source=source, proof="It is not 1"),)
    write_results(
        [RESULTS[1].model_copy(update={"distractors": proved})], path := tmp_path / "a.csv"
    )
    header, row = read_table(path)
    write_table([header, ["1.0" if cell == "7" else cell for cell in row]], path)
    assert read_results(path)[0].distractors[0].proof == ""


def test_results_that_look_like_times_read_back_until_a_spreadsheet_changes_them(tmp_path):
    question = Question(id="1", stem="Write 65 s as m:ss", key="1:05")
    result = Result(question=question, distractors=(Distractor(text="6:05", source="llm"),))
    write_results([result], path := tmp_path / "a.csv")
    assert read_results(path) == [result]
    path.write_bytes(path.read_bytes().replace(b":05", b":05:00"))
    with pytest.raises(InputError, match="cell C2 reads 1:05:00"):
        read_results(path)


def test_a_sheet_from_the_first_release_keeps_the_details_of_untouched_options(tmp_path):
    rest = "Wrong side,cf0fb2ed1 c62a04ff4 c0 c0 c0 c0 c0"
    rows = [rf"?,1,\(\cos (\theta)\),{rest}", rf"?,1,\(\frac{{1}}{{2}}\),{rest}"]
    header = "question,answer,distractor1,feedback1,checksum1"
    (path := tmp_path / "a.csv").write_text("\n".join([header, *rows]))
    assert [r.distractors[0].feedback for r in read_results(path)] == ["Wrong side", ""]
