"""Keeping one message up to date: the routes to it, Discord's limits, and its errors."""
