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
    containers,
    iteration,
    move_lists,
    number_methods,
    piece_maps,
    sequences,
    squares,
)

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
    abs: number_methods.absolute,
    all: iteration.all_true,
    any: iteration.any_true,
    bin: number_methods.Binary,
    bool: iteration.truth,
    dict: containers.Dict,
    divmod: number_methods.quotient_and_remainder,
    enumerate: iteration.numbered,
    filter: iteration.filtered,
    float: number_methods.to_float,
    frozenset: containers.Set,
    int: number_methods.to_int,
    iter: iteration.each,
    list: sequences.List,
    map: iteration.mapped,
    max: iteration.greatest,
    min: iteration.least,
    next: iteration.first,
    pow: number_methods.power,
    range: sequences.Range,
    reversed: iteration.backwards,
    round: number_methods.rounded,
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
    math.ceil: number_methods.ceil,
    math.floor: number_methods.floor,
    math.hypot: number_methods.hypot,
    math.log: number_methods.log,
    math.prod: iteration.product,
    math.trunc: number_methods.to_int,
    **{getattr(math, name): partial(number_methods.call_c, name) for name in C_FUNCTIONS},
    chess.Move: move_lists.Move,
    chess.Piece: piece_maps.new_piece,
    chess.SquareSet: squares.SquareSet,
    chess.flip_vertical: squares.flip_vertical,
    chess.popcount: squares.popcount,
    chess.ray: squares.ray,
    chess.scan_forward: squares.scan_forward,
    chess.scan_reversed: squares.scan_reversed,
}

# Where the methods of a static value, a number or a tuple are found.
METHODS: dict[Any, type] = {
    bool: number_methods.Number,
    float: number_methods.Number,
    tuple: sequences.Sequence,
    range: sequences.Sequence,
    str: sequences.Sequence,
    list: sequences.ListMethods,
    dict: containers.Mapping,
    set: containers.SetMethods,
    chess.Move: move_lists.Move,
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
    piece_maps.PieceMap: dict,
    board.Board: chess.Board,
    move_lists.Move: chess.Move,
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
