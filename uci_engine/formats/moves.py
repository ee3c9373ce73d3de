"""Moves as people write them: SAN, long algebraic, UCI and figurines."""

import re

import chess

from uci_engine.errors import InputError
from uci_engine.formats.text import excerpt

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"

_SPELLINGS = str.maketrans(
    dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys("\u00d7:", "x")
    | dict.fromkeys("\ufe0e\ufe0f \t\u00a0", "")
)
_SUFFIX = re.compile(r"(?:e\.?p\.?)?[+#†‡]{0,2}[!?]{0,2}$")
_CASTLING = re.compile(r"[Oo0]-?[Oo0](?P<long>-?[Oo0])?")
# `b` is a file, never a bishop. The last `x?` is for the slip `Bcx3`, which has one reading.
_MOVE = re.compile(
    r"(?P<piece>[KQRBNPkqrnp])?(?P<file>[a-h])?(?P<rank>[1-8])?[-x]?(?P<to_file>[a-h])x?(?P<to_rank>[1-8])"
    r"(?:[=/(]?(?P<promotion>[QRBNqrbn])\)?)?"
)
_FOREIGN_PIECE = re.compile(r"[^\W\da-hA-BE-Hx_][a-h]?[1-8]?[-x]?[a-h][1-8]|[CDF][a-h]?[1-8]?[-x]?[a-h][1-8]")
_LONGEST_MOVE = 20


class MoveError(InputError):
    """The text is not exactly one legal move. The message says why."""


class NotAMove(MoveError):
    """The text does not even look like a move."""


def read_written_move(board: chess.Board, text: str) -> chess.Move:
    """The one legal move that the text names. Nothing in the text is passed over."""
    if len(text) > _LONGEST_MOVE:
        raise NotAMove(f"{excerpt(text)} is not a move")
    bare = _SUFFIX.sub("", text.translate(_SPELLINGS), count=1)
    if written := _MOVE.fullmatch(bare):
        return _piece_move(board, written, text)
    if castling := _CASTLING.fullmatch(bare):
        return _castling(board, bool(castling["long"]), text)
    if _FOREIGN_PIECE.fullmatch(bare):
        raise MoveError(f"{excerpt(text)} is ambiguous: the piece letters are K, Q, R, B and N")
    raise NotAMove(f"{excerpt(text)} is not a move")


def read_typed_move(board: chess.Board, text: str) -> chess.Move:
    """As `read_written_move`, for a keyboard: with a move number, and in either case (`E4`, `bc4`)."""
    text = re.sub(r"^\d+\s*\.+\s*", "", text.strip())
    readings = [text]
    if not re.match("B[a-z]", text):  # a bishop, which must not become a pawn
        readings.append(text.lower())
    if not re.match("[Bb][1-8]", text):  # a square, which must not become a bishop on that rank
        readings.append(text.capitalize())

    causes: dict[bool, str] = {}  # a `b` is a file or a bishop, and each reading fails for its own cause
    for reading in readings:
        try:
            return read_written_move(board, reading)
        except NotAMove:
            pass
        except MoveError as refusal:
            causes.setdefault(reading.startswith("b"), str(refusal))
    if not causes:
        raise NotAMove(f"{excerpt(text)} is not a move")
    raise MoveError("; ".join(causes.values()))


def _castling(board: chess.Board, queenside: bool, text: str) -> chess.Move:
    for move in board.generate_castling_moves():
        if board.is_queenside_castling(move) == queenside:
            return move
    has_right = board.has_queenside_castling_rights if queenside else board.has_kingside_castling_rights
    if not has_right(board.turn):
        cause = "the right to castle on that side is gone"
    elif board.is_check():
        cause = "the king is in check"
    else:
        cause = "a piece is in the way, or the king would cross or land on an attacked square"
    raise MoveError(f"{excerpt(text)} is illegal: {cause}")


def _piece_move(board: chess.Board, written: re.Match[str], text: str) -> chess.Move:
    letter, file, rank, to_file, to_rank, promoted = written.groups()
    target = chess.parse_square(to_file + to_rank)
    promotion = chess.PIECE_SYMBOLS.index(promoted.lower()) if promoted else None
    origins = board.occupied_co[board.turn]
    if file:
        origins &= chess.BB_FILES[chess.FILE_NAMES.index(file)]
    if rank:
        origins &= chess.BB_RANKS[int(rank) - 1]

    piece_name = "piece"
    if letter or not (file and rank):
        piece_type = chess.PIECE_SYMBOLS.index((letter or "p").lower())
        piece_name = chess.piece_name(piece_type)
        origins &= board.pieces_mask(piece_type, board.turn)
        if piece_type == chess.PAWN and not file:
            origins &= chess.BB_FILES[chess.square_file(target)]
    if file and rank and origins & board.kings and not promotion:
        try:  # castling, as the king's move or as king takes rook
            return board.find_move(chess.msb(origins), target)
        except ValueError:
            pass

    targets = chess.BB_SQUARES[target] & ~board.occupied_co[board.turn]
    reaching = list(board.generate_legal_moves(origins, targets))
    moves = [move for move in reaching if move.promotion == promotion]
    if len(moves) == 1:
        return moves[0]
    if moves:
        choices = " or ".join(sorted(board.san(move) for move in moves))
        raise MoveError(f"{excerpt(text)} is ambiguous: write {choices}")
    if reaching and not promotion:
        raise MoveError(f"{excerpt(text)} is ambiguous: name the new piece, as in {board.san(reaching[0])}")

    if reaching:
        cause = "that move promotes no pawn"
    elif any(board.generate_pseudo_legal_moves(origins, targets)):
        cause = "the king is in check" if board.is_check() else "it would put the king in check"
    else:
        owner = chess.COLOR_NAMES[board.turn].title()
        square = chess.square_name(target)
        if origins and origins == origins & board.kings:
            cause = f"{owner}'s king cannot move to {square}"
        else:
            cause = f"{owner} has no {piece_name}{_on(file, rank)} that can move to {square}"
    raise MoveError(f"{excerpt(text)} is illegal: {cause}")


def _on(file: str | None, rank: str | None) -> str:
    if file:
        return f" on {file}{rank}" if rank else f" on the {file}-file"
    return f" on rank {rank}" if rank else ""
