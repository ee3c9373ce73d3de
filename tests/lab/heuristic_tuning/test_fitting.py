"""The fit on made-up games, whose true weights are known."""

import random

import chess
import numpy as np
import pytest

from uci_engine.heuristics.loading import HeuristicError
from uci_engine.lab.heuristic_tuning.doubts import doubts
from uci_engine.lab.heuristic_tuning.fitting import HeuristicFitter
from uci_engine.lab.heuristic_tuning.scale import material_leads
from uci_engine.lab.heuristic_tuning.slopes import probes
from uci_engine.lab.training.samples import as_samples, pack_sample
from uci_engine.lab.training.stock_games import boards_of
from uci_engine.lab.training.tune_settings import TuneSettings

TRUTH = {"pawn": 100, "knight": 310, "bishop": 340, "rook": 520, "queen": 950}


@pytest.fixture(scope="module")
def samples():
    rng, packed = random.Random(1), b""
    for game in range(600):
        board = chess.Board()
        for square in rng.sample(list(chess.SquareSet(board.occupied & ~board.kings)), 3):
            board.remove_piece_at(square)
        score = material_leads([board])[0] @ list(TRUTH.values()) + rng.gauss(0, 20)
        packed += pack_sample(board, game, round(score), 1)
    return as_samples(packed)


def fitted(samples, start, formula):
    def score(boards, changes):
        leads = dict(zip(TRUTH, material_leads(boards).T, strict=True))
        return np.array([formula(start | change, leads) for change in changes])

    found = list(probes(score, boards_of(samples[:200]), start))
    fit = HeuristicFitter(score, samples, 600, TuneSettings(horizon=0)).fit(start, found, lambda count: None)
    return fit.values, "\n".join(doubts(fit, found))


def material(weights, leads):
    return sum((TRUTH | weights)[name] * leads[name] for name in TRUTH)


def test_a_sample_gives_its_board_back():
    board = chess.Board("r3k3/1p6/8/3Qn3/8/1B6/P7/4K2R b Kq - 0 1")
    assert boards_of(as_samples(pack_sample(board, 0, 0, 1)))[0].epd() == board.epd()


@pytest.mark.parametrize(
    "start",
    [
        TRUTH | {"knight": 900, "queen": -200},
        TRUTH | {"pawn": 10},
        dict.fromkeys(TRUTH, 0),
        {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9},
        {"knight": 50, "queen": 3000},  # the other pieces set the scale
    ],
)
def test_spoilt_weights_are_mended_in_centipawns(samples, start):
    values, said = fitted(samples, start, material)
    assert values == pytest.approx({name: TRUTH[name] for name in start}, rel=0.05)
    assert all(isinstance(value, int) for value in values.values())
    assert not said


def test_whole_numbers_that_are_too_coarse_get_decimals(samples):
    start = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9}
    values, _ = fitted(samples, start, lambda weights, leads: 100 * material(weights, leads))
    assert values == pytest.approx({name: value / 100 for name, value in TRUTH.items()}, rel=0.05)


def test_a_weight_that_is_not_linear_is_named_and_still_fitted(samples):
    def formula(weights, leads):
        return material({"queen": weights["root"] ** 2, "rook": weights["rook"]}, leads)

    values, said = fitted(samples, {"root": 15.0, "rook": 300}, formula)
    assert values == pytest.approx({"root": 950**0.5, "rook": 520}, rel=0.05)
    assert "not linear in root." in said


def test_weights_that_the_data_cannot_pin_down_are_named(samples):
    def formula(weights, leads):
        if weights["index"] != 1:
            raise HeuristicError("mine.py:3: raises IndexError")
        return material(weights, leads) + weights["horse"] * leads["knight"]

    values, said = fitted(samples, TRUTH | {"unused": 7, "horse": 100, "index": 1}, formula)
    assert (values["unused"], values["index"]) == (7, 1)
    assert values["knight"] + values["horse"] == pytest.approx(TRUTH["knight"], rel=0.05)
    assert "cannot pin down unused: no effect" in said
    assert "cannot pin down horse: knight counts much the same" in said
    assert "index was left as it is" in said
    assert "rook" not in said
