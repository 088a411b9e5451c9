"""The file of saved work, and how it follows the teacher's own file."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from misstep.cli import main
from misstep.core.errors import InputError
from misstep.formats import read_pasted, read_results, write_results
from misstep.formats.work import Work
from misstep.review import Shelf
from support.reviewing import HALF, SUM, made, numbered


def opened(path, *rows):
    if rows:
        path.write_text("\n".join(["question,answer", *rows]))
    shelf = Shelf(path.parent)
    return shelf.work(shelf.open_file(path))


def change(work, place, **fields):
    with work.current():
        work.append({"kind": "edit", "question": list(work.order)[place], "set": fields, "did": ""})


def summary(work):
    return [(r.question.id, r.question.key, r.question.explanation) for r in work.results()]


def test_her_changes_follow_their_rows_and_she_is_told_of_those_that_cannot(tmp_path):
    work = opened(sheet := tmp_path / "quiz.csv", "1 + 1,2", "2 + 2,5", "3 + 3,6", "4 + 4,8")
    for place in range(3):
        change(work, place, explanation="mine")
    size = work.path.stat().st_size
    assert opened(sheet).path.stat().st_size == size

    work = opened(sheet, "0 + 7,7", "1 + 1,2", "2 + 2,4")
    assert summary(work) == [("1", "7", ""), ("2", "2", "mine"), ("3", "4", "")]
    _, changed, lost = work.entries[-1]["notices"]
    assert changed.startswith("Question 3 has changed in quiz.csv")
    assert "kept at the end as question 4" in lost
    assert summary(opened(sheet, "3 + 3,6", "1 + 1,2"))[:2] == [
        ("1", "6", "mine"),
        ("2", "2", "mine"),
    ]


def test_another_runs_options_replace_only_those_that_she_has_not_worked_on(tmp_path):
    write_results(numbered([SUM, HALF]), path := tmp_path / "results.jsonl")
    change(opened(path), 0, accepted=True)
    again = [made(r.question.stem, r.question.key, "55") for r in (SUM, HALF)]
    write_results(numbered(again), path)
    assert [r.distractors[0].text for r in opened(path).results()] == ["2/7", "55"]


def test_a_second_quiz_of_one_name_is_separate_and_says_so(tmp_path):
    shelf, read = Shelf(tmp_path), read_pasted("1. Halve 8")
    first, second = (shelf.work(shelf.start("Quiz", read)) for _ in range(2))
    assert (first.title, second.title) == ("Quiz", "Quiz (2)")
    assert "already have a quiz" in second.entries[-1]["notices"][0]
    change(first, 0, key="4")
    with pytest.raises(InputError, match="has work in it"):
        shelf.discard(shelf.open_file(first.path))


def test_a_write_cut_off_anywhere_costs_only_itself(tmp_path):
    work = opened(tmp_path / "quiz.csv", "1 + 1,2")
    change(work, 0, explanation="saved")
    saved = work.path.read_bytes()
    change(work, 0, explanation="cut off")
    whole = work.path.read_bytes()
    for end in range(len(saved) - 1, len(whole) - 1, 7):
        work.path.write_bytes(whole[:end])
        change(Work(work.path), 0, key="two")
        assert summary(Work(work.path).refresh()) == [("1", "two", "saved")]


def test_two_servers_can_share_the_file(tmp_path):
    path = opened(tmp_path / "quiz.csv", "1 + 1,2").path
    works = [Work(path), Work(path)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: change(works[n % 2], 0, **{f"field{n}": n}), range(20)))
    [line] = Work(path).refresh().lines.values()
    assert [line[f"field{n}"] for n in range(20)] == list(range(20))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("question,answer", "line 1, is not saved work"),
        ('{"kind": "start", "format": 2}\n', "later Misstep"),
        ('{"kind": "start", "format": 1, "title": ""}\n{"kin\n{}\n', "line 2, .* damaged"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, content, cause):
    (path := tmp_path / "quiz.csv.misstep").write_text(content)
    with pytest.raises(InputError, match=cause):
        opened(tmp_path / "quiz.csv", "1 + 1,2")
    assert path.read_text() == content


def test_an_option_that_is_marked_as_right_reaches_no_export(tmp_path):
    write_results([made("Work out 1/6 + 3/6", "4/6", "4/12")], path := tmp_path / "results.jsonl")
    options = [{"text": "2/3", "source": "teacher", "right": "its value"}, {"text": "4/12"}]
    change(work := opened(path), 0, distractors=options)
    [result] = work.results()
    assert [d.text for d in result.distractors] == ["4/12"]
    assert "2/3 was not kept" in result.notes[0]


def test_the_command_line_exports_saved_work(tmp_path):
    write_results(numbered([SUM, HALF]), path := tmp_path / "results.jsonl")
    change(work := opened(path), 0, removed=True)
    with pytest.raises(SystemExit, match="0"):
        main(["export", str(work.path), "--to", "gift", "--out", str(tmp_path / "quiz.gift")])
    assert [r.question.key for r in read_results(tmp_path / "quiz.gift")] == ["9"]
