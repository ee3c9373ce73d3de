"""Counting a search's work, and ending it when it must stop."""

from uci_engine.search.searcher import Control, Interrupted

__all__ = ["Meter"]  # public: see docs/searches.md


class Meter:
    """Counts nodes and leaves, and notes the least and the greatest depth of a leaf."""

    def __init__(self, control: Control | None = None) -> None:
        self.control = control or Control()
        self.nodes = 0
        self.leaves = 0
        self.least_depth: int | None = None
        self.greatest_depth = 0

    def enter(self) -> None:
        """Call on entering a position. Raises `Interrupted` if the search must stop."""
        if self.control.expired(self.nodes):
            raise Interrupted
        self.nodes += 1

    def leaf(self, ply: int) -> None:
        """Call when a position `ply` plies from the root is given a value without looking further."""
        self.leaves += 1
        if ply > self.greatest_depth:
            self.greatest_depth = ply
        if self.least_depth is None or ply < self.least_depth:
            self.least_depth = ply
