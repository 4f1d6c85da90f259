"""The terminal commands. Each imports only what it needs, so that `replay` starts at once."""
