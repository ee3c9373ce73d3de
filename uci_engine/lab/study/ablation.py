"""What each group of evaluation terms is worth: the whole evaluation plays itself without that group."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from uci_engine.errors import InputError
from uci_engine.evaluation.terms import GROUPS
from uci_engine.evaluation.weights import default_weights, load_weights, save_weights
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs import reports
from uci_engine.lab.runs.runner import Pairing, Run, pairs_for
from uci_engine.lab.runs.settings import Observer, Settings
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.score import Score

WHOLE = "whole"


@dataclass
class Ablation:
    groups: Sequence[str]
    folder: Path
    tally: Tally

    def ranking(self) -> list[tuple[str, Score]]:
        """Each group with the score of the whole against the one without it, the greatest loss first."""
        scores = [(group, self.tally.score(WHOLE, _without(group))) for group in self.groups]
        return sorted(scores, key=lambda entry: -entry[1].share)

    @property
    def verdict(self) -> str:
        if self.tally.no_verdict:
            return self.tally.no_verdict
        (group, score), *others = self.ranking()
        if score.elo.low <= 0:
            return "cannot tell yet; no group's loss is clear of zero, so raise --games"
        if ties := [other for other, other_score in others if other_score.share == score.share]:
            return f"{' and '.join([group, *ties])} tie as the largest loss (Elo {score.elo})"
        return f"{group} is the largest loss (Elo {score.elo})"

    def as_json(self) -> dict[str, Any]:
        groups = [
            {"group": group, **score.elo.as_json(), **score.as_json(), "pentanomial": score.pentanomial}
            for group, score in self.ranking()
        ]
        return {"verdict": self.verdict, "groups": groups, **self.tally.as_json()}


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
    settings: Settings,
    out: Path | None,
    observer: Observer,
) -> Ablation:
    """Play or resume `games` games for each group, all on the same openings, and write the run's folder."""
    from uci_engine.lab.study.ablation_page import write_ablation

    pairs = pairs_for(games, observer)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Run("ablation", _engines(engine, groups, Path(scratch)), settings, out, observer) as run,
    ):
        run.start_engines()
        result = Ablation(groups, run.folder.path, Tally(run.records))
        total = max(pairs * len(groups), run.pairs_begun)
        plan = (
            Pairing(number, WHOLE, _without(groups[number % len(groups)]), number // len(groups))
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
    variants = {WHOLE: weights} | {_without(group): weights.without(group) for group in groups}
    engines = []
    for name, variant in variants.items():
        path = scratch / f"{name.replace(' ', '-')}.toml"
        save_weights(variant, path)
        engines.append(replace(engine, name=name, options=options | {"EvalFile": str(path)}))
    return engines


def _without(group: str) -> str:
    return f"without {group}"
