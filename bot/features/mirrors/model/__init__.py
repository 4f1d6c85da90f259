"""A mirror's state and refusals. All of it is pure."""
