"""Slow duels: Tactics for two, with days for each round."""
