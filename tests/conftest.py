import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keep the tests out of the user's cache and tracking store."""
    os.environ["MISSTEP_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("MLFLOW_TRACKING_URI", None)


@pytest.fixture
def store(tmp_path, tmp_path_factory, monkeypatch):
    """A real MLflow store, made once, with an experiment and a working folder for this test."""
    from support.runs import Store

    monkeypatch.chdir(tmp_path)
    database = tmp_path_factory.getbasetemp() / "mlruns" / "mlflow.db"
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{database}")
    monkeypatch.setenv("MLFLOW_EXPERIMENT_NAME", tmp_path.name)
    return Store(f"sqlite:///{database}", tmp_path.name)


@pytest.fixture
def own_rules():
    """Forgets the mistakes and readers that a test registers."""
    from misstep.mistakes import catalogue
    from misstep.reading.readers import readers

    known, reading = catalogue(), readers()
    before = dict(known.rules), dict(reading.readers)
    yield
    known.rules, reading.readers = before
    known.edition += 1
    reading.edition += 1
