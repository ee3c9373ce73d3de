import io
import runpy
from concurrent.futures import ThreadPoolExecutor

import chess
import chess.engine
import chess.pgn
import pytest

from tests import needs
from uci_engine.core.scores import MATE
from uci_engine.engine import Engine
from uci_engine.formats.comments import add_comment
from uci_engine.formats.pgn import game_text
from uci_engine.review.annotation import GameReview, MoveReview, review_games
from uci_engine.review.contrast import Reason
from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.notes import write_notes
from uci_engine.review.page_data import game_data
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation
from uci_engine.version import __version__

LIMITS = Limits(nodes=10_000)


def annotated(text, limits=LIMITS):
    game = chess.pgn.read_game(io.StringIO(text))
    with ThreadPoolExecutor(1) as pool:
        (review,) = review_games([game], limits, pool, 1, lambda moves: None)
    write_notes(review)
    return game


def test_planted_blunders_are_marked_and_sound_moves_are_not():
    marked = runpy.run_path(str(needs.ROOT / "scripts" / "check_annotate.py"))["marked"]
    with Engine({"Hash": 2}) as engine:
        blunders, sound = marked(needs.program("stockfish"), 40, 30_000, engine)
    assert blunders >= 0.9 * 40
    assert sound <= 0.05 * 40


def test_a_blunder_gets_its_nag_reason_and_better_line():
    game = annotated("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")
    *nodes, mate = game.mainline()
    assert all(node.eval() is not None for node in nodes)
    assert (nodes[-1].nags, nodes[-1].eval().white()) == ({chess.pgn.NAG_BLUNDER}, chess.engine.Mate(1))
    assert "Blunder. Allows mate in 1 with Qxf7#: the threat was ignored." in " ".join(
        game_text(game).split()
    )
    assert (len(nodes[-2].variations), mate.nags) == (2, set())
    assert 0 < float(game.headers["BlackAccuracy"]) < 90


@pytest.mark.parametrize(
    "text",
    [
        '[FEN "7k/8/5K2/8/8/8/6Q1/8 w - - 0 1"]\n\n1. Qg3 Kh7 2. Qg4 Kh8 3. Qg7# 1-0',
        '[FEN "r5k1/5ppp/8/8/8/8/8/1R2R1K1 w - - 0 1"]\n\n1. Rb8+ Rxb8 *',
    ],
)
def test_forced_moves_and_kept_mates_are_not_marked(text):
    game = annotated(text)
    kept_or_forced = [node for node in game.mainline() if node.san() != "Rb8+"]
    assert not any(node.nags for node in kept_or_forced)


def test_the_users_notes_stay_and_a_second_review_replaces_only_the_first():
    source = (
        '[Annotator "Me"]\n\n{Intro} 1. e4 $1 {Blunder. Or is it? [%clk 0:01:00]} (1. d4 {solid}) e5 '
        "2. Nc3 Nf6 3. Qh5 $5 {[%eval 0.1] bold} Nxh5 *"
    )
    once = game_text(annotated(source))
    for kept in ('"Me"', "Intro", "e4 $1", "Blunder. Or is it? [%clk 0:01:00]", "solid", "$4 $5", "bold"):
        assert kept in once
    assert "[%eval 0.1]" not in once
    assert game_text(annotated(once)) == once
    assert game_text(annotated(game_text(annotated(source, Limits(depth=1))))) == once


def test_an_added_line_stays_once_the_user_has_written_in_it():
    game = annotated("1. e4 e5 2. Nc3 Nf6 3. Qh5 *")
    add_comment(game.end().parent.variations[1], "my own remark")
    assert "my own remark" in game_text(annotated(game_text(game)))


@pytest.mark.parametrize("mirrored", [False, True])
def test_mates_are_counted_alike_for_both_colours(mirrored):
    board, moves = chess.Board("1r4k1/1r6/8/8/8/8/5PPP/3R2K1 w - - 0 1"), "Rc1 Rb1 Rd1 Rxd1#"
    if mirrored:
        board, moves = board.mirror(), "Rc8 Rb8 Rd8 Rxd8#"
    text = game_text(annotated(f'[FEN "{board.fen()}"]\n\n{moves} *'))
    assert f"[%eval #{1 if mirrored else -1}] Blunder. " in text


def test_a_known_gambit_has_no_mark():
    assert not any(node.nags for node in annotated("1. e4 e5 2. Nf3 f5 *").mainline())


def test_fools_mate_is_a_blunder():
    assert "[%eval #-1] Blunder. Allows mate in 1 with Qh4#." in game_text(annotated("1. f3 e5 2. g4 Qh4#"))


def test_an_earlier_version_is_not_left_as_the_annotator():
    game = annotated('[Annotator "Karsinta 0.0.1"]\n\n1. e4 *')
    assert game.headers["Annotator"] == f"Karsinta {__version__}"


@pytest.mark.parametrize("turn", chess.COLORS)
@pytest.mark.parametrize(("plies", "mate"), [(3, None), (11, 1), (15, 3)])
def test_the_score_at_the_end_of_a_better_line_is_that_of_its_end(turn, plies, mate):
    board = chess.Board()
    board.turn = turn
    end, game = board.copy(), chess.pgn.Game.from_board(board)
    played = game.add_variation(list(board.legal_moves)[-1]).move
    for _ in range(plies):
        end.push(next(iter(end.legal_moves)))
    lines = Variation(tuple(end.move_stack), MATE - plies, turn, 9), Variation((played,), 0, turn, 9)
    review = GameReview(
        game, [MoveReview(MoveComparison(*lines), False, Reason(""), better_line=lines[0].pv[:10])]
    )
    write_notes(review)
    score = game.variations[1].end().eval()
    assert (score and score.pov(turn).mate()) == mate

    write_notes(GameReview(game, [MoveReview(MoveComparison(lines[1], lines[1]), False, None)]))
    assert (len(game.variations), game.next().nags) == (1, set())


def test_a_limit_too_small_for_one_ply_still_scores_the_move():
    game = annotated('[FEN "7k/8/5K2/8/8/8/6Q1/8 w - - 0 1"]\n\n1. Qg6 *', Limits(nodes=1))
    assert "Blunder. Allows stalemate; it also misses mate in 1" in game_text(game)


def test_the_page_gives_no_score_to_a_game_without_moves():
    assert game_data(GameReview(chess.pgn.Game(), []))["steps"][0]["score"] == ""
