"""Use cases of puzzles."""
