"""Why a move is worse than the best one, in one sentence. Every word rests on the two lines."""

from dataclasses import replace

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.review.aims import Force
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.features import has_opposition
from uci_engine.review.material_reasons import allowed_reason, material_reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import MoveComparison, position_after
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.positional import positional_reason
from uci_engine.review.tactics import mate_in
from uci_engine.review.threat_search import Threat
from uci_engine.review.trades import A_PIECE
from uci_engine.review.words import ending

_NEGLIGIBLE = 15  # centipawns
_SEEN_MATE = 4  # moves; a longer mate yields to a piece that is lost on the way
_SEEN_DRAW = 8  # plies
_WON, _DRAWN = 300, 35  # centipawns, in an ending
_WIN_TO_DRAW = "a win into a draw"


def reason(board: chess.Board, comparison: MoveComparison, threat: Threat | None = None) -> Reason:
    """The text is empty where nothing can be said truly. `threat` is what the reply threatened beforehand."""
    if comparison.is_best:
        is_forced = board.legal_moves.count() == 1
        return Reason("The only legal move." if is_forced else "The search finds no better move.")
    lines = Contrast(board, comparison)
    if found := _plain_mate(lines, threat) or _as_good(lines) or _draw(lines):
        return found
    change = _changed_result(lines)
    if found := _material(lines, threat):
        if (moves_to_mate(lines.played_value) or 0) < 0:
            return _extended(found, "mate follows")
        is_telling = change == _WIN_TO_DRAW or found.pawns <= 1
        return _extended(found, f"this turns {change}") if change and is_telling else found
    if change:
        return _ending_spoiled(lines, change)
    return _mate(lines, threat) or positional_reason(lines) or Reason("")


def _extended(found: Reason, clause: str) -> Reason:
    return replace(found, text=f"{found.text[:-1]}; {clause}.")


def _plain_mate(lines: Contrast, threat: Threat | None) -> Reason | None:
    """A mate that the reader can follow, or all that differs between two moves that both win or lose."""
    best, played = (moves_to_mate(value) or 0 for value in (lines.best_value, lines.played_value))
    if lines.loss <= 0:
        return None
    if played > 0:
        return Reason(f"Still mates, in {played} moves rather than {best}.")
    if best < 0:
        return Reason(f"Allows mate in {-played} rather than {-best}.", Kind.MATE)
    if 0 < -played <= _SEEN_MATE or (best and lines.played_value >= _WON):
        return _mate(lines, threat)
    if 0 < best <= _SEEN_MATE:
        lost = _draw(lines) or material_reason(lines, threat)
        if lost and lost.lapse is not Lapse.MISSED and (lost.kind is Kind.DRAW or lost.pawns >= A_PIECE):
            return _extended(lost, f"it also misses mate in {best}")
        return _mate(lines, threat)
    return None


def _mate(lines: Contrast, threat: Threat | None) -> Reason | None:
    best, played = (moves_to_mate(value) or 0 for value in (lines.best_value, lines.played_value))
    if played < 0 and not 0 < best <= _SEEN_MATE < -played:
        return allowed_reason(lines, mate_in(lines.played, 1, -played), threat)
    if best > 0:
        mate = mate_in(lines.best, 0, best)
        return Reason(f"Misses {mate.words}.", mate.kind, Lapse.MISSED, mate.end)
    return None


def _as_good(lines: Contrast) -> Reason | None:
    return Reason(f"About as good as {lines.best.san(0)}.") if lines.loss < _NEGLIGIBLE else None


def _draw(lines: Contrast) -> Reason | None:
    if draw := _forced_draw(lines, lines.played, lines.played_value, 1):
        return Reason(f"Allows {draw}.", Kind.DRAW, plies=_SEEN_DRAW)
    if draw := _forced_draw(lines, lines.best, lines.best_value, 0):
        return Reason(
            f"Misses {lines.best.san(0)}, which leads to {draw}.", Kind.DRAW, Lapse.MISSED, _SEEN_DRAW
        )
    return None


def _forced_draw(lines: Contrast, line: Playout, value: int, start: int) -> str | None:
    """A draw that the side to move at `start` gets within a few moves, and not by giving all away."""
    if abs(value) >= _NEGLIGIBLE:
        return None
    for first in (start, start + 2):  # the checks may need one move to prepare
        checks, settled = line.boards[first + 1 :: 2], line.boards[first + 3 :]
        is_bloodless = len({board.occupied.bit_count() for board in settled}) == 1
        if len(checks) >= 3 and is_bloodless and all(board.is_check() for board in checks):
            return "perpetual check"
    end = position_after(lines.board, line.moves[:_SEEN_DRAW])
    return None if end.is_insufficient_material() or end.is_checkmate() else ending(end)


def _material(lines: Contrast, threat: Threat | None) -> Reason | None:
    """A pawn is too little to tell of beside a mate, or beside an attack that wins it on the way."""
    found = material_reason(lines, threat)
    if found and found.pawns < A_PIECE and _mate(lines, threat):
        return None
    if found and found.kind is Kind.COMBINATION and found.pawns == 1:
        graver = positional_reason(lines, Force.DECISIVE)
        return graver if graver and graver.lapse is found.lapse else found
    return found


def _ending_spoiled(lines: Contrast, change: str) -> Reason:
    if (cause := positional_reason(lines, Force.DECISIVE)) and cause.kind in (Kind.ENDING, Kind.PASSED_PAWN):
        return _extended(cause, f"this turns {change}")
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
