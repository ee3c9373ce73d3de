"""`uci-engine datagen`: self-play positions for `tune`."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The data folder."
)
@click.option("--games", type=click.IntRange(1, 10**8), default=1000, help="Rounded up to a batch of 20.")
@click.option(
    "--nodes", type=click.IntRange(min=1), default=4000, help="A move deepens until it has used these."
)
@click.option("--weights", type=click.Path(dir_okay=False), help="The weights that play.  [default: shipped]")
@click.option("--seed", type=int, default=1, help="Chooses the random openings.")
@click.option("--concurrency", type=click.IntRange(min=1), help="Games at once.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this trusted Dask scheduler.")
def command(
    out: Path,
    games: int,
    nodes: int,
    weights: str | None,
    seed: int,
    concurrency: int | None,
    scheduler: str | None,
) -> None:
    """Play the engine against itself and keep quiet positions for `tune`.

    The same command resumes an interrupted run, and a larger --games extends it.
    """
    from uci_engine.cli.progress import Progress, warn
    from uci_engine.evaluation.weights import default_weights, load_weights
    from uci_engine.formats.outputs import check_outputs
    from uci_engine.lab.executors import open_executor
    from uci_engine.lab.training import datagen

    dataset = datagen.Dataset(out, load_weights(weights) if weights else default_weights(), nodes, seed)
    check_outputs([out / "batch"])  # any new file in the folder
    with datagen.claimed(dataset):
        batches = datagen.batch_games(games)
        finished = datagen.finished_batches(dataset, games, warn)
        missing = {number: batch for number, batch in batches.items() if number not in finished}
        total, positions = len(batches) * datagen.GAMES_PER_BATCH, sum(finished.values())
        with (
            open_executor(concurrency, scheduler, warn) as pool,
            Progress("Games", total, done=len(finished) * datagen.GAMES_PER_BATCH) as progress,
        ):
            for count in datagen.generate(dataset, missing, pool):
                positions += count
                progress.advance(datagen.GAMES_PER_BATCH, f"{positions:,} positions")
    click.echo(f"{out} holds {positions:,} positions from {total:,} games.")
