"""Ways for tests to drive the kernel. They use the flavour that checks every index."""

import ctypes

from uci_engine.evaluation.weights import default_weights
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.driver.compiled_searcher import CompiledSearcher
from uci_engine.native.driver.margin_text import DEFAULT_MARGINS
from uci_engine.native.driver.memory import TableMemory
from uci_engine.native.driver.search_thread import SearchThread
from uci_engine.search.searcher import Control


def checked(entry_point):
    return wait_for_kernel("checked").compiled(entry_point)


def new_thread(weights=None):
    thread = SearchThread(wait_for_kernel("checked"))
    thread.table = TableMemory(1)
    thread.use_table(thread.table)
    thread.use_weights(weights or default_weights())
    thread.use_margins(DEFAULT_MARGINS)
    thread.prepare(ctypes.c_int64(0), None, 0)
    return thread


def new_searcher(flavour="checked", **settings):
    return CompiledSearcher(wait_for_kernel(flavour), default_weights(), **settings)


def deepen(searcher, board, depth, nodes=None, mate_in=None):
    """The line of each iteration."""
    control = Control()
    control.node_limit, control.mate_in = nodes, mate_in
    moves, lines = list(board.legal_moves), []
    searcher.begin(board, control)
    for iteration in range(1, depth + 1):
        if line := searcher.search(iteration, moves, lambda line: None):
            lines.append(line)
            moves.insert(0, moves.pop(moves.index(line.pv[0])))
        if not line or line.bound != "exact":
            break
    searcher.end()
    return lines
