"""A manager who invites the bot and fills in Set up, in SimCord."""

from simcord.backend import serializers


async def invite(sim, **settings):
    """Add the bot to the server anew, with `sim.channel` as its system channel. Returns what was posted there."""
    backend = sim.env.backend
    guild = backend.edit_guild(sim.guild.id, {"system_channel_id": sim.channel.id} | settings)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    guild.members[backend.bot_user.id].joined_at = backend.now_iso()
    await announce(sim)
    return sim.channel.last_message


async def announce(sim):
    backend = sim.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(sim.guild.id))
    # Discord leaves this out for a server that is new to the bot, and SimCord never does.
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await sim.wait(1)


def filled_in(opened):
    """What a form opens with, by question."""

    def value(given):
        if "options" in given:
            return [option["value"] for option in given["options"] if option.get("default")]
        if "channel_types" in given:
            return [int(each["id"]) for each in given.get("default_values", ())]
        return given.get("value") or ""

    return {label["component"]["custom_id"]: value(label["component"]) for label in opened.modal["components"]}


async def submit(sim, opened, channel=None, **changed):
    values = filled_in(opened)
    values["channel"] = (
        [channel] if channel else [each for each in sim.guild.channels.values() if [each.id] == values["channel"]]
    )
    return await sim.answered(await sim.mod.submit_modal(opened, values | changed))


async def open_form(sim):
    return await sim.press(sim.mod, "Set up", (await sim.slash(sim.mod, "war-admin settings")).response)


async def set_up(sim, **changed):
    """From the settings. Returns the private message, which the answer replaces."""
    settings = (await sim.slash(sim.mod, "war-admin settings")).response
    await submit(sim, await sim.press(sim.mod, "Set up", settings), **changed)
    return settings


async def running(sim):
    """By their tables' names."""
    schedules = await sim.env.bot.services.schedules.all_of(sim.guild.id)
    return {kind.TABLE: each for kind, each in schedules.items() if each and each.running}
