"""The pieces: their mobility and their posts. Walking over them also builds the attack maps."""

from uci_engine.bits import (
    ANY,
    BISHOP,
    BLACK,
    DARK_SQUARES,
    EVERYWHERE,
    FILES,
    KING,
    KING_ATTACKS,
    KNIGHT,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    bishop_attacks,
    bit,
    distance,
    drop_lowest,
    east,
    forward,
    front_span,
    lowest,
    own_rank,
    pawn_attacks,
    piece_attacks,
    popcount,
    rook_attacks,
    west,
)
from uci_engine.evaluation import terms
from uci_engine.evaluation.facts import Facts, Men, weigh, weigh_each
from uci_engine.evaluation.regions import (
    CENTRE,
    HOME_PAWN_RANKS,
    KING_OFFSET,
    KING_ZONE,
    OUTPOST_RANKS,
    RANKS_AHEAD,
)
from uci_engine.records import inlined

MOBILITY = (0, 0, terms.KNIGHT_MOBILITY, terms.BISHOP_MOBILITY, terms.ROOK_MOBILITY, terms.QUEEN_MOBILITY)


@inlined
def pinned_men(men: Men, side: int, king: int) -> int:
    """The men of `side` that alone stand between their king and an enemy slider."""
    occupied, own, enemy = men.kinds[ANY], men.sides[side], men.sides[side ^ 1]
    diagonal = bishop_attacks(king, enemy) & (men.kinds[BISHOP] | men.kinds[QUEEN]) & enemy
    straight = rook_attacks(king, enemy) & (men.kinds[ROOK] | men.kinds[QUEEN]) & enemy
    pinned = 0
    while diagonal:
        pinned |= bishop_attacks(lowest(diagonal), occupied) & bishop_attacks(king, occupied)
        diagonal = drop_lowest(diagonal)
    while straight:
        pinned |= rook_attacks(lowest(straight), occupied) & rook_attacks(king, occupied)
        straight = drop_lowest(straight)
    return pinned & own


@inlined
def start_attack_maps(facts: Facts, men: Men, side: int) -> None:
    """Note what the king and pawns attack, which the terms for the pieces depend on."""
    king = lowest(men.kinds[KING] & men.sides[side])
    ahead = forward(side, men.kinds[PAWN] & men.sides[side])
    by_pawns, by_two_pawns = east(ahead) | west(ahead), east(ahead) & west(ahead)
    facts.king[side] = king
    facts.king_zone[side] = KING_ZONE[king] & ~by_two_pawns
    facts.pinned[side] = pinned_men(men, side, king)
    facts.attacks[side][PAWN] = by_pawns
    facts.attacks[side][KING] = KING_ATTACKS[king]
    facts.attacks[side][ANY] = by_pawns | KING_ATTACKS[king]
    facts.attacked_twice[side] = by_two_pawns | (by_pawns & KING_ATTACKS[king])


@inlined
def safe_squares(facts: Facts, men: Men, side: int) -> int:
    """The squares that count as mobility: no enemy pawn attacks them and no own man is stuck there."""
    stuck_pawns = men.kinds[PAWN] & (forward(side ^ 1, men.kinds[ANY]) | HOME_PAWN_RANKS[side])
    stuck = (stuck_pawns | men.kinds[KING]) & men.sides[side]
    return EVERYWHERE & ~(stuck | facts.attacks[side ^ 1][PAWN])


@inlined
def outposts(facts: Facts, men: Men, side: int) -> int:
    ever_attacked = pawn_attacks(side ^ 1, front_span(side ^ 1, men.kinds[PAWN] & men.sides[side ^ 1]))
    return OUTPOST_RANKS[side] & facts.attacks[side][PAWN] & ~ever_attacked


@inlined
def post_by_kings(facts: Facts, side: int, kind: int, square: int) -> int:
    piece, table = bit(square), (kind - KNIGHT) * 64
    attack = terms.ATTACK_SQUARES + table + KING_OFFSET[facts.king[side ^ 1]][square]
    defence = terms.DEFENCE_SQUARES + table + KING_OFFSET[facts.king[side]][square]
    return weigh(facts, side, attack, 1, piece) + weigh(facts, side, defence, 1, piece)


@inlined
def minor_post(facts: Facts, men: Men, side: int, kind: int, square: int, reach: int, posts: int) -> int:
    piece, which = bit(square), kind - KNIGHT
    return (
        weigh_each(facts, side, terms.OUTPOST + which, piece & posts)
        + weigh(facts, side, terms.OUTPOST_IN_REACH + which, reach & posts & ~men.sides[side] != 0, piece)
        + weigh_each(facts, side, terms.BEHIND_PAWN + which, piece & forward(side ^ 1, men.kinds[PAWN]))
        + weigh(facts, side, terms.FAR_FROM_KING + which, distance(facts.king[side], square), piece)
    )


@inlined
def bishop_post(facts: Facts, men: Men, side: int, square: int) -> int:
    bishop = bit(square)
    on_colour = men.kinds[PAWN] & (LIGHT_SQUARES if bishop & LIGHT_SQUARES else DARK_SQUARES)
    in_the_way = on_colour & men.sides[side]
    blocked = in_the_way & forward(side ^ 1, men.kinds[ANY])
    sees_centre = popcount(bishop_attacks(square, men.kinds[PAWN]) & CENTRE) > 1
    return (
        weigh(facts, side, terms.BAD_BISHOP, popcount(in_the_way), bishop)
        + weigh(facts, side, terms.HEMMED_BISHOP, popcount(blocked), bishop)
        + weigh(facts, side, terms.LONG_DIAGONAL, sees_centre, bishop)
        + weigh(facts, side, terms.BISHOP_TARGETS, popcount(on_colour & ~in_the_way), bishop)
    )


@inlined
def rook_post(facts: Facts, men: Men, side: int, square: int) -> int:
    rook, file = bit(square), FILES[square & 7]
    pawns = men.kinds[PAWN] & file
    half_open = (pawns != 0) & (pawns & men.sides[side] == 0)
    faces_queen = men.kinds[QUEEN] & men.sides[side ^ 1] & file != 0
    king = men.kinds[KING] & men.sides[side ^ 1]
    cuts_off = (rook & own_rank(side, 6) != 0) & (king & own_rank(side, 7) != 0)
    return (
        weigh(facts, side, terms.ROOK_OPEN_FILE, pawns == 0, rook)
        + weigh(facts, side, terms.ROOK_HALF_OPEN_FILE, half_open, rook)
        + weigh(facts, side, terms.ROOK_FACING_QUEEN, faces_queen, rook)
        + weigh(facts, side, terms.ROOK_ON_SEVENTH, cuts_off, rook)
    )


@inlined
def queen_post(facts: Facts, men: Men, side: int, square: int, reach: int) -> int:
    behind_first, enemy = men.kinds[ANY] & ~reach, men.sides[side ^ 1]
    snipers = bishop_attacks(square, behind_first) & men.kinds[BISHOP]
    snipers |= rook_attacks(square, behind_first) & men.kinds[ROOK]
    score = weigh(facts, side, terms.QUEEN_EXPOSED, snipers & enemy & ~reach != 0, bit(square))
    return score + weigh(
        facts, side, terms.QUEEN_DISTANCE, distance(facts.king[side ^ 1], square), bit(square)
    )


@inlined
def pieces_of_kind(facts: Facts, men: Men, side: int, kind: int, safe: int, posts: int) -> int:
    enemy, which = side ^ 1, kind - KNIGHT
    # Sliders see through queens, and rooks through their own rooks, as a battery does.
    obstacles = men.kinds[ANY]
    if kind != QUEEN:
        obstacles &= ~men.kinds[QUEEN]
    if kind == ROOK:
        obstacles &= ~(men.kinds[ROOK] & men.sides[side])

    score = attacked = attackers = attacks_beside_king = 0
    own = rest = men.kinds[kind] & men.sides[side]
    while rest:
        square = lowest(rest)
        rest = drop_lowest(rest)
        reach = piece_attacks(kind, square, obstacles)
        attacked |= reach
        facts.attacked_twice[side] |= facts.attacks[side][ANY] & reach
        facts.attacks[side][ANY] |= reach
        attackers += reach & facts.king_zone[enemy] != 0
        attacks_beside_king += popcount(reach & facts.attacks[enemy][KING])

        score += weigh(facts, side, MOBILITY[kind] + popcount(reach & safe), 1, bit(square))
        ahead = reach & safe & RANKS_AHEAD[side][square]
        score += weigh(facts, side, terms.FORWARD_MOBILITY + which, popcount(ahead), bit(square))
        score += post_by_kings(facts, side, kind, square)
        if kind == QUEEN:
            score += queen_post(facts, men, side, square, reach)
        if kind <= BISHOP:
            score += minor_post(facts, men, side, kind, square, reach, posts)
        if kind == BISHOP:
            score += bishop_post(facts, men, side, square)
        if kind == ROOK:
            score += rook_post(facts, men, side, square)

    facts.attacks[side][kind] = attacked
    facts.danger[enemy] += weigh(facts, enemy, terms.DANGER_ATTACKER + which, attackers, 0)
    facts.danger[enemy] += weigh(facts, enemy, terms.DANGER_ZONE_ATTACK + which, attacks_beside_king, 0)
    facts.danger[enemy] += weigh_each(facts, enemy, terms.DANGER_FORCE + which, own)
    facts.danger[side] += weigh(
        facts, side, terms.DANGER_DEFENDER + which, attacked & facts.king_zone[side] != 0, 0
    )
    return score


@inlined
def minor_pieces(facts: Facts, men: Men, side: int) -> int:
    safe, posts = safe_squares(facts, men, side), outposts(facts, men, side)
    return (
        pieces_of_kind(facts, men, side, KNIGHT, safe, posts)
        + pieces_of_kind(facts, men, side, BISHOP, safe, posts)
        + weigh_each(facts, side, terms.PINNED, facts.pinned[side] & men.kinds[PAWN])
        + weigh_each(facts, side, terms.PINNED + 1, facts.pinned[side] & ~men.kinds[PAWN])
    )


@inlined
def major_pieces(facts: Facts, men: Men, side: int, kind: int) -> int:
    """A square that a lesser enemy piece attacks is not safe, so those must be walked first."""
    theirs = facts.attacks[side ^ 1]
    lesser = theirs[KNIGHT] | theirs[BISHOP] | (theirs[ROOK] if kind == QUEEN else 0)
    return pieces_of_kind(facts, men, side, kind, safe_squares(facts, men, side) & ~lesser, 0)


@inlined
def pieces(facts: Facts, men: Men) -> int:
    """White's lead."""
    score = minor_pieces(facts, men, WHITE) - minor_pieces(facts, men, BLACK)
    score += major_pieces(facts, men, WHITE, ROOK) - major_pieces(facts, men, BLACK, ROOK)
    return score + major_pieces(facts, men, WHITE, QUEEN) - major_pieces(facts, men, BLACK, QUEEN)
