"""What the real process does when Discord, the database, the members or its own code misbehave."""
