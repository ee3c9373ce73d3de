"""Move generation. Moves are listed without regard to pins, and `is_legal` vets those that are tried."""

import chess

from uci_engine.core.bitboards import (
    ANY,
    BACK_RANKS,
    BETWEEN,
    BISHOP,
    EVERYWHERE,
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    ROOK,
    WHITE,
    bishop_attacks,
    bit,
    clear_lsb,
    east,
    forward,
    lsb,
    own_rank,
    pawn_attacks,
    piece_attacks,
    rook_attacks,
    west,
)
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation.info import king_square
from uci_engine.kernel.move_encoding import (
    CASTLING,
    EN_PASSANT,
    NORMAL,
    is_promotion,
    kind_of,
    new_move,
    origin_of,
    style_of,
    target_of,
)
from uci_engine.kernel.position import attackers, castled_king, castled_rook, is_safe_en_passant
from uci_engine.kernel.state import Frame, Position

LINE_THROUGH = tuple(tuple(rays) for rays in chess.BB_RAYS)


def find_pins_and_checks(frame: Frame) -> None:
    """Work out the pins and what answers a check. The rest of this module relies on it."""
    position = frame.position
    kinds, king = position.kinds, king_square(position, position.turn)
    enemies = position.sides[position.turn ^ 1]
    snipers = bishop_attacks(king, enemies) & (kinds[BISHOP] | kinds[QUEEN]) & enemies
    snipers |= rook_attacks(king, enemies) & (kinds[ROOK] | kinds[QUEEN]) & enemies
    frame.pinned = 0
    while snipers:
        shields = BETWEEN[king][lsb(snipers)] & kinds[ANY]
        frame.pinned |= 0 if clear_lsb(shields) else shields
        snipers = clear_lsb(snipers)

    if not position.checkers:
        frame.check_mask = EVERYWHERE
    elif clear_lsb(position.checkers):
        frame.check_mask = 0
    else:
        frame.check_mask = position.checkers | BETWEEN[king][lsb(position.checkers)]


@inlined
def attacks_of_kind(position: Position, side: int, kind: int) -> int:
    attacked = 0
    rest = position.kinds[kind] & position.sides[side]
    while rest:
        attacked |= piece_attacks(kind, lsb(rest), position.kinds[ANY])
        rest = clear_lsb(rest)
    return attacked


def find_threats(frame: Frame) -> None:
    """Work out what the opponent attacks, and where each kind of piece would meet a lesser piece."""
    position, unsafe = frame.position, frame.unsafe_squares
    enemy = position.turn ^ 1
    unsafe[KNIGHT] = unsafe[BISHOP] = pawn_attacks(enemy, position.kinds[PAWN] & position.sides[enemy])
    by_minors = attacks_of_kind(position, enemy, KNIGHT) | attacks_of_kind(position, enemy, BISHOP)
    unsafe[ROOK] = unsafe[KNIGHT] | by_minors
    unsafe[QUEEN] = unsafe[ROOK] | attacks_of_kind(position, enemy, ROOK)
    by_king = KING_ATTACKS[king_square(position, enemy)]
    frame.threats = unsafe[QUEEN] | attacks_of_kind(position, enemy, QUEEN) | by_king


def find_checking_squares(frame: Frame) -> None:
    position, checks = frame.position, frame.checking_squares
    enemy, occupied = position.turn ^ 1, position.kinds[ANY]
    king = king_square(position, enemy)
    checks[PAWN], checks[KNIGHT] = PAWN_ATTACKS[enemy][king], KNIGHT_ATTACKS[king]
    checks[BISHOP], checks[ROOK] = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    checks[QUEEN] = checks[BISHOP] | checks[ROOK]


@inlined
def is_check(frame: Frame, move: int) -> bool:
    """As `gives_direct_check`, but by the frame's checking squares, which is quicker."""
    kind = kind_of(frame.position.mailbox[origin_of(move)])
    return frame.checking_squares[kind] >> target_of(move) & 1 != 0


@outlined
def is_legal_castling(position: Position, move: int) -> bool:
    king, rook = origin_of(move), target_of(move)
    king_path = BETWEEN[king][castled_king(move)] | bit(castled_king(move))
    rook_path = BETWEEN[rook][castled_rook(move)] | bit(castled_rook(move))
    # In Chess960 the rook may have been shielding the king's target, so look through it.
    others = position.kinds[ANY] ^ bit(king) ^ bit(rook)
    if position.checkers or others & (king_path | rook_path):
        return False
    while king_path:
        if attackers(position, lsb(king_path), others) & position.sides[position.turn ^ 1]:
            return False
        king_path = clear_lsb(king_path)
    return True


@inlined
def is_legal(frame: Frame, move: int) -> bool:
    """Whether a move that was generated, or passed `is_possible`, leaves the king safe."""
    position = frame.position
    origin, target = origin_of(move), target_of(move)
    if style_of(move) == EN_PASSANT:
        return is_safe_en_passant(position, origin, target)
    if style_of(move) == CASTLING:
        return is_legal_castling(position, move)
    king = king_square(position, position.turn)
    if origin == king:
        return (
            attackers(position, target, position.kinds[ANY] ^ bit(king)) & position.sides[position.turn ^ 1]
            == 0
        )
    allowed = LINE_THROUGH[king][origin] if frame.pinned & bit(origin) else EVERYWHERE
    return allowed & frame.check_mask & bit(target) != 0


def is_pseudo_legal(position: Position, move: int) -> bool:
    """Whether a remembered move, perhaps from another position, is one that would be generated here."""
    side, origin, style = position.turn, origin_of(move), style_of(move)
    own, empty, target = position.sides[side], ~position.kinds[ANY], bit(target_of(move))
    if not own & bit(origin):
        return False
    kind = kind_of(position.mailbox[origin])
    if style == CASTLING:
        return kind == KING and position.castling & own & target != 0
    if kind != PAWN:
        return style == NORMAL and piece_attacks(kind, origin, position.kinds[ANY]) & ~own & target != 0
    if style == EN_PASSANT:
        return position.en_passant != 0 and PAWN_ATTACKS[side][origin] & bit(position.en_passant) == target
    if not (is_promotion(move) if target & BACK_RANKS else style == NORMAL):
        return False
    pushes = forward(side, bit(origin)) & empty
    pushes |= forward(side, pushes & own_rank(side, 2)) & empty
    return (pushes | (PAWN_ATTACKS[side][origin] & position.sides[side ^ 1])) & target != 0


@inlined
def add_piece_moves(frame: Frame, count: int, kind: int, allowed: int) -> int:
    position = frame.position
    rest = position.kinds[kind] & position.sides[position.turn]
    while rest:
        origin = lsb(rest)
        rest = clear_lsb(rest)
        targets = piece_attacks(kind, origin, position.kinds[ANY]) & allowed
        while targets:
            frame.moves[count] = new_move(origin, lsb(targets), NORMAL)
            count += 1
            targets = clear_lsb(targets)
    return count


@inlined
def add_all_piece_moves(frame: Frame, count: int, allowed: int) -> int:
    count = add_piece_moves(frame, count, KNIGHT, allowed & frame.check_mask)
    count = add_piece_moves(frame, count, BISHOP, allowed & frame.check_mask)
    count = add_piece_moves(frame, count, ROOK, allowed & frame.check_mask)
    count = add_piece_moves(frame, count, QUEEN, allowed & frame.check_mask)
    return add_piece_moves(frame, count, KING, allowed)


@inlined
def add_pawn_moves(frame: Frame, count: int, targets: int, step: int) -> int:
    while targets:
        target = lsb(targets)
        targets = clear_lsb(targets)
        if bit(target) & BACK_RANKS:
            for kind in range(KNIGHT, KING):
                frame.moves[count] = new_move(target - step, target, kind)
                count += 1
        else:
            frame.moves[count] = new_move(target - step, target, NORMAL)
            count += 1
    return count


def add_noisy_moves(frame: Frame, count: int) -> int:
    """Append the captures and promotions to the first `count` moves, and return the new count."""
    position = frame.position
    side = position.turn
    pawns, enemies = position.kinds[PAWN] & position.sides[side], position.sides[side ^ 1]
    ahead, step = forward(side, pawns), 8 if side == WHITE else -8
    victims = enemies & frame.check_mask
    count = add_pawn_moves(frame, count, east(ahead) & victims, step + 1)
    count = add_pawn_moves(frame, count, west(ahead) & victims, step - 1)
    count = add_pawn_moves(frame, count, ahead & BACK_RANKS & ~position.kinds[ANY] & frame.check_mask, step)
    capturers = PAWN_ATTACKS[side ^ 1][position.en_passant] & pawns if position.en_passant else 0
    while capturers:
        frame.moves[count] = new_move(lsb(capturers), position.en_passant, EN_PASSANT)
        count += 1
        capturers = clear_lsb(capturers)
    return add_all_piece_moves(frame, count, enemies)


def add_quiet_moves(frame: Frame, count: int) -> int:
    """Append all other moves, and return the new count."""
    position = frame.position
    side, empty = position.turn, ~position.kinds[ANY]
    step = 8 if side == WHITE else -8
    single = forward(side, position.kinds[PAWN] & position.sides[side]) & empty & ~BACK_RANKS
    double = forward(side, single & own_rank(side, 2)) & empty
    count = add_pawn_moves(frame, count, single & frame.check_mask, step)
    count = add_pawn_moves(frame, count, double & frame.check_mask, 2 * step)
    king, rooks = king_square(position, side), position.castling & position.sides[side]
    while rooks:
        if not BETWEEN[king][lsb(rooks)] & position.kinds[ANY]:
            frame.moves[count] = new_move(king, lsb(rooks), CASTLING)
            count += 1
        rooks = clear_lsb(rooks)
    return add_all_piece_moves(frame, count, empty)


def list_quiet_checks(frame: Frame) -> int:
    """Start the list anew with the quiet direct checks, but for double pawn pushes. Returns their number."""
    position, checks = frame.position, frame.checking_squares
    side, empty = position.turn, ~position.kinds[ANY]
    single = forward(side, position.kinds[PAWN] & position.sides[side]) & empty & ~BACK_RANKS
    count = add_pawn_moves(frame, 0, single & checks[PAWN], 8 if side == WHITE else -8)
    for kind in range(KNIGHT, KING):
        count = add_piece_moves(frame, count, kind, checks[kind] & empty)
    return count


@outlined
def list_legal_moves(frame: Frame) -> int:
    """Put exactly the legal moves at the start of the frame's list, and return their number."""
    find_pins_and_checks(frame)
    legal = 0
    for index in range(add_quiet_moves(frame, add_noisy_moves(frame, 0))):
        if is_legal(frame, frame.moves[index]):
            frame.moves[legal] = frame.moves[index]
            legal += 1
    return legal


def gives_direct_check(position: Position, move: int) -> bool:
    """Whether the piece that makes an ordinary move will itself attack the enemy king."""
    kind, target = kind_of(position.mailbox[origin_of(move)]), target_of(move)
    reach = (
        PAWN_ATTACKS[position.turn][target]
        if kind == PAWN
        else piece_attacks(kind, target, position.kinds[ANY])
    )
    return reach & position.kinds[KING] & position.sides[position.turn ^ 1] != 0


def may_give_check(position: Position, move: int) -> bool:
    """True for every check, and for few other moves."""
    kinds, king = position.kinds, king_square(position, position.turn ^ 1)
    vacated = kinds[ANY] ^ bit(origin_of(move))
    uncovered = bishop_attacks(king, vacated) & (kinds[BISHOP] | kinds[QUEEN])
    uncovered |= rook_attacks(king, vacated) & (kinds[ROOK] | kinds[QUEEN])
    special = style_of(move) != NORMAL
    return special or uncovered & position.sides[position.turn] != 0 or gives_direct_check(position, move)
