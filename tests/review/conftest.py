"""One browser and one server for all of these tests."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from misstep.formats import export, write_results
from misstep.review import Shelf, link, review_app
from support.reviewing import numbered
from support.service import serving

SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 360, "height": 700}}


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("The review pages are tested in Chromium, and there is none on PATH.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    app = review_app(shelf := Shelf(tmp_path_factory.mktemp("quizzes")))
    with serving(app) as client:
        url = str(client.base_url).rstrip("/")
        client.headers["Authorization"] = f"Bearer {app.state.secret}"
        yield SimpleNamespace(client=client, shelf=shelf, link=lambda q="": link(app, url, q))


@pytest.fixture
def size():
    return "desktop"


@pytest.fixture
def tabs(browser, size):
    """Opens a tab. A script error, a broken policy or a request elsewhere fails the test."""
    context = browser.new_context(viewport=SIZES[size])
    faults = []
    own = ("file:", "http://127.0.0.1:", "blob:")
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda m: "Failed to load resource" in m.text or faults.append(m.text))
    context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    context.add_init_script("window.print = () => { window.asksToPrint = true; }")

    def tab(url):
        page = context.new_page()
        page.goto(url)
        return page

    yield tab
    context.close()
    assert faults == []


@pytest.fixture
def show(kind, tabs, tmp_path, request):
    """Write results to a file, and open it in a new tab of the app or as an exported page."""

    def show(*results, name="quiz"):
        if kind == "offline":
            export(numbered(results), path := tmp_path / f"{name}.html", "html")
            page = tabs(path.as_uri())
        else:
            served = request.getfixturevalue("served")
            write_results(numbered(results), path := tmp_path / f"{name}.jsonl")
            page = tabs(served.link(served.shelf.open_file(path)))
        page.wait_for_selector("article")
        return page

    return show
