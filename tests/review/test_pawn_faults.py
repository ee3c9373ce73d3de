import pytest

from tests.review.lines import why

CASTLED = "r2q1rk1/pp3ppp/2n5/8/8/2N5/PP3PPP/R2Q1RK1 w"


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (CASTLED, "a3 a6", "f4 a6", ""),
        (CASTLED, "a3 a6", "f4 Qb6+ Kh1 a6", "Opens up the king, and allows Qb6+."),
    ],
)
def test_a_pawn_move_is_blamed_for_what_the_line_makes_of_it(fen, best, played, text):
    assert why(fen, (best, 0), (played, -90)).text == text


def test_a_recapture_from_the_rooks_file_is_no_fault():
    fen = "r5k1/pp3ppp/4b3/8/8/1B6/PPP2PPP/R5K1 w"
    assert "doubles" not in why(fen, ("Ba4 a6", 0), ("h3 Bxb3 axb3 a6", -90)).text


def test_pawns_that_the_move_doubles_are_not_blamed_on_the_reply():
    found = why("r5k1/pp3ppp/5N2/4b3/6n1/7P/PP3PP1/R5K1 b", ("Bxf6 hxg4 a6", 0), ("gxf6 hxg4 a6", -100))
    assert found.text == "Leaves Black with doubled f-pawns."


@pytest.mark.parametrize(("then", "is_told"), [("Qh4+ Kg1 Ne5", True), ("Qxd1 Raxd1 Rad8", False)])
def test_an_open_king_is_not_blamed_if_the_queens_come_off(then, is_told):
    fen = "r2q1rk1/ppb2ppp/2n5/8/8/2N5/PP3PPP/R2Q1RK1 w"
    played = "b3 Bxh2+ Kxh2 " + then
    assert ("opens up the king" in why(fen, ("g3 a6", 0), (played, -200)).text) is is_told


def test_a_capture_en_passant_may_double_pawns():
    found = why(
        "r5k1/pp3ppp/8/3pP3/8/2N5/PP1P2PP/R5K1 w - d6", ("Nxd5 Kf8 Kf1", 0), ("exd6 Kf8 Kf1 Ke8", -90)
    )
    assert found.text == "Leaves White with doubled d-pawns."


def test_a_dropped_pawn_does_not_open_up_the_king_if_the_queens_come_off():
    fen, greedy = "r2q1rk1/pp3ppp/2n1b3/8/8/2N3PP/PP3P2/R2QR1K1 w", [("Kh2 a6", 0), ("a3 Bxh3 b4", -100)]
    found = why(fen, ("Kh2 a6", 0), ("a3 Bxh3 b4 Qxd1 Raxd1 Rad8", -200), greedy=greedy)
    assert found.text.startswith("Drops the pawn on h3") and "king" not in found.text


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        pytest.param(
            "r2q1rk1/pp3ppp/4b3/8/8/7P/PP3PP1/RQ3RK1 w",
            "Kh2 a6",
            "a3 Bxh3 gxh3 Qg5+ Kh2 Qf4+ Kg1 Rfd8",
            "Allows Bxh3, which opens up the king.",
            id="the queen gives checks",
        ),
        pytest.param(
            "r2q1rk1/pp3ppp/1b6/4n3/8/5N2/PP3PPP/R1BQR1K1 w",
            "Bf4 a6",
            "Be3 Bxe3 fxe3 Nxf3+ Qxf3 a6",
            "",
            id="the only check is a trade",
        ),
        pytest.param(
            "6k1/5ppp/1p2bq2/Q7/6r1/8/5PPP/1N2RRK1 w",
            "Qa3 Rg6",
            "Qxb6 Rxg2+ Kxg2 Bh3+ Kxh3 Qxb6 Kg2",
            "",
            id="the checks win the queen",
        ),
    ],
)
def test_an_open_king_is_blamed_only_where_it_is_attacked(fen, best, played, text):
    assert why(fen, (best, 0), (played, -200)).text == text
