"""The table of subcommands. Each is the `command` of the module with its name, imported on use."""

import importlib
from typing import Any

import click

from uci_engine.errors import InputError
from uci_engine.version import __version__

COMMANDS = (
    "ablate",
    "annotate",
    "bench",
    "book",
    "check-heuristic",
    "compare",
    "datagen",
    "explain",
    "launcher",
    "match",
    "play",
    "rate",
    "ratings",
    "suite",
    "tournament",
    "tree",
    "tune",
    "warmup",
)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(
            f"uci_engine.cli.{cmd_name.replace('-', '_')}"
        ).command
        command.short_help = command.get_short_help_str(limit=200)  # wrapped in the list, and not cut off
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on a closed pipe
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="Karsinta", message="%(prog)s %(version)s")
def commands() -> None:
    """Karsinta, a UCI chess engine. With no arguments it speaks UCI on standard input and output.

    `uci-engine mine.py` does the same with your own heuristic.
    """
