"""One game: its opening, its referee and its record."""
