import errno
import os

import pytest

from uci_engine.formats.files import write_atomically


def test_text_is_utf8_and_the_folder_is_made(tmp_path):
    write_atomically(tmp_path / "new" / "file", "Réti\n")
    assert (tmp_path / "new" / "file").read_bytes() == b"R\xc3\xa9ti\n"


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "result.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*result\.json"):
        write_atomically(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]
