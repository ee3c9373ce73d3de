"""Why a move is worse than the best one, in one sentence. A claim that fails gives way to the next."""

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.review.aims import Force
from uci_engine.review.attrition import attrition_reason, line_account
from uci_engine.review.contrast import NEGLIGIBLE, SHOWN_PLIES, Contrast, Reason
from uci_engine.review.draws import bail_out, draw_reason, repetition
from uci_engine.review.features import has_opposition
from uci_engine.review.material_reasons import allowed_reason, material_reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.phases import phase_of
from uci_engine.review.positional import positional_reason
from uci_engine.review.probes import Probes
from uci_engine.review.tactics import mate_in
from uci_engine.review.trades import A_PIECE
from uci_engine.review.words import side_name

_SEEN_MATE = 4  # moves; a longer mate yields to a piece that is lost on the way
_WON, _DRAWN = 300, 35  # centipawns, in an ending
_CLEAR = 150  # centipawns
_WIN_TO_DRAW = "a win into a draw"


def reason(board: chess.Board, comparison: MoveComparison, probes: Probes | None = None) -> Reason:
    """The text is empty where nothing can be said truly. Threats and slow gains need `probes`."""
    if comparison.is_best:
        is_forced = board.legal_moves.count() == 1
        return Reason("The only legal move." if is_forced else "The search finds no better move.")
    lines = Contrast(board, comparison, probes)
    if found := _plain_mate(lines) or _as_good(lines) or draw_reason(lines):
        return found
    change = _changed_result(lines)
    if found := _material(lines):
        if (moves_to_mate(lines.played_value) or 0) < 0:
            return found.extended("mate follows")
        if _bares_king(lines, found):
            return found.extended("this opens up the king")
        is_telling = change == _WIN_TO_DRAW or found.pawns <= 1
        return found.extended(f"this turns {change}") if change and is_telling else found
    if change:
        return _ending_spoiled(lines, change)
    return (
        _mate(lines)
        or positional_reason(lines, Force.PRESSING)
        or line_account(lines)
        or positional_reason(lines)
        or repetition(lines)
        or _strong_reply(lines)
        or Reason("")
    )


def _plain_mate(lines: Contrast) -> Reason | None:
    """A mate that the reader can follow, or all that differs between two moves that both win or lose."""
    best, played = (moves_to_mate(value) or 0 for value in (lines.best_value, lines.played_value))
    if lines.loss <= 0:
        return None
    if played > 0:
        return Reason(f"Still mates, in {played} moves rather than {best}.")
    if best < 0:
        return Reason(f"Allows mate in {-played} rather than {-best}.", Kind.MATE)
    if 0 < -played <= _SEEN_MATE or (best and lines.played_value >= _WON):
        return _mate(lines)
    if 0 < best <= _SEEN_MATE:
        lost = draw_reason(lines) or material_reason(lines)
        if lost and lost.lapse is not Lapse.MISSED and (lost.kind is Kind.DRAW or lost.pawns >= A_PIECE):
            return lost.extended(f"it also misses mate in {best}")
        return _mate(lines)
    return None


def _mate(lines: Contrast) -> Reason | None:
    best, played = (moves_to_mate(value) or 0 for value in (lines.best_value, lines.played_value))
    if played < 0 and not 0 < best <= _SEEN_MATE < -played:
        return allowed_reason(lines, mate_in(lines.played, 1, -played))
    if best > 0:
        mate = mate_in(lines.best, 0, best)
        return Reason(f"Misses {mate.words}.", mate.kind, Lapse.MISSED, mate.end)
    return None


def _as_good(lines: Contrast) -> Reason | None:
    return Reason(f"About as good as {lines.best.san(0)}.") if lines.loss < NEGLIGIBLE else None


def _material(lines: Contrast) -> Reason | None:
    """A pawn is too little to tell of beside a mate, or beside an attack that wins it on the way."""
    found = material_reason(lines) or attrition_reason(lines)
    if not (found and found.lapse is Lapse.MISSED and found.pawns) and (draw := bail_out(lines)):
        return draw  # what it gives up on the way is its own choice
    if found and (found.pawns < A_PIECE or found.kind is Kind.WEAK_POINT) and _mate(lines):
        return None
    if not found or found.kind is Kind.HANGING_PIECE or found.pawns > 1:
        return found
    # The idea says more than the pawn that it wins.
    is_slow = found.kind is Kind.WEAK_POINT
    idea = positional_reason(lines, Force.PRESSING if is_slow else Force.DECISIVE)
    is_same_line = idea and (idea.lapse is Lapse.MISSED) == (found.lapse is Lapse.MISSED)
    is_behind_it = is_same_line and (is_slow or found.kind is Kind.COMBINATION)
    return idea if idea and (is_behind_it or idea.kind is Kind.ENDING) else found


def _strong_reply(lines: Contrast) -> Reason | None:
    """Where no cause holds up, the reply that turns the game is still worth a look."""
    played = lines.played
    is_new = len(played.moves) > 1 and played.moves[1] not in lines.best.moves[1::2]
    if not is_new or played.boards[1].is_check() or lines.is_trade:
        return None
    if lines.played_value > -_CLEAR or lines.best_value < lines.played_value / 2:
        return None
    state = "is winning" if lines.played_value <= -_WON else "has the upper hand"
    text = f"Allows {played.san(1)}, after which {side_name(not lines.side)} {state}."
    return Reason(text, plies=SHOWN_PLIES)


def _bares_king(lines: Contrast, found: Reason) -> bool:
    """Whether the pawn that the move loses stands beside the king, with the other queen still there."""
    if found.pawns > 1 or found.lapse is Lapse.MISSED or found.kind in (Kind.KING_SAFETY, Kind.DRAW):
        return False
    played = lines.played
    for ply in range(1, min(found.plies, len(played.moves)), 2):
        board, square = played.boards[ply], played.moves[ply].to_square
        is_beside = chess.square_distance(board.king(lines.side) or 0, square) == 1
        is_in_danger = board.pieces(chess.QUEEN, board.turn) and phase_of(board) != "ending"
        if is_beside and is_in_danger and played.prize(ply) == 1 and played.is_free(ply):
            return True
    return False


def _ending_spoiled(lines: Contrast, change: str) -> Reason:
    if (cause := positional_reason(lines, Force.PRESSING)) and cause.kind is not Kind.POSITIONAL:
        return cause.extended(f"this turns {change}")
    is_king_move = lines.best.moves[0].from_square == lines.board.king(lines.side)
    if is_king_move and has_opposition(lines.best.boards[1]):
        return Reason(f"Turns {change}, by not taking the opposition.", Kind.ENDING, Lapse.MISSED)
    return Reason(f"Turns {change}.", Kind.ENDING, plies=SHOWN_PLIES)


def _changed_result(lines: Contrast) -> str | None:
    if phase_of(lines.board) != "ending":
        return None
    best, played = lines.best_value, lines.played_value
    if best >= _WON and abs(played) <= _DRAWN:
        return _WIN_TO_DRAW
    if played <= -_WON and (abs(best) <= _DRAWN or best >= _WON):
        return f"a {'win' if best >= _WON else 'draw'} into a loss"
    return None
