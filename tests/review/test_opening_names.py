import gzip
import io

import chess
import chess.pgn
import pytest

from uci_engine.errors import InputError
from uci_engine.review.opening_names import OpeningName, OpeningNames

FEN = "rnbqkbnr/pppp1ppp/8/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq -"
TSV = "eco\tname\tpgn\nC20\tEarly Queen\t1. e4 e5 2. Qh5\n"


def game(moves):
    return chess.pgn.read_game(io.StringIO(moves))


def knows(names, moves):
    end = game(moves).end()
    return names.knows(end.parent.board(), end.move)


@pytest.mark.parametrize(
    ("moves", "opening"),
    [
        ("e4 e5 f4 a6 a3", OpeningName("King's Gambit", "C30")),
        ("c4 e6 Nc3 Nf6 d4 Bb4 a3", OpeningName("Nimzo-Indian Defence", "E20")),
        ("h4 h5", None),
    ],
)
def test_a_game_has_the_name_of_its_last_named_position(moves, opening):
    assert OpeningNames(warn=pytest.fail).name_of(game(moves)) == opening


def test_known_moves_are_those_on_the_way_to_a_name_and_those_of_the_book():
    names = OpeningNames()
    assert knows(names, "f4 e5 fxe5 d6")
    assert knows(names, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6")
    assert not knows(names, "e4 e5 Qh5")


@pytest.mark.parametrize(
    "content",
    [
        TSV.encode(),
        (TSV + TSV).replace("\n", "\r\n").encode("utf-16"),
        gzip.compress(TSV.encode(), mtime=0),
        f"eco\tname\tpgn\tuci\tepd\nC20\tEarly Queen\t1. e4 e5 2. Qh5\te2e4 e7e5 d1h5\t{FEN}\n".encode(),
        b"C20\tEarly Queen\t1.e4 e5 2.Qh5\n",
        b'Name,ECO,Moves\n"Early Queen",C20,e2e4 e7e5 d1h5\n',
        f"eco;name;fen\nC20;Early Queen;{FEN} 1 2\n".encode(),
        b'[ECO "C20"]\n[Opening "Early Queen"]\n\n1. e4 e5 2. Qh5 *\n',
        f'{FEN} eco C20; id "Early Queen";\n'.encode(),
    ],
)
def test_a_file_adds_names_and_known_moves(tmp_path, content):
    (tmp_path / "names").write_bytes(content)
    names = OpeningNames(tmp_path / "names", pytest.fail)
    assert names.name_of(game("e4 e5 Qh5 Nc6")) == OpeningName("Early Queen", "C20")
    assert knows(names, "e4 e5 Qh5")
    assert names.name_of(game("e4 c6")).name == "Caro-Kann Defence"


def test_a_folder_is_read_whole_and_its_names_go_first(tmp_path):
    (tmp_path / "b.tsv").write_text("eco\tname\tpgn\nB10\tCaro-Kann Defense\t1. e4 c6\n")
    (tmp_path / "c.tsv").write_text(TSV)
    (tmp_path / "README.md").write_text("Names.\n")
    names = OpeningNames(tmp_path, pytest.fail)
    assert [names.name_of(game(moves)).name for moves in ("e4 c6", "e4 e5 Qh5")] == [
        "Caro-Kann Defense",
        "Early Queen",
    ]


def test_a_bad_line_is_named_and_a_file_without_names_is_refused(tmp_path):
    path, warnings = tmp_path / "names.tsv", []
    path.write_text(TSV + "C20\tImpossible\t1. e5\n")
    OpeningNames(path, warnings.append)
    assert [warning.startswith(f"{path}:3: ") for warning in warnings] == [True]
    path.write_text("eco\tname\tpgn\n")
    with pytest.raises(InputError, match="names no opening"):
        OpeningNames(path)
    with pytest.raises(InputError, match=r"missing\.tsv"):
        OpeningNames(tmp_path / "missing.tsv")
