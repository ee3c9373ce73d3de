"""Which stand-in takes the place of what."""

import collections
import copy
import itertools
import math
import typing
from functools import partial
from typing import Any

import chess

from uci_engine.heuristics.compiler.snapshot import ZeroByDefault
from uci_engine.heuristics.compiler.stand_ins import (
    board,
    iteration,
    moves,
    numbers,
    pieces,
    sequences,
    squares,
)
from uci_engine.heuristics.compiler.stand_ins import collections as containers

C_FUNCTIONS = (
    "exp",
    "log2",
    "log10",
    "log1p",
    "pow",
    "sin",
    "cos",
    "atan",
    "tanh",
    "copysign",
    "fabs",
    "sqrt",
)

CALLABLES: dict[Any, Any] = {
    abs: numbers.absolute,
    all: iteration.all_true,
    any: iteration.any_true,
    bin: numbers.Binary,
    bool: iteration.truth,
    dict: containers.Dict,
    divmod: numbers.quotient_and_remainder,
    enumerate: iteration.numbered,
    filter: iteration.filtered,
    float: numbers.to_float,
    frozenset: containers.Set,
    int: numbers.to_int,
    iter: iteration.each,
    list: sequences.List,
    map: iteration.mapped,
    max: iteration.greatest,
    min: iteration.least,
    next: iteration.first,
    pow: numbers.power,
    range: sequences.Range,
    reversed: iteration.backwards,
    round: numbers.rounded,
    set: containers.Set,
    sorted: iteration.in_order,
    sum: iteration.total,
    tuple: sequences.Tuple,
    zip: iteration.zipped,
    collections.Counter: containers.Counter,
    collections.defaultdict: containers.DefaultDict,
    copy.copy: board.copy_board,
    copy.deepcopy: board.copy_board,
    itertools.combinations: iteration.combinations,
    itertools.chain: iteration.chained,
    itertools.product: iteration.pairs_of,
    typing.cast: iteration.as_cast,
    math.ceil: numbers.ceil,
    math.floor: numbers.floor,
    math.hypot: numbers.hypot,
    math.log: numbers.log,
    math.prod: iteration.product,
    math.trunc: numbers.to_int,
    **{getattr(math, name): partial(numbers.call_c, name) for name in C_FUNCTIONS},
    chess.Move: moves.Move,
    chess.Piece: pieces.new_piece,
    chess.SquareSet: squares.SquareSet,
    chess.flip_vertical: squares.flip_vertical,
    chess.popcount: squares.popcount,
    chess.ray: squares.ray,
    chess.scan_forward: squares.scan_forward,
    chess.scan_reversed: squares.scan_reversed,
}

# Where the methods of a static value, a number or a tuple are found.
METHODS: dict[Any, type] = {
    bool: numbers.Number,
    float: numbers.Number,
    tuple: sequences.Sequence,
    range: sequences.Sequence,
    str: sequences.Sequence,
    list: sequences.ListMethods,
    dict: containers.Mapping,
    set: containers.SetMethods,
    chess.Move: moves.Move,
    chess.SquareSet: squares.SquareSet,
}

# The class that Python would have, for `isinstance` and `==`.
PYTHON_CLASSES: dict[Any, type] = {
    sequences.List: list,
    sequences.Tuple: tuple,
    sequences.Range: range,
    containers.Set: set,
    frozenset: set,
    **dict.fromkeys((containers.Dict, containers.DefaultDict, containers.Counter, ZeroByDefault), dict),
    pieces.PieceMap: dict,
    board.Board: chess.Board,
    moves.Move: chess.Move,
    squares.SquareSet: chess.SquareSet,
}

# With static arguments, Python calls these as we translate. So it does the methods of the classes below.
PURE = {
    *(abs, bool, chr, dict, divmod, float, frozenset, int, list, max, min, ord, round, set, sorted, str, sum),
    *(tuple, chess.Piece, chess.Move, chess.parse_square, chess.popcount),
    *(function for function in vars(math).values() if callable(function)),
}
PURE_CLASSES = (str, tuple, range, chess.Piece, chess.Move, chess.Outcome)
PURE_METHODS = {
    list: ("copy", "count", "index"),
    dict: ("copy", "get", "items", "keys", "values"),
    set: ("copy", "difference", "intersection", "isdisjoint", "issubset", "union"),
}
