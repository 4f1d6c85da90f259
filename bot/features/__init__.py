"""One folder for each feature. Nothing outside imports one but its cogs, `bot.app` and `bot.cli`."""
