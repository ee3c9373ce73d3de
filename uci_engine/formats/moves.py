"""The one reader of moves, for UCI, the keyboard and files: SAN, long algebraic, UCI and figurines."""

import re
from collections.abc import Iterator

import chess

from uci_engine.errors import InputError
from uci_engine.formats.text import excerpt, plain_text

NULL_MOVES = ("0000", "--", "Z0", "@@@@", "null")

_SPELLINGS = str.maketrans(
    dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
    | dict.fromkeys("\u00d7:", "x")
    | dict.fromkeys("\ufe0e\ufe0f \t", "")
)
_UCI_MOVE = re.compile(r"[a-h][1-8][a-h][1-8][qrbn]?")
_NUMBER = re.compile(r"^\d*\.+")
_SUFFIX = re.compile(r"(?:e\.?p\.?)?[+#†‡!?,;]*$", re.IGNORECASE)
_SPACED_PROMOTION = re.compile(r"(?<=[a-hA-H][18])\s*=\s*(?=[QRBNqrbn♕♖♗♘♛♜♝♞](?![\w-]))")
_CASTLING = re.compile(r"[Oo0]-?[Oo0](?P<long>-?[Oo0])?")
# `b` is a file, never a bishop. The last `x?` is for the slip `Bcx3`, which has one reading.
_MOVE = re.compile(
    r"(?P<piece>[KQRBNPkqrnp])?(?P<file>[a-h])?(?P<rank>[1-8])?[-x]?(?P<to_file>[a-h])x?(?P<to_rank>[1-8])"
    r"(?:[=/(]?(?P<promotion>[QRBNqrbn])\)?)?"
)
# `Cxd4` is a French knight's move and `Dxe4` a German queen's: neither may pass for a pawn's.
_FOREIGN_PIECE = re.compile(r"(?:[^\W\da-hA-HKQRNPkqrnpx_]|[CDF]|[AGH](?![1-8]))[a-h]?[1-8]?[-x]?[a-h][1-8]")
_LONGEST_MOVE = 30


class MoveError(InputError):
    """The text is not exactly one legal move. The message says why."""


class NotAMove(MoveError):
    """The text does not even look like a move."""


class _Ambiguous(MoveError):
    """The text fits several legal moves."""


def read_move(board: chess.Board, text: str) -> chess.Move:
    """The one legal move that the text names, in either letter case. Nothing in the text is passed over."""
    if _UCI_MOVE.fullmatch(text):
        try:
            if move := board.parse_uci(text):
                return move
        except ValueError:
            pass  # there may be another reading, and if not, the cause is wanted
    if len(text) > _LONGEST_MOVE:
        raise NotAMove(f"{excerpt(text)} is not a move")
    bare = text
    if not _MOVE.fullmatch(text):
        bare = _SUFFIX.sub("", _NUMBER.sub("", plain_text(text).translate(_SPELLINGS)), count=1)
    if castling := _CASTLING.fullmatch(bare):
        return _castling(board, bool(castling["long"]), text)
    if _FOREIGN_PIECE.fullmatch(bare):
        raise MoveError(f"{excerpt(text)} is ambiguous: the piece letters are K, Q, R, B and N")

    causes: dict[str, None] = {}  # a `b` is a file or a bishop, and each reading fails for its own cause
    for reading in _readings(bare):
        if written := _MOVE.fullmatch(reading):
            try:
                return _piece_move(board, written, text)
            except _Ambiguous:
                raise
            except MoveError as refusal:
                causes[str(refusal)] = None
    if not causes:
        raise NotAMove(f"{excerpt(text)} is not a move")
    raise MoveError("; ".join(causes))


def play_move(board: chess.Board, text: str) -> None:
    """Push a move as `read_move` reads it, or a pass (`0000`), which analysis boards send."""
    if text in NULL_MOVES and not board.is_check():
        board.push(chess.Move.null())
        board.clear_stack()  # nothing before a pass counts towards a repetition
        return
    try:
        board.push(read_move(board, text))
    except MoveError as error:
        raise MoveError(f"{error}, in {board.fen()}") from None


def join_promotions(text: str) -> str:
    """Closes up `a8 = Q`, so that a list of moves can be split at its spaces."""
    return _SPACED_PROMOTION.sub("=", text) if "=" in text else text


def _readings(bare: str) -> Iterator[str]:
    """The text in the letter case of SAN. A `b` may be a file or a bishop: the likelier comes first."""
    if bare[:1] not in "Bb":
        yield bare.lower()
        return
    if re.match("B[a-z]|B[1-8][-x]?[a-h]", bare):
        yield bare.capitalize()
    if not re.match("B[a-z]", bare):  # a bishop, which must not become a pawn
        yield bare.lower()
    if re.match("[Bb](?![1-8])", bare):  # a square must not become a bishop on that rank
        yield bare.capitalize()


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
            for move in board.generate_castling_moves(origins):  # in Chess960, as the king's own step
                if to_file + to_rank == ("g" if board.is_kingside_castling(move) else "c") + rank:
                    return move
    if file and rank and not letter and origins & board.pawns and to_rank in "18":
        promotion = promotion or chess.QUEEN  # some boards send the two squares alone

    targets = chess.BB_SQUARES[target] & ~board.occupied_co[board.turn]
    reaching = list(board.generate_legal_moves(origins, targets))
    moves = [move for move in reaching if move.promotion == promotion]
    if len(moves) == 1:
        return moves[0]
    if moves:
        choices = " or ".join(sorted(board.san(move) for move in moves))
        raise _Ambiguous(f"{excerpt(text)} is ambiguous: write {choices}")
    if reaching and not promotion:
        raise _Ambiguous(f"{excerpt(text)} is ambiguous: name the new piece, as in {board.san(reaching[0])}")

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
