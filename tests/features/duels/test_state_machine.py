"""Random choices, time, restarts, downtime, erasure and deleted messages, with the promises checked after each step."""

import json
import random
import re
from collections import Counter
from functools import partial

import asyncpg
import pytest

from bot.rules.game import play_out
from bot.rules.record import read_deal, read_outcome
from tests.features.duels.visits import DAY, HOUR, cards, public
from tests.harness.sim import controls, labels, private, text_of
from tests.harness.world import contents

STEPS = 120
SLACK_SECONDS = 5


@pytest.fixture
def sim_url(any_url, monkeypatch):
    # SimCord would wait for the timers of the driver's cache to run out.
    monkeypatch.setattr(asyncpg, "connect", partial(asyncpg.connect, max_cached_statement_lifetime=0))
    return any_url


class Walk:
    def __init__(self, sim, seed):
        self.sim, self.chance, self.reached = sim, random.Random(seed), Counter()
        self.members = [sim.ann, sim.bob, sim.cat]
        self.down = 0
        self.rounds = {}
        """By duel and round: by the bot's time up, when it began."""
        self.pings, self.requests_seen, self.ended = Counter(), 0, {}

    @property
    def time_up(self):
        return self.sim.clock.now() - self.down

    async def step(self):
        rules = {self.challenge: 3, self.play: 12, self.pass_time: 4, self.restart: 1, self.delete: 1, self.forget: 0.7}
        (rule,) = self.chance.choices(list(rules), list(rules.values()))
        await rule(self.chance.choice(self.members))
        await self.check()

    async def challenge(self, member):
        opponent = self.chance.choice([other for other in self.members if other is not member])
        await self.sim.slash(member, "duel", opponent=opponent, days=1)

    async def opened(self, member, duel_id=None):
        """By the list, which needs no public message."""
        listing = private(await self.sim.slash(member, "duels"))
        if not (options := [each for each in getattr(controls(listing)[0], "options", ()) if is_open(each)]):
            return None, None
        duel_id = duel_id or options[0].value
        await self.sim.answered(await member.select(listing, [duel_id]))
        return duel_id, listing

    async def play(self, member):
        duel_id, position = await self.opened(member)
        if position and "Accept" in labels(position):
            await self.sim.press(member, self.chance.choice(["Accept"] * 9 + ["Decline"]), position)
        if not position or not (free := [card for card in cards(position) if not card.disabled]):
            return
        changes = len(free) < len(cards(position))
        before = changes and await self.seen_by_others(member, duel_id)
        await self.sim.press(member, self.chance.choice(free).label, position)
        if changes:
            assert await self.seen_by_others(member, duel_id) == before
            self.reached["a secret change"] += 1

    async def seen_by_others(self, member, duel_id):
        stored = await contents(self.sim.database)
        seated = {row["member_id"] for row in stored["seats"] if str(row["match_id"]) == duel_id}
        (opponent,) = [other for other in self.members if other.id in seated - {member.id}]
        screens = [(await self.opened(opponent, duel_id))[1]]
        for message in public(self.sim):
            if any(duel_id in control.custom_id for control in controls(message)):
                screens += [message, private(await self.sim.press(self.sim.mod, "Your move", message))]
        return [
            (text_of(each), [one.to_dict() for one in controls(each)], [await file.read() for file in each.attachments])
            for each in screens
        ]

    async def pass_time(self, member):
        await self.sim.idle(self.chance.choice([130, HOUR, 4 * HOUR, 19 * HOUR]))
        await self.sim.wait(20)

    async def restart(self, member):
        after = self.chance.choice([0, 3 * HOUR, 2 * DAY])
        await self.sim.idle(1)
        await self.sim.restart(after=after)
        self.down += after
        await self.sim.wait(61)

    async def delete(self, member):
        for message in public(self.sim)[-2:]:
            self.sim.env.backend.delete_message(self.sim.channel.id, message.id)

    async def forget(self, member):
        await self.sim.forget(member)
        assert member.id not in {row["member_id"] for row in (await contents(self.sim.database))["seats"]}

    async def check(self):
        await self.sim.wait(1)
        stored = await contents(self.sim.database)
        assert (self.sim.tasks(), stored["holders"]) == ([], [])
        waiting = {row["subject"] for row in stored["deadlines"] if row["kind"] == "match"}
        for row in stored["matches"]:
            assert self.sim.env.bot.services.match_repository.peek(row["id"]) is None
            assert (row["id"] in waiting) == (row["status"] in ("lobby", "playing"))
            self.check_duel(row, [each for each in stored["results"] if each["match_id"] == row["id"]], stored)
        played = {row["member_id"]: row["matches"] for row in stored["standings"] if row["period"] == "all"}
        assert played == Counter(row["member_id"] for row in stored["results"])
        self.check_pings()

    def check_duel(self, row, results, stored):
        choices = [tuple(each) for each in json.loads(row["choices"])]
        began = self.rounds.setdefault((row["id"], len(choices) + 1), self.time_up) if row["dealt_at"] else None
        end = row["status"], row["outcome"], row["ended_at"]
        if row["status"] == "playing":
            assert self.time_up < began + DAY + HOUR
        if row["id"] not in self.ended and row["ended_at"]:
            self.ended[row["id"]] = end
            how = json.loads(row["outcome"])["end"] if row["outcome"] else row["cause"]
            self.reached[how] += 1
            assert how not in ("time", "abandoned", "unplayed") or self.time_up >= began + DAY - SLACK_SECONDS
        assert self.ended.get(row["id"], end) == end
        people = {seat["member_id"]: seat["number"] for seat in stored["seats"] if seat["match_id"] == row["id"]}
        if row["status"] != "finished":
            assert not results
            return
        outcome = read_outcome(json.loads(row["outcome"]))
        assert play_out(read_deal(json.loads(row["deal"])).begin(), choices, outcome)[0] == outcome
        assert {each["member_id"]: each["verdict"] != "loss" for each in results} == {
            member_id: seat in outcome.winners for member_id, seat in people.items() if member_id
        }

    def check_pings(self):
        """Once a turn, and once more only as a reminder."""
        requests = self.sim.env.http_requests[self.requests_seen :]
        self.requests_seen += len(requests)
        posts = [each for each in requests if each.method == "POST" and isinstance(each.json, dict)]
        for body in (each.json.get("data", each.json) for each in posts):
            for member_id in (body.get("allowed_mentions") or {}).get("users", ()):
                duel_id = int(body["components"][0]["components"][0]["custom_id"].split(":")[2])
                number = re.search(r"for round (\d+)", body["content"])
                late = number and self.time_up > self.rounds[duel_id, int(number[1])] + DAY * 3 / 4 - SLACK_SECONDS
                turn = duel_id, int(number[1]) if number else body["embeds"][0]["title"], member_id, late
                self.pings[turn] += 1
                self.reached["a reminder" if late else "a ping"] += 1
                assert self.pings[turn] == 1, turn


def is_open(option):
    return not option.description.endswith(" ago")


@pytest.mark.slow
async def test_every_duel_ends_once_no_choice_leaks_and_no_turn_pings_twice(sim):
    walk = Walk(sim, seed=3)
    for _ in range(STEPS):
        await walk.step()
    await sim.idle(4 * DAY)
    await walk.check()
    assert all(row["ended_at"] for row in (await contents(sim.database))["matches"])
    assert walk.reached.keys() >= {
        "a secret change",
        "a ping",
        "a reminder",
        "time",
        "abandoned",
        "erased",
        "unplayed",
    }
