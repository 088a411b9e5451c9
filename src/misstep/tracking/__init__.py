"""Record runs in MLflow, and read them back.

MLflow itself lives in a child process (see `connection`), so nothing here imports it.
"""

from misstep.tracking.connection import TrackingError, connect
from misstep.tracking.runs import (
    RunRecord,
    TrackedRun,
    amend_run,
    children,
    download,
    find_run,
    loggable,
    runs_page,
    start_run,
    tidy,
)
from misstep.tracking.settings import OFFLINE, tracking_uri

__all__ = [
    "OFFLINE",
    "RunRecord",
    "TrackedRun",
    "TrackingError",
    "amend_run",
    "children",
    "connect",
    "download",
    "find_run",
    "loggable",
    "runs_page",
    "start_run",
    "tidy",
    "tracking_uri",
]
