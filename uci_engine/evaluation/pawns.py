"""Pawn structure and passed pawns."""

from uci_engine.bits import (
    ANY,
    KING,
    PAWN,
    PAWN_ATTACKS,
    RANKS,
    ROOK,
    WHITE,
    bit,
    distance,
    drop_lowest,
    east,
    edge_distance,
    forward,
    front_span,
    lowest,
    popcount,
    relative_rank,
    rook_attacks,
    west,
)
from uci_engine.evaluation import terms
from uci_engine.evaluation.facts import Facts, Men, weigh
from uci_engine.evaluation.regions import FILE_AHEAD, NEIGHBOUR_FILES, NEIGHBOURS_AHEAD
from uci_engine.records import inlined

FIRST_DANGEROUS_RANK = 3  # further back, what surrounds a passed pawn matters little


@inlined
def pawn_structure(facts: Facts, men: Men, side: int) -> int:
    """Depends on the pawns alone, so the kernel caches it. Adds the passed pawns to the facts."""
    ours = men.kinds[PAWN] & men.sides[side]
    theirs = men.kinds[PAWN] & men.sides[side ^ 1]
    files = front_span(WHITE, ours) & RANKS[7]
    score = weigh(facts, side, terms.ISLANDS + popcount(files & ~east(files)), 1, 0)
    rest = ours
    while rest:
        square = lowest(rest)
        rest = drop_lowest(rest)
        pawn, rank = bit(square), relative_rank(side, square)
        step = forward(side, pawn)

        neighbours = ours & NEIGHBOUR_FILES[square & 7]
        supporters = ours & PAWN_ATTACKS[side ^ 1][square]
        abreast = ours & (east(pawn) | west(pawn))
        sentries = theirs & NEIGHBOURS_AHEAD[side][square]
        levers = theirs & PAWN_ATTACKS[side][square]
        step_guards = theirs & (forward(side, PAWN_ATTACKS[side][square]))
        open_file = theirs & FILE_AHEAD[side][square] == 0
        doubled = ours & FILE_AHEAD[side][square] != 0
        isolated = neighbours == 0
        left_behind = neighbours & ~NEIGHBOURS_AHEAD[side][square] == 0
        held_back = step_guards | (theirs & step) != 0
        backward = (not isolated) & left_behind & held_back

        score += weigh(facts, side, terms.ISOLATED + open_file, isolated, pawn)
        score += weigh(facts, side, terms.BACKWARD + open_file, backward, pawn)
        score += weigh(facts, side, terms.DOUBLED + isolated, doubled, pawn)
        score += weigh(facts, side, terms.SUPPORTED + rank, popcount(supporters), pawn)
        score += weigh(facts, side, terms.PHALANX + rank, abreast != 0, pawn)
        score += weigh(facts, side, terms.RAMMED + rank, theirs & step != 0, pawn)
        score += weigh(facts, side, terms.MAJORITY + rank, open_file & (supporters | abreast != 0), pawn)
        score += weigh(facts, side, terms.LEVER + rank, levers != 0, pawn)

        if open_file and not doubled:
            if not sentries:
                facts.passed |= pawn
                score += weigh(facts, side, terms.PASSED + rank, 1, pawn)
                score += weigh(facts, side, terms.PASSED_FILE + edge_distance(square & 7), 1, pawn)
            elif sentries == levers | step_guards and popcount(abreast) >= popcount(step_guards):
                score += weigh(facts, side, terms.CANDIDATE + rank, 1, pawn)
    return score


def outruns_king(facts: Facts, men: Men, side: int, square: int) -> bool:
    """The rule of the square."""
    promotion = (square & 7) + (56 if side == WHITE else 0)
    moves = min(7 - relative_rank(side, square), 5)
    head_start = men.turn != side
    clear = men.kinds[ANY] & FILE_AHEAD[side][square] == 0
    return clear and distance(facts.king[side ^ 1], promotion) - head_start > moves


@inlined
def passed_pawns(facts: Facts, men: Men, side: int) -> int:
    """How the kings and pieces help or hinder each passed pawn."""
    enemy = side ^ 1
    enemy_has_pieces = men.sides[enemy] & ~(men.kinds[PAWN] | men.kinds[KING]) != 0
    score = unstoppable = 0
    rest = facts.passed & men.sides[side]
    while rest:
        square = lowest(rest)
        rest = drop_lowest(rest)
        pawn, rank = bit(square), relative_rank(side, square)
        if not enemy_has_pieces and outruns_king(facts, men, side, square):
            unstoppable |= pawn
        if rank < FIRST_DANGEROUS_RANK:
            continue

        step = forward(side, pawn)
        ahead = lowest(step)
        free = men.kinds[ANY] & step == 0
        held = facts.attacks[enemy][ANY] | men.sides[enemy]
        rooks_behind = men.kinds[ROOK] & FILE_AHEAD[enemy][square] & rook_attacks(square, men.kinds[ANY])
        safe_step = free & (held & step == 0)
        free_path = free & (held & FILE_AHEAD[side][square] == 0)
        guarded_step = free & (facts.attacks[side][ANY] & step != 0)
        loose = facts.attacks[enemy][ANY] & ~facts.attacks[side][ANY] & pawn != 0

        score += weigh(
            facts, side, terms.PASSED_ESCORT + rank, min(distance(facts.king[side], ahead), 5), pawn
        )
        score += weigh(
            facts, side, terms.PASSED_CHASE + rank, min(distance(facts.king[enemy], ahead), 5), pawn
        )
        score += weigh(facts, side, terms.PASSED_BLOCKED + rank, men.sides[enemy] & step != 0, pawn)
        score += weigh(facts, side, terms.PASSED_SAFE_STEP + rank, safe_step, pawn)
        score += weigh(facts, side, terms.PASSED_FREE_PATH + rank, free_path, pawn)
        score += weigh(facts, side, terms.PASSED_GUARDED_STEP + rank, guarded_step, pawn)
        score += weigh(facts, side, terms.PASSED_LOOSE + rank, loose, pawn)
        score += weigh(facts, side, terms.PASSED_ROOK_BEHIND, rooks_behind & men.sides[side] != 0, pawn)
        score += weigh(facts, side, terms.PASSED_ROOK_BEHIND + 1, rooks_behind & men.sides[enemy] != 0, pawn)
    return score + weigh(facts, side, terms.UNSTOPPABLE, unstoppable != 0, unstoppable)
