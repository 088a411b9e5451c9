import shutil

import pytest

from misstep.core.records import Distractor, Question, Result
from misstep.formats import read_results, review_page

HOSTILE = '</script><!--<img src=x onerror="document.title=1">'
FRACTIONS = Result(
    question=Question(id="f", stem=r"\( \frac{1}{2} + \frac{1}{5} \)", key="7/10", topics=["Sums"]),
    distractors=[
        Distractor(text="2/7", misconception="Adds across", working="1 + 1", feedback="Tenths!"),
        Distractor(text="1/10", source="llm", score=0.4),
    ],
    runners_up=[Distractor(text="3/10", source="near-miss:sign")],
    reference=[Distractor(text=r"\( \frac{2}{7} \)"), Distractor(text="3/10")],
)
FAILED = Result(question=Question(id="x", stem="Halve 8", key="4", topics=["Halves"]), error="503")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("The review page is tested in Chromium, and there is none on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Open results offline. A script error, or a request for anything else, fails the test."""
    page = browser.new_page(offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.endswith(".html") or faults.append(request.url))

    def show(*results, title="Review"):
        (tmp_path / "review.html").write_text(review_page(results, title), encoding="utf-8")
        page.goto((tmp_path / "review.html").as_uri())
        return page

    yield show
    page.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def download(page, tmp_path):
    with page.expect_download() as saved:
        press(page, "Download")
    saved.value.save_as(tmp_path / "reviewed.jsonl")
    return read_results(tmp_path / "reviewed.jsonl")


def test_the_page_shows_maths_details_and_hits_and_downloads_unchanged(show, tmp_path):
    page = show(FRACTIONS, FAILED)
    assert page.locator(".stem mfrac").count() == 2
    text = page.locator("article").first.inner_text()
    for part in ["7/10", "Adds across", "1 + 1", "Tenths!", "llm", "1 of 2 matched"]:
        assert part in text
    assert download(page, tmp_path) == [FRACTIONS, FAILED]


def test_edits_survive_a_reload_and_read_back(show, tmp_path):
    page = show(FRACTIONS, FAILED)
    press(page, "Swap 1/10")
    assert "2 of 2 matched" in page.inner_text(".teachers")
    assert page.inner_text("article").count("no known mistake gives it") == 1
    press(page, "Reject 2/7")
    page.click("summary")
    press(page, "Use 1/10")
    press(page, "Edit 1/10")
    page.fill("[name=text]", r"\( \frac{7}{100} \)")
    page.fill("[name=feedback]", "Keep tenths.")
    press(page, "Save")
    assert page.locator(".text mfrac").count() == 1
    page.reload()
    page.locator("article").last.get_by_text("Add a distractor").click()
    page.fill("[name=text]", "16")  # Left open: Download saves it.

    fractions, mended = download(page, tmp_path)
    assert fractions.distractors == (
        FRACTIONS.runners_up[0],
        Distractor(text=r"\( \frac{7}{100} \)", feedback="Keep tenths.", source="reviewer"),
    )
    assert [(d.text, d.reason) for d in fractions.dropped] == [("2/7", "rejected by the reviewer")]
    assert (mended.distractors[0].text, mended.error) == ("16", None)


def test_the_key_is_refused_as_a_distractor_and_changes_can_be_undone(show, tmp_path):
    page = show(FRACTIONS, FAILED)
    press(page, "Edit 2/7")
    page.fill("[name=text]", r"\( \frac{7}{10} \)")
    press(page, "Save")
    assert page.eval_on_selector("[name=text]", "e => e.validationMessage") == "This is the key."
    press(page, "Cancel")
    press(page, "Reject 2/7")
    press(page, "Undo")
    page.locator("article").last.get_by_text("Leave out").click()
    assert download(page, tmp_path) == [FRACTIONS]


def test_filters(show):
    page = show(FRACTIONS, FAILED)
    page.get_by_label("Needs attention").check()
    assert page.locator("h2").all_inner_texts() == ["x"]
    page.get_by_label("Needs attention").uncheck()
    page.select_option("#topic", "Sums")
    assert page.locator("h2").all_inner_texts() == ["f"]
    page.fill("#search", "halve")
    assert page.inner_text("#shown") == "No question matches."


def test_a_question_is_edited_by_keyboard_alone(show):
    page = show(FRACTIONS, FAILED)
    for key in ["j", "j", "k", "j", "Tab", "Enter", "Tab", "Control+a", "5", "Enter"]:
        page.keyboard.press(key)
    assert page.locator(".key .text").all_inner_texts() == ["7/10", "5"]
    assert page.evaluate("document.activeElement.textContent") == "Edit question"


def test_text_stays_text(show, tmp_path):
    option = Distractor(text=HOSTILE, feedback=HOSTILE, working=HOSTILE, source=HOSTILE)
    question = Question(id=HOSTILE, stem=rf"\(\text{{{HOSTILE}}}\)", key="$data", topics=[HOSTILE])
    result = Result(question=question, distractors=[option], reference=[option], notes=[HOSTILE])
    page = show(result, title=HOSTILE)
    assert download(page, tmp_path) == [result]
    press(page, "Edit question")
    page.fill("[name=key]", f"{HOSTILE} typed")
    press(page, "Save")
    assert page.inner_text(".key .text") == f"{HOSTILE} typed"
    assert (page.title(), page.locator("img, a").count()) == (HOSTILE, 0)


def test_wide_content_fits_a_phone(show):
    row = " & ".join(["1234567"] * 12)
    stem = rf"{'word' * 60} ![{'far ' * 60}]() \begin{{tabular}}{{c}}{row}\end{{tabular}}"
    wide = Question(stem=stem, key=rf"\({'x+' * 60}1\)", topics=["Long " * 40])
    page = show(FRACTIONS, Result(question=wide))
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_long_file_is_drawn_in_batches_but_printed_and_downloaded_whole(show, tmp_path):
    page = show(*[FAILED] * 130)
    assert page.locator("article").count() < 130
    assert len(download(page, tmp_path)) == 130
    page.pdf()
    page.emulate_media(media="print")
    assert page.locator("article").count() == 130
    assert page.locator("button:visible").count() == 0
