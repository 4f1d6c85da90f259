"""The frames and the form of Set up."""
