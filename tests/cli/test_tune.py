import shutil

import pytest

from tests.needs import ROOT
from tests.study.commands import run

SAMPLES = ROOT / "tests" / "samples"
DATA = SAMPLES / "datagen-v1"


@pytest.mark.parametrize("out", ["w.toml", "sub/../w.toml"])
def test_the_starting_weights_are_never_overwritten(tmp_path, out):
    weights = shutil.copy(SAMPLES / "weights-v1.toml", tmp_path / "w.toml")
    assert "this is an input" in run("tune", DATA, "--weights", weights, "--out", tmp_path / out, status=1)
    assert weights.read_bytes() == (SAMPLES / "weights-v1.toml").read_bytes()


@pytest.mark.parametrize("out", ["file/new.toml", "plot.toml"])
def test_an_output_that_cannot_be_written_is_found_before_the_data_is_read(tmp_path, out):
    (tmp_path / "file").touch()
    (tmp_path / "plot.loss.png").mkdir()
    assert "cannot be written" in run("tune", tmp_path / "file", "--out", tmp_path / out, status=1)


def test_datagen_checks_its_folder_before_it_plays(tmp_path):
    (tmp_path / "file").touch()
    assert "is not a folder" in run("datagen", "--out", tmp_path / "file" / "games", status=1)
