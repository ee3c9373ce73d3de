"""A user's heuristic: loading it, its weights, the process in which it plays, and compiling it."""
