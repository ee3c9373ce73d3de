import bz2
import gzip
import io
import lzma
import sys
import tarfile
import tracemalloc
import zipfile

import pytest

from uci_engine.errors import InputError
from uci_engine.formats import text
from uci_engine.formats.chess_files import chess_files
from uci_engine.formats.epd import read_epd
from uci_engine.formats.pgn import read_games, read_headers

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GAMES = '[White "Réti"]\n\n1. Nf3 d5 *\n\n[White "Bo"]\n\n1. e4 e5 *\n'
POSITION = b"7k/8/8/8/8/8/8/KR6 w - - bm Rb7;\n"


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def zstd_frame(data):
    return zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1})


def in_two(compress):
    """As a parallel compressor writes, or as `cat` joins two files."""
    return lambda data: compress(data[:21]) + compress(data[21:])


PACKERS = {
    "plain": bytes,
    "gz": in_two(gzip.compress),
    "bz2": in_two(bz2.compress),
    "xz": in_two(lzma.compress),
    "zst": in_two(zstd_frame),
    "pzstd": in_two(lambda data: b"\x50\x2a\x4d\x18\4\0\0\0size" + zstd_frame(data)),
    "zip": lambda data: zipped({"games.pgn": data}),
    "gz-in-zip": lambda data: zipped({"games.pgn.gz": gzip.compress(data), "readme.txt": "Hello"}),
}


class Trickle(io.RawIOBase):
    """A pipe that delivers one byte at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[:1])


def players(path):
    return [game.headers["White"] for game in read_games(path, pytest.fail)]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
@pytest.mark.parametrize("packer", PACKERS)
def test_a_compressed_file_or_pipe_gives_the_plain_games(tmp_path, monkeypatch, packer, encoding):
    data = PACKERS[packer](GAMES.encode(encoding))
    (tmp_path / "download").write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Trickle(data))))
    assert players(tmp_path / "download") == players("-") == ["Réti", "Bo"]
    with pytest.raises(InputError, match="already read"):
        players("-")


@pytest.mark.parametrize("packer", list(PACKERS)[1:])
def test_a_cut_or_damaged_file_is_named(tmp_path, packer):
    data = PACKERS[packer](GAMES.encode())
    for damaged in (data[:-3], data[:20], data[:40] + bytes(12) + data[52:]):
        (tmp_path / "games").write_bytes(damaged)
        with pytest.raises(InputError, match=r"games.*: the compressed file is (damaged or )?cut short"):
            list(read_games(tmp_path / "games", print))


def test_each_reader_takes_its_own_files_from_a_zip(tmp_path):
    files = {"a/": "", "a/1.PGN": "1. e4 {open", "__MACOSX/a/._1.PGN": b"\0\5\x16\7", "read.me": "Hello"}
    path, warnings = tmp_path / "all.zip", []
    path.write_bytes(zipped(files | {"2.pgn": GAMES.encode("utf-16"), "3.epd": POSITION}))
    assert [place for place, _ in read_headers(path, warnings.append)] == [
        f"{path}/2.pgn:{n}" for n in (1, 5)
    ]
    assert warnings == [f"{path}/a/1.PGN:1: the comment is never closed; game 1 is skipped"]
    assert [record.place for record in read_epd(path, pytest.fail)] == [f"{path}/3.epd:1"]
    assert [is_pgn for _, is_pgn in chess_files(path)] == [True, True, False]


@pytest.mark.parametrize(("content", "is_pgn"), [(GAMES.encode(), True), (POSITION, False)])
def test_without_a_name_the_first_lines_tell_pgn_from_epd(tmp_path, content, is_pgn):
    (tmp_path / "data.gz").write_bytes(gzip.compress(content))
    found = [(list(file.lines), kind) for file, kind in chess_files(tmp_path / "data.gz")]
    assert found == [(content.decode().splitlines(), is_pgn)]


def test_an_archive_that_cannot_be_read_says_why(tmp_path):
    locked = bytearray(zipped({"a.pgn": GAMES}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    for content, cause in [
        (zipped({"a.cbh": "", "a.cbg": ""}), "holds no .pgn file"),
        (zipped({}), "holds no .pgn file"),
        (locked, "has a password"),
        (gzip.compress(tarfile.TarInfo("a.pgn").tobuf()), "unpack this archive first"),
    ]:
        (tmp_path / "games").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            players(tmp_path / "games")


@pytest.mark.parametrize("packer", ["gz", "zst", "zip"])
def test_memory_stays_flat_and_the_limit_on_a_line_holds(tmp_path, monkeypatch, packer):
    monkeypatch.setattr(text, "MAX_LINE_LENGTH", 20_000)
    (tmp_path / "big").write_bytes(PACKERS[packer]((b"%" * 10_000 + b"\n") * 1000 + b"x" * 10_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=":1001: the line is over"):
            players(tmp_path / "big")
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
