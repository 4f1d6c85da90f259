"""Leagues in a row, with absences, erasures, downtime and kills, and the promises checked after each day."""

import json
import random
import re
from collections import Counter, defaultdict

import pytest

from bot.features.league.model.table import table
from bot.rules.game import step
from bot.rules.record import read_deal, read_outcome
from tests.features.league.host import HOUR, Host, crowd
from tests.harness.world import DAY, HOME, contents

SIZES = 3, 11, 60, 7


class Walk:
    """Keeps its own account of who chose what, who should be out, and for how long the bot was up."""

    def __init__(self, host, seed):
        self.host, self.chance, self.reached = host, random.Random(seed), Counter()
        self.members, self.ended, self.played, self.chosen = crowd(100), {}, {}, {}
        self.down, self.posts_seen, self.pings, self.titles = 0, 0, Counter(), []

    @property
    def time_up(self):
        return self.host.clock.time - self.down

    async def play_league(self, size):
        host = self.host
        entered = (await host.leagues.overview(HOME)).entered
        for member in entered[size:]:
            await host.leagues.leave(host.caller(member))
        await host.enter([member for member in self.members if member not in entered][: max(0, size - len(entered))])
        await host.to_league_time()
        league = await host.league()
        assert (len(league.players), league.playing, league.rounds) == (size, True, 0)
        self.began, self.rounds, self.active = self.time_up, 0, set()
        self.missed, self.out, self.numbers = Counter(), set(), {each.member.id: each.number for each in league.players}
        self.keenness = {
            each.member: self.chance.choice([1, 1, 0.7, 0.3]) if size > 3 else 1 for each in league.players
        }
        while (league := await self.check()).playing:
            await self.play_day(league)

    async def play_day(self, league):
        host, chance = self.host, self.chance
        for member, keenness in self.keenness.items():
            if chance.random() < keenness:
                # In a crowd each player chooses in one duel only, which keeps them in and the test quick.
                chosen = await host.choose(member, chance.choice, most=1 if len(self.keenness) > 20 else None)
                self.chosen |= {(match_id, league.day, member.id): rank for match_id, rank in chosen.items()}
                self.active |= {member.id} if chosen else set()
        if len(self.keenness) > 3 and chance.random() < 0.15:
            await self.erase(chance.choice(list(self.keenness)))
        league = await host.league()
        self.awaited = {each.member.id for each in league.players if each.member and league.has_move(each)}
        if chance.random() < 0.2:
            await self.go_down(chance.choice([HOUR, 14 * HOUR, 30 * HOUR]))
        if (await host.league()).rounds == league.rounds:
            host.fuse = chance.randrange(14) if chance.random() < 0.5 else None
            await host.to_league_time()
            host.fuse = None
        if host.killed:
            self.reached["a kill"] += 1
            await self.go_down(chance.choice([5, 600]))

    async def go_down(self, seconds):
        self.down += seconds
        await self.host.down_for(seconds)

    async def erase(self, member):
        await self.host.services.privacy.forget(member.id)
        self.out.add(self.numbers[member.id])
        self.members.remove(member)
        del self.keenness[member]
        self.reached["an erasure"] += 1

    async def check(self):
        league, stored = await self.host.league(), await contents(self.host.database)
        if league.rounds != self.rounds:
            assert league.rounds == self.rounds + 1
            assert self.time_up - self.began >= DAY / 2
            self.began, self.rounds = self.time_up, league.rounds
            self.note_absences()
        self.reached["a delay"] += league.delayed
        assert {player.number for player in league.players if player.out} == self.out
        assert not [row for row in stored["deadlines"] if row["kind"] == "match"]
        assert [row["due_at"] > self.host.clock.time for row in stored["deadlines"] if row["kind"] == "league"] == [
            True
        ]
        self.check_duels(league, stored)
        self.check_pings(league)
        return league

    def note_absences(self):
        for member_id in self.awaited | self.active:
            self.missed[member_id] = 0 if member_id in self.active else self.missed[member_id] + 1
            if self.missed[member_id] == 3:
                self.out.add(self.numbers[member_id])
                self.reached["out for absence"] += 1
        self.active = set()

    def check_duels(self, league, stored):
        rows, results, seats = {row["id"]: row for row in stored["matches"]}, defaultdict(dict), defaultdict(dict)
        for row in stored["results"]:
            results[row["match_id"]][row["member_id"]] = row["verdict"]
        for row in stored["seats"]:
            seats[row["match_id"]][row["number"]] = row["member_id"]
        totals = {player.number: [0, 0] for player in league.players}
        for duel in league.duels:
            row = rows[duel.match_id]
            self.check_history(row, league, seats[row["id"]])
            assert row["status"] != "playing" or self.out.isdisjoint(duel.players)
            if row["status"] == "cancelled":
                assert self.out >= set(duel.players)
                assert not results[row["id"]]
                self.reached["both out"] += 1
                continue
            held, winners = replayed(row)
            for seat, number in enumerate(duel.players):
                totals[number][0] += (seat in winners) * 2 // len(winners)
                totals[number][1] += held[seat]
            showed_up = all("person" in [by[seat] for by in json.loads(row["chosen_by"])[:3]] for seat in (0, 1))
            people = seats[row["id"]].items() if row["status"] == "finished" and showed_up else ()
            assert {each: verdict != "loss" for each, verdict in results[row["id"]].items()} == {
                member_id: seat in winners for seat, member_id in people if member_id
            }
        shown = (row for division in league.divisions for row in table(league, division))
        assert {row.player.number: [row.points, row.cards] for row in shown} == totals
        on_boards = {row["member_id"]: row["matches"] for row in stored["standings"] if row["period"] == "all"}
        assert on_boards == Counter(row["member_id"] for row in stored["results"])

    def check_history(self, row, league, seats):
        """A duel ends once, and a round that was revealed stays as it was, with the cards that were chosen."""
        choices, end = json.loads(row["choices"]), (row["status"], row["outcome"], row["ended_at"])
        if row["status"] == "playing":
            assert league.playing
            assert len(choices) == league.rounds
        assert (self.ended.setdefault(row["id"], end) if row["ended_at"] else self.ended.get(row["id"], end)) == end
        before = self.played.get(row["id"], [])
        assert choices[: len(before)] == before
        for number, (ranks, by) in enumerate(zip(choices, json.loads(row["chosen_by"]), strict=True), 1):
            for seat, member_id in seats.items():
                if member_id:
                    assert self.chosen.get((row["id"], number, member_id)) == (
                        ranks[seat] if by[seat] == "person" else None
                    )
        self.played[row["id"]] = choices

    def check_pings(self, league):
        for frame in self.host.posts[self.posts_seen :]:
            self.titles.append(frame.title)
            for member_id in frame.pings:
                turn = league.id, re.search(r"Round (\d+)", frame.content)[1], member_id
                self.pings[turn] += 1
                assert self.pings[turn] == 1
                assert self.numbers[member_id] not in self.out
                self.reached["a ping"] += 1
        self.posts_seen = len(self.host.posts)


def replayed(row):
    """The cards held and the winners, from the deal and the choices alone."""
    game = read_deal(json.loads(row["deal"])).begin()
    for choices in json.loads(row["choices"]):
        game, _ = step(game, tuple(choices))
        while game.fighters and not game.outcome:
            game, _ = step(game)
    held = [hand.held for hand in game.hands]
    leaders = tuple(seat for seat in (0, 1) if held[seat] == max(held))
    return held, read_outcome(json.loads(row["outcome"])).winners if row["outcome"] else leaders


@pytest.mark.slow
async def test_every_round_and_duel_comes_once_the_table_is_the_recount_and_nobody_is_pinged_twice(database, chance):
    walk = Walk(Host(database), seed=1)
    await walk.host.configure(minute=18 * 60, zone="Europe/Vilnius")
    for size in SIZES:
        await walk.play_league(size)
    assert all(row["ended_at"] for row in (await contents(database))["matches"])
    assert 3 <= sum("Champion" in title for title in walk.titles) <= len(SIZES)
    assert (+walk.reached).keys() >= {"a kill", "an erasure", "a delay", "out for absence", "both out", "a ping"}
