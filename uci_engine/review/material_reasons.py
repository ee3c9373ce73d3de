"""The tactic that a move allows, ignores or misses."""

from dataclasses import replace

import chess

from uci_engine.review.attacks import Lineup, at_stake, exchange_gain, is_trapped, pins, with_turn, worth
from uci_engine.review.blame import allows, misses
from uci_engine.review.contrast import LEAST_LOSS_PER_PAWN, NOTICED_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.tactics import Tactic, material_tactic
from uci_engine.review.threat_search import Threat
from uci_engine.review.trades import A_PIECE, balance_by
from uci_engine.review.words import piece_words

_AFTERMATH = 6  # plies


def material_reason(lines: Contrast, threat: Threat | None) -> Reason | None:
    """The tactic allowed or the one missed, whichever sets the two lines further apart."""
    allowed, given = _difference(lines, Lapse.ALLOWED)
    missed, forgone = _difference(lines, Lapse.MISSED)
    left, hangs = _capture_left(lines), allowed is not None and allowed.kind is Kind.HANGING_PIECE
    if left and left.pawns > forgone and left.pawns >= given + hangs:
        return left
    if allowed and given > 0:
        is_plainer = bool(missed and missed.kind is not Kind.COMBINATION and allowed.kind is Kind.COMBINATION)
        if given >= forgone + is_plainer or (given >= A_PIECE and 2 * given >= forgone and not is_plainer):
            # Words that tell of a lost piece need a mark to match, though the best line loses something too.
            pawns = max(given, min(allowed.gain, A_PIECE))
            return replace(allowed_reason(lines, allowed, threat), pawns=pawns)
    if missed and forgone > 0:
        is_at_once = missed.trade and missed.trade.won and missed.trade.won[0].ply == 0
        text = misses(lines, missed.words) if is_at_once else f"Misses {missed.words}."
        return Reason(text, missed.kind, Lapse.MISSED, missed.end, forgone)
    return None


def _difference(lines: Contrast, lapse: Lapse) -> tuple[Tactic | None, int]:
    """The first tactic of one line that is not in the other as well, and the pawns that it accounts for."""
    is_missed = lapse is Lapse.MISSED
    line, start = (lines.best, 0) if is_missed else (lines.played, 1)
    others, sign = (lines.played_trades, 1) if is_missed else (lines.best_trades, -1)
    counted_from = start if _was_owed(lines) else 0
    beyond = 0
    while (tactic := material_tactic(line, start, counted_from, beyond)) and tactic.gain > beyond:
        elsewhere = sign * balance_by(others, tactic.end)
        pawns = _share(lines, tactic, elsewhere)
        if pawns > 0 and not _happens_anyway(lines, tactic, is_missed, elsewhere):
            return tactic, pawns
        beyond = tactic.gain
    return None, 0


def _happens_anyway(lines: Contrast, tactic: Tactic, is_missed: bool, elsewhere: int) -> bool:
    """Whether the man that the tactic wins falls in the other line too, or cannot get away in any case."""
    if not tactic.trade or not tactic.trade.won or tactic.kind is Kind.PASSED_PAWN:
        return False
    line, other = (lines.best, lines.played) if is_missed else (lines.played, lines.best)
    ply = tactic.trade.won[0].ply
    home = line.victims_home(ply)
    gap = lines.gap(tactic.end + _AFTERMATH)
    if ply == 0:  # a capture that is only put off, and at little cost, is not missed
        is_put_off = tactic.gain > 1 and 2 * gap < tactic.gain and other.drops(home, _AFTERMATH - 1)
        return is_put_off or home == other.victim(0)
    is_own_doing = not is_missed and line.moves[ply].to_square == lines.move.to_square
    there = other.taken_at(home, 0) or 0
    is_alike = there == 0 or 2 * other.net_prize(there) > line.net_prize(ply)
    horizon = max(ply + _AFTERMATH - 1, NOTICED_PLIES if tactic.gain == 1 else 0)
    # In the other line it may go in an even run of captures, which is no loss.
    is_melee = tactic.gain > 1 and there > ply and elsewhere <= 0 and other.moves[there] != line.moves[ply]
    if other.drops(home, horizon) and is_alike and not (is_own_doing or is_melee):
        # A tactic is still the lesson if the other line gets about as much in return.
        is_plain = tactic.gain == 1 or (ply == 1 and tactic.kind in (Kind.HANGING_PIECE, Kind.COMBINATION))
        return is_plain or 3 * gap < 2 * tactic.gain
    if not is_missed:
        return ply == 1 and line.moves[1] in other.moves[1:4:2] and 2 * elsewhere > tactic.gain
    return tactic.kind is not Kind.PIN and is_trapped(with_turn(lines.board, not lines.side), home)


def _share(lines: Contrast, tactic: Tactic, elsewhere: int) -> int:
    """A tactic's gain beyond what the other line has of it, if the lines' ends and scores bear that out."""
    gaps = lines.gap(tactic.end), lines.gap(tactic.end + _AFTERMATH)
    is_plain = tactic.kind is Kind.HANGING_PIECE or tactic.gain >= A_PIECE
    pawns = min(tactic.gain - max(elsewhere, 0), max(gaps))
    is_lasting = (max(gaps) if is_plain else min(gaps)) > 0
    return pawns if is_lasting and lines.loss >= LEAST_LOSS_PER_PAWN * min(pawns, *gaps) else 0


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


def allowed_reason(lines: Contrast, tactic: Tactic, threat: Threat | None) -> Reason:
    reply = lines.played.moves[1:2]
    was_threatened = bool(threat and reply != lines.best.moves[1:2] and threat.foretells(reply[0], tactic))
    lapse = Lapse.IGNORED if was_threatened else Lapse.ALLOWED
    if tactic.kind is Kind.HANGING_PIECE:
        return _hanging(lines, tactic)
    if tactic.kind is Kind.PASSED_PAWN:
        assert tactic.trade and tactic.piece is not None
        pawn = f"the passed pawn on {chess.square_name(tactic.piece)}"
        if not tactic.queens:
            text = f"Loses {tactic.trade.words}, since nothing else stops {pawn}."
        else:
            text = f"Lets {pawn} run, and it cannot be stopped."
        return Reason(text, tactic.kind, lapse, tactic.end)
    if left := _left_attacked(lines, tactic):
        return left
    is_direct = not any(link in tactic.words for link in (" and then ", " and later "))
    words = tactic.words + ": the threat was ignored" * (was_threatened and is_direct)
    text = (
        allows(lines, words) if tactic.kind in (Kind.COMBINATION, Kind.TRAPPED_PIECE) else f"Allows {words}."
    )
    return Reason(text, tactic.kind, lapse, tactic.end)


def _left_attacked(lines: Contrast, tactic: Tactic) -> Reason | None:
    """A piece that could be taken at once. The moves that the line puts in first are not why it is lost."""
    played, trade = lines.played, tactic.trade
    if tactic.kind not in (Kind.COMBINATION, Kind.TRAPPED_PIECE) or not trade or not trade.won:
        return None
    piece, ply = trade.won[0]
    square = played.follow(played.victim(ply) or 0, ply, 1)
    if piece == chess.PAWN or ply <= 1 or square is None:
        return None
    after = played.boards[1]
    is_caught = tactic.kind is Kind.TRAPPED_PIECE and is_trapped(played.boards[2], square)
    if is_caught and not is_trapped(with_turn(after, lines.side), square):
        return None  # the reply itself shuts it in
    before = at_stake(lines.board, square) if played.home(square, 1) == square else 0
    # A check only puts the capture off, so the piece must be attacked both before and after it.
    stake = min(before, at_stake(played.boards[2], square)) if after.is_check() else at_stake(after, square)
    if 3 * stake < 2 * max(trade.balance, worth(after, square)):
        return None
    lost = f"it{trade.price}" if len(trade.won) == 1 else trade.words
    text = f"Leaves {piece_words(after, square)} under attack, and loses {lost}."
    return Reason(text, Kind.HANGING_PIECE, Lapse.IGNORED if before else Lapse.ALLOWED, tactic.end)


def _hanging(lines: Contrast, tactic: Tactic) -> Reason:
    """A man that the reply simply takes, with how it came to hang."""
    assert tactic.trade and tactic.piece is not None
    board, after, move, square = lines.board, lines.played.boards[1], lines.move, tactic.piece
    man, reply, trade = piece_words(after, square), lines.played.san(1), tactic.trade
    lost = man + trade.price if len(trade.won) == 1 else trade.words
    loses = "Drops" if after.piece_type_at(square) == chess.PAWN else "Loses"
    kind, lapse = Kind.HANGING_PIECE, Lapse.ALLOWED
    was_there = lines.played.home(square, 1) == square
    opened = Lineup(lines.played.moves[1].from_square, move.from_square, square)
    if not was_there and board.is_capture(move):
        kind, text = Kind.EXCHANGE, f"{loses} {lost}, since {reply} takes back."
    elif after.is_en_passant(lines.played.moves[1]):
        text = f"{loses} {lost}, which {reply} takes en passant."
    elif was_there and opened in pins(board, after.turn):
        kind, text = Kind.PIN, f"Moves a pinned piece, so {reply} wins {lost}."
    elif was_there and not board.is_check() and 3 * at_stake(board, square) >= 2 * trade.balance:
        lapse, text = Lapse.IGNORED, f"{loses} {lost} by ignoring the threat of {reply}."
    elif was_there and square in board.attacks(move.from_square) - after.attacks(move.to_square):
        prize = f"it{trade.price}" if len(trade.won) == 1 else lost
        text = f"Leaves {man} short of a defender, so {reply} wins {prize}."
    elif trade.given or len(trade.won) > 1:
        text = f"Allows {tactic.words}."
    else:
        text = f"{loses} {lost}, which hangs to {reply}."
    return Reason(text, kind, lapse, tactic.end)
