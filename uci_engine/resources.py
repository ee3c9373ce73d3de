"""Where the shipped weights, heuristics and books are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

EVAL_DIR = _ROOT / "eval"
BOOKS_DIR = _ROOT / "books"
