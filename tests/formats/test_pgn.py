import io

import chess
import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import needs
from uci_engine.formats.comments import comments_of
from uci_engine.formats.pgn import game_text, read_games, read_headers

TAGS = '[White "A"]\n[Result "1-0"]\n\n'
GOOD = '[Event "good"]\n\n1. d4 d5 *\n'
MOVES = "e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1"


def read(folder, text, reader=read_games):
    path = folder / "a.pgn"
    path.write_text(text, encoding="utf-8")
    warnings = []
    return list(reader(path, warnings.append)), [w.removeprefix(f"{path}:") for w in warnings]


def moves_of(game):
    return " ".join(move.uci() for move in game.mainline_moves())


@pytest.mark.parametrize(
    "text",
    [
        TAGS + "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O 1-0",
        TAGS + "1.e4 e5\n\n2.♘f3 ♞c6\n\n\n3.♗b5 3...♞f6 4.0-0 1\u20130",
        TAGS + "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-b5 + 3. ... Ng8-f6 4. 0-0 +- 1:0",
        TAGS + MOVES + " 1-0 {and wins}",
        TAGS + "1 e4! e5?! 2 Nf3 $1 (2. f4 -- 0-1) Nc6 ; 0-1 {\n% 0-1\n3 Bb5 {0-1\n\n[%clk 1]} Nf6 4 O-O 1-0",
        f'# mine\n; too\n  [White "A"] [Result "1-0"] {MOVES} 1-0',
        f"[White “A”]\n\n[Result 1-0]\n{MOVES} 1-0",
        f'[White "A"]\n{MOVES} 1-0',
    ],
)
def test_spellings_of_one_game(tmp_path, text):
    games, warnings = read(tmp_path, f"{text}\n{text}\n")
    assert not warnings
    assert [(moves_of(g), g.headers["White"], g.headers["Result"]) for g in games] == [
        (MOVES, "A", "1-0")
    ] * 2
    headers, _ = read(tmp_path, f"{text}\n{text}\n", read_headers)
    assert [tags for _, tags in headers] == [game.headers for game in games]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (TAGS + "1. e4 e5\n2. Sf3 1-0", "5: at move 2, 'Sf3' is ambiguous"),
        (TAGS + "1. N f3 1-0", "4: at move 1, 'N' is not a move"),
        (TAGS + "1. e4 e4 1-0", "4: at move 1, 'e4' is illegal"),
        (TAGS + "1. e4 -- 2. d4 (2. c4 1-0", "4: the brackets of the variations do not match"),
        (TAGS + "1. e4 {oops e5 1-0", "4: the comment is never closed"),
        (TAGS + "1. e4 (1. d4 e5 1-0", "4: a variation is never closed"),
        (TAGS + "1. e4 ) e5 1-0", "4: ')' closes no variation"),
        (TAGS + "1. e4 " + "(1. d4 " * 101 + ")" * 101 + " 1-0", "4: variations are nested over 100"),
        (TAGS + "1. e4 {" + ("x" * 999 + "\n") * 2001 + "} 1-0", "1: the game is over 2,000,000"),
        ('[Variant "Atomic"]\n1. e4 *', "1: the variant 'Atomic'"),
        ('[White "A"]\n[FEN "8/8/8/8/8/8/8/8 w - -"]\n*', "2: "),
        ('[White "A"]\n[FEN "4k3/8/8\n1. e4 *', "2: "),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_game_is_named_and_the_next_is_read(tmp_path, text, warning):
    games, (given_warning,) = read(tmp_path, f"{text}\n\n{GOOD}")
    assert [moves_of(game) for game in games] == ["d2d4 d7d5"]
    assert given_warning.startswith(warning)
    assert "game 1" in given_warning


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("My games of 1999\n1. e4 e5 1-0", "1: skipped 'My games of 1999'"),
        (TAGS + "1. e4 (1. d4 Sf6 (1... d5) 2. c4) e5 1-0", "4: at move 1, 'Sf6' is ambiguous"),
        (TAGS + "1. e4 e5 0-1", "2: the Result tag says 1-0"),
        (TAGS + "1. e4 e5", "2: no result follows"),
        (TAGS + "1. e4 2... e5 1-0", "4: move 1 is numbered 2"),
        (TAGS + "1. e4 e5 1-0 Black resigns", "4: skipped 'Black resigns'"),
    ],
)
def test_a_doubt_is_reported_and_the_game_is_used(tmp_path, text, warning):
    (game,), (given_warning,) = read(tmp_path, text)
    assert (moves_of(game), game.headers["Result"]) == ("e2e4 e7e5", "1-0")
    assert given_warning.startswith(warning)


def test_games_without_tags_or_without_moves_stay_apart(tmp_path):
    games, _ = read(tmp_path, '1. e4 * 1. d4 1-0\n[Event "a"]\n\n[Event "b"]\n1. c4\n[Event "c"]\n1. g3')
    assert [moves_of(game) for game in games] == ["e2e4", "d2d4", "", "c2c4", "g2g3"]


def test_an_impossible_right_is_dropped_from_the_tag_too(tmp_path):
    (game,), (warning,) = read(tmp_path, '[FEN "4k3/8/8/8/8/8/8/4K2R w KQ -"]\n1. O-O *')
    assert warning.startswith("1: ")
    assert game.board().fen() == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


@pytest.mark.parametrize("tag", ["", '[SetUp "0"]', '[SetUp "1"]'])
def test_a_fen_is_written_with_its_setup_tag(tmp_path, tag):
    (game, plain), _ = read(tmp_path, f'{tag}\n[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n1. O-O *\n{GOOD}')
    assert [line for line in game_text(game).splitlines() if "SetUp" in line] == ['[SetUp "1"]']
    assert "SetUp" not in game_text(plain)


def test_comments_and_variations_are_read_as_python_chess_reads_them(tmp_path):
    text = "{intro} 1. e4 $1 {a} ({b} 1. d4 d5 (1... Nf6 {c}) 2. c4) (1. c4?!) e5 {d} *"
    (game,), _ = read(tmp_path, text)
    assert game_text(game) == game_text(chess.pgn.read_game(io.StringIO(text)))
    assert comments_of(game.end()) == ["d"]


@pytest.mark.parametrize("name", ['A "B" C', "C:\\games\\", 'x"] [Result "0-1', "{a} ; 1-0"])
def test_a_name_survives_writing_and_reading(tmp_path, name):
    game = chess.pgn.Game()
    game.headers["White"] = name
    (copy,), warnings = read(tmp_path, game_text(game))
    assert (copy.headers, warnings) == (game.headers, [])


@given(
    st.lists(st.sampled_from([*'{}()[];"\n *$.', "e4", "e5", "1.", "1-0", '[A "b"]', "[FEN x]", "--", "$1"]))
)
def test_whatever_is_read_can_be_written_and_read_again(tmp_path_factory, pieces):
    folder = tmp_path_factory.mktemp("soup")
    games, _ = read(folder, " ".join(pieces))
    copies, _ = read(folder, "".join(map(game_text, games)))
    assert list(map(moves_of, copies)) == list(map(moves_of, games))


@pytest.mark.parametrize(
    ("name", "lengths"),
    [
        ("chessbase-empty-line", [134]),
        ("kasparov-deep-blue-1997", [89, 89, 95, 111, 98, 37]),
        ("uci-moves", [113]),
        ("utf8-bom", [0, 0]),
    ],
)
def test_games_as_other_programs_save_them(name, lengths):
    games = read_games(needs.shared(f"data/as-saved/{name}.pgn"), pytest.fail)
    assert [game.end().ply() for game in games] == lengths


def test_cute_chess_games_of_chess960():
    games = list(read_games(needs.shared("data/as-saved/cutechess-fischerrandom.pgn"), pytest.fail))
    assert games
    assert all(g.board().chess960 and g.end().ply() == int(g.headers["PlyCount"]) for g in games)


@pytest.mark.parametrize("null", ["--", "Z0", "0000", "--!"])
@pytest.mark.parametrize(
    ("before", "used"), [("1. e4 e5 2.", "e2e4 e7e5"), ("1. e4 1...", "e2e4"), ("1.", "")]
)
def test_the_moves_before_a_null_move_are_used_and_the_rest_is_kept(tmp_path, null, before, used):
    rest = f"{before.split()[-1]} {null} {{the threat}} (Nc3 $1)\nQh4 Z0 1-0"
    [game], warnings = read(tmp_path, TAGS + before + rest.removeprefix(before.split()[-1]))
    assert moves_of(game) == used
    assert len(warnings) == 1 and "only the moves before it are used" in warnings[0]
    assert game_text(game).endswith(f"\n{rest}\n\n")
    assert game_text(read(tmp_path, game_text(game))[0][0]) == game_text(game)


@pytest.mark.parametrize("reader", [read_games, read_headers])
def test_odds_are_chess_and_other_variants_are_skipped(tmp_path, reader):
    fen = '[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1"]\n'
    chess_names = ["Odds Chess", "odds", "Queen odds", "Handicap", "From Position", "Chess960"]
    others = ["Atomic", "Crazyhouse", "King of the Hill", "Three-check", "Antichess", "Atomic odds"]
    text = "".join(f'[Variant "{name}"]\n{fen}\n1. e4 *\n' for name in chess_names + others)
    games, warnings = read(tmp_path, text, reader)
    assert len(games) == len(chess_names)
    assert [warning.split("'")[1] for warning in warnings] == others
