"""Compiles the kernel: Numba turns each function into LLVM code, and LLVM optimises them as one program."""

import os


def compile_kernel(flavour: str) -> bytes:
    """An object file for this processor. It sets Numba up its own way, so give it a process of its own."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ["NUMBA_OPT"] = "0"  # optimising each function alone would be wasted
    from uci_engine.native.compiler.program import Program

    return Program(flavour).object_code()
