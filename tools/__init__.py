"""Developers' tools. They are not installed with the bot."""
