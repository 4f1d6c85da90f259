"""The picture of a bracket."""
