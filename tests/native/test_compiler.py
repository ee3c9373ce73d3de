"""The known ways for compiled Python to go wrong. Damaged and read-only caches are tested with the cache."""

import os
import random
import shutil
import subprocess
import sys

import chess
import pytest

from tests import boards, needs
from tests.kernel.rig import checked, new_thread
from uci_engine.core import bitboards
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.terms import WEIGHT_COUNT
from uci_engine.evaluation.weights import Weights, default_weights
from uci_engine.kernel import entry_points, sliders
from uci_engine.native.cache import wait_for_kernel


def run_python(code, **environment):
    command = [sys.executable, "-P", "-c", code]
    environment = {**os.environ, "PYTHONPATH": str(needs.ROOT), **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout.strip()


def test_a_later_start_runs_the_recursive_search_and_its_large_tables_without_numba():
    wait_for_kernel()
    code = """
import sys, chess, uci_engine
result = uci_engine.Engine().search(chess.Board(), uci_engine.Limits(depth=9))
print(result.depth, "numba" in sys.modules, "numpy" in sys.modules)"""
    assert run_python(code) == "9 False False"


@pytest.mark.parametrize(
    "callee", ["core/bitboards.py", "evaluation/king.py", "kernel/history.py", "native/compiler/program.py"]
)
def test_a_change_in_any_callee_gives_a_new_fingerprint(tmp_path, callee):
    shutil.copytree(needs.ROOT / "uci_engine", tmp_path / "uci_engine")
    code = "from uci_engine.native.loader import fingerprint; print(fingerprint())"
    before = run_python(code, PYTHONPATH=str(tmp_path))
    with (tmp_path / "uci_engine" / callee).open("a") as source:
        source.write("# changed\n")
    assert run_python(code, PYTHONPATH=str(tmp_path)) != before


def test_the_fingerprint_covers_every_module_that_the_compiler_reads():
    code = """
import sys, uci_engine.native.compiler.program
from uci_engine.native.loader import compiled_sources
hashed = {str(path) for path in compiled_sources()}
ours = [module for name, module in sys.modules.items() if name.startswith("uci_engine.")]
inert = ("uci_engine.errors", "uci_engine.version")
plain = [module for module in ours if not hasattr(module, "__path__") and module.__name__ not in inert]
print([module for module in plain if module.__file__ not in hashed])"""
    assert run_python(code) == "[]"


@pytest.mark.parametrize("random_weights", [False, True])
def test_signed_words_evaluate_as_python_integers_do(random_weights):
    rng = random.Random(4)
    values = [tuple(rng.randint(-90, 90) for _ in range(WEIGHT_COUNT)) for _ in range(2)]
    weights = Weights(*values) if random_weights else default_weights()
    thread, evaluate, compiled = new_thread(weights), Evaluator(weights), checked(entry_points.evaluate_root)
    positions = boards.varied(1000)
    assert any(board.occupied & chess.BB_H8 for board in positions)  # the sign bit
    for board in positions:
        thread.set_position(board)
        assert compiled(thread.worker) == compiled(thread.worker) == evaluate(board), board.fen()


def test_the_checked_flavour_does_notice_a_stray_index():
    code = """
from tests.kernel.rig import checked, new_thread
from uci_engine.kernel import entry_points
checked(entry_points.is_draw)(new_thread().worker, 1000)
print(checked(entry_points.count_stray_indices)() > 0)"""
    assert run_python(code) == "True"


def test_both_forms_of_slider_attacks_agree_with_python_chess():
    rng = random.Random(5)
    for square in list(chess.SQUARES) * 10:
        occupied = rng.getrandbits(64) & rng.getrandbits(64)
        expected = bitboards.bishop_attacks(square, occupied), bitboards.rook_attacks(square, occupied)
        assert (
            sliders.bishop_by_lookup(square, occupied),
            sliders.rook_by_lookup(square, occupied),
        ) == expected
        assert (
            sliders.bishop_by_arithmetic(square, occupied),
            sliders.rook_by_arithmetic(square, occupied),
        ) == expected


def test_pext_is_used_only_where_it_is_fast():
    assert sliders.has_fast_pext("znver3", "+avx2,+bmi2")
    assert not sliders.has_fast_pext("znver2", "+avx2,+bmi2")
    assert not sliders.has_fast_pext("nehalem", "-bmi2,+popcnt")
