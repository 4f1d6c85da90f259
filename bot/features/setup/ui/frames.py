"""The welcome, and the answers to Set up's form."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.setup.model import Entries
from bot.features.setup.ui.buttons import SetUpButton, packed
from bot.features.setup.ui.form import Kinds
from bot.locales import Words
from bot.servers.refusal import ServerReason, ServerRefusal, SeveralZones
from bot.ui.controls import Button, daily_puzzle_button, open_table_button, set_up_button
from bot.ui.frame import Colour, Frame, dotted, lines, paragraphs
from bot.ui.refusals import explain_server
from bot.ui.refusals.calls import permission_name
from bot.ui.schedules import Listed, schedule_fields
from bot.ui.zones import local

BUTTONS_IN_A_ROW, ZONE_ROWS = 4, 4


def welcome_frame(_: Words) -> Frame:
    """It has no embed, so that it needs no permission for one."""
    return Frame(
        content=paragraphs(
            "👋 " + _("Hello! I am Karas, and I deal the card game War. Try today's puzzle, or open a table."),
            _("A manager can press **Set up** to have me run puzzles and competitions here on a schedule."),
        ),
        rows=((daily_puzzle_button(_), open_table_button(_), set_up_button(_)),),
    )


def done_frame(listed: Sequence[Listed], zone: str, lacking: dict[int, list[str]], now: float, _: Words) -> Frame:
    """`lacking` has the permissions that the bot is missing, by channel."""
    warnings = [
        "⚠️ "
        + _(
            "I cannot post in {channel} until you give me {permissions} there.",
            channel=f"<#{channel_id}>",
            permissions=_.listed([f"**{permission_name(name, _)}**" for name in names]),
        )
        for channel_id, names in lacking.items()
    ]
    # For a channel that lacks a permission, the warning above says more than each schedule's own would.
    listed = [
        each._replace(can_post=True) if each.schedule and each.schedule.channel_id in lacking else each
        for each in listed
    ]
    running = any(each.schedule and each.schedule.enabled for each in listed)
    headline = _("All set. Here is what comes next.") if running else _("Saved. Nothing is scheduled.")
    return Frame(
        content=lines(*warnings) or headline,
        title=dotted(_("Schedules"), zone),
        fields=schedule_fields(listed, now, _),
        colour=Colour.GOLD if warnings else Colour.FELT,
        rows=((Button(_("Edit"), set_up_button(_).target),),),
    )


def refused_frame(refusal: ServerRefusal, entries: Entries, kinds: Kinds, now: float, _: Words) -> Frame:
    edit = Button(_("Edit"), packed(SetUpButton.EDIT, entries, kinds), ButtonStyle.primary)
    if isinstance(refusal.reason, SeveralZones):
        buttons = [
            Button(
                dotted(zone.rpartition("/")[2].replace("_", " "), f"{local(now, zone):%H:%M}"),
                packed(SetUpButton.ZONE, entries._replace(zone=zone), kinds),
            )
            for zone in refusal.reason.zones[: BUTTONS_IN_A_ROW * ZONE_ROWS]
        ]
        rows = (tuple(buttons[first : first + BUTTONS_IN_A_ROW]) for first in range(0, len(buttons), BUTTONS_IN_A_ROW))
        question = _("That could be several time zones. Press yours: each button shows its time now.")
        return Frame(content=question, rows=(*rows, (edit,)))
    why = explain_server(refusal, _)
    if refusal.reason is ServerReason.BAD_ZONE:
        why = _("I do not know that time zone. Try the name of your country.")
    return Frame(content=lines(why, _("Nothing is saved yet. Press **Edit** to correct it.")), rows=((edit,),))
