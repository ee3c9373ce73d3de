"""Where the shipped weights, heuristics and books are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent

EVAL_DIR = _ROOT / "eval"
BOOKS_DIR = _ROOT / "books"
