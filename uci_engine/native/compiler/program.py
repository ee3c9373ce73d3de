"""Compiles the entry points and all they call, and links the result into one object file.

Each function is compiled once, for the signature in its annotations, and calls the others by name.
So recursion needs no care, and the order does not matter.
"""

import builtins
import ctypes
import dis
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, get_type_hints

import numba
from llvmlite import binding as llvm
from numba.core import types

from uci_engine.core import bitboards
from uci_engine.core.structs import LazyTable, inlined
from uci_engine.evaluation.info import EvalInfo, weigh
from uci_engine.kernel import sliders
from uci_engine.kernel.entry_points import ENTRY_POINTS
from uci_engine.native.compiler.instructions import INSTRUCTIONS, call_by_name
from uci_engine.native.compiler.references import STRAY_INDICES, ConstantTable, Reference, numba_type
from uci_engine.native.loader import processor, symbol_for, target_machine

INLINING_THRESHOLD = 600
# LLVM would turn many a conditional move into a branch, which chess positions make hard to predict.
KEEP_CONDITIONAL_MOVES = ("-x86-cmov-converter=false", "-disable-cgp-select2branch")


@inlined
def weigh_silently(info: EvalInfo, side: int, weight: int, times: int, squares: int) -> int:
    return info.weights[weight] * times


def weigh_and_count(info: EvalInfo, side: int, weight: int, times: int, squares: int) -> int:
    info.uses[side][weight] += times
    return info.weights[weight] * times


def _signed(word: int) -> int:
    return ctypes.c_int64(word).value


def _narrowest_type(words: Sequence[int]) -> Any:
    """A small table crowds less out of the processor's cache."""
    narrow = (ctypes.c_int8, ctypes.c_int16, ctypes.c_int32)
    return next((kind for kind in narrow if all(kind(word).value == word for word in words)), ctypes.c_int64)


def _signature(function: FunctionType) -> Any:
    *arguments, result = map(numba_type, get_type_hints(function, include_extras=True).values())
    return result(*arguments)


def _llvm_type(numba_type: Any) -> str:
    return {types.int64: "i64", types.boolean: "i8"}.get(numba_type, "ptr")


class Program:
    def __init__(self, flavour: str) -> None:
        self._entry_points = ENTRY_POINTS[flavour]
        Reference.checks_bounds = flavour == "checked"
        # The checked flavour takes the portable way, so that the tests cover both on any processor.
        self._is_for_speed = flavour == "play"
        use_pext = self._is_for_speed and sliders.has_fast_pext(*processor())
        self._stand_ins: dict[object, Callable[..., int]] = {
            weigh: weigh_and_count if flavour == "trace" else weigh_silently,
            bitboards.bishop_attacks: sliders.bishop_by_lookup if use_pext else sliders.bishop_by_arithmetic,
            bitboards.rook_attacks: sliders.rook_by_lookup if use_pext else sliders.rook_by_arithmetic,
        }
        self._functions: dict[FunctionType, Any] = {}
        self._waiting: list[FunctionType] = []
        self._tables: dict[int, ConstantTable] = {}
        self._module = llvm.parse_assembly("")
        self._module.triple = llvm.get_process_triple()
        self._module.data_layout = str(target_machine().target_data)
        self._define(STRAY_INDICES, f"@{STRAY_INDICES} = global i64 0")

    def object_code(self) -> bytes:
        if self._module.triple.startswith("x86"):
            for option in KEEP_CONDITIONAL_MOVES:
                llvm.set_option("", option)
        for entry_point in self._entry_points:
            self._translate(entry_point)
        while self._waiting:
            self._compile(self._waiting.pop())
        return bytes(target_machine().emit_object(self._optimised()))

    def _define(self, symbol: str, assembly: str) -> None:
        # Numba also loads each function on its own and insists on an address; that copy never runs.
        llvm.add_symbol(symbol, 1)
        self._link(assembly)

    def _link(self, assembly: str) -> None:
        module = llvm.parse_assembly(assembly)
        module.triple, module.data_layout = self._module.triple, self._module.data_layout
        self._module.link_in(module)

    def _translate(self, value: Any) -> Any:
        """What a global name means to compiled code."""
        if isinstance(value, tuple):
            return self._table(value)
        if isinstance(value, LazyTable):
            return self._table(value.rows())
        if isinstance(value, int):
            return _signed(value)
        if value in INSTRUCTIONS:
            return INSTRUCTIONS[value]
        value = self._stand_ins.get(value, value)
        return self._function(value) if isinstance(value, FunctionType) else value

    def _table(self, rows: tuple[Any, ...]) -> ConstantTable:
        if id(rows) not in self._tables:
            nested = isinstance(rows[0], tuple)
            words = [word for row in rows for word in row] if nested else rows
            element = _narrowest_type(words)
            row_type: Any = element * len(rows[0]) if nested else element
            kind = f"i{8 * ctypes.sizeof(element)}"
            symbol = f"karsinta_table_{len(self._tables)}"
            values = ", ".join(f"{kind} {_signed(word)}" for word in words)
            self._define(symbol, f"@{symbol} = constant [{len(words)} x {kind}] [{values}], align 64")
            self._tables[id(rows)] = ConstantTable(symbol, row_type * len(rows))
        return self._tables[id(rows)]

    def _function(self, function: FunctionType) -> Any:
        if function not in self._functions:
            llvm.add_symbol(symbol_for(function), 1)
            self._functions[function] = call_by_name(symbol_for(function), _signature(function))
            self._waiting.append(function)
        return self._functions[function]

    def _compile(self, function: FunctionType) -> None:
        known = vars(builtins) | function.__globals__
        names = {step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"}
        scope = {name: self._translate(known[name]) for name in sorted(names)}
        translated = FunctionType(function.__code__, scope | {"__name__": function.__module__})
        signature = _signature(function)
        dispatcher = numba.njit(
            signature,
            _nrt=False,
            error_model="numpy",
            forceinline=True,
            no_cpython_wrapper=True,
            no_cfunc_wrapper=True,
        )(translated)
        self._link(dispatcher.inspect_llvm(signature.args))
        self._link(
            self._wrapper(function, signature, dispatcher.overloads[signature.args].fndesc.mangled_name)
        )

    def _wrapper(self, function: FunctionType, signature: Any, body: str) -> str:
        """Give a function the C calling convention. Numba's own returns a status and a result apart."""
        kinds = [_llvm_type(argument) for argument in signature.args]
        arguments = [f"{kind} %argument{number}" for number, kind in enumerate(kinds)]
        result = _llvm_type(signature.return_type)
        wish = {True: "alwaysinline", False: "noinline", None: ""}[getattr(function, "inlined", None)]
        return f"""
            declare i32 @"{body}"({", ".join(["ptr", "ptr", *kinds])})
            define {result} @{symbol_for(function)}({", ".join(arguments)}) nounwind {wish} {{
                %result = alloca {result}
                %exception = alloca ptr
                call i32 @"{body}"({", ".join(["ptr %result", "ptr %exception", *arguments])})
                %value = load {result}, ptr %result
                ret {result} %value
            }}"""

    def _optimised(self) -> Any:
        exported = {symbol_for(function) for function in self._entry_points}
        for value in (*self._module.functions, *self._module.global_variables):
            if not value.is_declaration and value.name not in exported:
                value.linkage = "internal"
        self._module.verify()
        tuning = llvm.create_pipeline_tuning_options(speed_level=3 if self._is_for_speed else 1)
        tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = self._is_for_speed
        if self._is_for_speed:
            tuning.inlining_threshold = INLINING_THRESHOLD
        builder = llvm.create_pass_builder(target_machine(), tuning)
        builder.getModulePassManager().run(self._module, builder)
        return self._module
