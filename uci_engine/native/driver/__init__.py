"""Runs the compiled search: its threads, memory and aspiration windows."""
