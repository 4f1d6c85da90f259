"""Making, solving and playing puzzles, and counting streaks. All of it is pure."""
