"""Inlining a function: binding its arguments, and giving it a frame."""

import dataclasses
import functools
import typing
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from uci_engine.heuristics.compiler.emitter import size_of
from uci_engine.heuristics.compiler.flow import NOT_YET, Join
from uci_engine.heuristics.compiler.folding import Folding, as_static
from uci_engine.heuristics.compiler.frames import (
    CallFrame,
    Consumer,
    Definition,
    definition_of,
    is_generator,
    local_names,
)
from uci_engine.heuristics.compiler.kinds import Kind, Transient, Value, constant, tuple_of
from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.heuristics.compiler.snapshot import Function

Keywords = dict[str, Value]


@dataclass(frozen=True, eq=False)
class Closure(Transient):
    """A function that is ready to be inlined."""

    function: Function
    node: Definition
    defaults: Sequence[Value]
    keyword_defaults: Keywords
    enclosing: CallFrame | None = None


@dataclass(frozen=True, eq=False)
class Generator(Transient):
    """It is translated where it is consumed, with the consumer's code in the place of each `yield`."""

    run: Callable[[Consumer], None]
    loop_depth: int
    consumers: list[Consumer] = dataclasses.field(default_factory=list)


class Calls(Folding):
    def run_body(self, node: Definition) -> Value | None:
        raise NotImplementedError

    def outline(self, function: FunctionType) -> list[str]:
        raise NotImplementedError

    def call_function(
        self, function: Function | FunctionType, arguments: list[Value], keywords: Keywords
    ) -> Value:
        if getattr(function, "outlined", False):
            assert isinstance(function, FunctionType)
            return self._call_outlined(function, arguments, keywords)
        try:
            return self.inline(closure_of(function), arguments, keywords)
        except Refusal as refusal:
            if refusal.line is None and getattr(function, "__module__", "").startswith("chess"):
                raise Refusal from None  # a reason from inside python-chess would only mislead
            raise

    def inline(self, closure: Closure, arguments: list[Value], keywords: Keywords) -> Value:
        node, caller, site = closure.node, self.frame, self.site
        if closure.function.is_users and any(frame.definition is node for frame in caller.callers()):
            raise Refusal(f"{getattr(node, 'name', 'a lambda')}() calls itself", "write it as a loop")
        bound = self._bind(closure, arguments, keywords)

        def run(on_yield: Consumer | None = None) -> Value:
            frame = CallFrame(
                closure.function, node, local_names(node), caller, closure.enclosing, on_yield, Join()
            )
            return self.run_frame(frame, site, bound, body)

        def body() -> Value:
            self.follow(self.frame.returns, lambda: self.run_body(node))
            return self.meet(self.frame.returns)

        return self.generator(run) if is_generator(node) else run()

    def run_frame(self, frame: CallFrame, site: Any, bound: Keywords, body: Callable[[], Value]) -> Value:
        keys, place = self.knowledge.frame_keys, (site, frame.node)
        while keys.get(place) in self.live_frames:
            place = (place, frame.node)
        frame.key = keys.setdefault(place, len(keys) + 1)
        self.live_frames.add(frame.key)
        for name in sorted(frame.names):
            if name in bound or (frame.key, name) in self.knowledge.outliving:
                self.variables[frame.key, name] = bound.get(name, NOT_YET)
        result = None
        try:
            with self.inside(frame):
                result = body()
            return result
        finally:
            if not (
                result and isinstance(result.kind, Closure | Generator)
            ):  # which still need its variables
                self.live_frames.remove(frame.key)
                if result:
                    self.variables = {name: v for name, v in self.variables.items() if name[0] != frame.key}

    @contextmanager
    def inside(self, frame: CallFrame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        try:
            yield
        finally:
            self.frame = outer

    def generator(self, run: Callable[[Consumer], Any]) -> Value:
        return Value(Generator(run, self.loop_depth))

    def consume(self, generator: Generator, consumer: Consumer) -> None:
        generator.consumers.append(consumer)
        if len(generator.consumers) > 1 or generator.loop_depth != self.loop_depth:
            raise Refusal("it goes through one iterator more than once", "make a list of it first")
        frame = self.frame

        def on_yield(item: Value) -> None:
            with self.inside(frame):
                consumer(item)

        generator.run(on_yield)

    def signature(self, function: FunctionType) -> tuple[dict[str, Kind], Kind]:
        """The kinds that a stand-in declares for its parameters, and for its result."""
        hints = typing.get_type_hints(function, include_extras=True)
        if "." in function.__qualname__:
            hints = {"self": function.__globals__[function.__qualname__.partition(".")[0]], **hints}
        result = self.kind_for(hints.pop("return"))
        return {name: self.kind_for(hint) for name, hint in hints.items() if hint is not Any}, result

    def _call_outlined(self, function: FunctionType, arguments: list[Value], keywords: Keywords) -> Value:
        bound = self._bind(closure_of(function), arguments, keywords)
        parameters, result = self.signature(function)
        values = tuple_of([self.fit(bound[name], kind) for name, kind in parameters.items()])
        if function not in self.program.outlined:
            self.program.outlined[function] = self.outline(function)
        emit = self.emit
        emit.definitions.update(dict.fromkeys(self.program.outlined[function]))
        place = emit.register()
        emit.entry.lines.insert(0, f"{place} = alloca [{size_of(result.types)} x i8], align 8")
        passed = "".join(
            f", {each} {part}" for each, part in zip(values.kind.types, values.parts, strict=True)
        )
        status = emit.value(f"call i64 @{function.__qualname__}(ptr %context, ptr {place}{passed})")
        emit.return_if(emit.value(f"icmp ne i64 {status}, 0"), status)
        return self.load(place, result)

    def _bind(self, closure: Closure, arguments: list[Value], keywords: Keywords) -> Keywords:
        spec = closure.node.args
        positional = [parameter.arg for parameter in (*spec.posonlyargs, *spec.args)]
        names = [*positional, *(parameter.arg for parameter in spec.kwonlyargs)]
        given = dict(zip(positional, arguments, strict=False))
        others = {name: as_static(value) for name, value in keywords.items() if name not in names}
        bound = dict(zip(reversed(positional), reversed(closure.defaults), strict=False))
        bound |= closure.keyword_defaults | given | keywords
        fits = (
            (spec.vararg or len(arguments) <= len(positional))
            and (spec.kwarg or not others)
            and not given.keys() & keywords.keys()
            and bound.keys() >= set(names)
        )
        if not fits and closure.function.is_users:
            self.defer()
        if not fits or not all(others.values()):
            raise Refusal
        if spec.vararg:
            bound[spec.vararg.arg] = tuple_of(arguments[len(positional) :])
        if spec.kwarg:
            named = self.fold(
                lambda *values: dict(zip(others, values, strict=True)), *filter(None, others.values())
            )
            bound[spec.kwarg.arg] = self.note_origin(named)
        return bound


def closure_of(function: Function | FunctionType) -> Closure:
    if isinstance(function, FunctionType):
        function = _from_library(function)
    defaults = [constant(default) for default in function.defaults]
    keyword_defaults = {name: constant(default) for name, default in function.keyword_defaults.items()}
    return Closure(function, definition_of(function.code), defaults, keyword_defaults)


@functools.cache
def _from_library(function: FunctionType) -> Function:
    defaults, keyword_defaults = function.__defaults__ or (), function.__kwdefaults__ or {}
    return Function(function.__code__, function.__globals__, defaults, keyword_defaults, is_users=False)
