"""A slow duel's transitions and refusals. All of it is pure."""
