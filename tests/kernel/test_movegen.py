import random

import chess
import pytest

from tests import boards, needs
from tests.kernel.rig import checked, new_searcher, new_thread
from uci_engine.kernel import entry_points
from uci_engine.kernel.move_encoding import NO_MOVE
from uci_engine.kernel.see import SEE_VALUE
from uci_engine.kernel.state import frame_at
from uci_engine.native.driver.search_thread import decode


def published_counts():
    for line in needs.shared("data/perft/standard.epd").read_text().replace("\0", "").splitlines():
        fen, *counts = line.split(";")
        for depth, count in (field.split() for field in counts if field.strip()):
            yield chess.Board(fen), int(depth[1:]), int(count)
    for name in ("tricky", "chess960"):
        for line in needs.shared(f"data/perft/{name}.perft").read_text().splitlines():
            word, _, rest = line.partition(" ")
            if word == "epd":
                board = chess.Board(rest, chess960=True)
            elif word == "perft":
                yield board, *map(int, rest.split())


@pytest.mark.parametrize(("flavour", "most"), [("play", 1_000_000), ("checked", 2_000)])
def test_perft_agrees_with_the_published_counts(flavour, most):
    searcher = new_searcher(flavour)
    cases = [case for case in published_counts() if case[2] <= most]
    assert len(cases) > 1000
    for board, depth, count in cases:
        assert sum(searcher.perft(board, depth).values()) == count, board.fen()


@pytest.mark.parametrize("flavour", ["play", "checked"])
def test_legal_moves_agree_with_python_chess(flavour):
    searcher = new_searcher(flavour)
    for board in boards.varied(800):
        assert set(searcher.perft(board, 1)) == set(board.legal_moves), board.fen()


def picked(thread, tt_entry, killer):
    thread.root.tt_entry.move, thread.root.killer = tt_entry, killer
    checked(entry_points.start_picking)(thread.root, False)
    next_move = checked(entry_points.next_move)
    return list(iter(lambda: next_move(thread.worker, 0), NO_MOVE))


def test_the_picker_gives_each_legal_move_once_whatever_the_hints():
    thread, rng, remembered = new_thread(), random.Random(1), [NO_MOVE]
    for board in boards.varied(600):
        thread.set_position(board)
        here = picked(thread, NO_MOVE, NO_MOVE) or [NO_MOVE]
        restyled = [move & 4095 | rng.randrange(8) << 12 for move in here]
        for source in (here, remembered, restyled, range(1 << 15)):
            moves = picked(thread, rng.choice(source), rng.choice(source))
            found = sorted(decode(move, board.chess960).uci() for move in moves)
            assert found == sorted(move.uci() for move in board.legal_moves), board.fen()
        remembered = here


def essentials(position):
    names = ("key", "pawn_key", "placement", "castling", "checkers", "en_passant", "halfmove_clock", "turn")
    lists = (position.kinds, position.sides, position.mailbox, position.piece_keys)
    return [getattr(position, name) for name in names], [list(values) for values in lists]


def test_a_move_gives_the_state_of_a_fresh_set_up_and_taking_it_back_restores_the_old():
    thread, fresh, do_move = new_thread(), new_thread(), checked(entry_points.do_move)
    for board in boards.played(150):
        thread.set_position(board)
        before = bytes(thread.root.position)
        for move in picked(thread, NO_MOVE, NO_MOVE):
            do_move(thread.worker, 0, move)
            board.push(decode(move, board.chess960))
            fresh.set_position(board.copy(stack=False))
            assert essentials(frame_at(thread.worker, 1).position) == essentials(fresh.root.position)
            board.pop()
            assert bytes(thread.root.position) == before


PAWN, KNIGHT, _, ROOK, QUEEN = SEE_VALUE[1:6]


@pytest.mark.parametrize(
    ("fen", "move", "gain"),
    [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", PAWN - ROOK),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),  # the second rook looks through the first
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),  # the king may not recapture
        ("8/8/4k3/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", PAWN - ROOK),
        ("4k3/8/2p5/3n4/4P3/8/8/4K3 w - - 0 1", "e4d5", KNIGHT - PAWN),
        ("4k3/8/2p5/8/8/2N5/8/4K3 w - - 0 1", "c3d5", -KNIGHT),
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8q", QUEEN - PAWN),
        ("1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8q", -100),
        ("rr2k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7b8q", ROOK - PAWN),
        ("r2n3k/2P5/8/8/8/8/8/3RK3 w - - 0 1", "d1d8", KNIGHT),
        ("r2R3k/2P5/8/8/8/8/8/4K3 b - - 0 1", "a8d8", PAWN - QUEEN),  # the pawn takes back, and promotes
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", 100),
        ("4k3/8/8/3pP3/8/8/3r4/7K w - d6 0 1", "e5d6", 0),  # the captured pawn no longer blocks the rook
    ],
)
def test_an_exchange_is_worth_exactly_its_gain(fen, move, gain):
    thread, gains = new_thread(), checked(entry_points.see_at_least)
    thread.set_position(chess.Board(fen))
    thread.set_root_moves([chess.Move.from_uci(move)])
    code = thread.worker.root_moves[0]
    assert gains(thread.root.position, code, gain)
    assert not gains(thread.root.position, code, gain + 1)


@pytest.mark.parametrize("picked_first", [0, 3])
def test_skipping_the_quiet_moves_spares_the_checks(picked_first):
    thread, next_move = new_thread(), checked(entry_points.next_move)
    for board in boards.varied(300):
        thread.set_position(board)
        thread.root.tt_entry.move = thread.root.killer = NO_MOVE
        checked(entry_points.start_picking)(thread.root, False)
        first = [next_move(thread.worker, 0) for _ in range(picked_first)]
        thread.root.skip_quiets = True
        later = list(iter(lambda: next_move(thread.worker, 0), NO_MOVE))
        first, later = ([decode(move, board.chess960) for move in moves if move] for moves in (first, later))
        assert len(set(first + later)) == len(first + later)
        for move in set(board.legal_moves) - set(first):
            is_noisy = board.is_capture(move) or move.promotion is not None
            board.push(move)
            checks_directly = move.to_square in board.checkers()
            board.pop()
            if is_noisy or board.is_check() or not checks_directly or board.is_castling(move):
                assert (move in later) == is_noisy, (board.fen(), move)
            elif board.piece_type_at(move.from_square) != chess.PAWN:
                assert move in later, (board.fen(), move)
