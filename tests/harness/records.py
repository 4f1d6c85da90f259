"""Checking a record that the real process hands out."""

import json

from bot.rules.game import play_out
from bot.rules.record import read_record


async def verified(member, recap):
    record = read_record(json.loads((await member.press(recap, "Record").reply()).files[0].data))
    assert record.contradiction(play_out(record.deal.begin(), record.choices)[0]) is None
    return record
