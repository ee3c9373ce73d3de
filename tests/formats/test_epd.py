import chess
import pytest

from tests import needs
from uci_engine.formats.epd import read_epd

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "a.epd"
        path.write_text(text, encoding="utf-8")
        warnings = []
        return list(read_epd(path, warnings.append)), [w.removeprefix(f"{path}:") for w in warnings]

    return read


@pytest.mark.parametrize(
    "rest",
    [
        ' bm e4 Nf3; id "one two";',
        " 0 1 bm e4 Nf3; id one two",
        ' 0 1; id "one two" ;; bm e2-e4, ♘f3 + ;',
        '\tbm 1.e4! g1f3 id "one two"',
        "0 1 ; BM e4; bm Nf3; id “one two”; # a note",
    ],
)
def test_spellings_of_a_test_position(read, rest):
    (record,), warnings = read(f"# a comment\n\n  {START}{rest}\n")
    assert (record.board, record.line, warnings) == (chess.Board(), 3, [])
    assert [move.uci() for move in record.moves("bm", pytest.fail)] == ["e2e4", "g1f3"]
    assert record.operations["id"] == "one two"


@pytest.mark.parametrize(
    ("rest", "points"),
    [
        (' c9 "1-0";', 1),
        (' 0 1 c9 "1/2-1/2";', 0.5),
        (" 0 1 [0.5]", 0.5),
        (" 0 1 [0.0] -35", 0),
        (" [1]", 1),
        (" 1-0", 1),
        (" 0-1", 0),
        (" 0 1 0-1", 0),
        (" 0 1 1", 1),
        (" 0.5", 0.5),
        (" 0 1; 1/2-1/2", 0.5),
        (" 0 1,1.0", 1),
        (' "0-1";', 0),
        (" 0 1 | -20 | 0.5", 0.5),
        (" 0 1", None),
        (' c9 "*";', None),
        (' c0 "1";', None),
    ],
)
def test_results(read, rest, points):
    (record,), warnings = read(START + rest)
    assert (record.board.fen(), record.result, warnings) == (chess.STARTING_FEN, points, [])


def test_quotes_protect_semicolons_and_opcodes(read):
    (record,), _ = read(f'{START} c0 "a; bm d4"; id "say \\"hi\\""; hmvc 7; fmvn 9;')
    assert record.operations == {"c0": "a; bm d4", "id": 'say "hi"', "hmvc": "7", "fmvn": "9"}
    assert (record.board.halfmove_clock, record.board.fullmove_number) == (7, 9)


def test_bad_lines_are_named_and_the_rest_is_used(read):
    lines = [
        "My suite",
        START.replace("/8/8/8/8", "/8/8/8"),
        START[:-9],
        "4k3/8/8/8/8/8/8/4K3 w K -",
        "x" * 10**5,
    ]
    records, warnings = read("\n".join([*lines, START]))
    assert [record.line for record in records] == [4, 6]
    assert [warning.split(":")[0] for warning in warnings] == ["1", "2", "3", "4", "5"]
    assert not records[0].board.castling_rights


def test_rook_files_in_the_rights_mean_chess960(read):
    text = f"nbbrknrq/pppppppp/8/8/8/8/PPPPPPPP/NBBRKNRQ w GDgd -\n{START.replace('KQkq', 'HAha')}"
    records, warnings = read(text)
    assert [record.board.chess960 for record in records] == [True, False]
    assert [record.board.castling_xfen() for record in records] == ["KQkq", "KQkq"]
    assert not warnings


@pytest.mark.parametrize(("name", "count"), [("bratko-kopec", 24), ("kaufman", 25)])
def test_published_suites(name, count):
    records = list(read_epd(needs.shared(f"data/as-saved/{name}.epd"), lambda _: None))
    assert len(records) == count
    assert all(record.moves("bm", print) or record.moves("am", print) for record in records)
