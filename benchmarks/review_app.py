"""How quickly the teacher's app and the exported page answer, on a quiz of 500 questions.

    python benchmarks/review_app.py

It needs the `dev` extra, and Chromium on PATH. Each step's CPU time is that of the server and the
browser together. Its time on the clock includes driving the browser, and waiting for a free core.
"""

import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from misstep.formats import NUMBER_BANK, export, read_bank, read_results, write_table

SIZE = 500


@contextmanager
def app_page(file, **settings):
    """`misstep review FILE`, open in a browser."""
    line = [sys.executable, "-m", "misstep.cli", "review", file, "--no-browser", "--port", "0"]
    with (
        subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(**settings)
            page.set_default_timeout(600_000)
            page.goto(re.search(r"http\S+", server.stderr.readline())[0])
            yield page
        finally:
            server.terminate()


def press(page, name):
    page.locator(f'button:text-is("{name}")').first.click()


def cpu_seconds():
    found = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "playwright" not in process.cmdline()[0]:
                found[process.pid] = sum(process.cpu_times()[:2])
    return found


@contextmanager
def step(name):
    before, start = cpu_seconds(), time.perf_counter()
    yield
    clock = time.perf_counter() - start
    cpu = sum(spent - before.get(pid, 0) for pid, spent in cpu_seconds().items())
    print(f"  {name:<28}{cpu:6.2f} s CPU {clock:7.2f} s on the clock", flush=True)


def review(page, url):
    page.goto("about:blank")
    with step("Open the quiz"):
        page.goto(url)
        page.wait_for_selector("article")
    with step("Accept a question"):
        press(page, "Accept")
        page.wait_for_selector("article.accepted")
    press(page, "Add an option")
    with step("Judge a typed option"):
        page.fill("[name=text]", "123")
        page.wait_for_selector(".verdict p")
    press(page, "Cancel")
    for name, words in [("Search, the first time", "3/4"), ("Search again", "round")]:
        with step(name):
            page.fill("[type=search]", words)
            page.evaluate("new Promise(requestAnimationFrame)")


def main():
    bank = [mcq.question for mcq in read_bank(NUMBER_BANK)]
    # Worded in three ways, so that no cache answers for the engine.
    rows = [[f"{start}{q.stem}", q.key] for start in ("", "Try this. ", "Next: ") for q in bank]
    with TemporaryDirectory() as folder:
        write_table([["question", "answer"], *rows[:SIZE]], sheet := Path(folder, "quiz.xlsx"))
        with app_page(sheet, viewport={"width": 1280, "height": 800}) as page:
            print("The app")
            page.wait_for_selector(".read")
            with step("Write all the options"):
                press(page, "Write the wrong options")
                page.wait_for_selector("article")
            review(page, page.url)
            print("The exported page")
            export(read_results(f"{sheet}.misstep"), path := Path(folder, "quiz.html"), "html")
            review(page, path.as_uri())


if __name__ == "__main__":
    main()
