import chess
import pytest

from tests.review.lines import fen_after, line
from uci_engine.core.scores import MATE
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.tactics import tactic_of

CASES = [
    ("4k3/8/8/3r4/4P3/8/8/4K3 w - -", "exd5 Kd7", Kind.HANGING_PIECE, "exd5, which takes the rook on d5"),
    ("2r3k1/6pp/8/3N4/8/8/7P/4K3 w - -", "Ne7+ Kf7 Nxc8 Ke6", Kind.FORK, "the fork Ne7+, winning the rook"),
    (
        "6k1/8/2n1b3/8/3PP3/8/8/4K3 w - -",
        "d5 Bd7 dxc6 Bxc6 Ke2",
        Kind.FORK,
        "the fork d5 on bishop and knight, winning a knight for a pawn",
    ),
    (
        "6k1/8/2n1b3/8/3PP3/8/8/4K3 w - -",
        "d5 Bxd5 exd5 Ne5",
        Kind.FORK,
        "the fork d5 on bishop and knight, winning a bishop for a pawn",
    ),
    (
        "4k3/8/8/4q3/8/8/3K4/R4B2 w - -",
        "Re1 Qxe1+ Kxe1 Kd7",
        Kind.PIN,
        "Re1, pinning the queen on e5 to the king and winning the queen for a rook",
    ),
    (
        "4k3/8/3p4/4n3/8/8/5P2/4R1K1 w - -",
        "f4 Kd7 fxe5 dxe5 Kf2",
        Kind.PIN,
        "f4, attacking the pinned knight on e5 and winning it for a pawn",
    ),
    (
        "6k1/5p2/6n1/8/2B5/8/2Q5/6K1 w - -",
        "Qxg6+ Kf8 Kg2",
        Kind.PIN,
        "Qxg6+, winning the knight, as the pawn on f7 is pinned",
    ),
    ("8/1r3k2/8/8/8/8/8/4K2R w - -", "Rh7+ Ke6 Rxb7 Kd5", Kind.SKEWER, "the skewer Rh7+, winning the rook"),
    (
        "4k3/q7/8/4N3/8/8/8/4R2K w - -",
        "Nc6+ Kd7 Nxa7 Kc7",
        Kind.DISCOVERED_ATTACK,
        "the discovered check Nc6+, winning the queen",
    ),
    (
        "6k1/3q2pp/8/8/8/3B4/8/3R2K1 w - -",
        "Bxh7+ Kxh7 Rxd7 Kg6",
        Kind.DISCOVERED_ATTACK,
        "Bxh7+, a discovered attack on the queen on d7, winning the queen and a pawn for a bishop",
    ),
    (
        "6k1/8/8/8/8/8/5PPb/5K2 w - -",
        "g3 Kf7 Kg2 Bxg3 Kxg3 Ke6",
        Kind.TRAPPED_PIECE,
        "g3 and then Kg2, trapping the bishop on h2",
    ),
    (
        "6k1/3b1ppp/5n2/6B1/8/8/5PPP/3R2K1 w - -",
        "Bxf6 gxf6 Rxd7 Kg7",
        Kind.REMOVED_DEFENDER,
        "Bxf6, removing the defender of the bishop on d7 and winning it",
    ),
    (
        "7k/8/8/1P6/8/8/8/K7 w - -",
        "b6 Kg7 b7 Kf7 b8=Q Ke6",
        Kind.PASSED_PAWN,
        "b6, after which the passed pawn on b5 queens",
    ),
]


@pytest.mark.parametrize(("fen", "moves", "kind", "words"), CASES)
def test_a_tactic_has_its_name_and_its_pieces(fen, moves, kind, words):
    tactic = tactic_of(chess.Board(fen), line(fen, moves, 500))
    assert (tactic.kind, tactic.words) == (kind, words)


@pytest.mark.parametrize(("fen", "moves", "kind"), [case[:3] for case in CASES])
def test_it_is_the_same_for_black(fen, moves, kind):
    board = chess.Board(fen).mirror()
    mirrored = moves.translate(str.maketrans("12345678", "87654321"))
    assert tactic_of(board, line(board.fen(), mirrored, 500)).kind is kind


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8#", "a back-rank mate in 1 with Ra8#"),
        ("6k1/8/6K1/8/8/8/8/R7 w - -", "Ra8#", "mate in 1 with Ra8#"),
        (
            "2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w - -",
            "Re8+ Rxe8 Rxe8#",
            "a back-rank mate in 2, starting with Re8+",
        ),
        ("6rk/6pp/8/4N3/8/8/8/6K1 w - -", "Nf7#", "mate in 1 with Nf7#"),
        ("6rk/6pp/8/4N3/8/8/8/5K1R w - -", "Ng6#", "mate in 1 with Ng6#, as the pawn on h7 is pinned"),
    ],
)
def test_a_mate_is_on_the_back_rank_only_if_own_men_shut_the_king_in(fen, moves, words):
    assert tactic_of(chess.Board(fen), line(fen, moves, MATE - len(moves.split()))).words == words


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (chess.STARTING_FEN, "e4 d5 exd5 Qxd5"),
        (fen_after("d4 d5 c4"), "dxc4 e3 e6 Bxc4 Nf6"),
        ("2r3k1/6pp/8/3N4/8/8/7P/4K3 w - -", "Ne7+ Kf7 Nf5 Ke6"),
        ("4k3/7r/8/8/8/8/8/R3K3 w - -", "Kd2 Kd8 Kc2 Kc8 Kb2 Kb8 Kb3 Kc8 Kb4 Ra7 Rxa7"),
    ],
    ids=["an even trade", "a pawn that is won back", "a fork that takes nothing", "a gain far down the line"],
)
def test_what_is_no_tactic(fen, moves):
    assert tactic_of(chess.Board(fen), line(fen, moves, 30)) is None


def test_a_trapped_rook_is_not_said_to_win_the_bishop_that_is_given_for_it():
    fen = fen_after("e4 c5 Bc4 d6 d3 b6")
    found = tactic_of(chess.Board(fen), line(fen, "Bd5 Bg4 Qxg4 Nd7 Qd1 Rc8 a3 a6", 400))
    assert found.words == "Bd5, trapping the rook on a8 and winning material"


def test_a_queen_that_a_promotion_replaces_is_not_the_price():
    fen = "2q3k1/6pp/8/8/8/7P/3p1PP1/R5K1 b"
    trade = tactic_of(chess.Board(fen), line(fen, "Qc1+ Rxc1 dxc1=Q+ Kh2 Qf4+ Kg1 h6", 900)).trade
    assert (trade.balance, [man.piece for man in trade.given], trade.price) == (4, [chess.QUEEN], "")


def test_a_pin_is_not_blamed_for_a_piece_that_has_too_few_guards_anyway():
    fen = "6k1/4q1pp/5n2/4N1B1/6b1/8/P4PPP/3Q2K1 w"
    found = tactic_of(chess.Board(fen), line(fen, "Nxg4 h6 Be3 Kh7 h3 Kg8", 600))
    assert found.words == "Nxg4, which takes the bishop on g4"
