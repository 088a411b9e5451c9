import shutil

import pytest

from misstep.cli import main
from misstep.formats import NUMBER_BANK, read_bank
from support.quizzes import read_gift


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(NUMBER_BANK, "bank.jsonl")


def status(command):
    with pytest.raises(SystemExit) as stopped:
        main(command.split())
    return stopped.value.code


def test_export_reports_what_it_leaves_out(tmp_path, capsys):
    assert status("export bank.jsonl --to gift --out all.gift") == 0
    (tmp_path / "sheet.csv").write_text(
        "question,answer,distractor1\nHalve 8,4,16\nHalve 2,1\n,3\n"
    )
    assert status("export sheet.csv --to gift --out quiz.gift") == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert "sheet.csv, row 4: the stem is empty" in err
    assert "Question 2 is left out" in err
    assert "Wrote 1 of 3 questions" in err
    assert len(read_gift(tmp_path / "quiz.gift")) == 1


def test_export_never_writes_over_its_input(tmp_path):
    assert status(f"export bank.jsonl --to csv --out {tmp_path}/./bank.jsonl") == 2
    assert (tmp_path / "bank.jsonl").read_bytes() == NUMBER_BANK.read_bytes()


def test_split_writes_two_banks_and_keeps_an_earlier_split(capsys):
    assert status("split bank.jsonl") == status("split bank.jsonl") == 0
    assert status("split bank.jsonl --seed 1") == 2
    assert "holds a different split" in capsys.readouterr().err
    train, test = read_bank("bank.train.jsonl"), read_bank("bank.test.jsonl")
    assert {*train, *test} == set(read_bank(NUMBER_BANK))
    assert len(test) == round(0.2 * (len(train) + len(test)))


def test_folds_test_each_question_once():
    assert status("split bank.jsonl --folds 4") == 0
    bank = set(read_bank(NUMBER_BANK))
    tests = [set(read_bank(f"bank.fold{i}.test.jsonl")) for i in range(1, 5)]
    assert (set().union(*tests), sum(map(len, tests))) == (bank, len(bank))
    assert max(map(len, tests)) - min(map(len, tests)) <= 1
    assert set(read_bank("bank.fold2.train.jsonl")) == bank - tests[1]
    assert status("split bank.jsonl --folds 1") == 2


def test_kaggles_file_is_divided_by_id_and_never_replaced(tmp_path, capsys):
    answers = ",".join(f"Answer{letter}Text" for letter in "ABCD")
    rows = [f'{i},A,"Double\n{i}",{2 * i},-1,-2,-3' for i in range(1869)]
    lines = [f"QuestionId,CorrectAnswer,QuestionText,{answers}", *rows]
    (tmp_path / "train.csv").write_text(whole := "\n".join(lines))
    assert status("split train.csv --eedi") == 2
    assert (tmp_path / "train.csv").read_text() == whole
    assert status("split train.csv --eedi --out e") == status("split train.csv --eedi --out e") == 0
    parts = [set(read_bank(f"e/{name}.csv")) for name in ("train", "dev_number", "dev_other")]
    assert [len(part) for part in [*parts, set().union(*parts)]] == [1188, 140, 160, 1488]
    assert status("split e/train.csv --eedi --out again") == 2
    assert "lacks 140 of the questions of dev_number.csv" in capsys.readouterr().err
