"""The member's home: what awaits them in a place, and what they can do there. Each cog supplies its own part."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.core import Address
from bot.locales import Words
from bot.service.clean_up import GRACE_DAYS
from bot.settings import Settings
from bot.ui.controls import Action, Button, Control, go_to_table_button, open_table_button
from bot.ui.frame import Frame, Prompt, Row, lines, paragraphs
from bot.ui.guides import how_to_play_button
from bot.ui.invites import invite_url, user_install_url

FIRST_STEPS = 3
MOST_ROWS = 5
WHOLE_HOME = Control(Action.WHOLE_HOME)


class Group(IntEnum):
    """A row of the home's buttons, so it holds five at most."""

    ALONE = auto()
    TOGETHER = auto()
    OTHER = auto()


class Offer(NamedTuple):
    """Something that a member can do in this place."""

    button: Button
    pitch: str | None = None
    """A sentence that introduces it to a newcomer. Without one, it is not among their first steps."""
    group: Group = Group.OTHER


def home_frame(prompts: Sequence[Prompt], offers: Sequence[Offer], settings: Settings, _: Words) -> Frame:
    prompts, offered = soonest_first(prompts), {offer.button.target for offer in offers}
    awaiting = tuple(each.button for each in prompts if each.button and each.button.target not in offered)
    groups = (tuple(offer.button for offer in offers if offer.group is group) for group in Group)
    about = (
        how_to_play_button(None, WHOLE_HOME, _),
        Button(_("Commands"), Control(Action.COMMANDS)),
        Button(_("Privacy"), settings.privacy_url or Control(Action.PRIVACY)),
    )
    return Frame(
        content=lines(*(prompt.text for prompt in prompts)) or heading(_),
        rows=tuple(filter(None, (awaiting, *groups, about))),
    )


def newcomer_frame(prompts: Sequence[Prompt], offers: Sequence[Offer], _: Words) -> Frame:
    """Whatever other people have waiting for them, such as a challenge, comes before the usual first steps."""
    offered = {offer.button.target for offer in offers if offer.pitch}
    steps = [(each.text, each.button) for each in soonest_first(prompts) if each.button]
    steps = [(text, button) for text, button in steps if button.target not in offered]
    steps += [(each.pitch, each.button) for each in sorted(offers, key=lambda offer: offer.group) if each.pitch]
    steps = steps[:FIRST_STEPS]
    return Frame(
        content=paragraphs(heading(_), *(text for text, _button in steps)),
        rows=tuple(filter(None, (tuple(button for _text, button in steps), (Button(_("More"), WHOLE_HOME),)))),
    )


def heading(_: Words) -> str:
    return f"**{_('Karas: the card game War')}**"


def soonest_first(prompts: Sequence[Prompt]) -> list[Prompt]:
    return sorted(prompts, key=lambda prompt: prompt.due_at)


def with_next_move(frame: Frame, move: Prompt) -> Frame:
    """A frame that has the button already, or has no row to spare, gets only the sentence."""
    rows, targets = frame.rows, {control.target for row in frame.rows for control in row}
    if move.button and move.button.target not in targets and len(rows) < MOST_ROWS:
        rows = (*rows, (replace(move.button, style=ButtonStyle.primary),))
    return replace(frame, content=paragraphs(frame.content, move.text), rows=rows)


def table_offer(_: Words, *, with_company: bool) -> Offer:
    pitch = "👥 " + _("**Open a table** for War or Tactics. Friends can join it, and so can bots.")
    return Offer(open_table_button(_), pitch if with_company else None, Group.TOGETHER)


def free_seat(table: Address, _: Words) -> Prompt:
    text = _("A table in {channel} has a free seat.", channel=f"<#{table.channel_id}>")
    return Prompt(f"🪑 {text}", go_to_table_button(table, _))


def own_table(table: Address, _: Words) -> Prompt:
    text = _("You have a seat at a table in {channel}.", channel=f"<#{table.channel_id}>")
    return Prompt(f"🪑 {text}", go_to_table_button(table, _))


def commands_frame(
    commands: Sequence[tuple[str, str]], settings: Settings, application_id: int, _: Words, *, user_install: bool
) -> Frame:
    """`commands` holds each one's name and description, in the reader's language."""
    links = {
        _("Add to a server"): invite_url(application_id),
        _("Add to my apps"): user_install_url(application_id) if user_install else None,
        _("Support"): settings.support_url,
    }
    return Frame(
        content=lines(f"**{_('Commands')}**", *(f"`/{name}`: {description}" for name, description in commands)),
        rows=(link_buttons(links), (Button(_("Back"), WHOLE_HOME),)),
    )


def privacy_frame(settings: Settings, _: Words) -> Frame:
    """For a host who has published no policy of their own. It is the gist of `docs/privacy.md`."""
    text = paragraphs(
        f"**{_('Privacy')}**",
        _(
            "Karas stores your Discord id and names, with your matches, puzzles, predictions, results and settings."
            " It cannot read your messages."
        ),
        _(
            "Whoever runs this bot holds that data, and the bot sends it to nobody but Discord."
            " Members of a server see your results and progress once you have played there."
        ),
        _(
            "It is kept until you erase it, with **Erase my data** or `/war forget`."
            " A server's data is deleted {days} days after the bot is removed from it.",
            days=GRACE_DAYS,
        ),
    )
    buttons = Button(_("Erase my data"), Control(Action.ASK_FORGET)), Button(_("Back"), WHOLE_HOME)
    return Frame(content=text, rows=((*link_buttons({_("Support"): settings.support_url}), *buttons),))


def link_buttons(urls: dict[str, str | None]) -> Row:
    return tuple(Button(label, url) for label, url in urls.items() if url)
