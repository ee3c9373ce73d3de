"""The command line. With no arguments it speaks UCI and imports none of the tools."""

import sys


def main() -> None:
    if len(sys.argv) == 1:
        from uci_engine.uci.session import serve

        serve()
    else:
        from uci_engine.cli.group import commands

        commands(prog_name="uci-engine")
