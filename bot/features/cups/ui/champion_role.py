"""What managers read about the champion's role, and what the channel is told of it."""

from collections.abc import Sequence
from zlib import crc32

from bot.features.cups.model.champion_role import ChampionRole, RoleProblem
from bot.features.cups.ui.buttons import CupButton
from bot.features.cups.ui.entrants import names_that_fit
from bot.locales import Words
from bot.ui.admin import confirmation
from bot.ui.controls import Control
from bot.ui.frame import Frame, lines, paragraphs, role_mention

# About ten channels.
CHANNELS_CHARACTERS = 250


def role_frame(chosen: ChampionRole | None, problem: RoleProblem | None, hidden: Sequence[int], _: Words) -> Frame:
    """`hidden` lists the channels that the bot cannot see."""
    if not chosen:
        return Frame(content=_("Champions get no role. Name one with `role`."))
    role = role_mention(chosen.role_id)
    passes = _("{role} goes to whoever wins a cup night or a manager's cup.", role=role)
    if problem or not hidden:
        return Frame(content=lines(passes, problem and f"⚠️ {role_problem(problem, _)}"))
    asking = confirm_role_frame(chosen.role_id, hidden, _, chosen)
    return Frame(content=paragraphs(passes, asking.content), rows=asking.rows if chosen.unchecked(hidden) else ())


def confirm_role_frame(role_id: int, hidden: Sequence[int], _: Words, chosen: ChampionRole | None = None) -> Frame:
    """If that role is `chosen` already, it names only the channels that are new, if any are."""
    new = chosen.unchecked(hidden) if chosen and chosen.role_id == role_id else []
    channels = names_that_fit([f"<#{channel_id}>" for channel_id in new or hidden], _, CHANNELS_CHARACTERS)
    check = _("A champion gets those rights too. Check these yourself: {channels}", channels=channels)
    control = confirm_control(role_id, hidden)
    return confirmation(f"{unchecked(role_id, _)} {check}", _("I have checked: use it"), control, _, _("Not now"))


def confirm_control(role_id: int, hidden: Sequence[int]) -> Control:
    """It carries a checksum of the channels, so that it cannot confirm one that was hidden after the question."""
    return Control(CupButton.CONFIRM_ROLE, role_id, (str(crc32(str(sorted(hidden)).encode())),))


def withheld_frame(chosen: ChampionRole, _: Words) -> Frame:
    waits = _("The champion gets the role as soon as that is done.")
    return Frame(content=f"{unchecked_frame(chosen, _).content} {waits}")


def unchecked_frame(chosen: ChampionRole, _: Words) -> Frame:
    confirm = _("A manager should confirm the role with `/war-admin champion-role`.")
    return Frame(content=f"{unchecked(chosen.role_id, _)} {confirm}")


def unchecked(role_id: int, _: Words) -> str:
    return "⚠️ " + _("I cannot check what {role} may do in channels that I cannot see.", role=role_mention(role_id))


def not_given_frame(chosen: ChampionRole, problem: RoleProblem, _: Words) -> Frame:
    not_given = _("I could not give out the role {role}.", role=role_mention(chosen.role_id))
    return Frame(content=lines(not_given, role_problem(problem, _)))


def role_problem(problem: RoleProblem, _: Words) -> str:
    return {
        RoleProblem.GONE: _("That role is deleted. `/war-admin champion-role` chooses another."),
        RoleProblem.AUTOMATIC: _("Discord manages that role. Choose an ordinary one."),
        RoleProblem.MODERATES: _("That role can moderate, in the server or in a channel. Choose one that cannot."),
        RoleProblem.BEYOND_MANAGER: _(
            "Whoever sets `/war-admin champion-role` needs Manage Roles, and a role above that one."
        ),
        RoleProblem.BEYOND_BOT: _("I need Manage Roles, and a role above that one. Cups go on without it."),
    }[problem]
