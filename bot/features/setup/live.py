"""Greeting a server that has just added the bot."""

import discord

from bot.features.setup.ui.frames import welcome_frame
from bot.live.runtime import Runtime
from bot.locales import words

JUST_JOINED_SECONDS = 2 * 60
"""The gateway may announce a server twice. Within this time the nonce drops the repeat, and later none is sent."""


async def welcome(runtime: Runtime, guild: discord.Guild) -> None:
    if not (channel := guild.system_channel) or not (joined := guild.me.joined_at):
        return
    # Without View Channel, discord.py denies this too.
    if (
        runtime.clock.now() - joined.timestamp() < JUST_JOINED_SECONDS
        and channel.permissions_for(guild.me).send_messages
    ):
        language = (await runtime.services.servers.get(guild.id)).table_language(guild.preferred_locale.value)
        runtime.routes.post_in_background(
            channel.id, welcome_frame(words(language)), key=f"{guild.id}:{joined}:welcome"
        )
