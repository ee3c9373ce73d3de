"""The moves of a game that is limited by nodes, each in one call, so that Python costs next to nothing."""

from uci_engine.core.bitboards import WHITE
from uci_engine.core.scores import MAX_PLY
from uci_engine.kernel.aspiration import open_window, search_window
from uci_engine.kernel.draws import is_draw
from uci_engine.kernel.movegen import list_legal_moves
from uci_engine.kernel.position import is_noisy
from uci_engine.kernel.sample import Sample, pack
from uci_engine.kernel.state import Worker, frame_at
from uci_engine.kernel.transposition import AGE_MASK, AGE_STEP, EXACT, NO_BOUND, NO_SCORE
from uci_engine.kernel.traversal import advance

OVERRUN = 8  # an iteration may run on to this many times the nodes asked for
GOES_ON, CHECKMATE, DRAWN = range(3)


def think(worker: Worker, nodes: int, sample: Sample) -> bool:
    """Deepen until an iteration ends beyond `nodes`, so that no work is thrown away.

    The best move becomes the first root move, and the sample gets the position and White's score.
    Returns whether the position is quiet, and so fit to train on.
    """
    root = frame_at(worker, 0)
    worker.root_move_count = list_legal_moves(root)
    for index in range(worker.root_move_count):
        worker.root_moves[index] = root.moves[index]
    worker.nodes, worker.node_limit, worker.stopped = 0, OVERRUN * nodes, False
    worker.age = (worker.age + AGE_STEP) & AGE_MASK
    depth, score = 0, NO_SCORE
    while worker.nodes < nodes and depth < MAX_PLY - 1:
        depth += 1
        open_window(worker, depth, score)
        bound = search_window(worker)
        while bound != EXACT and bound != NO_BOUND:
            bound = search_window(worker)
        score = worker.window.score if bound == EXACT else score
    pack(root.position, sample)
    sample.score = 0 if score == NO_SCORE else score if root.position.turn == WHITE else -score
    return not (worker.stopped or root.position.checkers or is_noisy(root.position, worker.root_moves[0]))


def play_on(worker: Worker, move: int) -> int:
    """Play a move that `think` chose, and say whether the game goes on."""
    advance(worker, move)
    root = frame_at(worker, 0)
    if list_legal_moves(root) == 0:
        return CHECKMATE if root.position.checkers else DRAWN
    return DRAWN if is_draw(worker, 0) else GOES_ON
