"""Bitboards, structs and scores: what compiled code and Python share."""
