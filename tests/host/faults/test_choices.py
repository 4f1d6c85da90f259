"""A choice in Tactics, on the real process."""

import json

from bot.rules.game import play_out
from bot.rules.record import read_deal, read_record
from tests.harness.venue import running


async def test_a_kill_between_a_choice_and_its_reveal_loses_nothing(tmp_path):
    async with running(tmp_path) as venue:
        table = await venue.table().open(preset="tactics", cards=20, limit=1, pace="manual")
        message = table.message
        table.bob.press(message, "Join")
        await venue.until(lambda: len(table.seated()) == 2)
        table.ann.press(message, "Deal")
        await venue.until(lambda: "High" in message.labels)
        anns, bobs = (hand.open for hand in read_deal(json.loads(table.stored("deal"))).begin().hands)

        table.ann.press(message, "High")
        await venue.until(lambda: "✅" in message.text)
        await venue.restart()
        assert table.stored("step") == 0
        table.bob.press(message, "Middle")
        await venue.until(lambda: "Record" in message.labels)

        record = read_record(json.loads((await table.ann.press(message, "Record")).message.files[0].data))
        assert record.choices == ((anns[2].rank, bobs[1].rank),)
        assert record.contradiction(play_out(record.deal.begin(), record.choices)[0]) is None
