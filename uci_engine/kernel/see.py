"""Static exchange evaluation (SEE): who wins the captures on one square."""

from uci_engine.core.bitboards import (
    ANY,
    BACK_RANKS,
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

# Between what the evaluation gives for each piece in the middlegame and in the endgame.
SEE_VALUE = (0, 100, 390, 390, 620, 1240, 0)
PROMOTION_GAIN = SEE_VALUE[QUEEN] - SEE_VALUE[PAWN]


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
    for_promoting = PROMOTION_GAIN if bit(target) & BACK_RANKS else 0
    if spare >= at_stake + for_promoting:
        return True

    occupied = kinds[ANY] ^ bit(origin) ^ (bit(target ^ 8) if style_of(move) == EN_PASSANT else 0)
    candidates = attackers(position, target, occupied)
    winner = position.turn
    while spare < at_stake + for_promoting:
        capturers = candidates & occupied & position.sides[winner ^ 1]
        if not capturers:
            break
        kind = PAWN
        while not capturers & kinds[kind]:
            kind += 1
        if kind == KING and candidates & occupied & position.sides[winner]:
            break
        promotion = for_promoting if kind == PAWN else 0
        if spare >= at_stake + promotion:
            break
        winner ^= 1
        spare, at_stake = at_stake + promotion - spare - 1, SEE_VALUE[kind] + promotion
        occupied ^= bit(lsb(capturers & kinds[kind]))
        candidates |= bishop_attacks(target, occupied) & (kinds[BISHOP] | kinds[QUEEN])
        candidates |= rook_attacks(target, occupied) & (kinds[ROOK] | kinds[QUEEN])
    return winner == position.turn
