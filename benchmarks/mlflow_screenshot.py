"""Remake docs/images/mlflow-runs.png: the page that `misstep ui` links to, with a few runs.

    python benchmarks/mlflow_screenshot.py

It needs the `dev` extra, and Chromium on PATH.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import misstep
from misstep.formats import NUMBER_BANK

ROOT = Path(__file__).parents[1]


@contextmanager
def first_screen():
    """A browser at the link that `misstep ui` prints."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    line = [sys.executable, "-u", "-m", "misstep.cli", "ui", "--port", str(port)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as ui:
        try:
            link = ui.stdout.readline().split()[-1]
            while ui.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1500, "height": 680})
                page.set_default_timeout(60_000)
                # MLflow's assistant would look for models on this machine.
                page.route(lambda url: f":{port}/" not in url or "/assistant" in url, _refuse)
                page.goto(link)
                page.get_by_role("button", name="Close", exact=True).click()
                yield page
        finally:
            ui.terminate()


def _refuse(route):
    route.abort()


if __name__ == "__main__":
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    with TemporaryDirectory() as folder, chdir(folder):
        run_path(str(ROOT / "graphs" / "idea_to_table.py"))
        misstep.run("mistakes", NUMBER_BANK, limit=60)
        with first_screen() as page:
            page.get_by_role("button", name="Hide banner").click()
            page.locator(".ag-row", has_text="order").locator(
                "button[data-component-id*=runnamecell]"
            ).first.click()
            page.get_by_text("Ranked seed=0").wait_for()
            page.mouse.move(0, 0)
            page.screenshot(path=ROOT / "docs" / "images" / "mlflow-runs.png")
