import click

from uci_engine.cli.search_options import await_kernel


@click.command()
def command() -> None:
    """Compile the search ahead of time.

    Returns when the cache is ready. Without this, the first game starts with the slower AlphaBeta search
    while the compiler works. The variable UCI_ENGINE_CACHE names another folder for the cache.
    """
    await_kernel()
    click.echo("The kernel is ready.")
