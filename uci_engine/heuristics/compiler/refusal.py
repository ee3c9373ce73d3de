"""Why a heuristic does not compile, and how to write it so that it does."""

SEE_SUBSET = "docs/subset.md lists what compiles"
NO_STATE = "work each score out from the board alone; the search has its own cache and node count"
NO_GLOBALS = f"make it a local variable that helpers take and return, and {NO_STATE}"

_READ_PIECES = "read the pieces with board.piece_map() or board.pieces(piece_type, color)"
_NO_HISTORY = "leave it out, as the board comes without the moves that led to it"
_ADVICE = {
    "numpy": "only look numbers up in arrays of int64 or float64, or use plain lists (array.tolist())",
    "random": "leave the noise out; opening books and levels give games their variety",
    "time": "leave it out; `uci-engine check-heuristic` times the heuristic",
    "re": _READ_PIECES,
    "statistics": "write it with sum(), len() and sorted()",
    "itertools": "write it as nested for loops",
    "functools": "write it as a for loop",
    "operator": "write it as a lambda",
    "super": "name the base class, as in Base.method(self)",
    "print": 'print under `if __name__ == "__main__":` only',
    "str": _READ_PIECES,
    "Board": "use board.copy(), or look at the board that evaluate() was given",
    **dict.fromkeys(("fen", "board_fen", "epd", "shredder_fen", "unicode"), _READ_PIECES),
    **dict.fromkeys(("san", "lan", "uci"), "use move.to_square, board.is_capture() or board.gives_check()"),
    **dict.fromkeys(("move_stack", "root"), _NO_HISTORY),
    **dict.fromkeys(("zobrist_hash", "_transposition_key"), NO_STATE),
    **dict.fromkeys(("eval", "exec", "getattr", "globals"), "name the function or the value directly"),
    **dict.fromkeys(("isinstance", "type", "hasattr"), "test the value itself, as in `piece is None`"),
    "open": "read files at the top level of the file, which may be any Python",
}


class Refusal(Exception):
    """The code is outside the subset. The innermost line of the user's is filled in on the way out."""

    def __init__(self, reason: str = "", advice: str = "") -> None:
        super().__init__(reason)
        self.reason, self.advice = reason, advice
        self.file = ""
        self.line: int | None = None


def advice_about(*names: str) -> str:
    """For the first of these modules, functions or methods that has any."""
    return next((_ADVICE[name] for name in names if name in _ADVICE), "")
