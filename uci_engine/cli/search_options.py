"""The flags and output that the commands which search single positions share."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from uci_engine.search.limits import Limits

Command = TypeVar("Command", bound=Callable[..., None])


def _seconds(_context: click.Context, _parameter: click.Parameter, text: str | None) -> float | None:
    """From milliseconds as in UCI, or from seconds with their unit."""
    if text is None:
        return None
    if found := re.fullmatch(r"(\d{1,9}) ?(?:ms)?|(\d{1,6}|\d{0,6}\.\d{1,3}) ?s", text.strip()):
        seconds = int(found[1]) / 1000 if found[1] else float(found[2])
        if seconds > 0:
            return seconds
    raise click.BadParameter(f"write whole milliseconds (500) or seconds with a unit (0.5s), not {text!r}")


def limit_options(default_nodes: int) -> Callable[[Command], Command]:
    def add_flags(command: Command) -> Command:
        nodes_help = f"Nodes for each search.  [default: {default_nodes:,} if no limit is given]"
        for flag in (
            click.option("--movetime", callback=_seconds, metavar="MS", help="Milliseconds for each search."),
            click.option("--nodes", type=click.IntRange(1, 10**15), metavar="N", help=nodes_help),
            click.option("--depth", type=click.IntRange(1, 100), metavar="N", help="Depth of each search."),
        ):
            command = flag(command)
        return command

    return add_flags


def chosen_limits(
    depth: int | None, nodes: int | None, movetime: float | None, default_nodes: int
) -> "Limits":
    from uci_engine.search.limits import Limits

    if depth or nodes or movetime:
        return Limits(depth=depth, nodes=nodes, movetime=movetime)
    return Limits(nodes=default_nodes)


def await_kernel() -> None:
    """Waits for the compiled search, and says so if that will take a while."""
    from uci_engine.native.cache import wait_for_kernel
    from uci_engine.native.notice import announce_compiling

    if announce_compiling(lambda notice: click.echo(notice, err=True)):
        wait_for_kernel()


def print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(value, indent=2))


@contextmanager
def page_afterwards(html: Path | None, page: Callable[[], str]) -> Iterator[None]:
    """Writes the page, if one is asked for, even when a closed pipe ends the printing."""
    from uci_engine.formats.files import write_atomically

    try:
        yield
    finally:
        if html:
            write_atomically(html, page())
            click.echo(f"Wrote {click.format_filename(html)}", err=True)
