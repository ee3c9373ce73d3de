"""Whose games these are."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import chess
import chess.pgn

from uci_engine.errors import InputError
from uci_engine.formats.text import excerpt
from uci_engine.review.words import listed, side_name

Pairing = tuple[str, str]  # White's name and Black's; empty where the game gives none

_LISTED_NAMES = 6


def pairing_of(game: chess.pgn.Game) -> Pairing:
    white, black = (" ".join(game.headers.get(side_name(color), "").split()) for color in chess.COLORS)
    return white if white.strip("?-") else "", black if black.strip("?-") else ""


def side_of(pairing: Pairing, player: str) -> chess.Color | None:
    sides = (
        color for color, name in zip(chess.COLORS, pairing, strict=True) if _words(name) == _words(player)
    )
    return next(sides, None)


def find_player(pairings: Sequence[Pairing], wanted: str) -> str:
    """The name that is `wanted`, or else the only one that has its words, such as a surname."""
    counts = Counter(name for pairing in pairings for name in pairing if name)
    names = [name for name, _ in counts.most_common()]
    words = _words(wanted)
    found = [name for name in names if _words(name) == words]
    found = found or [name for name in names if _words(name) >= words]
    if not found:
        known = f"the games have {_some(names)}" if names else "the games name no player"
        raise InputError(f"--player: nobody is called {excerpt(wanted)}; {known}")
    if len(set(map(_words, found))) > 1:
        raise InputError(f"--player: {excerpt(wanted)} could be any of {_some(found)}; give the whole name")
    return found[0]


def common_players(pairings: Sequence[Pairing]) -> list[str]:
    """Who is in all of several games: one player, or both of a match."""
    names = {_words(name): name for name in pairings[0] if name} if len(pairings) > 1 else {}
    return [name for name in names.values() if all(side_of(other, name) is not None for other in pairings)]


def _words(name: str) -> frozenset[str]:
    """The same for `Réti, Richard` and `richard reti`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return frozenset(re.findall(r"\w+", plain) or [plain])


def _some(names: Sequence[str]) -> str:
    more = len(names) - _LISTED_NAMES
    return listed([*map(excerpt, names[:_LISTED_NAMES]), *([f"{more} more"] if more > 0 else [])])
