"""Fitting the `WEIGHTS` of a user's heuristic, which is known only by the scores that it gives."""
