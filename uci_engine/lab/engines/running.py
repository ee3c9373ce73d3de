"""A running engine: started, configured and checked, then asked for moves."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import IO, Any, Self, TypeVar

import chess
import chess.engine

from uci_engine.errors import InputError
from uci_engine.lab.engines.option_values import setoption_lines
from uci_engine.lab.engines.programs import command_line, program_path
from uci_engine.lab.engines.protocol import PLAYS_COMPILED, LeanProtocol, quiet_loop
from uci_engine.lab.engines.spec import OWN_NAME, EngineSpec
from uci_engine.lab.executors import kill_descendants
from uci_engine.options import DECLARE_MARGINS, WAIT_VARIABLE

T = TypeVar("T")

DEFAULT_TIMEOUT = 60.0  # seconds for an answer that no clock limits
_LEAST_START_TIMEOUT = 20.0
_COMPILE_TIMEOUT = 600.0
_QUIT_TIMEOUT = 1.0
# Karsinta then declares each search margin as an option, and is ready only once its heuristic is compiled.
_VARIABLES = {DECLARE_MARGINS: "1", WAIT_VARIABLE: "1"}

CRASH, HANG, ILLEGAL_MOVE, ERROR, TIME = "crash", "hang", "illegal move", "error", "time"

_SCORE = re.compile(r" score +(cp|mate) +([-+]?\d{1,9})")
_DEPTH = re.compile(r" depth +(\d{1,9})")
_NODES = re.compile(r" nodes +(\d{1,18})")

_warmed_up: set[tuple[str, ...]] = set()


class StartError(InputError):
    """An engine cannot start, or refuses what it was asked to set."""

    def __init__(self, message: str, engine: str = "") -> None:
        super().__init__(message)
        self.engine = engine  # its name


class EngineFault(InputError):
    """A started engine misbehaved, and must be closed. The message continues a sentence from its name."""

    def __init__(self, message: str, kind: str = ERROR) -> None:
        super().__init__(message)
        self.kind = kind


@dataclass(frozen=True, slots=True)
class Reply:
    """A legal move, with what the engine last said about it. The score is for the side that moves."""

    move: chess.Move
    seconds: float
    score: chess.engine.Score | None
    depth: int | None
    nodes: int | None


class RunningEngine:
    """An engine process, and a context manager that ends it. Raises StartError with the cause.

    A copy of Karsinta is given time to compile its kernel and its heuristic first.
    """

    def __init__(self, spec: EngineSpec, *, timeout: float = DEFAULT_TIMEOUT) -> None:
        self.spec = spec
        self._timeout = timeout * spec.handling.tscale
        self._stderr_log: IO[bytes] | None = None
        self._loop = quiet_loop()
        self._engine: LeanProtocol
        self._transport: asyncio.SubprocessTransport | None = None
        self._directory = os.path.expanduser(spec.directory) if spec.directory else None
        self._chess960 = False
        self._root = self._moves = ""
        self._moves_sent = 0
        try:
            self._start()
        except BaseException as error:
            self.close(politely=False)
            if isinstance(error, InputError | OSError):
                cause = f"it {error}" if isinstance(error, EngineFault) else error
                raise StartError(f"{spec.name} cannot start: {cause}") from None
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def id_name(self) -> str:
        return self._engine.id.get("name", "")

    @property
    def options(self) -> dict[str, chess.engine.Option]:
        """The options that the engine declares, by their names in lower case."""
        return {name.lower(): option for name, option in self._engine.options.items()}

    @property
    def compiled(self) -> bool | None:
        """Whether its heuristic plays compiled. None if it has none."""
        if self._engine.heuristic_status or (self.spec.has_heuristic and self._is_karsinta):
            return self._engine.heuristic_status.endswith(PLAYS_COMPILED)
        return None

    @property
    def why_python(self) -> str:
        return "" if self.compiled else self._engine.heuristic_status

    def _start(self) -> None:
        self.path = program_path(self.spec)
        command = command_line(self.spec)
        if log := self.spec.handling.stderr:
            self._stderr_log = open(os.path.expanduser(log), "ab", buffering=0)  # noqa: SIM115
        if self.spec.cmd is None:
            self._warm_up(command)
        self._launch(command)
        self._configure()
        if self._is_karsinta and not self._engine.heuristic_status and self._warm_up(command):
            self._end_process(politely=True)
            self._launch(command)
            self._configure()

    def _configure(self) -> None:
        self._engine.fault = self._engine.complaint = ""
        lines = [*setoption_lines(self.spec, self.options), "isready"]
        timeout = self._start_timeout + _COMPILE_TIMEOUT * self._is_karsinta
        self._wait(self._engine.exchange("\n".join(lines), "readyok"), timeout, "readyok")
        if not self._is_karsinta and self._sets_text_option():
            self._try_a_search()
        if self._engine.complaint:
            raise InputError(self._engine.complaint)

    @property
    def _is_karsinta(self) -> bool:
        return self.id_name.startswith(OWN_NAME)

    @property
    def _start_timeout(self) -> float:
        return max(self._timeout, _LEAST_START_TIMEOUT * self.spec.handling.tscale)

    def _warm_up(self, command: list[str]) -> bool:
        """Have a copy of Karsinta compile its kernel. False if it had, or if its heuristic sees to that."""
        if self.spec.has_heuristic or tuple(command) in _warmed_up:
            return False
        done = subprocess.run([*command, "warmup"], input=b"", capture_output=True, cwd=self._directory)
        if done.returncode:
            last_line = done.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
            raise InputError(f"its kernel did not compile: {last_line}")
        _warmed_up.add(tuple(command))
        return bool(done.stderr)  # where it says that it is compiling

    def _launch(self, command: list[str]) -> None:
        # On Windows a group of its own keeps Ctrl-C from the engine; elsewhere the worker's session does.
        launching = LeanProtocol.popen(
            command, setpgrp=sys.platform == "win32", cwd=self._directory, env=os.environ | _VARIABLES
        )
        self._transport, self._engine = self._loop.run_until_complete(launching)
        self._engine.stderr_log = self._stderr_log
        for line in self.spec.handling.initstr:
            self._engine.send_line(line)
        self._wait(self._engine.initialize(), self._start_timeout, "uciok")

    def _sets_text_option(self) -> bool:
        return any(self.options[name.lower()].type == "string" for name in self.spec.options)

    def _try_a_search(self) -> None:
        """Some engines, Stockfish among them, complain of a bad file only when they first search."""
        searching = self._engine.exchange("position startpos\ngo depth 1", "bestmove")
        try:
            self._wait(searching, self._start_timeout, "move")
        except EngineFault:
            if not self._engine.complaint:
                raise

    def new_game(self, board: chess.Board) -> None:
        """Begin a game, off the clock. Until the next call, `think` takes only this board, played on."""
        lines = ["ucinewgame", "isready"]
        if board.chess960 != self._chess960:
            if "uci_chess960" not in self.options:
                raise StartError(f"{self.spec.name} cannot play Chess960: it has no option UCI_Chess960")
            lines.insert(0, f"setoption name UCI_Chess960 value {str(board.chess960).lower()}")
            self._chess960 = board.chess960
        fen = board.root().fen(shredder=board.chess960)
        self._root = "position startpos" if fen == chess.STARTING_FEN else f"position fen {fen}"
        self._moves, self._moves_sent = "", 0
        self._wait(self._engine.exchange("\n".join(lines), "readyok"), self._start_timeout, "readyok")

    def think(self, board: chess.Board, limit: chess.engine.Limit, timeout: float | None = None) -> Reply:
        """Ask for a move, waiting at most `timeout` seconds. Raises EngineFault."""
        for move in board.move_stack[self._moves_sent :]:
            self._moves += f" {move.uci()}"
        self._moves_sent = len(board.move_stack)
        position = f"{self._root} moves{self._moves}" if self._moves else self._root
        self._engine.scored_line = ""
        searching = self._engine.exchange(f"{position}\n{_go(limit)}", "bestmove")
        answer, seconds = self._wait(searching, timeout or self._timeout, "move")
        if self._engine.fault:
            raise EngineFault(f"reports an error: {self._engine.fault}", ERROR)
        reply = _reply(board, answer, seconds, self._engine.scored_line)
        if self.spec.handling.whitepov and board.turn == chess.BLACK and reply.score is not None:
            return replace(reply, score=-reply.score)
        return reply

    def _wait(self, work: Coroutine[Any, Any, T], timeout: float, awaited: str) -> T:
        task = self._loop.create_task(work)
        alarm = self._loop.call_later(timeout, task.cancel)
        try:
            return self._loop.run_until_complete(task)
        except asyncio.CancelledError:
            fault = EngineFault(f"gives no {awaited} within {timeout:.3g} s", HANG)
        except chess.engine.EngineTerminatedError:
            last_words = self._engine.complaint or self._engine.last_stderr
            code = self._engine.returncode.result()
            fault = EngineFault(f"exits with code {code}" + (last_words and f": {last_words[:300]}"), CRASH)
        except chess.engine.EngineError as error:
            fault = EngineFault(f"breaks the protocol: {error}", ERROR)
        finally:
            alarm.cancel()
        if self._engine.fault:
            fault = EngineFault(f"reports an error: {self._engine.fault}", ERROR)
        raise fault

    def kill(self) -> None:
        """End the process and its children at once. Any thread may call this."""
        transport = self._transport
        if transport and transport.get_returncode() is None:
            kill_descendants(transport.get_pid())
            with suppress(OSError):
                os.kill(transport.get_pid(), 9)

    def close(self, *, politely: bool = True) -> None:
        if not self._loop.is_closed():
            self._end_process(politely)
            self._loop.close()
            if self._stderr_log:
                self._stderr_log.close()

    def _end_process(self, politely: bool) -> None:
        if self._transport is None:
            return
        if politely and self._transport.get_returncode() is None:
            with suppress(EngineFault):
                self._wait(self._engine.quit(), _QUIT_TIMEOUT, "exit")
        self.kill()
        self._loop.run_until_complete(asyncio.wait([self._engine.returncode], timeout=_QUIT_TIMEOUT))
        self._transport.close()
        self._transport = None


def _go(limit: chess.engine.Limit) -> str:
    times = {
        "wtime": limit.white_clock,
        "btime": limit.black_clock,
        "winc": limit.white_inc or None,
        "binc": limit.black_inc or None,
        "movetime": limit.time,
    }
    counts = {
        "movestogo": limit.remaining_moves,
        "depth": limit.depth,
        "nodes": limit.nodes,
        "mate": limit.mate,
    }
    words = [f"{key} {max(1, round(1000 * value))}" for key, value in times.items() if value is not None]
    return " ".join(["go", *words, *(f"{key} {value}" for key, value in counts.items() if value)])


def _reply(board: chess.Board, answer: str, seconds: float, info: str) -> Reply:
    text = answer.split()[0] if answer else "(none)"
    try:
        move = board.parse_uci(text.lower())
    except ValueError:
        move = chess.Move.null()
    if not move:
        raise EngineFault(f"makes an illegal move: {text[:20]}", ILLEGAL_MOVE)
    score: chess.engine.Score | None = None
    if found := _SCORE.search(info):
        score = chess.engine.Cp(int(found[2])) if found[1] == "cp" else chess.engine.Mate(int(found[2]))
    depth, nodes = _DEPTH.search(info), _NODES.search(info)
    return Reply(move, seconds, score, int(depth[1]) if depth else None, int(nodes[1]) if nodes else None)
