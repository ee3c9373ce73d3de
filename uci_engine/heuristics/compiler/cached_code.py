"""Compiled heuristics share the kernel's cache folder, with its checksums and its pruning."""

import hashlib
from contextlib import suppress

from uci_engine.heuristics.compiler.gateways import gateways
from uci_engine.heuristics.compiler.heuristic_program import HeuristicProgram
from uci_engine.native import cache_files
from uci_engine.native.loader import fingerprint


def entry_name(program: HeuristicProgram) -> str:
    """The text has no paths, line numbers or weights, so none of those needs a new compile."""
    digest = hashlib.sha256((fingerprint() + program.text + gateways()).encode())
    return f"kernel-heuristic-{digest.hexdigest()[:24]}.bin"


def keep_entry(name: str, data: bytes) -> None:
    with suppress(OSError):  # then it is made again next time
        path = cache_files.writable_path(name)
        cache_files.write_entry(path, data)
        for suffix in (".lock", ".log"):  # only the kernel's long compile has a use for them
            path.with_suffix(suffix).unlink(missing_ok=True)
        cache_files.prune(path.parent)
