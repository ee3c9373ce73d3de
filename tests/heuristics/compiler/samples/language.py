"""Each `case_` function uses a part of the language on numbers that depend on the board."""
# ruff: noqa: C401, C408

import collections
import dataclasses
import functools
import itertools
import math
from math import sqrt

import chess
import numpy as np

WEIGHTS = {"pawn": 100, "knight": 300.5, "pair": (3, -4), "rows": [[1, 2], [3, 4, 5]], "shift": 2}
BY_SYMBOL = {"p": 1, "n": 3, "b": 3.25, "r": 5, "q": 9, "k": 0}
BY_PAIR = {(kind, color): kind * 2 + color for kind in chess.PIECE_TYPES for color in chess.COLORS}
TABLE = [square * square % 23 - 9 for square in range(64)]
TABLES = {kind: [entry * kind for entry in TABLE] for kind in range(1, 6)} | {chess.KING: None}
GRID = tuple(tuple(TABLE[8 * rank : 8 * rank + 8]) for rank in range(8))
ZONES = [chess.BB_CENTER, chess.BB_RANK_8, ~chess.BB_FILE_A, 0]
ARRAY, CUBE = np.array(GRID, np.int64), np.reshape(TABLE, (4, 4, 4)) / 4
MIRRORED, ARRAY_ITEMS = ARRAY[::-1], list(ARRAY.ravel())
CORNERS = {chess.A1, chess.H1, chess.A8, chess.H8}
MISSING = collections.defaultdict(int, {"P": 5})
Score = collections.namedtuple("Score", "middlegame endgame")
SCORES = [Score(kind, -kind * 3) for kind in range(7)]


@dataclasses.dataclass
class Settings:
    bonus: int = 7

    def doubled(self, number):
        return 2 * number + self.bonus


class Tally:
    START = 3

    def __init__(self, board):
        self.board, self.total = board, self.START

    @property
    def kings(self):
        return self.board.king(True) + self.board.king(False)

    @staticmethod
    def half(number):
        return number / 2

    def add(self, number):
        self.total += self.half(number)


SETTINGS = Settings()
TERMS = [(2, lambda board: len(board.piece_map())), (0.5, lambda board: board.king(True))]


def _numbers(board):
    return board.king(True) - 20, board.king(False) - 40 or 1


@functools.cache
def _scaled(number, factor=3, *, offset=1):
    return number * factor + offset


def _squares(board, color):
    for kind in (chess.ROOK, chess.PAWN):
        yield from board.pieces(kind, color)
    yield board.king(color)


def case_whole_numbers(board):
    a, b = _numbers(board)
    return (
        a // b + 7 * (a % b) + divmod(b, 7)[1] - a**2 + (a >> 1) + (b << 2) + (a ^ b) + (~a & b | 3) + abs(-b)
    )


def case_floats(board):
    a, b = _numbers(board)
    x = a / 8 + 0.1
    return x // 0.3 + x % -0.7 + a // 2.0 + x * b + 2 ** -abs(b) + abs(x) ** 1.5 + int(x) + float(b) + (x < a)


def case_rounding(board):
    a, b = _numbers(board)
    rounded = round(a / 2) + round(a * 0.05, 1) + round(b * 0.125, 2) + round(a, 1)
    return rounded + math.floor(a / 3) + math.ceil(b / 3) + math.trunc(a / 7)


def case_math(board):
    a, b = _numbers(board)
    waves = math.exp(a / 30) + math.tanh(b / 9) + math.log(abs(b)) + math.log(50 + a, 3) + math.log2(50 + a)
    return (
        waves + sqrt(abs(a)) + math.hypot(a, b) + math.pow(1.1, a) + min(math.inf, a) + max(float("-inf"), b)
    )


def case_ints_that_may_be_floats(board):
    number = 5
    if board.turn:
        number = 2.5
    index = 3 if isinstance(number, float) else number
    return TABLE[index] + number // 2 + (WEIGHTS["pawn"] >> WEIGHTS["shift"]) + WEIGHTS["pawn"] // 7


def case_tables(board):
    total = 0
    for square, piece in board.piece_map().items():
        table = TABLES[piece.piece_type]
        if table is not None:
            total += (table if piece.color else table[::-1])[square] + list(reversed(table))[-square]
        total += GRID[square // 8][square % 8] + BY_PAIR[piece.piece_type, piece.color] + (square in CORNERS)
        total += SCORES[piece.piece_type].endgame + any(zone >> square & 1 for zone in ZONES[:2])
        total += chess.popcount(ZONES[square % 4] & board.pawns)
    return total


def case_text_keys(board):
    total = 0
    for square in chess.SQUARES:
        if piece := board.piece_at(square):
            symbol = piece.symbol()
            total += BY_SYMBOL[symbol.lower()] * (1 if symbol.isupper() else -1) + (symbol in "Nn")
            total += WEIGHTS.get(f"{chess.piece_name(piece.piece_type)}", 1) + "pnbrqk".index(symbol.lower())
        total += (
            BY_SYMBOL.get(str(piece), 0) + MISSING[str(piece)] + (chess.square_name(square) in ["e4", "d5"])
        )
    return total


def case_nested_weights(board):
    middlegame, endgame = WEIGHTS["pair"]
    row = WEIGHTS["rows"][board.turn]
    return (
        middlegame * row[-1] + endgame * len(row) + sum(map(sum, WEIGHTS["rows"])) + max(BY_SYMBOL.values())
    )


def case_lists(board):
    counts, grid = [0] * 8, [[0, 0] for _ in range(8)]
    files = []
    for square in board.pieces(chess.PAWN, board.turn):
        counts[square % 8] += 1
        grid[square // 8][square % 2] += 0.5
        files.append(square % 8)
    files += [9, *(1, 2)]
    files.extend(range(20))
    files.remove(9)
    files.insert(-30, 4)
    total = (
        sum(counts[1:-1]) + files.count(2) + files.index(1) + files.pop(0) + len(files[::3]) + (3 in counts)
    )
    return total + sum(a * b for a, b in grid) + (counts == [1] * 8) + (counts + files)[9] + max(counts)


def case_sorting(board):
    squares = sorted(board.piece_map(), key=lambda square: TABLE[square], reverse=True)
    nearest = min(squares, key=lambda square: (square % 3, -square))
    squares.reverse()
    return (
        sum(i * s for i, s in enumerate(squares, 1)) % 999 + nearest + max(board.pieces(5, True), default=-1)
    )


def case_dicts(board):
    sides = {chess.WHITE: 0, chess.BLACK: 0}
    seen, lists, named = {}, collections.defaultdict(list), dict(a=1)
    for square, piece in board.piece_map().items():
        sides[piece.color] += piece.piece_type
        seen[piece.symbol()] = seen.get(piece.symbol(), 0) + 1
        lists[square % 8].append(square)
        named["b"] = square
    files = collections.Counter(square % 8 for square in board.pieces(chess.PAWN, True))
    squared = {key: count * count for key, count in seen.items() if key != "k"}
    total = sides[board.turn] + len(seen.keys()) + sum(squared.values()) + files[3] + ("Q" in seen)
    return total + sum(len(lists[file]) * file for file in lists) + named["b"]


def case_sets(board):
    attacked = set()
    for square in board.pieces(chess.KNIGHT, board.turn):
        attacked.update(board.attacks(square))
    files = {square % 8 for square in board.pieces(chess.PAWN, True)}
    attacked |= {board.king(True), -1}
    attacked.discard(chess.F3)
    pairs = set((square % 2, square % 3) for square in attacked)
    return len(attacked & CORNERS) + sum(attacked - files) + len(pairs) + sum(f - 1 in files for f in files)


def case_loops(board):
    a, b = _numbers(board)
    total, best = 0, None
    for i in range(a, b, 3 if a < b else -2):
        if i % 5 == 0:
            continue
        if i == 13:
            break
        if best is None or TABLE[i] > best:
            best = TABLE[i]
    else:
        total += 100
    while a > 0:
        a -= 7
        last = a
    for x, y in itertools.product((-1, 0, 1), [1, b]):
        total += x * y + y
    total += sum(x * y for x, y in zip(TABLE, reversed(range(9)), strict=False)) + (b in range(-9, 9, 2))
    return total + (best or 0) + (last if board.king(True) > 20 else 0) + (-5 < b <= a)


def case_functions(board):
    def add(number):
        nonlocal total
        total += number

    total = 0
    for square in _squares(board, board.turn):
        add(_scaled(square) - _scaled(square, offset=2, factor=1))
    pawns = (square for square in board.pieces(chess.PAWN, True) if square > 20)
    add(next(pawns, -1) + len(tuple(filter(None, _squares(board, False)))))
    return total + sum(weight * term(board) for weight, term in TERMS)


def case_record(board):
    record = {"score": 0.5, "files": []}
    for one, other in itertools.combinations(board.pieces(chess.ROOK, True), 2):
        record["files"].append(one - other)
        record["score"] += math.prod((one, other)) % 7
    return record["score"] + sum(record["files"])


def case_classes(board):
    tally = Tally(board)
    tally.add(tally.kings)
    return SETTINGS.doubled(tally.total) + SETTINGS.bonus


def case_match_and_try(board):
    import math

    total = 0
    for piece in board.piece_map().values():
        match piece.piece_type:
            case chess.KNIGHT | chess.BISHOP if piece.color:
                total += 3
            case 1:
                total += 1
            case other:
                total += other * math.pi
    try:
        board.turn = not board.turn
        assert total > 0
        return total + board.turn
    finally:
        board.turn = not board.turn


def case_numpy_tables(board):
    total = 0.0
    for square, piece in board.piece_map().items():
        rank, file = divmod(square, 8)
        table = ARRAY if piece.color else MIRRORED
        total += table[rank][file] + table[-file, rank] // 3 + CUBE[rank // 2, file // 2, square % 4]
        total += ARRAY_ITEMS[square] + max(table[rank]) + len(table)
    return float(total)


def case_numbers_as_text(board):
    rank, file = divmod(board.king(True), 8)
    return chess.parse_square(chr(ord("h") - file) + str(rank + 1)) + 100 * (f"e{rank + 1}" in ("e1", "e2"))


def case_starred_lists_and_getattr(board):
    squares = [1, *board.pieces(chess.PAWN, True), *(2, 3), *[*board.pieces(chess.ROOK, False)]]
    total = sum(place * square for place, square in enumerate(squares)) + (9 in [*squares])
    return total + sum(chess.popcount(getattr(board, name)) for name in ("pawns", "knights"))
