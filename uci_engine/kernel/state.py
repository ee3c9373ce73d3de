"""The records that the kernel works on. Everything a thread owns lies in one `Worker`."""

from typing import Annotated

from uci_engine.core.scores import MAX_PLY
from uci_engine.core.structs import Array, Int8, Int16, Int32, Pointer, UInt8, UInt16
from uci_engine.evaluation.info import Bitboards, EvalInfo, PerSide
from uci_engine.kernel.intrinsics import LANES
from uci_engine.kernel.margins import Margins

PIECE_CODES = 14  # 2 * kind + side; 0 is an empty square
MAX_MOVES = 768  # above what any arrangement of pieces allows, legal or not
MAX_TRIED = 32
LOOK_BACK = 4  # frames before the root, so that looking back needs no test
MAX_GAME_KEYS = 104  # the fifty-move rule ends a game before older positions could repeat
BUCKET_SIZE = 5
PAWN_CACHE_SIZE = 1 << 14
CORRECTION_SIZE = 1 << 14
REDUCTION_SIZE = 64
ATTACK_STEP, MAX_ATTACK = 32, 15


class Position(Bitboards):
    """A move is made on a copy, so taking it back is just returning to the original."""

    mailbox: Annotated[list[int], Array(Int8, 64)]
    key: int
    pawn_key: int
    piece_keys: PerSide
    placement: int  # White's lead in material and square tables
    castling: int  # the rooks that may still castle
    checkers: int
    en_passant: Int16  # 0 unless the capture is legal
    halfmove_clock: Int16
    reversible_plies: Int16  # how far back a repetition could lie


class TTSlot:
    """What the transposition table knows of one position."""

    check: Int32  # its four lowest bits hold the attack instead
    move: UInt16
    score: Int16
    static_eval: Int16
    depth: UInt8
    flags: UInt8  # the bound, whether it was on a PV, and the age


class Bucket:
    """One cache line."""

    slots: Annotated[list[TTSlot], Array(TTSlot, BUCKET_SIZE)]
    padding: Int32


class TTEntry:
    """A slot of the transposition table (TT), unpacked for the node that found it."""

    move: int
    score: int
    static_eval: int
    attack: int
    depth: int
    bound: int
    tt_pv: bool


class PawnEntry:
    key: int
    score: int
    passed: int
    shelter: PerSide
    danger: PerSide
    king: Annotated[list[int], Array(Int32, 2)]  # the square that `shelter` and `danger` hold for


class Frame:
    """One ply of the search stack."""

    position: Position
    tt_entry: TTEntry
    raw_eval: int
    static_eval: int  # corrected by experience
    best_guess: int  # the static evaluation, or the table's score where that says more
    attack: int  # the danger to the opponent's king, in steps of ATTACK_STEP
    improving: bool
    pinned: int
    check_mask: int  # where a piece other than the king may go
    threats: int  # the squares that the opponent attacks
    unsafe_squares: Annotated[list[int], Array(int, 7)]  # by kind: those that a lesser piece attacks
    checking_squares: Annotated[list[int], Array(int, 7)]  # by kind: those from which it would give check

    move: int  # the move being searched, or NO_MOVE for a null move
    move_slot: int  # its piece and target, as an index into the continuation history
    killer: int
    excluded: int
    double_extensions: int
    cutoffs: int
    reduction: int  # of the move being searched

    stage: int
    tt_move: int
    skip_quiets: bool
    spare_checks: bool  # whether `skip_quiets` leaves the checks
    count: int
    left: int  # how many of `moves` have yet to be handed out
    bad_noisy_count: int
    bad_noisy_given: int
    tried_count: int
    pv_length: int
    tried: Annotated[list[int], Array(UInt16, MAX_TRIED)]
    moves: Annotated[list[int], Array(UInt16, MAX_MOVES)]
    ranks: Annotated[list[int], Array(Int32, MAX_MOVES + LANES)]  # each move's score, and below it its index
    bad_noisy: Annotated[list[int], Array(UInt16, MAX_MOVES)]
    pv: Annotated[list[int], Array(UInt16, MAX_PLY + 1)]


class History:
    """What this game has taught about moves and about the evaluation's errors."""

    # By side, whether the origin and the target are attacked, and origin and target.
    quiet: Annotated[list[list[list[int]]], Array(Int16, 2, 4, 64 * 64)]
    # By an earlier move's piece and target, then this move's.
    continuation: Annotated[list[list[int]], Array(Int16, PIECE_CODES * 64, PIECE_CODES * 64)]
    # By piece and target, then the kind captured.
    capture: Annotated[list[list[int]], Array(Int16, PIECE_CODES * 64, 8)]
    pawn_correction: Annotated[list[list[int]], Array(Int16, CORRECTION_SIZE, 2)]
    piece_correction: Annotated[list[list[list[int]]], Array(Int16, 2, CORRECTION_SIZE, 2)]
    move_correction: Annotated[list[list[int]], Array(Int16, CORRECTION_SIZE, 2)]
    last_move_correction: Annotated[list[list[int]], Array(Int16, CORRECTION_SIZE, 2)]


class Window:
    """The aspiration window of the iteration under way."""

    depth: int
    alpha: int
    beta: int
    width: int
    failed_high: int  # times in a row
    score: int  # of the last try


class Worker:
    pawn_cache: Annotated[
        list[PawnEntry], Array(PawnEntry, PAWN_CACHE_SIZE)
    ]  # first, so each fills a cache line
    nodes: int
    node_limit: int
    stop: Annotated[list[int], Pointer(int)]
    stopped: bool
    seldepth: int
    root_depth: int
    root_score: int  # of the PV in the root frame
    null_move_min_ply: int  # the ply up to which null moves are off, while one is being verified
    table: Annotated[list[Bucket], Pointer(Bucket)]
    bucket_count: int
    age: int
    game_length: int  # how many keys precede the root's
    root_move_number: int  # of the root move being searched, from 1
    heuristic: int  # the address of a function that replaces our evaluation, or 0
    heuristic_data: int  # for that function's own use
    tablebase: int  # the address of a function that probes the tablebases
    tablebase_pieces: int  # the most pieces that they cover; 0 without any
    tbhits: int
    window: Window
    margins: Margins
    info: EvalInfo
    keys: Annotated[list[int], Array(int, MAX_GAME_KEYS + MAX_PLY + 2)]
    placements: Annotated[list[list[int]], Array(int, PIECE_CODES, 64)]
    reductions: Annotated[list[list[int]], Array(Int32, REDUCTION_SIZE, REDUCTION_SIZE)]
    root_move_count: int
    root_moves: Annotated[list[int], Array(UInt16, MAX_MOVES)]
    root_nodes: Annotated[list[int], Array(int, 64 * 64)]  # by origin and target
    frames: Annotated[list[Frame], Array(Frame, LOOK_BACK + MAX_PLY + 2)]
    history: History


def frame_at(worker: Worker, ply: int) -> Frame:
    return worker.frames[LOOK_BACK + ply]
