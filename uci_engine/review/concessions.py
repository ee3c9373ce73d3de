"""What a move gives up for good, and the best move keeps."""

from collections.abc import Callable, Iterator

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review import features
from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import at_stake, targets, worth
from uci_engine.review.contrast import Contrast
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.trades import material_lead
from uci_engine.review.words import piece_words, side_name

_TWO_MOVES, _THREE_MOVES = 4, 6  # plies
_BETTER = 50  # centipawns
_LOST = -250  # centipawns, in a pawn ending


def concessions(lines: Contrast) -> Iterator[Aim]:
    """Their words are whole sentences, but for the capital and the full stop.

    `kept` and `left` are the positions after the best move and the played one, with the reply to each.
    """
    kept, left = lines.rest(lines.best, 2), lines.rest(lines.played, 2)
    yield from _pawn_ending(lines)
    yield from _fork_allowed(lines)
    if lines.is_trade:
        yield from _bad_trade(lines, kept, left)
    if left.pieces(chess.QUEEN, not lines.side):
        yield from _shield_broken(lines, kept, left)
        yield from _castling_lost(lines, kept, left)
    is_by_product = material_lead(left, lines.side) < material_lead(lines.board, lines.side)  # of a lost man
    if len(lines.played.moves) > 1 and not is_by_product:
        yield from _pawns_spoiled(lines, kept, left)
    if lines.played.victim(0) is None and not lines.board.is_castling(lines.move):
        yield from _king_strays(lines) if lines.piece == chess.KING else _piece_misplaced(lines)


def _pawn_ending(lines: Contrast) -> Iterator[Aim]:
    kept, left = (lines.rest(line, _TWO_MOVES) for line in (lines.best, lines.played))
    if kept.occupied != kept.pawns | kept.kings and left.occupied == left.pawns | left.kings:
        verb = "trades" if lines.is_trade else "allows a trade"
        result = "lost" if lines.played_value <= _LOST else "drawn" if lines.played_value == 0 else "worse"
        yield Aim(f"{verb} into a {result} pawn ending", Force.DECISIVE, Kind.ENDING)


def _fork_allowed(lines: Contrast) -> Iterator[Aim]:
    """A fork of two dearer pieces that costs one of them, though the line is in no hurry to collect."""
    played, forked = lines.played, _forked(lines.played)
    if forked and not _forked(lines.best) and any(played.taken_at(one, 2) for one in forked):
        first, second = (played.name(one, 2, 1) for one in forked)
        yield Aim(f"allows {played.san(1)}, which forks {first} and {second}", Force.DECISIVE, Kind.FORK)


def _forked(line: Playout) -> list[chess.Square]:
    """The two pieces that the reply forks from a safe square, or none."""
    if len(line.moves) < 3:
        return []
    board, square = line.boards[2], line.moves[1].to_square
    dearer = [one for one in targets(board, square) if worth(board, one) > worth(board, square)]
    is_safe = not at_stake(board, square) and line.taken_at(square, 2) != 2
    return dearer[:2] if len(dearer) > 1 and is_safe else []


def _bad_trade(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    board, side, taken = lines.board, lines.side, lines.board.piece_type_at(lines.move.to_square)
    trade = next(trade for trade in lines.played_trades if trade.is_at_rest)
    won, given = ([PIECE_POINTS[man.piece] for man in men] for men in (trade.won, trade.given))
    if won in ([5], [5, 1]) and given == [3, 3]:
        yield Aim("gives two minor pieces for a rook", Force.DECISIVE, Kind.EXCHANGE)
    is_behind = max(material_lead(position, side) for position in (kept, left)) <= -2
    if board.queens.bit_count() == 2 and kept.queens and not left.queens:
        if is_behind:
            yield Aim("trades queens while behind in material", Force.PRESSING)
        elif lines.best_value > _BETTER:
            yield Aim("trades queens, which takes the pressure off")
    elif is_behind and taken != chess.PAWN and not trade.balance and lines.best.victim(0) is None:
        yield Aim("trades pieces while behind in material", Force.PRESSING)
    if (lines.piece, taken) == (chess.BISHOP, chess.KNIGHT) and features.has_bishop_pair(kept, side):
        yield Aim("gives up the bishop pair")


def _shield_broken(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    side, start, played = lines.side, lines.move.from_square, lines.played
    if (king := features.castled_king(lines.board, side)) is None:
        return
    before, with_best, after = (
        features.shield(position, side, king) for position in (lines.board, kept, left)
    )
    if len(after) >= min(len(before), len(with_best)):
        return
    is_attacked = any(position.is_check() for position in played.boards[2:9:2])
    force = Force.DECISIVE if is_attacked else Force.QUIET
    if start in before:
        yield Aim("weakens the king by moving a pawn that shields it", force, Kind.KING_SAFETY)
    elif len(played.moves) > 1 and played.victim(1) is not None:
        yield Aim(
            f"allows {played.san(1)}, which opens up the king", max(force, Force.PRESSING), Kind.KING_SAFETY
        )


def _castling_lost(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    side, played = lines.side, lines.played
    may_castle = kept.has_castling_rights(side) or lines.board.is_castling(lines.best.moves[0])
    if not may_castle or left.has_castling_rights(side) or features.castled_king(left, side) is not None:
        return
    if not played.boards[1].has_castling_rights(side):
        yield Aim("gives up castling, with the king still in the centre", Force.DECISIVE, Kind.KING_SAFETY)
    elif played.boards[2].is_check():
        yield Aim(
            f"allows {played.san(1)}, after which the king cannot castle", Force.DECISIVE, Kind.KING_SAFETY
        )


def _pawns_spoiled(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    side, played, later = lines.side, lines.played, lines.rest(lines.played, _THREE_MOVES)
    is_own_doing = played.victim(0) is not None or played.victim(1) in (None, lines.move.to_square)
    cause = "" if is_own_doing else f"allows {played.san(1)}, which "

    def new_files(
        find: Callable[[chess.Board, chess.Color], list[chess.Square]], color: chess.Color
    ) -> list[str]:
        """The files of such pawns that the move brings about, and that stay."""
        now, best, soon, then = (
            {chess.square_name(pawn)[0] for pawn in find(position, color)}
            for position in (lines.board, kept, left, later)
        )
        return sorted(soon & then - now - best) if len(soon) > max(len(now), len(best)) else []

    for file in new_files(features.passed_pawns, not side):
        yield Aim(
            f"{cause}gives {side_name(not side)} a passed {file}-pawn", Force.PRESSING, Kind.PASSED_PAWN
        )
    for file in new_files(features.doubled_pawns, side):
        yield Aim(f"{cause}leaves {side_name(side)} with doubled {file}-pawns")
    for file in new_files(features.isolated_pawns, side):
        yield Aim(f"{cause}leaves {side_name(side)} with an isolated {file}-pawn")


def _king_strays(lines: Contrast) -> Iterator[Aim]:
    """Only where the best move is the king's too, or brings it nearer next: else its place is no issue."""
    best, start = lines.best, lines.move.from_square
    now, played, kept, soon = (
        features.centre_distance(board.king(lines.side) or 0)
        for board in (lines.board, lines.played.boards[1], best.boards[1], best.boards[:4][-1])
    )
    is_at_issue = best.moves[0].from_square == start or soon < now
    is_further = played > max(now, kept)
    if phase_of(lines.board) == "ending" and not lines.board.queens and is_at_issue and is_further:
        yield Aim("takes the king away from the centre", Force.PRESSING, Kind.ENDING)


def _piece_misplaced(lines: Contrast) -> Iterator[Aim]:
    board, after, side = lines.board, lines.played.boards[1], lines.side
    start, square, best = lines.move.from_square, lines.move.to_square, lines.best.moves[0]
    name = piece_words(board, start, placed=False)
    if best.from_square == start and chess.Move(square, best.to_square) in lines.played.moves[2:3]:
        yield Aim(
            f"loses a move, since {name} has to go to {chess.square_name(best.to_square)} anyway",
            Force.PRESSING,
        )
    if _is_chased(lines):
        yield Aim(f"loses time, since {lines.played.san(1)} drives {name} away", Force.PRESSING)
    if lines.piece == chess.KNIGHT and chess.square_file(square) in (0, 7) and best.to_square != square:
        yield Aim("puts the knight on the edge of the board, where it does little")
    for bishop in features.undeveloped(after, side) & after.bishops:
        if features.reach(after, bishop) <= 1 < features.reach(board, bishop) - 1:
            yield Aim(f"shuts in {piece_words(after, bishop)}")
    kept = features.reach(lines.best.boards[1], lines.best.follow(start, 0, 1) or 0)
    is_retreat = features.rank_for(side, square) < features.rank_for(side, start)
    if is_retreat and 3 * features.reach(after, square) <= 2 * min(features.reach(board, start), kept):
        yield Aim(f"retreats {name} to a passive square")


def _is_chased(lines: Contrast) -> bool:
    """Whether a lesser man attacks the piece at once, and it has to move again."""
    played, square = lines.played, lines.move.to_square
    if len(played.moves) < 3 or played.moves[2].from_square != square or lines.board.is_check():
        return False
    board, chaser = played.boards[2], played.moves[1].to_square
    is_quiet = played.victim(1) is None and played.victim(2) is None
    return is_quiet and square in board.attacks(chaser) and worth(board, chaser) < worth(board, square)
