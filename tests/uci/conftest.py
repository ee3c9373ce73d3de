import contextlib

import pytest

from tests.uci.client import InProcess, Process
from uci_engine.native.cache import wait_for_kernel


@pytest.fixture
def uci():
    wait_for_kernel()
    with contextlib.closing(InProcess()) as client:
        yield client


@pytest.fixture(params=["Compiled", "AlphaBeta"])
def either(request, uci):
    """A session with each of the two main searches."""
    uci.ask(f"setoption name Search value {request.param}")
    return uci


@pytest.fixture
def launch(tmp_path):
    """Starts real engine processes in an empty folder."""
    wait_for_kernel()
    with contextlib.ExitStack() as stack:
        yield lambda *command, **variables: stack.enter_context(
            contextlib.closing(Process(tmp_path, *command, **variables))
        )
