"""Static exchange evaluation (SEE): who wins the captures on one square."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    KING,
    PAWN,
    QUEEN,
    ROOK,
    bishop_attacks,
    bit,
    lsb,
    rook_attacks,
)
from uci_engine.kernel.move_encoding import (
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

SEE_VALUE = (0, 100, 340, 340, 540, 1050, 0)


def see_at_least(position: Position, move: int, threshold: int) -> bool:
    """Whether a move wins at least `threshold` when both sides keep recapturing with their cheapest piece."""
    if style_of(move) == CASTLING:
        return threshold <= 0
    origin, target = origin_of(move), target_of(move)
    kinds = position.kinds
    # What the side that captured last has to spare, if it is not captured in turn.
    spare = SEE_VALUE[captured_kind(position, move)] - threshold
    at_stake = SEE_VALUE[kind_of(position.mailbox[origin])]
    if is_promotion(move):
        spare, at_stake = spare + SEE_VALUE[style_of(move)] - at_stake, SEE_VALUE[style_of(move)]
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
        spare, at_stake = at_stake - spare - 1, SEE_VALUE[kind]
        occupied ^= bit(lsb(capturers & kinds[kind]))
        candidates |= bishop_attacks(target, occupied) & (kinds[BISHOP] | kinds[QUEEN])
        candidates |= rook_attacks(target, occupied) & (kinds[ROOK] | kinds[QUEEN])
    return winner == position.turn
