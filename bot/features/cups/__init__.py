"""Cups: a sign-up, heats one after another, and a final."""
