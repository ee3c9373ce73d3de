import chess
import pytest

from uci_engine.heuristics.loading import load_heuristic
from uci_engine.review.weight_shares import REST, weight_shares

SOURCE = """import chess
WEIGHTS = {"value": [100, 300, 0], "root": 4, "divisor": 2, "unused": 9}
def evaluate(board):
    leads = [len(board.pieces(k, board.turn)) - len(board.pieces(k, not board.turn)) for k in (1, 2, 3)]
    score = sum(value * lead for value, lead in zip(WEIGHTS["value"], leads))
    return score + leads[0] * (WEIGHTS["root"] ** 2 + 40 / WEIGHTS["divisor"])
"""


@pytest.mark.parametrize("turn", "wb")
def test_the_shares_add_up_to_white_s_score(tmp_path, turn):
    (tmp_path / "mine.py").write_text(SOURCE)
    with load_heuristic(tmp_path / "mine.py") as heuristic:
        found = weight_shares(heuristic, chess.Board(f"1n2k3/8/8/8/8/8/PP6/2B1K3 {turn} - -"))
    shares = {share.name: share for share in found}
    assert sum(share.centipawns for share in found) == -100 + 2 * 36
    entries = [(entry.name, entry.working, entry.centipawns) for entry in shares["value"].entries]
    assert entries == [("value[1]", "300 x -1", -300), ("value[0]", "100 x +2", 200)]
    assert (shares["root"].centipawns, shares["root"].working) == (32, "4, not linear")
    assert shares["divisor"].times is None
    assert (shares["unused"].centipawns, found[-1].name) == (0, REST)
