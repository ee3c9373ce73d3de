"""Pages for studying searches: game trees to step through, and comparisons."""
