"""Random commands, time and restarts, with the design's promises checked after every step."""

import asyncio
from collections import Counter
from dataclasses import replace
from enum import Enum
from functools import partial

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import delete

from bot.app import build_services
from bot.core import Caller, Refusal
from bot.features.cups.model import heats, signup
from bot.features.cups.model.refusal import ChannelTaken
from bot.features.cups.model.state import SignUp, Underway, Won
from bot.features.cups.service.cups import CupRepository
from bot.locales import words
from bot.match import lobby, pace, play, predictions
from bot.match.refusal import ChannelBusy, MatchReason
from bot.match.state import IDLE_SECONDS, Cause, Finished, Lobby, Playing
from bot.rules.game import play_out
from bot.service.match_repository import GRACE_SECONDS
from bot.service.matches import new_secret
from bot.settings import Shards
from bot.store.schema import Status, metadata
from bot.ui.refusals import refusal_frame
from tests.harness.databases import migrated
from tests.harness.explainers import ALL_EXPLAINERS
from tests.harness.world import (
    ANN,
    AWAY,
    BOB,
    CAT,
    DAN,
    DAY,
    HOME,
    World,
    columns_naming,
    contents,
    person,
    rows_of_server,
)

# Shrinking replays against a database, which takes minutes. A failure prints its steps without it.
RUNS = settings(max_examples=14, stateful_step_count=30, phases=[Phase.generate])
PLACES = [(HOME, 1), (HOME, 2), (AWAY, 3)]
PRESSES = [
    play.join,
    lobby.deal,
    play.flip,
    partial(predictions.pick, seat=0, shown_stake=100),
    partial(predictions.pick, seat=1, shown_stake=100),
    play.ask_to_skip,
    play.leave,
    play.stop,
    lobby.add_bot,
    lobby.cancel,
    partial(lobby.choose_setup, choices={"preset": "party"}),
    partial(play.choose, round_number=1, slot="high"),
    partial(play.choose, round_number=2, slot="low"),
]
CUP_PRESSES = [signup.enter, signup.start, signup.leave, heats.stop, signup.cancel]
EVERYONE = [ANN, BOB, CAT, DAN]
HOST = person(9, "Moderator")

members = st.sampled_from(EVERYONE)
places = st.sampled_from(PLACES)
# Counted back from the newest. Plain numbers keep what is drawn independent of the order that races take.
recent = st.integers(0, 2)
presses = st.tuples(members, st.sampled_from(PRESSES), st.booleans())
openings = st.sampled_from([None, lobby.deal, partial(lobby.challenge, opponent=BOB)])
choices = st.fixed_dictionaries(
    {
        "cards": st.sampled_from([8, 12, 3]),
        "pace": st.sampled_from(["live", "manual", "auto"]),
        "limit": st.sampled_from([6, 0, 2]),
    }
)


def step_of(match):
    return match.story.steps if isinstance(match, Playing) else getattr(match, "steps", 0)


def unordered(match):
    """Picks of the same instant load in any order."""
    return replace(match, picks=frozenset(match.picks)) if isinstance(match, Playing | Finished) else match


class Promises(RuleBasedStateMachine):
    def __init__(self, run, database, reached):
        super().__init__()
        self.run, self.reached, self.world = run, reached, World(database)
        self.saved = {}
        """Each match as it was stored after the previous step."""
        self.sightings = []
        self.cups = {}
        self.cup_sightings = []
        self.titles = Counter()
        """This season's, by server and member."""
        self.struck_off = set()
        """The results that were removed on purpose, as a match's id and a member's."""
        run(self.wipe())
        self.stored = run(contents(database))

    @property
    def services(self):
        return self.world.services

    @property
    def matches(self):
        return {match_id: saved.state for match_id, saved in self.saved.items()}

    async def wipe(self):
        async with self.world.database.write() as connection:
            for table in metadata.tables.values():
                await connection.execute(delete(table))

    def match(self, back):
        return list(self.matches.values())[-1 - back % len(self.matches)]

    def attempt(self, guild, *commands):
        """Each command takes effect or is refused in words. Refusals change nothing, and nor does another server."""

        async def refusal_of(command):
            try:
                await command
            except Refusal as refusal:
                assert refusal_frame(refusal, ALL_EXPLAINERS, words("en")).content
                reason = refusal.reason if isinstance(refusal.reason, Enum) else type(refusal.reason)
                self.reached[reason] += 1
                return reason

        async def at_once():
            return await asyncio.gather(*map(refusal_of, commands))

        reasons = self.run(at_once())
        before, self.stored = self.stored, self.run(contents(self.world.database))
        assert not all(reasons) or self.stored == before
        if guild:
            other = HOME if guild == AWAY else AWAY
            assert rows_of_server(self.stored, other) == rows_of_server(before, other)
        return reasons

    @initialize(options=choices)
    def first_match(self, options):
        self.attempt(HOME, self.world.dealt(ANN, BOB, channel=1, **options))
        self.attempt(HOME, self.world.sign_up(ANN, *EVERYONE, channel=2))

    def is_busy(self, channel):
        return any(
            each.open and each.place.channel_id == channel for each in (*self.matches.values(), *self.cups.values())
        )

    def cup(self, back):
        return list(self.cups.values())[-1 - back % len(self.cups)]

    @rule(
        host=members, place=places, people=st.sampled_from([4, 4, 2, 0]), preset=st.sampled_from(["party", "tactics"])
    )
    def open_a_cup(self, host, place, people, preset):
        guild, channel = place
        opening = self.world.sign_up(host, *EVERYONE[:people], guild=guild, channel=channel, preset=preset)
        assert self.attempt(guild, opening) == [ChannelTaken if self.is_busy(channel) else None]

    @rule(
        back=recent,
        crowd=st.lists(st.tuples(members, st.sampled_from(CUP_PRESSES), st.booleans()), min_size=1, max_size=5),
    )
    def press_on_a_cup_at_once(self, back, crowd):
        cup = self.cup(back)
        self.attempt(cup.place.guild_id, *(self.world.in_cup(cup, *press[:2], moderates=press[2]) for press in crowd))

    @rule(back=recent, turns=st.integers(1, 12))
    def let_a_cup_run(self, back, turns):
        for _ in range(turns):
            if (cup := self.cup(back)).open:
                self.attempt(cup.place.guild_id, self.cups_turn(cup, hurry=True))
                self.promises_hold()

    @rule(number=st.integers(0, 50))
    def take_a_cups_turn_that_was_decided_on_an_old_state(self, number):
        seen = self.cup_sightings[-1 - number % len(self.cup_sightings)]
        self.attempt(seen.place.guild_id, self.cups_turn(seen))

    async def cups_turn(self, seen, *, hurry=False):
        """What a cup's task does next, once it has waited. In a hurry, its live match is skipped."""
        if isinstance(seen, SignUp):
            await self.services.repository(CupRepository).advance(seen, partial(signup.draw, seen, new_secret()))
        elif isinstance(seen, Underway) and not seen.live:
            await self.services.repository(CupRepository).deal(seen)
        elif isinstance(seen, Underway) and hurry:
            heat = await self.services.match_repository.change(seen.live.match_id, play.stop_if_playing)
            await self.services.match_repository.finish(heat, Cause.MODERATOR)

    @rule(member=members, place=places, opening=openings, options=choices)
    def start(self, member, place, opening, options):
        guild, channel = place
        busy = self.is_busy(channel)
        (reason,) = self.attempt(guild, self.world.open(member, opening, guild=guild, channel=channel, **options))
        assert reason is MatchReason.CHALLENGED_SELF or reason is (ChannelBusy if busy else None)

    @rule(place=places)
    def deal_tactics(self, place):
        guild, channel = place
        opening = partial(lobby.challenge, opponent=BOB)
        if self.attempt(guild, self.world.open(ANN, opening, guild=guild, channel=channel, preset="tactics")) == [None]:
            self.promises_hold()
            self.press_at_once(0, [(BOB, lobby.join, False)])

    @rule(back=recent, crowd=st.lists(presses, min_size=1, max_size=5))
    def press_at_once(self, back, crowd):
        match = self.match(back)
        guild, channel, others = match.place.guild_id, match.place.channel_id, self.rows_of_others(match)
        acts = [
            self.services.matches.act(match.id, Caller(member, guild, channel, moderates=moderates), transition)
            for member, transition, moderates in crowd
        ]
        reasons = self.attempt(guild, *acts)
        (row,) = (row for row in self.stored["matches"] if row["id"] == match.id)
        assert row["version"] == match.version + reasons.count(None)
        assert self.rows_of_others(match) == others

    def rows_of_others(self, match):
        return [row for row in self.stored["matches"] if row["id"] != match.id]

    @rule(back=recent, press=presses)
    def press_from_another_server(self, back, press):
        match, (member, transition, moderates) = self.match(back), press
        guild = HOME if match.place.guild_id == AWAY else AWAY
        act = self.services.matches.act(match.id, Caller(member, guild, 9, moderates=moderates), transition)
        assert self.attempt(guild, act) == [MatchReason.UNKNOWN_MATCH]

    @rule(back=recent, member=st.sampled_from([CAT, DAN]), seat=st.integers(0, 2))
    def predict(self, back, member, seat):
        self.press_at_once(back, [(member, partial(predictions.pick, seat=seat, shown_stake=100), False)])

    @rule(back=recent, then_rematch=st.booleans())
    def skip_to_the_end(self, back, then_rematch):
        heat = self.match(back).owner
        self.press_at_once(
            back, [(HOST, play.stop if heat.run_by_players else partial(heats.skip, self.cups[heat.cup_id]), True)]
        )
        self.promises_hold()
        self.let_a_table_run(back, 2)
        assert not self.match(back).open
        if then_rematch:
            self.rematch(back, [ANN, BOB])

    @rule(back=recent, crowd=st.lists(members, min_size=1, max_size=3))
    def rematch(self, back, crowd):
        previous = self.match(back)
        guild, channel = previous.place.guild_id, previous.place.channel_id
        if isinstance(previous, Playing | Finished):
            ask = partial(self.services.matches.rematch, previous=previous)
            self.attempt(guild, *(ask(next(self.world.ids), Caller(member, guild, channel)) for member in crowd))

    @rule(back=recent, turns=st.integers(1, 6))
    def let_a_table_run(self, back, turns):
        for _ in range(turns):
            match = self.match(back)
            self.attempt(match.place.guild_id, self.turn(self.saved[match.id]))
            self.promises_hold()

    @rule(number=st.integers(0, 50))
    def take_a_turn_that_was_decided_on_an_old_state(self, number):
        seen = self.sightings[-1 - number % len(self.sightings)]
        latest = self.saved[seen.state.id]
        self.attempt(seen.state.place.guild_id, self.turn(seen))
        now = self.run(self.services.match_repository.get(seen.state.id))
        if seen.state.version != latest.state.version:
            assert not now.up_to_date or latest.up_to_date
        if step_of(seen.state) != step_of(latest.state) and now.state.open:
            assert step_of(now.state) == step_of(latest.state)

    async def turn(self, saved):
        """What a table's task does next, once it has waited."""
        running, seen = self.services.match_repository, saved.state
        if not saved.up_to_date:
            await self.world.shown(seen)
        elif isinstance(seen, Lobby):
            await running.end(seen, Cause.IDLE)
        elif seen.open and ((cause := pace.skip_asked(seen) or pace.skip_due(seen, 2.5)) or seen.story.game.outcome):
            await running.finish(seen, cause)
        elif seen.open:
            await running.step(seen)

    @rule(seconds=st.sampled_from([1, 61, 601, DAY / 2]))
    def pass_time(self, seconds):
        self.attempt(None, self.world.wait(seconds))
        self.promises_hold()
        # Only a lobby that was due while the bot was down gets a minute more.
        overdue = self.world.clock.time - (GRACE_SECONDS if seconds < GRACE_SECONDS else 0)
        waits = [each.due_at for each in (*self.matches.values(), *self.cups.values()) if each.due_at]
        assert all(due_at > overdue for due_at in waits)

    @rule()
    def restart(self):
        self.world.restart()
        unsettled = [
            match_id
            for match_id, saved in self.saved.items()
            if isinstance(saved.state, Playing) or not saved.up_to_date
        ]
        assert self.run(self.services.match_repository.needing_a_task(Shards())) == sorted(unsettled)

    @rule(member=members)
    def forget(self, member):
        seated = any(match.open and member in match.people.values() for match in self.matches.values())
        assert self.attempt(None, self.services.privacy.forget(member.id)) == [
            MatchReason.IN_AN_OPEN_MATCH if seated else None
        ]
        assert seated or not columns_naming(self.stored, member)
        for guild in () if seated else (HOME, AWAY):
            del self.titles[guild, member.id]

    @rule(place=places, member=members)
    def remove(self, place, member):
        guild, _ = place
        self.attempt(guild, self.services.servers.take_off_boards(guild, member.id))
        del self.titles[guild, member.id]
        ended = [
            match for match in self.matches.values() if isinstance(match, Finished) and match.place.guild_id == guild
        ]
        self.struck_off |= {(match.id, member.id) for match in ended}

    @rule(place=places, season=st.integers(1, 2))
    def reset(self, place, season):
        if self.attempt(place[0], self.services.servers.end_season(place[0], season)) == [None]:
            self.titles = Counter({key: count for key, count in self.titles.items() if key[0] != place[0]})

    @invariant()
    def promises_hold(self):
        assert self.matches.keys() <= {row["id"] for row in self.stored["matches"]}
        after_a_crash = build_services(self.world.database, self.world.clock)
        for row in self.stored["matches"]:
            before = self.saved.get(row["id"])
            if before and before.settled and (before.state.version, True) == (row["version"], row["shown"]):
                continue
            saved = self.saved[row["id"]] = self.run(after_a_crash.match_repository.get(row["id"]))
            live = self.run(self.services.match_repository.get(row["id"]))
            assert unordered(live.state) == unordered(saved.state), "memory and the database differ"
            assert live.up_to_date == saved.up_to_date
            assert live.shown.posting == saved.shown.posting
            self.check_secrecy(saved.state)
            if before and before.state.version != saved.state.version:
                self.check_change(before.state, saved)
            if saved != before:
                self.sightings.append(saved)
        channels = [match.place.channel_id for match in self.matches.values() if match.open]
        assert len(channels) == len(set(channels))
        self.check_results()
        self.check_cups()

    def check_cups(self):
        for row in self.stored["cups"]:
            before = self.cups.get(row["id"])
            cup = self.cups[row["id"]] = self.run(self.services.repository(CupRepository).get(row["id"])).state
            if cup != before:
                self.cup_sightings.append(cup)
            if isinstance(before, Underway | Won):
                settled = tuple(bout for bout in before.bouts if bout.winners)
                assert cup.bouts[: len(settled)] == settled
            if isinstance(cup, Won) and before.open:
                self.titles.update([(cup.place.guild_id, cup.titled.id)] if cup.titled else [])
                self.reached["titled" if cup.titled else "practised"] += 1
            self.check_heats(cup)
        held = [cup.place.channel_id for cup in self.cups.values() if cup.open]
        held += [match.place.channel_id for match in self.matches.values() if match.open and match.owner.run_by_players]
        assert sorted(held) == [row["channel_id"] for row in self.stored["holders"]]
        waits = {(each.id, each.due_at) for each in (*self.matches.values(), *self.cups.values()) if each.due_at}
        assert waits == {(row["subject"], row["due_at"]) for row in self.stored["deadlines"] if row["kind"] != "review"}
        totals = (row for row in self.stored["standings"] if row["period"] == "all" and row["titles"])
        assert {(row["guild_id"], row["member_id"]): row["titles"] for row in totals} == self.titles

    def check_heats(self, cup):
        """The cup's account of its matches is theirs."""
        own = {match.id: match for match in self.matches.values() if getattr(match.owner, "cup_id", 0) == cup.id}
        bouts = getattr(cup, "bouts", ())
        assert own.keys() == {bout.match_id for bout in bouts}
        for bout in bouts:
            match = own[bout.match_id]
            assert bout.winners == (() if match.open else tuple(bout.entrants[n] for n in match.outcome.winners))
            assert not match.open or [seat.member for seat in match.seats] == [
                cup.entrants[n].member for n in bout.entrants
            ]

    def check_change(self, before, saved):
        match = saved.state
        assert before.open or match.with_header(version=before.version, seats=before.seats) == before
        if isinstance(before, Playing):
            assert isinstance(match, Playing | Finished)
            assert (match.deal, len(match.seats)) == (before.deal, len(before.seats))
        if step_of(match) != step_of(before):
            assert not saved.up_to_date
            shown = [step_of(one.state) for one in self.sightings if one.up_to_date and one.state.id == match.id]
            stepped = step_of(before) in shown and step_of(match) == step_of(before) + 1
            assert match.cause if isinstance(match, Finished) else stepped
        if isinstance(match, Finished) and before.open:
            assert match.outcome == play_out(match.deal.begin(), match.choices)[0]
            self.reached["skipped" if match.cause else "played out"] += 1
        self.reached.update(stepped=match.open and step_of(match) > 0, picked=len(getattr(match, "picks", ())))

    def check_secrecy(self, match):
        if isinstance(match, Playing):
            assert repr(match.deal.secret) not in repr(match)
            try:
                self.services.matches.record(match)
            except Refusal:
                return
            raise AssertionError("the record was given before the end")

    def check_results(self):
        stored = self.stored
        ended = {row["id"] for row in stored["matches"] if row["status"] == Status.FINISHED}
        ended -= {match.id for match in self.matches.values() if not match.owner.counts}
        due = {(row["match_id"], row["member_id"]) for row in stored["seats"] if row["match_id"] in ended}
        due = {pair for pair in due if pair[1]} - self.struck_off
        assert {(row["match_id"], row["member_id"]) for row in stored["results"]} == due

        seasons = {(row["guild_id"], row["season"]) for row in stored["servers"]}
        counted = [row for row in stored["results"] if row["counted"] and (row["guild_id"], row["season"]) in seasons]
        totals = [row for row in stored["standings"] if row["period"] == "all" and row["matches"]]
        assert {(row["guild_id"], row["member_id"]): row["matches"] for row in totals} == Counter(
            (row["guild_id"], row["member_id"]) for row in counted
        )

    def teardown(self):
        self.run(self.walk_away())

    async def walk_away(self):
        """With no member's help every cup and table comes to its end, and frees its channel."""
        self.world.restart()
        await self.world.wait(IDLE_SECONDS)
        for cup_id in await self.services.repository(CupRepository).needing_a_task(Shards()):
            while (cup := (await self.services.repository(CupRepository).get(cup_id)).state).open:
                await self.cups_turn(cup, hurry=True)
        for match_id in await self.services.match_repository.needing_a_task(Shards()):
            while not (saved := await self.services.match_repository.get(match_id)).settled:
                stopped = replace(saved.state, stopped=True) if isinstance(saved.state, Playing) else saved.state
                await self.turn(saved._replace(state=stopped))
                assert await self.services.match_repository.get(match_id) != saved
        for guild, channel in PLACES:
            await self.world.open(ANN, guild=guild, channel=channel)


@pytest.mark.slow
def test_the_promises_hold_under_random_commands_time_and_restarts(any_url, chance):
    reached = Counter()
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        database = runner.run(migrated(any_url))

        def machine():
            chance.seed(1)
            return Promises(runner.run, database, reached)

        try:
            run_state_machine_as_test(machine, settings=RUNS)
        finally:
            runner.run(database.close())
    assert all(reached[case] for case in ("stepped", "skipped", "titled", ChannelBusy, ChannelTaken)), reached
