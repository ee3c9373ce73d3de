import click

from uci_engine.cli.search_options import await_kernel


@click.command()
@click.option("--depth", type=click.IntRange(1, 60), help="Search each position to this depth instead.")
def command(depth: int | None) -> None:
    """Search a fixed set of positions, and print the nodes and the speed.

    The node count is the same on every run and machine, so it shows whether a change altered the search.
    """
    from uci_engine.play.bench import DEFAULT_DEPTH, Bench

    await_kernel()
    for line in Bench(depth or DEFAULT_DEPTH).run():
        click.echo(line)
