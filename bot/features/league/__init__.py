"""The league: everyone in a division duels everyone else, and all duels reveal one round a day."""
