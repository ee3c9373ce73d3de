import json

import pytest

from tests import needs
from tests.lab.helpers import invoke


def pgn(*games):
    return "".join(f'[White "{w}"]\n[Black "{b}"]\n[Result "{r}"]\n\n1. e4 {r}\n\n' for w, b, r in games)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_rating_list_with_an_anchor(tmp_path, encoding):
    games = [("Réti", "b", "1-0")] * 3 + [("b", "Réti", "1-0"), ("b", "Réti", "*"), ("?", "b", "1-0")]
    (tmp_path / "games.pgn").write_text(pgn(*games), encoding=encoding)
    done = invoke(["ratings", tmp_path / "games.pgn", "--anchor", "b=1500", "--json"])
    ratings = json.loads(done.stdout)["ratings"]
    assert [(player["name"], round(player["elo"])) for player in ratings] == [("Réti", 1691), ("b", 1500)]
    assert "games.pgn:25: the game has no result" in done.stderr
    assert "games.pgn:31: the game does not name" in done.stderr


def test_games_of_a_run_count_once_however_often_they_are_given(tmp_path):
    sample = needs.ROOT / "tests" / "samples" / "match-1" / "games.pgn"
    (tmp_path / "copy.pgn").write_bytes(sample.read_bytes())
    done = invoke(["ratings", sample, sample, tmp_path / "copy.pgn", "--json"])
    assert json.loads(done.stdout)["games"] == 4


def test_a_real_match():
    lines = invoke(["ratings", needs.shared("data/as-saved/kasparov-deep-blue-1997.pgn")]).stdout.splitlines()
    assert "Deep Blue" in lines[1]
    assert " 29 ± " in lines[1]


def test_a_file_with_no_games_is_refused(tmp_path):
    (tmp_path / "empty.pgn").touch()
    assert "no finished game" in invoke(["ratings", tmp_path / "empty.pgn"]).stderr
