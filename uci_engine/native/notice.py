"""Telling the user why the first start is slow."""

from collections.abc import Callable

from uci_engine.native.cache import poll_kernel

COMPILING = "Compiling the search. This happens once, and takes up to a minute."


def announce_compiling(inform: Callable[[str], None]) -> bool:
    """Say so if the kernel is still being compiled, and return whether it is."""
    compiling = poll_kernel() is None
    if compiling:
        inform(COMPILING)
    return compiling
