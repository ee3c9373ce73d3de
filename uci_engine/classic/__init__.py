"""Searches over python-chess boards, written to be read."""
