import os
import tempfile
import time

import pytest

from tests.needs import ROOT
from uci_engine.native import cache_files

NAME = "kernel-play-sample.bin"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("UCI_ENGINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / "cache"


def test_the_stored_sample_opens():
    assert cache_files.read_entry(ROOT / "tests" / "samples" / NAME) == b"not really machine code"


def test_any_damage_is_noticed(folder):
    cache_files.write_entry(cache_files.writable_path(NAME), b"code")
    assert cache_files.find_entry(NAME) == b"code"
    sound = (folder / NAME).read_bytes()
    for index in range(len(sound)):
        for damaged in (sound[:index], sound[:index] + bytes([sound[index] ^ 1]) + sound[index + 1 :]):
            (folder / NAME).write_bytes(damaged)
            assert cache_files.find_entry(NAME) is None


def test_code_under_another_name_is_not_run(folder):
    cache_files.write_entry(folder / "kernel-play-other.bin", b"code")
    (folder / "kernel-play-other.bin").rename(folder / NAME)
    assert cache_files.find_entry(NAME) is None


def test_a_folder_in_the_place_of_an_entry_heals(folder):
    (folder / NAME).mkdir(parents=True)
    cache_files.write_entry(folder / NAME, b"code")
    assert cache_files.find_entry(NAME) == b"code"


@posix_only
def test_a_fallback_that_others_can_write_is_neither_read_nor_written(folder, tmp_path):
    folder.write_text("not a folder")
    exposed = tmp_path / f"karsinta-{os.getuid()}"
    cache_files.write_entry(exposed / NAME, b"planted")
    exposed.chmod(0o777)
    assert cache_files.find_entry(NAME) is None
    chosen = cache_files.writable_path(NAME).parent
    assert chosen != exposed
    assert chosen.stat().st_mode & 0o077 == 0


def test_only_our_own_long_unused_files_are_pruned(folder):
    ages = {
        "kernel-play-old.bin": 50,
        "kernel-play-recent.bin": 20,
        "kernel-play-used.bin": 50,
        "thesis.bin": 50,
    }
    for name, days in ages.items():
        cache_files.write_entry(folder / name, b"code")
        os.utime(folder / name, (time.time() - days * 86400,) * 2)
    cache_files.find_entry("kernel-play-used.bin")
    cache_files.prune(folder)
    assert {path.name for path in folder.iterdir()} == set(ages) - {"kernel-play-old.bin"}
