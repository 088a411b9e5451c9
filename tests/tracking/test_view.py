import json
import shutil
from pathlib import Path
from runpy import run_path

import pytest

import misstep
from misstep.nodes import check
from misstep.tracking.view import with_metrics
from support.chat import offer
from support.runs import sums

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "mlflow_screenshot.py"


def test_new_metrics_join_the_view_unless_the_user_has_replaced_it():
    saved = with_metrics(with_metrics(None, ["old"]), ["new"])
    columns = json.loads(json.loads(saved)["state"])["selectedColumns"]
    assert columns[3:5] == ["metrics.`new`", "metrics.`old`"]
    assert with_metrics(saved, ["old"]) == saved
    assert with_metrics('{"name": "Mine"}', ["new"]) == '{"name": "Mine"}'


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_first_screen_shows_scores_and_compare_opens_on_one(store):
    def length(result):
        return 7.25

    for text in ("1000", "5"):
        misstep.run(misstep.chain(offer(text), check()), sums(4), metrics=[length], seed=int(text))
    with run_path(str(SCRIPT))["first_screen"]() as page:
        for column, shown in [("partial", ["0", "25"]), ("length", ["7.25", "7.25"])]:
            cells = page.locator(f'[role=gridcell][col-id*="{column}"]')
            cells.first.wait_for()
            assert cells.all_inner_texts() == shown
        for row in (0, 1):
            page.locator(f'.ag-row[row-index="{row}"] input[type=checkbox]').first.click()
        page.get_by_role("button", name="Compare", exact=True).click()
        plotted = page.locator(".parcoords .axis-title")
        plotted.first.wait_for()
        assert plotted.all_text_contents() == ["seed", "proportional"]
