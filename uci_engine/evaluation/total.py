"""The terms put together into one score."""

from uci_engine.bits import BLACK, WHITE
from uci_engine.evaluation import terms
from uci_engine.evaluation.endgame import (
    FULL_SCALE,
    WINNABLE,
    can_mate_lone_king,
    endgame_scale,
    mating_drive,
    winnability,
)
from uci_engine.evaluation.facts import Facts, Men, endgame_of, middlegame_of, weigh
from uci_engine.evaluation.king import danger_penalty, king_attack, shelter
from uci_engine.evaluation.material import FULL_PHASE, game_phase, imbalance, placement
from uci_engine.evaluation.pawns import passed_pawns, pawn_structure
from uci_engine.evaluation.pieces import pieces, start_attack_maps
from uci_engine.evaluation.threats import space, threats
from uci_engine.records import inlined
from uci_engine.scores import MAX_EVAL


def evaluate(facts: Facts, men: Men) -> int:
    """Centipawns for the side to move."""
    if has_lone_king_to_mate(men):
        return evaluate_mating(facts, men)
    facts.passed = 0
    score = placement(facts, men, WHITE) - placement(facts, men, BLACK)
    score += pawn_structure(facts, men, WHITE) - pawn_structure(facts, men, BLACK)
    score += shelter(facts, men, WHITE) - shelter(facts, men, BLACK)
    return complete_evaluation(facts, men, score)


def has_lone_king_to_mate(men: Men) -> bool:
    return can_mate_lone_king(men, WHITE) or can_mate_lone_king(men, BLACK)


def evaluate_mating(facts: Facts, men: Men) -> int:
    leader = WHITE if can_mate_lone_king(men, WHITE) else BLACK
    facts.phase, facts.scale, facts.winnable = 0, FULL_SCALE, WINNABLE
    facts.danger[WHITE] = facts.danger[BLACK] = 0
    score = min(max(endgame_of(mating_drive(facts, men, leader)), -MAX_EVAL), MAX_EVAL)
    return score if leader == men.turn else -score


@inlined
def interplay(facts: Facts, men: Men, side: int) -> int:
    """The terms that need the attack maps of both sides."""
    score = king_attack(facts, men, side)
    score -= danger_penalty(facts.danger[side])
    score += threats(facts, men, side) + space(facts, men, side)
    return score + passed_pawns(facts, men, side) + imbalance(facts, men, side)


def complete_evaluation(facts: Facts, men: Men, score: int) -> int:
    """The evaluation, given White's lead in placement, pawn structure and shelter."""
    start_attack_maps(facts, men, WHITE)
    start_attack_maps(facts, men, BLACK)
    score += pieces(facts, men)
    score += interplay(facts, men, WHITE) - interplay(facts, men, BLACK)
    # From here on the score is the mover's, so that rounding treats both colours alike.
    score = score if men.turn == WHITE else -score
    return taper(facts, men, score + weigh(facts, men.turn, terms.TEMPO, 1, 0))


def taper(facts: Facts, men: Men, score: int) -> int:
    """Blend the middlegame and endgame scores by the pieces left, and discount drawish endings."""
    middlegame, endgame = middlegame_of(score), endgame_of(score)
    leader = men.turn if endgame > 0 else men.turn ^ 1
    facts.phase = game_phase(men)
    facts.scale = endgame_scale(facts, men, leader)
    facts.winnable = winnability(facts, men, leader)
    blend = middlegame * facts.phase * FULL_SCALE + endgame * (FULL_PHASE - facts.phase) * facts.scale
    divisor = FULL_PHASE * FULL_SCALE * WINNABLE
    return min(max((blend * facts.winnable + divisor // 2) // divisor, -MAX_EVAL), MAX_EVAL)
