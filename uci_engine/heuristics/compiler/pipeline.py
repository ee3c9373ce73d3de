"""From a snapshot to trusted code: translate, then load it from the cache or else build and verify it."""

from collections.abc import Callable

import chess

from uci_engine.heuristics.compiler.cached_code import entry_name, keep_entry
from uci_engine.heuristics.compiler.compiled import CompiledHeuristic
from uci_engine.heuristics.compiler.machine_code import build_code
from uci_engine.heuristics.compiler.snapshot import CodeSnapshot
from uci_engine.heuristics.compiler.translator import translate
from uci_engine.heuristics.compiler.verification import verify
from uci_engine.native.cache_files import find_entry


def compile_heuristic(
    snapshot: CodeSnapshot,
    function: Callable[[chess.Board], float],
    on_cache_miss: Callable[[], None] = lambda: None,
    pause: Callable[[], None] = lambda: None,
) -> CompiledHeuristic:
    """Raises `Refusal`. `pause` is called often while Python is at work, to let another thread in."""
    program = translate(snapshot)
    name = entry_name(program)
    if code := find_entry(name):
        return CompiledHeuristic(program, code)
    on_cache_miss()
    code = build_code(program)
    compiled = CompiledHeuristic(program, code)
    verify(compiled, function, pause)
    keep_entry(name, code)
    return compiled
