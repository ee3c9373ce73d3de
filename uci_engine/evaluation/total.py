"""The terms put together into one score."""

from uci_engine.core.bitboards import BLACK, WHITE
from uci_engine.core.scores import MAX_EVAL
from uci_engine.core.structs import outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.endgame import (
    FULL_SCALE,
    WINNABLE,
    can_mate_lone_king,
    endgame_scale,
    mating_drive,
    winnability,
)
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, middlegame_of, weigh
from uci_engine.evaluation.king import danger_penalty, king_attack, shelter
from uci_engine.evaluation.material import FULL_PHASE, game_phase, imbalance, placement
from uci_engine.evaluation.pawns import passed_pawns, pawn_structure
from uci_engine.evaluation.pieces import pieces, start_attack_maps
from uci_engine.evaluation.threats import space, threats


def evaluate(info: EvalInfo, board: Bitboards) -> int:
    """Centipawns for the side to move."""
    if has_lone_king_to_mate(board):
        return evaluate_mating(info, board)
    info.passed = 0
    score = placement(info, board, WHITE) - placement(info, board, BLACK)
    score += pawn_structure(info, board, WHITE) - pawn_structure(info, board, BLACK)
    score += shelter(info, board, WHITE) - shelter(info, board, BLACK)
    return complete_evaluation(info, board, score)


def has_lone_king_to_mate(board: Bitboards) -> bool:
    return can_mate_lone_king(board, WHITE) or can_mate_lone_king(board, BLACK)


def evaluate_mating(info: EvalInfo, board: Bitboards) -> int:
    leader = WHITE if can_mate_lone_king(board, WHITE) else BLACK
    info.phase, info.scale, info.winnable = 0, FULL_SCALE, WINNABLE
    info.danger[WHITE] = info.danger[BLACK] = 0
    score = min(max(endgame_of(mating_drive(info, board, leader)), -MAX_EVAL), MAX_EVAL)
    return score if leader == board.turn else -score


@outlined
def interplay(info: EvalInfo, board: Bitboards, side: int) -> int:
    """The terms that need the attack maps of both sides."""
    score = king_attack(info, board, side)
    score -= danger_penalty(info.danger[side])
    score += threats(info, board, side) + space(info, board, side)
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
    info.scale = endgame_scale(info, board, leader)
    info.winnable = winnability(info, board, leader)
    blend = middlegame * info.phase * FULL_SCALE + endgame * (FULL_PHASE - info.phase) * info.scale
    divisor = FULL_PHASE * FULL_SCALE * WINNABLE
    return min(max((blend * info.winnable + divisor // 2) // divisor, -MAX_EVAL), MAX_EVAL)
