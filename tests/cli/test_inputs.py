import gzip

import pytest
from click.testing import CliRunner

from uci_engine.cli.group import commands

GAMES = b'[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 1-0\n\n[White "Bo"]\n[Black "Ann"]\n\n1. d4 d5 1/2-1/2\n'


@pytest.mark.parametrize("command", ["ratings", "book build --out book.bin"])
def test_a_compressed_pipe_gives_the_plain_files_result(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn").write_bytes(GAMES)
    plain = CliRunner().invoke(commands, f"{command} games.pgn")
    piped = CliRunner().invoke(commands, f"{command} -", input=gzip.compress(GAMES))
    assert (piped.exit_code, piped.stdout) == (0, plain.stdout)


def test_a_cut_archive_leaves_no_book(tmp_path):
    out = tmp_path / "book.bin"
    result = CliRunner().invoke(commands, ["book", "build", "-", "--out", out], gzip.compress(GAMES)[:-9])
    assert "standard input: the compressed file is cut short" in result.stderr
    assert not out.exists()
