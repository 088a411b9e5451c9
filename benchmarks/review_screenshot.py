"""Remake docs/images/review.png and class.png: the app on six questions.

    python benchmarks/review_screenshot.py

It needs the `dev` extra, and Chromium on PATH. The class's answers are simulated.
"""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from review_app import app_page, press

from misstep.formats import read_results, write_table

IMAGES = Path(__file__).parents[1] / "docs" / "images"
QUESTIONS = [
    "Work out \\( \\frac{1}{4} + \\frac{2}{5} \\)",
    "Work out \\( \\frac{2}{3} + \\frac{1}{7} \\)",
    "Work out \\( \\frac{3}{4} - \\frac{1}{3} \\)",
    "Work out 0.3 × 0.2",
    "Work out 0.4 × 0.2",
    "What is 15% of £60?",
]

with TemporaryDirectory() as folder:
    write_table(
        [["question"], *([stem] for stem in QUESTIONS)], sheet := Path(folder, "Year 7.csv")
    )
    with app_page(sheet, viewport={"width": 1040, "height": 950}, device_scale_factor=1.5) as page:
        press(page, "Write the wrong options")
        page.wait_for_selector("article")
        page.evaluate("document.querySelector('.saved span').textContent = 'Saved as you go'")
        page.screenshot(path=IMAGES / "review.png")

        results, random = read_results(f"{sheet}.misstep"), Random(3)
        rows = [["student", *(f"Q{r.question.id}" for r in results)]]
        for number in range(1, 11):
            held = {
                random.choice(r.distractors[:2]).misconception for r in random.sample(results, 2)
            }
            answers = [
                next((d.text for d in r.distractors if d.misconception in held), r.question.key)
                for r in results
            ]
            rows.append([f"Student {number}", *answers])
        write_table(rows, responses := Path(folder, "class.xlsx"))
        page.set_viewport_size({"width": 1040, "height": 1600})
        press(page, "Class results")
        page.locator("[type=file]").last.set_input_files(responses)
        page.locator(".results .panel").first.screenshot(path=IMAGES / "class.png")
