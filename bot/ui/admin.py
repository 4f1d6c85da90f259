"""A server's settings, and the questions asked before anything is erased."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.locales import Words, words
from bot.servers.state import Server
from bot.ui import house_rules, phrases
from bot.ui.controls import Action, Button, Control, set_up_button
from bot.ui.frame import Field, Frame, dotted, lines
from bot.ui.schedules import Listed, schedule_lines


def settings_frame(server: Server, schedules: Sequence[Listed], _: Words) -> Frame:
    defaults = server.defaults
    channel = _("Any channel")
    if server.games_channel_id:
        channel = phrases.games_channel(server.games_channel_id, _)
    return Frame(
        title=_("Server settings"),
        fields=(
            Field(_("Preset"), phrases.preset_name(defaults.preset, _)),
            Field(_("Pace"), phrases.pace(defaults, _)),
            Field(_("House rules"), phrases.bullets(house_rules.chosen(defaults, _)) or _("None")),
            Field(
                _("Language"),
                words(server.language).name if server.language else _("Each host's own"),
            ),
            Field(_("Games channel"), channel),
            Field(_("Pictures"), _("On") if server.pictures else _("Off")),
            Field(dotted(_("Schedules"), server.zone), schedule_lines(schedules, _)),
        ),
        footer=_.capitalised(_("season {number}", number=server.season)),
        rows=((set_up_button(_),),),
    )


def confirm_reset_frame(server: Server, _: Words) -> Frame:
    question = _(
        "End season {number}? Boards and results start from zero, and past champions stay listed.",
        number=server.season,
    )
    return confirmation(for_good(question, _), _("Start a new season"), Control(Action.RESET, server.season), _)


def confirm_forget_frame(warnings: Sequence[str], backup_days: int | None, _: Words) -> Frame:
    question = _("Erase your id, names, results, puzzles and predictions everywhere? Posted messages stay.")
    question = lines(question, backups_line(backup_days, _), *(f"⚠️ {each}" for each in warnings))
    return confirmation(for_good(question, _), _("Erase my data"), Control(Action.FORGET), _)


def forgotten_frame(backup_days: int | None, _: Words, *, keeps_id: bool = False) -> Frame:
    done = _("Done. Karas has forgotten you, everywhere.")
    return Frame(content=lines(done, kept_id_line(_) if keeps_id else None, backups_line(backup_days, _)))


def kept_id_line(_: Words) -> str:
    return _("You stay excluded where a manager has excluded you. Only your id is kept for that.")


def backups_line(days: int | None, _: Words) -> str:
    if days is None:
        return _("Your data stays in any backups that this bot's host has made, until they delete those.")
    return _.plural(
        "The last automatic backup of your data goes in {n} day, or later if Karas cannot make a new one.",
        "The last automatic backup of your data goes in {n} days, or later if Karas cannot make a new one.",
        days,
    )


def for_good(question: str, _: Words) -> str:
    return lines(question, _("This cannot be undone."))


def confirmation(question: str, label: str, control: Control, _: Words, dismissal: str = "") -> Frame:
    buttons = (
        Button(label, control, ButtonStyle.danger),
        Button(dismissal or _("Keep everything"), Control(Action.DISMISS)),
    )
    return Frame(content=question, rows=(buttons,))
