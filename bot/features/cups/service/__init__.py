"""Use cases of cups."""
