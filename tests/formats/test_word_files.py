"""Word files written by pandoc and python-docx, and ours read by pandoc."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pypandoc
import pytest
from docx import Document
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from misstep.core.errors import InputError
from misstep.core.records import Distractor, Question, Result
from misstep.formats import export, files, read_upload
from misstep.maths import plain

FORMULAS = [
    r"2\frac{1}{2}+\frac{x+1}{3}",
    r"\sqrt{x+1}\times\sqrt[3]{8}",
    r"(x+1)^{2}\le 10^{-3}",
    r"\left(\frac{2}{3}\right)^{2}",
    r"0.\dot{3}+u_{n}",
    r"\sin 30^{\circ}+\log_{2} 8",
    r"\begin{pmatrix}1&2\\3&4\end{pmatrix}",
    r"5\text{ cm}^{2}",
    r"15\%\div|x|",
]


def same(text):
    return plain(text).replace(" ", "")


def by_pandoc(markdown, tmp_path):
    pypandoc.convert_text(markdown, "docx", "markdown", outputfile=tmp_path / "quiz.docx")
    return read_upload((tmp_path / "quiz.docx").read_bytes(), "quiz.docx")


def saved(document):
    document.save(data := BytesIO())
    return read_upload(data.getvalue(), "quiz.docx")


def answers(results):
    return [(r.question.stem, r.question.key, *(d.text for d in r.distractors)) for r in results]


def test_equations_are_read_as_latex(tmp_path):
    read = by_pandoc("\n".join(f"#. Find ${latex}$" for latex in FORMULAS), tmp_path)
    assert [same(r.question.stem) for r in read.results] == [
        same(rf"Find \({f}\)") for f in FORMULAS
    ]


def test_automatic_numbers_superscripts_and_tables(tmp_path):
    results, problems, notices = by_pandoc(
        "# Powers\n\n3. Work out 5^2^\n\n    A)  10\n    B)  25\n\n4. Find the total.\n\n"
        "    | Sum | Count |\n    |---|---|\n    | 2 | $x$ |\n\n"
        "# Answers\n\n| Question | Answer |\n|---|---|\n| 3 | B |\n| 4 | $2x$ |",
        tmp_path,
    )
    table = r"\begin{tabular}{cc} Sum & Count \\ 2 & \(x\) \end{tabular}"
    assert answers(results) == [
        ("Work out 5²", "25", "10"),
        (f"Find the total.\n{table}", r"\(2x\)"),
    ]
    assert [r.question.id for r in results] == ["3", "4"]
    assert (problems, len(notices)) == ([], 1)


@pytest.mark.parametrize(
    "rows",
    [
        [["No.", "Question", "A", "B", "Answer"], ["1", "Halve 8", "4", "16", "A"]],
        [["1.", "Halve 8", "", ""], ["A)", "4", "B)", "16"], ["Answer: A", "", "", ""]],
    ],
)
def test_questions_in_a_table(rows):
    document = Document()
    for row, made in zip(rows, document.add_table(len(rows), len(rows[0])).rows, strict=True):
        for text, cell in zip(row, made.cells, strict=True):
            cell.text = text
    assert answers(saved(document).results) == [("Halve 8", "4", "16")]


def test_tracked_changes_and_symbols_are_read_and_the_unreadable_is_reported():
    document = Document()
    for inside in [
        "<w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins><w:r><w:t>3</w:t></w:r></w:ins>"
        '<w:r><w:sym w:font="Symbol" w:char="F0B4"/><w:t>4</w:t></w:r>',
        "<w:r><w:object/></w:r>",
        r"<w:r><w:instrText>EQ \f(1,2)</w:instrText></w:r>",
        "<m:oMath><m:novelty/></m:oMath>",
    ]:
        paragraph = document.add_paragraph("Work out ", style="List Number")
        paragraph._p.extend(parse_xml(f"<w:p {nsdecls('w', 'm')}>{inside}</w:p>"))
    results, problems, _ = saved(document)
    assert answers(results) == [("Work out 3×4", "")]
    for problem, part in zip(
        problems, ["2: it has an embedded", "3: it has maths", "4: an eq"], strict=True
    ):
        assert problem.startswith(f"quiz.docx, paragraph {part}")


def test_a_zip_bomb_and_a_broken_file_are_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10**6)
    with ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2 * 10**6)
    with pytest.raises(InputError, match="unpacks to over the limit"):
        read_upload(bomb.getvalue(), "quiz.docx")
    with pytest.raises(InputError, match="not a readable Word file"):
        read_upload(b"Halve 8", "quiz.docx")


def test_our_paper_has_real_equations_and_its_text_stays_text(tmp_path):
    hostile = "<w:br/> & </m:t> {PAGE}"
    stems = [*(rf"Find \({latex}\)" for latex in FORMULAS), hostile]
    wrong = [Distractor(text="Nine", misconception="Guesses")]
    results = [Result(question=Question(stem=stem, key="Ten"), distractors=wrong) for stem in stems]
    export(results, path := tmp_path / "quiz.docx", "word")

    text = pypandoc.convert_file(path, "latex", extra_args=["--wrap=none"])
    found = re.findall(r"Find.*?\\\)", text, re.S)
    assert list(map(same, found)) == list(map(same, stems[:-1]))
    assert hostile in pypandoc.convert_file(path, "plain")
    assert "Guesses" not in text
    assert "Guesses" in pypandoc.convert_file(tmp_path / "quiz-answers.docx", "plain")

    read = read_upload(path.read_bytes(), path.name).results
    assert [same(r.question.stem) for r in read] == list(map(same, stems))
