"""What a move gives up for good, and the best move keeps."""

from collections.abc import Iterator

import chess

from uci_engine.review import features
from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import pins, worth
from uci_engine.review.bad_trades import simplifications, trade_faults
from uci_engine.review.contrast import SHOWN_PLIES, Contrast
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.needless_trades import needless_trades
from uci_engine.review.pawn_faults import pawns_spoiled, shield_broken
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.trades import A_PIECE, material_lead
from uci_engine.review.words import piece_words

_THREE_MOVES, _FOUR_MOVES, _FIVE_MOVES = 6, 8, 10  # plies
_LOST = -250  # centipawns, in a pawn ending


def concessions(lines: Contrast) -> Iterator[Aim]:
    """Their words are whole sentences, but for the capital and the full stop.

    `kept` and `left` are the positions after the best move and the played one, with the reply to each.
    """
    kept, left = lines.rest(lines.best, 2), lines.rest(lines.played, 2)
    yield from _pawn_ending(lines)
    yield from _self_pin(lines)
    if lines.is_trade:
        yield from trade_faults(lines, kept, left)
        yield from needless_trades(lines)
    elif _is_even_swap(lines.played):
        yield from simplifications(lines, kept, left)
    if lines.faces_a_queen:
        yield from shield_broken(lines, kept, left)
        yield from _castling_lost(lines)
    now, with_best, after = (material_lead(position, lines.side) for position in (lines.board, kept, left))
    is_by_product = after < now or after != with_best  # of a man won or lost
    if len(lines.played.moves) > 1 and not is_by_product:
        yield from pawns_spoiled(lines, kept, left)
    if lines.played.victim(0) is None and not lines.board.is_castling(lines.move):
        yield from _king_strays(lines) if lines.piece == chess.KING else _knight_on_the_edge(lines)


def _is_even_swap(played: Playout) -> bool:
    """Whether like pieces go on two squares, or the move offers its own."""
    is_offer = played.is_answered(0) and played.prize(1) == played.prize(2)
    return played.prize(1) > 1 and (is_offer or played.prize(0) == played.prize(1))


def _pawn_ending(lines: Contrast) -> Iterator[Aim]:
    kept, left = lines.rest(lines.best, _THREE_MOVES), lines.rest(lines.played, SHOWN_PLIES)
    # A lost ending says more than a dropped pawn, and one that is only worse says less.
    least_gift = A_PIECE if lines.played_value <= _LOST else 1
    is_gift = material_lead(lines.board, lines.side) - material_lead(left, lines.side) >= least_gift
    is_at_once = lines.played.prize(0) or lines.played.prize(1)
    is_reached = left.pawns and features.is_pawn_ending(left) and not features.is_pawn_ending(kept)
    is_race = any(move.promotion for move in lines.played.moves[:_FOUR_MOVES])
    if is_at_once and is_reached and not (is_gift or is_race) and lines.played_value <= 0:
        verb = "trades" if lines.is_trade else f"allows {lines.played.san(1)} and a trade"
        result = "lost" if lines.played_value <= _LOST else "drawn" if lines.played_value == 0 else "worse"
        yield Aim(f"{verb} into a {result} pawn ending", Force.DECISIVE, Kind.ENDING)


def _self_pin(lines: Contrast) -> Iterator[Aim]:
    """The piece steps in front of its king or queen, and the reply attacks it there."""
    played, square = lines.played, lines.move.to_square
    if len(played.moves) < 2 or lines.board.is_check() or lines.piece == chess.PAWN:
        return
    after = played.boards[1]
    if square in played.boards[2].attacks(played.moves[1].to_square):
        for _, front, back in pins(after, after.turn):
            if front == square and worth(after, back) >= 9:
                pinned, shielded = (piece_words(after, one, placed=False) for one in (front, back))
                words = f"leaves {pinned} pinned to {shielded}, and {played.san(1)} attacks it"
                yield Aim(words, Force.DECISIVE, Kind.PIN)


def _castling_lost(lines: Contrast) -> Iterator[Aim]:
    side, after = lines.side, lines.played.boards[1]
    kept = lines.rest(lines.best, _FIVE_MOVES - 1)
    may_castle = kept.has_castling_rights(side) or features.castled_king(kept, side) is not None
    is_kept = lines.best.boards[1].has_castling_rights(side) or lines.board.is_castling(lines.best.moves[0])
    is_given_up = not after.has_castling_rights(side) and features.castled_king(after, side) is None
    if may_castle and is_kept and is_given_up and lines.best.prize(0) <= 1:
        yield Aim("gives up castling, with the king still in the centre", kind=Kind.KING_SAFETY)


def _king_strays(lines: Contrast) -> Iterator[Aim]:
    """From a passed pawn that then runs."""
    board, side = lines.board, lines.side
    if phase_of(board) != "ending" or board.queens or lines.best.victim(0) is not None:
        return
    for pawn in features.passed_pawns(board, not side)[:1]:
        runs = lines.played.follow(pawn, 0, min(SHOWN_PLIES, len(lines.played.moves))) not in (pawn, None)
        if runs and features.rank_for(not side, pawn) >= 4 and _is_further_from(lines, pawn):
            words = f"takes the king away from {piece_words(board, pawn, 'passed')}"
            yield Aim(words, Force.DECISIVE, Kind.ENDING)


def _is_further_from(lines: Contrast, pawn: chess.Square) -> bool:
    """Only where the best move is the king's too, or brings it nearer next: else its place is no issue."""
    boards = lines.board, lines.played.boards[1], lines.best.boards[1], lines.best.boards[:4][-1]
    now, played, kept, soon = (chess.square_distance(pawn, board.king(lines.side) or 0) for board in boards)
    is_kings_move = lines.best.moves[0].from_square == lines.move.from_square
    return played > max(now, kept) and (is_kings_move or soon < now)


def _knight_on_the_edge(lines: Contrast) -> Iterator[Aim]:
    after, square, best = lines.played.boards[1], lines.move.to_square, lines.best.moves[0]
    is_on_the_edge = lines.piece == chess.KNIGHT and chess.square_file(square) in (0, 7)
    is_idle = all(worth(after, one) == 1 for one in after.attacks(square) & after.occupied_co[not lines.side])
    is_same_knight = best.from_square == lines.move.from_square
    if is_on_the_edge and is_idle and is_same_knight and chess.square_file(best.to_square) not in (0, 7):
        yield Aim("puts the knight on the edge of the board, where it does little")
