"""A closed pipe does not cost a command its page, nor a full disk its text."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests import needs
from uci_engine.cli.group import commands

COMPARE = "compare --game k-in-a-row --size 3 --k 3 --games 2 --st 0.01 --out"


@pytest.mark.parametrize(
    "command",
    [
        "explain startpos --depth 1 --html",
        "explain startpos --depth 1 --heuristic material --html",
        COMPARE,
        "tree --leaves 1,2,3,4 --branching 2 --out",
    ],
)
def test_the_page_is_written_though_no_one_reads_the_text(tmp_path, command):
    page = tmp_path / "page.html"
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        words = [sys.executable, "-m", "uci_engine", *command.split(), page]
        done = subprocess.run(words, cwd=needs.ROOT, stdout=closed, stderr=subprocess.PIPE, check=False)
    assert page.exists(), done.stderr
    assert b"Traceback" not in done.stderr


def test_the_results_are_printed_though_the_page_cannot_be_written(tmp_path, monkeypatch):
    def fill_the_disk(*given):
        raise OSError("No space left on device")

    monkeypatch.setattr("uci_engine.formats.files.write_atomically", fill_the_disk)
    result = CliRunner().invoke(commands, [*COMPARE.split(), str(tmp_path / "page.html")])
    assert "Nodes a move" in result.stdout
    assert "No space left" in result.stderr
