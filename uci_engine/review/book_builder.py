"""Making a Polyglot book."""

from collections import Counter
from itertools import islice

import chess
import chess.pgn
import chess.polyglot

from uci_engine.formats.game_results import WHITE_POINTS
from uci_engine.play.book import ENTRY, MAX_WEIGHT, encode_move


class BookBuilder:
    """Counts moves by position, so that transpositions share their entries."""

    def __init__(self) -> None:
        self._games: Counter[tuple[int, int]] = Counter()
        self._weights: Counter[tuple[int, int]] = Counter()

    def add_move(self, board: chess.Board, move: chess.Move, weight: int) -> None:
        entry = chess.polyglot.zobrist_hash(board), encode_move(board, move)
        self._games[entry] += 1
        self._weights[entry] += weight

    def add_game(self, game: chess.pgn.Game, plies: int) -> None:
        """Adds the main line. A move weighs 3 in a game won, 2 if drawn or unfinished, and 1 if lost."""
        white_points = WHITE_POINTS.get(game.headers["Result"], 0.5)
        board, seen = game.board(), set()
        for move in islice(game.mainline_moves(), plies):
            points = white_points if board.turn == chess.WHITE else 1 - white_points
            if (choice := (chess.polyglot.zobrist_hash(board), move)) not in seen:  # a game counts once
                seen.add(choice)
                self.add_move(board, move, 1 + round(2 * points))
            board.push(move)

    def positions(self, min_games: int = 1) -> dict[int, dict[int, int]]:
        """The weight of each encoded move, by position key."""
        positions: dict[int, dict[int, int]] = {}
        for (key, move), games in self._games.items():
            if games >= min_games:
                positions.setdefault(key, {})[move] = self._weights[key, move]
        return positions


def book_bytes(positions: dict[int, dict[int, int]]) -> bytes:
    """Entries sorted by key, heaviest move first. Weights are scaled down only where they would not fit."""
    content = bytearray()
    for key, weights in sorted(positions.items()):
        scale = min(1, MAX_WEIGHT / max(weights.values()))
        for move, weight in sorted(weights.items(), key=lambda entry: (-entry[1], entry[0])):
            content += ENTRY.pack(key, move, max(1, round(weight * scale)), 0)
    return bytes(content)
