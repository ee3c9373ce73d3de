"""The kernel as Python sees it: its compiler, cache, loader and driver."""
