"""The hand-designed evaluation that every search shares."""
