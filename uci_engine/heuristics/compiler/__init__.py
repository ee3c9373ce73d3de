"""Compiles ordinary python-chess to machine code, by way of LLVM. docs/subset.md says what it takes.

`snapshot` freezes what the function can reach. `translator` then runs through its syntax tree with
placeholders for the values, inlining every call and writing down each step as LLVM code. Builtins,
containers and the board are plain Python in `stand_ins`, translated in the same way.

Compiled code has no exceptions. Where Python would raise one, or a number or a list outgrows the machine,
it *defers*: it gives that position up to the Python form, which finds the true score or the true error.
"""
