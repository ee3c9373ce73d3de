import chess
import pytest

from uci_engine.review.move_comparison import Mark, compare
from uci_engine.search.limits import Limits
from uci_engine.search.results import Result, Variation

BEST, PLAYED = chess.Move.from_uci("e2e4"), chess.Move.from_uci("a2a3")


class Wavering:
    """Scores the played move one way within the user's limit, and another way beyond it."""

    def __init__(self, limits, at_first, later):
        self.usual, self.scores = limits, (at_first, later)
        self.longer_looks = []

    def new_game(self):
        pass

    def search(self, board, limits):
        (move,) = limits.root_moves or [BEST]
        effort = (limits.depth, limits.nodes, limits.movetime)
        is_longer = effort != (self.usual.depth, self.usual.nodes, self.usual.movetime)
        if is_longer:
            self.longer_looks.append(effort)
        return Result((Variation((move,), self.scores[is_longer] if move == PLAYED else 0, board.turn, 5),))


@pytest.mark.parametrize("limits", [Limits(nodes=1000), Limits(depth=5), Limits(movetime=0.1)])
@pytest.mark.parametrize(
    ("at_first", "later", "mark"), [(-70, -20, None), (-70, -70, Mark.INACCURACY), (-120, -300, Mark.BLUNDER)]
)
def test_a_small_loss_is_decided_by_a_longer_look_at_both_moves(limits, at_first, later, mark):
    engine = Wavering(limits, at_first, later)
    assert compare(engine, chess.Board(), PLAYED, limits).mark is mark
    for_best, for_played = engine.longer_looks
    assert for_best == for_played


@pytest.mark.parametrize("score", [-20, -300])
def test_a_clear_case_takes_no_longer_look(score):
    engine = Wavering(Limits(nodes=1000), score, 0)
    assert compare(engine, chess.Board(), PLAYED, engine.usual).played.value == score
    assert not engine.longer_looks
