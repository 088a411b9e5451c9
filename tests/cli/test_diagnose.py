import csv
import json

import pytest

from misstep import MCQ, Distractor, InputError, Question, diagnose_class, read_bank, read_results
from misstep.cli import main
from misstep.formats import export, read_table

QUESTIONS = """question,answer,distractor1,distractor2
Work out 1/2 + 1/3,5/6,2/5,1/6
Work out 1/4 + 2/5,,,
"""
LETTERED = """question,A,B,C,answer
Work out 1/2 + 1/3,2/5,5/6,1/6,B
Work out 3 + 4 × 2,11,9,14,A
"""
CLASS = "Student,Q1,Q2\nP1,2/5,3/9\n=P2,5/6,0.65\nP3,4/10,3/9\nP4,8191,\n"


@pytest.fixture
def misstep(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in {"q": QUESTIONS, "lettered": LETTERED, "class": CLASS}.items():
        (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")

    def misstep(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["diagnose", *arguments])
        return ended.value.code, *capsys.readouterr()

    return misstep


def answers(found, student=0):
    return [mark.answer for mark in found.students[student].marks]


def test_one_answer(misstep):
    status, out, _ = misstep("-3 + 4 × 2", "--key", "5", "--answer", "2")
    assert status == 0
    assert "2 is wrong" in out
    assert "left to right" in out
    found = json.loads(misstep("-3 + 4 × 2", "--answer", "5", "--json")[1])
    assert (found["verdict"], found["mistakes"], found["question"]["key"]) == ("right", [], "5")


def test_a_class_is_shown_and_written_as_sheets_and_a_bank(misstep):
    files = ["--out", "marks.csv", "--grid", "grid.xlsx", "--shares", "bank.csv"]
    status, out, _ = misstep("q.csv", "class.csv", *files)
    assert status == 0
    assert "P1 (1, 2), P3 (1, 2)" in out
    assert "4 of 5 wrong answers are explained" in out
    header, *grid = read_table("grid.xlsx")
    assert "denominators" in header[3]
    assert [row[:4] for row in grid[::2]] == [["P1", "0", "2", "2"], ["P3", "0", "2", "2"]]
    assert grid[1][:3] == ["=P2", "2", "2"]
    with open("marks.csv", encoding="utf-8-sig") as file:  # noqa: PTH123
        assert list(csv.reader(file))[3][:4] == ["'=P2", "1", "5/6", "right"]
    assert (
        diagnose_class("q.csv", "marks.csv").grid() == diagnose_class("q.csv", "class.csv").grid()
    )
    shares = [[(d.text, d.share, d.count) for d in q.distractors] for q in read_bank("bank.csv")]
    assert shares == [[("2/5", 0.5, 2), ("1/6", 0, 0)], [("3/9", 0.6667, 2)]]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["1 + 1"], "Give a question with --answer"),
        (["q.csv", "class.csv", "--shares", "q.csv"], "is the input file"),
        (["q.csv", "class.csv", "--out", "a.csv", "--grid", "a.csv"], "a file of their own"),
        (["q.csv", "nowhere.csv"], "Cannot read nowhere.csv"),
    ],
)
def test_bad_input_is_named(misstep, arguments, said):
    status, _, errors = misstep(*arguments)
    assert (status, said in errors) == (2, True)


def test_letters_are_those_of_the_file(misstep):
    given = [("P1", "1", "a"), ("P1", "2", "(C)"), ("P2", "1", "B) 5/6"), ("P2", "2", "D")]
    found = diagnose_class("lettered.csv", given)
    assert (answers(found), answers(found, 1)) == (["2/5", "14"], ["5/6"])
    assert "question 2 has no such option" in found.notes[0]


def test_letters_are_never_guessed_but_follow_an_export_given_its_seed(misstep):
    with pytest.raises(InputError, match="order is not known"):
        diagnose_class("q.csv", [("P1", "1", "A")])
    for seed in range(4):
        export(read_results("q.csv"), "paper.csv", "csv", seed=seed)
        printed = read_table("paper.csv")[1][2]
        assert answers(diagnose_class("q.csv", [("P1", "1", "A")], seed=seed)) == [printed]
        assert answers(diagnose_class("paper.csv", [("P1", "1", "A")])) == [printed]


def test_a_letter_that_is_an_answer_stays_one():
    shape = MCQ(
        question=Question(stem="Which shape is a kite?", key="B"),
        distractors=(Distractor(text="C", letter="B", misconception="Calls a dart a kite"),),
    )
    questions = [shape, Question(stem="Simplify 3a - 2a", key="a"), Question(stem="2 + 2")]
    found = diagnose_class(questions, [("P1", "1", "C"), ("P1", "2", "a"), ("P1", "3", "4")])
    assert [mark.verdict for mark in found.students[0].marks] == ["wrong", "right", "right"]
    assert [held.name for held in found.misconceptions] == ["Calls a dart a kite"]
    with pytest.raises(InputError, match="both an option's text and the letter of another"):
        diagnose_class(questions, [("P1", "1", "B")])


def test_a_question_with_no_key_and_a_second_answer_are_reported():
    questions = [Question(stem="Name a shape"), Question(stem="Work out 2 + 2")]
    found = diagnose_class(questions, [("P1", "1", "kite"), ("P1", "2", "4"), ("P1", "2", "5")])
    assert answers(found) == ["4"]
    assert "Question 1 is left out" in found.notes[0]
    assert "Only the first counts" in found.notes[1]
