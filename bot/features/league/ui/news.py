"""The lines of news in a league's daily message."""

from bot.features.league.model import news
from bot.features.league.model.state import MISSES_TO_GO_OUT, League, Player
from bot.features.league.ui.table import PlayerNames
from bot.locales import Words

MOST_LINES = 2
MOST_MOVED = 18
"""As many as ten full divisions exchange. More names could pass Discord's limit."""


def news_lines(league: League, names: PlayerNames, _: Words) -> list[str]:
    if league.delayed:
        return ["⏸️ " + _("I was offline for too long, so this round waits one more day. Your choices stand.")]
    if not league.rounds:
        return opening_lines(league, names, _)
    found = went_out(league, names, _), lead(league, names, _), war(league, names, _), upset(league, names, _)
    return [line for line in found if line][:MOST_LINES] or [_("A quiet round: no war, and no new leader.")]


def opening_lines(league: League, names: PlayerNames, _: Words) -> list[str]:
    up, down = news.moved(league, up=True), news.moved(league, up=False)
    found = (
        "🃏 " + _("The league begins! You duel everyone in your division, with one card a day in each duel."),
        "⬆️ " + _("Going up: {names}.", names=names.several(up, MOST_MOVED)) if up else None,
        "⬇️ " + _("Going down: {names}.", names=names.several(down, MOST_MOVED)) if down else None,
    )
    return [line for line in found if line]


def went_out(league: League, names: PlayerNames, _: Words) -> str | None:
    if not (players := news.just_out(league)):
        return None
    return "💤 " + _.plural(
        "Out after {n} round without a choice: {names}.",
        "Out after {n} rounds without a choice: {names}.",
        MISSES_TO_GO_OUT,
        names=names.several(players),
    )


def lead(league: League, names: PlayerNames, _: Words) -> str | None:
    return "👑 " + takes_lead(league, leader, names[leader], _) if (leader := news.new_leader(league)) else None


def takes_lead(league: League, leader: Player, name: str, _: Words) -> str:
    if len(league.divisions) == 1:
        return _("{name} takes the lead.", name=name)
    return _("{name} takes the lead in division {number}.", name=name, number=leader.division + 1)


def war(league: League, names: PlayerNames, _: Words) -> str | None:
    if not (won := news.biggest_war(league)):
        return None
    return "⚔️ " + _.plural(
        "{name} wins a war against {rival}, and gains {n} card.",
        "{name} wins a war against {rival}, and gains {n} cards.",
        won.cards,
        name=names[won.taker],
        rival=names[won.loser],
    )


def upset(league: League, names: PlayerNames, _: Words) -> str | None:
    if not (won := news.upset(league)) or won == news.biggest_war(league):
        return None
    pair = {"name": names[won.taker], "rival": names[won.loser]}
    return "😮 " + _("An upset: {name} goes ahead against {rival}, who was first.", **pair)
