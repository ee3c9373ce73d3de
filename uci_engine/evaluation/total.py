"""The terms put together into one score."""

from uci_engine.core.bitboards import BLACK, WHITE
from uci_engine.core.scores import MAX_EVAL
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, middlegame_of, weigh
from uci_engine.evaluation.king import danger_penalty, king_attack
from uci_engine.evaluation.known_endings import (
    UNKNOWN,
    WHOLE_LEAD,
    is_nearly_bare,
    known_win,
    lead_that_counts,
    winning_score,
)
from uci_engine.evaluation.material import FULL_PHASE, game_phase, imbalance, placement
from uci_engine.evaluation.passed_pawns import passed_pawns
from uci_engine.evaluation.pawns import pawn_structure
from uci_engine.evaluation.pieces import pieces, start_attack_maps
from uci_engine.evaluation.pressure import pressure, space
from uci_engine.evaluation.scaling import FULL_SCALE, endgame_scale
from uci_engine.evaluation.shelter import shelter, uncastled_king
from uci_engine.evaluation.threats import threats


def evaluate(info: EvalInfo, board: Bitboards) -> int:
    """Centipawns for the side to move."""
    if is_known_win(board):
        return evaluate_known_win(info, board)
    info.passed = 0
    score = placement(info, board, WHITE) - placement(info, board, BLACK)
    score += pawn_structure(info, board, WHITE) - pawn_structure(info, board, BLACK)
    score += shelter(info, board, WHITE) - shelter(info, board, BLACK)
    return complete_evaluation(info, board, score)


@inlined
def is_known_win(board: Bitboards) -> bool:
    return is_nearly_bare(board) and (
        known_win(board, WHITE) != UNKNOWN or known_win(board, BLACK) != UNKNOWN
    )


@outlined
def evaluate_known_win(info: EvalInfo, board: Bitboards) -> int:
    leader = BLACK if known_win(board, WHITE) == UNKNOWN else WHITE
    info.phase, info.scale, info.winnable = 0, FULL_SCALE, WHOLE_LEAD
    info.danger[WHITE] = info.danger[BLACK] = 0
    score = endgame_of(winning_score(info, board, leader, known_win(board, leader)))
    score = min(max(score, -MAX_EVAL), MAX_EVAL)
    return score if leader == board.turn else -score


@outlined
def interplay(info: EvalInfo, board: Bitboards, side: int) -> int:
    """The terms that need the attack maps of both sides."""
    score = king_attack(info, board, side) + uncastled_king(info, board, side)
    score -= danger_penalty(info.danger[side])
    score += threats(info, board, side) + pressure(info, board, side) + space(info, board, side)
    return score + passed_pawns(info, board, side) + imbalance(info, board, side)


def complete_evaluation(info: EvalInfo, board: Bitboards, score: int) -> int:
    """The evaluation, given White's lead in placement, pawn structure and shelter."""
    start_attack_maps(info, board, WHITE)
    start_attack_maps(info, board, BLACK)
    score += pieces(info, board)
    score += interplay(info, board, WHITE) - interplay(info, board, BLACK)
    # From here on the score is the mover's, so that rounding treats both colours alike.
    score = score if board.turn == WHITE else -score
    return taper(info, board, score + weigh(info, board.turn, terms.TEMPO, 1, 0))


def taper(info: EvalInfo, board: Bitboards, score: int) -> int:
    """Blend the middlegame and endgame scores by the pieces left, and discount drawish endings."""
    middlegame, endgame = middlegame_of(score), endgame_of(score)
    leader = board.turn if endgame > 0 else board.turn ^ 1
    info.phase = game_phase(board)
    info.scale = endgame_scale(info, board, leader, abs(endgame))
    info.winnable = lead_that_counts(info, board, leader)
    blend = middlegame * info.phase * FULL_SCALE + endgame * (FULL_PHASE - info.phase) * info.scale
    divisor = FULL_PHASE * FULL_SCALE * WHOLE_LEAD
    return min(max((blend * info.winnable + divisor // 2) // divisor, -MAX_EVAL), MAX_EVAL)
