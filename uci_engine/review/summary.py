"""Who stands better, by how much and why, in two or three sentences."""

from collections.abc import Iterator, Sequence

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.review import features
from uci_engine.review.factors import Group
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.tactics import Tactic
from uci_engine.review.trades import A_PIECE, extra_men, material_lead, until_rest
from uci_engine.review.words import listed, pawns, score_words, side_name, white_view
from uci_engine.search.results import Variation

_STANDINGS = ((300, "is winning"), (150, "is much better"), (70, "is better"), (30, "is slightly better"))
_LEAST_EDGE = 15  # centipawns, for a group of terms to be worth a word
_NAMED_EDGES = 2


def verdict(board: chess.Board, best: Variation, tactic: Tactic | None, groups: Sequence[Group]) -> list[str]:
    """`tactic` is what the best line forces."""
    value = white_view(best)
    if moves_to_mate(best.value):
        return [f"{score_words(value)}."]
    standing = next((words for least, words in _STANDINGS if abs(value) >= least), None)
    leader = value > 0 if standing else None
    opening = f"{side_name(value > 0)} {standing}" if standing else "The position is about level"
    forced = best.pv[: tactic.end] if tactic else until_rest(board, best.pv, 0)
    rest = Playout(board, forced).boards[-1]
    sentences = [f"{opening} ({pawns(value)}).", _material(board, rest, leader)]
    is_upset = abs(material_lead(rest, chess.WHITE) - material_lead(board, chess.WHITE)) >= A_PIECE
    if not is_upset and (edges := _edges_sentence(board, groups, leader, material_lead(rest, value > 0))):
        sentences.append(edges)
    return sentences


def _material(board: chess.Board, rest: chess.Board, leader: chess.Color | None) -> str:
    """As it stands once the captures that the best line forces are over."""
    lead = material_lead(rest, chess.WHITE)
    ahead = lead > 0 if lead else leader is not False
    more, less, side = extra_men(rest, ahead), extra_men(rest, not ahead), side_name(ahead)
    words = (
        f"{side} has {more} for {less}" if less else f"{side} is {more} up" if more else "material is level"
    )
    if lead != material_lead(board, chess.WHITE):
        return f"After the best line's first moves, {words}."
    if lead and leader is None and phase_of(board) == "ending":
        words += ", but the search finds no way to win"
    return f"{words[0].upper()}{words[1:]}."


def _edges_sentence(
    board: chess.Board, groups: Sequence[Group], leader: chess.Color | None, lead: int
) -> str:
    """The leader's assets first. Those of the other side are told if there is no leader, or beside them."""
    first = chess.WHITE if leader is None else leader
    own, others = (list(_edges(board, groups, side)) for side in (first, not first))
    parts = []
    if own:
        also = "also " if leader is not None and lead > 0 else ""
        parts.append(f"{side_name(first)} {also}has {listed(own[:_NAMED_EDGES])}")
    if others and (own or leader is None or lead > 0):
        parts.append(f"{side_name(not first)} has {others[0]}")
    return ", while ".join(parts) + "." if parts else ""


def _edges(board: chess.Board, groups: Sequence[Group], side: chess.Color) -> Iterator[str]:
    """What is on the board for this side, where the terms agree that it counts. The weightiest first."""
    sign = 1 if side == chess.WHITE else -1
    weights = {group.name: sign * group.centipawns for group in groups}
    # The tuner shifts weight among these groups, so that only their sum means anything.
    weights["activity"] = sum(weights.pop(name, 0) for name in ("squares", "mobility", "pieces"))
    for name in sorted(weights, key=lambda name: -weights[name]):
        if weights[name] >= _LEAST_EDGE and (words := _edge(board, name, side)):
            yield words
    if features.has_bishop_pair(board, side) and not features.has_bishop_pair(board, not side):
        yield "the bishop pair"


def _edge(board: chess.Board, group: str, side: chess.Color) -> str | None:
    if group == "king_safety" and board.pieces(chess.QUEEN, side):
        return "the safer king"
    if group == "passed_pawns" and (passers := features.passed_pawns(board, side)):
        squares = listed([chess.square_name(pawn) for pawn in passers[:3]])
        return f"a passed pawn on {squares}" if len(passers) == 1 else f"passed pawns on {squares}"
    if group == "pawns":
        weak, own = (
            len(features.isolated_pawns(board, color)) + len(features.doubled_pawns(board, color))
            for color in (not side, side)
        )
        return "the sounder pawns" if weak > own else None
    if group == "activity":
        return _activity(board, side)
    return "more space" if group == "space" else None


def _activity(board: chess.Board, side: chess.Color) -> str | None:
    def mean_reach(color: chess.Color) -> float:
        pieces = chess.SquareSet(board.occupied_co[color] & ~board.pawns & ~board.kings)
        return sum(features.reach(board, square) for square in pieces) / max(len(pieces), 1)

    own, others = (features.centre_distance(board.king(color) or 0) for color in (side, not side))
    if phase_of(board) == "ending" and not board.queens and own < others:
        return "the more active king"
    if len(features.undeveloped(board, side)) + 1 < len(features.undeveloped(board, not side)):
        return "a lead in development"
    return "the more active pieces" if mean_reach(side) > mean_reach(not side) > 0 else None
