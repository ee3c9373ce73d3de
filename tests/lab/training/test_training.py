import json
import shutil

import chess.pgn
import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import expit

from tests import boards, needs
from uci_engine.cli.group import commands
from uci_engine.errors import InputError
from uci_engine.evaluation import terms
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.wdl import WdlModel
from uci_engine.evaluation.weights import Weights, default_weights, load_weights
from uci_engine.lab.training.samples import SAMPLE, as_samples, pack_sample, read_batch
from uci_engine.lab.training.sources import read_samples
from uci_engine.lab.training.tune_settings import TuneSettings
from uci_engine.lab.training.tuner import (
    SMOOTHING,
    Tuner,
    look_ahead_targets,
    restraint,
    split_by_game,
)
from uci_engine.lab.training.wdl_fit import fit_wdl
from uci_engine.native import gradient
from uci_engine.native.cache import wait_for_kernel

HANDSET = load_weights("handset.toml")
SAMPLE_FOLDER = needs.ROOT / "tests/samples/datagen-v1"


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)))


def for_white(evaluate, board):
    return evaluate(board) if board.turn else -evaluate(board)


def traced(positions):
    samples = as_samples(b"".join(pack_sample(board, 0, 0, 1) for board in positions))
    (block,) = gradient.trace(wait_for_kernel("trace"), HANDSET, samples)
    return block, np.array([HANDSET.mg, HANDSET.eg], float).T.copy()


def test_the_tuner_sees_the_engines_evaluation():
    positions = boards.varied(400)
    expected = [for_white(Evaluator(HANDSET), board) for board in positions]
    assert np.abs(gradient.scores(*traced(positions)) - expected).max() < 2.5  # the engine rounds


def test_the_gradient_is_the_slope_of_the_loss():
    block, values = traced(boards.played(400))
    values += 0.01  # off the kinks of the clamps
    targets, slope = np.full(400, 0.5), np.zeros_like(values)
    loss = gradient.add_gradient(block, targets, values, 300.0, slope)
    for index in (terms.MATERIAL + 1, terms.DANGER_ZONE_ATTACK, terms.SCALE_ONE_WING, terms.TEMPO):
        for phase in (0, 1):
            moved = values.copy()
            moved[index, phase] += 1e-5
            rise = gradient.add_gradient(block, targets, moved, 300.0, np.zeros_like(values)) - loss
            assert rise / 1e-5 == pytest.approx(slope[index, phase], rel=0.01, abs=1e-7)


def test_planted_weights_are_recovered_and_the_rest_stay():
    planted = {
        terms.MATERIAL + 1: (290, 400),
        terms.BISHOP_PAIR: (60, 20),
        terms.DANGER_WEAK_SQUARE: (45, 30),
    }
    mg, eg = list(HANDSET.mg), list(HANDSET.eg)
    for index, values in planted.items():
        mg[index], eg[index] = values
    evaluate, rng = Evaluator(Weights(tuple(mg), tuple(eg))), np.random.default_rng(1)
    scored = [(board, for_white(evaluate, board)) for board in boards.played(3000)]
    packed = (
        pack_sample(board, game, score, 2 * (rng.random() < expit(score / 200)))
        for game, (board, score) in enumerate(scored)
    )
    names = ["pawn", "knight", "bishop_pair", "danger_weak_square"]
    tuner = Tuner(as_samples(b"".join(packed)), HANDSET, TuneSettings(horizon=0, regularisation=0, fit=names))
    losses = list(tuner.run())
    assert losses[-1].held_out < tuner.losses[0].held_out / 50
    fitted = tuner.weights()
    assert np.abs(np.array([fitted.mg, fitted.eg]) - [mg, eg]).max() <= 5
    assert {
        i for i in range(len(mg)) if (fitted.mg[i], fitted.eg[i]) != (HANDSET.mg[i], HANDSET.eg[i])
    } == set(planted)


def test_whole_games_are_held_out():
    games = np.repeat(np.arange(50), 7)
    training, held_out = split_by_game(games, 0.2, np.random.default_rng(0))
    assert len(held_out) == 70
    assert not set(games[training]) & set(games[held_out])


def test_a_target_looks_ahead_within_its_own_game_only():
    samples = np.zeros(4, SAMPLE)
    samples["game"], samples["half_points"] = [0, 0, 1, 1], [2, 2, 0, 0]
    assert look_ahead_targets(samples, 100, 1).tolist() == [0.625, 0.75, 0.375, 0.25]


def test_a_planted_wdl_model_is_recovered():
    rng, planted, samples = np.random.default_rng(2), WdlModel(200, 100, 60, 120), np.zeros(40_000, SAMPLE)
    men = rng.integers(4, 33, len(samples))
    samples["occupied"], samples["score"] = (1 << men) - 1, rng.normal(0, 200, len(samples))
    luck = samples["score"] + rng.logistic(0, planted.width(men / 32))
    samples["half_points"] = 1 + (luck > planted.midpoint(men / 32)) - (luck < -planted.midpoint(men / 32))
    assert fit_wdl(samples) == pytest.approx(planted, rel=0.1)


def test_datagen_resumes_extends_and_feeds_tune(tmp_path):
    data, quick = tmp_path / "data", ("--nodes", 30, "--concurrency", 1)
    assert run("datagen", "--out", data, "--games", 20, *quick).exit_code == 0
    first = data / "batch-000000.bin"
    whole, written = first.read_bytes(), first.stat().st_mtime_ns
    assert "from 40 games" in run("datagen", "--out", data, "--games", 40, *quick).output
    assert first.stat().st_mtime_ns == written
    first.write_bytes(whole[:100])
    assert "cut short" in run("datagen", "--out", data, "--games", 40, *quick).output
    assert first.read_bytes() == whole

    assert "--nodes 30" in run("datagen", "--out", data, "--nodes", 31).output
    assert "other files" in run("datagen", "--out", tmp_path).output

    result = run("tune", data, "--out", tmp_path / "new.toml", "--epochs", 3, "--freeze", "squares,mobility")
    assert "from 40 games" in result.output and "hardly fitted" in result.output
    fitted, shipped = load_weights(tmp_path / "new.toml"), default_weights()
    assert fitted != shipped
    assert (fitted.mg[0], fitted.eg[0]) == (shipped.mg[0], shipped.eg[0])
    assert fitted.mg[terms.SQUARES : terms.ISOLATED] == shipped.mg[terms.SQUARES : terms.ISOLATED]
    assert (tmp_path / "new.loss.png").read_bytes().startswith(b"\x89PNG")


def test_pgn_and_epd_with_results_are_read(tmp_path):
    game = chess.pgn.Game.from_board(boards.after("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7"))
    game.headers["Result"] = "0-1"
    (tmp_path / "games.pgn").write_text(f"{game}\n\n1. e4 *\n", encoding="utf-16")
    fen = "4k3/8/8/8/8/8/4P3/4K3 w - -"
    (tmp_path / "lines.epd").write_text(f'{fen} c9 "1-0";\n{fen} 0 1 [0.5]\n{fen}\n')
    warnings = []
    samples = read_samples([tmp_path / "games.pgn", tmp_path / "lines.epd"], warnings.append)
    assert samples["half_points"].tolist() == [0, 0, 2, 1]
    assert samples["game"].tolist() == [0, 0, 1, 1]
    assert len(warnings) == 2 and "lines.epd:3" in warnings[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--fit", "mobilty"), "mobilty"),
        (("--fit", "pawn"), "no term is left"),
        (("--out", "games.pgn"), ".toml"),
    ],
)
def test_tune_names_a_bad_request(tmp_path, arguments, cause):
    result = run("tune", SAMPLE_FOLDER, "--out", tmp_path / "new.toml", *arguments)
    assert result.exit_code == 1 and cause in result.output


def test_format_1_still_opens_and_resumes(tmp_path):
    samples = read_samples([SAMPLE_FOLDER], pytest.fail)
    assert (len(samples), samples["game"].max(), int(samples["score"].sum())) == (60, 19, 2869)
    data = shutil.copytree(SAMPLE_FOLDER, tmp_path / "data")
    nodes = json.loads((data / "datagen.json").read_text())["nodes"]
    result = run(
        "datagen", "--out", data, "--games", 20, "--nodes", nodes, "--weights", data / "weights.toml"
    )
    assert f"holds {len(samples)} positions" in result.output


def test_a_newer_batch_is_refused(tmp_path):
    batch = bytearray((SAMPLE_FOLDER / "batch-000000.bin").read_bytes())
    batch[8] = 2
    (tmp_path / "batch.bin").write_bytes(batch)
    with pytest.raises(InputError, match="newer"):
        read_batch(tmp_path / "batch.bin")


def test_an_even_change_of_a_table_costs_less_than_a_ragged_one():
    even, ragged = np.zeros((2, terms.WEIGHT_COUNT))
    even[terms.PASSED : terms.PASSED + 8], ragged[terms.PASSED : terms.PASSED + 8] = 1, [1, -1] * 4
    assert even @ restraint() @ even == 8
    assert ragged @ restraint() @ ragged == 8 + 7 * 4 * SMOOTHING
