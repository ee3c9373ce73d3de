"""What counts most in a position, in a few lines."""

from collections.abc import Sequence

from uci_engine.review.citable_terms import GRADED_GROUPS, is_feature
from uci_engine.review.factors import Factor, Group, placed
from uci_engine.review.words import counted, listed, pawns, side_name

_MAIN_GROUPS = 4
_LEAST_MAIN_GROUP = 10  # centipawns
_LEAST_SHARE = 1 / 3  # of its group, for a term to be cited; of the lead, for the scaling to be mentioned


def summary(groups: Sequence[Group]) -> list[str]:
    """The weightiest groups, each as `Passed pawns +1.42 (White's passed pawn on d6, +0.62)`."""
    lead = sum(group.centipawns for group in groups if group.name != "scaling")
    telling = [group for group in groups if _is_telling(group, lead)]
    has_queens = any(factor.term.name == "queen" for group in groups for factor in group.factors)
    lines = []
    for group in sorted(telling, key=lambda group: -abs(group.centipawns))[:_MAIN_GROUPS]:
        detail = _detail(group, has_queens)
        lines.append(
            f"{group.label.capitalize()} {pawns(group.centipawns)}" + (f" ({detail})" if detail else "")
        )
    return lines


def _is_telling(group: Group, lead: int) -> bool:
    if group.name == "scaling" and -group.centipawns * lead < _LEAST_SHARE * lead**2:
        return False
    # An even trade of unlike pieces is worth knowing of, though it comes to nothing.
    is_uneven = any(factor.surplus for factor in group.factors)
    return group.name != "tempo" and (is_uneven or abs(group.centipawns) >= _LEAST_MAIN_GROUP)


def _detail(group: Group, has_queens: bool) -> str | None:
    favoured = group.centipawns > 0
    if group.name == "scaling":
        return f"{side_name(not favoured)}'s lead is hard to turn into a win"
    if group.name == "king_safety":
        return f"{side_name(favoured)}'s king is {'safer' if has_queens else 'better placed'}"
    if extras := _extra_pieces(group.factors):
        return extras
    for factor in group.factors:
        if factor.centipawns * group.centipawns < _LEAST_SHARE * group.centipawns**2:
            continue
        if group.name in GRADED_GROUPS:
            return f"{side_name(favoured)}'s better {factor.term.label}, {pawns(factor.centipawns)}"
        for entry in factor.entries:
            if is_feature(entry) and (entry.centipawns > 0) == favoured:
                return f"{side_name(bool(entry.color))}'s {placed(entry)}, {pawns(entry.centipawns)}"
    return None


def _extra_pieces(factors: Sequence[Factor]) -> str:
    sides = []
    for sign in (1, -1):
        counts = [(sign * factor.surplus, factor.term.label) for factor in factors]
        if extras := [counted(n, f"extra {name}") for n, name in counts if n > 0]:
            sides.append(f"{side_name(sign > 0)} has {listed(extras)}")
    return "; ".join(sides)
