"""A named tactic is told without its count, if both searches agree that it wins material."""

import chess
import pytest

from tests.review.lines import GivenProbes, compared, why
from uci_engine.review.contrast import Contrast
from uci_engine.review.uncounted_motifs import uncounted_motif

FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b"
FORKED = "h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6"
OUT_OF_SIGHT = [(FORKED, -100)]  # so that no count passes the checks


@pytest.mark.parametrize(
    ("after_the_best", "after_the_move", "text"),
    [(0, -300, "Allows the fork Nc7+, winning material."), (0, -100, ""), (-200, -300, "")],
    ids=["it wins in both", "the materialist keeps only a pawn", "the better move loses most of it too"],
)
def test_an_allowed_fork_needs_the_materialist_to_agree(after_the_best, after_the_move, text):
    greedy = [("Rd8 Nc3", after_the_best), (FORKED, after_the_move)]
    assert why(FORK, ("Rd8 Nc3", 100), (FORKED, -400), greedy=greedy, evident=OUT_OF_SIGHT).text == text


def test_a_missed_fork_is_told_with_the_piece_that_the_move_takes_instead():
    fen, forks = "r3k3/pp3ppp/8/3N4/8/7n/PP3PPP/5K2 w", "Nc7+ Ke7 Nxa8 Nf4 g3 Ne6"
    greedy = [(forks, 500), ("gxh3 Rd8", 300)]
    found = why(fen, (forks, 600), ("gxh3 Rd8 Nc3 h6", 200), greedy=greedy, evident=[(forks, 100)])
    assert found.text == "Takes the knight, but misses the fork Nc7+, winning material."


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        ("r1r1k3/ppb2ppp/8/3N4/8/8/PP3PPP/6K1 b", "Bd6 g3", "h6 Nxc7+ Ke7 Nxa8 Rxa8 g3 a6 h4"),
        ("rb2k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b", "Bd6 Nc3", FORKED),
        ("4k3/pp3ppp/8/n7/8/8/PP3PPP/3R2K1 b", "Nc6 h3", "h6 Rd5 g6 Rxa5 a6 h3 g5"),
    ],
    ids=["the blow takes a piece", "the forker can be taken", "a plain attack has no name"],
)
def test_a_motif_that_is_not_the_point_stays_unsaid(fen, best, played):
    probes = GivenProbes(fen, greedy=[(best, 0), (played, -300)])
    assert not uncounted_motif(Contrast(chess.Board(fen), compared(fen, (best, 100), (played, -400)), probes))
