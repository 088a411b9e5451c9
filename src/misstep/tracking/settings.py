"""Where runs are recorded."""

import os
from pathlib import Path

SQLITE = "sqlite:///"

OFFLINE = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}
"""The environment that stops MLflow from reporting usage and fetching a price catalogue."""


def tracking_uri() -> str:
    """`MLFLOW_TRACKING_URI`, or else `mlruns/mlflow.db` in the working folder."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"{SQLITE}mlruns/mlflow.db"
    database = database_of(uri)
    return f"{SQLITE}{database.absolute()}" if database else uri


def database_of(uri: str) -> Path | None:
    """The SQLite file that a URI names, if it names one."""
    return Path(uri.removeprefix(SQLITE)) if uri.startswith(SQLITE) else None


def experiment_name() -> str:
    return os.environ.get("MLFLOW_EXPERIMENT_NAME") or "misstep"
