import pytest

from support.runs import reply
from support.server import Server


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A model that answers the sums, with no reply cached yet."""
    monkeypatch.setenv("MISSTEP_CACHE", str(tmp_path / "cache"))
    with Server(reply) as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        yield running
