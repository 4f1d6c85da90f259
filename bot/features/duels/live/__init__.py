"""A slow duel's task."""
