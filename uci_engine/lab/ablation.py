"""What each group of evaluation terms is worth: the whole evaluation plays itself without that group."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.evaluation.terms import GROUPS
from uci_engine.evaluation.weights import default_weights, load_weights, save_weights
from uci_engine.lab.ablation_page import write_ablation
from uci_engine.lab.ablation_result import WHOLE, Ablation, without
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs import reports
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.runner import Pairing, Run, pairs_for
from uci_engine.lab.runs.tally import Tally


def find_groups(names: Sequence[str]) -> list[str]:
    """The named groups in their usual order, however they are spelt, or all of them if none is named."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    for name in names:
        if plain(name) not in map(plain, GROUPS):
            raise InputError(f"{name!r} is not a group of terms; the groups are {', '.join(GROUPS)}")
    return [group for group in GROUPS if not names or plain(group) in map(plain, names)]


def ablate(
    engine: EngineSpec,
    groups: Sequence[str],
    games: int,
    settings: Conditions,
    out: Path | None,
    observer: RunObserver,
) -> Ablation:
    """Play or resume `games` games for each group, all on the same openings, and write the run's folder."""
    pairs = pairs_for(games, observer)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Run("ablation", _engines(engine, groups, Path(scratch)), settings, out, observer) as run,
    ):
        run.start_engines()
        result = Ablation(groups, run.folder.path, Tally(run.records))
        total = max(pairs * len(groups), run.pairs_begun)
        plan = (
            Pairing(number, WHOLE, without(groups[number % len(groups)]), number // len(groups))
            for number in range(total)
        )

        def write() -> None:
            for number in range(run.pairs_begun):
                result.tally.count(number)
            write_ablation(run, result)

        with reports.written_at_end(run, write):
            for _ in run.play(plan):
                observer.progress(len(run.records), 2 * total, "")
    return result


def _engines(engine: EngineSpec, groups: Sequence[str], scratch: Path) -> list[EngineSpec]:
    if engine.cmd or engine.has_heuristic:
        raise InputError(
            f"{engine.name} has no groups of terms to switch off; ablate takes Karsinta's own evaluation, "
            "or a weights file (.toml) for it"
        )
    file = engine.option("EvalFile")
    weights = (
        load_weights(Path(engine.directory or "", Path(file).expanduser())) if file else default_weights()
    )
    options = {name: value for name, value in engine.options.items() if name.lower() != "evalfile"}
    variants = {WHOLE: weights} | {without(group): weights.without(group) for group in groups}
    engines = []
    for name, variant in variants.items():
        path = scratch / f"{name.replace(' ', '-')}.toml"
        save_weights(variant, path)
        engines.append(replace(engine, name=name, options=options | {"EvalFile": str(path)}))
    return engines
