"""The welcome, and Set up: one form that starts every kind of schedule."""
