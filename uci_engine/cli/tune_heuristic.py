"""`uci-engine tune` for a heuristic's `WEIGHTS`."""

from collections.abc import Sequence
from pathlib import Path

import click

from uci_engine.cli.progress import Progress, printable, warn
from uci_engine.cli.search_options import await_kernel
from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.formats.outputs import check_outputs
from uci_engine.heuristics.loading import HeuristicError, heuristic_path, load_heuristic
from uci_engine.lab.executors import core_count
from uci_engine.lab.heuristic_tuning import planning
from uci_engine.lab.heuristic_tuning.doubts import doubts
from uci_engine.lab.heuristic_tuning.fitting import Fit, HeuristicFitter, rounds_for
from uci_engine.lab.heuristic_tuning.rewriting import rewritten
from uci_engine.lab.heuristic_tuning.scoring import ScoringPool
from uci_engine.lab.heuristic_tuning.slopes import Probe, Values, probes
from uci_engine.lab.training.datagen import GAMES_PER_BATCH, batch_games
from uci_engine.lab.training.samples import Samples
from uci_engine.lab.training.sources import read_samples
from uci_engine.lab.training.stock_games import boards_of, in_game_order, stock_batches
from uci_engine.lab.training.tune_settings import TuneSettings

PROBE_POSITIONS = 400


def tune_heuristic(
    file: str,
    data: Sequence[Path],
    out: Path,
    settings: TuneSettings,
    *,
    games: int,
    positions: int | None,
    concurrency: int | None,
) -> None:
    path = heuristic_path(file)
    check_outputs([out], [path, *data])
    if out.suffix.lower() != ".py":
        raise InputError(f"--out {out}: a heuristic goes to a .py file")
    with load_heuristic(path) as heuristic:
        weights = dict(heuristic.weights)
        if not weights:
            raise InputError(
                f'{file} has no weights to fit; put its numbers in a dict, as WEIGHTS = {{"knight": 300}}, '
                'and use WEIGHTS["knight"] in their place'
            )
        start = planning.chosen_weights(weights, settings)
        planning.check_rewritable(path, weights, start)
        click.echo(printable(str(heuristic.status())), err=True)

    samples = read_samples(data, warn) if data else _own_samples(games, concurrency)
    with ScoringPool(path, concurrency or core_count()) as score:
        few = boards_of(samples[:: max(len(samples) // PROBE_POSITIONS, 1)])
        planning.check_view(score, few, path)
        found = list(probes(score, few, start))
        slopes = len(start) * rounds_for(found, settings)
        positions = positions or planning.affordable_positions(score, few, 2 + slopes / score.processes)
        click.echo(
            f"Fitting {len(start):,} weights to {min(positions, len(samples)):,} of the {len(samples):,} "
            f"positions of {int(samples['game'].max()) + 1:,} games.",
            err=True,
        )
        fitter = HeuristicFitter(score, samples, positions, settings)
        with Progress("Weights measured", slopes) as progress:
            fit = fitter.fit(start, found, progress.advance)
            progress.update(slopes)  # it may have needed fewer rounds

    write_atomically(out, rewritten(path, weights, weights | fit.values))
    _print_fit(fit, start, found)
    _check_written(out, fit.values)
    click.echo(printable(f"Wrote {out}. Only a match shows whether it plays better than {file}."))


def _own_samples(games: int, concurrency: int | None) -> Samples:
    await_kernel()
    batches = []
    with Progress("Games to learn from", len(batch_games(games)) * GAMES_PER_BATCH) as progress:
        for batch in stock_batches(games, concurrency):
            batches.append(batch)
            progress.advance(GAMES_PER_BATCH)
    return in_game_order(batches)


def _print_fit(fit: Fit, start: Values, found: Sequence[Probe]) -> None:
    width = max(len("Weight"), *(len(probe.label) for probe in found))
    click.echo(f"{'Weight':<{width}}  {'Before':>7}  {'After':>7}  95% margin")
    for probe in found:
        name = probe.names[0]
        if len(probe.names) > 1:
            moves = [abs(fit.values[each] - start[each]) for each in probe.names]
            row = f"{sum(map(bool, moves))} of {len(moves)} entries changed, by up to {max(moves):.4g}"
        else:
            row = f"{start[name]:>7.10g}  {fit.values[name]:>7.10g}  {_margin(fit, name)}"
        click.echo(printable(f"{probe.label:<{width}}  {row}"))
    for doubt in doubts(fit, found):
        click.echo(printable(doubt))
    click.echo(f"Held-out loss {fit.loss_before:.6f} before, {fit.loss_after:.6f} after.")


def _margin(fit: Fit, name: str) -> str:
    if name == fit.pawn:
        return "held, to keep the scale in centipawns"
    return f"± {float(f'{fit.margins[name]:.2g}'):g}" if name in fit.margins else "not fitted"


def _check_written(out: Path, values: Values) -> None:
    try:
        with load_heuristic(out) as written:
            if wrong := [name for name, value in values.items() if written.weights.get(name) != value]:
                warn(f"{out} computes another value for {', '.join(wrong)} than the fitted one")
    except HeuristicError as error:
        warn(f"the new file does not load where it is: {error}")
