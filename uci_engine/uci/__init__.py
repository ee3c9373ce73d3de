"""The UCI protocol: parsing and formatting only."""
