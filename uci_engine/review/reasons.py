"""Why a move is worse than the best one, in one sentence."""

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.review.aims import Force
from uci_engine.review.attacks import exchange_gain
from uci_engine.review.contrast import NEGLIGIBLE, SHOWN_PLIES, Contrast, Reason
from uci_engine.review.draws import bail_out, draw_reason, missed_repetition
from uci_engine.review.endings import (
    breakthrough,
    forced_trade,
    lost_opposition,
    missed_key_square,
    misses_opposition,
    nothing_to_mate_with,
)
from uci_engine.review.features import castled_king, shield
from uci_engine.review.material_reasons import allowed_reason, material_reason, with_drop
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import SEEN_MATE, STILL_WINNING, MoveComparison
from uci_engine.review.phases import phase_of
from uci_engine.review.plain_captures import greatest_capture, plain_capture_reason
from uci_engine.review.positional import positional_reason
from uci_engine.review.probes import Probes
from uci_engine.review.proportion import is_in_proportion
from uci_engine.review.tactics import mate_in
from uci_engine.review.trades import A_PIECE

_WON, _DRAWN = 300, 35  # centipawns, in an ending
_AT_ONCE = 2  # plies: the move and the reply
_WIN_TO_DRAW = "a win into a draw"


def reason(board: chess.Board, comparison: MoveComparison, probes: Probes | None = None) -> Reason:
    """The text is empty where nothing can be said truly. Threats and most checks need `probes`."""
    if comparison.is_best:
        is_forced = board.legal_moves.count() == 1
        return Reason("The only legal move." if is_forced else "The search finds no better move.")
    lines = Contrast(board, comparison, probes)
    if found := missed_repetition(lines):
        return _with_outcome(lines, with_drop(lines, found), change=None)
    if found := plain_mate(lines) or _as_good(lines):
        return found
    if found := draw_reason(lines):
        return with_drop(lines, found) if found.lapse is Lapse.MISSED else found
    change = _changed_result(lines)
    found = _cause(lines, change)
    if found and found.text and (change or is_in_proportion(lines, found)):
        return found
    if change:
        return Reason(f"Turns {change}.", Kind.ENDING, plies=SHOWN_PLIES)
    return mate_reason(lines) or Reason("")


def _cause(lines: Contrast, change: str | None) -> Reason | None:
    if change == _WIN_TO_DRAW and (found := missed_key_square(lines)):
        return found.extended(f"this turns {change}")
    found = _material(lines)
    if found and found.text:
        return _with_outcome(lines, found, change)
    if change:
        return _ending_spoiled(lines, change)
    return mate_reason(lines) or positional_reason(lines, Force.DECISIVE if found else Force.QUIET)


def _with_outcome(lines: Contrast, found: Reason, change: str | None) -> Reason:
    """What follows from the material, where that says more than the amount."""
    if (moves_to_mate(lines.played_value) or 0) < 0:
        return found.extended("it also allows mate" if found.lapse is Lapse.MISSED else "mate follows")
    if _bares_king(lines, found):
        return found.extended("this opens up the king")
    is_telling = found.kind is not Kind.DRAW and (change == _WIN_TO_DRAW or found.pawns <= 1)
    return found.extended(f"this turns {change}") if change and is_telling else found


def plain_mate(lines: Contrast) -> Reason | None:
    """A mate that the reader can follow, or all that differs between two moves that both win or lose."""
    best, played = (moves_to_mate(value) or 0 for value in (lines.best_value, lines.played_value))
    if lines.loss <= 0:
        return None
    if played > 0:
        return Reason(f"Still mates, in {played} moves rather than {best}.")
    if best < 0:
        return Reason(f"Allows mate in {-played} rather than {-best}.", Kind.MATE)
    if 0 < -played <= SEEN_MATE or (best and lines.played_value >= STILL_WINNING):
        return mate_reason(lines)
    if 0 < best <= SEEN_MATE:
        lost = draw_reason(lines) or material_reason(lines)
        if lost and lost.lapse is not Lapse.MISSED and (lost.kind is Kind.DRAW or lost.pawns >= A_PIECE):
            return lost.extended(f"it also misses mate in {best}")
        return mate_reason(lines)
    return None


def mate_reason(lines: Contrast) -> Reason | None:
    best, played = (moves_to_mate(value) or 0 for value in (lines.best_value, lines.played_value))
    if played < 0 and not 0 < best <= SEEN_MATE < -played:
        return allowed_reason(lines, mate_in(lines.played, 1, -played))
    if best > 0:
        mate = mate_in(lines.best, 0, best)
        return Reason(f"Misses {mate.words}.", mate.kind, Lapse.MISSED, mate.end)
    return None


def _as_good(lines: Contrast) -> Reason | None:
    return Reason(f"About as good as {lines.best.san(0)}.") if lines.loss < NEGLIGIBLE else None


def _material(lines: Contrast) -> Reason | None:
    """A pawn is too little to tell of beside a mate, or beside an attack that wins it on the way."""
    found = _plainest(lines)
    if not (found and found.lapse is Lapse.MISSED and found.pawns) and (draw := bail_out(lines)):
        return draw  # what it gives up on the way is its own choice
    slow = (Kind.COMBINATION, Kind.PASSED_PAWN) if lines.board.queens else (Kind.COMBINATION,)
    # What falls late in a mating line is given only to put the mate off.
    is_spite = found and found.lapse is Lapse.MISSED and found.plies > SHOWN_PLIES
    if found and (found.pawns < A_PIECE or found.kind in slow or is_spite) and mate_reason(lines):
        return None
    if not found or found.kind is Kind.HANGING_PIECE or found.pawns > 1:
        return found
    return _doom(lines) or found


def _plainest(lines: Contrast) -> Reason | None:
    """A piece that can simply be taken goes first, unless a tactic with a name wins much more."""
    found = plain_capture_reason(lines) or material_reason(lines)
    if found and found.text and found.kind is not Kind.PASSED_PAWN and not _is_detour(lines, found):
        return found
    return plain_capture_reason(lines, or_more=True) or found


def _is_detour(lines: Contrast, found: Reason) -> bool:
    """Whether it is a combination with no name, whose words pass over a piece that can simply be taken."""
    is_allowed = found.kind is Kind.COMBINATION and found.lapse is not Lapse.MISSED
    if not is_allowed or not (capture := greatest_capture(lines)):
        return False
    after = lines.played.boards[1]
    is_named = chess.piece_name(after.piece_type_at(capture.to_square) or 0) in found.text
    return capture != lines.played.moves[1] or (exchange_gain(after, capture) >= A_PIECE and not is_named)


def _doom(lines: Contrast) -> Reason | None:
    """What spoils an ending, which says more than what the line takes."""
    found = positional_reason(lines, Force.DECISIVE)
    return found if found and found.kind is Kind.ENDING else None


def _bares_king(lines: Contrast, found: Reason) -> bool:
    """Whether the pawn that the move loses is the king's cover, with the other queen still there."""
    played, side = lines.played, lines.side
    is_pawn_lost = found.pawns <= 1 and played.prize(1) == 1 and found.lapse is not Lapse.MISSED
    if not is_pawn_lost or found.kind in (Kind.KING_SAFETY, Kind.DRAW):
        return False
    before, after = played.boards[1], lines.rest(played, found.plies)
    if not lines.faces_a_queen or phase_of(after) == "ending":
        return False
    king = before.king(side) or 0
    if castled_king(before, side) is not None and len(shield(after, side, king)) < len(
        shield(before, side, king)
    ):
        return True
    captures = (ply for ply in range(1, found.plies, 2) if played.prize(ply) == 1 and played.is_free(ply))
    return any(chess.square_distance(king, played.moves[ply].to_square) == 1 for ply in captures)


def _ending_spoiled(lines: Contrast, change: str) -> Reason | None:
    unable = nothing_to_mate_with(lines) if change == _WIN_TO_DRAW else None
    if unable and unable.plies <= _AT_ONCE:
        return unable.extended(f"this turns {change}")
    if misses_opposition(lines):
        return Reason(f"Turns {change}, by not taking the opposition.", Kind.ENDING, Lapse.MISSED)
    cause = lost_opposition(lines) or unable or _doom(lines) or forced_trade(lines) or breakthrough(lines)
    return cause and cause.extended(f"this turns {change}")


def _changed_result(lines: Contrast) -> str | None:
    if phase_of(lines.board) != "ending":
        return None
    best, played = lines.best_value, lines.played_value
    if best >= _WON and abs(played) <= _DRAWN:
        return _WIN_TO_DRAW
    if played <= -_WON and (abs(best) <= _DRAWN or best >= _WON):
        return f"a {'win' if best >= _WON else 'draw'} into a loss"
    return None
