import sys

import pytest

from uci_engine.cli import progress

SCRIPT = """
from uci_engine.cli.progress import Progress, warn
with Progress("Games", 4) as bar:
    warn("careful")
    bar.advance(2, "[red]Elo +3")
"""


def test_plain_lines_give_the_time_left_at_this_run_s_pace(capsys, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    with progress.Progress("Games", 1000, done=900) as bar:
        bar.advance()
        now[0] = 10.0
        bar.advance(9, "Elo +3\x1b[2J")
    assert capsys.readouterr() == ("", "Games 910/1,000  Elo +3?[2J  0:01:30 left\n")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar(monkeypatch):
    import pexpect

    monkeypatch.setenv("TERM", "xterm")
    screen = pexpect.spawn(sys.executable, ["-c", SCRIPT], encoding="utf-8", timeout=60).read()
    assert "━" in screen
    assert "Games 2/4  [red]Elo +3" in screen
    assert "Warning: careful" in screen
