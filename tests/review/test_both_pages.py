"""What a teacher can rely on in the app and on the exported page alike."""

import re

import pytest
from playwright.sync_api import expect

from misstep.core.records import Distractor, Question, Result
from misstep.formats.quiz import quiz_items
from support.reviewing import (
    ACROSS,
    HALF,
    HOSTILE,
    SUM,
    back_to_screen,
    card,
    edit,
    made,
    numbered,
    options,
    press,
    printed,
    saved_results,
)

pytestmark = [
    pytest.mark.parametrize("kind", ["app", "offline"]),
    pytest.mark.parametrize("size", ["desktop", "phone"]),
]


def test_undo_and_redo_go_one_change_at_a_time_across_reloads(show):
    page = show(SUM)
    press(page, "Swap 1/10")
    press(page, "Reject 2/10")
    edit(page, "Add an option", text="1/7")
    edit(page, "Edit 2/7", feedback="Mine.")
    press(page, "Reject 3/10")
    expect(options(card(page))).to_have_text(["2/7", "1/7"])
    page.reload()
    press(page, "Undo")
    expect(options(card(page))).to_have_text(["2/7", "3/10", "1/7"])
    expect(card(page)).to_contain_text("Mine.")
    page.reload()
    press(page, "Redo")
    expect(options(card(page))).to_have_text(["2/7", "1/7"])


def test_two_tabs_lose_nothing_of_one_question(show, tabs, tmp_path):
    second = tabs((first := show(SUM)).url)
    edit(first, "Edit 2/7", saves=False, feedback="From the first.", working="first")
    edit(second, "Edit 2/7", misconception="From the second", working="second")
    press(second, "Reject 1/10")
    expect(options(card(second))).to_have_count(2)
    press(first, "Save")
    expect(first.locator("form .failure")).to_contain_text("Another tab has changed this to “sec")
    press(first, "Save")
    expect(second.locator("article")).to_contain_text("From the first.")
    across, other = saved_results(second, tmp_path)[0].distractors
    assert (across.misconception, across.feedback) == ("From the second", "From the first.")
    assert (across.working, other.text) == ("first", "2/10")
    press(second, "Undo")
    expect(second.locator(".detail").first).to_have_text("Workingsecond")


def test_the_same_questions_under_two_names_are_separate(show):
    monday, friday = show(SUM, name="monday"), show(SUM, name="friday")
    press(monday, "Reject 2/7")
    press(friday, "Reject 1/10")
    for page, left in [(monday, ["1/10", "2/10"]), (friday, ["2/7", "2/10"])]:
        expect(options(card(page))).to_have_text(left)
        page.reload()
        expect(options(card(page))).to_have_text(left)


def test_edits_follow_their_question_when_the_sheet_grows_and_she_hears_of_any_lost(show):
    page = show(SUM)
    edit(page, "Edit 2/7", feedback="Mine.")
    page = show(HALF, SUM)
    expect(card(page, 2)).to_contain_text("Mine.")
    expect(options(card(page, 1))).to_have_text(["36", "16", "20"])
    expect(show(HALF).locator(".notice")).to_contain_text("no longer")


def test_a_right_answer_or_a_repeat_is_refused_as_she_types(show):
    length = made("A square's perimeter is 20 cm. Find its side.", r"\( 5\,\mathrm{cm} \)", "4 cm")
    sixths = made(r"Work out \( \frac{1}{6} + \frac{3}{6} \)", r"\( \frac{4}{6} \)", "4/12")
    page = show(length, sixths)
    for number, text, why in [
        (1, "5 cm", "the right answer"),
        (1, r"\( 4 \mathrm{cm} \)", "already an option"),
        (2, "2/3", "a right answer too"),
    ]:
        edit(place := card(page, number), "Add an option", saves=False, text=text)
        expect(place.locator(".verdict")).to_contain_text(why)
        press(place, "Save")
        expect(place.locator(".failure")).to_contain_text(why)
        press(place, "Cancel")
        expect(options(place)).to_have_count(1)
    edit(place, "Add an option", text="3/6")
    expect(options(place).locator("mfrac")).to_have_text("36")  # Typeset as the key is.


def test_a_changed_option_keeps_nothing_that_was_said_of_the_old_one(show, tmp_path):
    page = show(SUM)
    edit(page, "Edit 2/7", text="41/43")
    option = saved_results(page, tmp_path)[0].distractors[0]
    assert option.model_copy(update={"proof": ""}) == Distractor(text="41/43", source="reviewer")
    assert option.proof != ACROSS.proof


def test_options_are_redone_or_flagged_when_the_numbers_change(show, kind, tmp_path):
    page = show(SUM)
    edit(page, "Edit question", stem=r"Work out \( \frac{1}{7} + \frac{1}{7} \)", key="2/7")
    [result] = saved_results(page, tmp_path)
    assert "tenths" not in result.model_dump_json(include={"question", "distractors"}).lower()
    [(_, offered)] = quiz_items([result], 0, lambda _: None)
    assert [option.is_key for option in offered if option.text == "2/7"] == [True]
    if kind == "app":
        assert len(result.distractors) == 3 and ACROSS not in result.distractors
    else:
        expect(page.locator(".concerns")).to_contain_text("2/7 is a right answer too")
        expect(page.locator(".tag.warn")).to_have_count(3)
        assert "changed after its options" in result.notes[0]


def test_a_stem_with_a_table_a_picture_and_a_formula_reads_as_before_once_edited(show):
    stem = (
        r"Use the table. \begin{tabular}{|c|c|} \hline \(x\) & $\sqrt[3]{8}$ \\ 4 & 5 \end{tabular}"
        r" ![A graph](g.png) \[ \binom{4}{2} + \frac{x}{3} \] It costs $3 or $4, and x^2 <= 9."
    )
    page = show(made(stem, "6", "7", "8", "9"))
    shown = page.locator(".stem")

    def parts():
        return [shown.locator(part).count() for part in ("td", ".picture", "mroot", "mfrac")]

    before = parts()
    edit(page, "Edit question", stem="Now " + stem.replace("4 & 5", "4 & 77"))
    expect(shown).to_contain_text("Now Use")
    assert parts() == before == [4, 1, 1, 2]
    assert not re.search(r"[\\^{]|<=|!\[", shown.inner_text())
    assert "77" in shown.inner_text() and "$3 or $4" in shown.inner_text()


CUT_OFF = """root => [...root.querySelectorAll("math, table")].filter((part) => {
  const holder = part.closest(".stem, .text, .about, .entry").getBoundingClientRect();
  const edge = Math.min(holder.right, document.documentElement.clientWidth);
  return [part, ...part.children].some((each) => each.getBoundingClientRect().right > edge + 1);
}).map((part) => part.textContent)"""


def test_simple_maths_is_edited_as_plain_text_and_keeps_its_look(show, tmp_path):
    kept = r"![A bar](b.png) \( \sqrt[3]{8} \)"
    stem = rf"Add \(1\frac{{2}}{{3}}\) to \( x^{{2}} \times \frac{{x+1}}{{4}} \), 2 times. {kept}"
    page = show(made(stem, r"\( 5 \mathrm{~cm} \)", r"\( \frac{3}{4} \)"))
    press(page, "Edit question")
    typed = f"Add 1 2/3 to x² × (x + 1)/4, 2 times. {kept}"
    expect(page.locator("textarea[name=stem]")).to_have_value(typed)
    expect(page.locator("textarea[name=key]")).to_have_value("5 cm")
    press(page, "Cancel")
    edit(page, "Edit 3/4", text="2 1/8 cm")
    assert saved_results(page, tmp_path)[0].distractors[0].text == (
        r"\( 2\frac{1}{8} \text{ cm} \)"
    )
    edit(page, "Edit question", stem="It's a sum. " + typed.replace("x² ×", "y^3 ÷"))
    assert saved_results(page, tmp_path)[0].question.stem == (
        rf"It's a sum. Add \(1\frac{{2}}{{3}}\) to \( y^{{3}} \div \frac{{x + 1}}{{4}} \), "
        f"2 times. {kept}"
    )


def test_maths_that_cannot_be_typeset_whole_is_saved_as_typed(show, tmp_path):
    page = show(made("Name a number.", r"\( 7 \)", "8"))
    typed = ["3 * 4", "2½", "2xy/3", "1" * 60 + "th"]
    for text in typed:
        edit(page, "Add an option", text=text)
    assert [d.text for d in saved_results(page, tmp_path)[0].distractors[1:]] == typed


def test_a_model_that_failed_at_two_steps_is_reported_once(show):
    notes = [f"The model failed, so {step} gave nothing: It is down." for step in ("read", "ask")]
    page = show(made("Halve 8", "4", "16", "6", "10", notes=notes))
    expect(page.locator(".concerns p")).to_have_text(["The model failed: It is down."])


def test_an_answer_in_dispute_is_not_accepted_in_passing(show):
    page = show(made("Work out 7 × 8", "54", "15", notes=["Check the key: it is 56, not 54."]))
    press(page, "Accept")
    expect(page.locator("body")).to_contain_text("Misstep gets another answer")
    press(page, "I have checked")
    press(page, "Accept")
    expect(page.locator("article.accepted")).to_have_count(1)


def test_an_option_written_while_another_tab_changed_the_question_is_flagged(show, tabs, tmp_path):
    second = tabs((first := show(HALF)).url)
    edit(first, "Add an option", saves=False, text="181", feedback="Share the 18.")
    edit(second, "Edit question", stem="Work out 50 ÷ 2", key="25")
    press(first, "Save")
    mine = first.locator(".option", has_text="Share the 18.")
    expect(mine).to_contain_text("Written before the question changed")


def test_all_of_a_long_formula_shows_on_screen_and_on_paper(show):
    terms = " + ".join(f"{n}x^{{{n}}}" for n in range(2, 30))
    table = r"\begin{tabular}{c}" + " & ".join(["12345"] * 12) + r"\end{tabular}"
    stem = rf"{'word' * 40} \({terms}\) \[\frac{{{terms}}}{{2}}\] \[\sqrt{{a+b+c+d+e+f+g}}\]{table}"
    long = Distractor(text=rf"\({terms} + 2\)", working=rf"\({terms}\)", source="llm")
    page = show(made(stem, rf"\({terms} + 1\)", long, topics=["Long " * 40]))
    edit(page, "Add an option", text=rf"\({terms} - 3\)")
    assert page.locator("article").evaluate(CUT_OFF) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    paper = printed(page)
    expect(paper.locator("li")).to_have_count(3)
    assert paper.evaluate(CUT_OFF) == []


def test_needs_attention_follows_the_state_of_the_question(show):
    short = made("Work out 18 ÷ 2", "9", "36", "16", notes=["Only 2 of 3 distractors: no more."])
    stock = made("Work out 3 × 3", "9", "None of these", "Impossible to say", "Not enough data")
    page = show(short, stock, SUM)
    expect(page.locator(".summary")).to_contain_text("2 need attention")
    expect(card(page, 2).locator(".concerns")).to_contain_text("3 options are stock phrases")
    edit(card(page, 1), "Add an option", text="20")
    expect(card(page, 1).locator(".concerns")).to_have_count(0)
    edit(card(page, 3), "Add an option", text="1/3")
    expect(card(page, 3).locator(".concerns")).to_contain_text("4 wrong options")
    page.get_by_label("Show", exact=True).select_option("Needs attention")
    expect(page.locator("article h2")).to_have_text(["Question 2", "Question 3"])
    press(card(page, 3), "Accept")
    expect(page.locator(".summary")).to_have_text("1 of 3 questions accepted · 1 needs attention")


def test_print_gives_the_exported_student_paper_unless_she_asks_for_more(show, kind):
    page = show(SUM, HALF, made("Work out 2 + 2", "4", "5"))
    press(card(page, 3), "Leave out")
    expect(card(page, 3)).to_contain_text("Left out")
    items = quiz_items(numbered([SUM, HALF]), 0, print)
    expect(printed(page).locator("li > div")).to_have_text([o.text for i in items for o in i[1]])
    assert not re.search("Right answer|Adds across|tenths", page.inner_text("body"))
    keys = [f"{n}. {'ABCD'[[o.is_key for o in i[1]].index(True)]}" for n, i in enumerate(items, 1)]
    for offline, app, part, shown in [
        ("Print the answers", "Print Answer sheet", ".entry > b", keys),
        ("Print my review", "Print My review", ".key .text", ["7/10", "9"]),
    ]:
        back_to_screen(page)
        page.evaluate("window.asksToPrint = false")
        if kind == "app":
            press(page, "Print and share")
        press(page, app if kind == "app" else offline)
        while not page.evaluate("window.asksToPrint"):
            page.wait_for_timeout(20)
        expect(printed(page).locator(part)).to_have_text(shown)


def test_search_finds_maths_as_it_is_shown(show):
    thirds = made(r"Work out \( \dfrac { 5 } { 3 } - 1 \)", "2/3", r"\( x^{2} \)")
    page = show(SUM, thirds, HALF)
    for words, found in [("5/3", 2), ("x²", 2), ("x^2", 2), ("ADDS across", 1)]:
        page.get_by_label("Search").fill(words)
        expect(page.locator("article h2")).to_have_text([f"Question {found}"])
    page.get_by_label("Search").fill("")
    page.get_by_label("Topic").select_option("Halves")
    expect(page.locator("article h2")).to_have_text(["Question 3"])


def test_she_neither_sees_nor_hears_code(show):
    typed = Distractor(text="x^2 <= 3", working="2^(n+1) >= sqrt(4)", source="mistake:some.rule")
    notes = ["The rule some.rule failed: KeyError", r"Check the key: it is \( \frac{1}{2} \)."]
    page = show(
        made(r"Is \( \frac{x}{2} <= 1 \)?", "x <= 2", typed, r"\( \frac{2}{x} \)", notes=notes)
    )
    for text in (page.inner_text("article"), page.locator("article").aria_snapshot()):
        assert not re.search(r"some\.rule|0\.4|\^|[<>]=|sqrt|frac|\\[(a-z]|\bkey\b", text)
    expect(page.get_by_role("button", name="Reject 2/x")).to_be_visible()


def test_a_rejected_option_is_restored_and_one_of_hers_is_used_without_retyping(show, tmp_path):
    hers = [Distractor(text=r"\( \frac{2}{7} \)"), Distractor(text="1/5", feedback="Hers.")]
    page = show(SUM.model_copy(update={"reference": (*hers, Distractor(text="0.7"))}))
    expect(page.locator(".chip").first).to_contain_text("In use")
    press(page, "Reject 2/7")
    press(page, "Use 1/5")
    press(page, "Use 0.7")
    expect(page.locator("#said")).to_contain_text("a right answer too")
    assert [d.text for d in saved_results(page, tmp_path)[0].dropped] == ["2/7"]
    page.reload()
    page.get_by_text("Options that you rejected").click()
    press(page, "Restore 2/7")
    expect(options(card(page))).to_have_text(["1/10", "2/10", "1/5", "2/7"])
    *_, own, restored = saved_results(page, tmp_path)[0].distractors
    assert (own.feedback, restored) == ("Hers.", ACROSS)


def test_a_question_is_reviewed_by_keyboard_alone(show):
    page = show(SUM, HALF)

    def focused():
        return page.locator(":focus")

    for key in ["j", "j", "k", "j", "Tab", "Tab", "Tab", "Enter", "Control+a", "8", "Enter"]:
        page.keyboard.press(key)
    expect(focused()).to_have_accessible_name("Edit 8")
    page.keyboard.press("a")
    expect(page.locator(".summary")).to_contain_text("1 of 2")
    for key in ["u", "u", "r"]:
        page.keyboard.press(key)
    expect(page.locator("#said")).to_have_text("Redone: Edited 8.")
    expect(options(card(page, 2))).to_have_text(["8", "16", "20"])
    for key in ["Enter", "1", "Escape"]:
        page.keyboard.press(key)
    expect(focused()).to_have_accessible_name("Edit 8")
    page.keyboard.press("/")
    expect(focused()).to_have_accessible_name("Search")


def test_text_stays_text(show, tmp_path):
    said = dict.fromkeys(["text", "misconception", "feedback", "working", "source"], HOSTILE)
    stem = rf"\(\text{{{HOSTILE}}}\) ![{HOSTILE}](//example.invalid) {HOSTILE}"
    question = Question(stem=stem, key="$data", topics=[HOSTILE], explanation=HOSTILE)
    option = Distractor(**said)
    result = Result(question=question, distractors=[option], reference=[option], notes=[HOSTILE])
    page = show(result, name="<b onclick=x>")
    assert saved_results(page, tmp_path) == numbered([result])
    edit(page, "Add an option", text=f"{HOSTILE} typed", feedback=rf"\(\text{{{HOSTILE}}}\)")
    expect(options(card(page)).last).to_have_text(f"{HOSTILE} typed")
    expect(printed(page)).to_contain_text(HOSTILE)
    assert page.title().startswith("<b onclick=x>")
    assert page.locator("img, [onerror], [onclick], main a").count() == 0
