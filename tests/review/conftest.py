import pytest

from uci_engine.engine import Engine
from uci_engine.review import material_reasons


@pytest.fixture(scope="module")
def engine():
    with Engine({"Hash": 2}) as engine:
        yield engine


@pytest.fixture
def without_doubts(monkeypatch):
    """So that the check under test is what keeps a claim back, and not the doubts that come after it."""
    monkeypatch.setattr(material_reasons, "is_doubtful", lambda claim, kind: False)
