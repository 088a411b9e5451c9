import re
from datetime import date, time
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from misstep.core.errors import InputError
from misstep.formats import files, read_bank, workbook
from misstep.formats.cells import displayed


@pytest.fixture
def book():
    book = Workbook()
    for row in [["Autumn quiz"], [], ["Question", "Answer", "Distractor 1", "Set on"]]:
        book.active.append(row)
    return book


@pytest.fixture
def read(tmp_path):
    def read(book):
        book.save(tmp_path / "bank.xlsx")
        return read_bank(tmp_path / "bank.xlsx")

    return read


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.5, "0%", "50%"),
        (0.125, "0.00%", "12.50%"),
        (0.1 + 0.2, "General", "0.3"),
        (12.0, "General", "12"),
        (1e-7, "General", "0.0000001"),
        (-3, "@", "-3"),
        (2.5, "0", "3"),
        (3.5, "0.00", "3.50"),
        (7, "000", "007"),
        (1234.5, '"£"#,##0.00', "£1,234.50"),
        (-4, r"[$£-809]#,##0.00;[Red]\-[$£-809]#,##0.00", "-£4.00"),
        (4, r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_(@_)', "$4.00"),
        (12, '0" cm"', "12 cm"),
        (0.75, "# ?/?", "3/4"),
        (-2.6, r"#\ ??/??", "-2 3/5"),
        (0.5, "# ?/8", "4/8"),
        (1.25, "?/?", "5/4"),
        (45000, "0.00E+00", "4.50E+04"),
        (True, "General", "TRUE"),
    ],
)
def test_a_cell_reads_as_it_is_displayed(value, number_format, shown):
    assert displayed(value, number_format, "A1") == shown


def test_a_percentage_is_read_and_a_date_is_reported_by_its_cell(book, read):
    sheet = book.active
    sheet.append(["Write a half as a percentage", 0.5, 12, date(2025, 9, 1), "a note"])
    sheet["B4"].number_format = "0%"
    sheet.append(["Simplify 6/8", date(2025, 4, 3)])
    sheet.append(["Simplify 4:6", "2:3", time(3, 2)])
    sheet.append(["Double 2", 4, "=2+3"])
    bank = read(book)
    assert [(mcq.question.key, mcq.distractors[0].text) for mcq in bank] == [("50%", "12")]
    assert "row 5: cell B5 holds a date" in bank.problems[0]
    assert "row 6: cell C6 holds a date or time" in bank.problems[1]
    assert "row 7: cell C7 holds a formula with no saved result" in bank.problems[2]


def test_a_formula_reads_as_its_saved_result(book, tmp_path):
    book.active.append(["Double 2", "=2*2"])
    book.save(tmp_path / "fresh.xlsx")
    with ZipFile(tmp_path / "fresh.xlsx") as fresh, ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in fresh.namelist():
            saved.writestr(name, re.sub(rb"</f><v( />|></v>)", b"</f><v>4</v>", fresh.read(name)))
    assert read_bank(tmp_path / "saved.xlsx")[0].question.key == "4"


def test_every_visible_sheet_with_questions_is_read(book, read):
    book.active.append(["Double 2", 4])
    book.create_sheet("Notes", 0).append(["Fill in the other sheets"])
    for title, key in [("Spring", 6), ("Hidden", 8), ("Summer", None)]:
        book.create_sheet(title).append(["question", "answer"])
        book[title].append(["Double it", key])
    book["Hidden"].sheet_state = "hidden"
    bank = read(book)
    assert [mcq.question.key for mcq in bank] == ["4", "6"]
    assert "sheet 'Summer', row 2: the key is empty" in bank.problems[0]


def test_a_small_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10**6)
    with ZipFile(tmp_path / "bank.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * (10**6 + 1))
    with pytest.raises(InputError, match="unpacks to over the limit of 1 MB"):
        read_bank(tmp_path / "bank.xlsx")


def test_the_gaps_in_a_sheet_count_towards_its_limit(book, read, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_CELLS", 10_000)
    book.active["XFD4"] = "far"
    with pytest.raises(InputError, match="limit of 10,000 cells"):
        read(book)


def test_a_file_that_is_no_workbook_is_a_clear_error(tmp_path):
    (tmp_path / "bank.xlsx").write_text("question,answer")
    with pytest.raises(InputError, match=r"not a readable \.xlsx workbook"):
        read_bank(tmp_path / "bank.xlsx")
