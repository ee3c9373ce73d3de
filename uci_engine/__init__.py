"""Karsinta, a UCI chess engine."""
