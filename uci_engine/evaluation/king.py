"""The attack on a king, which adds up to a danger level."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    KING,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    QUEEN,
    ROOK,
    bishop_attacks,
    bit,
    popcount,
    rook_attacks,
)
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, middlegame_of, pair, weigh, weigh_each
from uci_engine.evaluation.regions import CAMP, KING_FLANK, WITHIN

LARGEST_SACRIFICE = 6  # pawns
MAX_DANGER = 1200
MIDDLEGAME_DANGER_DIVISOR = 512
ENDGAME_DANGER_DIVISOR = 4


@inlined
def discoverers(info: EvalInfo, board: Bitboards, side: int) -> int:
    """The pieces of `side` that uncover a check by moving."""
    return info.king_blockers[side ^ 1] & board.sides[side] & ~board.kinds[PAWN]


@inlined
def checks(info: EvalInfo, board: Bitboards, side: int, safe: int) -> int:
    """The checks that the enemy could give next move, best from `safe` squares. Adds to the danger level."""
    enemy, king = side ^ 1, info.king[side]
    theirs = info.attacks[enemy]
    obstacles = board.kinds[ANY] & ~(board.kinds[QUEEN] & board.sides[side])
    diagonal, straight = bishop_attacks(king, obstacles), rook_attacks(king, obstacles)

    by_knight = KNIGHT_ATTACKS[king] & theirs[KNIGHT]
    by_bishop = diagonal & theirs[BISHOP]
    by_rook = straight & theirs[ROOK]
    by_queen = (diagonal | straight) & theirs[QUEEN] & ~info.attacks[side][QUEEN]
    by_lesser = by_knight | by_bishop | by_rook
    safe_checks = (by_lesser | by_queen) & safe
    info.danger[side] += (
        weigh(info, side, terms.DANGER_SAFE_CHECK, by_knight & safe != 0, by_knight)
        + weigh(info, side, terms.DANGER_SAFE_CHECK + 1, by_bishop & safe != 0, by_bishop)
        + weigh(info, side, terms.DANGER_SAFE_CHECK + 2, by_rook & safe != 0, by_rook)
        + weigh(info, side, terms.DANGER_SAFE_CHECK + 3, by_queen & safe != 0, by_queen)
        + weigh(info, side, terms.DANGER_CONTACT_CHECK, by_queen & safe & info.attacks[side][KING] != 0, 0)
        + weigh(info, side, terms.DANGER_MORE_CHECKS, popcount(safe_checks) > 1, 0)
        + weigh_each(info, side, terms.DANGER_RISKY_CHECK, by_lesser & ~safe & ~board.sides[enemy])
    )
    return weigh(info, side, terms.CHECK_THREAT + (board.turn == enemy), safe_checks != 0, bit(king))


@inlined
def reinforcements(info: EvalInfo, board: Bitboards, side: int, safe: int) -> int:
    """The danger from pieces that are near the king of `side`, or can come near by `safe` squares."""
    pieces, theirs = ~(board.kinds[PAWN] | board.kinds[KING]), info.attacks[side ^ 1]
    close, near = WITHIN[2][info.king[side]], WITHIN[3][info.king[side]]
    knight_posts = ~board.sides[side ^ 1] & ~info.attacks[side][PAWN]
    return (
        weigh_each(info, side, terms.DANGER_NEARBY, pieces & board.sides[side ^ 1] & near)
        + weigh_each(info, side, terms.DANGER_NEARBY + 1, pieces & board.sides[side] & close)
        + weigh_each(info, side, terms.DANGER_APPROACH, theirs[KNIGHT] & knight_posts & near)
        + weigh_each(info, side, terms.DANGER_APPROACH + 1, theirs[QUEEN] & safe & near)
    )


@inlined
def material_given(info: EvalInfo, board: Bitboards, side: int) -> int:
    """The danger that stands for compensation: an attack counts for more the more it has cost."""
    pawns = board.kinds[PAWN]
    lead = info.piece_points[side] - info.piece_points[side ^ 1]
    lead += popcount(pawns & board.sides[side]) - popcount(pawns & board.sides[side ^ 1])
    return weigh(info, side, terms.DANGER_MATERIAL + (lead < 0), min(abs(lead), LARGEST_SACRIFICE), 0)


@outlined
def king_attack(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Completes the danger level of `side`, once all attack maps are built."""
    enemy = side ^ 1
    ours, theirs = info.attacks[side], info.attacks[enemy]
    weak = theirs[ANY] & ~info.attacked_twice[side] & (~ours[ANY] | ours[KING] | ours[QUEEN])
    flank = KING_FLANK[info.king[side] & 7] & CAMP[side]
    flank_attacks = popcount(flank & theirs[ANY]) + popcount(flank & info.attacked_twice[enemy])
    flights = popcount(ours[KING] & ~board.sides[side] & ~theirs[ANY])
    safe = ~board.sides[enemy] & (~ours[ANY] | (weak & info.attacked_twice[enemy]))
    score = checks(info, board, side, safe)
    info.danger[side] += reinforcements(info, board, side, safe) + material_given(info, board, side)
    info.danger[side] += (
        weigh(info, side, terms.DANGER_ENEMY_MOVE, board.turn == enemy, 0)
        + weigh_each(info, side, terms.DANGER_WEAK_SQUARE, weak & info.king_zone[side])
        + weigh(info, side, terms.DANGER_NO_QUEEN, board.kinds[QUEEN] & board.sides[enemy] == 0, 0)
        + weigh_each(info, side, terms.DANGER_PIN, info.king_blockers[side] & board.sides[side])
        + weigh(info, side, terms.DANGER_DISCOVERY, discoverers(info, board, enemy) != 0, 0)
        + weigh(info, side, terms.DANGER_CROWD + min(info.king_attackers[side], 5), 1, 0)
        + weigh(info, side, terms.DANGER_FLANK_ATTACK, flank_attacks, 0)
        + weigh_each(info, side, terms.DANGER_FLANK_GUARD, flank & ours[ANY])
        + weigh(info, side, terms.DANGER_FLIGHTS + min(flights, 3), 1, 0)
        + weigh(info, side, terms.DANGER_KNIGHT_GUARD, ours[KNIGHT] & ours[KING] != 0, 0)
    )
    return score + weigh(
        info, side, terms.FLANK_PRESSURE, flank_attacks, board.kinds[KING] & board.sides[side]
    )


def danger_penalty(danger: int) -> int:
    """Two attackers are far worse than twice one, so the middlegame penalty grows with the square."""
    middlegame = min(max(middlegame_of(danger), 0), MAX_DANGER)
    endgame = min(max(endgame_of(danger), 0), MAX_DANGER)
    return pair(middlegame * middlegame // MIDDLEGAME_DANGER_DIVISOR, endgame // ENDGAME_DANGER_DIVISOR)
