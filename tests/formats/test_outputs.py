from pathlib import Path

import pytest

from uci_engine.errors import InputError
from uci_engine.formats.outputs import check_outputs


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["new/../in.pgn"], "this is an input"),
        (["a.html", "./a.html"], "two outputs"),
        (["."], "it is a folder"),
        (["in.pgn/deep/out.pgn"], "in.pgn is not a folder"),
        (["out.pgn.gz"], "not compressed"),
        (["-"], "name a file"),
    ],
)
def test_an_output_that_would_lose_work_is_refused(tmp_path, monkeypatch, names, cause):
    monkeypatch.chdir(tmp_path)
    Path("in.pgn").write_text("1. e4 *")
    with pytest.raises(InputError, match=cause):
        check_outputs(list(map(Path, names)), [Path("in.pgn")])


def test_the_check_leaves_nothing_behind(tmp_path):
    check_outputs([tmp_path / "new" / "out.pgn"], [Path("-")])
    assert not list(tmp_path.iterdir())
