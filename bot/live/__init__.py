"""The tasks that run tables and mirrors."""
