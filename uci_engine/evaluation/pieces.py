"""The pieces: their mobility and their posts. Walking over them also builds the attack maps."""

from uci_engine.core.bitboards import (
    ANY,
    BETWEEN,
    BISHOP,
    BLACK,
    EVERYWHERE,
    FILES,
    KING,
    KING_ATTACKS,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    bishop_attacks,
    bit,
    clear_lsb,
    east,
    forward,
    front_span,
    lsb,
    own_rank,
    pawn_attacks,
    piece_attacks,
    popcount,
    rook_attacks,
    same_colour,
    west,
)
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh, weigh_each
from uci_engine.evaluation.material import piece_points
from uci_engine.evaluation.regions import (
    BEHIND_KING,
    CENTRE,
    HOME_PAWN_RANKS,
    KING_OFFSET,
    KING_ZONE,
    OUTPOST_RANKS,
    RANKS_AHEAD,
)

MOBILITY = (0, 0, terms.KNIGHT_MOBILITY, terms.BISHOP_MOBILITY, terms.ROOK_MOBILITY, terms.QUEEN_MOBILITY)


@inlined
def king_blockers(board: Bitboards, side: int, king: int) -> int:
    """The pieces that alone stand between the king of `side` and an enemy slider."""
    kinds, enemy = board.kinds, board.sides[side ^ 1]
    snipers = bishop_attacks(king, 0) & (kinds[BISHOP] | kinds[QUEEN]) & enemy
    snipers |= rook_attacks(king, 0) & (kinds[ROOK] | kinds[QUEEN]) & enemy
    blockers = 0
    while snipers:
        shields = BETWEEN[king][lsb(snipers)] & kinds[ANY]
        blockers |= 0 if clear_lsb(shields) else shields
        snipers = clear_lsb(snipers)
    return blockers


@inlined
def start_attack_maps(info: EvalInfo, board: Bitboards, side: int) -> None:
    """Note what the king and pawns attack, which the terms for the pieces depend on."""
    king = lsb(board.kinds[KING] & board.sides[side])
    ahead = forward(side, board.kinds[PAWN] & board.sides[side])
    by_pawns, by_two_pawns = east(ahead) | west(ahead), east(ahead) & west(ahead)
    info.king[side], info.piece_points[side] = king, piece_points(board, side)
    info.bishop_xrays[side] = info.rook_xrays[side] = 0
    info.king_zone[side] = KING_ZONE[king] & ~by_two_pawns
    info.king_blockers[side], info.king_attackers[side] = king_blockers(board, side, king), 0
    info.attacks[side][PAWN] = by_pawns
    info.attacks[side][KING] = KING_ATTACKS[king]
    info.attacks[side][ANY] = by_pawns | KING_ATTACKS[king]
    info.attacked_twice[side] = by_two_pawns | (by_pawns & KING_ATTACKS[king])


@inlined
def safe_squares(info: EvalInfo, board: Bitboards, side: int) -> int:
    """The squares that count as mobility: no enemy pawn attacks them and no own piece is stuck there."""
    stuck_pawns = board.kinds[PAWN] & (forward(side ^ 1, board.kinds[ANY]) | HOME_PAWN_RANKS[side])
    stuck = (stuck_pawns | board.kinds[KING]) & board.sides[side]
    return EVERYWHERE & ~(stuck | info.attacks[side ^ 1][PAWN])


@inlined
def outposts(info: EvalInfo, board: Bitboards, side: int) -> int:
    ever_attacked = pawn_attacks(side ^ 1, front_span(side ^ 1, board.kinds[PAWN] & board.sides[side ^ 1]))
    return OUTPOST_RANKS[side] & info.attacks[side][PAWN] & ~ever_attacked


@inlined
def post_by_kings(info: EvalInfo, side: int, kind: int, square: int) -> int:
    piece, table = bit(square), (kind - KNIGHT) * 64
    attack = terms.ATTACK_SQUARES + table + KING_OFFSET[info.king[side ^ 1]][square]
    defence = terms.DEFENCE_SQUARES + table + KING_OFFSET[info.king[side]][square]
    return weigh(info, side, attack, 1, piece) + weigh(info, side, defence, 1, piece)


@inlined
def minor_post(
    info: EvalInfo, board: Bitboards, side: int, kind: int, square: int, reach: int, posts: int
) -> int:
    piece, which = bit(square), kind - KNIGHT
    return (
        weigh_each(info, side, terms.OUTPOST + which, piece & posts)
        + weigh(info, side, terms.OUTPOST_IN_REACH + which, reach & posts & ~board.sides[side] != 0, piece)
        + weigh_each(info, side, terms.BEHIND_PAWN + which, piece & forward(side ^ 1, board.kinds[PAWN]))
    )


@inlined
def aim_at_king(info: EvalInfo, side: int, kind: int, xrays: int) -> None:
    enemy = side ^ 1
    is_aimed = xrays & info.king_zone[enemy] != 0
    info.danger[enemy] += weigh(info, enemy, terms.DANGER_AIM + kind - BISHOP, is_aimed, 0)


@inlined
def bishop_post(info: EvalInfo, board: Bitboards, side: int, square: int) -> int:
    bishop = bit(square)
    on_colour = board.kinds[PAWN] & same_colour(square)
    in_the_way = on_colour & board.sides[side]
    blocked = in_the_way & forward(side ^ 1, board.kinds[ANY])
    diagonals = bishop_attacks(square, board.kinds[PAWN])
    sees_centre = popcount(diagonals & CENTRE) > 1
    fixed = on_colour & forward(side, board.kinds[PAWN] & board.sides[side]) & board.sides[side ^ 1]
    fixed &= ~info.attacks[side ^ 1][PAWN]
    info.bishop_xrays[side] |= diagonals
    aim_at_king(info, side, BISHOP, diagonals)
    return (
        weigh(info, side, terms.BAD_BISHOP, popcount(in_the_way), bishop)
        + weigh(info, side, terms.HEMMED_BISHOP, popcount(blocked), bishop)
        + weigh(info, side, terms.LONG_DIAGONAL, sees_centre, bishop)
        + weigh(info, side, terms.BISHOP_SCOPE, popcount(diagonals), bishop)
        + weigh(info, side, terms.BISHOP_FIXED_TARGETS, popcount(fixed), bishop)
        + weigh(info, side, terms.BISHOP_TARGETS, popcount(on_colour & ~in_the_way), bishop)
    )


@inlined
def rook_post(info: EvalInfo, board: Bitboards, side: int, square: int, moves: int) -> int:
    rook, file = bit(square), FILES[square & 7]
    pawns = board.kinds[PAWN] & file
    half_open = (pawns != 0) & (pawns & board.sides[side] == 0)
    closed = pawns & board.sides[side] & forward(side ^ 1, board.kinds[ANY]) & RANKS_AHEAD[side][square] != 0
    shut_in = (moves <= 3) & (BEHIND_KING[info.king[side]] & rook != 0)
    faces_queen = board.kinds[QUEEN] & board.sides[side ^ 1] & file != 0
    king = board.kinds[KING] & board.sides[side ^ 1]
    cuts_off = (rook & own_rank(side, 6) != 0) & (king & own_rank(side, 7) != 0)
    lines = rook_attacks(square, board.kinds[PAWN])
    info.rook_xrays[side] |= lines
    aim_at_king(info, side, ROOK, lines)
    return (
        weigh(info, side, terms.ROOK_OPEN_FILE, pawns == 0, rook)
        + weigh(info, side, terms.ROOK_HALF_OPEN_FILE, half_open, rook)
        + weigh(info, side, terms.ROOK_CLOSED_FILE, closed, rook)
        + weigh(info, side, terms.ROOK_SHUT_IN, shut_in, rook)
        + weigh(info, side, terms.ROOK_FACING_QUEEN, faces_queen, rook)
        + weigh(info, side, terms.ROOK_ON_SEVENTH, cuts_off, rook)
    )


@inlined
def queen_post(info: EvalInfo, board: Bitboards, side: int, square: int, reach: int) -> int:
    behind_first, enemy = board.kinds[ANY] & ~reach, board.sides[side ^ 1]
    snipers = bishop_attacks(square, behind_first) & board.kinds[BISHOP]
    snipers |= rook_attacks(square, behind_first) & board.kinds[ROOK]
    queen, home = bit(square), own_rank(side, 0)
    undeveloped = (board.kinds[KNIGHT] | board.kinds[BISHOP]) & board.sides[side] & home
    score = weigh(info, side, terms.EARLY_QUEEN, 0 if queen & home else popcount(undeveloped), queen)
    return score + weigh(info, side, terms.QUEEN_EXPOSED, snipers & enemy & ~reach != 0, queen)


@inlined
def pieces_of_kind(info: EvalInfo, board: Bitboards, side: int, kind: int, safe: int, posts: int) -> int:
    enemy, which = side ^ 1, kind - KNIGHT
    # Sliders see through queens, and rooks through their own rooks, as a battery does.
    obstacles = board.kinds[ANY]
    if kind != QUEEN:
        obstacles &= ~board.kinds[QUEEN]
    if kind == ROOK:
        obstacles &= ~(board.kinds[ROOK] & board.sides[side])

    score = attacked = attackers = attacks_beside_king = 0
    own = rest = board.kinds[kind] & board.sides[side]
    while rest:
        square = lsb(rest)
        rest = clear_lsb(rest)
        reach = piece_attacks(kind, square, obstacles)
        attacked |= reach
        info.attacked_twice[side] |= info.attacks[side][ANY] & reach
        info.attacks[side][ANY] |= reach
        attackers += reach & info.king_zone[enemy] != 0
        attacks_beside_king += popcount(reach & info.attacks[enemy][KING])

        score += weigh(info, side, MOBILITY[kind] + popcount(reach & safe), 1, bit(square))
        ahead = reach & safe & RANKS_AHEAD[side][square]
        score += weigh(info, side, terms.FORWARD_MOBILITY + which, popcount(ahead), bit(square))
        score += post_by_kings(info, side, kind, square)
        if kind == QUEEN:
            score += queen_post(info, board, side, square, reach)
        if kind <= BISHOP:
            score += minor_post(info, board, side, kind, square, reach, posts)
        if kind == BISHOP:
            score += bishop_post(info, board, side, square)
        if kind == ROOK:
            score += rook_post(info, board, side, square, popcount(reach & safe))

    info.attacks[side][kind] = attacked
    info.king_attackers[enemy] += attackers
    info.danger[enemy] += weigh(info, enemy, terms.DANGER_ATTACKER + which, attackers, 0)
    info.danger[enemy] += weigh(info, enemy, terms.DANGER_ZONE_ATTACK + which, attacks_beside_king, 0)
    info.danger[enemy] += weigh_each(info, enemy, terms.DANGER_FORCE + which, own)
    info.danger[side] += weigh(
        info, side, terms.DANGER_DEFENDER + which, attacked & info.king_zone[side] != 0, 0
    )
    return score


@outlined
def minor_pieces(info: EvalInfo, board: Bitboards, side: int) -> int:
    safe, posts = safe_squares(info, board, side), outposts(info, board, side)
    info.safe[side] = safe
    pinned = info.king_blockers[side] & board.sides[side]
    return (
        pieces_of_kind(info, board, side, KNIGHT, safe, posts)
        + pieces_of_kind(info, board, side, BISHOP, safe, posts)
        + weigh_each(info, side, terms.PINNED, pinned & board.kinds[PAWN])
        + weigh_each(info, side, terms.PINNED + 1, pinned & ~board.kinds[PAWN])
    )


@outlined
def rooks(info: EvalInfo, board: Bitboards, side: int) -> int:
    info.safe[side] &= ~(info.attacks[side ^ 1][KNIGHT] | info.attacks[side ^ 1][BISHOP])
    return pieces_of_kind(info, board, side, ROOK, info.safe[side], 0)


@outlined
def queens(info: EvalInfo, board: Bitboards, side: int) -> int:
    return pieces_of_kind(info, board, side, QUEEN, info.safe[side] & ~info.attacks[side ^ 1][ROOK], 0)


@inlined
def pieces(info: EvalInfo, board: Bitboards) -> int:
    """White's lead. A square that a lesser enemy piece attacks is not safe, so those are walked first."""
    score = minor_pieces(info, board, WHITE) - minor_pieces(info, board, BLACK)
    score += rooks(info, board, WHITE) - rooks(info, board, BLACK)
    return score + queens(info, board, WHITE) - queens(info, board, BLACK)
