"""Each `case_` function turns some of python-chess's answers into one number, order included."""

import copy

import chess
from chess import BLACK, WHITE

CENTRE = chess.SquareSet(chess.BB_CENTER)


def _mix(total, number):
    return (total * 31 + number) % 19997


def _mask(total, mask):
    mask = int(mask)
    return _mix(_mix(total, mask >> 32), mask & 0xFFFFFFFF)


def _flags(*flags):
    total = 0
    for flag in flags:
        total = _mix(total, bool(flag))
    return total


def _moves(moves):
    total = 0
    for move in moves:
        total = _mix(total, move.from_square + 64 * move.to_square + 4096 * (move.promotion or 0))
    return total


def _state(board):
    total = _flags(board.turn, board.chess960)
    for mask in [board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings]:
        total = _mask(total, mask)
    for mask in (board.occupied, board.occupied_co[WHITE], board.promoted, board.castling_rights):
        total = _mask(total, mask)
    total = _mix(total, -1 if board.ep_square is None else board.ep_square)
    return _mix(
        _mix(total, board.halfmove_clock), board.fullmove_number + board.ply() + len(board.move_stack)
    )


def case_fields(board):
    return _state(board)


def case_piece_at(board):
    total = 0
    for square in range(-64, 64):
        piece, color = board.piece_at(square), board.color_at(square)
        total = _mix(total, 0 if piece is None else ord(piece.symbol()) + piece.piece_type + piece.color)
        total = _mix(total, (board.piece_type_at(square) or 9) + (2 if color is None else color))
        total = _mix(total, piece == chess.Piece(chess.PAWN, board.turn))
    return total


def case_piece_map(board):
    pieces = board.piece_map()
    total = (
        len(pieces) + sum(board.piece_map(mask=board.pawns)) + (chess.E4 in pieces) + (pieces.get(0) is None)
    )
    for square, piece in pieces.items():
        total = _mix(total, square + ord(str(piece)) + len(chess.piece_name(pieces[square].piece_type)))
    return total + sum(piece.color for piece in pieces.values())


def case_pieces(board):
    total = 0
    for color in chess.COLORS:
        total = _mix(total, board.king(color))
        for kind in chess.PIECE_TYPES:
            total = _mask(_mix(total, len(board.pieces(kind, color))), board.pieces_mask(kind, color))
            for square in board.pieces(kind, color):
                total = _mix(total, square)
    return total


def case_attacks(board):
    total = 0
    for square in chess.SQUARES:
        total = _mask(_mix(total, len(board.attacks(square))), board.attacks_mask(square))
        for color in (WHITE, BLACK):
            total = _mask(_mix(total, board.is_attacked_by(color, square)), board.attackers(color, square))
            total = _mask(total, board.attackers_mask(color, square, board.pawns))
    return total


def case_pins(board):
    total = _mask(0, board.checkers())
    for square in chess.SQUARES:
        for color in chess.COLORS:
            total = _mask(_mix(total, board.is_pinned(color, square)), board.pin(color, square))
    return total


def case_endings(board):
    outcome = board.outcome()
    return _flags(
        *(board.is_check(), board.is_checkmate(), board.is_stalemate(), board.is_insufficient_material()),
        *(board.has_insufficient_material(WHITE), board.is_game_over(), board.is_seventyfive_moves()),
        *(
            board.is_fivefold_repetition(),
            board.is_repetition(2),
            board.is_fifty_moves(),
            board.was_into_check(),
        ),
        *(board.can_claim_threefold_repetition(), board.halfmove_clock < 99 and board.can_claim_draw()),
        *(
            board.result() == "1-0",
            outcome and outcome.winner,
            outcome is not None and outcome.winner is None,
        ),
        outcome and outcome.termination == chess.Termination.STALEMATE,
    )


def case_rights(board):
    total = _flags(board.has_legal_en_passant(), board.has_pseudo_legal_en_passant())
    for color in chess.COLORS:
        sides = board.has_kingside_castling_rights(color), board.has_queenside_castling_rights(color)
        total = _mix(total, _flags(board.has_castling_rights(color), *sides))
    return _mask(total, board.clean_castling_rights())


def case_move_counts(board):
    counts = board.legal_moves.count(), len(list(board.legal_moves)), board.pseudo_legal_moves.count()
    return _mix(_mix(counts[0], counts[1]), counts[2]) + bool(board.legal_moves) + any(board.legal_moves)


def case_legal_moves(board):
    return _moves(board.legal_moves)


def case_pseudo_legal_moves(board):
    return _moves(board.pseudo_legal_moves)


def case_chosen_moves(board):
    some = board.generate_legal_moves(chess.BB_DARK_SQUARES, ~chess.BB_FILE_E & chess.BB_ALL)
    return _mix(_moves(board.generate_legal_captures()), _moves(some))


def case_the_other_sides_moves(board):
    board.turn = not board.turn
    flipped = _moves(board.legal_moves)
    board.turn = not board.turn
    board.push(chess.Move.null())
    passed = _mix(board.legal_moves.count(), _state(board))
    board.pop()
    return _mix(flipped, passed)


def case_questions_about_moves(board):
    total = 0
    for move in board.pseudo_legal_moves:
        kinds = (
            board.is_capture(move),
            board.is_castling(move),
            board.is_en_passant(move),
            board.is_zeroing(move),
        )
        total = _mix(total, _flags(*kinds, move in board.legal_moves, board.gives_check(move)))
    return (
        total
        + board.is_legal(chess.Move.from_uci("e1h1"))
        + 2 * board.is_legal(chess.Move(chess.E8, chess.G8))
    )


def case_push_and_pop(board):
    total = 0
    for move in list(board.legal_moves):
        board.push(move)
        total = _mix(total, _state(board) + board.is_checkmate())
        total = _mix(total, board.peek() == board.pop() == move)
    return total


def case_copies(board):
    other = copy.deepcopy(board.copy())
    taken = other.remove_piece_at(chess.E2)
    other.set_piece_at(chess.D4, taken)
    return _mix(_state(other), _state(board.mirror()))


def case_square_sets(board):
    ours, pawns = chess.SquareSet(board.occupied_co[board.turn]), chess.SquareSet(board.pawns)
    total = _flags(ours, ours.issubset(pawns), ours.isdisjoint(CENTRE), ours == pawns, chess.E4 in ours)
    for squares in (
        ours & pawns,
        ours | CENTRE,
        CENTRE - ours,
        ours ^ board.rooks,
        ~ours,
        ours << 9,
        ours.mirror(),
    ):
        total = _mask(total, squares)
    alias = ours
    alias |= [chess.A4, board.king(WHITE)]
    alias.discard(chess.E1)
    alias.add(chess.H5)
    for square in reversed(ours.intersection(~pawns)):
        total = _mix(total, square)
    return _mix(total, ours.pop()) + len(chess.SquareSet([1, board.king(BLACK)]))


def case_square_helpers(board):
    a, b = board.king(WHITE), board.king(BLACK)
    total = chess.square(chess.square_file(a), chess.square_rank(b)) + chess.square_mirror(a)
    total = _mix(total, chess.square_distance(a, b) + 9 * chess.square_manhattan_distance(a, b))
    total = _mix(total, chess.square_knight_distance(a, b) + ord(chess.square_name(a)[0]))
    total = _mask(_mask(total, chess.ray(a, b)), chess.between(a, b))
    return _mask(
        total, chess.BB_KING_ATTACKS[a] | chess.BB_PAWN_ATTACKS[board.turn][b] | chess.BB_FILES[a % 8]
    )


def case_bitboard_helpers(board):
    mask = board.occupied
    total = chess.popcount(mask) + chess.lsb(mask) + chess.msb(mask) + bin(mask).count("1")
    for shift in (chess.shift_up, chess.shift_down_left, chess.shift_2_right, chess.flip_vertical):
        total = _mask(total, shift(mask))
    total = _mask(_mask(total, chess.flip_horizontal(mask)), mask & mask - 1 | mask << 7 & chess.BB_ALL)
    for square in chess.scan_reversed(mask & ~board.pawns):
        total = _mix(total, square + (mask >> square & 3) + bool(1 << square + 8 & mask))
    return total
