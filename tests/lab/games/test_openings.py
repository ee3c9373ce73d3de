import chess
import pytest

from uci_engine.errors import InputError
from uci_engine.lab.games.openings import load_openings


def load(path, seed=0, chess960=False, plies=None):
    warnings = []
    return load_openings(path, seed=seed, chess960=chess960, plies=plies, warn=warnings.append), warnings


def test_we_ship_at_least_4000_different_legal_openings():
    openings, warnings = load(None)
    assert len(openings) >= 4000
    assert not warnings
    assert all(opening.board().is_valid() for opening in openings[:200])


def test_the_seed_alone_orders_the_960_starting_positions():
    first, again, other = (load(None, seed, chess960=True)[0] for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == 960


def test_finished_repeated_and_foreign_positions_are_left_out(tmp_path):
    path = tmp_path / "mine.epd"
    chess960 = chess.Board.from_chess960_pos(0).shredder_fen()
    path.write_text(
        "\n".join([chess.STARTING_FEN, "7k/5Q2/8/8/8/8/8/K7 b - -", chess960, chess.STARTING_FEN])
    )
    openings, warnings = load(path)
    assert [opening.fen for opening in openings] == [chess.STARTING_FEN]
    assert [warning.removeprefix(str(path))[:7] for warning in warnings] == [":2: the", ":3: a C", ": 1 of "]


@pytest.mark.parametrize("name", ["lines.pgn", "lines.txt"])
def test_pgn_openings_keep_their_moves(tmp_path, name):
    path = tmp_path / name
    path.write_text('[Event "?"]\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 *\n', encoding="utf-16")
    assert load(path)[0][0].moves[-1] == "e1g1"
    assert load(path, chess960=True)[0][0].moves[-1] == "e1h1"
    assert load(path, plies=2)[0][0].moves == ("e2e4", "e7e5")


def test_a_file_without_openings_is_refused(tmp_path):
    (tmp_path / "empty.epd").write_text("# nothing\n")
    with pytest.raises(InputError, match="no opening"):
        load(tmp_path / "empty.epd")
