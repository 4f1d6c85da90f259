"""The frames of mirrors."""
