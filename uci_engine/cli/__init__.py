"""The command line. With no arguments, or just a heuristic's file, it speaks UCI and imports no tool."""

import os
import sys


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments:
        _serve(None)
    elif len(arguments) == 1 and arguments[0].lower().endswith(".py"):
        path = os.path.abspath(os.path.expanduser(arguments[0]))
        if not os.path.isfile(path):
            sys.exit(f"Error: {arguments[0]}: no such file")
        _serve(path)
    else:
        from uci_engine.cli.group import commands

        commands(prog_name="uci-engine")


def _serve(heuristic: str | None) -> None:
    from uci_engine.uci.session import serve

    serve(heuristic)
