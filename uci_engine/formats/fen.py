"""Positions as people and programs type them: one sensible reading, or a named cause."""

import re

import chess

from uci_engine.errors import InputError, quoted
from uci_engine.formats.text import Warn, plain_text

MAX_COUNTER = 100_000  # move counters beyond this are read as this
_SIDES = {"w": chess.WHITE, "white": chess.WHITE, "b": chess.BLACK, "black": chess.BLACK}


def read_fen(text: str, chess960: bool = False, warn: Warn | None = None) -> chess.Board:
    """The board of a FEN, of which only the placement is required.

    Castling rights and an en passant square that cannot exist are dropped, and `warn` is told.
    Rights given as file letters make it a Chess960 board where standard chess has no such rights.
    """
    warn = warn or (lambda message: None)
    fields = plain_text(text).strip("\"'[] ").split()
    if fields and fields[0].lower() in ("fen", "fen:"):
        fields = " ".join(fields[1:]).strip("\"' ").split()
    if not fields:
        raise InputError("the FEN is empty")
    if len(fields) == 1:
        fields = fields[0].split("_")  # as in a web address
    if fields[0].lower() == "startpos" and len(fields) == 1:
        return chess.Board(chess960=chess960)

    board = chess.Board(None, chess960=chess960)
    _place_pieces(board, fields[0])
    if len(fields) > 1:
        if fields[1].lower() not in _SIDES:
            raise InputError(f"the side to move must be w or b, not {quoted(fields[1])}")
        board.turn = _SIDES[fields[1].lower()]
    check_playable(board)
    castling, en_passant, counters = _sort_fields(fields[2:])
    _grant_castling(board, castling, warn)
    if en_passant:
        board.ep_square = chess.parse_square(en_passant)
        if board.status() & chess.STATUS_INVALID_EP_SQUARE:
            board.ep_square = None
            warn(f"dropped the en passant square {en_passant}: no pawn can just have passed it")
    board.halfmove_clock = max(0, counters[0]) if counters else 0
    board.fullmove_number = max(1, counters[1]) if len(counters) > 1 else 1
    return board


def check_playable(board: chess.Board) -> None:
    """Refuse a position that the rules give no meaning. Extra material is fine."""
    if board.uci_variant != "chess":
        raise InputError(f"the variant {board.uci_variant} is not supported")
    for color in chess.COLORS:
        kings = board.pieces_mask(chess.KING, color).bit_count()
        if kings != 1:
            fault = f"{kings} kings" if kings else "no king"
            raise InputError(f"{chess.COLOR_NAMES[color]} has {fault}")
    if stranded := board.pawns & chess.BB_BACKRANKS:
        raise InputError(f"a pawn stands on an end rank, on {chess.square_name(chess.lsb(stranded))}")
    if board.was_into_check():
        raise InputError(f"{chess.COLOR_NAMES[not board.turn]} is in check but is not to move")


def playable_copy(board: chess.Board) -> chess.Board:
    """A checked copy of the board and its game, without rights that cannot exist."""
    check_playable(board)
    copy = board.copy(stack=False)
    if board.move_stack:
        # `Board.copy` would clone every move, which costs as much as a short search.
        copy.move_stack, copy._stack = board.move_stack.copy(), board._stack.copy()
    copy.castling_rights = copy.clean_castling_rights()
    if copy.ep_square is not None and copy.status() & chess.STATUS_INVALID_EP_SQUARE:
        copy.ep_square = None
    return copy


def _place_pieces(board: chess.Board, placement: str) -> None:
    ranks = placement.rstrip(";,").strip("/").replace("~", "").split("/")
    if len(ranks) != 8:
        raise InputError(f"a FEN has 8 ranks, but {quoted(placement)} has {len(ranks)}")
    for rank, row in zip(range(7, -1, -1), ranks, strict=True):
        if strange := re.search(r"[^1-8pnbrqkPNBRQK]", row):
            raise InputError(f"{quoted(strange[0])} in rank {rank + 1} of the FEN is not a piece")
        squares = re.sub(r"\d", lambda run: "." * int(run[0]), row)
        if len(squares) != 8:
            raise InputError(f"rank {rank + 1} of the FEN, {quoted(row)}, has {len(squares)} squares")
        for file, symbol in enumerate(squares):
            if symbol != ".":
                board.set_piece_at(chess.square(file, rank), chess.Piece.from_symbol(symbol))


def _sort_fields(fields: list[str]) -> tuple[str, str, list[int]]:
    """Castling, en passant and counters, told apart by their look, since any may be left out."""
    castling, en_passant = "", ""
    counters: list[int] = []
    for index, typed in enumerate(fields):
        field = typed.rstrip(";,")
        if not field.strip("-"):
            continue
        if re.fullmatch(r"[-+]?[0-9]+", field) and len(counters) < 2:
            counters.append(int(max(-1, min(float(field), MAX_COUNTER))))
        elif index < 2 and not en_passant and re.fullmatch(r"[a-hA-H][1-8]", field):
            en_passant = field.lower()
        elif index == 0 and re.fullmatch(r"[-KQkqA-Ha-h]{1,16}", field):
            castling = field.replace("-", "")
        elif index >= 2 and ";" in "".join(fields[index:]):
            break  # the operations of an EPD line
        else:
            raise InputError(f"cannot read {quoted(typed)} in the FEN")
    return castling, en_passant, counters


def _grant_castling(board: chess.Board, flags: str, warn: Warn) -> None:
    chess960 = board.chess960
    board.chess960 = chess960 or any(flag not in "KQkq" for flag in flags)
    rights = chess.BB_EMPTY
    dropped = ""
    for flag in dict.fromkeys(flags):
        board.set_castling_fen(flag)
        has_rook = bool(board.castling_rights)  # python-chess 1 grants nothing where there is none
        board.castling_rights |= rights
        wanted = board.castling_rights
        if has_rook and board.clean_castling_rights() == wanted:
            rights = wanted
        else:
            dropped += flag
    board.castling_rights = rights
    board.chess960 = chess960 or board.has_chess960_castling_rights()
    if dropped:
        warn(f"dropped the castling rights {dropped}: king and rook are not in place")
