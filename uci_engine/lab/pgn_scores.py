"""Who scored what against whom, in any PGN files."""

from collections.abc import Iterable
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.formats.archives import input_name
from uci_engine.formats.game_results import WHITE_POINTS
from uci_engine.formats.pgn import read_headers
from uci_engine.formats.text import Warn
from uci_engine.lab.stats.score import Score


def read_scores(paths: Iterable[Path], warn: Warn) -> dict[tuple[str, str], Score]:
    """White's score for each White and Black. A game that our runner marks as a repeat is counted once."""
    scores: dict[tuple[str, str], Score] = {}
    files: dict[Path, Path] = {}
    seen: set[tuple[str, str, str]] = set()
    repeats = 0
    for path in paths:
        if files.setdefault(path.resolve(), path) is not path:
            warn(f"{path} is given twice, and is read once")
            continue
        for place, tags in read_headers(path, warn):
            white, black = tags["White"].strip(), tags["Black"].strip()
            if tags["Result"] not in WHITE_POINTS:
                warn(f"{place}: the game has no result, and is left out")
            elif {white, black} & {"", "?"} or white == black:
                warn(f"{place}: the game does not name two different players, and is left out")
            elif (identity := (white, black, tags.get("Fingerprint", ""))) in seen:
                repeats += 1
            else:
                if "Fingerprint" in tags:
                    seen.add(identity)
                scores.setdefault((white, black), Score()).add_game(WHITE_POINTS[tags["Result"]])
    if repeats:
        warn(f"{repeats:,} of the games repeat earlier ones move for move, and are left out")
    if not scores:
        raise InputError(
            f"no finished game between two named players in {', '.join(map(input_name, files.values()))}"
        )
    return scores
