"""Places where the bot is not, each with two people. Only the first has installed Karas."""

PERSONAL = ("dm", "group", "server without karas")
WITH_BOARDS = ("server without the bot", "private thread")


def place(discord, kind):
    if kind in ("dm", "group"):
        ann, bob = discord.add_user("ann"), discord.add_user("bob")
        channel = discord.add_dm(ann, bob, *[discord.add_user("cat")] * (kind == "group"))
    else:
        guild = discord.add_guild(
            has={"server without karas": "nothing", "private thread": "bot"}.get(kind, "commands")
        )
        ann, bob, channel = guild.add_member("ann"), guild.add_member("bob"), guild.add_channel()
        channel = channel.add_thread(private=True) if kind == "private thread" else channel
    if kind in PERSONAL:
        ann.install()
    return channel, ann, bob


async def challenged(venue, channel, ann, bob, **options):
    """The id and the message of a dealt match."""
    opening = ann.slash(channel, "war start", opponent=bob, **options)
    table = await opening.reply()
    bob.press(table, "Join")
    await venue.until(lambda: "Skip to end" in table.labels)
    return opening.id, table


async def skipped(venue, table, *players):
    for player in players:
        await player.press(table, "Skip to end")
    await venue.until(lambda: "Record" in table.labels)


def links(message):
    return {control["label"]: control["url"] for control in message.controls if "url" in control}
