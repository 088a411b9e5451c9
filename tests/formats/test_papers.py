import shutil
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from python_calamine import CalamineWorkbook

from misstep.core.errors import InputError
from misstep.core.records import Distractor, Question, Result
from misstep.formats import NUMBER_BANK, export, export_files, read_results
from misstep.formats.answer_letters import exported_letters
from misstep.formats.papers.layout import broken
from misstep.formats.plain_maths import plain_maths, shown


def result(stem, key, *options, name="q"):
    distractors = [Distractor(text=o) if isinstance(o, str) else o for o in options]
    return Result(question=Question(id=name, stem=stem, key=key), distractors=distractors)


def pages(results, **settings):
    """The paper and the answer sheet: for each version, (label, text, {letter: text})."""

    def entry(article):
        options = {li.b.text: li.div.text for li in article("li")}
        return article.b.text, article.div.div.text, options

    return [
        [list(map(entry, section("article"))) for section in BeautifulSoup(html, "lxml")("section")]
        for html in export_files(results, "quiz.html", "paper", **settings).contents.values()
    ]


def test_versions_differ_and_the_answer_sheet_marks_each():
    results = [result(f"Double {n}", f"{2 * n}", "1", "3", "5", name=str(n)) for n in range(8)]
    paper, sheet = pages(results, seed=4, versions=3)
    assert len({tuple(stem for _, stem, _ in version) for version in paper}) == 3
    assert [stem for _, stem, _ in paper[0]] == [r.question.stem for r in results]
    for seed, (version, answers) in enumerate(zip(paper, sheet, strict=True), 4):
        assert {stem[7:]: options for _, stem, options in version} == exported_letters(
            results, seed
        )
        for (number, stem, options), (label, key, _) in zip(version, answers, strict=True):
            assert label[:-2] == number
            assert options[label[-1]] == key == str(2 * int(stem[7:]))


def test_both_a_and_b_stays_true_in_every_version_and_in_kahoot():
    options = [Distractor(text=t, letter=c) for t, c in zip(["2", "4", "5"], "ABC", strict=True)]
    results = [result("Which is even?", "Both A and B", *options)]
    for ((_, _, lettered),) in pages(results, versions=5)[0]:
        assert lettered == {"A": "2", "B": "4", "C": "5", "D": "Both A and B"}
    assert kahoot(results)[0][0][5] == "Both “2” and “4”"


def test_a_student_cannot_tell_the_key_from_the_file():
    def paper(key, other, to):
        details = dict.fromkeys(["feedback", "misconception", "proof", "working", "source"], key)
        wrong = Distractor(text=other, score=0.5, **details)
        return export_files([result("Name it", key, wrong)], "quiz", to).contents["quiz"]

    for to in ("paper", "word"):
        assert paper("kite", "cube", to) == paper("cube", "kite", to)


def test_text_stays_text():
    text = '<script>alert(1)</script><img src="x"> &amp;'
    files = export_files([result(text, text, "2")], "<i>.html", "paper").contents
    for html in files.values():
        page = BeautifulSoup(html, "lxml")
        assert not page(["script", "img", "i"])
        assert text in page.text


def test_the_answer_sheet_goes_beside_the_paper(tmp_path):
    for _ in range(2):
        export(read_results(NUMBER_BANK)[:3], tmp_path / "quiz.docx", "word", versions=2)
    assert {path.name for path in tmp_path.glob("quiz*")} == {"quiz.docx", "quiz-answers.docx"}
    with pytest.raises(InputError, match="1 to 40 versions"):
        export([], tmp_path / "quiz.xml", "moodle", versions=2)


def test_a_fraction_too_long_for_a_line_is_written_so_that_it_can_break():
    terms = "+".join(map(str, range(100, 120)))
    ((((_, stem, _),),), _) = pages([result(rf"Find \(1-\frac{{{terms}}}{{2x}}\)", "a", "b")])
    assert stem == f"Find 1−(({terms})/(2x))"


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_no_long_formula_or_table_is_cut_off():
    from playwright.sync_api import sync_playwright

    long = "+".join(f"{n}x^{{{n}}}" for n in range(30))
    table = r"\begin{tabular}{c}" + " & ".join(["123456"] * 20) + r"\end{tabular}"
    texts = [
        rf"\({long}\)",
        rf"\[\frac{{{long}}}{{2}}\]",
        rf"\(\sqrt{{{long}}}\)",
        table,
        "9" * 200,
        rf"\(1+2^{{{long}}}\hspace{{1cm}}\)",
    ]
    results = [result(f"Name {text}", text, "2") for text in texts]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for html in export_files(results, "quiz.html", "paper").contents.values():
            page.set_content(html.decode())
            for media, width in [("print", 672), ("screen", 360)]:
                page.emulate_media(media=media)
                page.set_viewport_size({"width": width, "height": 800})
                edges = (
                    "[...document.querySelectorAll('*')].map(e => e.getBoundingClientRect().right)"
                )
                assert max(page.evaluate(edges)) <= width


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("x^2 <= 3*4, sqrt(2) and 10^-3", "x² ≤ 3 × 4, √2 and 10⁻³"),
        ("2^(n+1) >= x^n", "2ⁿ⁺¹ ≥ xⁿ"),
        (r"Work out \(2\frac{1}{2} \div \frac{3}{4}\)", "Work out 2 1/2 ÷ (3/4)"),
        (r"\frac{1}{2}x-\frac{x+1}{2x}", "(1/2)x − (x+1)/(2x)"),
        (r"\left(\frac{2}{3}\right)^{-2}", "(2/3)⁻²"),
        (r"\(-\frac{1}{2}\) of \(\frac{3}{4}\text{ kg}\)", "−1/2 of 3/4 kg"),
        (r"\sqrt{x+1}+\sqrt[3]{8}+\sqrt{2}x", "√(x + 1) + ∛8 + (√2)x"),
        (r"\(\sin 30^\circ\), \(u_{n}\), \(1,000\), \((3,-4)\)", "sin 30°, uₙ, 1,000, (3, −4)"),
        (r"\(0.\dot{3}\) costs $3 or $5", "0.3\u0307 costs $3 or $5"),
    ],
)
def test_plain_maths(text, shown):
    assert plain_maths(text) == shown


def kahoot(results):
    contents, _, messages = export_files(results, "quiz.xlsx", "kahoot")
    book = CalamineWorkbook.from_filelike(BytesIO(contents["quiz.xlsx"]))
    rows = book.get_sheet_by_index(0).to_python(skip_empty_area=False)
    assert rows[7][1].startswith("Question")
    return rows[8:], messages


def test_kahoot_gets_what_fits_and_the_rest_is_reported():
    rows, messages = kahoot(
        [
            result("=1+1", r"\(x^{2}\)", "=A1", "3/4"),
            result("Halve 8", "4", "1", "2", "3", "5", name="five"),
            result("Halve 8. " * 14, "4", "16", name="long"),
            result("Halve 8", "4", "no " * 26, name="wordy"),
            result("![A kite]() Count its sides", "4", "3", name="drawn"),
            result(r"Double \(\binom{1}{2}\)", "4", "3", name="vector"),
        ]
    )
    assert [(row[1], row[1 + int(row[7])], row[6]) for row in rows] == [
        ("=1+1", "x²", 60),
        ("Halve 8", "4", 60),
    ]
    assert set(rows[0][2:6]) == {"x²", "=A1", "3/4", ""}
    parts = ["takes only 4", "125 characters", "77 characters", "a picture", "in rows"]
    for message, part in zip(messages, parts, strict=True):
        assert part in message


def test_a_long_formula_does_not_break_inside_a_short_bracket():
    formula = shown(r"\( " + " + ".join(f"(x+{n})(x-{n})" for n in range(9)) + r" \)")[0]
    parts = ["".join(part.itertext()) for part in broken(formula, 12)]
    assert len(parts) == 9 and all(part.count("(") == part.count(")") for part in parts)
