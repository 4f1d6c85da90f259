"""A frame as Discord takes it: its drawn picture, and its JSON as a request's body or as arguments for discord.py."""

import asyncio
import io
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord
import msgspec

from bot.core import Mentions
from bot.ui.controls import Button, Form, Input, Menu, Question
from bot.ui.frame import Frame
from bot.ui.pictures import render

PICTURE_NAME = "table.png"
ACTION_ROW, BUTTON, MENU, MEMBER_MENU = 1, 2, 3, 5
LINK_STYLE = 5
# The multipart boundary is random and never shown, so no member can put it in a name.
BOUNDARY = secrets.token_hex(16)
JSON_HEAD = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="payload_json"\r\n\r\n'.encode()
PICTURE_HEAD = (
    f'\r\n--{BOUNDARY}\r\nContent-Disposition: form-data; name="files[0]"; filename="{PICTURE_NAME}"\r\n'
    "Content-Type: image/png\r\n\r\n"
).encode()
TAIL = f"\r\n--{BOUNDARY}--\r\n".encode()

Json = dict[str, Any]


class JsonView(discord.ui.View):
    """A view whose rows are JSON already. It has no items, so discord.py does not store it to route presses."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


def message(frame: Frame, png: bytes | None) -> Json:
    """Sets every field, even an empty one, so that an edit leaves nothing of the previous frame."""
    picture = frame.picture if png else None
    pinged = {"users": list(map(str, frame.pings)), "roles": list(map(str, frame.pinged_roles))}
    return {
        "content": frame.content or None,
        "embeds": [embed(frame, pictured=bool(picture))] if frame.title else [],
        "components": [{"type": ACTION_ROW, "components": list(map(control, row))} for row in frame.rows],
        "attachments": [{"id": "0", "filename": PICTURE_NAME, "description": picture.alt_text}] if picture else [],
        "allowed_mentions": {"parse": []} | {kind: ids for kind, ids in pinged.items() if ids},
    }


def with_mentions(mentions: Mentions, frame: Frame) -> Frame:
    """The frame for editing a message that pinged `mentions`. It allows those that its content still names."""
    users = tuple(each for each in mentions.users if f"<@{each}>" in frame.content)
    roles = tuple(each for each in mentions.roles if f"<@&{each}>" in frame.content)
    unchanged = (users, roles) == (frame.pings, frame.pinged_roles)
    return frame if unchanged else replace(frame, pings=users, pinged_roles=roles)


def edit_body(frame: Frame, png: bytes | None) -> tuple[bytes, str]:
    """The body of an edit, and its content type."""
    json = msgspec.json.encode(message(frame, png))
    if not png:
        return json, "application/json"
    # One write of joined bytes costs a fraction of what aiohttp's multipart writer does.
    return b"".join((JSON_HEAD, json, PICTURE_HEAD, png, TAIL)), f"multipart/form-data; boundary={BOUNDARY}"


def as_new(frame: Frame, png: bytes | None = None) -> dict[str, Any]:
    """Arguments for sending. Build them afresh for each call, since a file can be read only once."""
    json = message(frame, png)
    files = [
        discord.File(io.BytesIO(png or b""), each["filename"], description=each["description"])
        for each in json["attachments"]
    ]
    if frame.download:
        files.append(discord.File(io.BytesIO(frame.download.data), frame.download.name))
    pinged = {kind: list(map(discord.Object, json["allowed_mentions"].get(kind, ()))) for kind in ("users", "roles")}
    return {
        "content": json["content"],
        "embeds": list(map(discord.Embed.from_dict, json["embeds"])),
        "files": files,
        "view": JsonView(json["components"]),
        "allowed_mentions": discord.AllowedMentions(everyone=False, replied_user=False, **pinged),
    }


def as_edit(frame: Frame, png: bytes | None = None) -> dict[str, Any]:
    arguments = as_new(frame, png)
    return {"attachments": arguments.pop("files")} | arguments


def embed(frame: Frame, *, pictured: bool) -> Json:
    parts = {
        "type": "rich",
        "title": frame.title,
        "description": frame.description,
        "color": int(frame.colour),
        "fields": [{"name": field.name, "value": field.value, "inline": False} for field in frame.fields],
        "footer": frame.footer and {"text": frame.footer},
        "image": pictured and {"url": f"attachment://{PICTURE_NAME}"},
    }
    return {name: part for name, part in parts.items() if part}


def control(item: Button | Menu) -> Json:
    if isinstance(item, Menu) and item.of_members:
        return {"type": MEMBER_MENU, "custom_id": item.target.id, "placeholder": item.placeholder}
    if isinstance(item, Menu):
        options = [
            {"label": option.label, "value": option.value, "description": option.description, "default": option.chosen}
            for option in item.options
        ]
        return {"type": MENU, "custom_id": item.target.id, "placeholder": item.placeholder, "options": options}
    button = {"type": BUTTON, "label": item.label, "disabled": item.disabled}
    if isinstance(item.target, str):
        return button | {"style": LINK_STYLE, "url": item.target}
    return button | {"style": item.style.value, "custom_id": item.target.id}


def modal(form: Form) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=form.title, custom_id=form.target.id)
    for question in form.questions:
        hint = question.hint or None
        dialog.add_item(discord.ui.Label(text=question.label, description=hint, component=form_input(question)))
    # discord.py does not store a stopped modal. `cogs.common.dispatch` routes the submission, however late.
    dialog.stop()
    return dialog


def form_input(question: Question) -> discord.ui.Item[Any]:
    def options(kind: Callable[..., Any]) -> list[Any]:
        return [
            kind(label=each.label, value=each.value, description=each.description or None, default=each.chosen)
            for each in question.options
        ]

    name, value = question.name, question.value
    match question.input:
        case Input.RADIO_BUTTONS:
            return discord.ui.RadioGroup(custom_id=name, options=options(discord.RadioGroupOption))
        case Input.MENU:
            return discord.ui.Select(custom_id=name, options=options(discord.SelectOption))
        case Input.CHECKBOXES:
            boxes = options(discord.CheckboxGroupOption)
            return discord.ui.CheckboxGroup(
                custom_id=name, options=boxes, required=False, min_values=0, max_values=len(boxes)
            )
        case Input.TEXT:
            return discord.ui.TextInput(custom_id=name, default=value or None, max_length=question.max_length)
        case Input.CHANNEL:
            return discord.ui.ChannelSelect(
                custom_id=name,
                channel_types=[discord.ChannelType.text, discord.ChannelType.news],
                default_values=[discord.Object(value)] if value else [],
                required=True,
            )


async def draw(frame: Frame) -> bytes | None:
    if not frame.picture:
        return None
    scene = frame.picture.scene
    return render(scene) if scene.quick else await asyncio.to_thread(render, scene)
