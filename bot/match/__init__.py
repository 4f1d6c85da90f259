"""A match around a game: who sits, who is waited for, what counts. Pure state and transitions."""
