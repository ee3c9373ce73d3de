"""Last checks of a reason. One that fails is not replaced, since the next best is no likelier to be right."""

import chess

from uci_engine.review.attacks import at_stake, worth
from uci_engine.review.claim import AFTERMATH
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.key_moves import is_key_move
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout

_AS_GOOD, _NEARLY_AS_GOOD, _MORE_THAN_A_PAWN = 25, 60, 300  # centipawns
_FIVE_MOVES = 10  # plies


def is_doubtful(lines: Contrast, found: Reason) -> bool:
    if found.lapse is Lapse.MISSED:
        return _is_idle_pawn(lines, found)
    doubts = _is_lost_anyway, _is_doomed_pawn, _overlooks_a_capture, _is_by_the_way, _comes_anyway
    return any(doubt(lines, found) for doubt in doubts)


def _is_idle_pawn(lines: Contrast, found: Reason) -> bool:
    """Whether a missed pawn is too little for the loss, or the move that wins it can be played next."""
    played, move = lines.played, lines.best.moves[0]
    if found.pawns != 1 or _pawn_at_issue(lines, found) is None:
        return False
    if lines.loss >= _MORE_THAN_A_PAWN and phase_of(lines.board) != "ending":
        return True
    is_still_legal = len(played.moves) > 1 and played.boards[2].is_legal(move)
    later = lines.probes.best_of(played, 2, [move]) if is_still_legal and lines.probes else None
    return later is not None and lines.played_value - later.value < _NEARLY_AS_GOOD


def _is_doomed_pawn(lines: Contrast, found: Reason) -> bool:
    """Whether the pawn hangs after the best move too, or both searches go on to lose it."""
    best, home = lines.best, _pawn_at_issue(lines, found)
    if home is None:
        return False
    square = best.follow(home, 0, 1)
    if square is not None and at_stake(best.boards[1], square):
        return True
    return bool(best.taken_at(home, 0) and lines.rival and lines.rival.best.taken_at(home, 0))


def _is_lost_anyway(lines: Contrast, found: Reason) -> bool:
    """Whether the piece was under attack already, and the best line loses it or its like as well."""
    board, home = lines.board, _first_prize(lines, found)
    if home is None or worth(board, home) == 1:
        return False
    alike = [one for one in board.pieces(board.piece_type_at(home) or 0, lines.side) if at_stake(board, one)]
    plies = (lines.best.taken_at(one, 0) or 0 for one in alike if lines.best.drops(one, AFTERMATH))
    return home in alike and any(2 * lines.best.net_prize(ply) > worth(board, home) for ply in plies)


def _overlooks_a_capture(lines: Contrast, found: Reason) -> bool:
    """Whether a positional fault is blamed, though the best move simply takes something."""
    return found.kind is Kind.POSITIONAL and lines.best.is_free(0) and not lines.played.prize(0)


def _is_by_the_way(lines: Contrast, found: Reason) -> bool:
    """Whether the reply wins a mere pawn, and one that leaves that pawn alone does nearly as well."""
    if (home := _pawn_at_issue(lines, found)) is None:
        return False
    other = None if is_key_move(lines, 1) or not lines.probes else lines.probes.other_defence(lines.played, 1)
    return other is not None and not Playout(lines.board, (lines.move, *other.pv)).drops(home, AFTERMATH)


def _comes_anyway(lines: Contrast, found: Reason) -> bool:
    """Whether the reply that is blamed would be as good an answer to the best move, and win the same."""
    played, best = lines.played, lines.best
    if len(played.moves) < 2 or not (found.names(played.san(1)) and lines.probes):
        return False
    other = best.boards[1].is_legal(played.moves[1]) and lines.probes.best_of(best, 1, [played.moves[1]])
    if not other:
        return False
    shortfall, home = -other.value - lines.best_value, _first_prize(lines, found)
    if not found.pawns:
        return shortfall < _NEARLY_AS_GOOD
    line = Playout(lines.board, (best.moves[0], *other.pv))
    return shortfall < _AS_GOOD and home is not None and line.drops(home, _FIVE_MOVES)


def _pawn_at_issue(lines: Contrast, found: Reason) -> chess.Square | None:
    home = _first_prize(lines, found)
    return home if home is not None and found.pawns <= worth(lines.board, home) == 1 else None


def _first_prize(lines: Contrast, found: Reason) -> chess.Square | None:
    """Where the first man stood that is won in the reason's line, as far as the reason goes."""
    start = int(found.lapse is not Lapse.MISSED)
    line = lines.line_from(start)
    plies = (ply for ply in range(start, min(found.plies, len(line.moves)), 2) if line.prize(ply))
    homes = ((line.victims_home(ply), ply) for ply in plies)
    return next((home for home, ply in homes if line.drops(home, ply + 1)), None)
