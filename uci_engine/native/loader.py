"""Loads the compiled kernel, which is a plain object file. This needs llvmlite but not Numba."""

import ctypes
import functools
import hashlib
import importlib.util
import itertools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import llvmlite
from llvmlite import binding as llvm

from uci_engine.core.structs import c_type

F = TypeVar("F", bound=Callable[..., object])

_PACKAGE = Path(__file__).resolve().parent.parent
_COMPILED_PACKAGES = ("core", "evaluation", "kernel", "native/compiler")


def symbol_for(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def processor() -> tuple[str, str]:
    """The name and the features of this processor, as LLVM spells them."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_host_cpu_name(), features


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = processor()
    triple = llvm.get_process_triple()
    is_x86_linux = triple.startswith("x86_64") and "linux" in triple  # where near addresses are known to load
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu=name,
        features=features,
        opt=3,
        reloc="pic" if is_x86_linux else "static" if triple.startswith("x86") else "default",
        codemodel="small" if is_x86_linux else "jitdefault",
        jit=True,
    )


def compiled_sources() -> list[Path]:
    packages = (sorted((_PACKAGE / package).glob("*.py")) for package in _COMPILED_PACKAGES)
    return [*itertools.chain(*packages), Path(__file__).resolve()]


@functools.cache
def fingerprint() -> str:
    """A hash of everything that the machine code depends on."""
    digest = hashlib.sha256(repr((sys.version_info[:2], llvmlite.__version__, *processor())).encode())
    digest.update(llvm.get_process_triple().encode())
    files = compiled_sources()
    # Numba's version is read from its file, since importing it would take longer than all the rest.
    if (numba := importlib.util.find_spec("numba")) and numba.origin:
        files += Path(numba.origin).parent.glob("_version.py")
    for file in files:
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:24]


class Kernel:
    """Machine code in memory. It lives as long as this object, and calls into it release the GIL."""

    def __init__(self, code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._code = code
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()

    def compiled(self, function: F) -> F:
        """The compiled form of an entry point. Its records must come from `records.allocate`."""

        def passed_as(annotation: Any) -> Any:
            if annotation is type(None):
                return None
            stored = c_type(annotation)
            return ctypes.POINTER(stored) if issubclass(stored, ctypes.Structure) else stored

        address = self._engine.get_function_address(symbol_for(function))
        if not address:
            raise LookupError(f"this flavour of the kernel has no {function.__name__}")
        *arguments, result = map(passed_as, get_type_hints(function).values())
        native = ctypes.CFUNCTYPE(result, *arguments)(address)
        native.__dict__["kernel"] = self
        return cast(F, native)


def load(code: bytes) -> Kernel:
    """`code` must be intact, as it is run unchecked."""
    return Kernel(code)
