import pytest

from support.tuning import tiny_mistral


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    return tiny_mistral(tmp_path_factory.mktemp("mistral"))
