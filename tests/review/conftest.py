import pytest

from uci_engine.engine import Engine


@pytest.fixture(scope="module")
def engine():
    with Engine({"Hash": 2}) as engine:
        yield engine
