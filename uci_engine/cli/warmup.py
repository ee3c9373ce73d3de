"""`uci-engine warmup`."""

import click

from uci_engine.cli.search_options import await_kernel


@click.command()
@click.argument("heuristics", metavar="[FILE]...", nargs=-1)
def command(heuristics: tuple[str, ...]) -> None:
    """Compile the search, and any heuristics, ahead of time.

    Returns when the cache is ready. Without this, the first game starts with the slower AlphaBeta search
    while the compiler works. The variable UCI_ENGINE_CACHE names another folder for the cache.
    """
    await_kernel()
    click.echo("The kernel is ready.")
    for file in heuristics:
        warm_up_heuristic(file)


def warm_up_heuristic(file: str) -> None:
    from uci_engine.cli.progress import printable
    from uci_engine.heuristics.loading import load_heuristic

    with load_heuristic(file) as heuristic:
        click.echo(printable(f"{heuristic.status()}."))
