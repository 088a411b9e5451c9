"""What only the exported page does, with no engine and no file to save to."""

import json

import pytest
from playwright.sync_api import expect

from misstep.core.records import Distractor, Question, Result
from misstep.formats import review_page, to_line
from support.reviewing import (
    HALF,
    SUM,
    card,
    downloaded,
    edit,
    made,
    numbered,
    options,
    press,
    saved_results,
)

pytestmark = pytest.mark.parametrize("kind", ["offline"])


def test_it_says_what_it_cannot_check_and_trusts_what_was_proved_at_export(show):
    unsimplified = Distractor(text="4/6", proof="it is not simplified", misconception="Stops early")
    simplest = made("Simplify 8/12", "2/3", "3/2", runners_up=[unsimplified])
    page = show(simplest, made("Expand 2(x + 1)", "2x + 2", Distractor(text="2 + 2x")))
    expect(page.locator(".limits")).to_contain_text("cannot check everything")
    expect(card(page, 2).locator(".concerns")).to_contain_text("2 + 2x is a right answer too")
    edit(page, "Add an option", saves=False, text="two thirds")
    expect(page.locator(".verdict")).to_contain_text("cannot tell")
    page.locator("[name=text]").fill("4/6")
    expect(page.locator("[name=misconception]")).to_have_value("Stops early")


def test_plain_numbers_are_compared_exactly(show):
    cases = {
        "1 1/2": (
            ["1.50", "3/2", "1½", "150%", r"\(\frac{6}{4}\)"],
            ["11/2", "-1.5", "1.5x", "1/0"],
        ),
        "£1,200": (["1200", "£1200.00"], ["$1200", "£1.200"]),
        r"\( 5\,\text{cm}^{2} \)": (["5 cm²", "5cm^2", "5"], ["5 cm", "5 m²"]),
        "x = -3": (["−3", "x=-6/2"], ["3"]),
    }
    page = show(*(made("Find it.", key, "77") for key in cases))
    for number, (same, different) in enumerate(cases.values(), 1):
        for text in (*same, *different):
            edit(place := card(page, number), "Add an option", saves=False, text=text)
            expect(place.locator(".verdict .bad" if text in same else ".unsure")).to_be_visible()
            page.keyboard.press("Escape")


def test_changes_saved_by_the_released_page_are_offered(show, tmp_path):
    page = show(HALF, SUM)
    line = to_line(numbered([HALF, SUM])[1])
    line |= {"stem": "Her own wording", "distractors": [{"text": "1/7", "source": "reviewer"}]}
    stored = [f"misstep-{'0a' * 12}-1", json.dumps(line)]
    page.evaluate("([name, line]) => localStorage.setItem(name, line)", stored)
    page.reload()
    expect(page.locator(".notice")).to_contain_text("an earlier version of Misstep")
    press(page, "Copy those changes here")
    expect(options(card(page, 2))).to_have_text(["1/7"])
    page.reload()
    assert saved_results(page, tmp_path)[1].question.stem == "Her own wording"
    expect(page.locator(".notice")).to_have_count(0)


def test_changes_to_another_page_or_to_a_lost_question_can_be_had(show, tmp_path):
    edit(show(SUM), "Edit 2/7", feedback="Mine.")
    renamed = show(HALF, SUM, name="longer")
    press(renamed, "Copy those changes here")
    expect(card(renamed, 2)).to_contain_text("Mine.")
    assert "Mine." in downloaded(show(HALF), "Download them", tmp_path).read_text()


def test_without_storage_she_is_told_to_download(tabs, kind):
    page = tabs("about:blank")
    page.set_content(review_page([SUM]))
    press(page, "Reject 2/7")
    expect(options(card(page))).to_have_count(2)
    expect(page.locator("#alarm")).to_contain_text("cannot remember your changes")


def test_a_long_file_is_drawn_in_batches_but_downloaded_whole(show, tmp_path):
    failed = Result(question=Question(stem="Halve 8", key="4"), error="503")
    page = show(*[SUM] * 129, failed)
    assert page.locator("article").count() < 130
    assert saved_results(page, tmp_path) == numbered([*[SUM] * 129, failed])
