"""A slow duel's public message, and the position as one member sees it."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from discord import ButtonStyle

from bot.features.duels.model import duel
from bot.features.duels.ui.buttons import DuelButton, my_duels_button, new_duel_button
from bot.locales import Words, words
from bot.match import slow
from bot.match.state import Cancelled, Cause, Lobby
from bot.match.view import PlayView, RecapView, View
from bot.ui import commentary, phrases, rivalry
from bot.ui.controls import Action, Button, Control, Menu, play_bot_button
from bot.ui.frame import Colour, Frame, dotted, lines, mentions, paragraphs, relative
from bot.ui.house_rules import gist
from bot.ui.lobby import declined
from bot.ui.names import Names
from bot.ui.scenery import caption
from bot.ui.slow import card_buttons, chosen_note, ended_frame, first_round_help, hand_frame, resign_frame, with_news
from bot.ui.table import score


def duel_frame(match: View) -> Frame:
    _ = words(match.place.language)
    if isinstance(match, Lobby):
        return challenge_frame(match, _)
    if isinstance(match, PlayView):
        return waiting_frame(match, _)
    if isinstance(match, Cancelled):
        return closed_frame(match, _)
    frame = result_frame(match, _)
    last_round = [Button(_("Last round"), Control(DuelButton.VISIT, match.id))] * bool(match.summary.steps)
    content = lines(frame.content, mentions(list(match.people.values())))
    return replace(frame, content=content, rows=(*frame.rows[:-1], (*frame.rows[-1], *last_round)))


def result_frame(match: RecapView, _: Words) -> Frame:
    return ended_frame(match, Control(Action.SLOW_REMATCH, match.id), _)


def challenge_frame(match: Lobby, _: Words) -> Frame:
    names, wait = Names(match, _), slow.wait_of(match)
    invitation = _("{host} challenges anyone to a slow duel!", host=names[0])
    if match.challenge:
        invitation = _(
            "{opponent}, {host} challenges you to a slow duel!", opponent=mentions(match.kept_for), host=names[0]
        )
    buttons = [
        Button(_("Accept"), Control(DuelButton.ACCEPT, match.id), ButtonStyle.success),
        *[Button(_("Decline"), Control(DuelButton.DECLINE, match.id))] * match.challenge,
        Button(_("Withdraw"), Control(DuelButton.WITHDRAW, match.id)),
    ]
    closes = _("The challenge closes {when}.", when=relative(wait.ends_at))
    return Frame(
        content=invitation,
        title=_("Slow duel"),
        description=paragraphs(
            None if match.header.rematch_of else gist(match.setup.rules, _),
            lines(
                time_limit(wait.days, _),
                closes,
                rivalry.weekly_cap(match, names, _),
                phrases.capped(match, names, _),
                phrases.excluded(match, names, _),
            ),
            other_way_in(match, _),
        ),
        rows=(tuple(buttons),),
    )


def offer_frame(match: Lobby, days: int, _: Words) -> Frame:
    """For someone who was about to post an open challenge of `days`."""
    buttons = (
        Button(_("Accept"), Control(DuelButton.ACCEPT, match.id), ButtonStyle.success),
        Button(_("Post my own"), Control(DuelButton.POST, days)),
    )
    waiting = _("{name} is looking for an opponent.", name=Names(match, _)[0])
    return Frame(content=lines(waiting, time_limit(slow.wait_of(match).days, _)), rows=(buttons,))


def confirm_challenge_frame(days: int, _: Words) -> Frame:
    """For a Rematch that has no opponent to go to."""
    question = _("You have nobody to play again from that duel. Post a public challenge that anyone can accept?")
    buttons = (
        Button(_("Post a challenge"), Control(DuelButton.POST, days), ButtonStyle.primary),
        Button(_("Not now"), Control(Action.DISMISS)),
    )
    return Frame(content=lines(question, time_limit(days, _)), rows=(buttons,))


def new_duel_frame(days: int, _: Words) -> Frame:
    """A button that says only Slow duel should post nothing public without asking."""
    about = _("A slow duel is Tactics for two, played over days.")
    how = _("Choose your opponent, or post a challenge that anyone can accept.")
    buttons = Button(_("Post a challenge"), Control(DuelButton.POST, days), ButtonStyle.primary), my_duels_button(_)
    menu = Menu(_("Choose an opponent"), Control(DuelButton.CHALLENGE, days), of_members=True)
    return Frame(content=paragraphs(f"{about} {time_limit(days, _)}", how), rows=((menu,), buttons))


def other_way_in(match: View, _: Words) -> str:
    """A duel can outlast its thread, and the buttons of an archived thread may not work."""
    if match.place.personal:
        return _("`/war duels` opens your duels in this chat.")
    return _("`/war duels` opens your duels from any channel.")


def time_limit(days: int, _: Words) -> str:
    return _.plural(
        "You have {n} day for each move, or you lose.", "You have {n} days for each move, or you lose.", days
    )


def waiting_frame(table: PlayView, _: Words) -> Frame:
    names, awaited = Names(table, _), [table.people[seat] for seat in table.awaited if seat in table.people]
    call = _("{players}: choose your card for round {number}.", players=mentions(awaited), number=table.rounds + 1)
    return Frame(
        content=phrases.timed(call, ceil(slow.wait_of(table).ends_at)),
        title=dotted(_("Slow duel"), caption(table, _)),
        description=paragraphs(
            lines(table.reveal and commentary.headline(table, table.reveal, names, _), score(table, names)),
            other_way_in(table, _),
        ),
        footer=phrases.seal(table.seal, _),
        colour=Colour.FELT,
        rows=((Button(_("Your move"), Control(DuelButton.VISIT, table.id), ButtonStyle.primary),),),
    )


def closed_frame(match: Cancelled, _: Words) -> Frame:
    why = {
        Cause.IDLE: _("Nobody accepted the challenge."),
        Cause.UNPLAYED: unplayed(match, _),
        Cause.ERASED: _("No result: a player erased their data before halfway."),
        Cause.OFF_SCREEN: _("No result: I was removed from the server."),
        Cause.MODERATOR: _("Cancelled by a moderator."),
    }.get(match.cause, _("The challenge was withdrawn."))
    if match.header.private:
        why = _("Only you can see my replies here, so nobody could accept a duel.")
    return Frame(
        content=declined(match, _) or why,
        title=_("This duel is closed"),
        description=dotted(*map(Names(match, _).__getitem__, range(len(match.seats)))),
        colour=Colour.GREY,
        rows=((play_bot_button(_) if match.header.private else new_duel_button(_),),),
    )


def unplayed(match: Cancelled, _: Words) -> str:
    late = sorted(slow.wait_of(match).late)
    if len(late) == 1:
        return _("No result: {name} did not choose a first card in time.", name=Names(match, _)[late[0]])
    if late:
        return _("No result: neither player chose a first card in time.")
    return _("No result: time ran out before the first round.")


def position_frame(
    match: View, steps: Sequence[PlayView], seat: int | None, chosen: int | None, _: Words, *, muted: bool = False
) -> Frame:
    """For one member alone. `steps` are those that they may not have seen, and `chosen` is their own secret card."""
    if isinstance(match, RecapView):
        return with_news(result_frame(match, _), steps, _)
    if not isinstance(match, PlayView):
        return duel_frame(match)
    ends_at, waits = ceil(slow.wait_of(match).ends_at), seat is not None and seat not in match.awaited
    # With nobody awaited, neither the text nor the picture calls on the reader to choose.
    table = replace(match, ends_at=ends_at, awaited=() if waits else match.awaited)
    others = [Button(_("Refresh"), Control(DuelButton.VISIT, match.id))] * (seat not in match.awaited)
    if seat is None:
        return with_news(replace(hand_frame(table, (), tuple(others), _), content=""), steps, _)
    others.append(my_duels_button(_))
    if match.rounds >= duel.ROUNDS_TO_FORFEIT:
        others.append(Button(_("Resign"), Control(DuelButton.ASK_RESIGN, match.id)))
    rules = first_round_help(match, Control(DuelButton.VISIT, match.id), _)
    frame = hand_frame(table, (*card_buttons(match, seat, DuelButton.CHOOSE, chosen), *rules), tuple(others), _)
    content = waiting_for(Names(match, _)[1 - seat], ends_at, _, muted=muted) if waits else frame.content
    return with_news(
        replace(frame, content=content, description=lines(frame.description, chosen_note(chosen, _))), steps, _
    )


def waiting_for(name: str, ends_at: int, _: Words, *, muted: bool) -> str:
    then = _("Your pings are off, so check `/war duels`.") if muted else _("I will ping you when it is your move.")
    return lines(phrases.timed(_("Waiting for {name}.", name=name), ends_at), then)


def confirm_resign_frame(table: PlayView, seat: int, _: Words) -> Frame:
    names = Names(table, _)
    question = _("Resign this duel? It ends now as a win for {name}, and a loss for you.", name=names[1 - seat])
    return resign_frame(table, question, Control(DuelButton.RESIGN, table.id), Control(DuelButton.VISIT, table.id), _)
