"""What the pages' scripts are given. templates/positions.js reads the positions and the lines."""

import re
from collections.abc import Iterable
from typing import Any

import chess
import chess.pgn

from uci_engine.review import words
from uci_engine.review.annotation import GameReview, MoveReview
from uci_engine.review.attempts import Attempt, attempts_at
from uci_engine.review.explanation import Explanation
from uci_engine.review.move_comparison import Mark, winning_chances
from uci_engine.review.notes import own_words
from uci_engine.review.player_names import pairing_of
from uci_engine.search.results import Variation

_UNSCORED = {"score": "", "chances": 0.5}


def position_data(board: chess.Board) -> dict[str, Any]:
    return {"fen": board.fen(), "check": board.is_check()}


def line_data(board: chess.Board, moves: Iterable[chess.Move]) -> str:
    """As `Nf3:g1f3 O-O:e8h8`, since the scripts know no rules."""
    board = board.copy(stack=False)
    written = []
    for move in moves:
        squares = board.uci(move, chess960=True)
        written.append(f"{board.san_and_push(move)}:{squares}")
    return " ".join(written)


def explanation_lines(explanation: Explanation) -> list[dict[str, Any]]:
    """The lines that the board of `explain` steps through. `kind` is also the class of a line's arrow."""
    board, lines = explanation.board, []
    if best := explanation.best:
        lines.append(_titled("best", "Best line", board, best.pv, _line_score(best)))
    if explanation.comparison and not explanation.comparison.is_best:
        played = explanation.comparison.played
        title = f"The line of {words.line_words(board, played.pv[:1])}"
        lines.append(_titled("played", title, board, played.pv, _line_score(played)))
    if threat := explanation.threat:
        title = f"The threat, if {words.side_name(board.turn)} did nothing"
        lines.append(_titled("threat", title, threat.board, threat.line, ""))
    return lines


def game_data(review: GameReview) -> dict[str, Any]:
    """All that the page shows of one game."""
    game, board = review.game, review.game.board()
    start = _score(words.white_view(review.moves[0].comparison.best)) if review.moves else _UNSCORED
    steps = [start | _comment(game)]
    for node, move in zip(game.mainline(), review.moves, strict=True):
        steps.append(_score(move.value_after) | _comment(node) | _criticism(board, move))
        board.push(node.move)
    round_name, date = _tag(game, "Round"), _tag(game, "Date") or _tag(game, "UTCDate")
    occasion = ", ".join(filter(None, [round_name and f"Round {round_name}", date]))
    about = [_tag(game, "Event"), occasion, review.opening.name if review.opening else ""]
    return {
        "players": [_player(review, *side) for side in zip(chess.COLORS, pairing_of(game), strict=True)],
        "result": game.headers["Result"],
        "occasion": occasion,
        "about": " · ".join(filter(None, about)),
        "start": position_data(game.board()),
        "line": line_data(game.board(), game.mainline_moves()),
        "steps": steps,
    }


def _titled(
    kind: str, title: str, start: chess.Board, moves: Iterable[chess.Move], score: str
) -> dict[str, Any]:
    line = line_data(start, moves)
    return {"kind": kind, "title": title, "score": score, "start": position_data(start), "moves": line}


def _tag(game: chess.pgn.Game, name: str) -> str:
    """Without the parts that stand for "unknown"."""
    text = game.headers.get(name, "")
    return text.replace(".??", "") if re.search(r"[^-?. ]", text) else ""


def _player(review: GameReview, color: chess.Color, name: str) -> dict[str, Any]:
    accuracy = review.accuracy(color)
    return {
        "name": name or words.side_name(color),
        "accuracy": "-" if accuracy is None else f"{accuracy:.1f}%",
        "marks": [review.marks(color)[mark] for mark in reversed(Mark)],
    }


def _score(value: int) -> dict[str, Any]:
    return {"score": words.score_words(value), "chances": round(winning_chances(value), 3)}


def _line_score(line: Variation) -> str:
    return words.score_words(words.white_view(line))


def _comment(node: chess.pgn.GameNode) -> dict[str, Any]:
    return {"comment": " ".join(texts)} if (texts := own_words(node)) else {}


def _criticism(board: chess.Board, move: MoveReview) -> dict[str, Any]:
    if not move.remark:
        return {}
    after = board.copy(stack=False)
    after.push(move.comparison.played.pv[0])
    found = {
        "remark": move.remark,
        "mark": move.mark and move.mark.name.lower(),
        "glyph": move.mark and move.mark.glyph,
        "better": line_data(board, move.better_line),
        "betterScore": _line_score(move.comparison.best),
        "refutation": line_data(after, move.refutation),
        "attempts": move.mark and [_attempt(board, attempt) for attempt in attempts_at(board, move)],
    }
    return {key: value for key, value in found.items() if value}


def _attempt(board: chess.Board, attempt: Attempt) -> dict[str, Any]:
    return {"line": line_data(board, attempt.moves), "grade": attempt.grade, "why": attempt.why}
