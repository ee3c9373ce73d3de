"""Results and reports of games that were never played."""

import json
from types import SimpleNamespace

from uci_engine.lab.ablation_parts import WHOLE, Source, without
from uci_engine.lab.ablation_result import Ablation
from uci_engine.lab.engines.move_limits import DEFAULT_LIMITS
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.games.record import GameRecord
from uci_engine.lab.match import MatchResult
from uci_engine.lab.rate import Ladder, RateResult
from uci_engine.lab.runs.tally import Tally

KINDS = ("LL", "LD", "DD", "WD", "WW")
WHITE_RESULTS = {"W": "1-0", "D": "1/2-1/2", "L": "0-1"}
BLACK_RESULTS = {"W": "0-1", "D": "1/2-1/2", "L": "1-0"}
LEVELS = range(1000, 2001, 50)


def pair(number, results, ending="checkmate", moves=None, names=("new", "old")):
    """The two games of a pair, with results such as "WD" from the view of the first name."""
    moves = moves or str(number)
    return {
        (number, 0): GameRecord(number, 0, *names, WHITE_RESULTS[results[0]], ending, f"{moves}a", "why"),
        (number, 1): GameRecord(
            number, 1, *names[::-1], BLACK_RESULTS[results[1]], "checkmate", f"{moves}b", ""
        ),
    }


def records(meetings, forfeiting=()):
    """From the counts of each kind of pair, spread evenly, for each two names."""
    made = {}
    for names, counts in meetings.items():
        ending = "crash" if set(names) & set(forfeiting) else "checkmate"
        spread = [
            ((n + 0.5) / count, kind) for kind, count in zip(KINDS, counts, strict=True) for n in range(count)
        ]
        for _, kind in sorted(spread):
            made |= pair(len(made) // 2, kind, ending, names=names)
    return made


def tally(meetings, forfeiting=()):
    counted = Tally(records(meetings, forfeiting))
    for number in range(len(counted.records) // 2):
        counted.count(number)
    return counted


def match(counts, sprt=None, forfeiting=(), names=("new", "old")):
    result = MatchResult(*names, None, Tally(records({names: counts}, forfeiting)), sprt)
    result.catch_up(sum(counts))
    return result


def rating(by_level, forfeiting=()):
    ladder = Ladder({level: EngineSpec(f"Level {level}") for level in LEVELS}, "Toy 1", 1350, DEFAULT_LIMITS)
    meetings = {("new", f"Level {level}"): counts for level, counts in by_level.items()}
    result = RateResult("new", None, ladder, Tally(records(meetings, forfeiting)))
    for number in range(len(result.tally.records) // 2):
        result.count(number)
    return result


def ablation(by_part, forfeiting=()):
    source = Source("mine.toml", "5e" * 32, "group", dict.fromkeys(by_part, "some terms, and others"))
    meetings = {(WHOLE, without(part)): counts for part, counts in by_part.items()}
    return Ablation(source, None, tally(meetings, [without(part) for part in forfeiting]))


def run_in(folder, kind, names=("new", "old")):
    """As much of a `Run` as its report reads."""
    engine = {"id_name": "Toy 1", "path": "/a/long/way/to" * 5, "limits": "nodes=500", "files": {}}
    settings = {"chess960": False, "openings": None, "seed": 0, "adjudicate": False, "time_margin": 0.1}
    engines = [engine | {"name": name, "options": {"Search Margins": "futility_base=120"}} for name in names]
    folder.mkdir(parents=True, exist_ok=True)
    run = SimpleNamespace(kind=kind, cautions=[], records={}, stop=lambda: None)
    run.as_json = lambda: {"kind": kind, "engines": engines, "settings": settings, "warnings": run.cautions}
    run.folder = SimpleNamespace(
        path=folder, write_json=lambda name, content: (folder / name).write_text(json.dumps(content))
    )
    return run
