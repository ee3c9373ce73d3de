"""Inputs that may hold games or positions, such as openings and training data."""

import itertools
import re
from collections.abc import Iterator

from uci_engine.formats.archives import content_suffix
from uci_engine.formats.epd import EPD_SUFFIXES
from uci_engine.formats.pgn import PGN_SUFFIXES
from uci_engine.formats.text import FilePath, TextFile, text_files

_PGN_LINE = re.compile(r'\s*(\[\w+\s+"|1\.\s*[a-hN][a-h1-8]{1,3}(\s|$))')
_LINES_TO_LOOK_AT = 20


def chess_files(path: FilePath) -> Iterator[tuple[TextFile, bool]]:
    """Each file in the input, and whether it is PGN rather than EPD: by its name, else by its first lines."""
    suffixes = (*PGN_SUFFIXES, *EPD_SUFFIXES)
    for file in text_files(path, suffixes):
        if (suffix := content_suffix(file.name)) in suffixes:
            yield file, suffix in PGN_SUFFIXES
        else:
            start = list(itertools.islice(file.lines, _LINES_TO_LOOK_AT))
            yield TextFile(file.name, itertools.chain(start, file.lines)), any(map(_PGN_LINE.match, start))
