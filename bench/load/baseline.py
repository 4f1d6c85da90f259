"""War the usual way: a loop for each table that draws an RGB picture and edits its message through the channel.

It is given every ordinary economy. Cards and fonts are loaded once, drawing is off the event loop, the wait
allows for the edit's time, and nothing is saved. It has Karas's rules, card art and picture size.
"""

import asyncio
import io
import logging
import os
import secrets
from contextlib import suppress
from functools import cache
from time import monotonic

import discord
import yarl
from discord import app_commands
from PIL import Image, ImageDraw

from bot.rules.cards import Card
from bot.rules.deal import Deal
from bot.rules.game import steps
from bot.rules.options import Rules
from bot.rules.shuffle import SECRET_BYTES
from bot.rules.state import Game, Reveal
from bot.ui.pictures import cards
from bot.ui.pictures.fonts import font
from bot.ui.pictures.layout import WIDTH, layout_for
from bot.ui.pictures.palette import FELT, GOLD, INK, PANEL, PAPER, PEACE_PALETTE

REVEAL_SECONDS = 2.5
LAYOUT = layout_for(2)

war = app_commands.Group(name="war", description="Play War")


@cache
def artwork(card: Card) -> Image.Image:
    """A card's face, as it would be loaded from a file."""
    sprite = cards.face(card, LAYOUT.tile.card_width).copy()
    sprite.putpalette(PEACE_PALETTE)
    return sprite.convert("RGB")


def draw(names: list[str], game: Game, reveal: Reveal) -> io.BytesIO:
    picture = Image.new("RGB", (WIDTH, LAYOUT.height), FELT)
    pen, large, small = ImageDraw.Draw(picture), font(LAYOUT.tile.count_size), font(LAYOUT.tile.name_size)
    pen.rectangle((0, 0, WIDTH, 56), PANEL)
    pen.text((16, 28), f"Round {game.rounds}", PAPER, small, "lm")
    for seat, (left, top) in enumerate(LAYOUT.corners):
        right, bottom = left + LAYOUT.tile.width, top + LAYOUT.tile.height
        ground, ink = (GOLD, INK) if seat == reveal.taker else (PANEL, PAPER)
        pen.rounded_rectangle((left, top, right, bottom), 14, ground)
        pen.text(((left + right) / 2, top + 28), names[seat], ink, small, "mm")
        for card in reveal.hands[seat].face_up[-1:]:
            picture.paste(artwork(card), (left + 52, top + 52))
        pen.text((right - 66, top + 148), str(game.hands[seat].held), ink, large, "mm")
        if seat == reveal.taker:
            pen.text((right - 66, top + 78), f"+{reveal.pot}", ink, small, "mm")
    png = io.BytesIO()
    picture.save(png, "PNG")
    png.seek(0)
    return png


@war.command(description="Play a match")
async def start(interaction: discord.Interaction, opponent: discord.User, pace: str) -> None:
    names = [interaction.user.display_name, opponent.display_name]
    buttons = discord.ui.View(timeout=None)
    for label in ("Flip", "Predict", "Skip to end"):
        buttons.add_item(discord.ui.Button(label=label))
    reply = await interaction.response.send_message("Dealing", view=buttons)
    message = interaction.channel.get_partial_message(reply.message_id)
    for game, reveal in steps(Deal(Rules(), 2, 54, secrets.token_bytes(SECRET_BYTES)).begin()):
        began = monotonic()
        seats = zip(names, reveal.hands, game.hands, strict=True)
        text = "\n".join(f"{name}: {laid.face_up[-1:]}, {hand.held} cards" for name, laid, hand in seats)
        embed = discord.Embed(title=f"Round {game.rounds}", description=text).set_image(url="attachment://table.png")
        file = discord.File(await asyncio.to_thread(draw, names, game, reveal), "table.png", description=text)
        # discord.py gives up after five 429s, and the table goes on without that frame.
        with suppress(discord.HTTPException):
            await message.edit(content=None, embed=embed, attachments=[file])
        await asyncio.sleep(began + REVEAL_SECONDS - monotonic())
    await message.edit(view=None)


def main() -> None:
    # Both are required, so this bot cannot reach the real Discord by default.
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = app_commands.CommandTree(client)
    tree.add_command(war)

    @client.event
    async def on_ready() -> None:
        await tree.sync()
        print(f"ready: {len(client.guilds)} servers")

    client.run(os.environ["DISCORD_TOKEN"], log_level=logging.ERROR)


if __name__ == "__main__":
    main()
