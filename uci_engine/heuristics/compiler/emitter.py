"""Writing LLVM's assembly language. Plain text is several times quicker to make than llvmlite's objects."""

import hashlib
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

from uci_engine.heuristics.compiler.refusal import Refusal

MOST_REGISTERS = 120_000
RAISES = 1  # a function's status: 0 is done, this is an exception, and each higher one is a limit of ours
METADATA = '!0 = !{!"branch_weights", i32 1, i32 2000}\n!1 = !{}'

_ZEROS = {"double": "0.0", "ptr": "null"}


@dataclass
class BasicBlock:
    label: str
    lines: list[str] = field(default_factory=list)


class Emitter:
    """One function."""

    def __init__(self) -> None:
        self.block = self.entry = BasicBlock("entry")
        self.definitions: dict[str, None] = {}  # the tables and functions that it needs, in order
        self._blocks = [self.entry]
        self._registers = 0

    def register(self) -> str:
        self._registers += 1
        if self._registers > MOST_REGISTERS:
            raise Refusal("it is too long once each call is written out", "use loops for repeated calls")
        return f"%v{self._registers}"

    def value(self, instruction: str) -> str:
        register = self.register()
        self.block.lines.append(f"{register} = {instruction}")
        return register

    def do(self, instruction: str) -> None:
        self.block.lines.append(instruction)

    def new_block(self) -> BasicBlock:
        self._blocks.append(BasicBlock(f"b{len(self._blocks)}"))
        return self._blocks[-1]

    def fork(self, condition: str, hint: str = "") -> tuple[BasicBlock, BasicBlock]:
        yes, no = self.new_block(), self.new_block()
        self.do(f"br i1 {condition}, label %{yes.label}, label %{no.label}{hint}")
        return yes, no

    def return_if(self, condition: str, status: object) -> None:
        leaving, self.block = self.fork(condition, ", !prof !0")
        leaving.lines.append(f"ret i64 {status}")

    def call(self, result: str, name: str, *arguments: tuple[str, str], attributes: str = "") -> str:
        """Call a function of LLVM's or of the C library's. An argument is a type and a register."""
        self.definitions[f"declare {result} @{name}({', '.join(t for t, _ in arguments)}){attributes}"] = None
        return self.value(f"call {result} @{name}({', '.join(map(' '.join, arguments))})")

    def address(self, base: str, offset: object) -> str:
        return self.value(f"getelementptr inbounds i8, ptr {base}, i64 {offset}")

    def table(self, index: str, llvm_type: str, entries: Sequence[str]) -> str:
        array = f"[{len(entries)} x {llvm_type}] [{', '.join(f'{llvm_type} {entry}' for entry in entries)}]"
        name = f"@table.{hashlib.sha256(array.encode()).hexdigest()[:16]}"
        self.definitions[f"{name} = private unnamed_addr constant {array}"] = None
        entry = self.value(f"getelementptr inbounds {llvm_type}, ptr {name}, i64 {index}")
        return self.value(f"load {llvm_type}, ptr {entry}")

    def look_up(self, parts: tuple[str, ...], entries: Sequence[int | None]) -> str:
        """The entry, as an i64, that a static value's register selects. None is one that it never does."""
        known = [(place, int(entry)) for place, entry in enumerate(entries) if entry is not None]
        (start, first), (end, last) = known[0], known[-1]
        step = (last - first) // max(end - start, 1)
        line = [first + step * (place - start) for place in range(len(entries))]
        # A value that is ruled out may still be converted, so it too must give an index that is safe to use.
        is_safe = min(0, first, last) <= min(line) and max(line) <= max(first, last)
        if is_safe and all(entry == line[place] for place, entry in known):
            if not step:
                return str(first)
            scaled = parts[0] if step == 1 else self.value(f"mul i64 {parts[0]}, {step}")
            return self.value(f"add i64 {scaled}, {line[0]}") if line[0] else scaled
        bits = max(entry.bit_length() for _, entry in known) + 1
        stored = next((f"i{size}" for size in (8, 16, 32) if bits <= size), "i64")
        found = self.table(parts[0], stored, [str(int(entry or 0)) for entry in entries])
        return found if stored == "i64" else self.value(f"sext {stored} {found} to i64")

    def look_up_truth(self, parts: tuple[str, ...], truths: Sequence[bool | None]) -> str:
        known = {truth for truth in truths if truth is not None}
        if len(known) == 1:
            return str(int(known.pop()))
        if truths.count(True) == 1:
            return self.value(f"icmp eq i64 {parts[0]}, {truths.index(True)}")
        if len(truths) > 64:
            return self.value(f"icmp ne i64 {self.look_up(parts, truths)}, 0")
        bits = sum(1 << place for place, truth in enumerate(truths) if truth)
        return self.value(f"trunc i64 {self.value(f'lshr i64 {bits}, {parts[0]}')} to i1")

    def body(self) -> str:
        return "\n".join(f"{block.label}:\n" + "\n".join(block.lines) for block in self._blocks)


def zero(llvm_type: str) -> str:
    return _ZEROS.get(llvm_type, "0")


def double(number: float) -> str:
    return "0x" + struct.pack(">d", number).hex()


def size_of(types: Sequence[str]) -> int:
    """In memory, each register has a word to itself, or two."""
    return sum(16 if llvm_type == "i128" else 8 for llvm_type in types)
