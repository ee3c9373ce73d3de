"""What each part of an evaluation is worth: the whole plays itself without that part."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from uci_engine.lab.ablation_parts import WHOLE, take_apart, without
from uci_engine.lab.ablation_result import Ablation
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.reports import write_results, written_at_end
from uci_engine.lab.runs.runner import Pairing, Run, pairs_for
from uci_engine.lab.runs.tally import Tally


def ablate(
    engine: EngineSpec,
    names: Sequence[str],
    games: int,
    settings: Conditions,
    out: Path | None,
    observer: RunObserver,
) -> Ablation:
    """Play or resume `games` games for each part, all on the same openings, and write the run's folder."""
    pairs = pairs_for(games, observer)
    with tempfile.TemporaryDirectory() as scratch:
        source, engines = take_apart(engine, names, Path(scratch))
        with Run("ablation", engines, settings, out, observer) as run:
            run.start_engines()
            result, parts = Ablation(source, run.folder.path, Tally(run.records)), list(source.parts)
            total = max(pairs * len(parts), run.pairs_begun)
            plan = (
                Pairing(number, WHOLE, without(parts[number % len(parts)]), number // len(parts))
                for number in range(total)
            )

            def write() -> None:
                for number in range(run.pairs_begun):
                    result.tally.count(number)
                write_ablation(run, result)

            with written_at_end(run, write):
                for _ in run.play(plan):
                    observer.progress(len(run.records), 2 * total, "")
    return result


def write_ablation(run: Run, result: Ablation) -> None:
    from uci_engine.lab.runs.charts import interval_rows

    ranking = result.ranking()
    rows = [(loss.part, loss.elo) for loss in ranking if loss.score.games and not loss.withheld]
    write_results(
        run,
        result.tally,
        result.as_json(),
        title=f"What each {result.source.kind} is worth in {result.source.name}",
        subject=WHOLE,
        outcome=result.outcome,
        source=result.source,
        ranking=ranking,
        chart=interval_rows(rows, "Elo lost", against_zero=True) if rows else None,
    )
