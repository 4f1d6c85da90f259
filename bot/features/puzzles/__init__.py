"""Puzzles: deals of Tactics with nothing hidden, against a rival whose every card is known."""
