"""Where runs are recorded, and what must not be."""

import os
import re
from pathlib import Path

SQLITE = "sqlite:///"

OFFLINE = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}
"""The environment that stops MLflow from reporting usage and fetching a price catalogue."""

_URL_SECRET = re.compile(r"(?<=://)[^/\s]+(?=@)|(?<=key=)[^&\s]+|(?<=token=)[^&\s]+")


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


def without_credentials(text: str) -> str:
    """The text with the user, password, key and token of any URL in it masked."""
    return _URL_SECRET.sub("***", text) if "://" in text else text
