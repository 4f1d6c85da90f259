"""Your moves: one private message that goes through a player's duels, and then sums them up."""

from dataclasses import replace
from math import ceil

from bot.features.league.model.duels import ROUNDS_TO_SHOW_UP
from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.model.state import DAYS, MISSES_TO_GO_OUT, REMOVED, Duel, Player, Stage
from bot.features.league.model.table import table
from bot.features.league.service.leagues import Moves
from bot.features.league.ui import buttons
from bot.features.league.ui.buttons import LeagueButton
from bot.features.league.ui.posts import reveal_line
from bot.features.league.ui.table import PlayerNames, day_title
from bot.locales import Words
from bot.match.state import Chooser, Finished, Match, Playing
from bot.match.view import PlayView, RecapView
from bot.ui import phrases
from bot.ui.controls import Control, Menu, Option
from bot.ui.frame import Colour, Frame, Row, dotted, lines, paragraphs
from bot.ui.names import Names
from bot.ui.phrases import plain_points
from bot.ui.recap import recap_frame
from bot.ui.slow import card_buttons, chosen_note, first_round_help, hand_frame, pings_button, unseen_steps, with_news


def duel_frame(moves: Moves, match: Match, view: PlayView | RecapView, schedule: LeagueSchedule, _: Words) -> Frame:
    """The latest round of one duel, and the player's open cards or the result."""
    if isinstance(view, RecapView):
        frame = result_frame(view, _)
        steps = () if view.summary.outcome.early else unseen_steps(match, None)
    else:
        seat, steps = moves.seat_in(match), unseen_steps(match, None)
        chosen = own_card(moves, match)
        # With nobody awaited, neither the text nor the picture calls on the reader to choose.
        view = replace(view, ends_at=ceil(schedule.next_at), awaited=view.awaited if seat in view.awaited else ())
        cards = card_buttons(view, seat, LeagueButton.CHOOSE, chosen)
        rules = first_round_help(view, Control(LeagueButton.OPEN_DUEL, view.id), _)
        frame = hand_frame(view, (*cards, *rules), (buttons.summary_button(_),), _)
        frame = replace(frame, description=lines(frame.description, chosen_note(chosen, _)))
    number = 1 + [duel.id for duel in moves.duels].index(match.id)
    title = dotted(_("Duel {number} of {total}", number=number, total=len(moves.duels)), frame.title)
    frame = with_news(replace(frame, title=title), steps, _)
    return replace(frame, content=lines(absence(moves, _), frame.content))


def result_frame(view: RecapView, _: Words) -> Frame:
    outcome, how, uncounted = view.summary.outcome, None, None
    if outcome.early:
        loser = Names(view, _)[1 - outcome.winners[0]]
        how = _("{name} went out of the league in round {number}.", name=loser, number=outcome.rounds + 1)
    if not view.owner.counts:
        uncounted = _.plural(
            "It counts only in the league: a player chose no card in its first {n} round.",
            "It counts only in the league: a player chose no card in its first {n} rounds.",
            ROUNDS_TO_SHOW_UP,
        )
    return recap_frame(view, _, how=how, uncounted=uncounted, onward=buttons.summary_button(_))


def absence(moves: Moves, _: Words) -> str | None:
    """Until they have chosen again."""
    player = moves.player
    if not player.missed or player.chose_in > moves.league.rounds or not moves.league.has_move(player):
        return None
    return "🎲 " + _.plural(
        "You missed {n} round, so lots chose for you. Miss {most} in a row, and you are out.",
        "You missed {n} rounds, so lots chose for you. Miss {most} in a row, and you are out.",
        player.missed,
        most=MISSES_TO_GO_OUT,
    )


def own_card(moves: Moves, match: Match) -> int | None:
    return match.attention.chosen.get(moves.seat_in(match)) if isinstance(match, Playing) else None


def summary_frame(moves: Moves, schedule: LeagueSchedule, _: Words, *, muted: bool) -> Frame:
    league, player = moves.league, moves.player
    names, matches = PlayerNames(league, _), {match.id: match for match in moves.duels}
    listed, options = [], []
    for duel in league.duels_of(player):
        rival, match = league.players[duel.players[1 - duel.seat_of(player)]], matches.get(duel.match_id)
        score = standing_of(duel, player, _)
        listed.append(
            dotted(_("Against {name}", name=names[rival]), score, card_of(moves, match, _) if match else None)
        )
        if isinstance(match, Playing | Finished):
            options.append(Option(str(match.id), names.plain(rival), score))
    menu = ((Menu(_("Open a duel"), Control(LeagueButton.OPEN_DUEL), tuple(options)),),) if options else ()
    onward: Row = (buttons.moves_button(_),) if moves.awaiting else ()
    onward += (buttons.enter_next_button(_),) if player.out and schedule.takes_entries else ()
    pings = (pings_button(LeagueButton.PINGS, _, muted=muted),) if league.has_move(player) else ()
    return Frame(
        content=status(moves, schedule, _),
        title=day_title(league, _) if league.playing else _("League over"),
        description=paragraphs(own_place(moves, _), lines(*listed)),
        colour=Colour.FELT,
        rows=(*menu, (*onward, buttons.table_button(_("League table")), *pings)),
    )


def status(moves: Moves, schedule: LeagueSchedule, _: Words) -> str:
    league, player = moves.league, moves.player
    if league.stage is Stage.CANCELLED:
        return _("This league is cancelled. The duels that were still going have no result.")
    if player.out and player.out_in != REMOVED:
        return "💤 " + _.plural(
            "You are out of this league, after {n} round without a choice.",
            "You are out of this league, after {n} rounds without a choice.",
            MISSES_TO_GO_OUT,
        )
    if not any(match.open for match in moves.duels):
        return _("All your duels have ended. Open one to review it.")
    if waiting := len(moves.awaiting):
        said = _.plural("{n} duel still needs your card.", "{n} duels still need your card.", waiting)
    else:
        said = "✅ " + _("Your cards are chosen. To change one, open its duel.")
    return f"{said} {reveal_line(league, schedule, _)}"


def own_place(moves: Moves, _: Words) -> str | None:
    if moves.player.out or not moves.league.rounds or moves.league.stage is Stage.CANCELLED:
        return None
    rows = table(moves.league, moves.player.division)
    own = next(row for row in rows if row.player == moves.player)
    if sum(row.place == own.place for row in rows) > 1:
        return _(
            "You share place {place} of {total}, with {points}.",
            place=own.place,
            total=len(rows),
            points=plain_points(own.points, _),
        )
    return _(
        "You are in place {place} of {total}, with {points}.",
        place=own.place,
        total=len(rows),
        points=plain_points(own.points, _),
    )


def standing_of(duel: Duel, player: Player, _: Words) -> str:
    seat = duel.seat_of(player)
    if not duel.held(0) + duel.held(1):
        return _("No result")
    # Only going out ends a duel early with cards on both sides, and then the cards say nothing of the result.
    if not duel.open and duel.score.rounds < DAYS and duel.held(0) and duel.held(1) and duel.points(seat) != 1:
        return _("Victory by forfeit") if duel.points(seat) else _("Defeat")
    result = None if duel.open else (_("Defeat"), _("Draw"), _("Victory"))[duel.points(seat)]
    return dotted(result, f"{duel.held(seat)}–{duel.held(1 - seat)}")


def card_of(moves: Moves, match: Match, _: Words) -> str | None:
    """The card chosen for the next round, or that a lot played the duel's last."""
    if chosen := own_card(moves, match):
        return f"✅ {phrases.rank(chosen)}"
    if isinstance(match, Finished) and not match.outcome.early:
        return "🎲 " + _("last card by lot") if match.chosen_by[-1][moves.seat_in(match)] is Chooser.LOT else None
    return "⏳" if match in moves.awaiting else None
