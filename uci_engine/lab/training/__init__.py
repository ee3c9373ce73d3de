"""Fitting the evaluation: self-play data, and gradient descent on it."""
