from pathlib import Path

import pytest

from uci_engine.errors import InputError
from uci_engine.lab.submissions import read_entries

EVALUATE = "def evaluate(board):\n    return 0\n"


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def heuristics(entries, folder):
    return {
        engine.name: Path(engine.option("Heuristic")).relative_to(folder).as_posix()
        for engine in entries.engines
    }


def test_each_file_or_folder_is_one_entry(tmp_path):
    files = {
        "ann lee nodes=5.py": "import common\n" + EVALUATE,
        "common.py": "PAWN = 100\n",
        "broken.py": "def evaluate(",
        "bo/tables.py": "",
        "bo/play.py": "from mine import evaluate\n",
        "bo/mine.py": EVALUATE,
        "cy/src/heuristic.py": "from old import evaluate\n",
        "cy/src/old.py": EVALUATE,
        "di/a.py": EVALUATE,
        "di/b.py": EVALUATE,
        "ed/essay.txt": "",
        "flo/tables.py": "",
        "flo/mine.py": "def evaluate(",
        "gus.ipynb": "{}",
        ".git/hooks/x.py": EVALUATE,
        "__MACOSX/x.py": "",
        "runs/first/run.json": "{}",
    }
    lay_out(tmp_path, files)
    entries = read_entries([str(tmp_path)])
    assert heuristics(entries, tmp_path) == {
        "ann lee nodes=5": "ann lee nodes=5.py",
        "bo": "bo/mine.py",
        "broken": "broken.py",
        "cy": "cy/src/heuristic.py",
        "flo": "flo/mine.py",
    }
    assert "which of a.py, b.py" in entries.unusable["di"]
    assert "no Python file" in entries.unusable["ed"]
    assert (len(entries.unusable), entries.ignored) == (2, ["gus.ipynb"])


def test_a_folder_among_others_may_be_one_entry(tmp_path):
    lay_out(tmp_path, {"a.py": EVALUATE, "b/mine.py": EVALUATE, "b/tests.py": "", "c/src/mine.py": EVALUATE})
    entries = read_entries([str(path) for path in sorted(tmp_path.iterdir())])
    assert heuristics(entries, tmp_path) == {"a": "a.py", "b": "b/mine.py", "c": "c/src/mine.py"}


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no entries"):
        read_entries([str(tmp_path)])
