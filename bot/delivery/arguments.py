"""A frame as arguments for discord.py."""

import io
from typing import Any

import discord

from bot.delivery.payload import PICTURE_NAME, embed
from bot.ui.controls import Button, Form, Menu
from bot.ui.frame import Frame


def as_new(frame: Frame, png: bytes | None = None) -> dict[str, Any]:
    """Arguments for sending. Build them afresh for each call, since a file can be read only once."""
    files = []
    if frame.picture and png:
        files.append(discord.File(io.BytesIO(png), PICTURE_NAME, description=frame.picture.alt_text))
    if frame.download:
        files.append(discord.File(io.BytesIO(frame.download.data), frame.download.name))
    pinged = [discord.Object(member_id) for member_id in frame.pings]
    roles = [discord.Object(role_id) for role_id in frame.pinged_roles]
    return {
        "content": frame.content or None,
        "embeds": [discord.Embed.from_dict(embed(frame, pictured=bool(png)))] if frame.title else [],
        "files": files,
        "view": view(frame),
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=pinged, roles=roles, replied_user=False),
    }


def as_edit(frame: Frame, png: bytes | None = None) -> dict[str, Any]:
    """Arguments for an edit that replaces everything."""
    arguments = as_new(frame, png)
    arguments["attachments"] = arguments.pop("files")
    return arguments


def view(frame: Frame) -> discord.ui.View:
    made = discord.ui.View(timeout=None)
    for number, row in enumerate(frame.rows):
        for control in row:
            made.add_item(menu(control, number) if isinstance(control, Menu) else button(control, number))
    # discord.py keeps no stopped view. Presses arrive through `cogs.common.dispatch`, whenever they come.
    made.stop()
    return made


def button(control: Button, row: int) -> discord.ui.Button[Any]:
    if isinstance(control.target, str):
        return discord.ui.Button(label=control.label, url=control.target, row=row)
    return discord.ui.Button(
        label=control.label,
        custom_id=control.target.id,
        style=control.style,
        disabled=control.disabled,
        row=row,
    )


def menu(control: Menu, row: int) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=option.label, value=option.value, description=option.description, default=option.chosen
        )
        for option in control.options
    ]
    return discord.ui.Select(custom_id=control.target.id, placeholder=control.placeholder, options=options, row=row)


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=form.title, custom_id=form.target.id)
    for question in form.questions:
        options = [discord.RadioGroupOption(label=o.label, value=o.value, default=o.chosen) for o in question.options]
        group: discord.ui.RadioGroup[Any] = discord.ui.RadioGroup(custom_id=question.name, options=options)
        made.add_item(discord.ui.Label(text=question.label, component=group))
    # As with a view, the answer arrives through the dispatcher.
    made.stop()
    return made
