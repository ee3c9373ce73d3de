"""Ranking the root moves by the tablebases. The search then chooses among the best."""

from collections.abc import Callable, Sequence
from enum import IntEnum

import chess

from uci_engine.classic.rules import position_key, seen_twice
from uci_engine.core.scores import MAX_EVAL
from uci_engine.formats.game_end import FIFTY_MOVES
from uci_engine.play.tablebase import Tablebase
from uci_engine.play.win_proof import Answer, WinProof
from uci_engine.search.deepening import TableVerdict

# While a win needs no more of the fifty moves' plies than this, the search may pick among the winning moves,
# which looks more natural than racing for the next capture. Beyond it the tables lead.
_LEISURE = 60
_ON_THE_EDGE = 50  # the score of a win that may need one ply more than the fifty-move rule leaves


class _Win(IntEnum):
    """How good a move is. A loss has the negated value, and a draw is 0."""

    SPOILT = 1  # a draw by the fifty-move rule or by repetition, if the defender makes no mistake
    UNPROVEN = 2
    PROVEN = 3


def rank_root_moves(
    tablebase: Tablebase, board: chess.Board, moves: Sequence[chess.Move], out_of_time: Callable[[], bool]
) -> dict[chess.Move, TableVerdict]:
    """A verdict on every move, or on none if the position is not covered."""
    outcomes = _outcomes(tablebase, board, moves, out_of_time) if tablebase.covers(board) else {}
    verdicts = {move: TableVerdict((0, 0), 0, 0) for move in outcomes}
    for place, outcome in enumerate(sorted(set(outcomes.values()), reverse=True)):
        if outcome:
            proof = WinProof(tablebase, board, board.turn == (outcome > 0), out_of_time)
            alike = [move for move in moves if outcomes[move] == outcome]
            verdicts |= _rank_decisive(proof, board, alike, outcome, are_best=place == 0)
    return verdicts


def _outcomes(
    tablebase: Tablebase, root: chess.Board, moves: Sequence[chess.Move], out_of_time: Callable[[], bool]
) -> dict[chess.Move, int]:
    """The WDL value of each move for the side that plays it, if all can be read."""
    board, traps, outcomes = root.copy(stack=False), seen_twice(root), {}
    for move in moves:
        board.push(move)
        if board.is_checkmate():
            outcomes[move] = 2
        elif board.halfmove_clock >= FIFTY_MOVES or position_key(board) in traps:
            outcomes[move] = 0
        elif out_of_time() or (wdl := tablebase.wdl(board)) is None:
            return {}
        else:
            outcomes[move] = -wdl
        board.pop()
    return outcomes


def _rank_decisive(
    proof: WinProof, board: chess.Board, moves: list[chess.Move], outcome: int, are_best: bool
) -> dict[chess.Move, TableVerdict]:
    """Rank moves that all have one outcome. The winner seeks short distances, and the loser long ones."""
    sign = 1 if outcome > 0 else -1
    distances = {move: distance for move in moves if (distance := proof.distance_after(move))}
    if abs(outcome) == 1:
        return {move: _verdict(sign, _Win.SPOILT, distances.get(move, 0), 0) for move in moves}
    if len(distances) < len(moves):
        return {move: _without_distance(sign, proof.wins_after(move), board) for move in moves}

    moves = sorted(moves, key=distances.__getitem__)
    if are_best:
        proof.deepen(moves, distances[moves[0 if sign > 0 else -1]])
    hurry, verdicts = bool(seen_twice(board)), {}
    for place, move in enumerate(moves):
        distance, wins = distances[move], proof.wins_after(move)
        needed = distance if board.is_zeroing(move) else board.halfmove_clock + distance
        if wins:
            delay = distance if hurry or needed > _LEISURE else 0
            verdicts[move] = _verdict(sign, _Win.PROVEN, delay, MAX_EVAL)
        elif wins is None:
            # No two rank alike, since only the first has been looked at closely.
            score = MAX_EVAL if needed < FIFTY_MOVES else _ON_THE_EDGE
            verdicts[move] = _verdict(sign, _Win.UNPROVEN, place, score)
        else:
            verdicts[move] = _verdict(sign, _Win.SPOILT, distance, 0)
    return verdicts


def _without_distance(sign: int, wins: Answer, board: chess.Board) -> TableVerdict:
    """With no DTZ table, or no time for it, only a move that resets the counter surely keeps the result."""
    if wins is not None:
        return _verdict(sign, _Win.PROVEN, 0, MAX_EVAL) if wins else _verdict(sign, _Win.SPOILT, 0, 0)
    least = 1 if board.halfmove_clock else MAX_EVAL
    return TableVerdict((sign * _Win.UNPROVEN, 0), *sorted((sign * least, sign * MAX_EVAL)))


def _verdict(sign: int, win: _Win, delay: int, score: int) -> TableVerdict:
    return TableVerdict((sign * win, -sign * delay), sign * score, sign * score)
