"""Mirrors, which show a match in a second channel."""
