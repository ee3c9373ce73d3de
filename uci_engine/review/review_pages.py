"""The pages of `explain` and `annotate`."""

import re
from collections.abc import Sequence
from typing import Any

import chess
import chess.pgn
import chess.svg
from markupsafe import Markup

from uci_engine.pages import render
from uci_engine.review import words
from uci_engine.review.annotation import GameReview
from uci_engine.review.explanation import Explanation
from uci_engine.review.factors import square_names
from uci_engine.review.move_comparison import Mark, position_after, winning_chances
from uci_engine.review.notes import better_line, own_words
from uci_engine.search.results import Variation

_Arrow: Any = vars(chess.pgn).get("Arrow") or vars(chess.svg)["Arrow"]  # it moved in python-chess 2
_PACKAGE = "uci_engine.review"
_UNSCORED = {"score": "", "chances": 0.5}
_BOARD_COLORS = {
    "square light": "#eee9dc",
    "square dark": "#8fa9ba",
    "square light lastmove": "#f0dc9a",
    "square dark lastmove": "#c4bb7e",
    "margin": "#ffffff",
    "coord": "#66737a",
    "arrow green": "#2f8558c0",
    "arrow red": "#c0443cc0",
}


def explanation_page(explanation: Explanation) -> str:
    board, best, comparison = explanation.board, explanation.best, explanation.comparison
    lines = [("Best line", best, "green")] if best else []
    if comparison and not comparison.is_best:
        lines.append((f"After {words.line_words(board, comparison.played.pv[:1])}", comparison.played, "red"))
    arrows = [_Arrow(line.pv[0].from_square, line.pv[0].to_square, color=color) for _, line, color in lines]
    return render(
        _PACKAGE,
        "explanation.html",
        title=explanation.status,
        explanation=explanation,
        diagram=_diagram(board, board.turn, arrows),
        lines=[_line_card(board, title, line) for title, line, _ in lines],
        square_names=square_names,
        pawns=words.pawns,
    )


def games_page(title: str, games: Sequence[dict[str, Any]]) -> str:
    """`games` come from `game_data`."""
    pieces = Markup("".join(chess.svg.PIECES.values()))
    return render(_PACKAGE, "games.html", title=title, games=games, pieces=pieces)


def game_data(review: GameReview) -> dict[str, Any]:
    """All that the page's script shows of one game."""
    headers, board = review.game.headers, review.game.board()
    start = _score(words.white_view(review.moves[0].comparison.best)) if review.moves else _UNSCORED
    steps = [_position(board) | start | {"comment": " ".join(own_words(review.game))}]
    for node, move in zip(review.game.mainline(), review.moves, strict=True):
        mark, branch = move.mark, board.copy(stack=False)
        better = [_play(branch, better_move) for better_move in better_line(move)]
        details = {
            "mark": mark.name.lower() if mark else None,
            "glyph": mark.glyph if mark else "",
            "remark": move.remark,
            "comment": " ".join(own_words(node)),
            "better": better,
            "betterScore": words.score_words(words.white_view(move.comparison.best)) if better else None,
        }
        steps.append(_play(board, node.move) | _score(move.value_after) | details)
    about = [headers[tag] for tag in ("Event", "Date") if re.search(r"[^?. ]", headers[tag])]
    return {
        "players": [_player(review, color) for color in (chess.WHITE, chess.BLACK)],
        "result": headers["Result"],
        "about": ", ".join(text.replace(".??", "") for text in about),
        "steps": steps,
    }


def _player(review: GameReview, color: chess.Color) -> dict[str, Any]:
    side, accuracy = words.side_name(color), review.accuracy(color)
    name = review.game.headers[side]
    return {
        "name": side if name.strip() in ("", "?") else name,
        "accuracy": "-" if accuracy is None else f"{accuracy:.1f}%",
        "marks": [review.marks(color)[mark] for mark in reversed(Mark)],
    }


def _position(board: chess.Board) -> dict[str, Any]:
    return {"pieces": board.board_fen(), "check": board.king(board.turn) if board.is_check() else None}


def _play(board: chess.Board, move: chess.Move) -> dict[str, Any]:
    step = {
        "number": board.fullmove_number,
        "white": board.turn,
        "squares": [move.from_square, move.to_square],
    }
    return step | {"san": board.san_and_push(move)} | _position(board)


def _score(value: int) -> dict[str, Any]:
    return {"score": words.score_words(value), "chances": round(winning_chances(value), 3)}


def _line_card(board: chess.Board, title: str, line: Variation) -> dict[str, Any]:
    return {
        "title": title,
        "score": words.score_words(words.white_view(line)),
        "depth": line.depth,
        "moves": words.line_words(board, line.pv),
        "end": _diagram(position_after(board, line.pv), board.turn, []),
    }


def _diagram(board: chess.Board, bottom: chess.Color, arrows: Sequence[Any]) -> Markup:
    check = board.king(board.turn) if board.is_check() else None
    last_move = board.peek() if board.move_stack else None
    return Markup(
        chess.svg.board(
            board, orientation=bottom, lastmove=last_move, check=check, arrows=arrows, colors=_BOARD_COLORS
        )
    )
