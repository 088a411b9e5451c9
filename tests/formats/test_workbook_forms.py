"""One workbook in three forms. The samples are `quiz()`, saved again by LibreOffice Calc."""

from datetime import date, time
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from misstep.formats import read_bank

SAMPLES = Path(__file__).with_name("samples")


def up(text):
    return TextBlock(InlineFont(vertAlign="superscript"), text)


def down(text):
    return TextBlock(InlineFont(vertAlign="subscript"), text)


def quiz():
    book = Workbook()
    book.active.title = "Autumn"
    for stem, key, number_format in [
        ("Questions", "Answers", "General"),
        (CellRichText("Find 7", up("3")), 343, "General"),
        (CellRichText("Halve 2", up("k+1")), CellRichText("2", up("k")), "General"),
        (CellRichText("Double 1", up("1"), "/", down("4")), 2.5, "General"),
        (CellRichText("Find the 3", up("rd"), " angle"), CellRichText("70", up("o")), "General"),
        ("Take 9 from 5", -4, "0;[Red]0"),
        ("Take £8 from £2", -6, '"£"0.00;("£"0.00)'),
        ("Write 1/5 as a percentage", 0.2, "0%"),
        ("What time is an hour after 08:40?", time(9, 40), "hh:mm"),
        ("Simplify 6:14", time(3, 7), "h:mm"),
        ("Simplify 4/10", date(2025, 5, 2), "d-mmm"),
        ("Write 3/8 as a percentage", 0.375, "0%"),
        ("Add 1/5 and 1/4", 0.45, "# ?/?"),
        ("Total", 12, "General"),
    ]:
        book.active.append([stem, key])
        book.active.cell(book.active.max_row, 2).number_format = number_format
    book.create_sheet("Spring").append(["6 × 9", 54])
    book.create_sheet("About").append(["Set by", "the maths office"])
    book.create_sheet("Old").append(["8 × 8", 64])
    book["Old"].sheet_state = "hidden"
    return book


@pytest.fixture(params=["fresh.xlsx", "quiz.xlsx", "quiz.xls", "quiz.ods"])
def bank(request, tmp_path):
    if request.param != "fresh.xlsx":
        return read_bank(SAMPLES / request.param)
    quiz().save(tmp_path / request.param)
    return read_bank(tmp_path / request.param)


def test_formatting_that_carries_meaning_is_kept(bank):
    assert [(mcq.question.stem, mcq.question.key) for mcq in bank] == [
        ("Find 7³", "343"),
        ("Halve 2^{k+1}", "2^{k}"),
        ("Double 1 1/4", "2.5"),
        ("Find the 3rd angle", "70°"),
        ("Take 9 from 5", "-4"),
        ("Take £8 from £2", "-£6.00"),
        ("Write 1/5 as a percentage", "20%"),
        ("What time is an hour after 08:40?", "09:40"),
        ("6 × 9", "54"),
    ]


def test_every_cell_row_and_sheet_that_is_left_out_is_named(bank):
    causes = [
        "cell B10 holds a date or time",
        "cell B11 holds a date or time",
        "cell B12 shows 38% but holds 0.375",
        "cell B13 shows 4/9 but holds 0.45",
        "row 14 is left out: 'Total' is not a question",
        "sheet 'About' is left out: no header row",
        "sheet 'Old' is left out, as it is hidden",
    ]
    for problem, cause in zip(bank.problems, causes, strict=True):
        assert cause in problem
