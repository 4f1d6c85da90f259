"""The game of War. Pure functions and the standard library only."""
