"""Comparing the compiled form with the Python form, before it is trusted."""

import collections
import math
import random
from collections.abc import Callable

import chess

from uci_engine.core.scores import MAX_EVAL
from uci_engine.heuristics.boards import PACKED_BOARD, Fields, board_of, fields_of, unpack_board
from uci_engine.heuristics.compiler.cached_code import keep_entry
from uci_engine.heuristics.compiler.compiled import CompiledHeuristic
from uci_engine.heuristics.compiler.emitter import RAISES
from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.native.cache_files import find_entry

POSITIONS = 3000
TOLERANCE = 1e-6  # centipawns
MOST_DEFERRED = 0.2  # beyond this share of the positions, it would be no faster than Python

_POSITIONS_ENTRY = f"kernel-positions-{POSITIONS}v1.bin"


def verify(
    compiled: CompiledHeuristic, function: Callable[[chess.Board], float], pause: Callable[[], None]
) -> None:
    """Raise `Refusal` if the forms differ, or too many positions are left to Python."""
    packed = _sample_positions(pause)
    statuses: dict[int, int] = {}

    def note(index: int, status: int) -> float:
        statuses[index] = status
        return math.nan

    scores = compiled.scores(packed, note)
    limits = collections.Counter(status for status in statuses.values() if status != RAISES)
    if limits.total() > MOST_DEFERRED * len(scores):
        limit = compiled.program.limit_of(limits.most_common(1)[0][0])
        refusal = Refusal(limit.reason, limit.advice)
        refusal.file, refusal.line = limit.file, limit.line or None
        raise refusal
    needless = 0
    for index, score in enumerate(scores):
        if statuses.get(index, RAISES) != RAISES:
            continue  # which spares us any call that would hang
        fields = unpack_board(packed, index)
        expected = _python_score(function, fields)
        needless += index in statuses and expected is not None
        if index not in statuses and (expected is None or abs(score - expected) > TOLERANCE):
            instead = "an error" if expected is None else f"{expected:g}"
            reason = f"compiled, it would score {score:g} rather than {instead} in {board_of(fields).fen()}"
            raise Refusal(reason, "if it depends on the order of a set, sort the set first")
        pause()
    if needless > MOST_DEFERRED * len(scores):
        raise Refusal("compiled, it would leave most positions to Python")


def _python_score(function: Callable[[chess.Board], float], fields: Fields) -> float | None:
    """None if anything is wrong with the call."""
    board = board_of(fields)
    try:
        score = function(board)
        is_sound = not isinstance(score, bool) and math.isfinite(score) and fields_of(board) == fields
    except BaseException:
        return None
    return max(-MAX_EVAL, min(MAX_EVAL, score)) if is_sound else None


def _sample_positions(pause: Callable[[], None]) -> bytes:
    """From games of random moves, which reach checks, promotions and bare kings. Every third is Chess960."""
    if packed := find_entry(_POSITIONS_ENTRY):
        return packed
    rng, rows = random.Random(0), list[bytes]()
    while len(rows) < POSITIONS:
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if rng.random() < 1 / 3 else chess.Board()
        while (
            board.ply() < 200 and (moves := list(board.legal_moves)) and not board.is_insufficient_material()
        ):
            rows.append(PACKED_BOARD.pack(*fields_of(board)))
            rare = [move for move in moves if board.is_castling(move) or board.is_capture(move)]
            board.push(rng.choice(rare if rare and rng.random() < 0.2 else moves))
            pause()
    packed = b"".join(rows[:POSITIONS])
    keep_entry(_POSITIONS_ENTRY, packed)
    return packed
