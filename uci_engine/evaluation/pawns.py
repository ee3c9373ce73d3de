"""Pawn structure."""

from uci_engine.core.bitboards import (
    PAWN,
    PAWN_ATTACKS,
    bit,
    clear_lsb,
    east,
    edge_distance,
    files_of,
    forward,
    front_span,
    lsb,
    pawn_attacks,
    popcount,
    relative_rank,
    west,
)
from uci_engine.core.structs import inlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh, weigh_each
from uci_engine.evaluation.regions import (
    CENTRE_FILES,
    FILE_AHEAD,
    HOLE_RANKS,
    NEIGHBOUR_FILES,
    NEIGHBOURS_AHEAD,
)


@inlined
def pawn_structure(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Depends on the pawns alone, so the kernel caches it. Adds the passed pawns to `info`."""
    ours = board.kinds[PAWN] & board.sides[side]
    theirs = board.kinds[PAWN] & board.sides[side ^ 1]
    files = files_of(ours)
    score = weigh(info, side, terms.ISLANDS + popcount(files & ~east(files)), 1, 0)
    holes = CENTRE_FILES & HOLE_RANKS[side] & ~pawn_attacks(side, front_span(side, ours))
    score += weigh_each(info, side, terms.HOLES, holes)
    rest = ours
    while rest:
        square = lsb(rest)
        rest = clear_lsb(rest)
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
        connected = supporters | abreast != 0
        isolated = neighbours == 0
        left_behind = neighbours & ~NEIGHBOURS_AHEAD[side][square] == 0
        held_back = step_guards | (theirs & step) != 0
        backward = (not isolated) & left_behind & held_back

        score += weigh(info, side, terms.ISOLATED + open_file, isolated, pawn)
        score += weigh(info, side, terms.BACKWARD + open_file, backward, pawn)
        score += weigh(info, side, terms.DOUBLED + isolated, doubled, pawn)
        score += weigh(info, side, terms.SUPPORTED + rank, popcount(supporters), pawn)
        score += weigh(info, side, terms.PHALANX + rank, abreast != 0, pawn)
        score += weigh(info, side, terms.RAMMED + rank, theirs & step != 0, pawn)
        score += weigh(info, side, terms.UNOPPOSED + edge_distance(square & 7), open_file, pawn)
        score += weigh(info, side, terms.CONNECTED_UNOPPOSED + rank, open_file & connected, pawn)
        score += weigh(info, side, terms.LEVER + rank, levers != 0, pawn)

        if open_file and not doubled:
            if not sentries:
                info.passed |= pawn
                score += weigh(info, side, terms.PASSED + rank, 1, pawn)
                score += weigh(info, side, terms.PASSED_FILE + edge_distance(square & 7), 1, pawn)
            elif sentries == levers | step_guards and popcount(abreast) >= popcount(step_guards):
                score += weigh(info, side, terms.CANDIDATE + rank, 1, pawn)
    return score
