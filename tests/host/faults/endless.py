"""Tables whose games go on for very long."""

import json

from bot.rules.record import write_deal


async def endless_table(venue):
    table = await venue.table().open(cards=105, shuffle=False, limit=0, pace="manual")
    table.ann.press(table.message, "Add bot")
    await venue.until(lambda: len(table.seated()) == 2)
    table.ann.press(table.message, "Add bot")
    await venue.until(lambda: len(table.seated()) == 3)
    table.ann.press(table.message, "Deal")
    await venue.until(lambda: "Flip" in table.message.labels and table.stored("shown"))
    return table


async def redeal(venue, tables, deal):
    await venue.bot.kill()
    for table in tables:
        venue.sql(
            "UPDATE matches SET deal = ?, seal = ? WHERE id = ?", json.dumps(write_deal(deal)), deal.seal, table.id
        )
    await venue.restart()
