"""Static exchange evaluation: who wins the captures on one square."""

from uci_engine.bits import ANY, BISHOP, KING, PAWN, QUEEN, ROOK, bishop_attacks, bit, lowest, rook_attacks
from uci_engine.kernel.moves import (
    CASTLING,
    EN_PASSANT,
    is_promotion,
    kind_of,
    origin_of,
    style_of,
    target_of,
)
from uci_engine.kernel.position import attackers, captured_kind
from uci_engine.kernel.state import Position

EXCHANGE_VALUE = (0, 100, 340, 340, 540, 1050, 0)


def exchange_gains(position: Position, move: int, threshold: int) -> bool:
    """Whether a move wins at least `threshold` when both sides keep recapturing with their cheapest man."""
    if style_of(move) == CASTLING:
        return threshold <= 0
    origin, target = origin_of(move), target_of(move)
    kinds = position.kinds
    # What the side that captured last has to spare, if it is not captured in turn.
    spare = EXCHANGE_VALUE[captured_kind(position, move)] - threshold
    at_stake = EXCHANGE_VALUE[kind_of(position.board[origin])]
    if is_promotion(move):
        spare, at_stake = spare + EXCHANGE_VALUE[style_of(move)] - at_stake, EXCHANGE_VALUE[style_of(move)]
    if spare < 0:
        return False
    if spare >= at_stake:
        return True

    occupied = kinds[ANY] ^ bit(origin) ^ (bit(target ^ 8) if style_of(move) == EN_PASSANT else 0)
    candidates = attackers(position, target, occupied)
    winner = position.turn
    while spare < at_stake:
        capturers = candidates & occupied & position.sides[winner ^ 1]
        if not capturers:
            break
        kind = PAWN
        while not capturers & kinds[kind]:
            kind += 1
        if kind == KING and candidates & occupied & position.sides[winner]:
            break
        winner ^= 1
        spare, at_stake = at_stake - spare - 1, EXCHANGE_VALUE[kind]
        occupied ^= bit(lowest(capturers & kinds[kind]))
        candidates |= bishop_attacks(target, occupied) & (kinds[BISHOP] | kinds[QUEEN])
        candidates |= rook_attacks(target, occupied) & (kinds[ROOK] | kinds[QUEEN])
    return winner == position.turn
