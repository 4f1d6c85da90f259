"""The frames of puzzles."""
