import chess
import pytest

from tests.review.lines import line
from uci_engine.core.scores import MATE
from uci_engine.review.move_comparison import Mark, compare
from uci_engine.search.limits import Limits
from uci_engine.search.results import Result, Variation

BEST, PLAYED = chess.Move.from_uci("e2e4"), chess.Move.from_uci("a2a3")


class Wavering:
    """Scores each move one way at first, and another way when it is searched again."""

    def __init__(self, best, played):
        self.scores = {BEST: list(best), PLAYED: list(played)}
        self.efforts = []

    def new_game(self):
        pass

    def search(self, board, limits):
        (move,) = limits.root_moves or [BEST]
        self.efforts.append(limits.depth or limits.nodes or limits.movetime)
        return Result((Variation((move,), self.scores[move].pop(0), board.turn, 5),))


@pytest.mark.parametrize("limits", [Limits(nodes=1000), Limits(depth=5), Limits(movetime=0.1)])
@pytest.mark.parametrize(
    ("at_first", "later", "mark"), [(-70, -20, None), (-70, -70, Mark.INACCURACY), (-120, -300, Mark.BLUNDER)]
)
def test_a_small_loss_is_decided_by_a_longer_look_at_both_moves(limits, at_first, later, mark):
    engine = Wavering((0, 0), (at_first, later))
    assert compare(engine, chess.Board(), PLAYED, limits).mark is mark
    usual, _, for_best, for_played = engine.efforts
    assert for_best == for_played > usual


@pytest.mark.parametrize(
    ("best", "played", "mark"),
    [((0, 0), (-500, -500), Mark.BLUNDER), ((0, -600), (-500, -500), None), ((0, 0), (-500, 10), None)],
    ids=["it holds", "the better move fails", "the sacrifice is sound"],
)
def test_a_blunder_gets_a_second_look_too(best, played, mark):
    assert compare(Wavering(best, played), chess.Board(), PLAYED, Limits(nodes=1000)).mark is mark


def test_a_sound_move_takes_no_second_look():
    assert compare(Wavering([0], [-20]), chess.Board(), PLAYED, Limits(nodes=1000)).played.value == -20


class BlindToMate:
    """Takes the queen that is thrown in. It sees the mate there only when asked about that very move."""

    def __init__(self, mates_there_too, prunes_it):
        self.mates_there_too, self.prunes_it = mates_there_too, prunes_it

    def new_game(self):
        pass

    def search(self, board, limits):
        first = board.san(limits.root_moves[0]) if limits.root_moves else "Qd8"
        sees_mate = self.mates_there_too and (limits.mate or not self.prunes_it)
        moves, value = {
            "Qd8": ("Qd8 Bxd8", -1500),
            "a6": ("a6 Qh6 a5 Qg7#", 4 - MATE),
            "Qh6": ("Qh6 Qxf6 exf6 a6 Qg7#", MATE - 5) if sees_mate else ("Qh6 Qxf6", 900),
        }[first]
        return Result((line(board.fen(), moves, value),))


@pytest.mark.parametrize("prunes_it", [False, True])
@pytest.mark.parametrize(("mates_there_too", "mark"), [(True, None), (False, Mark.MISTAKE)])
def test_a_mate_that_the_better_move_only_puts_off_earns_no_mark(mates_there_too, mark, prunes_it):
    board = chess.Board("5rk1/p4p1p/1q3Bp1/4P1Q1/8/8/6PP/7K b")
    found = compare(BlindToMate(mates_there_too, prunes_it), board, board.parse_san("a6"), Limits(nodes=1000))
    assert (found.mark, found.best.value) == (mark, 6 - MATE if mates_there_too else -1500)
