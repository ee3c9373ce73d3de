"""The games of one run of `annotate`: reviewed or resumed, and then gathered for the outputs."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import chess.pgn

from uci_engine.formats.pgn import game_text
from uci_engine.review.annotation import GameReview
from uci_engine.review.notes import write_notes
from uci_engine.review.opening_names import OpeningNames
from uci_engine.review.page_data import game_data
from uci_engine.review.player_names import Pairing, pairing_of
from uci_engine.review.practice import PracticePlan, Slip, practice_plan, slips_of
from uci_engine.review.resume_file import ResumeFile

Reviewer = Callable[[Iterable[chess.pgn.Game]], Iterator[GameReview]]


def resumed_reviews(
    games: Iterable[chess.pgn.Game], review_all: Reviewer, resume: ResumeFile, openings: OpeningNames
) -> Iterator[GameReview]:
    """The reviews in the games' order. Only those that `resume` lacks are made, and each is saved at once."""
    in_order: deque[GameReview | None] = deque()  # None for a game that is being reviewed

    def unfinished() -> Iterator[chess.pgn.Game]:
        for game in games:
            moves = resume.find(game)
            in_order.append(GameReview(game, moves, openings.name_of(game)) if moves else None)
            if not moves:
                yield game

    for review in review_all(unfinished()):
        resume.add(review)
        while earlier := in_order.popleft():
            yield earlier
        yield review
    yield from filter(None, in_order)


class AnnotatedGames:
    """Keeps of each review only what the outputs need."""

    def __init__(self, has_page: bool) -> None:
        self.texts: list[str] = []
        self.page_games: list[dict[str, Any]] = []
        self.pairings: list[Pairing] = []
        self._slips: list[Slip] = []
        self._has_page = has_page

    def add(self, review: GameReview) -> None:
        self._slips += slips_of(review, len(self.texts))
        self.pairings.append(pairing_of(review.game))
        write_notes(review)
        self.texts.append(game_text(review.game))
        if self._has_page:
            self.page_games.append(game_data(review))

    def practice(self, player: str) -> PracticePlan:
        return practice_plan(player, self.pairings, self._slips)
