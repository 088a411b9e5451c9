"""Remake docs/images/review.png: the default graph's work on two of the bundled questions.

    python benchmarks/review_screenshot.py

It needs the `dev` extra, and Chromium on PATH.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import misstep
from misstep.formats import NUMBER_BANK, read_bank, review_page

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "review.png"
QUESTIONS = ("number-099", "number-140")

graph = misstep.load_graph("ranked")
bank = {mcq.question.id: mcq.question for mcq in read_bank(NUMBER_BANK)}
results = [misstep.generate(graph, bank[name]) for name in QUESTIONS]

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1040, "height": 860}, device_scale_factor=1.5)
    page.set_content(review_page(results, title="Year 7 quiz"))
    page.screenshot(path=IMAGE)
