"""The app's own paths: from a worksheet to a class's results, and through a crash."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pypandoc
import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from misstep.formats import read_results, write_results
from support.reviewing import (
    HALF,
    HOSTILE,
    SUM,
    card,
    downloaded,
    edit,
    made,
    numbered,
    options,
    press,
    printed,
    saved_results,
)

pytestmark = pytest.mark.parametrize("kind", ["app"])
both_sizes = pytest.mark.parametrize("size", ["desktop", "phone"])

WORKSHEET = """Friday starter
1. Work out 1/4 + 2/5
2. Work out 0.3 × 0.2
A) 0.6
B) 0.06
Answer: B
3. Who drew this graph?
"""


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@both_sizes
def test_a_pasted_worksheet_is_shown_as_read_and_then_gets_its_options(served, tabs, size, kind):
    page = tabs(served.link())
    press(page, "Read my questions")
    expect(page.locator(".failure")).to_have_text("Paste or type your questions first.")
    page.locator("textarea").fill(WORKSHEET)
    page.get_by_label("Name of the quiz").fill(f"../{size}")
    press(page, "Read my questions")
    press(page, "Start again")
    expect(page.locator("textarea")).to_have_value(WORKSHEET)
    assert not (path := served.shelf.folder / f"{size}.misstep").exists()

    page.get_by_label("Name of the quiz").fill(f"../{size}")
    page.get_by_role("button", name="Read my questions").press("Enter")
    expect(page.locator(".notice")).to_contain_text("Your text, line 1: 'Friday starter' is left")
    expect(page.locator(".read li").nth(1)).to_have_text("2Work out 0.3 × 0.2Answer0.06Options0.6")
    assert fits(page)
    page.get_by_role("button", name="Write the wrong options").press("Enter")
    expect(card(page, 1).locator(".key")).to_contain_text("13/20Right answerWorked out by Misstep")
    expect(options(card(page, 2))).to_have_count(3)
    expect(options(card(page, 2)).first).to_have_text("0.6")
    expect(card(page, 3).locator(".concerns")).to_contain_text("not sure of the answer")
    press(card(page, 3), "Accept")
    expect(page.locator("#said")).to_contain_text("not sure of the answer")
    edit(card(page, 3), "Edit question", stem="Work out 7 × 8")
    expect(card(page, 3).locator(".key .text")).to_have_text("56")
    edit(card(page, 3), "Edit question", stem="Work out 7 × 9")
    expect(card(page, 3).locator(".key .text")).to_have_text("63")
    assert [len(result.distractors) for result in read_results(path)] == [3, 3, 3]

    press(page, "Add questions")
    page.locator(".pasted").fill("1. Work out 1/4 + 2/5\n2. Work out 6 × 9")
    press(page, "Read my questions")
    expect(page.locator(".read .stem")).to_have_text(["Work out 6 × 9"])
    press(page, "Write the wrong options")
    expect(card(page, 4).locator(".key .text")).to_have_text("54")
    page.get_by_role("link", name="All quizzes").click()
    page.get_by_role("link", name=size, exact=True).click()
    expect(page.locator("article")).to_have_count(4)


def test_a_word_file_keeps_its_equations_and_a_bad_file_says_why(served, tabs, tmp_path, kind):
    (tmp_path / "bad.docx").write_text("No zip")
    source = r"1. Work out $\frac{3}{4} - \frac{1}{8}$" + "\n2. Work out $5^{2}$"
    pypandoc.convert_text(source, "docx", "markdown", outputfile=tmp_path / "Week 3.docx")
    page = tabs(served.link())
    page.locator("[type=file]").set_input_files(tmp_path / "bad.docx")
    expect(page.locator(".failure")).to_contain_text("bad.docx")
    page.locator("[type=file]").set_input_files(tmp_path / "Week 3.docx")
    expect(page.locator(".read mfrac")).to_have_text(["34", "18"])
    expect(page.locator("h1")).to_have_text("Week 3")


def test_the_engine_explains_her_option_and_her_question_as_she_types(show, tmp_path):
    page = show(made("Work out 1/2 + 1/3", "5/6", "1/6", "7/6"))
    edit(page, "Add an option", saves=False, text="2/5")
    expect(page.locator(".verdict")).to_contain_text("This is wrong")
    expect(page.locator("[name=misconception]")).to_have_value(re.compile("denominator"))
    page.locator("[name=text]").fill("10/12")
    expect(page.locator(".verdict")).to_contain_text("a right answer too")
    expect(page.locator("[name=misconception]")).to_have_value("")
    page.locator("[name=text]").fill("2/5")
    press(page, "Print and share")  # An open form is saved first.
    expect(page.get_by_role("heading", name="On paper")).to_be_visible()
    press(page, "Questions")
    assert "denominator" in saved_results(page, tmp_path)[0].distractors[2].misconception

    edit(page, "Edit question", saves=False, stem="Work out 1/5 + 1/5")
    press(page, "Use that answer")
    press(page, "Save")
    expect(page.locator(".key .text")).to_have_text("2/5")
    expect(page.locator(".concerns")).to_contain_text("Your option 2/5 was not kept")
    assert "2/5" not in options(card(page)).all_inner_texts()


def test_rewording_a_question_keeps_the_options_that_she_chose(served, kind):
    def rewritten(line, **fields):
        return served.client.post("/api/rewrite", json={"line": line, "fields": fields}).json()

    line = rewritten({"stem": "Halve 8", "key": "4"}, stem="Work out 18 ÷ 2", key="9")["line"]
    line["distractors"][0] = {"text": "81", "source": "reviewer", "feedback": "Mine."}
    reworded = rewritten(line, stem="Now work out 18 ÷ 2")["line"]
    assert reworded["distractors"] == line["distractors"]
    own, *_ = rewritten(line, stem="Work out 14 ÷ 2", key="7")["line"]["distractors"]
    assert (own["text"], own["stale"], own.get("feedback")) == ("81", True, None)


def test_a_slow_rewrite_holds_up_no_other_question(show, tmp_path):
    page, held = show(SUM, HALF), []
    page.route("**/api/rewrite?*", lambda route: held.append(route))
    edit(first := card(page), "Edit question", saves=False, stem="Work out 1/3 + 1/5")
    with page.expect_request("**/api/rewrite?*"):
        first.get_by_role("button", name="Save").click()
    card(page, 2).get_by_role("button", name="Accept").click()
    expect(page.locator("article.accepted")).to_have_count(1)
    held[0].continue_()
    expect(first.locator("form")).to_have_count(0)
    assert saved_results(page, tmp_path)[0].question.key == r"\( \frac{8}{15} \)"


def test_every_export_downloads_and_other_parsers_read_word_and_kahoot(show, tmp_path):
    page = show(SUM, HALF, made("Work out 2 + 2", "4"))
    press(card(page, 2), "Accept")
    press(page, "Print and share")
    for name in ["Moodle", "GIFT", "Spreadsheet", "Results file"]:
        assert read_results(downloaded(page, f"Download {name}", tmp_path))[1].question.key == "9"
    for name in ["Canvas", "Web page", "Review page", "Word"]:
        path = downloaded(page, f"Download {name}", tmp_path)
    assert r"\frac{1}{5}" in pypandoc.convert_file(path, "latex")
    answers = downloaded(page, "Download its answer sheet", tmp_path)
    assert "Adds across" in pypandoc.convert_file(answers, "plain")
    expect(page.locator(".outcome .notice").first).to_contain_text("Question 3 is left out")
    page.get_by_label("Use only the accepted").check()
    book = CalamineWorkbook.from_path(downloaded(page, "Download Kahoot", tmp_path))
    *_, header, row = book.get_sheet_by_index(0).to_python()
    assert header[1].startswith("Question")
    assert (row[1], row[1 + int(row[-1])]) == ("Work out 18 ÷ 2", "9")
    assert len(list((tmp_path / "downloads").iterdir())) == 10


@both_sizes
def test_a_class_is_marked_by_the_versions_as_printed_though_she_has_edited_since(show, tmp_path):
    page = show(made("Work out 2 + 2", "4"), SUM, HALF, made("Work out 6 × 7", "42", "13", "48"))
    press(page, "Print and share")
    page.get_by_label("Versions").fill("3")
    press(page, "Print Student paper")
    expect(page.locator(".outcome .notice")).to_contain_text("Question 1 is left out")
    rows = ["Name,Version,Q1,Q2,Q3"]
    for version, sheet in enumerate(printed(page).locator("section").all(), 1):
        listed = [
            entry.locator("li > div").all_inner_texts() for entry in sheet.locator("ol").all()
        ]
        for name, chosen in [("Sure", {"7/10", "9", "42"}), ("<b>Across", {"2/7", "9", "42"})]:
            letters = ["ABCD"[texts.index(*chosen & set(texts))] for texts in listed]
            rows.append(",".join([f"{name} {version}", str(version), *letters]))
    (tmp_path / "class.csv").write_text("\n".join([*rows, f"{HOSTILE},9,A,A,A"]))
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    press(page, "Questions")
    edit(page, "Edit 2/7", text="1/7")

    press(page, "Class results")
    blank = CalamineWorkbook.from_path(
        downloaded(page, "Download a blank sheet to fill in", tmp_path)
    )
    assert blank.get_sheet_by_index(0).to_python()[0] == ["Student", "Version", "Q1", "Q2", "Q3"]
    page.locator("[type=file]").last.set_input_files(tmp_path / "class.csv")
    expect(page.locator(".notice").last).to_contain_text(f"{HOSTILE} is left out")
    page.reload()
    expect(page.locator(".legend li")).to_have_text(["Adds across Question 13 of 6"])
    expect(page.locator(".grid tbody tr")).to_have_text(
        [text for v in (1, 2, 3) for text in (f"Sure {v}3 of 3", f"<b>Across {v}2 of 31")]
    )
    assert fits(page)
    page.get_by_role("button", name="<b>Across 2").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Use tenths.")
    page.keyboard.press("Escape")
    assert "Sure" not in (tmp_path / "quiz.jsonl.misstep").read_text()
    expect(printed(page)).to_contain_text("Who holds which misconception")


@contextmanager
def running(path, port):
    line = [sys.executable, "-m", "misstep.cli", "review", path, "--no-browser", "--port", port]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:(\d+)\S+", process.stderr.readline())
        finally:
            process.kill()


def test_a_killed_server_loses_nothing_and_her_tab_carries_on(tabs, tmp_path, kind):
    write_results(numbered([SUM]), path := tmp_path / "quiz.jsonl")
    original = path.read_bytes()
    with running(path, "0") as link:
        page = tabs(link[0])
        press(page, "Reject 1/10")
        edit(page, "Edit 2/7", saves=False, feedback="Typed before the crash.")
    press(page, "Save")
    expect(page.locator("#alarm")).to_contain_text("Misstep has stopped")
    with running(path, link[1]) as again:
        expect(options(card(second := tabs(again[0])))).to_have_text(["2/7", "2/10"])
        press(page, "Save")
        expect(card(second)).to_contain_text("Typed before the crash.")
        expect(page.locator("#alarm")).to_be_empty()
    assert path.read_bytes() == original


def test_only_the_page_with_the_link_reaches_her_work(served, tabs, kind):
    client = served.client
    assert client.get("/api/quizzes").status_code == 200
    for headers, status in [
        ({"Authorization": ""}, 401),
        ({"Origin": "https://quiz.example"}, 403),
        ({"Host": "quiz.example"}, 403),
    ]:
        assert client.get("/api/quizzes", headers=headers).status_code == status
        sent = client.post("/api/files/questions?title=no", content="1. 2 + 3", headers=headers)
        assert sent.status_code == status
    assert not (served.shelf.folder / "no.misstep").exists()
    assert client.get("/api/quizzes/..%2Fno").status_code == 404
    assert client.get("/").headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    expect(tabs(served.link().partition("#")[0]).locator("main")).to_contain_text("Open the link")
