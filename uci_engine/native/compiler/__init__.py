"""How annotated Python becomes machine code. Only the compiling process imports this."""
