import pytest

from tests.review.lines import why
from uci_engine.core.scores import MATE
from uci_engine.review.mistake_kinds import Kind, Lapse

LOOSE_PAWN = "8/5k2/8/2R3p1/8/8/r5PK/8 b"
SAVED, DROPPED = ("Kf6 Kg3", 0), ("Rb2 Rxg5 Kf6", -150)
BACK_RANK = "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 b"


def test_a_threat_that_the_move_does_nothing_about():
    found = why(LOOSE_PAWN, SAVED, DROPPED, threat=("Rxg5 Kf6", 150))
    assert found.text == "Drops the pawn on g5 by ignoring the threat of Rxg5."
    assert (found.kind, found.lapse) == (Kind.HANGING_PIECE, Lapse.IGNORED)


def test_a_threat_of_mate():
    found = why(BACK_RANK, ("h6 h3", 0), ("Rc2 Rb8+ Rc8 Rxc8#", 4 - MATE), threat=("Rb8#", MATE - 1))
    assert found.text == "Allows a back-rank mate in 2, starting with Rb8+: the threat was ignored."


def test_a_man_that_is_attacked_is_not_threatened_unless_a_search_would_take_it():
    found = why(LOOSE_PAWN, SAVED, DROPPED)
    assert (found.text, found.lapse) == ("Drops the pawn on g5, which hangs to Rxg5.", Lapse.ALLOWED)


@pytest.mark.parametrize(
    ("fen", "best", "played", "threat"),
    [
        ("6k1/5ppp/8/p3R2n/8/7P/5PP1/6K1 b", "Nf6 h4", "Kf8 Rxa5 Nf6 h4", "Rxh5 h6"),
        ("r5k1/5ppp/8/2r5/8/3N4/5PPP/6K1 b", "Rc2 g3", "Rac8 Nxc5 Rxc5 g3", "Nxc5 h6"),
        ("6k1/5pp1/8/p3R2p/8/7P/5PP1/6K1 b", "g6 h4", "a4 Rxh5 g6", "Rxh5 g6"),
    ],
    ids=["another threat was the main one", "the move adds a guard", "the move meets another threat"],
)
def test_a_threat_is_not_ignored_if(fen, best, played, threat):
    found = why(fen, (best, 0), (played, -200), threat=(threat, 200))
    assert found.kind is Kind.HANGING_PIECE
    assert found.lapse is Lapse.ALLOWED
    assert "threat" not in found.text


def test_a_king_that_steps_aside_does_not_ignore_a_mate():
    found = why(BACK_RANK, ("h6 h3", 0), ("Kh8 Rb8#", 2 - MATE), threat=("Rb8#", MATE - 1))
    assert found.text == "Allows a back-rank mate in 1 with Rb8#."


def test_a_rook_that_flees_into_the_same_fork_has_ignored_no_threat():
    fen, threat = "2r3k1/pp3pp1/7p/3N4/8/8/PP3PPP/6K1 b", ("Ne7+ Kf8 Nxc8 a6", 300)
    lines = ("Rd8 Nc3", 200), ("a6 Ne7+ Kf8 Nxc8 g6", -300)
    assert "threat" in why(fen, *lines, threat=threat).text
    found = why(fen, lines[0], ("Rc6 Ne7+ Kf8 Nxc6 g6 g3", -300), threat=threat)
    assert "fork" in found.text
    assert "threat" not in found.text


def test_a_king_that_steps_into_the_same_fork_has_ignored_no_threat():
    fen, threat = "2r5/pp3kp1/7p/5N2/8/8/PP3PPP/6K1 b", ("Nd6+ Ke6 Nxc8 a6", 300)
    stays, steps = (
        why(fen, ("Rd8 g3", 200), (played, -300), threat=threat).text
        for played in ("g6 Nd6+ Ke6 Nxc8 a6 g3", "Ke8 Nd6+ Ke7 Nxc8+ Kd7 g3")
    )
    assert stays == "Allows the fork Nd6+, winning the rook: the threat was ignored."
    assert steps == "Allows the fork Nd6+, winning the rook."
