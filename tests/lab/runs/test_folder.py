import json
import shutil

import pytest

from tests import needs
from uci_engine.errors import InputError
from uci_engine.lab.runs.folder import FORMAT_VERSION, RunFolder

SAMPLE = needs.ROOT / "tests" / "samples" / "match-1"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "run")


def opened(folder, warnings=None, **settings):
    conditions = json.loads((SAMPLE / "run.json").read_text())
    conditions["settings"] |= settings
    return RunFolder(folder, conditions, ([] if warnings is None else warnings).append)


def test_a_stored_run_of_format_1_opens(folder):
    with opened(folder) as run:
        assert list(run.records) == [(0, 0), (0, 1), (1, 0), (1, 1)]
        points = sum(record.points("new") for record in run.records.values())
    result = json.loads((folder / "result.json").read_text())
    assert (result["format"], result["wins"] + result["draws"] / 2) == (1, points)


def test_wherever_the_file_is_cut_whole_games_stay_and_the_torn_one_goes(folder):
    path = folder / "games.pgn"
    whole = path.read_bytes()
    last = whole.rindex(b"[Event ")
    for end in [*range(last + 1, last + 12), *range(last + 12, len(whole) - 8, 17), len(whole) - 3]:
        for padding in (b"", b"\0" * 30):
            path.write_bytes(whole[:end] + padding)
            warnings = []
            with opened(folder, warnings) as run:
                assert len(run.records) == 3
            assert path.read_bytes() == whole[:last]
            assert len(warnings) == 1


def test_a_torn_first_game_is_dropped(folder):
    (folder / "games.pgn").write_bytes(b"[Eve")
    with opened(folder) as run:
        assert not run.records
    assert (folder / "games.pgn").read_bytes() == b""


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text[:-2],
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        lambda text: text * 2,
    ],
)
def test_a_resaved_file_gives_each_game_once(folder, resave):
    path = folder / "games.pgn"
    path.write_bytes(resave(path.read_bytes()))
    with opened(folder) as run:
        assert len(run.records) == 4
    assert path.read_bytes().endswith((b"\n\n", b"\r\n\r\n"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace(b'[Round "1.2"]', b""),
        lambda text: text.decode().encode("utf-16"),
        lambda text: text + b'[Event "My own game"]\n[Result "1-0"]\n\n1. e4 1-0\n\n',
    ],
)
def test_other_damage_is_refused_and_left_alone(folder, damage):
    path = folder / "games.pgn"
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(InputError, match=r"games\.pgn:\d+"), opened(folder):
        pass
    assert path.read_bytes() == damaged


def test_a_folder_in_use_is_refused(folder):
    with opened(folder), pytest.raises(InputError, match="in use"), opened(folder):
        pass


def test_another_match_is_refused(folder):
    with pytest.raises(InputError, match="another match: its seed is 0"), opened(folder, seed=5):
        pass


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        (None, "not this run's"),
        ("[]", "damaged"),
        ("{", "damaged"),
        (f'{{"format": {FORMAT_VERSION + 1}}}', "newer"),
    ],
)
def test_a_folder_that_we_cannot_vouch_for_is_refused(folder, manifest, cause):
    (folder / "run.json").unlink()
    if manifest:
        (folder / "run.json").write_text(manifest)
    with pytest.raises(InputError, match=cause), opened(folder):
        pass
    assert (folder / "games.pgn").read_bytes() == (SAMPLE / "games.pgn").read_bytes()
