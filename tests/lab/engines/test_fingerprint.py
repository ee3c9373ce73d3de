import shutil
import sys

import pytest

from tests import needs
from uci_engine.lab.engines.fingerprint import fingerprint
from uci_engine.lab.engines.spec import parse_engine

PYTHON = f"cmd={sys.executable}"
FILES = {
    "start.py": "import brain.search\n",
    "brain/__init__.py": "",
    "brain/search.py": "def search():\n    import tables\n",
    "tables.py": "PAWN = 100\nSETTINGS = 'settings.json'\nLOG = 'moves.txt'\n",
    "settings.json": "{}",
    "moves.txt": "",
    "unrelated.py": "",
    "bin/go.py": "import os, sys\nsys.path.append(os.path.dirname(sys.path[0]))\nimport brain\n",
    "launcher": f"#!{sys.executable}\nfrom brain.search import search\n",
    "run.sh": f'#!/bin/sh\ncd "$(dirname "$0")"\nexec "{sys.executable}" -m brain "$@" 2> moves.txt\n',
}


def version(text):
    return fingerprint(parse_engine(text)).with_data


def edit(path):
    path.write_text(path.read_text() + "\n# edited\n")


@pytest.mark.parametrize(
    "text",
    [
        PYTHON + " arg=-m arg=brain dir={}",
        PYTHON + " arg=start.py dir={}",
        PYTHON + " arg=-c arg=import brain dir={}",
        "cmd={}/start.py",
        "cmd={}/bin/go.py",
        "cmd={}/launcher",
        "cmd={}/run.sh",
    ],
)
def test_a_program_is_known_by_the_code_that_it_runs(tmp_path, text):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    text = text.format(tmp_path)
    versions = [version(text)]
    for name in ("moves.txt", "unrelated.py"):
        edit(tmp_path / name)
    assert version(text) == versions[0]
    for name in ("brain/search.py", "tables.py", "settings.json"):
        edit(tmp_path / name)
        versions.append(version(text))
    assert len(set(versions)) == 4


def test_a_clone_of_our_engine_is_known_by_its_search_and_its_weights(tmp_path):
    for name in ("uci_engine", "eval"):
        shutil.copytree(needs.ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    text = f"{PYTHON} arg=-m arg=uci_engine dir={tmp_path}"
    versions = [version(text)]
    edit(tmp_path / "uci_engine" / "review" / "__init__.py")
    assert version(text) == versions[0]
    for name in ("uci_engine/kernel/search.py", "eval/tuned.toml"):
        edit(tmp_path / name)
        versions.append(version(text))
    assert len(set(versions)) == 3
