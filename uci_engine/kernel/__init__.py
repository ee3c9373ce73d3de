"""The compiled search on bitboards."""
