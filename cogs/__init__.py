"""Commands and buttons. Each turns an interaction into one call on a service."""
