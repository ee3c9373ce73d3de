"""A user's heuristic: loading its file, running it in a process of its own, and checking it."""
