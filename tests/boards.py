"""Seeded supplies of positions for property tests."""

import random

import chess


def played(count, seed=0):
    """Positions from random games, a third of them Chess960, with their move stacks."""
    rng = random.Random(seed)
    while count:
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if rng.random() < 1 / 3 else chess.Board()
        while count and board.ply() < 240 and (moves := list(board.legal_moves)):
            special = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
            board.push(rng.choice(special if special and rng.random() < 0.5 else moves))
            if rng.random() < 0.2 or (board.ep_square and board.has_pseudo_legal_en_passant()):
                count -= 1
                yield board.copy()


def scattered(count, most_men, kinds="PNBRQpnbrq", seed=0):
    """Men dropped at random, with any amount of material."""
    rng = random.Random(seed)
    while count:
        board = chess.Board(None)
        symbols = ["K", "k", *rng.choices(kinds, k=rng.randint(1, most_men - 2))]
        for square, symbol in zip(rng.sample(chess.SQUARES, len(symbols)), symbols, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = rng.random() < 0.5
        if not board.pawns & chess.BB_BACKRANKS and not board.was_into_check():
            count -= 1
            yield board


def varied(count):
    return [*played(count), *scattered(count // 2, 6), *scattered(count // 4, 30)]


def after(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_uci(move)
    return board
