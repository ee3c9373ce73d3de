"""What every search shares: limits, iterative deepening, the time manager and results."""
