import click


@click.command()
def command() -> None:
    """Compile the search ahead of time.

    Returns when the cache is ready. Without this, the first game starts with the slower AlphaBeta search
    while the compiler works. The variable UCI_ENGINE_CACHE names another folder for the cache.
    """
    from uci_engine.kernel.cache import poll_kernel, wait_for_kernel

    if poll_kernel() is None:
        click.echo("Compiling the kernel. This is done once, and takes about a minute.", err=True)
        wait_for_kernel()
    click.echo("The kernel is ready.")
