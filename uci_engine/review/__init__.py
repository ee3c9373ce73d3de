"""Explaining positions and annotating games."""
