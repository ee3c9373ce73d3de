"""The two ways into a compiled heuristic: from Python with packed boards, and from the kernel."""

import ctypes
from typing import Any

from uci_engine.core.structs import c_type
from uci_engine.heuristics.boards import FIELD_NAMES, PACKED_BOARD
from uci_engine.heuristics.compiler.context import LOOP_TURNS, Context
from uci_engine.kernel.state import LOOK_BACK, Frame, Position, Worker

_SCORE_ONE = f"""
define internal i64 @score_one(ptr %context, ptr %result, ptr %fields) nounwind {{
  %used = getelementptr i8, ptr %context, i64 {Context.arena_used.offset}
  store i64 0, ptr %used
  %turns = getelementptr i8, ptr %context, i64 {Context.turns_left.offset}
  store i64 {LOOP_TURNS}, ptr %turns
  %status = call i64 @score_position(ptr %context, ptr %result, ptr %fields) noinline
  ret i64 %status
}}"""

# Scores the boards from `start` on, and returns the index of the first that defers, or else `end`.
_SCORE_MANY = f"""
define i64 @score_many(ptr %context, ptr %boards, ptr %scores, i64 %start, i64 %end, ptr %status_at) {{
entry:
  %result = alloca [2 x double]
  br label %next
next:
  %index = phi i64 [%start, %entry], [%following, %scored]
  %is_done = icmp eq i64 %index, %end
  br i1 %is_done, label %leave, label %score
score:
  %fields = getelementptr [{PACKED_BOARD.size} x i8], ptr %boards, i64 %index
  %status = call i64 @score_one(ptr %context, ptr %result, ptr %fields)
  store i64 %status, ptr %status_at
  %defers = icmp ne i64 %status, 0
  br i1 %defers, label %leave, label %scored
scored:
  %value = load double, ptr %result
  %place = getelementptr double, ptr %scores, i64 %index
  store double %value, ptr %place
  %following = add i64 %index, 1
  br label %next
leave:
  ret i64 %index
}}"""


def gateways() -> str:
    return "\n".join([_SCORE_ONE, _SCORE_MANY, _search_hook()])


def _search_hook() -> str:
    """What `Worker.heuristic` points to. `KernelSearch` gives the Python form these same fields."""
    worker, frame, position = c_type(Worker), c_type(Frame), c_type(Position)
    first_position = worker.frames.offset + LOOK_BACK * ctypes.sizeof(frame) + frame.position.offset
    kinds, sides = position.kinds.offset, position.sides.offset
    loads = [
        *(_load(name, "%position", kinds + 8 * kind) for kind, name in enumerate(FIELD_NAMES[:6], 1)),
        _load("black", "%position", sides),
        _load("white", "%position", sides + 8),
        _load_field("castling_rights", "%position", position.castling),
        _load_field("ep_square", "%position", position.en_passant),
        _load_field("turn", "%position", position.turn),
        _load_field("halfmove_clock", "%position", position.halfmove_clock),
        _load_field("context_address", "%worker", worker.heuristic_data),
        "%context = inttoptr i64 %context_address to ptr",
        _load_field("chess960", "%context", Context.chess960),
        _load_field("root_ply", "%context", Context.root_ply),
        _load_field("python_address", "%context", Context.ask_python),
    ]
    stores = [
        f"%to_{name} = getelementptr i64, ptr %fields, i64 {place}\n  store i64 %{name}, ptr %to_{name}"
        for place, name in enumerate(FIELD_NAMES)
    ]
    loading, storing = "\n  ".join(loads), "\n  ".join(stores)
    return f"""
define i64 @search_hook(ptr %worker, i64 %ply) nounwind {{
  %fields = alloca [{len(FIELD_NAMES)} x i64]
  %result = alloca [2 x double]
  %positions = getelementptr i8, ptr %worker, i64 {first_position}
  %position = getelementptr [{ctypes.sizeof(frame)} x i8], ptr %positions, i64 %ply
  {loading}
  %promoted = add i64 0, 0
  %plies = add i64 %root_ply, %ply
  %moves = lshr i64 %plies, 1
  %fullmove_number = add i64 %moves, 1
  {storing}
  %status = call i64 @score_one(ptr %context, ptr %result, ptr %fields)
  %defers = icmp ne i64 %status, 0
  br i1 %defers, label %defer, label %scored
scored:
  %value = load double, ptr %result
  %nearest = call i64 @llvm.llrint.i64.f64(double %value)
  ret i64 %nearest
defer:
  %ask_python = inttoptr i64 %python_address to ptr
  %answer = call i64 %ask_python(ptr %worker, i64 %ply)
  ret i64 %answer
}}
declare i64 @llvm.llrint.i64.f64(double)"""


def _load_field(name: str, base: str, field: Any) -> str:
    return _load(name, base, field.offset, 8 * field.size)


def _load(name: str, base: str, offset: int, bits: int = 64) -> str:
    widen = "bitcast" if bits == 64 else "zext"
    return (
        f"%at_{name} = getelementptr i8, ptr {base}, i64 {offset}\n"
        f"  %raw_{name} = load i{bits}, ptr %at_{name}\n"
        f"  %{name} = {widen} i{bits} %raw_{name} to i64"
    )
