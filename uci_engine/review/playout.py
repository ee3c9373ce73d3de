"""A line played through, so that each man can be followed from square to square."""

from collections.abc import Sequence

import chess

from uci_engine.review.attacks import exchange_gain, worth
from uci_engine.review.words import piece_words

_SOON = 6  # plies


class Playout:
    """`boards[ply]` is the position before `moves[ply]`; the last board is the line's end."""

    def __init__(self, board: chess.Board, moves: Sequence[chess.Move]) -> None:
        self.moves = tuple(moves)
        self.boards = [board.copy(stack=False)]
        self._homes = [{square: square for square in chess.SquareSet(board.occupied)}]
        for move in moves:
            self._play(move)

    def home(self, square: chess.Square, ply: int) -> chess.Square:
        """Where the man that is on this square before that ply stood when the line began."""
        return self._homes[ply][square]

    def follow(self, square: chess.Square, ply: int, later: int) -> chess.Square | None:
        """Where that man stands before another ply, or None once it is taken."""
        home = self.home(square, ply)
        return next((now for now, start in self._homes[later].items() if start == home), None)

    def taken_at(self, square: chess.Square, ply: int) -> int | None:
        """The ply that takes the man which is on this square before `ply`."""
        home = self.home(square, ply)
        later = range(ply, len(self.moves))
        return next((index for index in later if home not in self._homes[index + 1].values()), None)

    def victim(self, ply: int) -> chess.Square | None:
        """The square of the man that this ply takes."""
        before, after = self.boards[ply], self.boards[ply + 1]
        gone = before.occupied_co[not before.turn] & ~after.occupied_co[not before.turn]
        return chess.lsb(gone) if gone else None

    def victims_home(self, ply: int) -> chess.Square:
        """Where the man that this ply takes stood when the line began."""
        return self.home(self.victim(ply) or 0, ply)

    def mover_taken_at(self, ply: int) -> int | None:
        """The ply that takes the man which moves at this one."""
        # Not by `to_square`, which is the rook's old square for castling in Chess960.
        return self.taken_at(self.moves[ply].from_square, ply)

    def is_answered(self, ply: int) -> bool:
        """Whether the man that moves is taken at once."""
        return self.mover_taken_at(ply) == ply + 1

    def is_met_elsewhere(self, ply: int) -> bool:
        """Whether the next ply takes as much as this one, and does not take back."""
        return self.prize(ply + 1) >= self.prize(ply) and not self.is_answered(ply)

    def is_discovered_check(self, ply: int) -> bool:
        move, checkers = self.moves[ply], self.boards[ply + 1].checkers_mask()
        return not self.boards[ply].is_castling(move) and bool(checkers & ~chess.BB_SQUARES[move.to_square])

    def is_open_to_a_piece(self, ply: int) -> bool:
        """Whether more than a pawn could take the man that moves."""
        after = self.boards[ply + 1]
        return bool(after.attackers(after.turn, self.moves[ply].to_square) & ~after.pawns)

    def is_recapture(self, ply: int) -> bool:
        return ply > 0 and self.victim(ply - 1) is not None and self.is_answered(ply - 1)

    def is_fair_recapture(self, ply: int) -> bool:
        """Whether this ply takes back, and the captures on that square as a whole gain nothing by it."""
        return self.is_recapture(ply) and exchange_gain(self.boards[ply - 1], self.moves[ply - 1]) >= 0

    def is_free(self, ply: int) -> bool:
        """Whether this ply takes a man, and not in exchange for as much."""
        return not self.is_recapture(ply) and self.prize(ply + 1) < self.prize(ply)

    def drops(self, home: chess.Square, before: int) -> bool:
        """Whether the man from this square is taken before that ply, and not traded where it stands."""
        ply = self.taken_at(home, 0)
        if ply is None or ply >= before or self.is_recapture(ply):
            return False
        is_late_recapture = ply >= 3 and self.moves[ply - 3].to_square == self.moves[ply].to_square
        if is_late_recapture and self.prize(ply - 3) >= self.prize(ply):
            return False
        return not self.is_answered(ply) or self.is_free(ply)

    def loses(self, home: chess.Square, before: int) -> bool:
        """Whether that man is dropped, or taken for more than a pawn's gain though other captures follow."""
        ply = self.taken_at(home, 0)
        if ply is None or ply >= before or self.is_recapture(ply):
            return False
        return self.drops(home, before) or exchange_gain(self.boards[ply], self.moves[ply]) > 1

    def falls(self, square: chess.Square, ply: int, within: int = _SOON) -> bool:
        """Whether the man that is on this square before that ply is lost in so many more, and not traded."""
        return self.drops(self.home(square, ply), ply + within)

    def prize(self, ply: int) -> int:
        """The worth of what this ply takes, if the line has such a ply."""
        square = self.victim(ply) if 0 <= ply < len(self.moves) else None
        return 0 if square is None else worth(self.boards[ply], square)

    def net_prize(self, ply: int) -> int:
        """That worth, less the worth of the man that takes, if it is taken back at once."""
        is_taken_back = ply < len(self.moves) and self.is_answered(ply)
        return self.prize(ply) - self.prize(ply + 1) * is_taken_back

    def sequence(self, first: int, last: int, words: str = "") -> str:
        """Two moves of one side, as `Rc1 and then Rc7`, or one. `words` stand for the last."""
        words = words or self.san(last)
        link = "then" if last == first + 2 else "later"
        return words if last == first else f"{self.san(first)} and {link} {words}"

    def san(self, ply: int) -> str:
        return self.boards[ply].san(self.moves[ply])

    def name(self, square: chess.Square, ply: int, seen: int, adjective: str = "") -> str:
        """`the rook on a8` if the reader, who sees `boards[seen]`, finds it there; else `the rook`.

        A pawn that is elsewhere goes by its file.
        """
        is_there = self.follow(square, ply, seen) == square
        is_same = self.boards[seen].piece_at(square) == self.boards[ply].piece_at(square)
        if self.boards[ply].piece_type_at(square) == chess.PAWN and not (is_there and is_same):
            return f"the {adjective}".strip() + f" {chess.square_name(square)[0]}-pawn"
        return piece_words(self.boards[ply], square, adjective, placed=is_there and is_same)

    def _play(self, move: chess.Move) -> None:
        before, old = self.boards[-1], self._homes[-1]
        after = before.copy(stack=False)
        after.push(move)
        homes = {square: home for square, home in old.items() if after.occupied & chess.BB_SQUARES[square]}
        for piece in chess.PIECE_TYPES:  # by kind, since castling moves two men
            was, now = (board.pieces_mask(piece, before.turn) for board in (before, after))
            if now & ~was:
                homes[chess.lsb(now & ~was)] = old[chess.lsb(was & ~now) if was & ~now else move.from_square]
        self.boards.append(after)
        self._homes.append(homes)
