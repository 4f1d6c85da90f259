"""Choosing a card in Tactics, from what a spectator sees. Pure: the caller supplies the luck."""
