import random

import chess

from uci_engine.search.pv import expected_reply, until_game_end


def test_a_line_ends_where_the_game_would():
    rng, cut = random.Random(5), 0
    for _ in range(300):
        board = chess.Board(f"k7/p7/P7/8/8/7p/7P/7K w - - {rng.choice([0, 0, 0, 88])} 1")
        game = []  # after each move, whether it is drawn
        for _ in range(20):
            board.push(rng.choice(list(board.legal_moves)))
            game.append(board.halfmove_clock >= 100 or board.is_repetition(3))
        root = rng.randrange(12)
        pv = tuple(reversed([board.pop() for _ in range(20 - root)]))
        length = game[root:].index(True) + 1 if any(game[root:]) else len(pv)
        fen = board.fen()
        assert until_game_end(board, pv) == pv[:length]
        assert board.fen() == fen
        cut += length < len(pv)
    assert 30 < cut < 290


def test_there_is_no_reply_to_ponder_on_once_the_game_is_over():
    board = chess.Board("6k1/8/6K1/8/8/8/8/R7 w - - 0 1")
    assert expected_reply(board, [board.parse_san("Ra8#")]) is None
    assert expected_reply(board, [board.parse_san("Rf1")]) == chess.Move.from_uci("g8h8")
    board.halfmove_clock = 99
    assert expected_reply(board, [board.parse_san("Rf1")]) is None
