"""The tactic that a move allows, ignores or misses."""

from dataclasses import replace

import chess

from uci_engine.review.attacks import Lineup, at_stake, exchange_gain, is_trapped, pins, with_turn, worth
from uci_engine.review.blame import misses
from uci_engine.review.claim import Claim
from uci_engine.review.claim_words import explained
from uci_engine.review.claims import is_outweighed, true_claim
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.doubts import is_doubtful
from uci_engine.review.ignored_threats import ignores_threat
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.overstatement import is_overstated
from uci_engine.review.sight import is_hidden
from uci_engine.review.tactics import SHORT_PLIES, Tactic
from uci_engine.review.trades import A_PIECE, A_ROOK, THE_EXCHANGE
from uci_engine.review.words import counted, piece_words

_LASTING_PLY = 8
_PLAIN_PLIES = 5
_SECOND_REPLY = 3  # its ply


def material_reason(lines: Contrast) -> Reason | None:
    """The tactic allowed or the one missed, whichever sets the two lines further apart."""
    allowed, missed = (true_claim(lines, lapse) for lapse in (Lapse.ALLOWED, Lapse.MISSED))
    given, forgone = (claim.pawns if claim else 0 for claim in (allowed, missed))
    left, hangs = _capture_left(lines), allowed is not None and allowed.tactic.kind is Kind.HANGING_PIECE
    if left and left.pawns > forgone and left.pawns >= given + hangs:
        return with_drop(lines, left)
    if allowed and not (missed and _is_graver(missed, allowed)):
        found = checked_reason(allowed)
        at_once = exchange_gain(lines.board, lines.best.moves[0])
        is_both = min(max(forgone, at_once), lines.stakes.forgone) >= A_PIECE
        takes = ", which takes the queen" * (at_once > given and lines.best.prize(0) > A_ROOK)
        return found.extended(f"it also misses {lines.best.san(0)}{takes}") if is_both else found
    return with_drop(lines, checked_reason(missed)) if missed else None


def checked_reason(claim: Claim) -> Reason:
    if is_hidden(claim) or is_overstated(claim):
        return Reason("")
    found = claim_reason(claim)
    return Reason("") if found.text and is_doubtful(claim, found.kind) else found


def claim_reason(claim: Claim) -> Reason:
    return _missed(claim) if claim.is_missed else _allowed(claim)


def with_drop(lines: Contrast, missed: Reason) -> Reason:
    """A piece that the move hangs as well, which the miss must not hide."""
    played = lines.played
    if played.prize(1) - played.prize(0) < THE_EXCHANGE or lines.best.drops(played.victims_home(1), 2):
        return missed
    if not played.is_answered(1) and played.prize(1) - played.net_prize(2) < THE_EXCHANGE:
        return missed  # it takes about as much elsewhere in return
    if (prey := lines.best.victim(0)) is not None and played.falls(prey, 0, _PLAIN_PLIES):
        return missed  # the capture is only put off, and the words tell what that costs
    after, square = played.boards[1], played.victim(1) or 0
    gain = exchange_gain(after, played.moves[1])
    if gain - played.prize(0) < THE_EXCHANGE:
        return missed
    hangs = f"hangs {piece_words(after, square, placed=False)}"
    return missed.extended(
        f"it also {hangs if gain >= played.prize(1) else 'loses material'} to {played.san(1)}"
    )


def _is_graver(missed: Claim, allowed: Claim) -> bool:
    given, forgone = allowed.pawns, missed.pawns
    if missed.tactic.kind is not Kind.COMBINATION and allowed.tactic.kind is Kind.COMBINATION:
        return forgone >= given
    is_far = missed.trade.end > _PLAIN_PLIES >= allowed.trade.end
    return forgone > given * (2 if given >= A_PIECE or is_far else 1)


def _allowed(claim: Claim) -> Reason:
    if not (tactic := explained(claim)) or _reads_as_a_trade(claim):
        return Reason("")
    found = allowed_reason(claim.lines, tactic)
    text = _despite_capture(claim.lines, found.text) if claim.counted_from else found.text
    if claim.counted_from and not claim.trade.given and claim.trade.balance <= claim.lines.grabbed:
        text = text.replace(f"winning {claim.trade.words}", f"winning back {claim.trade.words}")
    # Words that tell of a lost piece need a mark to match, though the best line loses something too.
    pawns = max(claim.pawns, min(claim.trade.balance, A_PIECE))
    return replace(found, text=text, pawns=pawns)


def _reads_as_a_trade(claim: Claim) -> bool:
    """Whether the words would tell that the move takes as much as it loses. Then the cause comes later."""
    lines, trade = claim.lines, claim.trade
    is_even = claim.counted_from == 1 and A_PIECE <= trade.balance <= lines.grabbed
    if not is_even or claim.tactic.kind is not Kind.HANGING_PIECE:
        return False
    # A piece for a piece is a loss if the better move wins one for nothing.
    return bool(trade.given) or exchange_gain(lines.board, lines.best.moves[0]) < A_PIECE


def _despite_capture(lines: Contrast, text: str) -> str:
    """For a count that leaves out what the move takes. Unsaid, that would make a trade sound like a loss."""
    square = lines.played.victim(0) or 0
    taken = piece_words(lines.board, square, placed=False).replace("the pawn", "a pawn")
    link = " the wrong way, and" if square == lines.best.victim(0) else ", but"
    return f"Takes {taken}{link} {text[0].lower()}{text[1:]}"


def _missed(claim: Claim) -> Reason:
    if not (tactic := explained(claim)):
        return Reason("")
    won = claim.trade.won
    text = misses(claim.lines, tactic.words) if won and won[0].ply == 0 else f"Misses {tactic.words}."
    if claim.lines.grabbed >= A_PIECE:
        text = _despite_capture(claim.lines, text)
    return Reason(text, tactic.kind, Lapse.MISSED, tactic.end, claim.pawns)


def _capture_left(lines: Contrast) -> Reason | None:
    """A man that was there for the taking, though the best line gives something back."""
    best, played = lines.best, lines.played
    if (square := best.victim(0)) is None or played.drops(square, _PLAIN_PLIES):
        return None
    pawns = min(exchange_gain(lines.board, best.moves[0]), lines.gap(2), lines.gap(_LASTING_PLY))
    if pawns <= 0 or 2 * pawns < worth(lines.board, square) - best.is_free(0) or played.victim(0) is not None:
        return None
    if is_outweighed(lines, Lapse.MISSED, pawns) or (lines.rival and 2 * lines.greedy_gain(0) < pawns):
        return None
    text = f"Misses {best.san(0)}, which takes {piece_words(lines.board, square)}."
    return Reason(text, Kind.HANGING_PIECE, Lapse.MISSED, 2, pawns)


def allowed_reason(lines: Contrast, tactic: Tactic) -> Reason:
    was_threatened = ignores_threat(lines, tactic)
    lapse = Lapse.IGNORED if was_threatened else Lapse.ALLOWED
    if tactic.kind is Kind.HANGING_PIECE:
        return _hanging(lines, tactic, was_threatened)
    if tactic.kind is Kind.PASSED_PAWN:
        assert tactic.trade and tactic.piece is not None
        pawn = f"the passed pawn on {chess.square_name(tactic.piece)}"
        if not tactic.queens:
            text = f"Loses {tactic.trade.words} to {pawn}."
        elif lines.played.moves[1].promotion and lines.played.is_discovered_check(1):
            verb = "queen" if lines.played.moves[1].promotion == chess.QUEEN else "promote"
            text = f"Lets {pawn} {verb} with the discovered check {lines.played.san(1)}."
        else:
            text = f"Lets {pawn} run, and it cannot be stopped."
        return Reason(text, tactic.kind, lapse, tactic.end)
    if left := _left_attacked(lines, tactic):
        return left
    words = tactic.words + ": the threat was ignored" * (was_threatened and tactic.ply <= 1)
    return Reason(f"Allows {words}.", tactic.kind, lapse, tactic.end)


def _left_attacked(lines: Contrast, tactic: Tactic) -> Reason | None:
    """A piece that could be taken at once. The moves that the line puts in first are not why it is lost."""
    played, trade = lines.played, tactic.trade
    is_forking_check = tactic.kind is Kind.FORK and played.boards[2].is_check()
    may_be_detour = is_forking_check or tactic.kind in (Kind.COMBINATION, Kind.TRAPPED_PIECE)
    if not (may_be_detour and trade and trade.won):
        return None
    piece, ply = trade.won[0]
    square = played.follow(played.victim(ply) or 0, ply, 1)
    if piece == chess.PAWN or ply <= 1 or square is None:
        return None
    if ply > _SECOND_REPLY and not all(board.is_check() for board in played.boards[2:ply:2]):
        return None  # the line has time for other things, so the capture is not the point
    after = played.boards[1]
    if square == lines.move.to_square and played.prize(0) >= worth(after, square):
        return None  # it has paid for itself, so another man is the loss
    is_caught = tactic.kind is Kind.TRAPPED_PIECE and is_trapped(played.boards[2], square)
    if is_caught and not is_trapped(with_turn(after, lines.side), square):
        return None  # the reply itself shuts it in
    before = at_stake(lines.board, square) if played.home(square, 1) == square else 0
    # A check only puts the capture off, so the piece must be attacked both before and after it.
    stake = min(before, at_stake(played.boards[2], square)) if after.is_check() else at_stake(after, square)
    if 3 * stake < 2 * max(trade.balance, worth(after, square)):
        return None
    if lines.best.boards[1].piece_at(square) and at_stake(lines.best.boards[1], square) >= stake:
        return None  # the best move leaves it there too
    lost = f"it{trade.price}" if len(trade.won) == 1 else trade.words
    text = f"Leaves {piece_words(after, square)} under attack, and loses {lost}."
    return Reason(text, Kind.HANGING_PIECE, Lapse.IGNORED if before else Lapse.ALLOWED, tactic.end)


def _hanging(lines: Contrast, tactic: Tactic, was_threatened: bool) -> Reason:
    """A man that the reply simply takes, with how it came to hang."""
    assert tactic.trade and tactic.piece is not None
    board, after, move, square = lines.board, lines.played.boards[1], lines.move, tactic.piece
    man, reply, trade = piece_words(after, square), lines.played.san(1), tactic.trade
    lost = man + trade.price if len(trade.won) == 1 else trade.words
    loses = "Drops" if after.piece_type_at(square) == chess.PAWN else "Loses"
    kind, lapse = Kind.HANGING_PIECE, Lapse.ALLOWED
    was_there = lines.played.home(square, 1) == square
    is_unguarded = was_there and square in board.attacks(move.from_square) - after.attacks(move.to_square)
    opened = Lineup(lines.played.moves[1].from_square, move.from_square, square)
    is_uncovered = chess.between(opened.attacker, square) & chess.BB_SQUARES[move.from_square]
    if not was_there and board.is_capture(move):
        if trade.end > SHORT_PLIES and len(trade.won) == 1 and all(one.ply for one in trade.given):
            # What the move takes has cancelled against a far capture, which these words do not tell of.
            lost = f"{man} for {counted(1, chess.piece_name(board.piece_type_at(square) or chess.PAWN))}"
        kind, text = Kind.EXCHANGE, f"{loses} {lost}, since {reply} takes back."
    elif after.is_en_passant(lines.played.moves[1]):
        text = f"{loses} {lost}, which {reply} takes en passant."
    elif was_there and opened in pins(board, after.turn):
        kind, text = Kind.PIN, f"Moves a pinned piece, so {reply} wins {lost}."
    elif was_there and was_threatened:
        lapse, text = Lapse.IGNORED, f"{loses} {lost} by ignoring the threat of {reply}."
    elif is_unguarded and not (at_stake(board, square) or is_uncovered):
        prize = f"it{trade.price}" if len(trade.won) == 1 else lost
        text = f"Leaves {man} short of a defender, so {reply} wins {prize}."
    elif trade.given or len(trade.won) > 1:
        text = f"Allows {tactic.words}."
    else:
        text = f"{loses} {lost}, which hangs to {reply}."
    return Reason(text, kind, lapse, tactic.end)
