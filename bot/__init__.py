"""Karas, a Discord bot that plays War."""
