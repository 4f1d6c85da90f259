"""Random histories, after which every board and profile must equal a recount."""

import json
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

from bot.boards import ranking
from bot.boards.ranking import ONE_WIN, PERIODS
from bot.core import Refusal
from bot.match import lobby
from bot.rules.record import write_record
from bot.service import clean_up
from bot.settings import Shards
from tests.harness.world import AWAY, HOME, person, utc
from tests.service.recount import Ledger, date_of

# Ratings depend on who chose, and have a recount of their own.
BOARDS = [board for board in ranking.BOARDS if board not in ("rating", "daily")]
MEMBERS = [person(number, f"Member{number:02}") for number in range(14)]
REGULAR, TIPSTER, *CROWD = MEMBERS
NAMES = {member.id: member.name for member in MEMBERS}
MATCHES_ON_A_BUSY_DAY, MATCHES_ON_A_QUIET_DAY = 34, 10

# Each history's midnights. The first day is busy enough for the cap.
CALENDARS = {
    "a week that spans the new year": [(2026, 12, 28), (2027, 1, 1), (2027, 1, 4), (2027, 1, 5)],
    "a week 1 that begins in December": [(2024, 12, 30), (2025, 1, 1), (2025, 12, 29), (2026, 1, 1)],
}


def figures(board, standing):
    return {
        "wins": (standing.wins, standing.matches, standing.draws),
        "luck": (Fraction(standing.luck, ONE_WIN), standing.matches),
        "streak": (standing.streak, standing.run),
        "wars": (standing.wars, standing.biggest_pot),
        "predictions": (standing.points, standing.picks),
        "cups": ((standing.titles, standing.finals),),
    }[board]


class History:
    """Plays at random, and writes down only what an onlooker would see."""

    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.ledgers = {HOME: Ledger(), AWAY: Ledger()}
        self.running = []
        self.cup = None
        self.finalists = set()
        self.out_of_cup = set()
        self.reached = Counter()

    async def deal(self, guild):
        rng, world, ledger = self.rng, self.world, self.ledgers[guild]
        people = [REGULAR, *rng.sample(CROWD, rng.choice([0, 1, 1, 1, 2, 2, 3, 5, 9]))]
        rng.shuffle(people)
        bots = rng.choice([0, 0, 1, 2] if len(people) < 9 else [0]) or int(len(people) == 1)
        options = {
            "cards": (len(people) + bots) * rng.choice([2, 4, 6]),
            "limit": rng.choice([4, 9, 15, 25]),
            "ties": rng.choice(["highest", "any"]),
            "winner": rng.choice(["fighters", "table"]),
            "short": rng.choice(["last-card", "lose"]),
            "face_down": rng.randrange(3),
        }
        match = await world.dealt(*people, bots=bots, guild=guild, **options)
        entry = ledger.dealt([member.id for member in people] + [None] * bots, world.clock.now())
        for watcher in (TIPSTER, rng.choice(CROWD)):
            seat = rng.randrange(len(entry.seats))
            with suppress(Refusal):
                await world.pick(match, watcher, seat)
                ledger.picked(entry, watcher.id, seat, match.story.steps, world.clock.now())
            if not match.story.game.outcome:
                match = await world.services.match_repository.step(match)
        self.running.append((match, entry))

    async def end(self):
        match, entry = self.running.pop(self.rng.randrange(len(self.running)))
        match = await self.world.services.match_repository.finish(match, None)
        record = json.loads(json.dumps(write_record(self.world.services.matches.record(match))))
        self.ledgers[match.place.guild_id].ended(entry, record, self.world.clock.now())
        self.reached.update(
            draw=len(entry.winners) > 1 and not entry.practice,
            practice=entry.practice,
            ranked_with_bots=not entry.practice and None in entry.seats,
            capped_seat=not entry.practice and len(entry.counts_for) < len(set(entry.seats) - {None}),
            capped_pick=any(not call.counts for call in entry.calls),
            across_midnight=date_of(match.dealt_at) != date_of(match.ended_at),
        )

    async def advance_cup(self):
        """Play one match of the cup at home. Cups follow each other, so one is on at every reset and removal."""
        world, ledger = self.world, self.ledgers[HOME]
        if not self.cup:
            people = self.rng.sample(
                [one for one in CROWD if one.id not in ledger.excluded], self.rng.choice([3, 4, 5, 5, 7])
            )
            self.cup, self.out_of_cup = await world.drawn(REGULAR, *people), set()
        match = await world.next_match(self.cup)
        seats = [seat.member and seat.member.id for seat in match.seats]
        entry = None if match.owner.play_off else ledger.dealt(seats, world.clock.now())
        await world.pick(match, TIPSTER, 0)
        record = write_record(world.services.matches.record(await world.finished(match)))
        if entry:
            ledger.picked(entry, TIPSTER.id, 0, 0, world.clock.now())
            ledger.ended(entry, json.loads(json.dumps(record)), world.clock.now())
        winner, *others = (seats[seat] for seat in record["result"]["winners"])
        practice = any(not entrant.member for entrant in self.cup.entrants)
        if entry and match.owner.final:
            # A final against someone who is excluded is practice, but still decides the title.
            self.finalists = set(entry.contenders) if entry.practice else entry.counts_for
        if match.owner.final and not others:
            ledger.finals += [] if practice else [(world.clock.now(), self.finalists - self.out_of_cup, winner)]
            self.cup = None
        self.reached.update(play_off=not entry, practice_cup=practice)

    async def play_until(self, midnight, matches):
        """The last match ends in the day's last second, and up to two are left running."""
        for left in reversed(range(matches)):
            self.world.clock.time = midnight - 31 - 60 * left
            await self.advance_cup()
            self.world.clock.time += 30
            await self.deal(HOME if left % 8 else AWAY)
            if len(self.running) > 2:
                await self.end()

    async def reset(self):
        ledger = self.ledgers[HOME]
        await self.world.services.servers.end_season(HOME, len(ledger.champions) + 1)
        ledger.reset(NAMES)

    async def remove_a_leader(self):
        ledger = self.ledgers[HOME]
        rows = ledger.board("wins", "all", 0, NAMES)
        leader = min((member for member in CROWD if member.id in rows), key=lambda member: rows[member.id])
        await self.world.services.servers.take_off_boards(HOME, leader.id)
        ledger.remove(leader.id)

    async def exclude(self, *members):
        for member in members:
            await self.world.cups.remove_entrant(HOME, member.id)
            await self.world.services.servers.exclude(HOME, member.id)
            self.ledgers[HOME].excluded.add(member.id)
            self.out_of_cup.add(member.id)

    async def lift_exclusions(self):
        while self.ledgers[HOME].excluded:
            await self.world.services.servers.lift_exclusion(HOME, self.ledgers[HOME].excluded.pop())

    def leaders(self):
        """Whoever of the crowd is highest on each board."""
        boards = (self.ledgers[HOME].board(board, "all", 0, [one.id for one in CROWD]) for board in BOARDS)
        best = {min(rows, key=rows.get) for rows in boards if rows}
        return [member for member in CROWD if member.id in best]

    async def check_boards(self):
        for guild, ledger in self.ledgers.items():
            for board in BOARDS:
                by_period = [await self.check_board(guild, ledger, board, period) for period in PERIODS]
                self.reached.update(
                    {f"rows of {board}": len(by_period[0])},
                    month_is_not_all=by_period[1] not in ({}, by_period[0]),
                    week_is_not_month=by_period[2] not in ({}, by_period[1]),
                )

    async def check_board(self, guild, ledger, board, period):
        boards, reader = self.world.services.boards, self.rng.choice(MEMBERS)
        expected = ledger.board(board, period, self.world.clock.now(), NAMES)
        first = await boards.page(guild, board, period, 1, [reader])
        pages = [first] + [await boards.page(guild, board, period, n, []) for n in range(2, first.pages + 1)]
        rows = [row for page in pages for row in page.rows]

        found = [(row.standing.member_id, (row.rank, *figures(board, row.standing))) for row in rows]
        assert sorted(found) == sorted(expected.items()), (board, period)
        assert [row.rank for row in rows] == sorted(row.rank for row in rows)
        assert [row.standing.name for row in rows] == [NAMES[row.standing.member_id] for row in rows]
        assert [page.rows for page in pages] == [tuple(rows[at : at + 10]) for at in range(0, len(rows) or 1, 10)]
        assert first.readers == ((reader, next((r for r in rows if r.standing.member_id == reader.id), None)),)
        seasons = enumerate(ledger.champions, 1)
        past = [(n, {NAMES[one] for one in season[board] - ledger.excluded}) for n, season in seasons]
        assert [(c.season, {member.name for member in c.members}) for c in first.champions] == [
            pair for pair in reversed(past) if pair[1]
        ]

        self.reached.update(
            second_page=len(pages) > 1,
            tie=len({row.rank for row in rows}) < len(rows),
            champions=len(first.champions),
        )
        return expected

    async def check_profile(self, member, reader):
        ledger, profile = self.ledgers[HOME], await self.world.services.boards.profile(HOME, member, reader)
        boards = {board: ledger.board(board, "all", 0, NAMES).get(member.id) for board in BOARDS}
        shown = {board: (rank, *figures(board, profile.standing)) for board, rank in profile.ranks.items()}
        assert shown == {board: row for board, row in boards.items() if row}

        theirs = ledger.matches_of(member.id)
        counted = [entry for entry in theirs if member.id in entry.counts_for]
        assert list(profile.form) == [entry.verdict(member.id) for entry in counted][-10:]
        practice = [entry.verdict(member.id) for entry in theirs if entry.practice or member.id in entry.excluded]
        assert profile.practice == (practice.count("win"), len(practice))
        met = [entry for entry in ledger.matches_of(reader.id) if any(entry is own for own in theirs)]
        wins = [sum(entry.verdict(one.id) == "win" for entry in met) for one in (reader, member)]
        assert profile.head_to_head == (len(met), *wins)

        won = [entry for entry in counted if entry.verdict(member.id) == "win"]
        lows = [(Fraction(entry.lowest(member.id), entry.record["cards"]), len(entry.seats)) for entry in won]
        comeback = min((share for share, seats in lows if share <= Fraction(1, 2 * seats)), default=None)
        assert (profile.comeback and Fraction(*profile.comeback)) == comeback
        self.reached.update(comeback=bool(comeback), win_from_the_front=bool(won and not comeback))


@pytest.mark.parametrize("calendar", CALENDARS)
@pytest.mark.slow
async def test_every_board_and_profile_equals_a_recount_from_the_records(world, calendar):
    history = History(world, random.Random(calendar))
    for day, date in enumerate(CALENDARS[calendar]):
        await history.play_until(utc(*date), MATCHES_ON_A_QUIET_DAY if day else MATCHES_ON_A_BUSY_DAY)
        if day in (1, 3):
            await history.remove_a_leader()
        await clean_up.sweep(world.services, Shards(), {HOME, AWAY})
        await history.check_boards()
        await history.check_profile(REGULAR, history.rng.choice(CROWD))
        for member in history.rng.sample(MEMBERS[1:], 6):
            await history.check_profile(member, REGULAR)
        if day == 2:
            await history.reset()
        world.restart()
        world.clock.time = utc(*date)
        await history.end()
        await history.check_boards()

    assert [case for case, times in history.reached.items() if not times] == []


@pytest.mark.slow
async def test_exclusions_and_their_undoing_equal_a_recount(world):
    """Each comes with matches and a cup in play. Members are excluded as a season ends, and as its champions."""
    history, midnights = History(world, random.Random(1)), (utc(2030, 6, day) for day in range(27, 31))
    ledger, entries = history.ledgers[HOME], []

    async def check():
        await history.check_boards()
        for member in (REGULAR, TIPSTER, *history.rng.sample(CROWD, 3)):
            await history.check_profile(member, history.rng.choice([one for one in CROWD if one != member]))

    async def play_a_day():
        await history.play_until(next(midnights), MATCHES_ON_A_QUIET_DAY)
        entries.extend(ledger.season)
        await check()

    await play_a_day()
    await history.exclude(TIPSTER, *history.leaders()[:4])
    await check()
    await play_a_day()
    await history.lift_exclusions()
    await check()

    await history.exclude(REGULAR)
    await play_a_day()
    await history.reset()
    await history.lift_exclusions()
    await history.exclude(*(one for one in CROWD if one.id in ledger.champions[0]["wins"]))
    world.restart()
    await play_a_day()
    await history.lift_exclusions()
    await check()

    with_excluded = [entry for entry in entries if entry.excluded & set(entry.seats)]
    assert {entry.practice for entry in with_excluded if len(set(entry.seats) - {None}) > 1} == {True, False}
    assert history.reached["champions"] and history.reached["rows of cups"]


@pytest.mark.slow
async def test_the_deal_and_not_the_lobby_or_the_end_decides_the_day_that_a_match_counts_in(world):
    midnight = utc(2030, 6, 13)
    world.clock.time = midnight - 1
    for _ in range(20):
        await world.played(REGULAR, TIPSTER, cards=2)
    dealt_late = await world.dealt(REGULAR, CROWD[0])
    waiting = await world.act(await world.open(REGULAR), CROWD[1], lobby.join)
    assert waiting.seats[0].capped

    world.clock.time = midnight
    await world.finished(dealt_late)
    assert (await world.played_counts())[REGULAR.name] == 20
    await world.finished(await world.act(waiting, REGULAR, lobby.deal))
    assert (await world.played_counts())[REGULAR.name] == 21
