import pytest

from tests.lab.helpers import invoke, run, toy
from uci_engine.native.cache import wait_for_kernel


@pytest.fixture(params=[False, True], ids=["ready", "compiling"])
def compiling(request, monkeypatch):
    wait_for_kernel()
    if request.param:
        monkeypatch.setattr("uci_engine.native.notice.poll_kernel", lambda: None)
    return request.param


def test_warmup_writes_to_standard_error_only_while_compiling(compiling):
    """A match learns from this that an engine which has already started is without its kernel."""
    done = invoke(["warmup"])
    assert done.stdout == "The kernel is ready.\n"
    assert bool(done.stderr) == compiling


def test_a_slow_start_is_put_down_to_the_compiler_only_if_it_is_at_work(compiling, tmp_path, monkeypatch):
    monkeypatch.setattr("uci_engine.lab.runs.runner._PATIENCE", 0)
    done = run(tmp_path, "match", "karsinta", toy("other"), "--games", 2)
    assert ("up to a minute" in done.stderr) == compiling
    assert ("Waiting for the engines" in done.stderr) != compiling
