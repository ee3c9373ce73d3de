"""Probing the endgame tablebases inside the search. Python does the reading, so it is done sparingly."""

from uci_engine.core.bitboards import ANY, popcount
from uci_engine.core.scores import MATE_BOUND, MAX_PLY, TABLEBASE_WIN
from uci_engine.core.structs import inlined, outlined
from uci_engine.kernel.draws import DRAW
from uci_engine.kernel.intrinsics import call_address
from uci_engine.kernel.move_encoding import NO_MOVE
from uci_engine.kernel.state import Worker, frame_at
from uci_engine.kernel.transposition import EXACT, LOWER, NO_BOUND, UPPER, store_tt

# A probe answers for the side to move. Between these lie draws, also those by the fifty-move rule.
LOSS, WIN = -2, 2
NO_ANSWER = 3
ANSWER_DEPTH = MAX_PLY - 1  # no search knows better, so the table keeps an answer at the greatest depth


@inlined
def tablebase_cutoff(worker: Worker, ply: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether the tablebases settle this node. The score is then in the frame's TT entry."""
    position = frame_at(worker, ply).position
    return (
        popcount(position.kinds[ANY]) <= worker.tablebase_pieces
        and position.halfmove_clock == 0  # the tables know nothing of the moves already counted
        and position.castling == 0
        and ply > 0
        and depth >= worker.margins.tablebase_depth
        and probe_tablebase(worker, ply, alpha, beta)
    )


@outlined
def probe_tablebase(worker: Worker, ply: int, alpha: int, beta: int) -> bool:
    frame = frame_at(worker, ply)
    entry = frame.tt_entry
    if entry.depth != ANSWER_DEPTH or entry.bound == NO_BOUND:
        answer = call_address(worker.tablebase, worker, ply)
        if answer == NO_ANSWER:
            return False
        worker.tbhits += 1
        # A win is only a lower bound, as a search may find the mate.
        entry.bound = LOWER if answer == WIN else UPPER if answer == LOSS else EXACT
        entry.score = DRAW if entry.bound == EXACT else (TABLEBASE_WIN - ply) * answer // WIN
        frame.raw_eval, frame.attack = entry.static_eval, entry.attack
        store_tt(worker, frame, ply, ANSWER_DEPTH, NO_MOVE, entry.score, entry.bound)
    # Once a mate is in sight, only a search can say whether this position leads to a shorter one.
    return entry.bound == EXACT or (alpha < MATE_BOUND if entry.bound == LOWER else beta > -MATE_BOUND)
