"""Every term of the evaluation, declared once.

A constant here is the index of a term's first weight. The weights file, the tuner's vector and the
labels in explanations all derive from these declarations.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

# How a weight reaches the score: added to it, through the king danger curve, as a factor on its endgame
# part, or as a factor on all of it.
Effect = Literal["sum", "danger", "scale", "discount"]


@dataclass(frozen=True)
class Term:
    name: str
    group: str
    label: str
    description: str
    shape: tuple[int, ...]
    offset: int
    effect: Effect
    sign: int  # 1 or -1 where the label says which way the weights go; the tuner keeps to it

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


def _declarers(group: str, effect: Effect = "sum") -> list[Callable[..., int]]:
    """Functions that declare a term of this group: of either sign, never negative, and never positive."""

    def declare(sign: int, name: str, label: str, description: str, *shape: int) -> int:
        offset = TERMS[-1].indices.stop if TERMS else 0
        TERMS.append(Term(name, group, label, description, shape, offset, effect, sign))
        return offset

    return [functools.partial(declare, sign) for sign in (0, 1, -1)]


# fmt: off
_term, _plus, _minus = _declarers("material")
MATERIAL = _term("pawn", "pawn", "A pawn. The tuner leaves it alone, as it anchors the scale.")
_term("knight", "knight", "A knight.")
_term("bishop", "bishop", "A bishop.")
_term("rook", "rook", "A rook.")
_term("queen", "queen", "A queen.")
BISHOP_PAIR = _plus("bishop_pair", "bishop pair", "Bishops on both colours.")
KNIGHT_WITH_PAWNS = _term("knight_with_pawns", "knight among pawns", "A knight, per own pawn above four.")
ROOK_WITH_PAWNS = _term("rook_with_pawns", "rook among pawns", "A rook, per own pawn above four.")
KNIGHT_CLOSED = _term("knight_closed", "knight in a closed position", "A knight, per pair of rammed pawns.")
KNIGHT_STRETCHED = _minus("knight_stretched", "knight against pawns on both wings",
                          "A knight, with pawns on the two outer files of both wings.")
ROOK_PAIR = _term("rook_pair", "two rooks", "Both rooks, whose work overlaps.")
QUEEN_WITH_ROOKS = _term("queen_with_rooks", "queen beside rooks", "A queen, per own rook.")
QUEEN_AGAINST_MINORS = _term("queen_against_minors", "queen against minor pieces",
                             "A queen, per enemy minor piece.")
ROOK_AGAINST_MINORS = _term("rook_against_minors", "rook against minor pieces",
                            "A rook, per enemy minor piece.")

_term, _plus, _minus = _declarers("squares")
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
PAWN_ATTACK = _term("pawn_attack", "pawn placement against the enemy king",
                    "A pawn, by ranks before the enemy king (rows, from -7 to 7) and files from it.", 15, 8)
_BY_OFFSET = "by ranks (rows) and files from"
ATTACK_SQUARES = TERMS[-1].indices.stop
for _piece in ("knight", "bishop", "rook", "queen"):
    _term(f"{_piece}_attack", f"{_piece} placement against the enemy king",
          f"A {_piece}, {_BY_OFFSET} the enemy king.", 8, 8)
DEFENCE_SQUARES = TERMS[-1].indices.stop
for _piece in ("knight", "bishop", "rook", "queen"):
    _term(f"{_piece}_defence", f"{_piece} placement around the own king",
          f"A {_piece}, {_BY_OFFSET} its own king.", 8, 8)

_term, _plus, _minus = _declarers("mobility")
_BY_PIECE = "knight, bishop, rook, queen."
KNIGHT_MOBILITY = _term("knight_mobility", "knight mobility", "A knight, by safe squares in reach.", 9)
BISHOP_MOBILITY = _term("bishop_mobility", "bishop mobility", "A bishop, by safe squares in reach.", 14)
ROOK_MOBILITY = _term("rook_mobility", "rook mobility", "A rook, by safe squares in reach.", 15)
QUEEN_MOBILITY = _term("queen_mobility", "queen mobility", "A queen, by safe squares in reach.", 28)
KNIGHT_ESCAPES = _term("knight_escapes", "knight's free moves",
                       "A knight, by the moves that do not lose it, up to three.", 4)
BISHOP_SCOPE = _plus("bishop_scope", "bishop's open diagonals", "Per square up to the first pawn on each.")
FORWARD_MOBILITY = _plus("forward_mobility", "room to advance", f"Per safe square ahead of a {_BY_PIECE}", 4)
PAWN_MOBILITY = _plus("pawn_mobility", "pawn mobility", "Per pawn that can safely step forward.")

_term, _plus, _minus = _declarers("pawns")
ISOLATED = _minus("isolated", "isolated pawn", "No own pawn on a file beside it: closed file, open file.", 2)
BACKWARD = _minus("backward", "backward pawn", "Behind its neighbours and held back: closed, open file.", 2)
DOUBLED = _minus("doubled", "doubled pawn", "An own pawn ahead on its file: with neighbours, isolated.", 2)
SUPPORTED = _plus("supported", "supported pawn", "Per pawn that defends it, by rank.", 8)
PHALANX = _plus("phalanx", "pawn abreast of another", "An own pawn beside it, by rank.", 8)
RAMMED = _term("rammed", "rammed pawn", "An enemy pawn right in front of it, by rank.", 8)
UNOPPOSED = _term("unopposed", "pawn on an open file", "No enemy pawn is ahead, by file from the edge.", 4)
CONNECTED_UNOPPOSED = _plus("connected_unopposed", "connected pawn on an open file",
                            "Supported or abreast, with no enemy pawn ahead on its file, by rank.", 8)
LEVER = _term("lever", "pawn lever", "It attacks an enemy pawn, by rank.", 8)
TENSION = _term("tension", "undefended pawn in a lever",
                "A pawn attacks it, and none defends it: own move, enemy's move.", 2)
HOLES = _minus("holes", "hole in the centre", "Per central square on rank 3 or 4 that no pawn can guard.")
ISLANDS = _term("islands", "pawn islands", "By the number of groups of neighbouring files with own pawns.", 5)

_term, _plus, _minus = _declarers("passed_pawns")
PASSED = _plus("passed", "passed pawn", "No enemy pawn can stop it, by rank.", 8)
CANDIDATE = _term("candidate", "candidate passed pawn", "It can force its way past by trades, by rank.", 8)
PASSED_FILE = _term("passed_file", "passed pawn's file", "A passed pawn, by file from the edge.", 4)
PASSED_ESCORT = _minus("passed_escort", "own king's distance from the passed pawn",
                       "Per step of the own king from the square ahead, by rank.", 8)
PASSED_CHASE = _plus("passed_chase", "enemy king's distance from the passed pawn",
                     "Per step of the enemy king from the square ahead, by rank.", 8)
PASSED_BLOCKED = _minus("passed_blocked", "blockaded passed pawn", "A piece stands in front, by rank.", 8)
PASSED_SAFE_STEP = _plus("passed_safe_step", "passed pawn free to advance",
                         "The square ahead is empty and not attacked, by rank.", 8)
PASSED_FREE_PATH = _plus("passed_free_path", "passed pawn with a free path",
                         "The enemy holds no square up to promotion, by rank.", 8)
PASSED_GUARDED_STEP = _plus("passed_guarded_step", "passed pawn with a guarded advance",
                            "The square ahead is empty and defended, by rank.", 8)
PASSED_LOOSE = _minus("passed_loose", "passed pawn under attack",
                      "It is attacked and undefended, by rank.", 8)
PASSED_ROOK_BEHIND = _term("passed_rook_behind", "rook behind the passed pawn",
                           "A rook sees it from behind: own, enemy.", 2)
_PER_RANK = "Per rank beyond the third,"
PASSED_PAIR = _plus("passed_pair", "connected passed pawns", f"{_PER_RANK} with another on the next file.")
PASSED_OBSTRUCTED = _term("passed_obstructed", "piece in the passed pawn's path",
                          f"{_PER_RANK} with an own piece, the enemy king, on its way.", 2)
PASSED_BISHOP = _term("passed_bishop", "bishop of the promotion square's colour",
                      f"{_PER_RANK} for an own such bishop, and against an enemy one.")
PASSED_WATCHED = _minus("passed_watched", "passed pawn watched by a minor piece",
                        f"{_PER_RANK} when one attacks the square ahead.")
PASSED_KING_AHEAD = _term("passed_king_ahead", "king ahead of the passed pawn",
                          f"{_PER_RANK} with its king further up the board.")
PASSED_TO_MOVE = _term("passed_to_move", "passed pawn with the move", f"{_PER_RANK} for the side to move.")
UNSTOPPABLE = _plus("unstoppable", "unstoppable pawn", "The enemy has only a king to catch it, and cannot.")

_term, _plus, _minus = _declarers("pieces")
OUTPOST = _plus("outpost", "outpost", "Defended by a pawn, safe from enemy pawns: knight, bishop.", 2)
OUTPOST_IN_REACH = _plus("outpost_in_reach", "outpost in reach", "One move from one: knight, bishop.", 2)
BEHIND_PAWN = _plus("behind_pawn", "piece behind a pawn", "A pawn right in front: knight, bishop.", 2)
BAD_BISHOP = _minus("bad_bishop", "bad bishop", "Per own pawn on its colour.")
HEMMED_BISHOP = _minus("hemmed_bishop", "hemmed-in bishop", "Per own blocked pawn on its colour.")
LONG_DIAGONAL = _plus("long_diagonal", "bishop on the long diagonal", "It sees the centre past the pawns.")
BISHOP_TARGETS = _term("bishop_targets", "pawns on the bishop's colour", "Per enemy pawn on its colour.")
BISHOP_FIXED_TARGETS = _plus("bishop_fixed_targets", "pawn fixed on the bishop's colour",
                             "Per enemy pawn there that is rammed, and that no pawn defends.")
ROOK_OPEN_FILE = _plus("rook_open_file", "rook on an open file", "No pawn on its file.")
ROOK_HALF_OPEN_FILE = _plus("rook_half_open_file", "rook on a half-open file", "Only enemy pawns are on it.")
ROOK_CLOSED_FILE = _minus("rook_closed_file", "rook on a closed file", "An own blocked pawn is ahead of it.")
ROOK_SHUT_IN = _minus("rook_shut_in", "rook shut in by its king", "Few moves, and between king and corner.")
ROOK_FACING_QUEEN = _plus("rook_facing_queen", "rook facing the queen", "The enemy queen is on its file.")
ROOK_ON_SEVENTH = _plus("rook_on_seventh", "rook on the seventh rank", "It holds the king on the last rank.")
ROOK_TIED = _term("rook_tied", "rook tied to a pawn", "Per attacked pawn that only a rook defends.")
EARLY_QUEEN = _minus("early_queen", "queen ahead of its minor pieces",
                     "Off the back rank; per minor piece on it.")
QUEEN_EXPOSED = _minus("queen_exposed", "queen open to a pin", "One piece shields it from a rook or bishop.")
PINNED = _minus("pinned", "pinned piece", "It alone shields its king from a slider: pawn, piece.", 2)

_term, _plus, _minus = _declarers("king_safety")
_BY_FILE = "by file from the edge (rows) and rank (0: none)."
SHELTER = _term("shelter", "pawn shelter", f"The nearest own pawn on each file by the king, {_BY_FILE}", 4, 8)
STORM = _term("storm", "pawn storm", f"The nearest enemy pawn on each file by the king, {_BY_FILE}", 4, 8)
BLOCKED_STORM = _term("blocked_storm", "blocked pawn storm", "A storming pawn that is blocked, by rank.", 8)
KING_OPEN_FILE = _minus("king_open_file", "king on an open file", "No own pawn on it: half open, open.", 2)
KING_UNCASTLED = _term("king_uncastled", "uncastled king",
                       "On its first square, by the rooks on theirs: none, king's, queen's, both.", 4)
KING_FAR_FROM_PAWNS = _minus("king_far_from_pawns", "king far from the pawns",
                             "Per step to the nearest pawn.")
FLANK_PRESSURE = _minus("flank_pressure", "pressure on the king's flank", "Per enemy attack on that flank.")
CHECK_THREAT = _minus("check_threat", "king open to a check",
                      "A safe check is on: own move, enemy's move.", 2)

# These add up to a danger level; the penalty grows with its square in the middlegame.
_term, _plus, _minus = _declarers("king_safety", "danger")
DANGER = _term("danger", "king danger", "Danger level: where it starts.")
DANGER_ATTACKER = _plus("danger_attacker", "attacker near the king",
                        "Danger per piece that attacks the king's zone: knight, bishop, rook, queen.", 4)
DANGER_CROWD = _term("danger_crowd", "attackers together", "Danger by the number of them, up to five.", 6)
DANGER_NEARBY = _term("danger_nearby", "pieces near the king",
                      "Danger per enemy piece within three steps, own piece within two.", 2)
DANGER_APPROACH = _plus("danger_approach", "attacker on its way",
                        "Danger per safe square within three steps that a knight, the queen, can reach.", 2)
DANGER_AIM = _plus("danger_aim", "piece aimed at the king",
                   "Danger per bishop, rook, that no pawn parts from the king's zone.", 2)
DANGER_WEDGE = _plus("danger_wedge", "enemy pawn near the king", "Danger per one within two steps.")
DANGER_LEVER = _plus("danger_lever", "lever against the shelter", "Danger per pawn there in a lever.")
DANGER_CONTACT_CHECK = _plus("danger_contact_check", "queen's contact check", "Danger of a safe one.")
DANGER_DISCOVERY = _plus("danger_discovery", "discovered check", "Danger when a piece can uncover a check.")
DANGER_ZONE_ATTACK = _plus("danger_zone_attack", "attack beside the king",
                           f"Danger per square beside the king attacked by a {_BY_PIECE}", 4)
DANGER_WEAK_SQUARE = _plus("danger_weak_square", "weak square near the king",
                           "Danger per attacked square of the zone that at most king or queen defends.")
DANGER_SAFE_CHECK = _plus("danger_safe_check", "safe check",
                          "Danger of a safe check by a knight, bishop, rook, queen.", 4)
DANGER_MORE_CHECKS = _plus("danger_more_checks", "several safe checks", "Danger of having more than one.")
DANGER_RISKY_CHECK = _plus("danger_risky_check", "check on a defended square", "Danger per such square.")
DANGER_NO_QUEEN = _minus("danger_no_queen", "attack without a queen", "Danger when the enemy has no queen.")
DANGER_PIN = _plus("danger_pin", "pin against the king", "Danger per pinned piece.")
DANGER_FLANK_ATTACK = _plus("danger_flank_attack", "attacked flank", "Danger per attack on the king's flank.")
DANGER_FLANK_GUARD = _minus("danger_flank_guard", "guarded flank",
                            "Danger per defended square of that flank.")
DANGER_KNIGHT_GUARD = _minus("danger_knight_guard", "knight guarding the king", "Danger with one beside it.")
DANGER_FLIGHTS = _term("danger_flights", "cramped king", "Danger by the king's safe moves, up to three.", 4)
DANGER_SHELTER = _term("danger_shelter", "gap in the shelter", "Danger per file, by its pawn's rank or 0.", 8)
DANGER_STORM = _term("danger_storm", "pawn storm on the king", "Danger per file, by its pawn's rank or 0.", 8)
DANGER_FORCE = _term("danger_force", "force left to attack", f"Danger per enemy {_BY_PIECE}", 4)
DANGER_MATERIAL = _term("danger_material", "material given for the attack",
                        "Danger per pawn's worth, up to six, that the attacker is down, is up.", 2)
DANGER_DEFENDER = _minus("danger_defender", "defender of the king",
                         f"Danger per zone-guarding {_BY_PIECE}", 4)
DANGER_ENEMY_MOVE = _plus("danger_enemy_move", "attack with the move", "Danger when the enemy is to move.")

_term, _plus, _minus = _declarers("threats")
_BY_VICTIM = "pawn, knight, bishop, rook, queen."
PAWN_THREAT = _plus("pawn_threat", "piece attacked by a pawn", "A safe pawn attacks a piece.")
PUSH_THREAT = _plus("push_threat", "pawn push that would attack", "A safe pawn push would attack a piece.")
KNIGHT_THREAT = _plus("knight_threat", "knight's attack", f"A knight attacks a {_BY_VICTIM}", 5)
BISHOP_THREAT = _plus("bishop_threat", "bishop's attack", f"A bishop attacks a {_BY_VICTIM}", 5)
ROOK_THREAT = _plus("rook_threat", "rook's attack", f"A rook attacks a weak {_BY_VICTIM}", 5)
KING_THREAT = _plus("king_threat", "king's attack", "The king attacks a weakly defended piece.")
HANGING = _plus("hanging", "attack on a loose piece", "An attacked piece has no defender: pawn, piece.", 2)
DOUBLE_THREAT = _plus("double_threat", "double attack", "Two pieces are loose or attacked by lesser men.")
QUEEN_HARASSED = _plus("queen_harassed", "chance to attack the queen",
                       "Per safe square from which to attack the queen: knight, slider.", 2)
THREAT_TO_MOVE = _plus("threat_to_move", "attack with the move in hand",
                       "For the side to move, per weak piece, loose pawn, piece in trouble.", 3)
PINNED_THREAT = _plus("pinned_threat", "attack on a pinned piece", "A pawn attacks it, or can in one step.")
DISCOVERY = _plus("discovery", "discovered check in hand",
                  "A piece can uncover a check: own move, enemy's.", 2)
UNDEFENDED = _minus("undefended", "undefended piece",
                    "No own piece defends it, attacked or not: pawn, piece.", 2)
XRAY = _plus("xray", "x-ray attack",
             "Only pieces part a bishop from a major piece, a bishop or rook from a loose piece.", 2)
ROOK_TARGETS = _plus("rook_targets", "rook aimed at a weak pawn", "Per one on its lines with no pawn guard.")
PIN_PRESSURE = _plus("pin_pressure", "pressure on a pinned piece", "It is attacked twice.")
KNIGHT_FORK = _plus("knight_fork", "knight fork in hand",
                    "A safe check would also hit a major piece: own move, enemy's move.", 2)
QUEEN_TARGETS = _plus("queen_targets", "loose men against a lone queen",
                      "Per undefended man of a side that has no queen against one.")
PAWN_PRESSURE = _plus("pawn_pressure", "pressure on a weak pawn", "Attacked twice, and no pawn defends it.")
QUEEN_TIED = _plus("queen_tied", "queen tied to a defence", "Per attacked man that only the queen defends.")
RESTRICTION = _plus("restriction", "contested square", "Per square the enemy attacks but does not hold.")

_term, _plus, _minus = _declarers("space")
SPACE = _plus("space", "space", "Per safe central square on the own side, twice behind pawns, per 4 pieces.")
GRIP = _plus("grip", "grip on a square",
             "Per square from rank 4 on that only we attack twice, and no enemy pawn.")
CENTRE_CONTROL = _plus("centre_control", "control of the centre", "Per central square that only we attack.")

_term, _plus, _minus = _declarers("tempo")
TEMPO = _plus("tempo", "the move", "Having the move.")

# These add up to a factor, in 128ths, on the endgame score of the side that is ahead.
_term, _plus, _minus = _declarers("scaling", "scale")
SCALE_PAWNS = _term("scale_pawns", "drawish ending", "128ths added to the scale, by the leader's pawns.", 9)
SCALE_ENEMY_PAWNS = _term("scale_enemy_pawns", "defender's pawns", "128ths, by the defender's pawns.", 9)
SCALE_WINNING_FORCE = _term("scale_winning_force", "pieces enough to win",
                            "128ths, in place of those for pawns, when the pieces alone win.")
SCALE_PASSERS = _term("scale_passers", "passed pawns in the ending", "128ths per passed pawn of the leader.")
SCALE_LEAD = _term("scale_lead", "size of the lead", "128ths per 32 centipawns of it, up to 512.")
SCALE_KING_IN_FRONT = _term("scale_king_in_front", "king in front of the pawns",
                            "128ths per pawn of the leader that is not yet clear of the enemy king.")
SCALE_ROOK_PAWNS = _term("scale_rook_pawns", "rook's pawns", "128ths per pawn of the leader on file a or h.")
SCALE_PASSERS_HELD = _term("scale_passers_held", "passed pawns held up",
                           "128ths per one that the enemy king stands before, that is blockaded.", 2)
SCALE_STRAY_PAWNS = _term("scale_stray_pawns", "defender's stray pawns",
                          "128ths per one that is more than two steps from its king.")
SCALE_KINGS_APART = _term("scale_kings_apart", "kings far apart", "128ths per file between the kings.")
SCALE_ONE_WING = _term("scale_one_wing", "pawns on one wing", "128ths when one wing has no pawns.")
SCALE_OPPOSITE_BISHOPS = _term("scale_opposite_bishops", "opposite bishops",
                               "128ths with opposite bishops: alone, with other pieces.", 2)
SCALE_ROOK_ENDING = _term("scale_rook_ending", "rook ending", "128ths with a rook each and no other piece.")
SCALE_QUEEN_ENDING = _term("scale_queen_ending", "queen ending",
                           "128ths with a queen each and no other piece.")
SCALE_PIECE_LEAD = _term("scale_piece_lead", "extra force in the ending", "128ths when ahead in pieces.")
SCALE_PAWN_ENDING = _term("scale_pawn_ending", "pawn ending", "128ths with only kings and pawns.")

# The known draws. Each adds its 128ths to a factor on the whole score, so -128 is a dead draw.
_term, _plus, _minus = _declarers("scaling", "discount")
CANNOT_MATE = _term("cannot_mate", "too little to mate", "128ths with one minor piece, or like bishops.")
TWO_KNIGHTS = _term("two_knights", "two knights cannot mate", "128ths against no pawn, against a pawn.", 2)
ROOK_AGAINST_MINOR = _term("rook_against_minor", "rook against a minor piece",
                           "128ths, the rook has no pawn.")
PAWNLESS_LEAD = _term("pawnless_lead", "small lead without pawns", "128ths at most a minor piece ahead.")
PAWN_DRAWS = _term("pawn_draws", "pawn that holds the draw",
                   "128ths for a rook, a queen, that cannot win it.", 2)
WRONG_BISHOP = _term("wrong_bishop", "wrong bishop", "128ths when it cannot cover the rook's pawn's corner.")
ROOK_PAWN_DRAW = _term("rook_pawn_draw", "rook's pawn held in the corner", "128ths when the king is there.")
DRAWN_PAWN = _term("drawn_pawn", "drawn king and pawn ending",
                   "128ths when one pawn cannot beat a lone king.")
PAWN_HELD = _term("pawn_held", "last pawn held", "128ths when the only pawn is blockaded or caught.")
LAST_PAWN = _term("last_pawn", "last pawn can be taken",
                  "128ths with a minor piece and a pawn against a piece.")

# The known wins. Only material is added to these.
_term, _plus, _minus = _declarers("mating")
WINNING_PAWN = _term("winning_pawn", "winning pawn", "A pawn that a lone king cannot stop.")
PAWN_ADVANCE = _term("pawn_advance", "winning pawn's advance", "Per rank of the leading pawn.")
QUEEN_AGAINST_ROOK = _term("queen_against_rook", "queen against rook",
                           "Added to the material, as the win is long.")
QUEEN_AGAINST_MINOR = _term("queen_against_minor", "queen against a minor piece", "With nothing else.")
QUEEN_AGAINST_PAWN = _term("queen_against_pawn", "queen against pawn", "Unless stalemate saves the pawn.")
ROOK_AGAINST_PAWN = _term("rook_against_pawn", "rook against pawn", "The rook's side wins the race.")
PAWNLESS_WIN = _term("pawnless_win", "winning lead in pieces", "A rook or more ahead of one piece; no pawns.")
MATING_FORCE = _term("mating_force", "mating material", "Enough to mate a lone king.")
KING_TO_EDGE = _term("king_to_edge", "lone king driven to the edge", "Per step from the centre.")
KING_TO_CORNER = _term("king_to_corner", "lone king driven to the bishop's corner",
                       "With bishop and knight, per step towards a corner of the bishop's colour.")
KINGS_CLOSE = _term("kings_close", "king closing in", "Per step towards the lone king.")
# fmt: on

WEIGHT_COUNT = TERMS[-1].indices.stop
GROUPS = tuple(dict.fromkeys(term.group for term in TERMS))
TERM_AT = tuple(term for term in TERMS for _ in term.indices)
