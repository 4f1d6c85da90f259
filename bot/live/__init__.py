"""The tasks that keep messages up to date, and the deadlines' actions that need Discord."""
