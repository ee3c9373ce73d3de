import chess
import pytest

from uci_engine import Engine, InputError
from uci_engine.heuristics.boards import pack_boards
from uci_engine.heuristics.loading import HeuristicError, load_heuristic
from uci_engine.heuristics.weights import flatten, format_overrides, parse_overrides, resolve_names

WEIGHTS = {"pawn": 100, "in reach": 0.5, "rows": [[1, 2], (3, 4)], "by": {"king": 7}, "on": True, "note": "x"}
DERIVING = """import chess
WEIGHTS = {"pawn": 100, "pair": (1, 2)}
DOUBLED = {chess.PAWN: 2 * WEIGHTS["pawn"]}
def evaluate(board, weights=WEIGHTS):
    return DOUBLED[chess.PAWN] * len(board.pieces(chess.PAWN, board.turn)) // 8 + 10 / weights["pair"][1]
"""


def test_every_number_has_a_flat_name():
    rows = {"rows[0][0]": 1, "rows[0][1]": 2, "rows[1][0]": 3, "rows[1][1]": 4}
    assert flatten(WEIGHTS) == {"pawn": 100, "in reach": 0.5, **rows, "by[king]": 7}
    assert flatten([1, 2]) == flatten(None) == {}


def test_overrides_are_read_as_they_are_written():
    overrides = {"pawn": -90, "in reach": 1e-05, "rows[1][0]": 2.0}
    assert repr(parse_overrides(format_overrides(overrides))) == repr(overrides)
    assert resolve_names(parse_overrides(" In_Reach = 2, by['king']=+3"), flatten(WEIGHTS)) == {
        "in reach": 2,
        "by[king]": 3,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pawn", "name=value"),
        ("pawn=lots", "takes a number"),
        ("pawn=nan", "takes a number"),
        ("pwan=1", "did you mean pawn"),
        ("rows[2][0]=1", r"from rows\[0\]\[0\] to rows\[1\]\[1\]"),
    ],
)
def test_a_bad_override_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        resolve_names(parse_overrides(text), flatten(WEIGHTS))


@pytest.mark.parametrize("outside_the_subset", ["", "    board.fen()\n"])
def test_what_a_file_derives_from_a_weight_follows_an_override(tmp_path, outside_the_subset):
    path = tmp_path / "mine.py"
    path.write_text(DERIVING.replace("    return", outside_the_subset + "    return"))
    boards = pack_boards([chess.Board()])
    with load_heuristic(path, {"pair[1]": 10}) as heuristic:
        assert heuristic.weights == {"pawn": 100, "pair[0]": 1, "pair[1]": 10}
        assert list(heuristic.scores(boards, {"pawn": 50.5})) == [102]
        with pytest.raises(
            HeuristicError, match=r"mine\.py:\d: raises ZeroDivisionError.*in the position rnbq"
        ):
            heuristic.scores(boards, {"pair[1]": 0})
        assert list(heuristic.scores(boards)) == [heuristic(chess.Board())] == [201]


def test_the_option_may_come_before_the_heuristic_or_after_it(tmp_path):
    (tmp_path / "mine.py").write_text(DERIVING)
    with Engine({"Heuristic Weights": "pawn=10", "Heuristic": tmp_path / "mine.py"}) as engine:
        assert engine.evaluate(chess.Board()) == 25
        with pytest.raises(InputError, match="no weight 'rook'"):
            engine.set_option("Heuristic Weights", "rook=1")
        assert engine.evaluate(chess.Board()) == 25
        engine.set_option("Heuristic Weights", "")
        assert engine.evaluate(chess.Board()) == 205
