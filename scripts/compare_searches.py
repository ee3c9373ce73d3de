#!/usr/bin/env python3
"""Measure the classic searches, and print the results as Markdown. docs/searches.md has the method.

The last part is played on a real clock, so the cores should be idle.
"""

import os
import platform
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from uci_engine.cli.compare import DEFAULT_K, DEFAULT_SIZE, SEARCHES
from uci_engine.cli.run_options import watching
from uci_engine.lab.engines.move_limits import MoveLimits, TimeControl
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.executors import core_count, open_executor
from uci_engine.lab.runs.conditions import Conditions
from uci_engine.lab.stats.elo import Estimate
from uci_engine.lab.tournament import play_tournament
from uci_engine.lab.tournament_result import TournamentResult
from uci_engine.study.arenas import Arena, ChessArena, RowArena
from uci_engine.study.comparison import SearchComparison, contenders_for
from uci_engine.study.comparison_result import workloads

PAIRS = {"chess": 5, "k-in-a-row": 10}  # of games, for each trial
SECONDS = 0.04
LONG_FIRST_MOVE = 0.4
HARDLY = 100  # Elo
CLOCK = MoveLimits(TimeControl(2, 0.02))
GAMES_ON_THE_CLOCK = 4  # against each of the five others


class Trial(NamedTuple):
    """A pairing. The claim is that the first side is stronger or, with two sets of weights, neither."""

    claim: str
    searches: tuple[str, ...]
    weights: tuple[str, ...] = ("standard",)
    seconds: float = SECONDS
    first_move: float = 0
    repeats: int = 1  # quicker games, so more of them

    def finding(self, lead: Estimate) -> str:
        if len(self.weights) == 1:
            return "holds" if lead.low > 0 else "fails" if lead.high < 0 else "cannot tell"
        if lead.low > -HARDLY and lead.high < HARDLY:
            return "holds"
        return "fails" if lead.low > 0 or lead.high < 0 else "cannot tell"


TRIALS = (
    *(Trial("MCTS dominates", (search, "Minimax")) for search in ("MCTS", "MCTS-Heuristic")),
    *(
        Trial("The same, with a long first move", (search, "Minimax"), first_move=LONG_FIRST_MOVE)
        for search in ("MCTS", "MCTS-Heuristic")
    ),
    *(Trial("Time-bounded is worse", ("Minimax", search)) for search in ("TimeSliced", "TimeShared")),
    *(
        Trial("The weights hardly matter", ("AlphaBeta",), ("standard", weights), SECONDS / 4, repeats=2)
        for weights in ("gentle", "flat")
    ),
)


def arena_for(game: str) -> Arena[Any]:
    return ChessArena(seed=0) if game == "chess" else RowArena(DEFAULT_SIZE, DEFAULT_K, seed=0)


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(title: str, columns: str, rows: Iterable[str]) -> str:
    names = columns.split("; ")
    return "\n".join([f"### {title}", "", row(*names), "|---" * len(names) + "|", *rows])


def play_trial(game: str, trial: Trial, pairs: int) -> str:
    one, other = contenders = contenders_for(trial.searches, trial.weights)
    comparison = SearchComparison(
        arena_for(game), contenders, trial.seconds, trial.first_move, pairs, now=time.process_time
    )
    list(comparison.play())
    score = comparison.scores[one.name, other.name]
    return row(trial.claim, f"{one.name} against {other.name}", score, score.elo, trial.finding(score.elo))


def measure_work(game: str, seconds: float) -> list[str]:
    comparison = SearchComparison(
        arena_for(game), contenders_for(SEARCHES, ["standard"]), seconds, now=time.process_time
    )
    list(comparison.analyse())
    return [
        row(game, name, f"{used:.0%}", f"{nodes:,.0f}", f"{least:.1f}", f"{greatest:.1f}")
        for name, used, nodes, least, greatest in workloads(comparison)
    ]


def play_on_the_clock(searches: Sequence[str], games: int, limits: MoveLimits) -> TournamentResult:
    def engine(search: str) -> EngineSpec:
        name, _, playout = search.partition("-")
        return EngineSpec(search, options={"Search": name} | ({"MCTS Playout": playout} if playout else {}))

    with tempfile.TemporaryDirectory() as folder, watching() as observer:
        engines = [engine(search) for search in searches]
        return play_tournament(engines, games, Conditions(limits), out=Path(folder), observer=observer)


def standings(result: TournamentResult) -> str:
    forfeits = Counter(game.loser for game in result.tally.records.values() if game.forfeited)
    rows = (
        row(
            player.name,
            player.text + (f" (group {player.group})" if result.ratings.groups > 1 else ""),
            f"{player.points:g}/{player.games}",
            forfeits[player.name],
        )
        for player in result.ratings.players
    )
    parts = [table(f"The engine at {CLOCK.tc}", "Search; Elo; Points; Forfeits", rows)]
    return "\n\n".join(parts + [f"Note: {note}." for note in result.notes])


def machine() -> str:
    processor = platform.processor() or platform.machine()
    if os.path.exists("/proc/cpuinfo"):
        names = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line]
        processor = names[0].partition(":")[2].strip() if names else processor
    return f"{processor}, {core_count()} cores, {platform.system()}, Python {platform.python_version()}"


@click.command(help=__doc__)
@click.option("--scale", default=1, type=click.IntRange(min=1), help="Play this many times the games.")
def main(scale: int) -> None:
    def add(section: str) -> None:
        click.echo(f"{section}\n")

    add(f"Measured with `--scale {scale}` on {machine()}.")
    with open_executor(None) as pool:
        work = [pool.submit(measure_work, game, SECONDS) for game in PAIRS]
        trials = {
            game: [pool.submit(play_trial, game, trial, scale * pairs * trial.repeats) for trial in TRIALS]
            for game, pairs in PAIRS.items()
        }
        for game, tasks in trials.items():
            rows = (task.result() for task in tasks)
            add(table(f"The claims in {game}", "Claim; Pairing; Games; Elo; Finding", rows))
        columns = "Game; Search; Time used; Nodes; Least depth; Greatest depth"
        add(table("The mean work of one move", columns, (line for task in work for line in task.result())))

    result = play_on_the_clock(SEARCHES, scale * GAMES_ON_THE_CLOCK, CLOCK)
    add(standings(result))
    sys.exit(bool(result.tally.forfeits or result.skipped))


if __name__ == "__main__":
    main()
