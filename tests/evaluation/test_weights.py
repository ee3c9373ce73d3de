import chess
import pytest

from tests import needs
from uci_engine.errors import InputError
from uci_engine.evaluation import terms
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.weights import DEFAULT_FILE, default_weights, load_weights, save_weights
from uci_engine.resources import EVAL_DIR

ENEMY_PAWNS = [-23, -20, -17, -20, -23, -25, -25, -23]


def test_saving_and_loading_changes_nothing(tmp_path):
    weights = default_weights().without("mobility")
    save_weights(weights, tmp_path / "mine.toml", "Two lines\nof origin.")
    assert load_weights(tmp_path / "mine.toml") == weights


@pytest.mark.parametrize("path", [DEFAULT_FILE, EVAL_DIR / "handset.toml"])
def test_the_shipped_files_name_and_describe_every_term(path):
    text = path.read_text()
    assert all(f"# {term.description}\n{term.name}" in text for term in terms.TERMS)


def test_format_1_still_opens():
    weights = load_weights(needs.ROOT / "tests/samples/weights-v1.toml")
    assert (weights.mg[terms.MATERIAL + 4], weights.eg[terms.PASSED + 6]) == (1020, 100)


def test_format_2_still_opens():
    weights = load_weights(needs.ROOT / "tests/samples/weights-v2.toml")
    assert (weights.mg[terms.CONNECTED_UNOPPOSED + 4], weights.eg[terms.WRONG_BISHOP]) == (11, -120)


def test_a_renamed_term_loads_under_its_former_name(tmp_path):
    (tmp_path / "old.toml").write_text("pawns.majority.mg = [0, 1, 2, 3, 4, 5, 6, 7]")
    assert load_weights(tmp_path / "old.toml").mg[terms.CONNECTED_UNOPPOSED + 5] == 5


@pytest.mark.parametrize(
    ("text", "gain"),
    [
        ("pieces.far_from_king.eg = [7, 0]", 10 * 3),  # 10 more than was shipped, three steps from its king
        ("pieces.queen_distance.eg = 9", 10 * 6),
        (f"king_safety.king_and_pawn.eg = {[[24, 28, 24, 25, 29, 15, 15, 17], ENEMY_PAWNS]}", 7),
    ],
)
def test_a_folded_term_still_changes_the_score_as_it_did(tmp_path, text, gain):
    def placement(weights):
        evaluator = Evaluator(weights)
        evaluator.info.notes = []
        evaluator(chess.Board("4k3/4pp2/8/8/1N6/8/P6Q/4K3 w - - 0 1"))
        return sum(
            weights.eg[note.weight] * note.times * (2 * note.side - 1) for note in evaluator.info.notes
        )

    (tmp_path / "old.toml").write_text(text)
    assert placement(load_weights(tmp_path / "old.toml")) - placement(default_weights()) == gain


def test_a_format_1_table_takes_in_the_term_that_stood_beside_it(tmp_path):
    (tmp_path / "old.toml").write_text(
        f"squares.queen_attack.mg = {[[100] * 8] * 8}\npieces.queen_distance.mg = -3"
    )
    queen_table = terms.ATTACK_SQUARES + 3 * 64
    assert load_weights(tmp_path / "old.toml").mg[queen_table + 2 * 8 + 5] == 100 - 3 * 5


def test_no_shipped_weight_contradicts_its_label():
    weights = default_weights()
    for term, *values in zip(terms.TERM_AT, weights.mg, weights.eg, strict=True):
        assert min(value * term.sign for value in values) >= 0, term.name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_short_file_changes_only_what_it_names_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "mine.toml").write_bytes("# café\r\n[material]\r\nknight = { mg = 1.0 }\r\n".encode(encoding))
    mine, shipped = load_weights(tmp_path / "mine.toml"), default_weights()
    assert mine.eg == shipped.eg
    assert mine.mg == (shipped.mg[0], 1, *shipped.mg[2:])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no weights"),
        ("[material", "Expected"),
        ("version = 3", "newer"),
        ("version = 'one'", "version: expected"),
        ("[materail]", "materail: unknown key; did you mean material"),
        ("material = 3", "material: expected a table"),
        ("material.knigt.mg = 3", "material.knigt: unknown key; did you mean knight"),
        ("material.knight = 300", "material.knight: expected a table with the keys mg, eg"),
        ("material.knight.mg = 'a lot'", "material.knight.mg: expected a number"),
        ("material.knight.mg = true", "material.knight.mg: expected a number"),
        ("material.knight.mg = nan", "material.knight.mg: nan is outside"),
        ("material.knight.mg = 99999", "outside -10000 to 10000"),
        ("material.knight.mg = 3.25", "not a whole number"),
        ("pawns.isolated.mg = [1]", "pawns.isolated.mg: expected a list of 2 numbers, not 1"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_key_and_cause(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=cause) as refusal:
        load_weights(tmp_path / "bad.toml")
    assert "bad.toml" in str(refusal.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        load_weights(tmp_path / "nowhere.toml")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("knight =\u00a0{ mg = 1, eg = 1 }", "U.00A0 NO-BREAK SPACE"),
        ("kni\u00adght = { mg = 1, eg = 1 }", "U.00AD SOFT HYPHEN"),
        ("knight = { mg = \u22121, eg = 1 }", "U.2212 MINUS SIGN"),
        ("\u2060", "U.2060 WORD JOINER"),
    ],
)
def test_an_invisible_character_is_named(tmp_path, line, name):
    (tmp_path / "w.toml").write_text(f"[material] # d\u00e9j\u00e0\u00a0vu\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"line 2 holds the character {name}"):
        load_weights(tmp_path / "w.toml")
