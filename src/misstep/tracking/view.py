"""The saved view of the runs page: scores in the columns and in the charts.

MLflow's UI keeps a saved view as an experiment's tag, and opens it by the key in a link.
"""

import json
import time
from collections.abc import Sequence

VIEW = "misstep"
TAG = f"mlflow.sharedViewState.{VIEW}"

_MATCH = ("proportional", "partial", "exact")
_MOST_OWN = 5
_AFTER = ("scored", "caught", "proved", "worked", "cost")


def runs_page(experiment_id: str) -> str:
    """The part of the UI's address that follows its host."""
    return (
        f"#/experiments/{experiment_id}/runs?workflowType=machine_learning&viewStateShareKey={VIEW}"
    )


def with_metrics(saved: str | None, metrics: Sequence[str]) -> str:
    """The tag's value, with the latest of the user's own metrics beside the paper's."""
    try:
        own = json.loads(saved)["metrics"] if saved else []
    except (ValueError, KeyError):
        return str(saved)  # The user has saved a view of their own over it.
    if saved and set(metrics) <= set(own):
        return saved
    own = list(dict.fromkeys([*metrics, *own]))[:_MOST_OWN]
    shown = dict.fromkeys([*_MATCH, *own, *_AFTER])
    columns = [f"metrics.`{name}`" for name in shown]
    columns += ["params.`graph`", "params.`llm`", "attributes.`Dataset`"]
    charts = f"^({'|'.join(shown)})$"
    state = json.dumps(
        {"selectedColumns": columns, "columnOrder": columns, "chartsSearchFilter": charts}
    )
    now = time.time_ns() // 1_000_000
    return json.dumps({"name": "Scores", "createdAt": now, "state": state, "metrics": own})
