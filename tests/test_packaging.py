"""The built wheel is complete: it plays from another folder, with no checkout in reach."""

import contextlib
import os
import sys
import zipfile

import hatchling.build

from tests.needs import ROOT
from tests.uci.client import Process, errors
from uci_engine.native.cache import wait_for_kernel


def test_a_built_wheel_plays_from_another_folder(tmp_path):
    wait_for_kernel()
    with contextlib.chdir(ROOT):
        wheel = hatchling.build.build_wheel(str(tmp_path))
    site = tmp_path / "site packages"
    with zipfile.ZipFile(tmp_path / wheel) as archive:
        archive.extractall(site)
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["uci_engine"]
    (entry_points,) = site.glob("*.dist-info/entry_points.txt")
    assert "uci-engine = uci_engine.cli:main" in entry_points.read_text()

    script = "import sys, uci_engine.cli as cli; print(cli.__file__, file=sys.stderr, flush=True); cli.main()"
    with contextlib.closing(
        Process(tmp_path, (sys.executable, "-c", script), PYTHONPATH=str(site))
    ) as engine:
        compiled = engine.search("uci", "go depth 5")
        assert not [line for line in compiled if line.startswith("info string")]
        assert "info string book move" in engine.search("setoption name OwnBook value true", "go depth 5")
        assert not errors(engine.search("setoption name Heuristic value material", "go depth 1"))
        engine.send("quit")
        assert engine.finish() == (0, str(site / "uci_engine" / "cli" / "__init__.py") + os.linesep)
