import codecs
import gzip

import pytest

from uci_engine.errors import InputError
from uci_engine.formats import text
from uci_engine.formats.text import read_lines, read_text

TEXT = "Réti \u2013 Hübner\n1. Nf3 d5 2. c4 d4 3. b4 g6 4. Bb2 Bg7 5. g3 e5 6. d3 Ne7\nsecond line\n"


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "\0\n").encode(),
        TEXT.rstrip().encode() + b"\x1a",
        "Réti \u2013 ".encode() + TEXT[7:-12].encode("latin-1") + "second line".encode("utf-8-sig"),
    ],
)
def test_every_way_of_saving_gives_the_same_text(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    assert read_text(tmp_path / "file") == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [(gzip.compress(b"1. e4", mtime=0), "compressed"), (bytes(range(256)), "not a text file")],
)
def test_other_kinds_of_file_are_named(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "file")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="absent: cannot be read"):
        read_text(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)


def test_lines_stream_up_to_one_that_is_too_long(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_LENGTH", 5)
    (tmp_path / "file").write_text("12345\n123456\n")
    lines = read_lines(tmp_path / "file")
    assert next(lines) == "12345"
    with pytest.raises(InputError, match="file:2: the line is over 5"):
        next(lines)
