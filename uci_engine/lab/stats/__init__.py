"""From results to Elo, with intervals."""
