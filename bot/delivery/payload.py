"""A frame as the body of a request, ready to send."""

import secrets
from typing import Any

import msgspec

from bot.ui.controls import Button, Menu
from bot.ui.frame import Frame

PICTURE_NAME = "table.png"
ACTION_ROW, BUTTON, MENU = 1, 2, 3
LINK_STYLE = 5
# It is random and never shown, so no member can put it in a name.
BOUNDARY = secrets.token_hex(16)
JSON_HEAD = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="payload_json"\r\n\r\n'.encode()
PICTURE_HEAD = (
    f'\r\n--{BOUNDARY}\r\nContent-Disposition: form-data; name="files[0]"; filename="{PICTURE_NAME}"\r\n'
    "Content-Type: image/png\r\n\r\n"
).encode()
TAIL = f"\r\n--{BOUNDARY}--\r\n".encode()

Json = dict[str, Any]


def edit_body(frame: Frame, png: bytes | None) -> tuple[bytes, str]:
    """The body of an edit that replaces everything in a message, and its content type."""
    json = msgspec.json.encode(edit_json(frame, pictured=bool(png)))
    if not png:
        return json, "application/json"
    # One write of joined bytes costs a fraction of what aiohttp's multipart writer does.
    return b"".join((JSON_HEAD, json, PICTURE_HEAD, png, TAIL)), f"multipart/form-data; boundary={BOUNDARY}"


def edit_json(frame: Frame, *, pictured: bool) -> Json:
    picture = frame.picture if pictured else None
    return {
        "content": frame.content or None,
        "embeds": [embed(frame, pictured=pictured)] if frame.title else [],
        "components": [{"type": ACTION_ROW, "components": list(map(control, row))} for row in frame.rows],
        "attachments": [{"id": "0", "filename": PICTURE_NAME, "description": picture.alt_text}] if picture else [],
        "allowed_mentions": {"parse": []},
    }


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
