"""The frames of matches and reviews, each from start to end."""

import random
from dataclasses import replace
from functools import cache
from itertools import cycle, islice, product
from typing import NamedTuple, get_args

from bot.core import Act, Address, Member, Place
from bot.locales import words
from bot.match import lobby, play
from bot.match.choices import next_choices
from bot.match.rivalry import Rated, Rivalry, Series
from bot.match.setup import Level, Setup
from bot.match.state import Attention, Cause, Kind, Lobby, MatchHeader, Pick, Seat
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.review.choices import Grade
from bot.review.game import review_of
from bot.rules.record import Record
from bot.ui import guides, house_rules, spectating
from bot.ui.controls import Action, Control
from bot.ui.live_list import live_frame
from bot.ui.lobby import dealt_frame
from bot.ui.match import match_frame, paused_frame, without_names
from bot.ui.recap import announcement_frame, record_frame, without_upload
from bot.ui.review import Page, review_frame
from bot.ui.tactics import choice_frame
from tests.harness import bot_games
from tests.harness.limits import BIG_ID

ADDRESS = Address(BIG_ID, BIG_ID, BIG_ID)
REVEAL_SECONDS = 2.5


class Cast(NamedTuple):
    """Who plays, and in which language. The names repeat with a number if there are too few."""

    language: str
    names: tuple[str, ...]

    @property
    def words(self):
        return words(self.language)

    def members(self, count):
        named = enumerate(islice(cycle(self.names), count))
        return [Member(BIG_ID + n, name if n < len(self.names) else f"{n}{name}", f"user{n}") for n, name in named]

    def lobby(self, setup, people=2, bots=0, pictures=True):
        seats = (*(Seat(Kind.PERSON, member) for member in self.members(people)), *[Seat(Kind.BOT)] * bots)
        return Lobby(MatchHeader(BIG_ID, Place(BIG_ID, BIG_ID, self.language, pictures), setup, seats), touched_at=0)


def shown(view):
    return match_frame(view, REVEAL_SECONDS)


def act(member, seed=1):
    return Act(member, 0, random.Random(seed).randbytes(32))


def steps(match):
    chance = random.Random(1)
    yield match
    while not match.story.game.outcome:
        yield (match := play.step(match, next_choices(match, chance.random)))


def played(opened, seed=1):
    return list(steps(lobby.deal(opened, act(opened.host, seed)).state))


def recap(last, cause=None, rivalry=None):
    summary = summarise(last.deal, last.story.choices)
    return recap_view(play.finished(last, summary, cause, 300), summary, rivalry)


def lobbies(cast):
    _, host = cast.words, cast.members(1)[0]
    unusual = {"ties": "any", "winner": "table", "shuffle": False, "short": "lose", "face_down": 1, "jokers": False}
    for setup in Setup(), Setup("classic", "manual", unusual), Setup("party", "auto"), Setup("tactics"):
        yield shown(cast.lobby(setup, people=1))
        yield shown(full := cast.lobby(setup, people=setup.most_seats - 1, bots=1))
        pages, back = guides.table_guides(setup, _, of_table=True), guides.lobby_row(full, ADDRESS, host, _)
        yield guides.guide_frame(pages[0], pages, Control(Action.HOW_TO_PLAY, BIG_ID), back)
        yield house_rules.saved_frame(full, _)
    opened = cast.lobby(Setup(), people=1)
    yield house_rules.form(opened, _)
    yield shown(lobby.challenge(opened, act(host), cast.members(2)[1]).state)
    yield shown(opened.with_header(private=True))
    yield paused_frame(opened, shown(opened))
    for cause in Cause.ASKED, Cause.MODERATOR, Cause.IDLE, Cause.NO_PEOPLE, Cause.OFF_SCREEN:
        yield shown(lobby.close(opened, cause, 0).state)


def quick_match(cast):
    _, opened, fan = cast.words, cast.lobby(Setup(options={"limit": 20})), cast.members(3)[2]
    states, pick = played(opened), Pick(fan, 0, 50, 0, capped=False)
    yield shown(opened)
    yield from (shown(play_view(state)) for state in states)
    last, series = replace(states[-1], picks=(pick,)), Series(3, {opened.host.id: 2})
    yield shown(over := recap(last, rivalry=Rivalry(series, series, streak=3, new_rank=1)))

    view, ended = play_view(states[1]), play.finished(last, over.summary, None, 0)
    yield spectating.offer_frame(view, {0: 40, 1: 60}, _)
    yield spectating.confirm_frame(view, {0: 40, 1: 60}, 0, _)
    yield spectating.picked_frame(view, pick, _)
    yield spectating.scored_frame(ended, fan, _)
    yield announcement_frame(ended, ended.outcome, ADDRESS, _)
    yield (record := record_frame(ended, Record(ended.deal, ended.deal.seal, ended.outcome), _))
    yield without_upload(record)
    yield paused_frame(view, shown(view))
    yield live_frame([], [(opened, ADDRESS), (view, ADDRESS)] * 9, 1, _)


def tactics_match(cast):
    opened = cast.lobby(Setup("tactics"), people=1, bots=1)
    states = played(opened)
    yield shown(opened)
    yield dealt_frame(cast.members(6), ADDRESS, cast.words)
    yield choice_frame(1, 14, cast.words)
    yield from (shown(play_view(state)) for state in states)
    yield shown(recap(states[-1]))


def crowded_matches(cast):
    """The tightest pictures: the smallest seats, each level of bot, the longest wars and the latest rounds."""
    for setup, seats, pictures in (Setup("party"), 10, True), (Setup("tactics"), 6, True), (Setup("party"), 10, False):
        states = played(cast.lobby(setup, people=seats - 1, bots=1, pictures=pictures))
        busy = Attention(away=frozenset({1}), skips=frozenset({0}))
        yield from (shown(play_view(replace(state, attention=busy))) for state in states[::-8])
        yield shown(without_names(play_view(states[1])))
        ratings = {member.id: Rated(1000, -100) for member in states[0].people.values()} if setup.tactics else {}
        yield shown(recap(states[-1], Cause.OFF_SCREEN, Rivalry(ratings=ratings)))
    for level in get_args(Level):
        yield shown(play_view(played(cast.lobby(Setup("tactics", level=level), people=2, bots=1))[1]))
    for setup in Setup("party"), Setup("tactics"):
        views = [play_view(state) for state in played(cast.lobby(setup, people=3))]
        fought = next(view for view in views if view.fighters)
        won = next(view for view in views if view.warred and not view.fighters)
        for view in fought, won:
            late = replace(view, rounds=99, rules=replace(view.rules, limit=100))
            yield from (shown(replace(late, battles=battles)) for battles in range(1, 5))
    drawn = recap(played(cast.lobby(Setup(options={"limit": 2})))[-1])
    outcome = replace(drawn.summary.outcome, winners=(0, 1))
    yield shown(replace(drawn, summary=replace(drawn.summary, outcome=outcome)))


@cache
def reviewed():
    *_, last = played(Cast("en", ("Ann", "Bob")).lobby(Setup("tactics")))
    return review_of(last.deal.begin(), last.story.choices, last.story.game.outcome.winners, lots={(2, 0)})


@cache
def review_examples():
    """A review, a seat and a page, for each verdict, grade and reason that some matches between bots have."""
    found = {}
    for bots, seed in product([("random", "easy"), ("hard", "hard"), ("greedy", "normal")], range(6)):
        judged = bot_games.duel(*bots, seed).review()
        found[judged.result(0), judged.cause(0)] = judged, 0
        for each in judged.rounds:
            found[each.grade(0)] = judged, 0, each.number
            if each.grade(0) is Grade.MISTAKE:
                found[each.reason(0)] = judged, 0, each.number
    return list(found.values())


def review(cast):
    match = cast.lobby(Setup("tactics"))
    yield from (review_frame(Page(match, reviewed(), 0, n), cast.words) for n in range(len(reviewed().rounds) + 1))
    yield review_frame(Page(cast.lobby(Setup("tactics"), pictures=False), reviewed(), 1, 1), cast.words)
    yield review_frame(Page(match, reviewed(), 1), cast.words)
    yield from (review_frame(Page(match, *example), cast.words) for example in review_examples())
