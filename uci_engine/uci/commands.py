"""What each UCI command does. A method gets the text after the command's name."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

import chess

from uci_engine import options
from uci_engine.errors import InputError, quoted
from uci_engine.formats.moves import read_move
from uci_engine.native.cache import poll_kernel
from uci_engine.play.bench import Bench
from uci_engine.play.margin_options import MARGIN_OPTIONS
from uci_engine.play.player import Player
from uci_engine.search.results import Result
from uci_engine.search.searcher import Control, RootMove
from uci_engine.search.steering import Steering
from uci_engine.uci import currmove, formatting, parsing
from uci_engine.uci.streams import Output


class Commands:
    def __init__(self, output: Output, heuristic: str | None = None) -> None:
        self._own_heuristic = heuristic
        self._output = output
        self._player = Player(output.notice, output.error, wait_for_kernel=False)
        self._settings = self._player.settings
        self._reader = parsing.PositionReader(output.notice)
        self._position_text: str | None = "startpos"
        self._board: chess.Board | None = chess.Board()  # None after a position that was refused
        self._read_as_chess960 = False
        self._debugging = False
        if heuristic:
            self.guarded(lambda: self._player.set_option(options.HEURISTIC, heuristic))
        self.prepare()

    def guarded(self, action: Callable[[], None]) -> None:
        """No fault ends the engine: it is named, and the conversation goes on."""
        try:
            action()
        except (InputError, OSError) as error:
            self._output.error(str(error))
        except Exception as error:
            self._output.error(f"internal fault: {error!r}")

    def prepare(self) -> None:
        self.guarded(self._player.backends.prepare)

    def close(self) -> None:
        self._player.close()

    def uci(self, text: str) -> None:
        self._output.send(*formatting.handshake(self._own_heuristic))

    def margins(self, text: str) -> None:
        self._output.send(*formatting.declarations(MARGIN_OPTIONS))

    def debug(self, text: str) -> None:
        if text.lower() not in ("", "on", "off"):
            raise InputError(f"debug takes on or off, not {quoted(text)}")
        self._debugging = text.lower() != "off"

    def register(self, text: str) -> None:
        """A free engine has nothing to register."""

    def setoption(self, text: str) -> None:
        name, value = parsing.read_option(text)
        option = options.find_option(name, also=MARGIN_OPTIONS)
        if option is options.DEBUG_LOG_FILE:
            path = option.read(value)
            try:
                self._output.log_to(options.as_path(path) if path else None)
            except InputError as error:
                raise InputError(f"{option.name}: {error}") from error
        self._player.set_option(option, value)

    def ucinewgame(self, text: str) -> None:
        self._player.new_game()

    def position(self, text: str) -> None:
        self._position_text, self._board = text, None
        self._read_as_chess960 = self._settings[options.CHESS960]
        self._board = self._reader.read(text, self._read_as_chess960)

    def refuse_position(self, fault: str) -> None:
        self._position_text = self._board = None
        self._output.error(fault)

    def go(self, go: parsing.Go, steering: Steering) -> None:
        """Ends in exactly one `bestmove`, whatever happens."""
        for fault in go.faults:
            self._output.error(fault)
        ending: list[str] = []
        self.guarded(lambda: ending.extend(self._search(go, steering)))
        if not ending:
            steering.hold()
            move = next(iter(self._board.legal_moves), None) if self._board else None
            ending = [f"bestmove {move}" if move else formatting.NO_MOVE]
        self._output.send(*ending)

    def perft(self, depth: int, control: Control) -> None:
        board = self._current_board()
        counts = self._player.backends.perft(board, depth, control) if depth else {}
        if control.stopped:
            self._output.notice("perft was stopped")
        else:
            total = sum(counts.values()) if depth else 1
            self._output.send(*formatting.perft_lines(counts), "", f"Nodes searched: {total}")

    def bench(self, run: Bench) -> None:
        if poll_kernel() is None:
            self._output.notice("bench waits for the kernel to compile")
        for line in run.run():
            self._output.send(line)

    def d(self, text: str) -> None:
        self._output.send(*formatting.diagram(self._current_board()))

    def eval(self, text: str) -> None:
        board, searchers = self._current_board(), self._player.backends
        self._output.send(*formatting.evaluation_table(board, searchers.weights))
        if searchers.heuristic:
            pawns = searchers.heuristic(board) / (100 if board.turn == chess.WHITE else -100)
            self._output.send(
                f"The heuristic {searchers.heuristic.name}, which plays: {pawns:+.2f} (White's side)"
            )

    def help(self, text: str) -> None:
        self._output.send(*formatting.HELP)

    def _current_board(self) -> chess.Board:
        if self._position_text and self._read_as_chess960 != self._settings[options.CHESS960]:
            # The option came after the position. A game that only reads the old way stays as it is.
            self._read_as_chess960 = self._settings[options.CHESS960]
            with contextlib.suppress(InputError):
                self._board = self._reader.read(self._position_text, self._read_as_chess960)
        if self._board is None:
            raise InputError("there is no board, since the last position was refused")
        return self._board

    def _search(self, go: parsing.Go, steering: Steering) -> list[str]:
        """Search, and return the closing lines, which are sent in one write."""
        board, show_wdl = self._current_board(), self._settings[options.SHOW_WDL]
        if go.search_moves:
            steering.limits = replace(go.limits, root_moves=self._root_moves(board, go.search_moves))

        def report(result: Result) -> None:
            self._output.send(*formatting.info_lines(result, board, show_wdl))

        def report_move(current: RootMove) -> None:
            self._output.send(formatting.currmove_line(current))

        with currmove.watching(self._player.root_move, report_move):
            result = self._player.play(board, steering, report, report, rescue=True)
        if result.least_depth is not None:
            self._output.notice(f"least depth {result.least_depth}, greatest depth {result.seldepth}")
        if self._debugging:
            budget = steering.budget
            allowed = (
                f"soft {budget.soft * 1000:.0f} ms, hard {budget.hard * 1000:.0f} ms" if budget else "none"
            )
            self._output.notice(f"debug: searched {board.fen()}; time limit: {allowed}")
        return [*formatting.info_lines(result, board, show_wdl), formatting.best_move(result)]

    def _root_moves(self, board: chess.Board, words: list[str]) -> list[chess.Move]:
        moves, faults = [], []
        for word in list(dict.fromkeys(words))[: parsing.MAX_SEARCH_MOVES]:
            try:
                moves.append(read_move(board, word))
            except InputError as error:
                faults.append(str(error))
        if faults:
            more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
            self._output.error(f"searchmoves: {faults[0]}{more}")
        return moves
