"""What managers read about the champion's role, and what the channel is told of it."""

from collections.abc import Sequence

from bot.features.cups.model.champion_role import ChampionRole, RoleProblem
from bot.features.cups.ui.buttons import CupButton
from bot.features.cups.ui.entrants import names_that_fit
from bot.locales import Words
from bot.ui.admin import confirmation
from bot.ui.controls import Control
from bot.ui.frame import Frame, lines, paragraphs
from bot.ui.tags import role_mention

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
    asking = confirm_role_frame(chosen.role_id, hidden, _)
    return Frame(content=paragraphs(passes, asking.content), rows=() if chosen.confirmed else asking.rows)


def confirm_role_frame(role_id: int, hidden: Sequence[int], _: Words) -> Frame:
    channels = names_that_fit([f"<#{channel_id}>" for channel_id in hidden], _, CHANNELS_CHARACTERS)
    check = _("A champion gets those rights too. Check these yourself: {channels}", channels=channels)
    warning = f"{unchecked(role_id, _)} {check}"
    return confirmation(warning, _("I have checked: use it"), Control(CupButton.CONFIRM_ROLE, role_id), _, _("Not now"))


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
