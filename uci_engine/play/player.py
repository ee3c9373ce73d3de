"""Choosing a move: from the book, by the tablebases, at a level, or by the full search."""

import random
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import chess

from uci_engine import options
from uci_engine.core.scores import MATE
from uci_engine.errors import InputError
from uci_engine.formats.fen import playable_copy
from uci_engine.play import levels
from uci_engine.play.backends import Backends, Say
from uci_engine.play.margin_options import MARGIN_OPTIONS
from uci_engine.play.root_ranking import rank_root_moves
from uci_engine.play.tablebase import Tablebase
from uci_engine.search import time_manager
from uci_engine.search.deepening import Deepening, Listener, Plan, capped
from uci_engine.search.limits import Limits
from uci_engine.search.results import Result, Variation
from uci_engine.search.searcher import RootMove
from uci_engine.search.steering import Steering

if TYPE_CHECKING:
    from uci_engine.play.book import Book

_BOOK_SEARCH_DEPTH = 2  # a book move is searched only so that it comes with a real score and a reply


class Player:
    """The engine behind both the Python API and UCI. One thread uses it; others only steer its search.

    `notify` gets news, and `complain` gets faults that the engine can play on after.
    """

    def __init__(self, notify: Say, complain: Say, wait_for_kernel: bool) -> None:
        self.settings = options.Settings()
        self.backends = Backends(
            self.settings, notify, complain, None if wait_for_kernel else self._hand_over
        )
        self._notify = notify
        self._complain = complain
        self._book: Book | None = None
        self._tablebase: Tablebase | None = None
        self._random = random.Random()
        self._steering: Steering | None = None
        self._deepening: Deepening | None = None
        self._margin_text = ""
        self._single_margins: dict[str, int] = {}

    def set_option(self, option: options.Option[Any], typed: object) -> None:
        """Raises InputError for a bad value or file, and then the old value stays."""
        value = option.read(typed)
        try:
            if option is options.SEARCH_MARGINS or option in MARGIN_OPTIONS:
                return self._set_margins(option, value)
            if option is options.CLEAR_HASH:
                self.backends.new_game()
            elif option is options.SYZYGY_PATH:
                self._open_tablebase(value)
            elif option is options.BOOK_FILE:
                self._open_book(value)
            elif option is options.SEED:
                self._random.seed(value or None)
            self.backends.adopt(option, value)
        except (InputError, OSError) as error:
            raise InputError(f"{option.name}: {error}") from error
        self.settings[option] = value
        if option is options.OWN_BOOK and value and not self.settings[options.BOOK_FILE]:
            self.set_option(options.BOOK_FILE, "")

    def new_game(self) -> None:
        self.backends.new_game()
        if seed := self.settings[options.SEED]:
            self._random.seed(seed)

    def close(self) -> None:
        self.backends.close()
        self._open_tablebase("")

    def root_move(self) -> RootMove | None:
        """What the search is looking at. Any thread may ask."""
        return search.root_move() if (search := self._deepening) else None

    def play(
        self,
        board: chess.Board,
        steering: Steering,
        on_iteration: Listener | None = None,
        on_interim: Listener | None = None,
        *,
        rescue: bool = False,
    ) -> Result:
        """Search within `steering.limits`. With `rescue`, a failed search is named and a move still made."""
        self._steering = steering
        try:
            board = playable_copy(board)
            legal = list(board.legal_moves)
            if legal:
                result = self._search(board, legal, steering, on_iteration, on_interim, rescue)
            else:
                result = Result((Variation((), -MATE if board.is_check() else 0, board.turn, depth=0),))
            steering.hold()
        finally:
            self._steering = self._deepening = None
            steering.finish()
        waited = steering.limits.infinite or steering.limits.ponder
        return replace(result, time=steering.elapsed()) if waited else result

    def _search(
        self,
        board: chess.Board,
        legal: list[chess.Move],
        steering: Steering,
        on_iteration: Listener | None,
        on_interim: Listener | None,
        rescue: bool,
    ) -> Result:
        settings, limits = self.settings, steering.limits
        book_move = self._book_move(board, limits)
        overhead = settings[options.MOVE_OVERHEAD] / 1000
        may_ponder, forced, number = settings[options.PONDER], len(legal) == 1, board.fullmove_number
        steering.allow(
            time_manager.budget(
                limits, board.turn, overhead, may_ponder=may_ponder, forced=forced, move_number=number
            )
        )

        elo = None if limits.infinite or limits.mate else levels.chosen_elo(settings)
        moves = [book_move] if book_move else _root_moves(board, legal, limits)
        multi_pv, candidates = settings[options.MULTI_PV], None
        if book_move:
            plan = Plan(moves, max_depth=_BOOK_SEARCH_DEPTH)
        elif elo is None:
            plan = self._full_plan(board, moves, steering)
        else:
            level = levels.level_for(elo, board)
            candidates = levels.draw_candidates(
                level, board, moves, self.backends.evaluator, self._random, steering.is_half_gone
            )
            plan = Plan(
                moves,
                multi_pv,
                enough_nodes=level.nodes,
                max_nodes=level.max_nodes,
                also_best_of=candidates.moves,
            )
            on_interim = None

        search = self._deepening = Deepening(board, plan, steering, on_iteration, on_interim)
        self._run(search, steering, settings[options.THREADS] if elo is None else 1, rescue)
        search.ensure_line(self.backends.evaluator)
        lines = search.lines
        if candidates:
            chosen = levels.choose(lines, candidates)
            lines = [chosen, *capped((line for line in lines if line is not chosen), chosen.score)]
        return search.final_result(lines)

    def _full_plan(self, board: chess.Board, moves: list[chess.Move], steering: Steering) -> Plan:
        tables, multi_pv = self._tablebase, self.settings[options.MULTI_PV]
        verdicts = rank_root_moves(tables, board, moves, steering.is_half_gone) if tables else {}
        # Once the root is ranked, probes would only lure the search into giving its pieces away.
        return Plan(moves, multi_pv, verdicts=verdicts, tables=None if verdicts else tables)

    def _run(self, search: Deepening, steering: Steering, threads: int, rescue: bool) -> None:
        try:
            while True:
                control = steering.next_control()  # first, so that no hand-over is missed
                search.run(self.backends.current(threads), control)
                if not steering.handing_over:
                    return
        except InputError as error:
            if not rescue:
                raise
            self._complain(str(error))  # alone, as a match quotes it as the reason for a forfeit
            self._notify("the built-in evaluation plays this move")
            search.run(self.backends.rescuer(), steering.next_control())

    def _hand_over(self) -> None:
        if (steering := self._steering) and self.backends.wants_kernel:
            steering.hand_over()

    def _book_move(self, board: chess.Board, limits: Limits) -> chess.Move | None:
        settings = self.settings
        if not (self._book and settings[options.OWN_BOOK]) or settings[options.CHESS960]:
            return None
        analysing = settings[options.ANALYSE_MODE] or settings[options.MULTI_PV] > 1 or not limits.is_bounded
        if (
            analysing
            or limits.mate
            or limits.root_moves
            or board.fullmove_number > settings[options.BOOK_DEPTH]
        ):
            return None
        try:
            move = self._book.choose(board, self._random)
        except InputError as error:
            self._book = None
            self._complain(f"{options.BOOK_FILE.name}: {error}")
            return None
        if move:
            self._notify("book move")
        return move

    def _set_margins(self, option: options.Option[Any], value: Any) -> None:
        """A margin's own option outweighs `Search Margins`, whichever of them came first."""
        text, singles = self._margin_text, self._single_margins
        if option is options.SEARCH_MARGINS:
            text = value
        else:
            singles = singles | {option.name: value}
        merged = " ".join([text, *(f"{name}={number}" for name, number in singles.items())]).strip()
        self.backends.adopt(options.SEARCH_MARGINS, merged)
        self.settings[options.SEARCH_MARGINS], self._margin_text, self._single_margins = merged, text, singles

    def _open_book(self, name: str) -> None:
        from uci_engine.play.book import DEFAULT_BOOK, Book

        # Whoever names a book does not want another in its place: if it fails, the search plays.
        self._book = None
        self.settings[options.BOOK_FILE] = name
        if name or self.settings[options.OWN_BOOK]:
            self._book = Book(options.as_path(name) if name else DEFAULT_BOOK)

    def _open_tablebase(self, folders: str) -> None:
        def complain(message: str) -> None:
            self._complain(f"{options.SYZYGY_PATH.name}: {message}")

        tablebase = Tablebase(folders, complain) if folders else None
        if self._tablebase:
            self._tablebase.close()
            if folders != self.settings[options.SYZYGY_PATH]:
                self.backends.new_game()  # the transposition table holds their answers
        self._tablebase = tablebase
        if tablebase:
            self._notify(f"found {tablebase.size} Syzygy tables, of up to {tablebase.max_pieces} pieces")


def _root_moves(board: chess.Board, legal: list[chess.Move], limits: Limits) -> list[chess.Move]:
    if not limits.root_moves:
        return legal
    for move in limits.root_moves:
        if not board.is_legal(move):
            raise InputError(f"the root move {move} is illegal in {board.fen()}")
    wanted = {board.uci(move) for move in limits.root_moves}  # one spelling of castling
    return [move for move in legal if board.uci(move) in wanted]
