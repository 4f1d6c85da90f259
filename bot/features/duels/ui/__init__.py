"""The frames of slow duels."""
