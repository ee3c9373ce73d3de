"""Translating a function, pass after pass, until every variable's kind is known."""

import sys
from types import FunctionType
from typing import Any

from uci_engine.heuristics.compiler.calls import closure_of
from uci_engine.heuristics.compiler.emitter import METADATA, Emitter
from uci_engine.heuristics.compiler.flow import DeadEnd, Knowledge
from uci_engine.heuristics.compiler.frames import CallFrame
from uci_engine.heuristics.compiler.heuristic_program import HeuristicProgram
from uci_engine.heuristics.compiler.kinds import TupleOf, Value, constant, items_of
from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.heuristics.compiler.snapshot import CodeSnapshot
from uci_engine.heuristics.compiler.stand_ins.checked_call import score_position
from uci_engine.heuristics.compiler.statements import Statements

MOST_PASSES = 100
RECURSION_LIMIT = 8000  # each level of the user's calls and blocks is a dozen of ours


class Translator(Statements):
    """One pass over one function."""

    def __init__(self, program: HeuristicProgram, knowledge: Knowledge) -> None:
        self.program, self.knowledge = program, knowledge
        self.emit = Emitter()
        self.variables, self.live_frames, self.loop_depth = {}, set(), 0

    def outline(self, function: FunctionType) -> list[str]:
        return _translate_function(self.program, function)

    def define(self, function: FunctionType, constants: list[Value]) -> list[str]:
        """The function as `i64 (context, result, parameters...)`, after all that it needs."""
        closure = closure_of(function)
        self.frame = CallFrame(closure.function, closure.node)
        parameters, result = self.signature(function)
        kind = TupleOf(tuple(parameters.values()))
        passed = Value(kind, tuple(self.emit.register() for _ in kind.types))
        try:
            self.store("%result", self.fit(self.inline(closure, constants + items_of(passed), {}), result))
            self.emit.do("ret i64 0")
        except DeadEnd:
            pass
        declared = "".join(f", {each} {part}" for each, part in zip(kind.types, passed.parts, strict=True))
        head = f"i64 @{function.__qualname__}(ptr noalias %context, ptr noalias %result{declared})"
        return [
            *self.emit.definitions,
            f'define internal {head} nounwind "no-builtins" {{\n{self.emit.body()}\n}}',
        ]


def _translate_function(program: HeuristicProgram, function: Any, *constants: Value) -> list[str]:
    knowledge = Knowledge()
    for _ in range(MOST_PASSES):
        knowledge.start_pass()
        try:
            definitions = Translator(program, knowledge).define(function, list(constants))
        except Refusal:
            if not knowledge.learnt:
                raise
        if not knowledge.learnt:
            return definitions
    raise Refusal("a variable keeps taking on new kinds of value", "keep each variable to one kind")


def translate(snapshot: CodeSnapshot) -> HeuristicProgram:
    """A program whose text defines `@score_position`. Raises `Refusal`."""
    program, usual_limit = HeuristicProgram(snapshot), sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_limit, RECURSION_LIMIT))
    try:
        definitions = _translate_function(program, score_position, constant(snapshot.root))
    finally:
        sys.setrecursionlimit(usual_limit)
    program.text = "\n".join([*definitions, METADATA])
    return program
