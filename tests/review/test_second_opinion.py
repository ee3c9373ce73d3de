"""Material is named only as far as the engine's lines and the materialist's agree."""

import chess

from tests.review.lines import why
from uci_engine.review.materialist import Materialist
from uci_engine.review.probes import Probes
from uci_engine.search.limits import Limits

LOOSE_PAWN = "r5k1/p4ppp/8/8/8/7P/1P3PP1/3R2K1 b"
WINS_B2, LEAVES_B2 = ("Rb8 Kf1 Rxb2 g3 g6", 150), ("h6 Rd2 g6", 20)
FORK = "6k1/pp3ppp/2n1b3/8/3PP3/7P/5PP1/2B2BK1 w"
WINS_BISHOP, NO_FORK = ("d5 Ne5 dxe6 fxe6 Be3 a6", 500), ("Be3 Bd7 Be2 a6", 150)


def test_a_pawn_is_won_if_play_for_material_wins_it_too():
    found = why(LOOSE_PAWN, WINS_B2, LEAVES_B2, greedy=[("Rb8 g3 Rxb2 Kg2", 100), ("h6 Rd2 g6", 0)])
    assert found.text == "Misses Rb8, attacking the pawn on b2 and winning it."


def test_a_pawn_that_the_materialist_keeps_is_not_won():
    found = why(LOOSE_PAWN, WINS_B2, LEAVES_B2, greedy=[("Rb8 Rd2 g6", 10), ("h6 Rd2 g6", 0)])
    assert found.text == ""


def test_a_pawn_that_either_move_could_win_is_not_missed():
    greedy = [("Rb8 g3 Rxb2 Kg2", 100), ("h6 Rd2 Rb8 Rd7 Rxb2", 100)]
    assert "winning" not in why(LOOSE_PAWN, WINS_B2, LEAVES_B2, greedy=greedy).text


def test_a_fork_keeps_its_name_where_the_defence_chooses_the_prize():
    same, other = ("d5 Nd4 dxe6 Nxe6 Be3", 200), ("d5 Bd7 dxc6 Bxc6 Bd3", 200)
    texts = [why(FORK, WINS_BISHOP, NO_FORK, greedy=[one, ("Be3 Bd7", 0)]).text for one in (same, other)]
    assert texts == [
        "Misses the fork d5 on bishop and knight, winning a bishop for a pawn.",
        "Misses the fork d5 on bishop and knight, winning material.",
    ]


def test_the_materialist_counts_men_as_players_do():
    a_rook_up = chess.Board("1n2k3/pppppppp/8/8/8/8/PPPPPPPP/RN2K3 w")
    assert round(Materialist().evaluate(a_rook_up) / 100) == 5


def test_a_greedy_line_starts_with_the_given_moves_and_counts_from_before_them(engine):
    board = chess.Board(FORK)
    probes = Probes(engine, board, 500, Limits(nodes=20_000))
    fork, drops_d4 = ([chess.Move.from_uci(move) for move in one.split()] for one in ("d4d5", "h3h4 c6d4"))
    lines = [probes.greedy_line(tuple(moves)) for moves in (fork, drops_d4)]
    assert [list(lines[0].pv[:1]), list(lines[1].pv[:2])] == [fork, drops_d4]
    assert [round(line.value / 100) for line in lines] == [2, -1]


def test_a_finished_game_has_no_greedy_line(engine):
    probes = Probes(engine, chess.Board("6k1/5ppp/8/8/8/8/8/R5K1 w"), 0, Limits(nodes=1000))
    assert probes.greedy_line((chess.Move.from_uci("a1a8"),)) is None
