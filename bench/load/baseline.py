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
from bot.rules.deal import SECRET_BYTES, Deal
from bot.rules.game import steps
from bot.rules.options import Rules
from bot.rules.state import Game, Reveal
from bot.ui.pictures import cards
from bot.ui.pictures.fonts import font
from bot.ui.pictures.layout import WIDTH, layout_for
from bot.ui.pictures.palette import FELT, GOLD, MUTED, PANEL, PAPER, PEACE_PALETTE

REVEAL_SECONDS = 2.5
LAYOUT = layout_for(2)
PILE_WIDTH = 56

war = app_commands.Group(name="war", description="Play War")


@cache
def artwork(card: Card | None) -> Image.Image:
    """A card's face, or a pile's back, as it would be loaded from a file."""
    sprite = (cards.face(card, LAYOUT.card_width) if card else cards.back(PILE_WIDTH, 0, False)).copy()
    sprite.putpalette(PEACE_PALETTE)
    return sprite.convert("RGB")


def draw(names: list[str], game: Game, reveal: Reveal) -> io.BytesIO:
    picture = Image.new("RGB", (WIDTH, LAYOUT.height), FELT)
    pen, large, small = ImageDraw.Draw(picture), font(30, True), font(22, True)
    pen.rectangle((0, 0, WIDTH, 58), PANEL)
    pen.text((16, 29), f"Round {game.rounds}", PAPER, large, "lm")
    pen.text((WIDTH - 16, 29), f"Pot {reveal.pot}", GOLD, large, "rm")
    for seat, (left, top) in enumerate(LAYOUT.corners):
        hand, right, share = game.hands[seat], left + LAYOUT.seat_width, game.hands[seat].owned / 54
        pen.rounded_rectangle((left, top, right, top + 40), 10, PANEL)
        pen.text(((left + right) / 2, top + 20), names[seat], GOLD if seat == reveal.taker else PAPER, large, "mm")
        for card in reveal.hands[seat].face_up[-1:]:
            picture.paste(artwork(card), (left + 160, top + 54))
        for y, label, pile in ((top + 54, "draw", hand.draw_pile), (top + 160, "won", hand.won_pile)):
            picture.paste(artwork(None), (left + 20, y))
            pen.text((left + 20, y + 80), f"{len(pile)} {label}", MUTED, small)
        pen.rounded_rectangle((left, top + 276, right, top + 314), 10, PANEL)
        pen.rectangle((left + 10, top + 287, left + 10 + 250 * share, top + 303), PAPER)
        pen.text((right - 8, top + 295), f"{share:.0%}", PAPER, large, "rm")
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
