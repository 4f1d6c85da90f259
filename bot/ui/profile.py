"""The details of a member's profile: their record in a server, and their ladder."""

from collections.abc import Sequence

from bot.boards.pages import Profile, Ranked
from bot.boards.ranking import LUCK_FROM_MATCHES, Standing
from bot.core import Member
from bot.locales import Words
from bot.ui import phrases
from bot.ui.boards import BOARD_TEXTS, luck, matches, place, provisional, titles
from bot.ui.controls import daily_puzzle_button, play_bot_button
from bot.ui.frame import Colour, Field, Frame, dotted, filled, lines
from bot.ui.ladder import ladder_text
from bot.ui.names import bold, told_apart

FORM_MARKS = {"win": "🏆", "draw": "🤝", "loss": "✖️"}


def profile_frame(profile: Profile, reader: Member, from_features: Sequence[Field], _: Words) -> Frame:
    standing, practice, names = profile.standing, profile.practice, told_apart([reader, profile.member])
    ranks = (f"{place(b, Ranked(rank, standing))} {BOARD_TEXTS[b].name(_)}" for b, rank in profile.ranks.items())
    fields = [Field(_("Places"), lines(*ranks))]
    if standing.matches:
        streaks = _("Now {run}, longest {streak}", run=standing.run, streak=standing.streak)
        fields += [
            Field(_("Tactics rating"), rating(profile, _)),
            Field(_("Luck"), luck_line(standing, _) if standing.chance_matches else ""),
            Field(_("Winning streak"), streaks if standing.streak else ""),
            Field(_("Highlights"), lines(*highlights(profile, _))),
            Field(_("Recent matches, latest last"), " ".join(FORM_MARKS[verdict] for verdict in profile.form)),
        ]
    fields += from_features
    if standing.finals:
        fields.append(Field(_("Cups"), BOARD_TEXTS["cups"].score(standing, _)))
    if profile.league_titles:
        fields.append(Field(_("League"), titles(profile.league_titles, _)))
    if standing.picks:
        fields.append(Field(_("Predictions"), BOARD_TEXTS["predictions"].score(standing, _)))
    if practice.matches and profile.in_server:
        fields.append(Field(_("Practice"), _("Wins: {wins} of {matches}", **practice._asdict())))
    fields.append(Field(_("Tactics ladder"), ladder_text(profile.ladder, _)))
    fields.append(Field(_("Head to head"), head_to_head(profile, names[reader.id], names[profile.member.id], _)))
    return Frame(
        content=headline(profile, reader, _),
        title=dotted(_("War stats"), _("season {number}", number=profile.season) if profile.season > 1 else None),
        fields=filled(*fields),
        colour=Colour.GOLD,
        rows=()
        if standing.matches or profile.member.id != reader.id
        else ((daily_puzzle_button(_), play_bot_button(_)),),
    )


def headline(profile: Profile, reader: Member, _: Words) -> str:
    """The member's name, with their record in the server if there is one."""
    standing, name = profile.standing, bold(told_apart([reader, profile.member])[profile.member.id])
    if profile.excluded:
        return _("{name} is excluded from this server's boards.", name=name)
    if not standing.matches:
        return dotted(name, _("No ranked match yet. Play a friend: `/war start`.") if profile.in_server else None)
    draws = _.plural("{n} draw", "{n} draws", standing.draws) if standing.draws else None
    return dotted(name, BOARD_TEXTS["wins"].score(standing, _), draws)


def rating(profile: Profile, _: Words) -> str:
    if profile.rating_change is None:
        return ""
    standing = profile.standing
    played = matches(standing.rated_matches, _)
    return dotted(phrases.rating(standing.rating, profile.rating_change), played, provisional(standing, _))


def luck_line(standing: Standing, _: Words) -> str:
    if standing.chance_matches < LUCK_FROM_MATCHES:
        return BOARD_TEXTS["luck"].when_empty(_)
    return _("Wins beyond chance: {wins}", wins=luck(standing, _))


def highlights(profile: Profile, _: Words) -> list[str]:
    standing, comeback = profile.standing, profile.comeback
    found = []
    if standing.wars:
        found.append("⚔️ " + _("Wars won: {count}", count=standing.wars))
        found.append("💰 " + _("Biggest pot: {cards}", cards=phrases.cards(standing.biggest_pot, _)))
    if comeback:
        greatest = _.plural(
            "Greatest comeback: from {lowest} of {n} card",
            "Greatest comeback: from {lowest} of {n} cards",
            comeback.cards,
            lowest=comeback.lowest,
        )
        found.append(f"🚀 {greatest}")
    return found


def head_to_head(profile: Profile, reader: str, member: str, _: Words) -> str:
    if not (met := profile.head_to_head):
        return ""
    if not met.matches:
        return _("No match between you yet.")
    tally = f"{bold(reader)} {met.reader_wins} – {met.member_wins} {bold(member)}"
    return dotted(tally, matches(met.matches, _))
