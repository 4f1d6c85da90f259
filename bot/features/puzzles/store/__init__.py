"""Queries on puzzles."""
