"""Making moves, and the hash keys that follow them."""

import random

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    ROOK,
    bishop_attacks,
    bit,
    clear_lsb,
    lsb,
    own_rank,
    rook_attacks,
)
from uci_engine.core.structs import inlined
from uci_engine.evaluation.info import king_square
from uci_engine.kernel.intrinsics import copy_record
from uci_engine.kernel.move_encoding import (
    CASTLING,
    EN_PASSANT,
    is_promotion,
    kind_of,
    origin_of,
    piece_code,
    side_of,
    style_of,
    target_of,
)
from uci_engine.kernel.state import PIECE_CODES, Position, Worker

_random = random.Random("Karsinta")


def _random_keys() -> tuple[int, ...]:
    return tuple(_random.getrandbits(64) for _ in range(64))


# An empty square hashes to nothing, so a capture needs no test.
PIECE_KEYS = tuple(_random_keys() if piece else (0,) * 64 for piece in range(PIECE_CODES))
CASTLING_KEYS = _random_keys()
EN_PASSANT_KEYS = (0, *_random_keys()[1:])
TURN_KEY = _random.getrandbits(64)


@inlined
def attackers(position: Position, square: int, occupied: int) -> int:
    """The pieces of both sides that attack a square, if only `occupied` blocks the sliders."""
    kinds = position.kinds
    return (
        (PAWN_ATTACKS[0][square] & kinds[PAWN] & position.sides[1])
        | (PAWN_ATTACKS[1][square] & kinds[PAWN] & position.sides[0])
        | (KNIGHT_ATTACKS[square] & kinds[KNIGHT])
        | (KING_ATTACKS[square] & kinds[KING])
        | (bishop_attacks(square, occupied) & (kinds[BISHOP] | kinds[QUEEN]))
        | (rook_attacks(square, occupied) & (kinds[ROOK] | kinds[QUEEN]))
    )


@inlined
def find_checkers(position: Position) -> int:
    king = king_square(position, position.turn)
    return attackers(position, king, position.kinds[ANY]) & position.sides[position.turn ^ 1]


def has_pieces(position: Position, side: int) -> bool:
    return position.sides[side] & ~(position.kinds[PAWN] | position.kinds[KING]) != 0


@inlined
def toggle(position: Position, piece: int, square: int) -> None:
    key = PIECE_KEYS[piece][square]
    pawn_key = key if kind_of(piece) == PAWN else 0
    position.kinds[ANY] ^= bit(square)
    position.kinds[kind_of(piece)] ^= bit(square)
    position.sides[side_of(piece)] ^= bit(square)
    position.key ^= key
    position.pawn_key ^= pawn_key
    position.piece_keys[side_of(piece)] ^= key ^ pawn_key


@inlined
def put(worker: Worker, position: Position, piece: int, square: int) -> None:
    toggle(position, piece, square)
    position.mailbox[square] = piece
    position.placement += worker.placements[piece][square]


@inlined
def lift(worker: Worker, position: Position, piece: int, square: int) -> None:
    toggle(position, piece, square)
    position.mailbox[square] = 0
    position.placement -= worker.placements[piece][square]


def castled_king(move: int) -> int:
    return (origin_of(move) & 56) + (6 if target_of(move) > origin_of(move) else 2)


def castled_rook(move: int) -> int:
    return (origin_of(move) & 56) + (5 if target_of(move) > origin_of(move) else 3)


def is_safe_en_passant(position: Position, origin: int, target: int) -> bool:
    """Two pawns leave one rank at once, so pins do not tell; look at the board after the capture."""
    victim = bit(target ^ 8)
    occupied = position.kinds[ANY] ^ bit(origin) ^ bit(target) ^ victim
    enemies = position.sides[position.turn ^ 1] & ~victim
    return attackers(position, king_square(position, position.turn), occupied) & enemies == 0


def offer_en_passant(position: Position, square: int) -> None:
    """Record the square only if the capture is legal: otherwise the position repeats one without it."""
    side = position.turn
    capturers = PAWN_ATTACKS[side ^ 1][square] & position.kinds[PAWN] & position.sides[side]
    while capturers:
        if is_safe_en_passant(position, lsb(capturers), square):
            position.en_passant = square
            position.key ^= EN_PASSANT_KEYS[square]
            return
        capturers = clear_lsb(capturers)


def toggle_castling(position: Position, rooks: int) -> None:
    position.castling ^= rooks
    while rooks:
        position.key ^= CASTLING_KEYS[lsb(rooks)]
        rooks = clear_lsb(rooks)


@inlined
def hand_over(before: Position, after: Position) -> None:
    copy_record(after, before)
    after.turn = before.turn ^ 1
    after.key = before.key ^ TURN_KEY ^ EN_PASSANT_KEYS[before.en_passant]
    after.en_passant = 0


def make_move(worker: Worker, before: Position, after: Position, move: int) -> None:
    origin, target, style = origin_of(move), target_of(move), style_of(move)
    side, piece, victim = before.turn, before.mailbox[origin], before.mailbox[target]
    hand_over(before, after)
    lift(worker, after, piece, origin)
    if victim:
        lift(worker, after, victim, target)

    if style == CASTLING:
        put(worker, after, piece, castled_king(move))
        put(worker, after, victim, castled_rook(move))
    else:
        put(worker, after, piece_code(side, style) if is_promotion(move) else piece, target)
        if style == EN_PASSANT:
            lift(worker, after, piece_code(side ^ 1, PAWN), target ^ 8)
        elif (kind_of(piece) == PAWN) & (origin ^ target == 16):
            offer_en_passant(after, target ^ 8)

    irreversible = (kind_of(piece) == PAWN) | ((victim != 0) & (style != CASTLING))
    after.halfmove_clock = 0 if irreversible else before.halfmove_clock + 1
    after.reversible_plies = 0 if irreversible else before.reversible_plies + 1
    touched = bit(origin) | bit(target) | (own_rank(side, 0) if kind_of(piece) == KING else 0)
    if before.castling & touched:
        toggle_castling(after, before.castling & touched)
    after.checkers = find_checkers(after)


def make_null_move(before: Position, after: Position) -> None:
    hand_over(before, after)
    after.reversible_plies = 0  # a repetition across a null move is no repetition


def likely_key_after(position: Position, move: int) -> int:
    """Right for all but special moves, which is good enough to prefetch."""
    origin, target = origin_of(move), target_of(move)
    mover = PIECE_KEYS[position.mailbox[origin]]
    return (
        position.key ^ TURN_KEY ^ mover[origin] ^ mover[target] ^ PIECE_KEYS[position.mailbox[target]][target]
    )


def is_noisy(position: Position, move: int) -> bool:
    """Whether a move captures or promotes."""
    style = style_of(move)
    return (style != CASTLING) & ((style != 0) | (position.mailbox[target_of(move)] != 0))


def captured_kind(position: Position, move: int) -> int:
    """0 for a move that captures nothing. Not for castling."""
    return PAWN if style_of(move) == EN_PASSANT else kind_of(position.mailbox[target_of(move)])


def piece_and_target(position: Position, move: int) -> int:
    return position.mailbox[origin_of(move)] * 64 + target_of(move)
