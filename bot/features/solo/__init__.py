"""Play a bot: standard Tactics in one private message, with no clock."""
