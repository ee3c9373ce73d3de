"""Picks a move: from the book, by the tablebases, at a level, or by a search."""
