"""The tasks that a run hands to workers, here or on other machines."""

from collections.abc import Mapping
from dataclasses import dataclass

import chess
import chess.engine

from uci_engine.lab.engines.running import StartError
from uci_engine.lab.games.engine_pool import engine_pool
from uci_engine.lab.games.entrant import Entrant
from uci_engine.lab.games.openings import Opening
from uci_engine.lab.games.record import game_pgn
from uci_engine.lab.games.referee import Rules, play_game


@dataclass(frozen=True)
class Identity:
    """What a started engine says about itself."""

    id_name: str
    path: str
    options: Mapping[str, chess.engine.Option]
    compiled: bool | None = None  # whether its heuristic plays compiled; None if it has none
    why_python: str = ""  # what kept it from compiling


def examine(run: str, entrants: list[Entrant], rules: Rules, chess960: bool) -> Identity:
    """Start one engine and describe it. Raises StartError."""
    with engine_pool(run) as pool:
        entrant = pool.settled(entrants[0])
        player = pool.take(entrant, rules.timeout)
        why_python = entrant.in_own_words(player.why_python)
        identity = Identity(player.id_name, player.path, player.options, player.compiled, why_python)
        pool.put_back(player)
    if chess960 and "uci_chess960" not in identity.options:
        raise StartError(f"{player.spec.name} cannot play Chess960: it has no option UCI_Chess960")
    return identity


def play(run: str, entrants: list[Entrant], rules: Rules, opening: Opening, pair: int, leg: int) -> str:
    """Play one game of a pair, with White first among the entrants, and return its PGN."""
    with engine_pool(run) as pool:
        entrants = [pool.settled(entrant) for entrant in entrants]
        white = pool.take(entrants[0], rules.timeout)
        try:
            black = pool.take(entrants[1], rules.timeout)
        except BaseException:
            pool.put_back(white)
            raise
        game = play_game(white, black, opening, rules)
        for color, player, entrant in zip(chess.COLORS, (white, black), entrants, strict=True):
            pool.put_back(player, faulty=game.offender == color)
            if game.offender == color:
                game.reason = entrant.in_own_words(game.reason)
    return game_pgn(game, entrants[0].spec, entrants[1].spec, opening, pair, leg)
