"""Whether one move makes the difference, and what that move threatens."""

import chess

from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import exchange_gain, is_trapped, targets, worth
from uci_engine.review.contrast import Contrast
from uci_engine.review.features import rank_for
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.move_aims import aims_of
from uci_engine.review.move_comparison import winning_chances
from uci_engine.review.playout import Playout
from uci_engine.review.threat_search import Threat
from uci_engine.review.trades import A_PIECE
from uci_engine.review.words import piece_words

KEY_SHARE, MAIN_SHARE = 0.25, 0.5  # of the chances lost

_QUIET_KINDS = Kind.POSITIONAL, Kind.ENDING


def is_key_move(lines: Contrast, start: int, share: float = KEY_SHARE) -> bool:
    """Whether the best move (ply 0) or the reply (ply 1) does clearly more than any with another idea."""
    line, value = lines.line_from(start), lines.value_from(start)
    other = lines.probes and start < len(line.moves) and lines.probes.other_defence(line, start)
    if not other or winning_chances(value) - winning_chances(other.value) >= share * lines.chances_lost:
        return True
    if share > KEY_SHARE:
        return False
    rival = Playout(line.boards[start], other.pv)
    own, others = ({aim.words for aim in aims_of(one, ply, ply)} for one, ply in ((line, start), (rival, 0)))
    return line.moves[start] in rival.moves[2:3] or bool(own & others)


def point_of(lines: Contrast, start: int, pawns: int) -> Aim | None:
    """The most forcing thing that the best move or the reply does, if it can account for these pawns."""
    line = lines.line_from(start)
    aims = [*aims_of(line, start, start), *filter(None, [_threat_made(lines, start)])]
    forcing = [aim for aim in aims if aim.force >= Force.PRESSING and aim.kind not in _QUIET_KINDS]
    if line.prize(start) and lines.line_from(1 - start).falls(line.victims_home(start), 0):
        forcing = [aim for aim in forcing if aim.kind is not Kind.HANGING_PIECE]  # both lines take that man
    if rank_for(line.boards[start].turn, line.moves[start].to_square) < 7:  # else a passed pawn wins nothing
        forcing = [aim for aim in forcing if aim.kind is not Kind.PASSED_PAWN]
    if pawns > 2:
        forcing = [aim for aim in forcing if aim.force is Force.DECISIVE or not aim.is_for_a_pawn]
    if forcing or line.is_answered(start):
        return max(forcing, key=lambda aim: (aim.force, aim.kind.is_tactical), default=None)
    after = line.boards[start + 1]
    men = (one for one in targets(after, line.moves[start].to_square) if one != after.king(after.turn))
    attacked = (one for one in men if worth(after, one) >= min(pawns - 1, A_PIECE))
    attacked_anyway = [] if start else targets(lines.played.boards[1], lines.move.to_square)
    telling = (one for one in attacked if one not in attacked_anyway and _is_telling(line, start, one))
    attacks = (Aim(f"attacks {piece_words(after, one)}", Force.PRESSING, lone_target=one) for one in telling)
    return next(attacks, None)


def _is_telling(line: Playout, start: int, square: chess.Square) -> bool:
    """Whether the attack on this man has to do with what the line wins."""
    if line.boards[start].piece_type_at(square) == chess.PAWN:
        return line.falls(square, start)
    return not _steps_aside(line, start, square)


def _steps_aside(line: Playout, start: int, square: chess.Square) -> bool:
    """Whether this attacked man gets away for good, and no tempo is gained for a blow at another."""
    if line.boards[start].piece_type_at(square) == chess.QUEEN or len(line.moves) <= start + 2:
        return False
    later, refuge = line.boards[start + 3], line.follow(square, start, start + 3)
    if refuge is None or refuge == square or line.taken_at(square, start) is not None:
        return False
    is_chased = refuge in later.attacks(line.moves[start + 2].to_square)
    return not (is_chased or line.prize(start + 2) or later.is_check())


def _threat_made(lines: Contrast, start: int) -> Aim | None:
    """A tactic that the best move or the reply prepares. An attack by the man that moves needs no search."""
    line = lines.line_from(start)
    if not lines.probes or start >= len(line.moves) or line.is_answered(start):
        return None
    if line.boards[start].is_check() or (line.prize(start) and not line.is_recapture(start)):
        return None  # it was not played for a threat
    threat = lines.probes.threat_after(line, start, lines.value_from(start))
    if not threat or not _is_new(line, start, threat):
        return None
    tactic, playout = threat.tactic, Playout(threat.board, threat.line)
    first, target = playout.san(0), threat.line[0].to_square
    if playout.prize(0) > 1 and (tactic.trade or len(threat.line) > 1):
        return None  # to take a piece is a plain attack, whatever follows
    if not tactic.trade:
        words = f"by {first}" if len(threat.line) > 1 else f"on {chess.square_name(target)}"
        return Aim(f"threatens mate {words}", Force.DECISIVE, Kind.KING_SAFETY)
    if tactic.kind is Kind.HANGING_PIECE or not tactic.trade.won:
        return None
    is_plain = playout.prize(0) or any(
        worth(threat.board, one) >= A_PIECE for one in targets(threat.board, line.moves[start].to_square)
    )
    is_double = tactic.words.startswith((f"the fork {first}", f"the skewer {first}"))
    if tactic.gain > 1 and is_double and not is_plain:
        return Aim(f"threatens the {tactic.kind.label} {first}", Force.DECISIVE, tactic.kind)
    after = playout.boards[1]
    if tactic.kind is Kind.TRAPPED_PIECE:
        for square in (one for one in targets(after, target) if is_trapped(after, one)):
            piece = piece_words(after, square, placed=False)
            return Aim(f"threatens to trap {piece} with {first}", Force.DECISIVE, tactic.kind)
    if tactic.gain > 1 and all(board.is_check() for board in playout.boards[1:4:2]) and len(threat.line) > 2:
        words = f"threatens an attack on the king with {first}"
        return Aim(words, Force.DECISIVE, Kind.KING_SAFETY)
    was_attacked = target in line.boards[start].attacks(threat.line[0].from_square)
    is_its_own = not was_attacked or target in threat.board.attacks(line.moves[start].to_square)
    # A missed threat to a pawn is usually parried with ease.
    falls = playout.prize(0) and line.falls(playout.victim(0) or 0, start + 1)
    if falls and is_its_own and (start or tactic.gain > 1):
        words = f"threatens to take {piece_words(threat.board, playout.victim(0) or 0)}"
        return Aim(words, Force.PRESSING, Kind.COMBINATION, is_for_a_pawn=True)
    return None


def _is_new(line: Playout, ply: int, threat: Threat) -> bool:
    """Whether the threat needs this move: it makes the first blow possible or safer, or takes part in it."""
    before, first, square = line.boards[ply], threat.line[0], line.moves[ply].to_square
    if not before.is_legal(first) or exchange_gain(before, first) < exchange_gain(threat.board, first):
        return True
    return any(move.to_square in threat.board.attacks(square) for move in threat.line[::2])
