"""Running tables: one task for each, and the publisher that delivers its frames."""
