"""What one player should practise: the kinds of mistake that recur in their games, and in which phase."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import chess

from uci_engine.review.annotation import GameReview
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import Mark
from uci_engine.review.phases import phase_of
from uci_engine.review.player_names import Pairing, side_of
from uci_engine.review.words import line_words, listed

_PHASES = ("opening", "middlegame", "ending")


@dataclass(frozen=True)
class Slip:
    """A marked move. `game` counts from 0, and `ply` from 1."""

    game: int
    ply: int
    side: chess.Color
    move: str
    mark: Mark
    loss: float
    kind: Kind
    lapse: Lapse
    phase: str


@dataclass(frozen=True)
class Topic:
    kind: Kind
    slips: list[Slip]

    @property
    def title(self) -> str:
        """As `Fork: 3 times (2 allowed, 1 missed)`."""
        count = len(self.slips)
        times = {1: "once", 2: "twice"}.get(count, f"{count} times")
        lapses = Counter(slip.lapse for slip in self.slips)
        split = ", ".join(f"{n} " * (n < count) + lapse.name.lower() for lapse, n in lapses.most_common())
        return f"{self.kind.label.capitalize()}: {times}" + (f" ({split})" if self.kind.is_tactical else "")

    @property
    def by_phase(self) -> dict[str, list[Slip]]:
        found = {phase: [slip for slip in self.slips if slip.phase == phase] for phase in _PHASES}
        return {phase: slips for phase, slips in found.items() if slips}


@dataclass(frozen=True)
class PracticePlan:
    player: str
    sides: list[chess.Color | None]  # in each game; None in a game of other players
    slips: list[Slip]

    @property
    def topics(self) -> list[Topic]:
        """The costliest first, and last the mistakes that have no name."""
        topics = [Topic(kind, [slip for slip in self.slips if slip.kind is kind]) for kind in Kind]
        return sorted(
            (topic for topic in topics if topic.slips),
            key=lambda topic: (topic.kind is Kind.UNCLEAR, -sum(slip.loss for slip in topic.slips)),
        )

    @property
    def overview(self) -> str:
        count = sum(side is not None for side in self.sides)
        games = f"In {count} game{'s' * (count != 1)}"
        if not self.slips:
            return f"{games}, no move of {self.player} was marked."
        marks, phases = Counter(slip.mark for slip in self.slips), Counter(slip.phase for slip in self.slips)
        made = listed([f"{marks[mark]} {mark.noun(marks[mark])}" for mark in Mark if marks[mark]])
        where = listed([f"{phases[phase]} in the {phase}" for phase in _PHASES if phases[phase]])
        return f"{games}, {self.player} made {made}: {where}."


def practice_plan(player: str, pairings: Sequence[Pairing], slips: Iterable[Slip]) -> PracticePlan:
    sides = [side_of(pairing, player) for pairing in pairings]
    own = [slip for slip in slips if slip.side is sides[slip.game]]
    return PracticePlan(player, sides, own)


def slips_of(review: GameReview, game_index: int) -> list[Slip]:
    board, slips = review.game.board(), []
    for ply, (move, judged) in enumerate(zip(review.game.mainline_moves(), review.moves, strict=True), 1):
        if judged.mark:
            slips.append(
                Slip(
                    game=game_index,
                    ply=ply,
                    side=board.turn,
                    move=line_words(board, [move]),
                    mark=judged.mark,
                    loss=judged.comparison.loss,
                    kind=judged.kind or Kind.UNCLEAR,
                    lapse=judged.reason.lapse if judged.reason else Lapse.ALLOWED,
                    phase=phase_of(board),
                )
            )
        board.push(move)
    return slips
