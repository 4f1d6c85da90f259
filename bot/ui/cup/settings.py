"""What managers read about the weekly cup and the champion's role, and what the channel is told of them."""

from bot.locales import Words
from bot.servers.champion_role import ChampionRole, RoleProblem
from bot.servers.cup_night import EMPTY_WEEKS, CupNight
from bot.ui import phrases
from bot.ui.frame import Frame, dotted, lines


def weekday_name(weekday: int, _: Words) -> str:
    days = _("Mondays"), _("Tuesdays"), _("Wednesdays"), _("Thursdays"), _("Fridays"), _("Saturdays"), _("Sundays")
    return days[weekday]


def night_frame(night: CupNight, _: Words, *, can_open: bool, can_ping: bool) -> Frame:
    state = _("The next sign-up opens on {when}.", when=f"<t:{int(night.next_at)}:F>")
    if not night.running:
        state = paused(_) if night.enabled else _("It is switched off. `enabled:True` switches it on.")
    elif not can_open:
        state = "⚠️ " + _("I cannot open a cup in that channel: it is gone, closed to me, or not the games channel.")
    hour, minute = divmod(night.minute, 60)
    return Frame(
        content=state,
        title=_("Cup night"),
        description=lines(
            dotted(
                f"{weekday_name(night.weekday, _)}, {hour:02}:{minute:02}", f"`{night.zone}`", f"<#{night.channel_id}>"
            ),
            dotted(phrases.preset_name(night.preset, _), _("{minutes} min to enter", minutes=night.minutes)),
            _("It pings {role}.", role=f"<@&{night.role_id}>") if night.role_id else None,
            None if can_ping else "⚠️ " + _("I cannot ping that role until anyone may mention it."),
        ),
    )


def paused(_: Words) -> str:
    return _(
        "Cup night is paused: nobody entered for {weeks} weeks. `/war-admin cup-night` with `enabled:True` resumes it.",
        weeks=EMPTY_WEEKS,
    )


def role_frame(chosen: ChampionRole | None, problem: RoleProblem | None, _: Words) -> Frame:
    if not chosen:
        return Frame(content=_("Champions get no role. Name one with `role`."))
    passes = _(
        "{role} passes to the winner of each weekly cup, and of each that a manager opens.", role=mention(chosen)
    )
    return Frame(content=lines(passes, problem and f"⚠️ {role_problem(problem, _)}"))


def not_given_frame(chosen: ChampionRole, problem: RoleProblem, _: Words) -> Frame:
    return Frame(
        content=lines(_("I could not give the champion {role}.", role=mention(chosen)), role_problem(problem, _))
    )


def mention(chosen: ChampionRole) -> str:
    return f"<@&{chosen.role_id}>"


def role_problem(problem: RoleProblem, _: Words) -> str:
    return {
        RoleProblem.GONE: _("That role is deleted. `/war-admin champion-role` chooses another."),
        RoleProblem.AUTOMATIC: _("Discord gives that role out by itself. Choose an ordinary one."),
        RoleProblem.MODERATES: _("That role can moderate, in the server or in a channel. Choose one that cannot."),
        RoleProblem.BEYOND_MANAGER: _(
            "Whoever chooses it with `/war-admin champion-role` needs Manage Roles, and a role of their own above it."
        ),
        RoleProblem.BEYOND_BOT: _("I need Manage Roles, and a role of my own above that one. Cups go on without it."),
    }[problem]
