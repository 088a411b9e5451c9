"""Questions with fixed options, and a teacher's moves on either review page."""

import re

from playwright.sync_api import expect

from misstep.core.records import Distractor, Question, Result
from misstep.formats import read_results

HOSTILE = '</script><!--<img src=x onerror="document.title=1">'


def made(stem, key, *options, **more):
    """As a run would leave it, whichever options the engine would pick today."""
    distractors = [
        Distractor(text=o, source="mistake:some.rule", score=0.4375, proof="it differs")
        if isinstance(o, str)
        else o
        for o in options
    ]
    topics = more.pop("topics", ())
    question = Question(stem=stem, key=key, topics=topics, explanation=more.pop("explanation", ""))
    return Result(question=question, distractors=distractors, **more)


def numbered(results):
    return [
        r.model_copy(update={"question": r.question.model_copy(update={"id": str(number)})})
        for number, r in enumerate(results, 1)
    ]


ACROSS = Distractor(
    text="2/7",
    misconception="Adds across",
    working="one and one",
    feedback="Use tenths.",
    source="mistake:some.rule",
    proof="it differs",
)
SUM = made(
    r"Work out \( \frac{1}{2} + \frac{1}{5} \)",
    "7/10",
    *(ACROSS, "1/10", "2/10"),
    topics=["Sums"],
    explanation="Five tenths and two tenths",
    runners_up=[Distractor(text="3/10", source="near-miss:sign", proof="it differs")],
)
HALF = made("Work out 18 ÷ 2", "9", "36", "16", "20", topics=["Halves"])


def press(place, name):
    place.get_by_role("button", name=name, exact=True).first.click()
    expect(getattr(place, "page", place).locator("body.saving")).to_have_count(0)


def card(page, number=1):
    return page.get_by_role("article", name=f"Question {number}", exact=True)


def options(place):
    return place.locator(":scope > .option:not(.key) > .text")


def edit(place, button, saves=True, **fields):
    press(place, button)
    for name, text in fields.items():
        place.locator(f"textarea[name={name}]").fill(text)
    if saves:
        press(place, "Save")
        expect(place.locator("form:has(.verdict)")).to_have_count(0)


def downloaded(page, name, folder):
    with page.expect_download() as saved:
        press(page, name)
    saved.value.save_as(path := folder / "downloads" / saved.value.suggested_filename)
    return path


def printed(page):
    """Lay the page out as the browser's own Print does."""
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    return page.locator("#printed")


def back_to_screen(page):
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.emulate_media(media="screen")


def saved_results(page, folder):
    """What `misstep export` would be given: the app's own file, or the page's download."""
    if page.url.startswith("file:"):
        return read_results(downloaded(page, "Download", folder))
    return read_results(re.search(r"in (.*\.misstep)", page.inner_text(".saved"))[1])
