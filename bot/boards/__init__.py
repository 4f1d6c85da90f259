"""Leaderboards: what a match adds to them, and how they are read."""
