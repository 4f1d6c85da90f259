"""What spectators see privately: their prediction."""

from discord import ButtonStyle

from bot.boards.ranking import DAILY_CAP
from bot.core import Member
from bot.locales import Words
from bot.match.predictions import FULL_POINTS, for_fun, has_skilled_outsider, is_unusual_tactics, points
from bot.match.state import BaseMatch, Finished, Pick
from bot.match.view import PlayView
from bot.ui import phrases
from bot.ui.controls import Action, Button, Control, Menu, Option
from bot.ui.frame import Frame, dotted, lines
from bot.ui.names import Names
from bot.ui.refusals.matches import price_moved


def offer_frame(match: PlayView, stakes: dict[int, int], _: Words, why_again: str | None = None) -> Frame:
    question = _("Who will win? You get one pick, at the price of that moment.")
    return Frame(
        content=lines(why_again or question, fun_note(match, _)),
        rows=((pick_menu(_("Pick a winner"), match, stakes, _),),),
    )


def confirm_frame(match: PlayView, stakes: dict[int, int], seat: int, _: Words) -> Frame:
    """For a pick whose price has become worse. The menu leaves that seat out, since a client may not send it twice."""
    worse = price_moved(_)
    question = _("Do you still pick {name}?", name=Names(match, _)[seat])
    control = Control(Action.CONFIRM_PICK, match.id, (str(seat), str(stakes[seat])))
    confirm = Button(_("Confirm: {odds}", odds=odds(stakes[seat], _)), control, ButtonStyle.primary)
    others = {other: stake for other, stake in stakes.items() if other != seat}
    return Frame(
        content=lines(f"{worse} {question}", fun_note(match, _)),
        rows=((confirm,), (pick_menu(_("Pick someone else"), match, others, _),)),
    )


def pick_menu(placeholder: str, match: PlayView, stakes: dict[int, int], _: Words) -> Menu:
    names = Names(match, _)
    options = tuple(
        Option(str(seat), names.plain(seat), dotted(phrases.cards(match.hands[seat].owned, _), odds(stake, _)))
        for seat, stake in stakes.items()
    )
    shown = tuple(str(stakes.get(seat, "")) for seat in range(len(match.seats)))
    return Menu(placeholder, Control(Action.PICK, match.id, shown), options)


def shown_stake(menu: Control, seat: int) -> int | None:
    """None for a menu that shows no stake for the seat."""
    stake = menu.detail[seat] if seat < len(menu.detail) else ""
    return int(stake) if stake.isdecimal() else None


def picked_frame(match: BaseMatch, pick: Pick, _: Words) -> Frame:
    picked = _("Your pick is locked: {name}", name=Names(match, _)[pick.seat])
    return Frame(content=lines(dotted(f"🔮 {picked}", odds(pick.stake, _)), uncounted(match, pick, _)))


def scored_frame(match: Finished, member: Member, _: Words) -> Frame:
    if not (pick := next((each for each in match.picks if each.member.id == member.id), None)):
        return Frame(content=_("You have no pick in this match."))
    picked = _("Your pick: {name}", name=Names(match, _)[pick.seat])
    score = phrases.points(points(pick, match.outcome.winners), _)
    return Frame(content=lines(dotted(f"🔮 {picked}", score), uncounted(match, pick, _)))


def uncounted(match: BaseMatch, pick: Pick, _: Words) -> str | None:
    if pick.excluded:
        return _("This pick does not count: a manager has excluded you from this server's boards.")
    capped = _("This pick does not count: you are past the daily cap ({cap}, by UTC).", cap=DAILY_CAP)
    return (fun_note(match, _) or capped) if pick.capped else None


def fun_note(match: BaseMatch, _: Words) -> str | None:
    if not for_fun(match):
        return None
    if not match.owner.counts:
        return _("Just for fun: play-offs do not count.")
    if match.place.personal:
        return _("Just for fun: there is no leaderboard here.")
    if has_skilled_outsider(match) and any(seat.excluded for seat in match.seats):
        return _("Just for fun: Tactics with an excluded member does not count.")
    if match.ranked and has_skilled_outsider(match):
        return _("Just for fun: Tactics with a bot does not count.")
    if match.ranked and is_unusual_tactics(match):
        return _("Just for fun: picks on Tactics count only with the default options.")
    if match.ranked:
        return _("Just for fun: with no shuffling, picks do not count.")
    return _("Just for fun: practice does not count.")


def odds(stake: int, _: Words) -> str:
    return _(
        "{gain} if right, {loss} if wrong",
        gain=phrases.signed(FULL_POINTS - stake),
        loss=phrases.signed(-stake),
    )
