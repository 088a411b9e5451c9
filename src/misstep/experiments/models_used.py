"""What a run has to say about its models."""

import json
import logging
from collections.abc import Sequence
from typing import Any

from misstep.core.records import Result
from misstep.tracking import TrackedRun

_NOT_A_MODELS = ("mistake:", "near-miss:", "analogy:", "guess:", "teacher")

log = logging.getLogger("misstep")


def log_models(tracked: TrackedRun, models: Sequence[dict[str, Any]]) -> None:
    """Parameters are fixed at the start, so they miss a model that a node makes for itself."""
    if models:
        ordered = sorted(models, key=str)
        tracked.log_text(json.dumps(ordered, indent=2, default=str), "models.json")


def warn_if_unused(models: Sequence[dict[str, Any]], results: Sequence[Result]) -> None:
    """The engine can fill every place, and so hide a model whose replies were of no use."""
    sources = [d.source for result in results for d in result.distractors]
    if not (models and sources and all(source.startswith(_NOT_A_MODELS) for source in sources)):
        return
    if any(d.source.startswith("llm") for result in results for d in result.runners_up):
        cause = "Its suggestions were all ranked lower."
    elif any(result.calls for result in results):
        cause = "Read its replies, under `calls` in the results."
    else:
        cause = "Every call failed."
    names = " or ".join(sorted({model["spec"] for model in models}))
    log.warning(f"The model contributed nothing: no distractor came from {names}. {cause}")
