"""Conditions under which games measure something other than what the user means them to."""

import re
from collections.abc import Iterator, Mapping, Sequence

from uci_engine.lab.engines.spec import OWN_NAME, EngineSpec
from uci_engine.lab.executors import core_count
from uci_engine.lab.games.tasks import Identity
from uci_engine.lab.stats.wording import listed


def unfair_conditions(
    engines: Sequence[EngineSpec], identities: Mapping[str, Identity], slots: int | None
) -> Iterator[str]:
    """The warnings. `slots` is the number of games at once on this machine, or None on a cluster."""
    own = [engine for engine in engines if identities[engine.name].id_name.startswith(OWN_NAME)]
    searching = [engine for engine in own if engine.searches_compiled and engine.limits.timed]
    slow = [engine.name for engine in searching if identities[engine.name].compiled is False]
    if 0 < len(slow) < len(searching):
        cause = identities[slow[0]].why_python if len(slow) == 1 else ""
        yield (
            "games on a clock measure speed as well as judgement (--nodes leaves speed out), and here "
            f"compiled code meets a heuristic that runs as Python: {cause.rstrip('.') or listed(slow)}"
        )
    threads = max((threads_of(engine, identities[engine.name]) for engine in engines), default=1)
    if slots and slots * threads > core_count():
        yield (
            f"{slots * threads} threads will search at once on {core_count()} cores, "
            "which distorts games on a clock; lower --concurrency or option.Threads"
        )


def threads_of(engine: EngineSpec, identity: Identity | None) -> int:
    declared = identity.options.get("threads") if identity else None
    value = engine.option("Threads") or str(declared.default if declared else 1)
    return max(1, int(value)) if re.fullmatch(r"[0-9]{1,9}", value) else 1
