"""The slips that first heuristics usually have, each found by asking the heuristic about chosen positions."""

import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import chess

from uci_engine.heuristics.boards import pack_boards
from uci_engine.heuristics.loading import Heuristic, HeuristicError

GAMES = 10
SAMPLE_EVERY = 7  # plies; odd, so that both colours get to move
MAX_CHECK_SECONDS = 5  # a slow heuristic is asked about fewer positions
TIMED_SECONDS, MOST_TIMED = 0.01, 10_000
TOLERANCE = 0.001  # relative to the largest score, for rounding in floating point
QUEEN = 900
LEAST_QUEEN, GREATEST_QUEEN = 100, 9000  # what a queen may be worth in something like centipawns


@dataclass(frozen=True)
class Finding:
    topic: str
    passed: bool
    text: str
    is_note: bool = False  # no slip, but worth mending


@dataclass(frozen=True)
class _Asked:
    board: chess.Board
    score: float
    mirrored: float  # the score with the colours exchanged, the turn included
    repeated: float


def check_heuristic(heuristic: Heuristic) -> list[Finding]:
    def score(board: chess.Board) -> float:
        try:
            return heuristic(board)
        except HeuristicError as error:
            raise HeuristicError(f"{error}; in the position {board.fen()}") from error

    samples = []
    started = time.perf_counter()
    try:
        for board in _positions():
            samples.append(_Asked(board, score(board), score(board.mirror()), score(board)))
            if time.perf_counter() - started > MAX_CHECK_SECONDS:
                break
        # What the mover gains when the other side's queen is taken off, as White and then as Black.
        gains = [
            statistics.median(score(turned(without)) - score(turned(full)) for full, without in _queen_odds())
            for turned in (chess.Board.copy, chess.Board.mirror)
        ]
        compiling = _compiling(heuristic)
        speed = _speed(heuristic, [sample.board for sample in samples])
    except HeuristicError as error:
        return [Finding("behaviour", False, str(error))]

    return [
        Finding(
            "behaviour", True, f"returns a number and leaves the board alone in {2 * len(samples)} positions"
        ),
        compiling,
        speed,
        _point_of_view(*gains),
        _colours(samples, one_sided=gains[0] * gains[1] < 0),
        _scale(statistics.mean(map(abs, gains))),
    ]


def _compiling(heuristic: Heuristic) -> Finding:
    status = heuristic.status()
    if status.compiled:
        return Finding("compiles", True, "yes, so it plays at the compiled search's own speed")
    place = f"{status.file}:{status.line}: " if status.line else ""
    text = f"no, so it is called as Python, which is slower\n{place}{status.reason}\n{status.advice or ''}"
    return Finding("compiles", True, text.strip(), is_note=True)


def _speed(heuristic: Heuristic, boards: list[chess.Board]) -> Finding:
    """Of the form that plays. The boards are repeated until the time to ask no longer counts."""
    while True:
        packed = pack_boards(boards)
        heuristic.scores(packed)  # sends them
        started = time.perf_counter()
        heuristic.scores(packed)
        seconds = time.perf_counter() - started
        if seconds > TIMED_SECONDS or len(boards) > MOST_TIMED:
            break
        boards = boards * 8
    call = seconds / len(boards)
    microseconds = f"{call * 1e6:,.0f}" if call >= 1e-5 else f"{call * 1e6:.2g}"
    return Finding("speed", True, f"{microseconds} microseconds a call, {1 / call:,.0f} calls a second")


def _point_of_view(as_white: float, as_black: float) -> Finding:
    if as_white > 0 > as_black:
        cause = "scores from White's view, not the mover's; return -score when board.turn is chess.BLACK"
    elif as_black > 0 > as_white:
        cause = "scores from Black's view, not the mover's; return -score when board.turn is chess.WHITE"
    elif as_white < 0:
        cause = "scores from the view of the side that has just moved, not the mover's; return -score"
    elif as_white == 0 or as_black == 0:
        cause = "gives the mover nothing for winning a queen"
    else:
        return Finding("view", True, "scores for the side to move")
    return Finding("view", False, cause)


def _colours(samples: list[_Asked], one_sided: bool) -> Finding:
    """A heuristic that takes one colour's view is judged as if that were mended: one slip, one report."""
    tolerance = TOLERANCE * max(abs(sample.score) for sample in samples)
    tolerance = min(tolerance, 1)  # rounding to whole centipawns may differ by one
    for sample in samples:
        if abs(sample.score - sample.repeated) > tolerance:
            text = (
                f"cannot be compared: {sample.board.fen()} scores {sample.score:g}, then {sample.repeated:g}"
            )
            return Finding("colours", False, text)

    def difference(sample: _Asked) -> float:
        return abs(sample.score - (-sample.mirrored if one_sided else sample.mirrored))

    unequal = [sample for sample in samples if difference(sample) > tolerance]
    if not unequal:
        return Finding("colours", True, "treats White and Black alike")
    worst = max(unequal, key=difference)
    text = (
        f"treats the colours unequally in {len(unequal)} of {len(samples)} positions; {worst.board.fen()} "
        f"scores {worst.score:g}, but {worst.mirrored:g} with the colours exchanged"
    )
    return Finding("colours", False, text)


def _scale(queen: float) -> Finding:
    text = f"a queen is worth {queen:,.0f}" if queen >= 10 else f"a queen is worth {queen:.2g}"
    if LEAST_QUEEN <= queen <= GREATEST_QUEEN:
        return Finding("scale", True, text)
    text += f", too {'small' if queen < LEAST_QUEEN else 'large'} to be centipawns"
    if 0 < queen < LEAST_QUEEN:
        text += f"; multiply the score by about {float(f'{QUEEN / queen:.1g}'):,.0f}"
    return Finding("scale", False, text)


def _random_game(seed: int) -> Iterator[chess.Board]:
    """The unfinished positions of a game of random moves. These reach checks, promotions and bare kings."""
    rng, board = random.Random(seed), chess.Board()
    while not board.is_game_over() and board.ply() < 250:
        yield board.copy(stack=False)
        board.push(rng.choice(list(board.legal_moves)))


@cache
def _positions() -> list[chess.Board]:
    boards = [
        board for seed in range(GAMES) for board in _random_game(seed) if board.ply() % SAMPLE_EVERY == 0
    ]
    random.Random(0).shuffle(boards)  # so that the first few are varied too
    return boards


@cache
def _queen_odds() -> list[tuple[chess.Board, chess.Board]]:
    """Openings with White to move, with and without Black's queen."""
    pairs = []
    for moves in ("", "e4 e5 Nf3 Nc6", "d4 d5 c4 e6 Nc3 Nf6"):
        full = chess.Board()
        for move in moves.split():
            full.push_san(move)
        without = full.copy(stack=False)
        without.remove_piece_at(chess.D8)
        pairs.append((full, without))
    return pairs
