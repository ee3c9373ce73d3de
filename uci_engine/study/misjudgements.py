"""What a heuristic does not know: where it differs from our search, and which of our terms say why."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import chess
import numpy as np
from scipy.special import expit

from uci_engine.core.scores import MATE_BOUND
from uci_engine.engine import Engine
from uci_engine.evaluation.breakdown import TermValue, breakdown
from uci_engine.evaluation.terms import GROUPS, TERMS, Term
from uci_engine.evaluation.weights import default_weights
from uci_engine.heuristics.loading import Heuristic
from uci_engine.lab.heuristic_tuning.regression import USUAL_SPREAD
from uci_engine.lab.heuristic_tuning.scale import material_leads
from uci_engine.lab.heuristic_tuning.slopes import Floats
from uci_engine.lab.training.stock_games import boards_of, in_game_order, stock_batches
from uci_engine.review.factors import factors
from uci_engine.review.words import white_view
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

GAMES, SAMPLE_EVERY = 160, 5
UNDECIDED = 600  # centipawns; how large a greater lead is does not matter
DEEP = Limits(nodes=60_000)
CANDIDATES_EACH = 5  # positions searched deeply for each one that is shown
LEAST_GAP = 50  # centipawns
LEAST_PART = 1 / 3  # of a position's gap, for a group to be named as its cause
LEAST_SHARE = 0.02
MOST_LESSONS, TERMS_EACH = 4, 3
PIECE_VALUES = "material"


@dataclass(frozen=True)
class Lesson:
    """A group of our terms that the heuristic lacks, or weighs too lightly."""

    group: str
    share: float  # of the squared gap, once the lessons before it are learnt
    terms: list[Term]  # those of the group that would do most alone


@dataclass(frozen=True)
class Misjudgement:
    """Centipawns are from White's side."""

    board: chess.Board
    score: int  # the heuristic's
    line: Variation
    group: str  # the one that accounts for most of the gap
    entries: list[TermValue]  # of that group, those that point the way of the gap; the largest first


class Survey:
    """Quiet positions from the engine's own games, each with its search score and our terms."""

    def __init__(self) -> None:
        samples = in_game_order(list(stock_batches(GAMES)))[::SAMPLE_EVERY]
        samples = samples[abs(samples["score"]) <= UNDECIDED]
        self.boards, self.games = boards_of(samples), samples["game"]
        self.scores = samples["score"].astype(float)
        self.leads = material_leads(self.boards)
        column = {term.name: number for number, term in enumerate(TERMS)}
        self.terms = np.zeros((len(samples), len(TERMS)))
        for row, board in zip(self.terms, self.boards, strict=True):
            for entry in breakdown(board, default_weights()):
                row[column[entry.term.name]] += entry.centipawns
        self.groups = self.terms @ np.array([[term.group == group for group in GROUPS] for term in TERMS])


class Gaps:
    """A heuristic's scores of the survey's positions, from White's side, beside the search's."""

    def __init__(self, survey: Survey, heuristic: Heuristic) -> None:
        self._survey = survey
        self._own = np.asarray(heuristic.scores(survey.boards))
        self._own = np.where([board.turn for board in survey.boards], self._own, -self._own)
        # A heuristic is not wrong for being on a somewhat larger or smaller scale than ours.
        self._scaled = self._own * float(np.std(survey.scores)) / max(float(np.std(self._own)), 1e-9)
        self._gaps = _rest(survey.scores, self._own[:, None])
        self._known = np.column_stack([self._own, survey.leads])

    @property
    def typical(self) -> float:
        return float(np.mean(abs(self._gaps)))

    def lessons(self) -> list[Lesson]:
        """By forward selection. Piece values come first, as most of our terms go with the pieces."""
        survey, known, total = self._survey, self._known, float(self._gaps @ self._gaps) + 1
        left = _rest(survey.scores, known)
        found = [Lesson(PIECE_VALUES, 1 - (float(left @ left) + 1) / total, [])]
        for _ in range(MOST_LESSONS):
            gains = _gains(left, _rest(survey.groups, known))
            gains[GROUPS.index(PIECE_VALUES)] = 0
            group = GROUPS[best := int(gains.argmax())]
            alone = _gains(left, _rest(survey.terms, known))
            ranked = [TERMS[column] for column in np.argsort(-alone) if alone[column] > 0]
            terms = [term for term in ranked if term.group == group and term.effect != "scale"]
            found.append(Lesson(group, float(gains[best]) / total, terms[:TERMS_EACH]))
            known = np.column_stack([known, survey.groups[:, best]])
            left = _rest(survey.scores, known)
        worth_telling = (lesson for lesson in found if lesson.share >= LEAST_SHARE)
        return sorted(worth_telling, key=lambda lesson: -lesson.share)[:MOST_LESSONS]

    def worst(self, engine: Engine, count: int) -> list[Misjudgement]:
        """The widest gaps in winning chances that a deep search bears out, and that are no tactics."""
        found = []
        for _, row in zip(range(CANDIDATES_EACH * count), self._candidates(), strict=False):
            board = self._survey.boards[row]
            engine.new_game()
            line = engine.search(board, DEEP).lines[0]
            deep, ours = white_view(line), self._survey.terms[row].sum()
            gap = deep - self._scaled[row]
            is_seen = (ours - self._scaled[row]) / gap > 0.5 if abs(gap) >= LEAST_GAP else False
            if not is_seen or abs(deep) >= MATE_BOUND or board.is_capture(line.pv[0]):
                continue
            parts = self._parts[row] / gap
            if parts.max() < LEAST_PART:
                continue
            group = GROUPS[int(parts.argmax())]
            of_group = (factor.entries for factor in factors(board) if factor.term.group == group)
            pointing = [entry for each in of_group for entry in each if entry.centipawns * gap > 0]
            pointing.sort(key=lambda entry: -abs(entry.centipawns))
            width = abs(expit(deep / USUAL_SPREAD) - expit(self._scaled[row] / USUAL_SPREAD))
            found.append((width, Misjudgement(board, round(self._own[row]), line, group, pointing)))
        # Another cause teaches more than the same one again.
        times: Counter[str] = Counter()
        ranked = []
        for width, case in sorted(found, key=lambda pair: -pair[0]):
            ranked.append((times[case.group], -width, case))
            times[case.group] += 1
        return [case for *_, case in sorted(ranked, key=lambda triple: triple[:2])[:count]]

    def _candidates(self) -> Iterator[int]:
        """The widest gap of each game, the widest first. Our terms must see it too."""
        survey, own = self._survey, expit(self._scaled / USUAL_SPREAD)
        by_search = expit(survey.scores / USUAL_SPREAD) - own
        by_terms = expit(survey.terms.sum(axis=1) / USUAL_SPREAD) - own
        widths = np.minimum(abs(by_search), np.sign(by_search) * by_terms)
        rows = np.argsort(-widths)
        firsts = np.unique(survey.games[rows], return_index=True)[1]
        return map(int, rows[np.sort(firsts)])

    @cached_property
    def _parts(self) -> Floats:
        """For each position and group: what it adds to our score, beyond what the heuristic has of it."""
        groups = self._survey.groups
        parts = _rest(groups, self._known)
        # What goes with the piece counts, in whatever group, is a matter of piece values.
        parts[:, GROUPS.index(PIECE_VALUES)] += self._gaps - _rest(self._survey.scores, self._known)
        return parts


def _rest(values: Floats, known: Floats) -> Floats:
    """What least squares on the columns of `known` leaves unexplained."""
    return np.asarray(values - known @ np.linalg.lstsq(known, values, rcond=None)[0])


def _gains(gaps: Floats, columns: Floats) -> Floats:
    """How much of the squared gaps each column would remove, if it is added and not subtracted."""
    return np.asarray(np.maximum(gaps @ columns, 0) ** 2 / ((columns**2).sum(axis=0) + 1))
