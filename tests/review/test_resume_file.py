import shutil
import subprocess
import sys

import pytest

from tests.needs import ROOT
from tests.review.commands import COMMAND, run
from uci_engine.errors import InputError
from uci_engine.formats.pgn import read_games
from uci_engine.review.resume_file import ResumeFile

SAMPLE = ROOT / "tests" / "samples" / "annotate-v1.resume"
SAMPLE_GAME = '[FEN "7k/8/5K2/8/8/8/6Q1/8 w - - 0 1"]\n\n1. Qg6 *\n'
SAMPLE_SETTINGS = {"depth": None, "nodes": 1000, "movetime": None, "page": True, "opening_names": None}
GAMES = "".join(f'[Round "{n}"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n' for n in range(5))
ANNOTATE = ["annotate", "in.pgn", "--out", "out.pgn", "--html", "--nodes", "1000", "--concurrency", "1"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if "partial" not in path.name}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    (folder / "in.pgn").write_text(GAMES)
    run(*ANNOTATE, cwd=folder)
    return contents(folder)


def test_a_killed_run_resumes_to_the_same_result(tmp_path, unbroken):
    (tmp_path / "in.pgn").write_text(GAMES * 8)
    with subprocess.Popen([*COMMAND, *ANNOTATE], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.readline()
        process.kill()
    (tmp_path / "in.pgn").write_text(GAMES)
    assert "finished games" in run(*ANNOTATE, cwd=tmp_path).stderr
    assert contents(tmp_path) == unbroken


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_a_run_that_filled_the_disk_resumes_to_the_same_result(tmp_path, unbroken, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or the limit may cut a .pyc short

    def fill_at_15_kb():
        resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, 15_000))

    (tmp_path / "in.pgn").write_text(GAMES)
    stopped = run(*ANNOTATE, cwd=tmp_path, status=1, preexec_fn=fill_at_15_kb).stderr
    assert "out.pgn.resume" in stopped
    assert "the same command resumes" in stopped
    assert "finished game" in run(*ANNOTATE, cwd=tmp_path).stderr
    assert contents(tmp_path) == unbroken


def test_version_1_is_used_with_no_search(tmp_path):
    (tmp_path / "in.pgn").write_text(SAMPLE_GAME)
    shutil.copy(SAMPLE, tmp_path / "out.pgn.resume")
    messages = run(*ANNOTATE, cwd=tmp_path).stderr
    assert "holds 1 finished game." in messages
    assert "Moves" not in messages
    assert "Qg6 $4" in (tmp_path / "out.pgn").read_text()


@pytest.mark.parametrize(
    ("change", "is_found"),
    [
        (lambda line: line[:200] + b"\n" + line + b"\n" + line[:5] + b"\0\0", True),
        (lambda line: line[:-9], False),
        (lambda line: line[:4], False),
        (lambda line: b"\0" * 99, False),
        (lambda line: line.replace(b'"nodes":1000', b'"nodes":2000'), False),
        (lambda line: line.replace(b'"best"', b'"bent"'), False),
    ],
)
def test_only_whole_reviews_with_the_same_settings_are_used(tmp_path, change, is_found):
    (tmp_path / "in.pgn").write_text(SAMPLE_GAME + SAMPLE_GAME.replace("Qg6", "Qg5"))
    game, other = read_games(tmp_path / "in.pgn", print)
    (tmp_path / "resume").write_bytes(change(SAMPLE.read_bytes()))
    resume = ResumeFile(tmp_path / "resume", SAMPLE_SETTINGS)
    assert (bool(resume.find(game)), resume.find(other)) == (is_found, None)


@pytest.mark.parametrize(
    ("text", "cause"), [("My notes", "not a file that annotate"), ('{"format":2}', "newer")]
)
def test_a_foreign_or_newer_file_is_refused(tmp_path, text, cause):
    (tmp_path / "resume").write_text(text)
    with pytest.raises(InputError, match=cause):
        ResumeFile(tmp_path / "resume", SAMPLE_SETTINGS)
