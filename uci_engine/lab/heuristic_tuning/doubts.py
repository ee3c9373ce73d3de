"""What a person should know before trusting the fitted weights of a heuristic."""

from collections.abc import Sequence

from uci_engine.lab.heuristic_tuning.fitting import LEAST_GAMES, Fit
from uci_engine.lab.heuristic_tuning.slopes import Probe

WIDE_CENTIPAWNS, WIDE_PART = 30, 0.25  # a margin is wide if it is over both: in effect, and of the value
NAMED_ENTRIES = 3


def doubts(fit: Fit, found: Sequence[Probe]) -> list[str]:
    sentences = [
        f"{probe.label} was left as it is, since the heuristic fails at another value: {probe.error}"
        for probe in found
        if probe.error
    ]
    causes: dict[str, list[str]] = {}
    for probe in (probe for probe in found if not probe.error):
        of_probe: dict[str, list[str]] = {}
        for name in probe.names:
            if cause := _why_loose(fit, name, names_partner=len(probe.names) == 1):
                of_probe.setdefault(cause, []).append(name)
        for cause, names in of_probe.items():
            causes.setdefault(cause, []).append(_some_of(probe, names))
    sentences += [f"The data cannot pin down {', '.join(names)}: {cause}." for cause, names in causes.items()]
    if bent := [probe.label for probe in found if not probe.is_linear]:
        sentences.append(
            f"The heuristic is not linear in {', '.join(bent)}. "
            "The fit went by small steps, and better values may lie further off."
        )
    if fit.loss_after > fit.loss_before:
        sentences.append("The held-out loss rose: the weights were about right, or the data is too little.")
    return sentences


def _why_loose(fit: Fit, name: str, names_partner: bool) -> str | None:
    if not fit.games_seen[name]:
        return "no effect on any score, so left unchanged"
    if name not in fit.margins:
        return f"seen in fewer than {LEAST_GAMES} games, so left unchanged"
    margin = fit.margins[name]
    if (
        name == fit.pawn
        or margin * fit.units[name] <= WIDE_CENTIPAWNS
        or margin <= WIDE_PART * abs(fit.values[name])
    ):
        return None
    if names_partner and name in fit.partners:
        return f"{fit.partners[name]} counts much the same thing, so one can stand in for the other"
    return "the margin is wide, and more games would narrow it"


def _some_of(probe: Probe, names: list[str]) -> str:
    if len(names) <= NAMED_ENTRIES:
        return ", ".join(names)
    return probe.label if names == probe.names else f"{len(names)} entries of {probe.label} ({names[0]}, ...)"
