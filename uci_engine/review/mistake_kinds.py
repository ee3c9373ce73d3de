"""The kinds of mistake that a reason tells apart."""

from enum import Enum


class Kind(Enum):
    """Each with its name in a player's words, and what to practise against it."""

    HANGING_PIECE = "hanging piece", "Before each move, check what can be taken, on both sides."
    EXCHANGE = "losing exchange", "Count the attackers and the defenders before you capture."
    FORK = "fork", "Look for squares from which one piece would attack two, above all with check."
    PIN = "pin", "Notice each piece that shields a king or a queen: it neither flees nor defends."
    SKEWER = "skewer", "Notice when a king or a queen stands on one line with another piece."
    DISCOVERED_ATTACK = "discovered attack", "Ask what each piece would uncover if it moved."
    TRAPPED_PIECE = "trapped piece", "Count the safe squares of a piece that is far from home."
    REMOVED_DEFENDER = "removing the defender", "Ask whether a lone defender can be taken or drawn away."
    COMBINATION = "combination", "Follow each check, capture and threat two moves further."
    # No reason is of this kind, but a stored review may hold it.
    WEAK_POINT = "weak point", "Notice which pawns and pieces are hard to defend, on both sides."
    BACK_RANK_MATE = "back-rank mate", "Notice when a king has no way off its back rank."
    MATE = "mate", "Look at every check, for both sides, before you move."
    PASSED_PAWN = "passed pawn", "Count the moves that a passed pawn needs, and what can stop it."
    DRAW = "stalemate or repetition", "Look for stalemate and endless checks, for both sides."
    KING_SAFETY = "king safety", "Castle early, and keep the pawns in front of the king."
    ENDING = "ending", "Study king and pawn endings, and bring the king into play."
    POSITIONAL = "positional", "Ask what a move gives up, and which piece is your worst."
    UNCLEAR = "no single cause", "Play through the better line, and compare it with your own."

    def __init__(self, label: str, advice: str) -> None:
        self.label, self.advice = label, advice

    @property
    def is_tactical(self) -> bool:
        return self not in (
            Kind.WEAK_POINT,
            Kind.DRAW,
            Kind.KING_SAFETY,
            Kind.ENDING,
            Kind.POSITIONAL,
            Kind.UNCLEAR,
        )


class Lapse(Enum):
    ALLOWED = "allowed"
    MISSED = "missed"
    IGNORED = "ignored threat"
