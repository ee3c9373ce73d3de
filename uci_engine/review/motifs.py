"""The named tactics. One counts only if the line goes on to collect what it attacks."""

from dataclasses import dataclass
from typing import NamedTuple

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.attacks import (
    Lineup,
    at_stake,
    exchange_gain,
    flights_of,
    is_shut_in,
    is_trapped,
    lineups,
    mate_threat,
    mating_threat,
    pinned_guard,
    pins,
    targets,
    uncovered,
    with_turn,
    worth,
)
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.playout import Playout
from uci_engine.review.trades import A_PIECE, A_ROOK, Trade
from uci_engine.review.words import piece_words

_MOTIF_PLIES = 5  # the motif comes within the first three moves


class Motif(NamedTuple):
    kind: Kind
    ply: int
    phrase: str  # as `the fork Nc7+`
    because: str = ""  # as `the pawn on f7 is pinned`
    prize: int = 0  # the worth of the man that the phrase ends with, if it is to fall


@dataclass(frozen=True)
class Blow:
    """One move of the side that wins `trade` in a line. The reader sees the position before `start`."""

    line: Playout
    start: int
    ply: int
    trade: Trade

    @property
    def before(self) -> chess.Board:
        return self.line.boards[self.ply]

    @property
    def after(self) -> chess.Board:
        return self.line.boards[self.ply + 1]

    @property
    def move(self) -> chess.Move:
        return self.line.moves[self.ply]

    @property
    def san(self) -> str:
        return self.line.san(self.ply)

    @property
    def is_capture(self) -> bool:
        return self.line.victim(self.ply) is not None

    def reply(self) -> chess.Move:
        return self.line.moves[self.ply + 1] if self.ply + 1 < len(self.line.moves) else chess.Move.null()

    def name(self, square: chess.Square, adjective: str = "") -> str:
        return self.line.name(square, self.ply + 1, self.start, adjective)

    def collects(self, square: chess.Square, within: int = 4) -> bool:
        """Whether the man on this square is soon taken, and is worth enough to be what the line is about."""
        ply = self.line.taken_at(square, self.ply + 1)
        is_in_time = ply is not None and ply <= self.ply + within and ply < self.trade.end
        points, balance = worth(self.after, square), self.trade.balance
        is_cancelled = balance == 1 and all(PIECE_POINTS[taken.piece] != points for taken in self.trade.won)
        is_even = points == balance == 1 or self.line.net_prize(ply or 0) == 0
        is_traded = is_even and all(taken.ply != ply for taken in self.trade.won)
        return is_in_time and 2 * points > balance and not (is_cancelled or is_traded)

    def trades_itself(self, square: chess.Square) -> bool:
        """Whether the man on this square takes its equal and is taken back, so that it is no prize."""
        ply = self.line.taken_at(square, self.ply + 1) or 0
        is_even = self.line.is_recapture(ply) and self.line.net_prize(ply - 1) == 0
        return is_even and all(taken.ply != ply for taken in self.trade.won)

    def is_taken_by(self, square: chess.Square, attacker: chess.Square) -> bool:
        """Or sells itself first for what it can get."""
        line, ply = self.line, self.line.taken_at(square, self.ply + 1)
        if ply is None:
            return False
        is_desperado = line.victim(ply - 1) == line.moves[ply].to_square
        return is_desperado or line.follow(attacker, self.ply + 1, ply) == line.moves[ply].from_square

    def takes_by_discovered_check(self, square: chess.Square) -> bool:
        ply = self.line.taken_at(square, self.ply + 1)
        return ply is not None and self.line.is_discovered_check(ply)

    def still_attacks(self, square: chess.Square) -> bool:
        """Whether the man on this square can be taken with gain after the reply."""
        return bool(at_stake(self.line.boards[self.ply + 2], square))

    def is_answered_by_capture(self) -> bool:
        return self.line.is_answered(self.ply)

    def prize(self, square: chess.Square) -> int:
        return worth(self.after, square)


def motif_of(line: Playout, start: int, trade: Trade) -> Motif | None:
    """How the side that moves at `start` comes to win the trade."""
    # A pawn is too little to be the point of a motif that comes later, unless a check leads up to it.
    most = 1 + line.boards[start + 1].is_check() if trade.won[0].piece == chess.PAWN else None
    if most and mate_threat(line.boards[start + 1]) and not line.prize(start):
        return None  # the pawns are the price of stopping the mate
    for blow in _blows(line, start, trade)[:most]:
        for find in (_pinned_defender, _plain_capture, _discovery, _fork, _skewer, _trap, _pin, _removal):
            if (motif := find(blow)) and not _is_by_the_way(blow, motif):
                return motif if blow.ply == start or motif.kind is not Kind.HANGING_PIECE else None
        if trade.won[0].ply == blow.ply and not blow.is_answered_by_capture():
            break  # what comes after the prize is taken is not how it was won
    return None


def _is_by_the_way(blow: Blow, motif: Motif) -> bool:
    """Lines open and guards leave all the time. After a free choice of defence, that is seldom the plan."""
    is_common = motif.kind in (Kind.DISCOVERED_ATTACK, Kind.REMOVED_DEFENDER) and not blow.after.is_check()
    line, defences = blow.line, range(blow.start + 1, blow.ply, 2)
    return is_common and not all(line.boards[ply].is_check() or line.is_recapture(ply) for ply in defences)


def plain_threat(line: Playout, start: int, trade: Trade) -> Motif | None:
    """The attack that wins the trade, for a combination that has no name."""
    for blow in _blows(line, start, trade)[: 2 if trade.balance > 1 else 1]:
        is_traded = blow.is_capture and blow.is_answered_by_capture()  # then its threat is beside the point
        is_traded = is_traded or blow.line.prize(blow.ply) >= A_ROOK
        or_in_two = blow.ply == start and trade.balance > 1
        if not is_traded and (mate := mating_threat(blow.after, or_in_two=or_in_two)):
            return Motif(Kind.COMBINATION, blow.ply, f"{blow.san}, threatening {mate}")
        for target in targets(blow.after, blow.move.to_square):
            if blow.is_answered_by_capture() and (blow.reply().from_square != target or blow.is_capture):
                continue
            if blow.collects(target) and not at_stake(blow.before, target):
                phrase = f"{blow.san}, attacking {blow.name(target)}"
                return Motif(Kind.COMBINATION, blow.ply, phrase, prize=blow.prize(target))
        if (trapped := _ransomed(blow)) is not None:
            return Motif(Kind.TRAPPED_PIECE, blow.ply, f"{blow.san}, trapping {blow.name(trapped)}")
    return None


def _ransomed(blow: Blow) -> chess.Square | None:
    """A piece that this move traps, and that is freed by giving up a lesser one."""
    after, trade = blow.after, blow.trade
    pieces = [one for one in targets(after, blow.move.to_square) if worth(after, one) > 1]
    if len(pieces) != 1 or blow.is_answered_by_capture() or trade.is_only_pawns:
        return None
    if blow.ply > blow.start and blow.line.taken_at(pieces[0], blow.ply + 1) is None:
        return None  # that far into a line, only its fall shows that the piece was the point
    return pieces[0] if worth(after, pieces[0]) > trade.balance > 1 and is_trapped(after, pieces[0]) else None


def _blows(line: Playout, start: int, trade: Trade) -> list[Blow]:
    plies = range(start, min(trade.end, start + _MOTIF_PLIES), 2)
    return [
        Blow(line, start, ply, trade) for ply in plies if not line.boards[ply].is_castling(line.moves[ply])
    ]


def _wins_at_once(blow: Blow) -> bool:
    """Whether this capture alone makes most of the gain."""
    is_prize = any(taken.ply == blow.ply for taken in blow.trade.won)
    gain = exchange_gain(blow.before, blow.move)
    return is_prize and gain > 0 and 3 * gain >= 2 * blow.trade.balance


def _plain_capture(blow: Blow) -> Motif | None:
    line, ply = blow.line, blow.ply
    takes_less_back = line.is_recapture(ply) and line.prize(ply) < line.prize(ply - 1)
    is_plain = _wins_at_once(blow) and not (takes_less_back or line.is_fair_recapture(ply))
    return Motif(Kind.HANGING_PIECE, ply, blow.san) if is_plain else None


def _pinned_defender(blow: Blow) -> Motif | None:
    """A capture that would lose material, if a pinned man were free to take back."""
    square = blow.move.to_square
    is_prize = any(taken.ply == blow.ply for taken in blow.trade.won)
    if not is_prize or 2 * worth(blow.before, square) < blow.trade.balance:
        return None
    if worth(blow.before, square) > worth(blow.after, square) or blow.reply().to_square == square:
        return None
    after, pinned = blow.after, pinned_guard(blow.after, square)
    guards, backers = (len(after.attackers(color, square)) for color in (after.turn, not after.turn))
    if pinned is None or guards > backers + 1:
        return None  # another man can take back
    if backers and worth(after, pinned) > worth(after, square) + 1:
        return None  # it would not take back in any case
    is_free_to_take = not after.is_pinned(after.turn, pinned)
    if is_free_to_take and exchange_gain(blow.before, blow.move) >= worth(blow.before, square):
        return None  # taking back would not save anything
    return Motif(Kind.PIN, blow.ply, blow.san, f"{blow.name(pinned)} is pinned")


def _discovery(blow: Blow) -> Motif | None:
    after, square = blow.after, blow.move.to_square
    forked = targets(after, square)
    for attacker, target in uncovered(after, blow.move):
        if target == after.king(after.turn):
            return Motif(Kind.DISCOVERED_ATTACK, blow.ply, f"the discovered check {blow.san}")
        # A piece that has no time to flee may as well block the check.
        has_no_time = after.is_check() and target not in forked and worth(after, target) > 1
        takes_target = blow.collects(target) and (has_no_time or blow.is_taken_by(target, attacker))
        if blow.line.prize(blow.ply) >= worth(after, target) + (worth(after, target) > 1):
            continue  # the capture is the point, and not the man behind it
        if blow.trades_itself(target):
            continue
        if at_stake(blow.before, target) > 1 and not after.is_check():
            continue  # it hung already
        if target in forked and len(forked) > 1 and not after.is_check():
            continue  # the man that moves needs no help
        pinned = {front for _, front, _ in pins(after, not after.turn)}
        equals = [one for one in forked if worth(after, one) < worth(after, target) + A_ROOK]  # else it flees
        takes_other = worth(after, target) > 1 and any(
            blow.collects(other, 2) and blow.is_taken_by(other, square)
            for other in equals
            if other not in pinned  # else it could not have fled in any case
        )
        is_fork = after.is_check()  # of the king and that other man
        if takes_target or (takes_other and not is_fork):
            phrase = f"{blow.san}, a discovered attack on {blow.name(target)}"
            return Motif(Kind.DISCOVERED_ATTACK, blow.ply, phrase)
    return None


def _fork(blow: Blow) -> Motif | None:
    after, square = blow.after, blow.move.to_square
    forked = targets(after, square)
    prize = next((one for one in forked if blow.collects(one) and blow.is_taken_by(one, square)), None)
    if prize is None:
        return None
    if blow.is_answered_by_capture() and (
        worth(after, prize) <= worth(after, square) or not blow.line.is_answered(blow.ply + 1)
    ):
        return None  # the man that forks is simply taken
    others = [
        one for one in forked if one != prize and (one == after.king(after.turn) or at_stake(after, one) > 1)
    ]
    is_idle = at_stake(blow.before, prize) or (blow.line.prize(blow.ply) > 1 and not after.is_check())
    if worth(after, prize) == 1 and is_idle:
        return None  # the pawn hung already, or is less than the move takes
    if all(worth(after, one) < worth(after, prize) for one in others) and is_trapped(after, prize):
        return None  # from a mere fork, the dearer man would flee
    if not others or Lineup(square, prize, after.king(after.turn) or 0) in pins(after, not after.turn):
        return None
    pinned = pinned_guard(after, square)
    because = (
        "" if pinned is None or not after.is_pinned(after.turn, pinned) else f"{blow.name(pinned)} is pinned"
    )
    if others[0] == after.king(after.turn):
        return Motif(Kind.FORK, blow.ply, f"the fork {blow.san}", because)
    pair = sorted((others[0], prize), key=lambda one: -(after.piece_type_at(one) or 0))
    first, second = (chess.piece_name(after.piece_type_at(one) or 0) for one in pair)
    both = f"two {first}s" if first == second else f"{first} and {second}"
    return Motif(Kind.FORK, blow.ply, f"the fork {blow.san} on {both}", because)


def _skewer(blow: Blow) -> Motif | None:
    after = blow.after
    for attacker, front, back in lineups(after, blow.before.turn):
        if attacker != blow.move.to_square or worth(after, front) < worth(after, back):
            continue
        if worth(after, back) == 1 and not after.is_check():
            continue
        is_guarded = after.attackers(after.turn, back) - {front}
        if is_guarded and worth(after, back) <= worth(after, attacker):
            continue
        if (
            blow.reply().from_square == front
            and front in targets(after, attacker)
            and blow.collects(back)
            and blow.is_taken_by(back, attacker)
            and blow.still_attacks(back)
            and (after.is_check() or not blow.takes_by_discovered_check(back))
        ):
            through = "" if after.is_check() else f" through {piece_words(after, front, placed=False)}"
            return Motif(Kind.SKEWER, blow.ply, f"the skewer {blow.san}{through}")
    return None


def _pin(blow: Blow) -> Motif | None:
    after, square = blow.after, blow.move.to_square
    for attacker, front, back in pins(after, blow.before.turn):
        is_sold = blow.is_answered_by_capture()
        is_taken = blow.collects(front, 6 if worth(after, front) > worth(after, attacker) else 4)
        falls = is_taken and not (is_sold and worth(after, front) <= worth(after, square))
        if not (falls or (blow.collects(back) and blow.is_taken_by(back, attacker))):
            continue
        if attacker in after.attacks(front) and worth(after, front) in (1, worth(after, attacker)):
            continue  # it can trade itself for the attacker
        old_pin = Lineup(blow.move.from_square, front, back)
        if attacker == square and old_pin in pins(blow.before, blow.before.turn):
            continue  # it only slides along a pin that was there
        shields_little = worth(after, back) < A_ROOK + (attacker == square)
        is_idle = at_stake(blow.before, front) or shields_little or blow.line.prize(blow.ply) > 1
        if worth(after, front) == 1 and is_idle:
            continue  # the pawn hung already, shields too little, or is less than the move takes
        if attacker == square and (after.is_check() or blow.line.net_prize(blow.ply) > worth(after, front)):
            continue  # the check or the capture is the point
        if attacker == square and (blow.is_capture or not mate_threat(after)):
            shielded = piece_words(after, back, placed=False)
            phrase = f"{blow.san}, pinning {blow.name(front)} to {shielded}"
            return Motif(Kind.PIN, blow.ply, phrase)
        if is_sold and blow.is_capture and blow.reply().from_square == front:
            return Motif(Kind.PIN, blow.ply, blow.san, f"{blow.name(front)} is pinned")
        gains_time = worth(after, front) == 1 and any(worth(after, one) > 1 for one in targets(after, square))
        if gains_time or mate_threat(after) or (back in targets(after, square) and blow.collects(back)):
            continue  # the man is lost for want of time, and not for the pin
        if front in after.attacks(square) and not (is_sold and blow.is_capture):
            pinned = blow.name(front, "pinned")
            return Motif(Kind.PIN, blow.ply, f"{blow.san}, attacking {pinned}", prize=blow.prize(front))
    return None


def _trap(blow: Blow) -> Motif | None:
    after = blow.after
    must_take_back = blow.is_capture and at_stake(after, blow.move.to_square)
    if must_take_back or mating_threat(after):
        return None  # the piece is lost for want of time, and not of squares
    for square in chess.SquareSet(after.occupied_co[after.turn] & ~after.pawns & ~after.kings):
        is_caught = blow.collects(square, 6) and is_trapped(after, square)
        is_caught = is_caught and is_shut_in(after, square, toll=1)  # else it gets away for a pawn
        is_its_doing = square in after.attacks(blow.move.to_square) or not blow.before.is_check()
        if is_caught and (_pins_to_the_queen(blow, square) or blow.takes_by_discovered_check(square)):
            continue  # a player sees the pin or the check first
        if is_caught and is_its_doing and not is_trapped(with_turn(blow.before, after.turn), square):
            phrase = f"{blow.san}, trapping {blow.name(square)}"
            return Motif(Kind.TRAPPED_PIECE, blow.ply, phrase, prize=blow.prize(square))
    return None


def _pins_to_the_queen(blow: Blow, square: chess.Square) -> bool:
    return any(
        (attacker, front) == (blow.move.to_square, square) and blow.after.piece_type_at(back) == chess.QUEEN
        for attacker, front, back in pins(blow.after, blow.before.turn)
    )


def _removal(blow: Blow) -> Motif | None:
    """A defender is taken, drawn away or chased off, and what it guarded falls on the next move."""
    line, after = blow.line, blow.after
    if blow.ply + 2 >= blow.trade.end or (prize := line.victim(blow.ply + 2)) is None:
        return None
    if blow.before.color_at(prize) != after.turn or prize in (blow.move.to_square, blow.reply().to_square):
        return None
    if not blow.collects(prize, 2) or 3 * at_stake(blow.before, prize) >= 2 * blow.trade.balance:
        return None
    takes_more = line.prize(blow.ply) > 1 and not blow.is_answered_by_capture()
    if takes_more and exchange_gain(blow.before, blow.move) >= A_PIECE:
        return None  # the defender simply hangs
    if worth(blow.before, prize) == 1 and (takes_more or line.is_recapture(blow.ply)):
        return None
    if line.is_answered(blow.ply + 2) and line.net_prize(blow.ply + 2) > 0:
        return None  # it is dearer than the man that takes it, so no guard would help
    if exchange_gain(line.boards[blow.ply + 2], line.moves[blow.ply + 2]) <= 0:
        return None  # it is still guarded
    if prize in after.attacks(blow.move.to_square) and worth(after, prize) > worth(
        after, blow.move.to_square
    ):
        return None  # a cheaper man attacks it, so no guard would help
    guards, reply = blow.before.attackers(after.turn, prize), blow.reply()
    is_chased = reply.from_square in targets(after, blow.move.to_square)
    is_chased = is_chased and not _can_stay_on_guard(after, reply.from_square, prize)
    is_forced_off = is_chased or reply.to_square == blow.move.to_square
    has_left = reply.from_square in guards and prize not in line.boards[blow.ply + 2].attacks(reply.to_square)
    if blow.move.to_square in guards or (is_forced_off and has_left):
        return Motif(
            Kind.REMOVED_DEFENDER,
            blow.ply,
            f"{blow.san}, removing the defender of {blow.name(prize)}",
            prize=blow.prize(prize),
        )
    return None


def _can_stay_on_guard(board: chess.Board, guard: chess.Square, ward: chess.Square) -> bool:
    flights = flights_of(board, guard)
    return any(ward in Playout(board, [move]).boards[1].attacks(move.to_square) for move in flights)
