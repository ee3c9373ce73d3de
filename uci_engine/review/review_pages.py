"""The pages of `explain` and `annotate`."""

from collections.abc import Sequence
from typing import Any

import chess
import chess.svg
from markupsafe import Markup

from uci_engine.pages import render
from uci_engine.review.explanation import Explanation
from uci_engine.review.factors import square_names
from uci_engine.review.page_data import explanation_lines, position_data
from uci_engine.review.practice import PracticePlan
from uci_engine.review.words import pawns

_PACKAGE = "uci_engine.review"
_PIECES = Markup("".join(chess.svg.PIECES.values()))


def explanation_page(explanation: Explanation) -> str:
    return render(
        _PACKAGE,
        "explanation.html",
        title=explanation.status,
        explanation=explanation,
        start=position_data(explanation.board),
        lines=explanation_lines(explanation),
        pieces=_PIECES,
        square_names=square_names,
        pawns=pawns,
    )


def games_page(title: str, games: Sequence[dict[str, Any]], practice: Sequence[PracticePlan] = ()) -> str:
    """`games` come from `page_data.game_data`. One player's games are seen from that player's side."""
    if len(practice) == 1:
        sides = (None if side is None else chess.COLOR_NAMES[side] for side in practice[0].sides)
        games = [game | {"side": side} for game, side in zip(games, sides, strict=True)]
    return render(_PACKAGE, "games.html", title=title, games=games, practice=practice, pieces=_PIECES)
