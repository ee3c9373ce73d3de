"""Test suites: positions with known answers, put to any UCI engine."""

import re
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import chess
import chess.engine

from uci_engine.errors import InputError
from uci_engine.formats.archives import input_name
from uci_engine.formats.epd import EpdRecord, read_epd
from uci_engine.formats.moves import join_promotions, read_move
from uci_engine.formats.text import FilePath, Warn, excerpt
from uci_engine.lab.engines.running import EngineFault, Reply, RunningEngine
from uci_engine.lab.engines.spec import EngineSpec

FORMAT_VERSION = 1

_MOVE_POINTS = r"([^\s,;=]*(?:[a-h][1-8]|-[O0])(?:=?[QRBN])?[+#!?]*)\s*=\s*(\d{1,6})(?![\d.])"
_POINTS_LIST = re.compile(rf"(?:{_MOVE_POINTS}[\s,;]*)+")


@dataclass(frozen=True)
class Problem:
    board: chess.Board
    name: str
    line: int
    place: str  # the file and the line
    best: list[chess.Move]
    avoid: list[chess.Move]
    mate: int | None
    points: dict[chess.Move, int]

    @property
    def max_points(self) -> int:
        return max(self.points.values(), default=0)

    def is_solved_by(self, reply: Reply) -> bool:
        """Every condition must hold. Points decide only where there is no `bm`."""
        if reply.move in self.avoid or (self.best and reply.move not in self.best):
            return False
        if self.points and not self.best and self.points.get(reply.move) != self.max_points:
            return False
        found_mate = reply.score.mate() if reply.score is not None else None
        return self.mate is None or (found_mate is not None and 0 < found_mate <= self.mate)

    def expectation(self) -> str:
        """As in `bm Qg6; dm 3`."""
        best = self.best or [move for move, points in self.points.items() if points == self.max_points]
        parts = {"bm": map(self.board.san, best), "am": map(self.board.san, self.avoid)}
        operands = {opcode: " ".join(moves) for opcode, moves in parts.items()} | {"dm": str(self.mate or "")}
        return "; ".join(f"{opcode} {operand}" for opcode, operand in operands.items() if operand)


@dataclass(frozen=True)
class SuiteAnswer:
    problem: Problem
    reply: Reply | None
    fault: str | None = None  # why there is no reply

    @property
    def solved(self) -> bool:
        return self.reply is not None and self.problem.is_solved_by(self.reply)

    @property
    def points(self) -> int:
        return self.problem.points.get(self.reply.move, 0) if self.reply else 0

    def as_json(self) -> dict[str, Any]:
        problem, reply = self.problem, self.reply
        score = reply.score if reply else None
        return {
            "id": problem.name,
            "line": problem.line,
            "fen": problem.board.fen(),
            "expected": problem.expectation(),
            "solved": self.solved,
            "move": problem.board.san(reply.move) if reply else None,
            "uci": reply.move.uci() if reply else None,
            "score": None if score is None else {"cp": score.score(), "mate": score.mate()},
            "depth": reply.depth if reply else None,
            "nodes": reply.nodes if reply else None,
            "seconds": round(reply.seconds, 4) if reply else None,
            "points": self.points,
            "max_points": problem.max_points,
            "error": self.fault,
        }


def read_problems(path: FilePath, warn: Warn) -> list[Problem]:
    problems = []
    for record in read_epd(path, warn):

        def warn_here(cause: str, place: str = record.place) -> None:
            warn(f"{place}: {cause}")

        problem = Problem(
            record.board,
            name=record.operations.get("id") or f"line {record.line}",
            line=record.line,
            place=record.place,
            best=record.moves("bm", warn_here),
            avoid=record.moves("am", warn_here),
            mate=_mate(record, warn_here),
            points=_points(record, warn_here),
        )
        if not any(record.board.legal_moves):
            warn_here("the game is over in this position; it is skipped")
        elif problem.best or problem.avoid or problem.mate or problem.points:
            problems.append(problem)
        else:
            warn_here("no usable bm, am, dm or points; the position is skipped")
    if not problems:
        raise InputError(f"{input_name(path)}: it holds no position with bm, am, dm or points")
    return problems


def solve(
    problems: Sequence[Problem], spec: EngineSpec, limit: chess.engine.Limit, timeout: float
) -> Generator[SuiteAnswer, None, None]:
    """Each position is a new game. An engine that fails on one is restarted for the next."""
    player: RunningEngine | None = None
    try:
        for problem in problems:
            player = player or _start_without_book(spec)
            try:
                player.new_game(problem.board)
                attempt = SuiteAnswer(
                    problem, player.think(problem.board, limit, timeout + (limit.time or 0))
                )
            except EngineFault as fault:
                attempt = SuiteAnswer(problem, None, f"{spec.name} {fault}")
                player.close(politely=False)
                player = None
            yield attempt
    finally:
        if player:
            player.close()


def summary(attempts: Sequence[SuiteAnswer], spec: EngineSpec, limit: chess.engine.Limit) -> dict[str, Any]:
    return {
        "version": FORMAT_VERSION,
        "engine": spec.name,
        "limits": {"depth": limit.depth, "nodes": limit.nodes, "seconds": limit.time},
        "positions": len(attempts),
        "solved": sum(attempt.solved for attempt in attempts),
        "points": sum(attempt.points for attempt in attempts),
        "max_points": sum(attempt.problem.max_points for attempt in attempts),
        "rows": [attempt.as_json() for attempt in attempts],
    }


def _start_without_book(spec: EngineSpec) -> RunningEngine:
    """Older engines play from their book by default, and would then not search at all."""
    player = RunningEngine(spec)
    book = player.options.get("ownbook")
    if book is None or book.default is not True or spec.option("OwnBook") is not None:
        return player
    player.close()
    return RunningEngine(replace(spec, options={**spec.options, book.name: "false"}))


def _mate(record: EpdRecord, warn: Warn) -> int | None:
    if (text := record.operations.get("dm")) is None:
        return None
    if found := re.fullmatch(r"[#+M]?0*([1-9][0-9]{0,3})", text):
        return int(found[1])
    warn(f"dm must be the moves to mate, not {excerpt(text)}")
    return None


def _points(record: EpdRecord, warn: Warn) -> dict[chess.Move, int]:
    """STS has them as `c0 "f5=10, Bf2=3"`, or as `c8 "10 3"` with the moves in `c9` or `c7`."""
    operations = {opcode: join_promotions(operand) for opcode, operand in record.operations.items()}
    listed = next(
        (text for key in ("c0", "c1") if _POINTS_LIST.fullmatch(text := operations.get(key, ""))), ""
    )
    pairs = re.findall(_MOVE_POINTS, listed)
    if not pairs and re.fullmatch(r"\d{1,6}(?:[\s,]+\d{1,6})*", operations.get("c8", "")):
        moves = re.findall(r"[^\s,]+", operations.get("c9") or operations.get("c7", ""))
        values = re.findall(r"\d+", operations["c8"])
        if len(moves) == len(values):
            pairs = list(zip(moves, values, strict=True))
        elif moves:
            warn(f"c8 has {len(values)} points for {len(moves)} moves")
    points = {}
    for text, value in pairs:
        try:
            points[read_move(record.board, text)] = int(value)
        except InputError as error:
            warn(f"in the points, {error}")
    return points
