"""King safety: the pawns around the king, and the attack on it."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    FILES,
    KING,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    QUEEN,
    ROOK,
    bishop_attacks,
    bit,
    clear_lsb,
    edge_distance,
    king_spread,
    lsb,
    popcount,
    rearmost,
    relative_rank,
    rook_attacks,
)
from uci_engine.core.structs import inlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, middlegame_of, pair, weigh, weigh_each
from uci_engine.evaluation.regions import CAMP, KING_FLANK, RANKS_AHEAD

MAX_DANGER = 1200
MIDDLEGAME_DANGER_DIVISOR = 512
ENDGAME_DANGER_DIVISOR = 4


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
    info.danger[side] = danger
    score += pawns_by_king(info, board, side, square)

    on_file = board.kinds[PAWN] & FILES[square & 7]
    score += weigh(info, side, terms.KING_OPEN_FILE + (on_file == 0), on_file & board.sides[side] == 0, king)
    return score + weigh(
        info, side, terms.KING_FAR_FROM_PAWNS, steps_to_nearest(king, board.kinds[PAWN]), king
    )


@inlined
def discoverers(info: EvalInfo, board: Bitboards, side: int) -> int:
    """The pieces of `side` that uncover a check by moving."""
    return info.king_blockers[side ^ 1] & board.sides[side] & ~board.kinds[PAWN]


@inlined
def checks(info: EvalInfo, board: Bitboards, side: int, weak: int) -> int:
    """The checks that the enemy could give next move. Adds to the danger level."""
    enemy, king = side ^ 1, info.king[side]
    theirs = info.attacks[enemy]
    safe = ~board.sides[enemy] & (~info.attacks[side][ANY] | (weak & info.attacked_twice[enemy]))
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
def king_attack(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Completes the danger level of `side`, once all attack maps are built."""
    enemy = side ^ 1
    ours, theirs = info.attacks[side], info.attacks[enemy]
    weak = theirs[ANY] & ~info.attacked_twice[side] & (~ours[ANY] | ours[KING] | ours[QUEEN])
    flank = KING_FLANK[info.king[side] & 7] & CAMP[side]
    flank_attacks = popcount(flank & theirs[ANY]) + popcount(flank & info.attacked_twice[enemy])
    flights = popcount(ours[KING] & ~board.sides[side] & ~theirs[ANY])
    score = checks(info, board, side, weak)
    info.danger[side] += (
        weigh(info, side, terms.DANGER_ENEMY_MOVE, board.turn == enemy, 0)
        + weigh_each(info, side, terms.DANGER_WEAK_SQUARE, weak & info.king_zone[side])
        + weigh(info, side, terms.DANGER_NO_QUEEN, board.kinds[QUEEN] & board.sides[enemy] == 0, 0)
        + weigh_each(info, side, terms.DANGER_PIN, info.king_blockers[side] & board.sides[side])
        + weigh(info, side, terms.DANGER_DISCOVERY, discoverers(info, board, enemy) != 0, 0)
        + weigh(info, side, terms.DANGER_CROWD + min(info.king_attackers[side], 5), 1, 0)
        + weigh_each(info, side, terms.DANGER_DOUBLE_ATTACK, info.attacked_twice[enemy] & ours[KING])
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
