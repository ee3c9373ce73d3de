"""From LLVM's assembly language to machine code."""

import ctypes
import functools
import re
import sys

from llvmlite import binding as llvm

from uci_engine.heuristics.compiler.gateways import gateways
from uci_engine.heuristics.compiler.heuristic_program import HeuristicProgram
from uci_engine.heuristics.compiler.primitive_code import C_PREFIX
from uci_engine.native.loader import Kernel, target_machine

INLINING_THRESHOLD = 400


class MachineCode(Kernel):
    """An object file in memory. It needs nothing from outside but some of C's mathematical functions."""

    def __init__(self, program: HeuristicProgram, code: bytes) -> None:
        for name in set(re.findall(rf"@{C_PREFIX}(\w+)", program.text)):
            llvm.add_symbol(C_PREFIX + name, ctypes.cast(getattr(_c_library(), name), ctypes.c_void_p).value)
        super().__init__(code)

    def address_of(self, name: str) -> int:
        return int(self._engine.get_function_address(name))


def build_code(program: HeuristicProgram) -> bytes:
    machine = target_machine()
    module = llvm.parse_assembly(program.text + gateways())
    module.triple, module.data_layout = llvm.get_process_triple(), str(machine.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    tuning.inlining_threshold = INLINING_THRESHOLD
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


@functools.cache
def _c_library() -> ctypes.CDLL:
    """The one that Python's own `math` calls, so that both forms round alike."""
    return ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
