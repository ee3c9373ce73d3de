"""Readers for chess files as people save them."""
