"""`uci-engine tune`: fit the evaluation's weights to games."""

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
@click.argument("data", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The weights to write."
)
@click.option(
    "--weights", type=click.Path(dir_okay=False), help="The weights to start from.  [default: shipped]"
)
@click.option(
    "--fit", multiple=True, callback=_names, metavar="NAMES", help="Fit only these terms or groups."
)
@click.option(
    "--freeze", multiple=True, callback=_names, metavar="NAMES", help="Leave these terms or groups."
)
@click.option(
    "--epochs", type=click.IntRange(min=1), default=TuneSettings.epochs, help="Passes over the data."
)
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 100, min_open=True),
    default=TuneSettings.learning_rate,
    help="Centipawns a step.",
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
def command(data: tuple[Path, ...], out: Path, weights: str | None, **options: Any) -> None:
    """Fit the weights to DATA: folders from datagen, PGN files, or EPD files with results.

    A plot of the loss is written beside the weights, as NAME.loss.png.
    """
    from uci_engine.cli.progress import Progress, warn
    from uci_engine.evaluation.weights import default_weights, load_weights, save_weights
    from uci_engine.lab.training.loss_plot import save_loss_plot
    from uci_engine.lab.training.sources import read_samples
    from uci_engine.lab.training.tuner import Tuner, free_weights

    if any(isinstance(value, float) and math.isnan(value) for value in options.values()):
        raise InputError("nan is not a value for any option")
    settings, start = TuneSettings(**options), load_weights(weights) if weights else default_weights()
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
