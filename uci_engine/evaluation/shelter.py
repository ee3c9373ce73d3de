"""The pawns around the king, and the king's place among them."""

from uci_engine.core.bitboards import (
    FILE_A,
    FILE_H,
    FILES,
    KING,
    PAWN,
    ROOK,
    bit,
    clear_lsb,
    edge_distance,
    king_spread,
    lsb,
    own_rank,
    pawn_attacks,
    rearmost,
    relative_rank,
)
from uci_engine.core.structs import inlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh, weigh_each
from uci_engine.evaluation.regions import NEIGHBOUR_FILES, RANKS_AHEAD, WITHIN


def steps_to_nearest(origin: int, targets: int) -> int:
    """King moves from the squares of `origin` to the nearest target; 0 when there is none."""
    steps = 0
    while targets and not origin & targets:
        origin |= king_spread(origin)
        steps += 1
    return steps


@inlined
def seen_from(side: int, king: int, pawn: int) -> int:
    """A pawn's cell in a table by ranks ahead of a king, and files from it."""
    return (7 + relative_rank(side, pawn) - relative_rank(side, king)) * 8 + abs((pawn & 7) - (king & 7))


@inlined
def pawns_by_king(info: EvalInfo, board: Bitboards, side: int, king: int) -> int:
    """Where each pawn stands as seen from this king."""
    score, mirror = 0, 7 if king & 7 > 3 else 0
    rest = board.kinds[PAWN] & board.sides[side]
    while rest:
        square = lsb(rest)
        rest = clear_lsb(rest)
        on_wing = relative_rank(side, square) * 8 + (square & 7 ^ mirror)
        score += weigh(info, side, terms.PAWN_WING + on_wing, 1, bit(square))
        score += weigh(info, side, terms.PAWN_DEFENCE + seen_from(side, king, square), 1, bit(square))
    rest = board.kinds[PAWN] & board.sides[side ^ 1]
    while rest:
        square = lsb(rest)
        rest = clear_lsb(rest)
        score -= weigh(info, side ^ 1, terms.PAWN_ATTACK + seen_from(side, king, square), 1, bit(square))
    return score


@inlined
def shelter(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Depends on the pawns and this king alone, so the kernel caches it. Starts the danger level."""
    king = board.kinds[KING] & board.sides[side]
    square = lsb(king)
    pawns = board.kinds[PAWN] & ~RANKS_AHEAD[side ^ 1][square]
    middle = min(max(square & 7, 1), 6)
    score, danger = 0, weigh(info, side, terms.DANGER, 1, king)
    for file in range(middle - 1, middle + 2):
        ours, theirs = pawns & FILES[file] & board.sides[side], pawns & FILES[file] & board.sides[side ^ 1]
        our_rank = relative_rank(side, rearmost(side, ours)) if ours else 0
        their_rank = relative_rank(side, rearmost(side, theirs)) if theirs else 0
        row = edge_distance(file) * 8
        blocked = (our_rank != 0) & (their_rank == our_rank + 1)
        storm = terms.BLOCKED_STORM if blocked else terms.STORM + row
        score += weigh(info, side, terms.SHELTER + row + our_rank, 1, king)
        score += weigh(info, side, storm + their_rank, 1, king)
        danger += weigh(info, side, terms.DANGER_SHELTER + our_rank, 1, king)
        danger += weigh(info, side, terms.DANGER_STORM + their_rank, 1, king)
    levers = pawns & board.sides[side] & pawn_attacks(side ^ 1, board.kinds[PAWN] & board.sides[side ^ 1])
    by_king = FILES[middle] | NEIGHBOUR_FILES[middle]
    wedges = board.kinds[PAWN] & board.sides[side ^ 1] & WITHIN[2][square]
    danger += weigh_each(info, side, terms.DANGER_WEDGE, wedges)
    info.danger[side] = danger + weigh_each(info, side, terms.DANGER_LEVER, levers & by_king)
    score += pawns_by_king(info, board, side, square)

    on_file = board.kinds[PAWN] & FILES[square & 7]
    score += weigh(info, side, terms.KING_OPEN_FILE + (on_file == 0), on_file & board.sides[side] == 0, king)
    return score + weigh(
        info, side, terms.KING_FAR_FROM_PAWNS, steps_to_nearest(king, board.kinds[PAWN]), king
    )


@inlined
def uncastled_king(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Training positions hold no castling rights, so pieces on their first squares stand in for them."""
    at_home = board.sides[side] & own_rank(side, 0)
    king, rooks = board.kinds[KING] & at_home & FILES[4], board.kinds[ROOK] & at_home
    if not king:
        return 0
    corners = (rooks & FILE_H != 0) + 2 * (rooks & FILE_A != 0)
    return weigh(info, side, terms.KING_UNCASTLED + corners, 1, king)
