#!/usr/bin/env python3
"""Measure the table ANCHORS in uci_engine/play/levels.py, and print a corrected one.

Two kinds of match: a level against Stockfish's level of the same UCI_Elo, which should score 35% to 65%, and
a level against ours 200 below, which should lead by 120 to 500 Elo. Stockfish has no level under 1350, so
there the chain is all the evidence. Our levels count nodes, so only Stockfish's clock needs idle cores.

Most of the time goes on the anchors and the two highest steps. While the table is still changing, leave
those steps out, and give Stockfish nodes: about 40000 stand for 4+0.04, and fewer make its levels weaker.
"""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import chess
import chess.engine
import click
import numpy as np

from uci_engine import Engine, Limits
from uci_engine.cli.progress import warn
from uci_engine.errors import InputError
from uci_engine.lab.engines.move_limits import DEFAULT_LIMITS, MoveLimits
from uci_engine.lab.engines.running import Reply, RunningEngine
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.executors import open_executor
from uci_engine.lab.games.openings import Opening, load_openings
from uci_engine.lab.games.referee import FORFEITS, Rules, play_game
from uci_engine.lab.stats.elo import elo_from_score
from uci_engine.lab.stats.score import Score
from uci_engine.options import MAX_ELO, MIN_ELO
from uci_engine.play import levels

STEP = 200
ANCHORED = (1500, 2100)
EVEN = (0.35, 0.65)
CLEARLY_BETTER = (0.666, 0.947)  # 120 to 500 Elo
SURE_TO_CONVERT = 1300  # below this level a won game is often still lost, so none is adjudicated
LEAST_GAP = 50  # Elo; a step measured as less is noise, and would fold the ladder over
UNTIMED = MoveLimits(nodes=10**9)  # the level's own budget ends the search


@dataclass
class Match:
    level: int
    opponent: EngineSpec
    games: int
    wanted: tuple[float, float]
    score: Score = field(default_factory=Score)

    @property
    def holds(self) -> bool:
        return self.wanted[0] <= self.score.share <= self.wanted[1]

    @property
    def lead(self) -> float:
        """In Elo. One drawn game is added, so that a clean sweep is finite."""
        return elo_from_score((self.score.points + 0.5) / (self.score.games + 1))

    def row(self) -> str:
        score = self.score
        cells = self.level, self.opponent.name, score.games, score, f"{score.share:.0%}", score.elo
        return f"| {' | '.join(map(str, cells))} | {'yes' if self.holds else 'NO'} |"


def at_level(name: str, elo: int, limits: MoveLimits = UNTIMED, program: str | None = None) -> EngineSpec:
    return EngineSpec(f"{name} {elo}", program, {"UCI_LimitStrength": "true", "UCI_Elo": str(elo)}, limits)


class OwnPlayer(RunningEngine):
    """Our engine in this process: a low level moves in less time than a pipe takes."""

    def __init__(self, spec: EngineSpec) -> None:
        self.spec = spec
        self._own = Engine(spec.options)

    def new_game(self, board: chess.Board) -> None:
        self._own.new_game()

    def think(self, board: chess.Board, limit: chess.engine.Limit, timeout: float | None = None) -> Reply:
        found = self._own.search(board, Limits(nodes=limit.nodes))
        assert found.move, "the referee asks for no move once the game is over"
        return Reply(found.move, found.time, found.score.relative, found.depth, found.nodes)

    def close(self, *, politely: bool = True) -> None:
        self._own.close()


def play_pairs(level: int, opponent: EngineSpec, openings: list[Opening]) -> list[tuple[float, float]]:
    """The level's points with White and with Black, for each opening."""
    rules = Rules(adjudicate=level - STEP >= SURE_TO_CONVERT)

    def points(white: RunningEngine, black: RunningEngine, opening: Opening) -> float:
        game = play_game(white, black, opening, rules)
        if game.ending in FORFEITS:
            raise InputError(f"{white.spec.name} against {black.spec.name}: {game.reason}")
        return 0.5 if game.winner is None else float(game.winner == chess.WHITE)

    start_other = RunningEngine if opponent.cmd else OwnPlayer
    with OwnPlayer(at_level("Karsinta", level)) as ours, start_other(opponent) as other:
        return [(points(ours, other, opening), 1 - points(other, ours, opening)) for opening in openings]


def corrected_table(leads: Mapping[int, float], gaps: Mapping[int, float]) -> dict[int, levels.Level]:
    """The table, given each anchor's lead over Stockfish and each step's lead over the level below it.

    The lowest and highest levels are what they are by definition, and an anchor is as strong as it proved,
    or stays if it did not play. The levels in between are spread evenly along the chain of steps.
    """
    rungs = range(MIN_ELO, MAX_ELO + 1, STEP)
    # A step that was not played is taken to be as wide as its neighbours that were.
    played = sorted(gaps) or [MAX_ELO]
    widths = np.interp(rungs[1:], played, [max(gaps.get(rung, STEP), LEAST_GAP) for rung in played])
    chain = np.cumsum([0, *widths])
    known = {level: leads.get(level, 0) for level in sorted({MIN_ELO, *ANCHORED, *leads, MAX_ELO})}
    strengths = [level + lead for level, lead in known.items()]
    if any(low >= high for low, high in pairwise(strengths)):
        raise InputError("an anchor is too far off to correct; change the table's ends by hand")
    places = np.interp(list(levels.ANCHORS), strengths, np.interp(list(known), rungs, chain))
    return {
        elo: levels.level_at(round(np.interp(place, chain, rungs)))
        for elo, place in zip(levels.ANCHORS, places, strict=True)
    }


def source_of(table: Mapping[int, levels.Level]) -> str:
    rows = [
        f"    {elo}: Level(nodes={_rounded(level.nodes, 2):_.0f}, "
        f"candidates={_rounded(level.candidates, 3):g}, max_loss={_rounded(level.max_loss, 2):.0f}),"
        for elo, level in table.items()
    ]
    return "\n".join(["ANCHORS = {", *rows, "}"])


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")


def read_levels(context: click.Context, parameter: click.Parameter, text: str) -> list[int]:
    in_range = click.IntRange(MIN_ELO + STEP, MAX_ELO)
    return [in_range(word) for word in text.replace(",", " ").split()]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--anchors",
    default=",".join(map(str, ANCHORED)),
    callback=read_levels,
    help="Levels that meet Stockfish's.",
)
@click.option("--anchor-games", default=80, type=click.IntRange(min=2))
@click.option(
    "--steps",
    default=",".join(map(str, range(MIN_ELO + STEP, MAX_ELO + 1, STEP))),
    callback=read_levels,
    help="Levels that meet ours 200 below.",
)
@click.option("--step-games", default=200, type=click.IntRange(min=2))
@click.option("--stockfish", default="stockfish", help="Stockfish 15.1; other versions have other scales.")
@click.option(
    "--stockfish-nodes",
    type=click.IntRange(min=1),
    help="Nodes a move for Stockfish, in place of 4+0.04. Cheaper, and fit for a busy machine.",
)
@click.option("--concurrency", type=click.IntRange(min=1), help="Games at once.  [default: one a core]")
def main(
    anchors: list[int],
    anchor_games: int,
    steps: list[int],
    step_games: int,
    stockfish: str,
    stockfish_nodes: int | None,
    concurrency: int | None,
) -> None:
    limits = MoveLimits(nodes=stockfish_nodes) if stockfish_nodes else DEFAULT_LIMITS
    outer = [Match(elo, at_level("Stockfish", elo, limits, stockfish), anchor_games, EVEN) for elo in anchors]
    inner = [Match(elo, at_level("Karsinta", elo - STEP), step_games, CLEARLY_BETTER) for elo in steps]
    try:
        play(outer + inner, concurrency)
        table = corrected_table(*({match.level: match.lead for match in kind} for kind in (outer, inner)))
    except InputError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"\nBy these games, uci_engine/play/levels.py should have:\n\n{source_of(table)}")
    sys.exit(not all(match.holds for match in outer + inner))


def play(matches: list[Match], concurrency: int | None) -> None:
    """Play the matches in turn, each shared among the cores, and print a row as each ends."""
    openings = load_openings(None, seed=0, chess960=False, plies=None, warn=warn)
    click.echo("| Level | Opponent | Games | Results | Score | Elo | Holds |\n" + "|---" * 7 + "|")
    with open_executor(concurrency) as pool:

        def shares(match: Match) -> list[list[Opening]]:
            chosen = [openings[pair % len(openings)] for pair in range(match.games // 2)]
            return [chosen[slot :: pool.slots] for slot in range(min(pool.slots, len(chosen)))]

        tasks = [
            [pool.submit(play_pairs, m.level, m.opponent, share) for share in shares(m)] for m in matches
        ]
        for match, parts in zip(matches, tasks, strict=True):
            for part in parts:
                for pair in part.result():
                    match.score.add_pair(*pair)
            click.echo(match.row())


if __name__ == "__main__":
    main()
