"""Matches, statistics and tuning."""
