"""The compiled search. Everything in this package becomes machine code."""
