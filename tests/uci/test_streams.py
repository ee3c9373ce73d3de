import sys

import pytest

from uci_engine.uci.streams import MAX_LINE, Output, read_lines

TEXT = "uci\nsetoption name EvalFile value \u00e9.toml\nisready"
HEAVY = (
    *("click", "rich", "jinja2", "matplotlib", "scipy", "numpy", "numba"),
    *("uci_engine.heuristics", "concurrent.futures"),
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("chunk", [1, 1000])
def test_any_encoding_and_line_end(encoding, line_end, chunk):
    data = TEXT.replace("\n", line_end).encode(encoding)
    chunks = [data[start : start + chunk] for start in range(0, len(data), chunk)]
    assert [line for line, _ in read_lines(chunks)] == TEXT.splitlines()


def test_an_overlong_line_is_cut_and_the_next_is_read():
    (start, whole), following = read_lines([b"go ", *[b"x" * 4096] * (MAX_LINE // 1024), b"\nuci\n"])
    assert (start[:4], len(start), whole, following) == ("go x", 100, False, ("uci", True))


def test_a_message_stays_on_one_line():
    written = []
    Output(written.append).error("one\nbestmove a1a1\r\udc80")
    assert written == [b"info string error: one bestmove a1a1  \n"]


def test_a_real_process_reads_a_script_and_ends_cleanly(launch):
    engine = launch(PYTHONIOENCODING="ascii:strict")
    engine.write(b"\xef\xbb\xbfuci\r\n\xff\xfe\xe9\r\nposition\tstartpos\r\ngo depth 4")
    engine.close_input()
    assert "uciok" in engine.until("bestmove")
    assert engine.finish() == (0, "")


def test_quit_ends_a_real_process_whose_input_stays_open(launch):
    engine = launch()
    engine.ask("go infinite")
    engine.send("quit")
    assert engine.finish() == (0, "")


def test_stray_output_stays_off_the_protocol_and_no_heavy_module_is_imported(launch):
    script = f"""
import os, sys
from uci_engine.cli import main
from uci_engine.uci.commands import Commands

def noisy(self, text):
    print("stray", [name for name in {HEAVY} if name in sys.modules], flush=True)
    os.write(1, b"stray bytes")

Commands.help = noisy
main()
"""
    engine = launch((sys.executable, "-c", script))
    assert not any("stray" in line for line in engine.search("go depth 2") + engine.ask("help"))
    engine.send("quit")
    assert engine.finish()[1].split() == ["stray", "[]", "stray", "bytes"]
