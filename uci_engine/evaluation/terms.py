"""Every term of the evaluation, declared once.

A constant here is the index of a term's first weight. The weights file, the tuner's vector and the
labels in explanations all derive from these declarations.
"""

import math
from dataclasses import dataclass
from typing import Literal

# How a weight reaches the score: added to it, through the king danger curve, or as a factor.
Effect = Literal["sum", "danger", "scale"]


@dataclass(frozen=True)
class Term:
    name: str
    group: str
    label: str
    description: str
    shape: tuple[int, ...]
    offset: int
    effect: Effect

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def indices(self) -> range:
        return range(self.offset, self.offset + self.size)

    @property
    def phases(self) -> tuple[str, ...]:
        """The keys of this term in a weights file."""
        return ("eg",) if self.group in ("scaling", "mating") else ("mg", "eg")


TERMS: list[Term] = []


class _TermDeclarer:
    def __init__(self, name: str, effect: Effect = "sum") -> None:
        self.name, self.effect = name, effect

    def __call__(self, name: str, label: str, description: str, *shape: int) -> int:
        offset = TERMS[-1].indices.stop if TERMS else 0
        TERMS.append(Term(name, self.name, label, description, shape, offset, self.effect))
        return offset


# fmt: off
_term = _TermDeclarer("material")
MATERIAL = _term("pawn", "pawn", "A pawn. The tuner leaves it alone, as it anchors the scale.")
_term("knight", "knight", "A knight.")
_term("bishop", "bishop", "A bishop.")
_term("rook", "rook", "A rook.")
_term("queen", "queen", "A queen.")
BISHOP_PAIR = _term("bishop_pair", "bishop pair", "Bishops on both colours.")
KNIGHT_WITH_PAWNS = _term("knight_with_pawns", "knight among pawns", "A knight, per own pawn above four.")
ROOK_WITH_PAWNS = _term("rook_with_pawns", "rook among pawns", "A rook, per own pawn above four.")

_term = _TermDeclarer("squares")
_BY_SQUARE = "by rank from its own side (rows) and file from the edge (a/h to d/e)."
SQUARES = _term("pawn_squares", "pawn placement", f"A pawn, {_BY_SQUARE}", 8, 4)
_term("knight_squares", "knight placement", f"A knight, {_BY_SQUARE}", 8, 4)
_term("bishop_squares", "bishop placement", f"A bishop, {_BY_SQUARE}", 8, 4)
_term("rook_squares", "rook placement", f"A rook, {_BY_SQUARE}", 8, 4)
_term("queen_squares", "queen placement", f"A queen, {_BY_SQUARE}", 8, 4)
_term("king_squares", "king placement", f"The king, {_BY_SQUARE}", 8, 4)
PAWN_WING = _term("pawn_wing", "pawn placement for the king's wing",
                  "A pawn, by rank (rows) and file, counted from the edge on its king's wing.", 8, 8)
PAWN_DEFENCE = _term("pawn_defence", "pawn placement around the own king",
                     "A pawn, by ranks ahead of its king (rows, from -7 to 7) and files from it.", 15, 8)
_BY_OFFSET = "by ranks (rows) and files from"
ATTACK_SQUARES = TERMS[-1].indices.stop
for _piece in ("knight", "bishop", "rook", "queen"):
    _term(f"{_piece}_attack", f"{_piece} placement against the enemy king",
          f"A {_piece}, {_BY_OFFSET} the enemy king.", 8, 8)
DEFENCE_SQUARES = TERMS[-1].indices.stop
for _piece in ("knight", "bishop", "rook", "queen"):
    _term(f"{_piece}_defence", f"{_piece} placement around the own king",
          f"A {_piece}, {_BY_OFFSET} its own king.", 8, 8)

_term = _TermDeclarer("mobility")
_BY_PIECE = "knight, bishop, rook, queen."
KNIGHT_MOBILITY = _term("knight_mobility", "knight mobility", "A knight, by safe squares in reach.", 9)
BISHOP_MOBILITY = _term("bishop_mobility", "bishop mobility", "A bishop, by safe squares in reach.", 14)
ROOK_MOBILITY = _term("rook_mobility", "rook mobility", "A rook, by safe squares in reach.", 15)
QUEEN_MOBILITY = _term("queen_mobility", "queen mobility", "A queen, by safe squares in reach.", 28)
FORWARD_MOBILITY = _term("forward_mobility", "room to advance", f"Per safe square ahead of a {_BY_PIECE}", 4)
PAWN_MOBILITY = _term("pawn_mobility", "pawn mobility", "Per pawn that can safely step forward.")

_term = _TermDeclarer("pawns")
ISOLATED = _term("isolated", "isolated pawn", "No own pawn on a file beside it: closed file, open file.", 2)
BACKWARD = _term("backward", "backward pawn", "Behind its neighbours and held back: closed, open file.", 2)
DOUBLED = _term("doubled", "doubled pawn", "An own pawn ahead on its file: with neighbours, isolated.", 2)
SUPPORTED = _term("supported", "supported pawn", "Per pawn that defends it, by rank.", 8)
PHALANX = _term("phalanx", "pawn abreast of another", "An own pawn beside it, by rank.", 8)
RAMMED = _term("rammed", "rammed pawn", "An enemy pawn right in front of it, by rank.", 8)
MAJORITY = _term("majority", "connected pawn on an open file", "Supported or abreast, unopposed, by rank.", 8)
LEVER = _term("lever", "pawn lever", "It attacks an enemy pawn, by rank.", 8)
ISLANDS = _term("islands", "pawn islands", "By the number of groups of neighbouring files with own pawns.", 5)

_term = _TermDeclarer("passed_pawns")
PASSED = _term("passed", "passed pawn", "No enemy pawn can stop it, by rank.", 8)
CANDIDATE = _term("candidate", "candidate passed pawn", "It can force its way past by trades, by rank.", 8)
PASSED_FILE = _term("passed_file", "passed pawn's file", "A passed pawn, by file from the edge.", 4)
PASSED_ESCORT = _term("passed_escort", "own king's distance from the passed pawn",
                      "Per step of the own king from the square ahead, by rank.", 8)
PASSED_CHASE = _term("passed_chase", "enemy king's distance from the passed pawn",
                     "Per step of the enemy king from the square ahead, by rank.", 8)
PASSED_BLOCKED = _term("passed_blocked", "blockaded passed pawn", "A piece stands in front, by rank.", 8)
PASSED_SAFE_STEP = _term("passed_safe_step", "passed pawn free to advance",
                         "The square ahead is empty and not attacked, by rank.", 8)
PASSED_FREE_PATH = _term("passed_free_path", "passed pawn with a free path",
                         "The enemy holds no square up to promotion, by rank.", 8)
PASSED_GUARDED_STEP = _term("passed_guarded_step", "passed pawn with a guarded advance",
                            "The square ahead is empty and defended, by rank.", 8)
PASSED_LOOSE = _term("passed_loose", "passed pawn under attack", "It is attacked and undefended, by rank.", 8)
PASSED_ROOK_BEHIND = _term("passed_rook_behind", "rook behind the passed pawn",
                           "A rook sees it from behind: own, enemy.", 2)
UNSTOPPABLE = _term("unstoppable", "unstoppable pawn", "The enemy has only a king to catch it, and cannot.")

_term = _TermDeclarer("pieces")
OUTPOST = _term("outpost", "outpost", "Defended by a pawn, safe from enemy pawns: knight, bishop.", 2)
OUTPOST_IN_REACH = _term("outpost_in_reach", "outpost in reach", "One move from one: knight, bishop.", 2)
BEHIND_PAWN = _term("behind_pawn", "piece behind a pawn", "A pawn right in front: knight, bishop.", 2)
FAR_FROM_KING = _term("far_from_king", "distance from its king", "Per step from it: knight, bishop.", 2)
BAD_BISHOP = _term("bad_bishop", "bad bishop", "Per own pawn on its colour.")
HEMMED_BISHOP = _term("hemmed_bishop", "hemmed-in bishop", "Per own blocked pawn on its colour.")
LONG_DIAGONAL = _term("long_diagonal", "bishop on the long diagonal", "It sees the centre past the pawns.")
BISHOP_TARGETS = _term("bishop_targets", "pawns on the bishop's colour", "Per enemy pawn on its colour.")
ROOK_OPEN_FILE = _term("rook_open_file", "rook on an open file", "No pawn on its file.")
ROOK_HALF_OPEN_FILE = _term("rook_half_open_file", "rook on a half-open file", "Only enemy pawns are on it.")
ROOK_FACING_QUEEN = _term("rook_facing_queen", "rook facing the queen", "The enemy queen is on its file.")
ROOK_ON_SEVENTH = _term("rook_on_seventh", "rook on the seventh rank", "It holds the king on the last rank.")
QUEEN_DISTANCE = _term("queen_distance", "queen's distance from the enemy king", "Per step from it.")
QUEEN_EXPOSED = _term("queen_exposed", "queen open to a pin", "One man shields it from a rook or bishop.")
PINNED = _term("pinned", "pinned piece", "It alone shields its king from a slider: pawn, piece.", 2)

_term = _TermDeclarer("king_safety")
_BY_FILE = "by file from the edge (rows) and rank (0: none)."
SHELTER = _term("shelter", "pawn shelter", f"The nearest own pawn on each file by the king, {_BY_FILE}", 4, 8)
STORM = _term("storm", "pawn storm", f"The nearest enemy pawn on each file by the king, {_BY_FILE}", 4, 8)
BLOCKED_STORM = _term("blocked_storm", "blocked pawn storm", "A storming pawn that is blocked, by rank.", 8)
KING_OPEN_FILE = _term("king_open_file", "king on an open file", "No own pawn on it: half open, open.", 2)
KING_FAR_FROM_PAWNS = _term("king_far_from_pawns", "king far from the pawns", "Per step to the nearest pawn.")
KING_AND_PAWN = _term("king_and_pawn", "king's distance from a pawn",
                      "Per own pawn, enemy pawn (rows), by files from the king.", 2, 8)
FLANK_PRESSURE = _term("flank_pressure", "pressure on the king's flank", "Per enemy attack on that flank.")
CHECK_THREAT = _term("check_threat", "king open to a check", "A safe check is on: own move, enemy's move.", 2)

# These add up to a danger level; the penalty grows with its square in the middlegame.
_term = _TermDeclarer("king_safety", "danger")
DANGER = _term("danger", "king danger", "Danger level: where it starts.")
DANGER_ATTACKER = _term("danger_attacker", "attacker near the king",
                        "Danger per piece that attacks the king's zone: knight, bishop, rook, queen.", 4)
DANGER_ZONE_ATTACK = _term("danger_zone_attack", "attack beside the king",
                           f"Danger per square beside the king attacked by a {_BY_PIECE}", 4)
DANGER_WEAK_SQUARE = _term("danger_weak_square", "weak square near the king",
                           "Danger per attacked square of the zone that at most king or queen defends.")
DANGER_SAFE_CHECK = _term("danger_safe_check", "safe check",
                          "Danger of a safe check by a knight, bishop, rook, queen.", 4)
DANGER_MORE_CHECKS = _term("danger_more_checks", "several safe checks", "Danger of having more than one.")
DANGER_RISKY_CHECK = _term("danger_risky_check", "check on a defended square", "Danger per such square.")
DANGER_NO_QUEEN = _term("danger_no_queen", "attack without a queen", "Danger when the enemy has no queen.")
DANGER_PIN = _term("danger_pin", "pin against the king", "Danger per pinned man.")
DANGER_FLANK_ATTACK = _term("danger_flank_attack", "attacked flank", "Danger per attack on the king's flank.")
DANGER_FLANK_GUARD = _term("danger_flank_guard", "guarded flank", "Danger per defended square of that flank.")
DANGER_KNIGHT_GUARD = _term("danger_knight_guard", "knight guarding the king", "Danger with one beside it.")
DANGER_FLIGHTS = _term("danger_flights", "cramped king", "Danger by the king's safe moves, up to three.", 4)
DANGER_SHELTER = _term("danger_shelter", "gap in the shelter", "Danger per file, by its pawn's rank or 0.", 8)
DANGER_STORM = _term("danger_storm", "pawn storm on the king", "Danger per file, by its pawn's rank or 0.", 8)
DANGER_FORCE = _term("danger_force", "force left to attack", f"Danger per enemy {_BY_PIECE}", 4)
DANGER_DEFENDER = _term("danger_defender", "defender of the king", f"Danger per zone-guarding {_BY_PIECE}", 4)
DANGER_ENEMY_MOVE = _term("danger_enemy_move", "attack with the move", "Danger when the enemy is to move.")

_term = _TermDeclarer("threats")
_BY_VICTIM = "pawn, knight, bishop, rook, queen."
PAWN_THREAT = _term("pawn_threat", "piece attacked by a pawn", "A safe pawn attacks a piece.")
PUSH_THREAT = _term("push_threat", "pawn push that would attack", "A safe pawn push would attack a piece.")
KNIGHT_THREAT = _term("knight_threat", "knight's attack", f"A knight attacks a {_BY_VICTIM}", 5)
BISHOP_THREAT = _term("bishop_threat", "bishop's attack", f"A bishop attacks a {_BY_VICTIM}", 5)
ROOK_THREAT = _term("rook_threat", "rook's attack", f"A rook attacks a weak {_BY_VICTIM}", 5)
KING_THREAT = _term("king_threat", "king's attack", "The king attacks a weakly defended man.")
HANGING = _term("hanging", "attack on a loose man", "An attacked man has no defender: pawn, piece.", 2)
DOUBLE_THREAT = _term("double_threat", "double attack", "Two pieces are loose or attacked by lesser men.")
QUEEN_HARASSED = _term("queen_harassed", "chance to attack the queen",
                       "Per safe square from which to attack the queen: knight, slider.", 2)
THREAT_TO_MOVE = _term("threat_to_move", "attack with the move in hand",
                       "For the side to move, per weak man, loose pawn, piece in trouble.", 3)
UNDEFENDED = _term("undefended", "undefended man", "No own man defends it, attacked or not: pawn, piece.", 2)
RESTRICTION = _term("restriction", "contested square", "Per square the enemy attacks but does not hold.")

_term = _TermDeclarer("space")
SPACE = _term("space", "space", "Per safe central square on the own side, twice behind pawns, per 4 pieces.")
CENTRE_CONTROL = _term("centre_control", "control of the centre", "Per central square that only we attack.")

_term = _TermDeclarer("tempo")
TEMPO = _term("tempo", "the move", "Having the move.")

# These add up to a factor, in 128ths, on the endgame score of the side that is ahead.
_term = _TermDeclarer("scaling", "scale")
SCALE_PAWNS = _term("scale_pawns", "drawish ending", "128ths added to the scale, by the leader's pawns.", 9)
SCALE_ENEMY_PAWNS = _term("scale_enemy_pawns", "defender's pawns", "128ths, by the defender's pawns.", 9)
SCALE_PASSERS = _term("scale_passers", "passed pawns in the ending", "128ths per passed pawn of the leader.")
SCALE_ONE_WING = _term("scale_one_wing", "pawns on one wing", "128ths when one wing has no pawns.")
SCALE_OPPOSITE_BISHOPS = _term("scale_opposite_bishops", "opposite bishops",
                               "128ths with opposite bishops: alone, with other pieces.", 2)
SCALE_ROOK_ENDING = _term("scale_rook_ending", "rook ending", "128ths with a rook each and no other piece.")
SCALE_PIECE_LEAD = _term("scale_piece_lead", "extra force in the ending", "128ths when ahead in pieces.")
SCALE_PAWN_ENDING = _term("scale_pawn_ending", "pawn ending", "128ths with only kings and pawns.")

_term = _TermDeclarer("mating")
MATING_FORCE = _term("mating_force", "mating material", "Enough to mate a lone king.")
KING_TO_EDGE = _term("king_to_edge", "lone king driven to the edge", "Per step from the centre.")
KING_TO_CORNER = _term("king_to_corner", "lone king driven to the bishop's corner",
                       "With bishop and knight, per step towards a corner of the bishop's colour.")
KINGS_CLOSE = _term("kings_close", "king closing in", "Per step towards the lone king.")
# fmt: on

WEIGHT_COUNT = TERMS[-1].indices.stop
GROUPS = tuple(dict.fromkeys(term.group for term in TERMS))
TERM_AT = tuple(term for term in TERMS for _ in term.indices)
