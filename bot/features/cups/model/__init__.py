"""A cup's states, transitions and refusals. All of it is pure."""
