"""`uci-engine tune`: fit the evaluation's weights, or a heuristic's, to games."""

import math
import time
from pathlib import Path
from typing import Any

import click

from uci_engine.errors import InputError
from uci_engine.formats.outputs import check_outputs
from uci_engine.lab.training.tune_settings import TuneSettings

SHARE = click.FloatRange(0, 1)


def _names(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


def _check_output(out: Path, plot: Path, inputs: list[Path]) -> None:
    check_outputs([out, plot], inputs)
    if out.suffix.lower() != ".toml":
        raise InputError(f"--out {out}: the weights go to a .toml file")
    if (out.parent / "datagen.json").exists() and out.name == "weights.toml":
        raise InputError(f"--out {out}: datagen keeps its own weights there")


@click.command()
@click.argument("data", nargs=-1, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write, of the same kind as --weights.",
)
@click.option(
    "--weights",
    type=click.Path(dir_okay=False),
    help="A .toml file to start from, or a heuristic's .py file.  [default: the shipped weights]",
)
@click.option(
    "--fit", multiple=True, callback=_names, metavar="NAMES", help="Fit only these terms, groups or weights."
)
@click.option(
    "--freeze", multiple=True, callback=_names, metavar="NAMES", help="Leave these terms, groups or weights."
)
@click.option(
    "--epochs",
    type=click.IntRange(min=1),
    default=TuneSettings.epochs,
    help="Passes over the data; a heuristic needs at most 4.",
)
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 100, min_open=True),
    default=TuneSettings.learning_rate,
    help="Centipawns a step; not used for a heuristic.",
)
@click.option(
    "--regularisation",
    type=click.FloatRange(0, 1e6),
    default=TuneSettings.regularisation,
    help="Pull towards the start.",
)
@click.option(
    "--horizon",
    type=click.IntRange(0, 10**6),
    default=TuneSettings.horizon,
    help="Positions of later search scores to average into the target; many means the result alone.",
)
@click.option(
    "--holdout", type=SHARE, default=TuneSettings.holdout, help="The part of the games kept for checking."
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=TuneSettings.seed,
    help="Chooses the held-out games and the order.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**6),
    default=1200,
    help="For a heuristic with no DATA: games to play.",
)
@click.option(
    "--positions",
    type=click.IntRange(min=100),
    help="For a heuristic: positions to use.  [default: as many as take under a minute]",
)
@click.option(
    "--concurrency", type=click.IntRange(min=1), help="For a heuristic: processes.  [default: one a core]"
)
def command(
    data: tuple[Path, ...],
    out: Path,
    weights: str | None,
    games: int,
    positions: int | None,
    concurrency: int | None,
    **options: Any,
) -> None:
    """Fit weights to DATA: folders from datagen, PGN files, or EPD files with results.

    A file may be compressed (.gz, .bz2, .xz, .zst, .zip), or - for standard input.

    With --weights mine.py it fits that heuristic's WEIGHTS, and writes the same file with only those numbers
    changed. DATA may then be left out: it plays games of its own, and keeps them for the next time.

    Otherwise it fits the engine's own weights, and plots the loss beside them, as NAME.loss.png.
    """
    if any(isinstance(value, float) and math.isnan(value) for value in options.values()):
        raise InputError("nan is not a value for any option")
    settings = TuneSettings(**options)
    if weights and _is_heuristic(weights):
        from uci_engine.cli.tune_heuristic import tune_heuristic

        tune_heuristic(
            weights, data, out, settings, games=games, positions=positions, concurrency=concurrency
        )
    elif not data:
        raise click.UsageError("Missing argument 'DATA...'. Only a heuristic, --weights mine.py, needs none.")
    else:
        _tune_evaluation(weights, data, out, settings)


def _is_heuristic(weights: str) -> bool:
    from uci_engine.heuristics.loading import BUILT_IN

    return Path(weights).suffix.lower() == ".py" or (weights in BUILT_IN and not Path(weights).exists())


def _tune_evaluation(weights: str | None, data: tuple[Path, ...], out: Path, settings: TuneSettings) -> None:
    from uci_engine.cli.progress import Progress, warn
    from uci_engine.evaluation.weights import default_weights, load_weights, save_weights
    from uci_engine.lab.training.loss_plot import save_loss_plot
    from uci_engine.lab.training.sources import read_samples
    from uci_engine.lab.training.tuner import Tuner, free_weights

    start = load_weights(weights) if weights else default_weights()
    free_weights(settings)  # refuse a wrong name before the long read
    plot = out.with_suffix(".loss.png")
    _check_output(out, plot, [*data, Path(weights).expanduser()] if weights else list(data))
    samples = read_samples(data, warn)
    games = int(samples["game"].max()) + 1
    click.echo(f"Tracing {len(samples):,} positions from {games:,} games.", err=True)
    tuner = Tuner(samples, start, settings)

    started = time.perf_counter()
    with Progress("Epochs", settings.epochs) as progress:
        for losses in tuner.run():
            progress.advance(1, f"loss {losses.training:.6f}, held out {losses.held_out:.6f}")
    seconds = (time.perf_counter() - started) / settings.epochs

    save_weights(
        tuner.weights(),
        out,
        f"Fitted by `uci-engine tune` to {len(samples):,} positions from {games:,} games.",
    )
    save_loss_plot(tuner.losses, plot)
    for doubt in tuner.doubts():
        warn(doubt)
    before, after = tuner.losses[0].held_out, tuner.losses[-1].held_out
    click.echo(f"Held-out loss {before:.6f} before, {after:.6f} after; {seconds:.2f} s an epoch.")
    click.echo(f"Wrote {out} and {plot}. Only a match shows whether the weights play better.")
