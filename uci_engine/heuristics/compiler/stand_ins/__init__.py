"""Builtins, containers and the board, written in the subset. They are translated, and never run as Python."""
