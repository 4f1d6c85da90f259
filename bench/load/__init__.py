"""The real process under load, against the loopback Discord.

Run with `python -m bench.load [SCENARIO...]`, on a quiet machine with a core for the bot and one for the loopback.
"""
