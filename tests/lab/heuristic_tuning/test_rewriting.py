import codecs

import pytest

from uci_engine.heuristics.weights import flatten
from uci_engine.lab.heuristic_tuning.rewriting import rewritten

SOURCE = """# Häkkinen's 300 € idea
WEIGHTS = {{  # "knight": 300
    "ässä": {}, "knight":   {},  # was 300
    "table": [[1, {}],
              [{}, 4]],
    "same": 1_000,
}}
LIMIT = 300"""


def weights_of(source):
    names = {}
    exec(source, names)
    return flatten(names["WEIGHTS"])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
    ],
)
def test_only_the_numbers_change_however_the_file_was_saved(tmp_path, mark, encoding, line_end):
    def saved(text):
        return mark + text.replace("\n", line_end).encode(encoding)

    old, new = SOURCE.format(0.5, 300, -2, 3), SOURCE.format(-0.25, 1234, 7, -30)
    (tmp_path / "mine.py").write_bytes(saved(old))
    assert rewritten(tmp_path / "mine.py", weights_of(old), weights_of(new)) == saved(new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("WEIGHTS: dict = dict(a=1, b=(2,  3))", "WEIGHTS: dict = dict(a=5, b=(2,  6))"),
        ("WEIGHTS = {'a': [0] * 3, 'b': 2 * 4}", "WEIGHTS = {'a': [1, 0, -1], 'b': 2 * 4}"),
        ("T = [1,\n 2]\nWEIGHTS = {'a': T}", "T = [1,\n 9]\nWEIGHTS = {'a': T}"),
        ("P = 1\nQ = P\nWEIGHTS = {'a': P}", "P = 1\nQ = P\nWEIGHTS = {'a': 2}"),
        ("WEIGHTS = {'a': 1}\nWEIGHTS['b'] = 2", "WEIGHTS = {'a': 3}\nWEIGHTS['b'] = 4"),
        ("P, N = 1, 2\nWEIGHTS = {'v': {P: 100, N: 300}}", "P, N = 1, 2\nWEIGHTS = {'v': {P: 100, N: 345}}"),
        ("WEIGHTS = {k: 1 for k in 'ab'}  # all", "WEIGHTS = {'a': 1, 'b': 2}  # all"),
    ],
)
def test_the_usual_ways_to_write_weights(tmp_path, old, new):
    (tmp_path / "mine.py").write_text(old)
    assert rewritten(tmp_path / "mine.py", weights_of(old), weights_of(new)).decode() == new
