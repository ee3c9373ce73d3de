"""Why a move is worse than the best one, in one sentence. Every word rests on the two lines."""

from dataclasses import replace

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.review.aims import Force
from uci_engine.review.attacks import Lineup, at_stake, exchange_gain, pins, worth
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.features import has_opposition
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import MoveComparison, position_after
from uci_engine.review.phases import phase_of
from uci_engine.review.positional import positional_reason
from uci_engine.review.tactics import Tactic, mate_in, material_tactic
from uci_engine.review.threats import Threat
from uci_engine.review.trades import balance_by
from uci_engine.review.words import ending, piece_words

_NEGLIGIBLE = 15  # centipawns
_LEAST_LOSS_PER_PAWN = 30  # centipawns; below this, the material has compensation and is not the cause
_SEEN_MATE = 4  # moves; a longer mate yields to a piece that is lost on the way
_WON, _DRAWN = 300, 35  # centipawns, in an ending
_AFTERMATH = 6  # plies
_WIN_TO_DRAW = "a win into a draw"
_SHOWN_PLIES = 4
_PIECE = 3  # pawns


def reason(board: chess.Board, comparison: MoveComparison, threat: Threat | None = None) -> Reason:
    """The text is empty where nothing can be said truly. `threat` is what the reply threatened beforehand."""
    if comparison.is_best:
        is_forced = board.legal_moves.count() == 1
        return Reason("The only legal move." if is_forced else "The search finds no better move.")
    lines = Contrast(board, comparison)
    if found := _mate(lines, threat) or _as_good(lines) or _draw(lines, ("stalemate",)):
        return found
    found = _material(lines, threat) or _draw(lines, ("repetition", "fifty"))
    if found and found.kind is Kind.COMBINATION and found.pawns == 1:
        graver = positional_reason(lines, Force.DECISIVE)
        found = graver if graver and graver.lapse is found.lapse else found
    change = _changed_result(lines)
    if found:
        is_telling = change == _WIN_TO_DRAW or found.pawns <= 1
        return (
            _extended(found, f"this turns {change}")
            if change and is_telling and found.kind.is_tactical
            else found
        )
    return _ending_spoiled(lines, change) if change else positional_reason(lines) or Reason("")


def _extended(found: Reason, clause: str) -> Reason:
    return replace(found, text=f"{found.text[:-1]}; {clause}.")


def _ending_spoiled(lines: Contrast, change: str) -> Reason:
    if (cause := positional_reason(lines, Force.DECISIVE)) and cause.kind in (Kind.ENDING, Kind.PASSED_PAWN):
        return _extended(cause, f"this turns {change}")
    if lines.best.moves[0].from_square == lines.board.king(lines.side) and has_opposition(
        lines.best.boards[1]
    ):
        return Reason(f"Turns {change}, by not taking the opposition.", Kind.ENDING, Lapse.MISSED)
    return Reason(f"Turns {change}.", Kind.ENDING, plies=_SHOWN_PLIES)


def _mate(lines: Contrast, threat: Threat | None) -> Reason | None:
    best_mate, played_mate = (moves_to_mate(value) or 0 for value in (lines.best_value, lines.played_value))
    if played_mate > 0:
        return Reason(f"Still mates, in {played_mate} moves rather than {best_mate}.")
    if played_mate < 0 and best_mate < 0:
        return Reason(f"Allows mate in {-played_mate} rather than {-best_mate}.", Kind.MATE)
    if played_mate < 0:
        if -played_mate > _SEEN_MATE and (lost := _material(lines, threat)) and lost.pawns >= _PIECE:
            return _extended(lost, "mate follows")
        return _allowed(lines, mate_in(lines.played, 1, -played_mate), threat)
    if best_mate > 0:
        mate = mate_in(lines.best, 0, best_mate)
        if draw := _draw(lines, ("stalemate", "repetition")):
            return replace(draw, text=f"{draw.text[:-1]}, and misses {mate.words}.")
        lost = _material(lines, threat) if lines.played_value < _WON else None
        if lost and lost.lapse is not Lapse.MISSED and lost.pawns >= _PIECE:
            return _extended(lost, f"it also misses mate in {best_mate}")
        return Reason(f"Misses {mate.words}.", mate.kind, Lapse.MISSED, mate.end)
    return None


def _as_good(lines: Contrast) -> Reason | None:
    return Reason(f"About as good as {lines.best.san(0)}.") if lines.loss < _NEGLIGIBLE else None


def _draw(lines: Contrast, causes: tuple[str, ...]) -> Reason | None:
    for lapse, line, value in (
        (Lapse.ALLOWED, lines.played, lines.played_value),
        (Lapse.MISSED, lines.best, lines.best_value),
    ):
        draw = ending(position_after(lines.board, line.moves)) or ""
        if abs(value) < _NEGLIGIBLE and any(cause in draw for cause in causes):
            text = (
                f"Allows {draw}."
                if lapse is Lapse.ALLOWED
                else f"Misses {line.san(0)}, which leads to {draw}."
            )
            return Reason(text, Kind.DRAW, lapse, len(line.moves))
    return None


def _changed_result(lines: Contrast) -> str | None:
    if phase_of(lines.board) != "ending":
        return None
    best, played = lines.best_value, lines.played_value
    if best >= _WON and abs(played) <= _DRAWN:
        return _WIN_TO_DRAW
    if played <= -_WON and (abs(best) <= _DRAWN or best >= _WON):
        return f"a {'win' if best >= _WON else 'draw'} into a loss"
    return None


def _material(lines: Contrast, threat: Threat | None) -> Reason | None:
    """The tactic allowed or the one missed, whichever sets the two lines further apart."""
    allowed, given = _difference(lines, Lapse.ALLOWED)
    missed, forgone = _difference(lines, Lapse.MISSED)
    left, hangs = _capture_left(lines), allowed is not None and allowed.kind is Kind.HANGING_PIECE
    if left and left.pawns > forgone and left.pawns >= given + hangs:
        return left
    if allowed and given > 0:
        is_plainer = missed is not None and allowed.kind is Kind.COMBINATION is not missed.kind
        if given >= forgone + is_plainer or (given >= _PIECE and 2 * given >= forgone and not is_plainer):
            return replace(_allowed(lines, allowed, threat), pawns=given)
    if missed and forgone > 0:
        return Reason(f"Misses {missed.words}.", missed.kind, Lapse.MISSED, missed.end, forgone)
    return None


def _difference(lines: Contrast, lapse: Lapse) -> tuple[Tactic | None, int]:
    """The first tactic of one line that is not in the other as well, and the pawns that it accounts for."""
    if lapse is Lapse.MISSED:
        line, start, counted_from, others, sign = lines.best, 0, 0, lines.played_trades, 1
    else:
        line, start, counted_from, others, sign = (
            lines.played,
            1,
            int(_was_owed(lines)),
            lines.best_trades,
            -1,
        )
    beyond = 0
    while (tactic := material_tactic(line, start, counted_from, beyond)) and tactic.gain > beyond:
        if (pawns := _share(lines, tactic, sign * balance_by(others, tactic.end))) > 0:
            return tactic, pawns
        beyond = tactic.gain
    return None, 0


def _share(lines: Contrast, tactic: Tactic, elsewhere: int) -> int:
    """A tactic's gain beyond what the other line has of it, if the lines' ends and scores bear that out."""
    gaps = lines.gap(tactic.end), lines.gap(tactic.end + _AFTERMATH)
    is_plain = tactic.kind is Kind.HANGING_PIECE or tactic.gain >= _PIECE
    pawns = min(tactic.gain - max(elsewhere, 0), max(gaps))
    is_lasting = (max(gaps) if is_plain else min(gaps)) > 0
    return pawns if is_lasting and lines.loss >= _LEAST_LOSS_PER_PAWN * min(pawns, *gaps) else 0


def _capture_left(lines: Contrast) -> Reason | None:
    """A man that was there for the taking, though the best line gives something back."""
    best, played = lines.best, lines.played
    if (square := best.victim(0)) is None or played.taken_at(square, 0) in (0, 2, 4):
        return None
    pawns = min(exchange_gain(lines.board, best.moves[0]), lines.gap(2), lines.gap(2 + _AFTERMATH))
    if pawns <= 0 or 2 * pawns < worth(lines.board, square) - 1 or played.victim(0) is not None:
        return None
    text = f"Misses {best.san(0)}, which takes {piece_words(lines.board, square)}."
    return Reason(text, Kind.HANGING_PIECE, Lapse.MISSED, 2, pawns)


def _was_owed(lines: Contrast) -> bool:
    """Whether the move takes no more than the best move does, so that its capture pays for nothing."""
    if lines.is_trade or None in (lines.played.victim(0), lines.best.victim(0)):
        return False
    return exchange_gain(lines.board, lines.best.moves[0]) >= exchange_gain(lines.board, lines.move)


def _allowed(lines: Contrast, tactic: Tactic, threat: Threat | None) -> Reason:
    was_threatened = threat is not None and threat.foretells(lines.played.moves[1], tactic)
    lapse = Lapse.IGNORED if was_threatened else Lapse.ALLOWED
    if tactic.kind is Kind.HANGING_PIECE:
        return _hanging(lines, tactic)
    if tactic.kind is Kind.PASSED_PAWN:
        assert tactic.trade and tactic.piece is not None
        pawn = f"the passed pawn on {chess.square_name(tactic.piece)}"
        if not tactic.words.endswith("queens"):
            text = f"Loses {tactic.trade.words}, since nothing else stops {pawn}."
        else:
            text = f"Lets {pawn} run, and it cannot be stopped."
        return Reason(text, tactic.kind, lapse, tactic.end)
    ignored = ": the threat was ignored" if was_threatened else ""
    return Reason(f"Allows {tactic.words}{ignored}.", tactic.kind, lapse, tactic.end)


def _hanging(lines: Contrast, tactic: Tactic) -> Reason:
    """A man that the reply simply takes, with how it came to hang."""
    assert tactic.trade and tactic.piece is not None
    board, after, move, square = lines.board, lines.played.boards[1], lines.move, tactic.piece
    man, reply, trade = piece_words(after, square), lines.played.san(1), tactic.trade
    lost = man + trade.price if len(trade.won) == 1 else trade.words
    loses = "Drops" if after.piece_type_at(square) == chess.PAWN else "Loses"
    kind, lapse = Kind.HANGING_PIECE, Lapse.ALLOWED
    was_there = lines.played.home(square, 1) == square
    if not was_there and board.is_capture(move):
        kind, text = Kind.EXCHANGE, f"{loses} {lost}, since {reply} takes back."
    elif was_there and Lineup(lines.played.moves[1].from_square, move.from_square, square) in pins(
        board, after.turn
    ):
        kind, text = Kind.PIN, f"Moves a pinned piece, so {reply} wins {lost}."
    elif was_there and not board.is_check() and at_stake(board, square) >= trade.balance:
        lapse, text = Lapse.IGNORED, f"{loses} {lost} by ignoring the threat of {reply}."
    elif was_there and square in board.attacks(move.from_square) - after.attacks(move.to_square):
        prize = f"it{trade.price}" if len(trade.won) == 1 else lost
        text = f"Leaves {man} short of a defender, so {reply} wins {prize}."
    elif trade.given or len(trade.won) > 1:
        text = f"Allows {tactic.words}."
    else:
        text = f"{loses} {lost}, which hangs to {reply}."
    return Reason(text, kind, lapse, tactic.end)
