"""A reader such as `head` may close the pipe before a command has printed all."""

import os
import subprocess
import sys

import pytest

from tests import needs


@pytest.mark.parametrize(
    "command",
    [
        "explain startpos --depth 1 --html",
        "explain startpos --depth 1 --heuristic material --html",
        "compare --game k-in-a-row --size 3 --k 3 --games 2 --st 0.01 --out",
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
