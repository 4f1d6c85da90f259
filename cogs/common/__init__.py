"""What the cogs share: one interaction, its dispatch, cooldowns and options."""
