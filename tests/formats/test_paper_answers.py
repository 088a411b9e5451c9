"""A class's letters, against the papers that `export` really printed."""

import pytest
from bs4 import BeautifulSoup
from openpyxl import Workbook

from misstep import diagnose_class
from misstep.core.errors import InputError
from misstep.core.records import Distractor, Question, Result
from misstep.formats import export_files

# The first has no options, so the paper's numbers are not the ids.
RESULTS = [
    Result(
        question=Question(id=str(n), stem=f"Work out {n} × 10", key=f"{n}0"),
        distractors=[Distractor(text=f"{n}{d}") for d in "123" if n > 1],
    )
    for n in range(1, 7)
]


def letters(version, ending):
    """Those of the options that end in this way, down the page."""
    html = export_files(RESULTS, "quiz.html", "paper", seed=5, versions=3).contents["quiz.html"]
    section = BeautifulSoup(html, "html.parser").select("section")[version - 1]
    return [option.b.text for option in section.select("li") if option.div.text.endswith(ending)]


def chosen(path, **settings):
    found = diagnose_class(RESULTS, path, **settings)
    return {student.name: [mark.answer for mark in student.marks] for student in found.students}


def ending_in(digit):
    return [f"{n}{digit}" for n in range(2, 7)]


@pytest.mark.parametrize("layout", ["wide", "turned", "long", "sheets"])
def test_each_student_is_marked_by_their_own_version(tmp_path, layout):
    header = ["Student", "Version", *(f"Q{n}" for n in range(1, 6))]
    rows = [[f"S{v}", v, *letters(v, str(v - 1))] for v in (2, 1, 3)]
    sheets = {
        "wide": {"Class": [header, *rows]},
        "turned": {"Class": list(zip(["Question", *header[1:]], *rows, strict=True))},
        "long": {
            "Class": [["name", "paper version", "question", "answer"]]
            + [[r[0], f"v{r[1]}", n, given] for r in rows for n, given in enumerate(r[2:], 1)]
        },
        "sheets": {f"Version {r[1]}": [["Name", *header[2:]], [r[0], *r[2:]]] for r in rows},
    }[layout]
    book = Workbook()
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append(row)
    book.save(path := tmp_path / "class.xlsx")
    assert list(chosen(path, seed=5).items()) == [(f"S{v}", ending_in(v - 1)) for v in (2, 1, 3)]
    with pytest.raises(InputError, match="several versions"):
        chosen(path)


def test_one_version_for_everyone_is_given_and_never_guessed(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text(f"student,1,2,3,4,5\nS,{','.join(letters(2, '1'))}")
    assert chosen(path, seed=5, version=2) == {"S": ending_in(1)}
    assert any("--version" in note for note in diagnose_class(RESULTS, path, seed=5).notes)
    with pytest.raises(InputError, match="needs the seed"):
        chosen(path, version=2)


def test_a_student_with_no_version_is_reported(tmp_path):
    row = ",".join(letters(3, "0"))
    (path := tmp_path / "class.csv").write_text(f"name,version,1,2,3,4,5\nS,3,{row}\nT,,{row}")
    found = diagnose_class(RESULTS, path, seed=5)
    assert [(student.name, student.right) for student in found.students] == [("S", 5)]
    assert "T is left out, as it has no version" in found.notes[0]
