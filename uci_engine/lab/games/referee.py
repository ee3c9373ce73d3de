"""Playing one game: the clocks, the rules, forfeits and adjudication."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import chess
import chess.engine

from uci_engine.formats.game_end import Ending, game_ending
from uci_engine.lab.engines.move_limits import MoveLimits
from uci_engine.lab.engines.running import (
    CRASH,
    DEFAULT_TIMEOUT,
    ERROR,
    HANG,
    ILLEGAL_MOVE,
    TIME,
    EngineFault,
    Reply,
    RunningEngine,
)
from uci_engine.lab.games.adjudication import Adjudication
from uci_engine.lab.games.openings import Opening

FORFEITS = (TIME, HANG, CRASH, ILLEGAL_MOVE, ERROR)
ADJUDICATION = "adjudication"

_DRAWN_BY = {
    Ending.STALEMATE: "stalemate",
    Ending.INSUFFICIENT_MATERIAL: "insufficient material",
    Ending.FIFTY_MOVES: "the fifty-move rule",
    Ending.REPETITION: "threefold repetition",
}


@dataclass(frozen=True)
class Rules:
    time_margin: float = 0.1  # seconds that an engine may overstep
    timeout: float = DEFAULT_TIMEOUT  # seconds for a move under `depth` or `nodes`
    adjudicate: bool = False


@dataclass(frozen=True, slots=True)
class Ply:
    san: str
    reply: Reply | None = None  # None for a move of the opening
    clock: float | None = None


@dataclass
class PlayedGame:
    """A finished game. `ending` is one of a few short words, and `reason` is a sentence."""

    plies: list[Ply] = field(default_factory=list)
    winner: chess.Color | None = None
    offender: chess.Color | None = None  # the side that forfeited
    ending: str = ""
    reason: str = ""

    def end(self, winner: chess.Color | None, ending: str, reason: str) -> None:
        self.winner, self.ending, self.reason = winner, ending, reason


class Clock:
    """One side's time. `left` is None without a time control."""

    def __init__(self, limits: MoveLimits) -> None:
        self.limits = limits
        self.left = (limits.tc.seconds or limits.tc.increment) if limits.tc else None
        self.increment = limits.tc.increment if limits.tc else None
        self.moves_to_go = limits.tc.moves if limits.tc else None

    @property
    def allowance(self) -> float | None:
        """The seconds that the next move may take."""
        return self.limits.st if self.left is None else self.left

    def charge(self, seconds: float) -> None:
        tc = self.limits.tc
        if tc is None or self.left is None:
            return
        self.left = max(0.0, self.left - seconds) + tc.increment
        if self.moves_to_go == 1:
            self.left += tc.seconds
            self.moves_to_go = tc.moves
        elif self.moves_to_go:
            self.moves_to_go -= 1


def play_game(white: RunningEngine, black: RunningEngine, opening: Opening, rules: Rules) -> PlayedGame:
    """Play a game out. After a forfeit the offender's process is in an unknown state."""
    game = PlayedGame()
    board = chess.Board(opening.fen, chess960=opening.chess960)
    for move in opening.moves:
        game.plies.append(Ply(board.san_and_push(board.parse_uci(move))))
    players = {chess.WHITE: white, chess.BLACK: black}
    clocks = {color: Clock(player.spec.limits) for color, player in players.items()}
    scores: list[int | None] = []  # from White's view
    side = chess.WHITE
    try:
        for side in players:
            players[side].new_game(board)
        while not (_ended_by_rule(board, game) or (rules.adjudicate and _adjudicated(board, scores, game))):
            side = board.turn
            reply = _ask(players[side], board, clocks, rules)
            clocks[side].charge(reply.seconds)
            game.plies.append(Ply(board.san_and_push(reply.move), reply, clocks[side].left))
            score = None if reply.score is None else reply.score.score(mate_score=100_000)
            scores.append(score if score is None or side == chess.WHITE else -score)
    except EngineFault as fault:
        game.offender = side
        if fault.kind == TIME and board.has_insufficient_material(not side):
            reason = f"{_side(side)} runs out of time, but {_side(not side)} cannot mate, so it is a draw"
            game.end(None, TIME, reason)
        else:
            game.end(not side, fault.kind, f"{_side(side)} {fault}")
    return game


def _ask(
    player: RunningEngine, board: chess.Board, clocks: Mapping[chess.Color, Clock], rules: Rules
) -> Reply:
    own = clocks[board.turn]
    limit = chess.engine.Limit(time=own.limits.st, depth=own.limits.depth, nodes=own.limits.nodes)
    if own.left is not None:
        # Engines expect two clocks, so an opponent without one is shown as having the same.
        white, black = (own if clocks[color].left is None else clocks[color] for color in chess.COLORS)
        limit.white_clock, limit.white_inc = white.left, white.increment
        limit.black_clock, limit.black_inc = black.left, black.increment
        limit.remaining_moves = own.moves_to_go
    handling = player.spec.handling
    if own.allowance is None:
        return player.think(board, limit, rules.timeout * handling.tscale)
    deadline = own.allowance + (
        rules.time_margin if handling.timemargin is None else handling.timemargin / 1000
    )
    try:
        reply = player.think(board, limit, max(deadline, 0.001))
    except EngineFault as fault:
        if fault.kind != HANG:
            raise
    else:
        if reply.seconds <= deadline:
            return reply
    raise EngineFault(f"loses on time, with {own.allowance:.3f} s for the move", TIME)


def _ended_by_rule(board: chess.Board, game: PlayedGame) -> bool:
    ending = game_ending(board)
    if ending is Ending.CHECKMATE:
        game.end(not board.turn, ending.value, f"{_side(not board.turn)} mates")
    elif ending:
        game.end(None, ending.value, f"Draw by {_DRAWN_BY[ending]}")
    return ending is not None


def _adjudicated(board: chess.Board, scores: list[int | None], game: PlayedGame) -> bool:
    points = Adjudication().white_points(scores, board.ply())
    if points == 0.5:
        game.end(None, ADJUDICATION, "Draw by adjudication")
    elif points is not None:
        game.end(points == 1, ADJUDICATION, f"{_side(points == 1)} wins by adjudication")
    return points is not None


def _side(color: chess.Color) -> str:
    return "White" if color == chess.WHITE else "Black"
