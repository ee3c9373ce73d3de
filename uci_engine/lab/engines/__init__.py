"""Naming, starting and driving UCI engines."""
